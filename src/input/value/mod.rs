//! Typed inputs and results: JSON values, with integers of any size.

pub(crate) mod domain;
pub(crate) mod json;
pub(crate) mod kind;
pub(crate) mod loose;
pub(crate) mod quick;
pub(crate) mod span;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use bstr::ByteSlice;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::text::{pattern, without_final_newline};

/// Limits on what is read, well above real use. They keep recursion shallow and conversion quick.
pub(crate) const MOST_DEPTH: usize = 100;
pub(crate) const MOST_DIGITS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Int(BigInt),
    /// Always finite.
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

impl Value {
    /// Reads strict JSON.
    pub(crate) fn parse(text: &str) -> Result<Value, String> {
        serde_json::from_str(text).map_err(|error| json::cause(&error)).and_then(json::convert)
    }

    pub(crate) fn int(number: impl Into<BigInt>) -> Value {
        Value::Int(number.into())
    }

    /// A board or an output as one text, which has no final newline.
    pub(crate) fn of_lines(lines: &[u8]) -> Value {
        Value::text(without_final_newline(lines).to_str_lossy())
    }

    pub(crate) fn text(text: impl Into<String>) -> Value {
        Value::Text(text.into())
    }

    pub(crate) fn pairs_of(entries: &BTreeMap<String, Value>) -> Vec<Value> {
        entries.iter().map(|(key, item)| Value::List(vec![Value::text(key), item.clone()])).collect()
    }

    pub(crate) fn items(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// Its items and characters in all, and the magnitude of its largest number.
    pub(super) fn extents(&self) -> [u64; 2] {
        let add = |[length, largest]: [u64; 2], item: &Value| {
            let [more, large] = item.extents();
            [length + 1 + more, largest.max(large)]
        };
        match self {
            Value::Null | Value::Bool(_) => [0, 0],
            Value::Int(number) => [0, u64::try_from(number.magnitude()).unwrap_or(u64::MAX)],
            Value::Float(number) => [0, number.abs().ceil() as u64],
            Value::Text(text) => [text.len() as u64, 0],
            Value::List(items) => items.iter().fold([0, 0], add),
            Value::Map(entries) => entries.values().fold([0, 0], add),
        }
    }

    /// Its start, for a message.
    pub(crate) fn brief(&self) -> String {
        let text = self.to_string();
        text.char_indices().nth(40).map_or_else(|| text.clone(), |(at, _)| format!("{}…", &text[..at]))
    }

    /// The items of a list, or the characters of a text.
    pub(crate) fn parts(&self) -> Cow<'_, [Value]> {
        self.as_text().map_or(self.items().unwrap_or_default().into(), |text| text.chars().map(Value::text).collect())
    }

    fn as_int(&self) -> Option<&BigInt> {
        if let Value::Int(number) = self { Some(number) } else { None }
    }

    fn as_float(&self) -> Option<f64> {
        match self {
            Value::Int(number) => number.to_f64().filter(|number| number.is_finite()),
            Value::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Integers are compared exactly. What is no number is below every number.
    fn is_below(&self, other: &Value) -> bool {
        self.as_int().zip(other.as_int()).map_or_else(|| self.as_float() < other.as_float(), |(one, other)| one < other)
    }

    /// Whether it is a text such as `2020-02-29`. The day need not exist.
    pub(crate) fn is_date(&self) -> bool {
        self.as_text().is_some_and(|text| text.len() == 10 && pattern!(r"^\d{4}-\d\d-\d\d$").is_match(text))
    }

    /// How a value shows that JSON cannot hold, NaN for one. A driver sends it as an object with the key `$`.
    pub(crate) fn without_json(&self) -> Option<&str> {
        if let Value::Map(entries) = self { entries.get("$")?.as_text() } else { None }
    }

    /// The first such value in it.
    pub(crate) fn part_without_json(&self) -> Option<&str> {
        self.without_json().or_else(|| self.items()?.iter().find_map(Value::part_without_json))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Float(_))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }
}

/// Compact JSON. A float always has a point or an exponent.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => out.write_str("null"),
            Value::Bool(truth) => truth.fmt(out),
            Value::Int(number) => match i64::try_from(number) {
                Ok(small) => small.fmt(out),
                Err(_) => number.fmt(out),
            },
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Text(text) => out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?),
            Value::List(items) => write!(out, "[{}]", items.iter().format(",")),
            Value::Map(entries) => {
                let entries = entries.iter().map(|(key, item)| format!("{}:{item}", Value::text(key)));
                write!(out, "{{{}}}", entries.format(","))
            }
        }
    }
}
