//! Reads a type as a golfer or rustc writes it. Whatever is not in the grammar becomes `_`.

use super::types::{DISPLAY, DYN_ITERATOR, Holder, ITERATOR, MUTABLE, REFERENCE, SLICE, Type};

/// Far past real use. It keeps all recursion over a type shallow.
const MOST_DEPTH: usize = 12;

/// Names, numbers and punctuation, without lifetimes and the modules of a path.
#[derive(PartialEq)]
pub(super) struct TypeTokens<'a> {
    /// The next word is the last.
    rest: Vec<&'a str>,
}

impl<'a> TypeTokens<'a> {
    pub(super) fn new(text: &'a str) -> TypeTokens<'a> {
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '\'';
        let (mut words, mut text) = (Vec::new(), text.trim_start());
        while let Some(first) = text.chars().next() {
            let length = match first {
                _ if is_letter(first) => text.find(|letter| !is_letter(letter)).unwrap_or(text.len()),
                _ if text.starts_with("::") || text.starts_with("->") => 2,
                _ => first.len_utf8(),
            };
            let (word, rest) = text.split_at(length);
            text = rest.trim_start();
            match word {
                "::" => drop(words.pop_if(|module: &mut &str| module.starts_with(is_letter))),
                _ if first == '\'' && words.last() == Some(&"<") => text = text.trim_start_matches([',', ' ']),
                _ if first == '\'' => {}
                ">" if words.last() == Some(&"<") => drop(words.pop()),
                _ => words.push(word),
            }
        }
        words.reverse();
        TypeTokens { rest: words }
    }

    pub(super) fn peek(&self) -> &'a str {
        self.rest.last().copied().unwrap_or_default()
    }

    pub(super) fn take(&mut self, word: &str) -> bool {
        self.rest.pop_if(|next| *next == word).is_some()
    }

    /// The first of these words that the others do not have in its place.
    pub(super) fn first_difference(&self, other: &TypeTokens<'_>) -> &'a str {
        let mut others = other.rest.iter().rev();
        self.rest.iter().rev().find(|word| others.next() != Some(word)).copied().unwrap_or_default()
    }

    pub(super) fn read(&mut self) -> Type {
        self.read_at(0)
    }

    /// The types up to a closing parenthesis, which is taken too.
    pub(super) fn list(&mut self, depth: usize) -> Vec<Type> {
        let mut items = Vec::new();
        while !self.rest.is_empty() && !self.take(")") {
            items.push(self.read_at(depth));
            if self.peek() != ")" {
                self.rest.pop();
            }
        }
        items
    }

    fn read_at(&mut self, depth: usize) -> Type {
        let known = if depth < MOST_DEPTH { self.known(depth + 1) } else { None };
        self.skip(&[",", ";"]);
        known.unwrap_or(Type::Open)
    }

    fn known(&mut self, depth: usize) -> Option<Type> {
        if self.take("&") {
            return Some(if self.take("mut") { MUTABLE } else { REFERENCE }.of(self.read_at(depth)));
        } else if self.take("(") {
            let mut items = self.list(depth);
            return if items.len() == 1 { items.pop() } else { Some(Type::Tuple(items)) };
        } else if self.take("[") {
            let item = self.read_at(depth);
            let length = self.take(";").then(|| self.peek().parse());
            self.close();
            return match length {
                None => Some(SLICE.of(item)),
                Some(length) => Some(Type::Array(Box::new(item), length.ok()?)),
            };
        }
        let iterator = if self.take("dyn") { DYN_ITERATOR } else { ITERATOR };
        self.take("impl");
        let name = self.rest.pop_if(|word| word.starts_with(char::is_alphabetic))?;
        let holder = match name {
            "Display" | "ToString" => return Some(Type::Leaf(DISPLAY)),
            _ if name.ends_with("Iterator") || name == "IntoIter" => iterator,
            _ => match Holder::named(name) {
                Some(holder) => holder,
                None => return Type::leaf(name),
            },
        };
        if !self.take("<") {
            return Some(holder.of(Type::Open));
        }
        let _ = self.take("Item") && self.take("=");
        let inner = self.read_at(depth);
        self.close();
        Some(holder.of(inner))
    }

    /// Moves to the first of `stops` that is in no further bracket, or else to the end of the brackets.
    fn skip(&mut self, stops: &[&str]) {
        let mut open = 0;
        while let Some(word) = self.rest.last() {
            match *word {
                "(" | "[" | "{" | "<" => open += 1,
                ")" | "]" | "}" | ">" if open == 0 => return,
                ")" | "]" | "}" | ">" => open -= 1,
                _ if open == 0 && stops.contains(word) => return,
                _ => {}
            }
            self.rest.pop();
        }
    }

    fn close(&mut self) {
        self.skip(&[]);
        self.rest.pop();
    }
}

pub(super) fn read(text: &str) -> Type {
    TypeTokens::new(text).read()
}

/// Types with commas between them.
pub(super) fn read_all(text: &str) -> Vec<Type> {
    TypeTokens::new(text).list(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_keeps_what_the_grammar_knows() {
        for (written, shown) in [
            ("&'a mut [Vec<(u8, &'static str)>]", "&mut[Vec<(u8,&str)>]"),
            ("std::slice::Iter<'_, [i32; 3]>", "Iter<[i32;3]>"),
            ("std::str::Chars<'_>", "Chars"),
            ("impl ExactSizeIterator<Item = T> + Clone", "impl Iterator<Item=_>"),
            ("&mut (dyn Iterator<Item = u8> + 'static)", "&mut dyn Iterator<Item=u8>"),
            ("(Map<Range<i32>, {closure@main.rs:1:2: 1:5}>, fn(u8) -> u8, bool)", "(_,_,bool)"),
            ("Result<Vec<f64>, ParseIntError>", "Result<Vec<f64>,_>"),
            ("[u8; N]", "_"),
        ] {
            assert_eq!(read(written).to_string(), shown);
        }
    }

    #[test]
    fn deep_nesting_needs_no_stack() {
        assert_eq!(read(&"&".repeat(100_000)).to_string(), "&".repeat(MOST_DEPTH) + "_");
    }
}
