//! A program's values in its language's own notation: unary, bytes, another minus, or brackets for quotes.

use bstr::ByteSlice;
use itertools::Itertools;

use super::form::{Form, bare};
use super::{Channel, Convention};
use crate::input::value::Value;
use crate::lang::Numerals;

/// No larger number is written in unary, nor expected in it.
pub(in crate::judge) const MOST_UNARY: u64 = 100_000;

impl Convention {
    pub(in crate::judge) fn uses_unary(&self) -> bool {
        self.channel == Channel::Numbers(Numerals::Unary)
            || self.parameters.iter().any(|(_, form)| matches!(form, Form::Ones | Form::Zeros))
    }
}

/// A list has spaces between its numbers.
pub(super) fn in_unary(value: &Value, mark: &str) -> Option<String> {
    let number = |value: &Value| match value {
        Value::Int(number) => u64::try_from(number).ok().filter(|&number| number <= MOST_UNARY),
        _ => None,
    };
    let items = value.items().unwrap_or(std::slice::from_ref(value));
    let numbers: Vec<u64> = items.iter().map(number).collect::<Option<_>>()?;
    (numbers.iter().sum::<u64>() <= MOST_UNARY).then(|| numbers.iter().map(|&it| mark.repeat(it as usize)).join(" "))
}

/// With nothing between them. A text is as it stands.
pub(super) fn as_bytes(values: &[Value]) -> Option<Vec<u8>> {
    let each = |value: &Value| match value {
        Value::Int(number) => Some(vec![u8::try_from(number).ok()?]),
        Value::List(items) => as_bytes(items),
        _ => Some(bare(value).into_bytes()),
    };
    Some(values.iter().map(each).collect::<Option<Vec<_>>>()?.concat())
}

/// The numbers that an output stands for. In unary any one mark will do.
pub(in crate::judge) fn numbers_in(output: &[u8], numerals: Numerals) -> Option<Vec<Value>> {
    if numerals == Numerals::Bytes {
        return Some(output.iter().copied().map(Value::int).collect());
    }
    let numbers = || output.fields_with(|mark| mark.is_whitespace() || mark == ',');
    numbers().flatten().all_equal().then(|| numbers().map(|marks| Value::int(marks.len())).collect())
}

/// With this sign before each negative number.
pub(in crate::judge) fn with_minus(value: &Value, minus: char) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(|item| with_minus(item, minus)).collect()),
        Value::Int(_) | Value::Float(_) => match value.to_string().strip_prefix('-') {
            Some(magnitude) => Value::Text(format!("{minus}{magnitude}")),
            None => value.clone(),
        },
        _ => value.clone(),
    }
}
