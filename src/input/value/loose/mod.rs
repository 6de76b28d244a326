//! One literal, as Python, JavaScript, Ruby or Rust writes it.

mod quoted;
mod shown;

use std::collections::BTreeMap;

pub(crate) use quoted::{Backslash, closers, escape};
pub(crate) use shown::{read_shown, read_shown_map, without_caption, without_type};

use super::{MOST_DEPTH, MOST_DIGITS, Value};

/// The choices on which the writers of literals differ.
#[derive(Clone, Copy)]
pub(crate) struct LiteralSyntax {
    /// What a word without quotes stands for, if anything.
    pub(crate) word: fn(&str) -> Option<Value>,
    pub(crate) backslash: Backslash,
}

/// The value of a text that is one literal and nothing else.
pub(crate) fn read(text: &str) -> Option<Value> {
    read_as(text, LiteralSyntax { word, backslash: Backslash::Escapes })
}

pub(crate) fn read_as(text: &str, dialect: LiteralSyntax) -> Option<Value> {
    LiteralReader { rest: text, dialect, is_shown: false }.whole()
}

/// A number, a truth or a null.
pub(crate) fn word(word: &str) -> Option<Value> {
    match word {
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        "null" | "None" | "nil" => Some(Value::Null),
        _ => number(word),
    }
}

/// Digits after a leading zero are no number: the zero would be lost.
fn number(word: &str) -> Option<Value> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    if unsigned.len() > MOST_DIGITS || matches!(unsigned.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if is_digits(unsigned.strip_suffix(['n', 'L']).unwrap_or(unsigned)) {
        return word.trim_end_matches(['n', 'L']).parse().ok().map(Value::Int);
    }
    word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float)
}

struct LiteralReader<'a> {
    rest: &'a str,
    dialect: LiteralSyntax,
    /// Whether a type's name may stand before a bracket, `=` after a key, and `{}` for a list.
    is_shown: bool,
}

impl<'a> LiteralReader<'a> {
    fn whole(mut self) -> Option<Value> {
        let value = self.value(0)?;
        self.rest.trim_start().is_empty().then_some(value)
    }

    /// Moves past `token`, if it comes next.
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if let Some(text) = self.quoted() {
            return Some(Value::Text(text));
        }
        self.rest = self.rest.trim_start();
        let name = if self.is_shown && !self.rest.starts_with("Some(") { shown::type_name(self.rest) } else { 0 };
        self.rest = &self.rest[name..];
        let Some(opener) = ["[", "(", "{", "Some("].into_iter().find(|opener| self.take(opener)) else {
            return (self.dialect.word)(self.bare(&[])?);
        };
        if depth == MOST_DEPTH {
            return None;
        }
        let has_key = || (LiteralReader { ..*self }).key().is_some();
        match opener {
            "[" => self.list("]", depth + 1),
            "(" if name > 0 && self.rest.starts_with(['[', '{']) => self.value(depth + 1).filter(|_| self.take(")")),
            "(" if name > 0 && has_key() => self.map(")", depth + 1),
            "(" => self.list(")", depth + 1),
            "{" if has_key() => self.map("}", depth + 1),
            "{" if !self.is_shown && self.take("}") => Some(Value::Map(BTreeMap::new())),
            "{" => self.list("}", depth + 1),
            _ => self.value(depth + 1).filter(|_| self.take(")")),
        }
    }

    fn quoted(&mut self) -> Option<String> {
        let start = self.rest.trim_start();
        let (text, rest) = quoted::read(start.strip_prefix(['u', 'b']).unwrap_or(start), self.dialect.backslash)?;
        self.rest = rest;
        Some(text)
    }

    fn bare(&mut self, stops: &[char]) -> Option<&'a str> {
        let ends = |found: char| found.is_whitespace() || ",;[](){}\"".contains(found) || stops.contains(&found);
        let start = self.rest.trim_start();
        let (word, rest) = start.split_at(start.find(ends).unwrap_or(start.len()));
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty() && !word.starts_with(|first| closers(first).is_some()))
    }

    /// Commas or spaces part the items, but not both. A semicolon ends a row of a matrix, as in MATLAB.
    fn list(&mut self, closer: &str, depth: usize) -> Option<Value> {
        let (mut rows, mut items, mut commas) = (Vec::new(), Vec::new(), 0);
        loop {
            // Julia ends a matrix of one column so.
            if items.len() == 1 && depth < MOST_DEPTH && self.take(";;]") {
                return Some(Value::List(rows.into_iter().chain([items]).map(Value::List).collect()));
            }
            let is_closed = self.take(closer);
            if is_closed || self.take(";") {
                if commas > 0 && commas + 1 < items.len() {
                    return None;
                }
                if is_closed && rows.is_empty() {
                    return Some(Value::List(items));
                }
                rows.extend((!items.is_empty()).then(|| std::mem::take(&mut items)));
                commas = 0;
                if is_closed {
                    return matrix(rows).filter(|_| depth < MOST_DEPTH);
                }
                continue;
            }
            let item = self.value(depth)?;
            let is_parted = self.rest.starts_with(|next: char| next.is_whitespace() || ",;])}".contains(next));
            if !is_parted && item.items().is_none() {
                return None;
            }
            items.push(item);
            commas += usize::from(self.take(","));
        }
    }

    /// A key and the `:` or `=>` after it.
    fn key(&mut self) -> Option<String> {
        let key = self.quoted().or_else(|| {
            // Ruby writes a symbol as `:name`.
            self.take(":");
            self.bare(&[':', '=']).map(str::to_owned)
        })?;
        (self.take(":") || self.take("=>") || self.is_shown && self.take("=")).then_some(key)
    }

    fn map(&mut self, closer: &str, depth: usize) -> Option<Value> {
        let mut entries = BTreeMap::new();
        while !self.take(closer) {
            if entries.insert(self.key()?, self.value(depth)?).is_some() {
                return None;
            }
            self.take(",");
        }
        Some(Value::Map(entries))
    }
}

