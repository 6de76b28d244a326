//! Reading a description such as `list 1..20 of int -9..9`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Alphabet, Layout, Lengths, MOST_ITEMS, Numeral, Shape, numeral};
use crate::input::value::{Value, json};

pub(crate) const MOST_NESTING: usize = 12;
const MOST_BYTES: usize = 100_000;
const MOST_LENGTH: usize = 1_000_000_000;

type Read = fn(&mut Parser<'_>) -> Result<Shape, String>;

/// Each kind's names, an example, and what reads the rest of it.
const KINDS: [(&[&str], &str, Read); 13] = [
    (&["int", "integer"], "int 1..1000", |parser| parser.range(Numeral::whole).map(Shape::Int)),
    (&["float", "real", "double"], "float -5..5", |parser| parser.range(Numeral::float).map(Shape::Float)),
    (&["bool", "boolean"], "bool", |_| Ok(Shape::Bool)),
    (&["string", "str", "text"], "string 0..30 of a-z", |parser| {
        Ok(Shape::Text(parser.lengths()?, parser.alphabet()?))
    }),
    (&["char", "character"], "char of a-z", |parser| Ok(Shape::Text(Lengths::new(1, 1), parser.alphabet()?))),
    (&["list", "array"], "list 1..20 of int -9..9", |parser| Ok(Shape::List(parser.lengths()?, parser.item()?))),
    (&["matrix", "grid"], "matrix 1..9 1..9 of int 0..9", |parser| {
        Ok(Shape::Matrix(parser.lengths()?, parser.second_lengths()?, parser.item()?))
    }),
    (&["sorted"], "sorted list 1..20 of int -9..9", |parser| parser.sorted()),
    (&["words"], "words 1..6 1..9 of a-z", |parser| parser.texts(Layout::Words)),
    (&["board"], "board 1..9 1..9 of \"#.\"", |parser| parser.texts(Layout::Board)),
    (&["rows"], "rows 1..9 1..9 of \"#.\"", |parser| parser.texts(Layout::Rows)),
    (&["tuple"], "tuple (int 1..9, bool)", |parser| parser.tuple()),
    (&["one"], "one of [\"left\",\"right\"]", |parser| parser.choices()),
];

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        if text.len() > MOST_BYTES {
            return Err("a description may have at most 100,000 bytes".into());
        }
        let mut parser = Parser { rest: text, example: "list 1..20 of int -9..9", depth: 0, tuples: 0 };
        let shape = parser.shape().and_then(|shape| match parser.rest.trim() {
            "" => Ok(shape),
            _ => Err(format!(
                "{} is left over: describe one argument at a time, and quote a set that has a space",
                parser.next_shown()
            )),
        });
        match shape {
            Ok(shape) if shape.fewest_items() > MOST_ITEMS => {
                Err("even its smallest value has more than the 250,000 items that an input may have".into())
            }
            other => other.map_err(|cause| format!("{cause}; an example is `{}`", parser.example)),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// Of the kind being read.
    example: &'static str,
    depth: usize,
    /// How many are open: in one, a comma or a bracket ends a bare set of characters.
    tuples: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let taken;
        (taken, self.rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        taken
    }

    fn next_shown(&self) -> String {
        match self.rest.split_whitespace().next() {
            Some(word) => format!("`{}`", word.chars().take(30).collect::<String>().escape_debug()),
            None => "the end".into(),
        }
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what}, but found {}", self.next_shown())
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn shape(&mut self) -> Result<Shape, String> {
        let unknown = self.expected("int, float, bool, string, list, matrix, words, board, rows, tuple or one of");
        let word = self.take_until(|letter| !letter.is_ascii_alphabetic()).to_ascii_lowercase();
        let is_meant = |name: &&str| word == *name || word.strip_suffix('s') == Some(name);
        let &(_, example, read) = KINDS.iter().find(|(names, ..)| names.iter().any(is_meant)).ok_or(unknown)?;
        (self.example, self.depth) = (example, self.depth + 1);
        if self.depth > MOST_NESTING {
            return Err(format!("descriptions may nest at most {MOST_NESTING} deep"));
        }
        let shape = read(self)?;
        self.depth -= 1;
        Ok(shape)
    }

    fn item(&mut self) -> Result<Box<Shape>, String> {
        self.expect("of")?;
        self.shape().map(Box::new)
    }

    fn numeral(&mut self) -> Result<Numeral, String> {
        let numeral;
        (numeral, self.rest) = numeral::read(self.rest.trim_start())?.ok_or_else(|| self.expected("a number"))?;
        Ok(numeral)
    }

    fn range<T>(&mut self, convert: fn(&Numeral) -> Result<T, String>) -> Result<RangeInclusive<T>, String>
    where
        T: PartialOrd + Clone,
    {
        let least = convert(&self.numeral()?)?;
        if self.rest.starts_with('-') {
            return Err("a range is written with `..`".into());
        }
        let has_end = ["..=", "...", "..", "…", "to"].iter().any(|dots| self.eat(dots));
        let most = if has_end { convert(&self.numeral()?)? } else { least.clone() };
        if least > most { Err("the range runs backwards".into()) } else { Ok(least..=most) }
    }

    fn lengths(&mut self) -> Result<Lengths, String> {
        let mut ahead = self.rest.trim_start().chars();
        let name = ahead.next().filter(|name| name.is_ascii_alphabetic() && ahead.next() == Some('='));
        if name.is_some() {
            self.rest = ahead.as_str();
        }
        let (least, most) = self.range(Numeral::whole)?.into_inner();
        let length = |number: BigInt| {
            number.to_usize().filter(|&length| length <= MOST_LENGTH).ok_or("a length must be from 0 to 10^9")
        };
        Ok(Lengths { least: length(least)?, most: length(most)?, name })
    }

    fn second_lengths(&mut self) -> Result<Lengths, String> {
        if !self.rest.trim_start().starts_with("x=") {
            let _ = ["x", "×", "by", ","].iter().any(|between| self.eat(between));
        }
        self.lengths()
    }

    fn alphabet(&mut self) -> Result<Alphabet, String> {
        self.expect("of")?;
        let rest = self.rest.trim_start();
        if let Some(length) = quoted_length(rest) {
            self.rest = &rest[length..];
            return Alphabet::from_set(&rest[1..length - 1]);
        }
        if rest.starts_with(['"', '\'']) {
            return Err("the quote is never closed".into());
        }
        let is_in_tuple = self.tuples > 0;
        Alphabet::from_word(self.take_until(|next| next.is_whitespace() || (is_in_tuple && ",)".contains(next))))
    }

    fn texts(&mut self, layout: Layout) -> Result<Shape, String> {
        let (count, lengths, alphabet) = (self.lengths()?, self.second_lengths()?, self.alphabet()?);
        match layout.separator() {
            Some(_) if lengths.least == 0 => Err("a word or a line has at least one character".into()),
            Some(separator) if alphabet.position(separator).is_some() => {
                Err(format!("{separator:?} stands between the parts, so it cannot be in the set"))
            }
            _ => Ok(Shape::Texts(layout, count, lengths, alphabet)),
        }
    }

    fn sorted(&mut self) -> Result<Shape, String> {
        let example = self.example;
        match self.shape()? {
            Shape::List(lengths, item) if matches!(*item, Shape::Int(_) | Shape::Float(_)) => {
                Ok(Shape::Sorted(lengths, item))
            }
            _ => {
                self.example = example;
                Err("only a list of numbers can be sorted: use `legal` for anything else".into())
            }
        }
    }

    fn tuple(&mut self) -> Result<Shape, String> {
        let example = self.example;
        self.expect("(")?;
        self.tuples += 1;
        let mut parts = vec![self.shape()?];
        while self.eat(",") {
            parts.push(self.shape()?);
        }
        (self.example, self.tuples) = (example, self.tuples - 1);
        self.expect(")").map(|()| Shape::Tuple(parts))
    }

    fn choices(&mut self) -> Result<Shape, String> {
        self.expect("of")?;
        let choices;
        (choices, self.rest) = json::first(self.rest).map_err(|_| self.expected("a JSON list"))?;
        match choices {
            Value::List(choices) if !choices.is_empty() => Ok(Shape::OneOf(choices)),
            _ => Err("there is nothing to choose from".into()),
        }
    }
}

/// The bytes of the quoted text that `text` starts with, quotes included.
fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next().filter(|(_, first)| b"\"'".contains(first))?;
    loop {
        match bytes.next()? {
            (_, b'\\') => _ = bytes.next(),
            (at, byte) if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
}
