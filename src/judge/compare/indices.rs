//! Results that are places in an input, which an answer may count from 0 or from 1.

use std::borrow::Cow;

use num_bigint::BigInt;

use crate::course::Case;
use crate::input::Expected;
use crate::input::value::Value;

/// With this much added to each of its integers.
pub(in crate::judge) fn shifted(expected: &Expected, by: i8) -> Cow<'_, Expected> {
    fn shift(value: &Value, by: i8) -> Value {
        match value {
            Value::Int(index) => Value::Int(index + by),
            Value::List(items) => Value::List(items.iter().map(|item| shift(item, by)).collect()),
            other => other.clone(),
        }
    }
    match expected {
        Expected::Values(values) if by != 0 => {
            Cow::Owned(Expected::Values(values.iter().map(|value| shift(value, by)).collect()))
        }
        _ => Cow::Borrowed(expected),
    }
}

/// Whether its result could be a place, or places, in a list or a text that it is given. So could -1, for none.
pub(in crate::judge) fn may_be_indices(case: &Case) -> bool {
    fn fits(value: &Value, length: &BigInt) -> bool {
        match value {
            Value::Int(index) => (&BigInt::from(-1)..=length).contains(&index),
            other => other.items().is_some_and(|items| items.iter().all(|item| fits(item, length))),
        }
    }
    let length = |argument: &Value| argument.items().map(<[Value]>::len).or(argument.as_text().map(str::len));
    let longest = case.input.arguments().unwrap_or_default().iter().filter_map(length).max();
    longest.zip(case.expected.value()).is_some_and(|(length, result)| fits(result, &length.into()))
}