/// `[1;2;3]` is a plain list, as OCaml writes it.
fn matrix(rows: Vec<Vec<Value>>) -> Option<Value> {
    if rows.iter().all(|row| row.len() == 1) {
        return (!rows.is_empty()).then(|| Value::List(rows.into_iter().flatten().collect()));
    }
    let is_flat = rows.iter().flatten().all(|item| !matches!(item, Value::List(_) | Value::Map(_)));
    is_flat.then(|| Value::List(rows.into_iter().map(Value::List).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_is_read() {
        for (written, json) in [
            ("[(1, 'a'), (2,), None, True]", r#"[[1,"a"],[2],null,true]"#),
            (r"[5L, u'\xe9\U0001f600', b'it\'s']", r#"[5,"é😀","it's"]"#),
            ("[\n  1, -2n,\n  { a: 'b', 'c d': [] }\n]\n", r#"[1,-2,{"a":"b","c d":[]}]"#),
            (r#"{:a=>nil, "b"=>"\e\#", 3 => 1.0e+20}"#, r##"{"3":1e20,"a":null,"b":"\u001b#"}"##),
            (r"[Some('\u{e9}'), None, Some((1, 2.5))]", r#"["é",null,[1,2.5]]"#),
            (r#""\ud83d\ude00""#, r#""😀""#),
            ("[[1 2]\n [3. .5]]", "[[1,2],[3.0,0.5]]"),
            ("[1 2; 3 4]", "[[1,2],[3,4]]"),
            ("[1; 2;;]", "[[1],[2]]"),
            ("{1, 2}", "[1,2]"),
            ("[“a”, ‘b’]", r#"["a","b"]"#),
            ("123456789012345678901234567890", "123456789012345678901234567890"),
        ] {
            assert_eq!(read(written).map(|value| value.to_string()).as_deref(), Some(json), "{written}");
        }
    }

    #[test]
    fn what_is_not_one_literal_is_not_read() {
        let texts =
            ["", "abc", "007", "1 2", "[1,,2]", "[1, 2 3]", "[1", "(1]", "'a", "['a''b']", "nan", "inf", "1e999"];
        for text in texts.into_iter().chain(["1_0", "{a: 1, a: 2}", r"'\d'", r"'\ud83d'", "[ 1, ... 5 more items ]"]) {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn the_limits_hold() {
        let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
        assert!(read(&nested(MOST_DEPTH)).is_some());
        assert_eq!(read(&nested(MOST_DEPTH + 1)), None);
        assert_eq!(read(&"{a:".repeat(1_000_000)), None);
        assert_eq!(read(&"9".repeat(MOST_DIGITS + 1)), None);
    }
}
