//! One argument's legal values, as `inputs` describes them.

mod alphabet;
pub(super) mod bounds;
mod grammar;
pub(super) mod numeral;
mod property;
mod regex;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::input::value::Value;
pub(crate) use alphabet::{Alphabet, CLASSES};
pub(crate) use bounds::{Bound, Bounds, Names, Scope};
pub(crate) use grammar::MOST_NESTING;
pub(crate) use numeral::{Numeral, ten_to};
pub(crate) use property::{BRACKETS, Property};
pub(crate) use regex::Regex;

/// No input is drawn with more items than this, counting every number, character and list.
pub(crate) const MOST_ITEMS: usize = 250_000;
pub(crate) const MOST_LENGTH: usize = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Int(Bounds),
    Float(RangeInclusive<f64>),
    Bool,
    OneOf(Vec<Value>),
    Text(Bounds, Alphabet),
    /// How many texts, and how long each is.
    Texts(TextLayout, Bounds, Bounds, Alphabet),
    List(Bounds, Box<Shape>),
    Matrix(Bounds, Bounds, Box<Shape>),
    Tuple(Vec<Shape>),
    Like(Arc<Regex>),
    /// A list, a text or a matrix with these properties, which are in order.
    With(Vec<Property>, Box<Shape>),
}

/// How several texts make one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextLayout {
    /// One text, with a space between each word and the next.
    Words,
    /// One text, of equally long lines.
    Board,
    /// A list of equally long texts.
    Rows,
}

impl TextLayout {
    pub(crate) fn separator(self) -> Option<char> {
        match self {
            TextLayout::Words => Some(' '),
            TextLayout::Board => Some('\n'),
            TextLayout::Rows => None,
        }
    }

    pub(crate) fn split(self, value: &Value) -> Option<Vec<&str>> {
        match self.separator() {
            Some(separator) => Some(split(value.as_text()?, separator)),
            None => value.items()?.iter().map(Value::as_text).collect(),
        }
    }
}

/// An empty text has no parts.
pub(crate) fn split(text: &str, separator: char) -> Vec<&str> {
    if text.is_empty() { Vec::new() } else { text.split(separator).collect() }
}

impl Shape {
    /// The same with one more property, or else what that can be asked of.
    pub(crate) fn with(self, property: Property) -> Result<Shape, &'static str> {
        use Property::*;
        let (earlier, shape) =
            if let Shape::With(earlier, shape) = self { (earlier, *shape) } else { (Vec::new(), self) };
        let properties = earlier.into_iter().chain([property]).sorted().dedup().collect_vec();
        let suits = match (&properties[..], &shape) {
            ([Distinct], Shape::List(..) | Shape::Text(..)) | ([Balanced], Shape::Text(..)) => true,
            ([Ascending | Descending] | [Distinct, Ascending | Descending], Shape::List(_, item)) => {
                matches!(**item, Shape::Int(_) | Shape::Float(_))
            }
            ([Symmetric] | [ZeroDiagonal] | [Symmetric, ZeroDiagonal], Shape::Matrix(height, width, item)) => {
                let has_zero = matches!(&**item, Shape::Int(bounds) if bounds.least == Bound::Number(0.into()));
                height.only().is_some_and(|side| Some(side) == width.only()) && (has_zero || property == Symmetric)
            }
            _ => false,
        };
        suits.then(|| Shape::With(properties, Box::new(shape))).ok_or(match property {
            Distinct => "only the items of a list or a string can be distinct",
            Balanced => "only a string can be balanced, and then nothing else",
            Symmetric => "only a square matrix can be symmetric",
            ZeroDiagonal => "only a square matrix of integers from 0 can be loopless",
            _ => "only a list of numbers can be sorted, and only one way",
        })
    }

    /// The items of the smallest value, itself included.
    pub(crate) fn fewest_items(&self) -> usize {
        let holding = |lengths: &Bounds, each: usize| {
            lengths.least.number().and_then(ToPrimitive::to_usize).unwrap_or(0).saturating_mul(each).saturating_add(1)
        };
        match self {
            Shape::Int(_) | Shape::Float(_) | Shape::Bool | Shape::OneOf(_) | Shape::Like(_) => 1,
            Shape::With(_, shape) => shape.fewest_items(),
            Shape::Text(lengths, _) => holding(lengths, 1),
            Shape::Texts(_, count, lengths, _) => holding(count, holding(lengths, 1)),
            Shape::List(lengths, item) => holding(lengths, item.fewest_items()),
            Shape::Matrix(height, width, item) => holding(height, holding(width, item.fewest_items())),
            Shape::Tuple(parts) => parts.iter().map(Shape::fewest_items).fold(1, usize::saturating_add),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = |number: &f64| format!("{number:?}").trim_end_matches(".0").to_owned();
        match self {
            Shape::Int(bounds) => write!(out, "int {bounds}"),
            Shape::Float(range) => write!(out, "float {}..{}", float(range.start()), float(range.end())),
            Shape::Bool => out.write_str("bool"),
            Shape::OneOf(choices) => write!(out, "one of [{}]", choices.iter().format(",")),
            Shape::Text(lengths, alphabet) => write!(out, "string {lengths} of {alphabet}"),
            Shape::Texts(layout, count, lengths, alphabet) => {
                write!(out, "{} {count} {lengths} of {alphabet}", format!("{layout:?}").to_lowercase())
            }
            Shape::List(lengths, item) => write!(out, "list {lengths} of {item}"),
            Shape::Like(regex) => write!(out, "text like /{}/", regex.source),
            Shape::With(properties, shape) => {
                let words = Property::WORDS.into_iter().filter(|word| properties.contains(&word.0));
                write!(out, "{} {shape}", words.map(|word| word.1).format(" "))
            }
            Shape::Matrix(height, width, item) => write!(out, "matrix {height} {width} of {item}"),
            Shape::Tuple(parts) => write!(out, "tuple ({})", parts.iter().format(", ")),
        }
    }
}
