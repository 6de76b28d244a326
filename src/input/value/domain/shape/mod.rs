//! One argument's legal values, as `inputs` describes them.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::alphabet::Alphabet;
use crate::input::value::Value;

/// No input is drawn with more items than this, counting every number, character and list.
pub(super) const MOST_ITEMS: usize = 250_000;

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
    pub(super) least: usize,
    pub(super) most: usize,
    /// Lengths of one name are equal throughout an input.
    pub(super) name: Option<char>,
}

/// The length that each name has taken in one input.
#[derive(Default)]
pub(super) struct Named(Vec<(char, usize)>);

impl Named {
    /// The length of this name, which is `length` if it has none yet.
    pub(super) fn settle(&mut self, name: Option<char>, length: usize) -> usize {
        let Some(name) = name else { return length };
        self.0.iter().find(|known| known.0 == name).map(|known| known.1).unwrap_or_else(|| {
            self.0.push((name, length));
            length
        })
    }
}

impl Layout {
    pub(super) fn separator(self) -> Option<char> {
        match self {
            Layout::Words => Some(' '),
            Layout::Board => Some('\n'),
            Layout::Rows => None,
        }
    }

    pub(super) fn split(self, value: &Value) -> Option<Vec<&str>> {
        match self.separator() {
            Some(_) if value.as_text()?.is_empty() => Some(Vec::new()),
            Some(separator) => Some(value.as_text()?.split(separator).collect()),
            None => value.items()?.iter().map(Value::as_text).collect(),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Layout::Words => "words",
            Layout::Board => "board",
            Layout::Rows => "rows",
        }
    }
}

impl Lengths {
    pub(super) fn new(least: usize, most: usize) -> Lengths {
        Lengths { least, most, name: None }
    }
}

impl Shape {
    /// The items of the smallest value, itself included.
    pub(super) fn fewest_items(&self) -> usize {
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

pub(super) fn as_float(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => number.to_f64().filter(|number| number.is_finite()),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}

/// Whether these are numbers that never fall.
pub(super) fn is_sorted(items: &[Value]) -> bool {
    items.is_sorted_by(|one, next| match (one, next) {
        (Value::Int(one), Value::Int(next)) => one <= next,
        _ => as_float(one).zip(as_float(next)).is_some_and(|(one, next)| one <= next),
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
