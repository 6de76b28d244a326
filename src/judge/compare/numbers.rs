//! When two numbers are the same.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::input::value::Value;

pub(super) fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    // The last factor keeps a difference of exactly the tolerance, as written in decimal, inside it.
    expected.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0) * (1.0 + 1e-9)
}

/// The integer that a float is exactly, if any.
pub(super) fn whole(float: f64) -> Option<BigInt> {
    BigInt::from_f64(float).filter(|_| float.fract() == 0.0)
}

/// False unless both are numbers.
pub(super) fn is_same(expected: &Value, actual: &Value, tolerance: Option<f64>) -> bool {
    let float = |value: &Value| match value {
        Value::Int(number) => number.to_f64(),
        Value::Float(number) => Some(*number),
        _ => None,
    };
    let is_exact = match (expected, actual) {
        (Value::Int(int), Value::Float(float)) | (Value::Float(float), Value::Int(int)) => {
            whole(*float).as_ref() == Some(int)
        }
        _ => expected == actual,
    };
    let pair = float(expected).zip(float(actual));
    pair.is_some_and(|(expected, actual)| {
        is_exact || tolerance.is_some_and(|most| most > 0.0 && is_close(expected, actual, most))
    })
}
