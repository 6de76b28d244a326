//! One argument's legal values, as `inputs` describes them.

mod alphabet;
mod grammar;
pub(super) mod numeral;

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigInt;

use crate::input::value::Value;
pub(crate) use alphabet::{Alphabet, CLASSES};
pub(crate) use grammar::MOST_NESTING;
pub(crate) use numeral::{Numeral, ten_to};

/// No input is drawn with more items than this, counting every number, character and list.
pub(crate) const MOST_ITEMS: usize = 250_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Int(RangeInclusive<BigInt>),
    Float(RangeInclusive<f64>),
    Bool,
    OneOf(Vec<Value>),
    Text(Lengths, Alphabet),
    /// How many texts, and how long each is.
    Texts(Layout, Lengths, Lengths, Alphabet),
    List(Lengths, Box<Shape>),
    /// A list of numbers that never fall.
    Sorted(Lengths, Box<Shape>),
    Matrix(Lengths, Lengths, Box<Shape>),
    Tuple(Vec<Shape>),
}

/// How several texts make one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    /// One text, with a space between each word and the next.
    Words,
    /// One text, of equally long lines.
    Board,
    /// A list of equally long texts.
    Rows,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lengths {
    pub(crate) least: usize,
    pub(crate) most: usize,
    /// Lengths of one name are equal throughout an input.
    pub(crate) name: Option<char>,
}

/// The length that each name has taken in one input.
#[derive(Default)]
pub(crate) struct Named(Vec<(char, usize)>);

impl Named {
    /// The length of this name, which is `length` if it has none yet.
    pub(crate) fn settle(&mut self, name: Option<char>, length: usize) -> usize {
        let Some(name) = name else { return length };
        self.0.iter().find(|known| known.0 == name).map(|known| known.1).unwrap_or_else(|| {
            self.0.push((name, length));
            length
        })
    }
}

impl Layout {
    pub(crate) fn separator(self) -> Option<char> {
        match self {
            Layout::Words => Some(' '),
            Layout::Board => Some('\n'),
            Layout::Rows => None,
        }
    }

    pub(crate) fn split(self, value: &Value) -> Option<Vec<&str>> {
        match self.separator() {
            Some(_) if value.as_text()?.is_empty() => Some(Vec::new()),
            Some(separator) => Some(value.as_text()?.split(separator).collect()),
            None => value.items()?.iter().map(Value::as_text).collect(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Layout::Words => "words",
            Layout::Board => "board",
            Layout::Rows => "rows",
        }
    }
}

impl Lengths {
    pub(crate) fn new(least: usize, most: usize) -> Lengths {
        Lengths { least, most, name: None }
    }
}

impl Shape {
    /// The items of the smallest value, itself included.
    pub(crate) fn fewest_items(&self) -> usize {
        let holding = |lengths: &Lengths, each: usize| lengths.least.saturating_mul(each).saturating_add(1);
        match self {
            Shape::Int(_) | Shape::Float(_) | Shape::Bool | Shape::OneOf(_) => 1,
            Shape::Text(lengths, _) => holding(lengths, 1),
            Shape::Texts(_, count, lengths, _) => holding(count, holding(lengths, 1)),
            Shape::List(lengths, item) | Shape::Sorted(lengths, item) => holding(lengths, item.fewest_items()),
            Shape::Matrix(height, width, item) => holding(height, holding(width, item.fewest_items())),
            Shape::Tuple(parts) => parts.iter().map(Shape::fewest_items).fold(1, usize::saturating_add),
        }
    }
}

/// Whether these are numbers that never fall.
pub(crate) fn is_sorted(items: &[Value]) -> bool {
    items.is_sorted_by(|one, next| match (one, next) {
        (Value::Int(one), Value::Int(next)) => one <= next,
        _ => one.as_float().zip(next.as_float()).is_some_and(|(one, next)| one <= next),
    })
}

impl fmt::Display for Lengths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(out, "{name}=")?;
        }
        if self.least == self.most { self.least.fmt(out) } else { write!(out, "{}..{}", self.least, self.most) }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = |number: &f64| format!("{number:?}").trim_end_matches(".0").to_owned();
        match self {
            Shape::Int(range) => write!(out, "int {}..{}", range.start(), range.end()),
            Shape::Float(range) => write!(out, "float {}..{}", float(range.start()), float(range.end())),
            Shape::Bool => out.write_str("bool"),
            Shape::OneOf(choices) => write!(out, "one of [{}]", choices.iter().format(",")),
            Shape::Text(lengths, alphabet) => write!(out, "string {lengths} of {alphabet}"),
            Shape::Texts(layout, count, lengths, alphabet) => {
                write!(out, "{} {count} {lengths} of {alphabet}", layout.name())
            }
            Shape::List(lengths, item) => write!(out, "list {lengths} of {item}"),
            Shape::Sorted(lengths, item) => write!(out, "sorted list {lengths} of {item}"),
            Shape::Matrix(height, width, item) => write!(out, "matrix {height} {width} of {item}"),
            Shape::Tuple(parts) => write!(out, "tuple ({})", parts.iter().format(", ")),
        }
    }
}
