//! When two numbers are the same.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::input::Expected;
use crate::input::value::Value;

/// The most that rounding is taken to add up to.
const ROUNDING: f64 = 1e-12;
const SINGLE_ROUNDING: f64 = 1e-5;

/// Two numbers may differ by the greater of these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance {
    absolute: f64,
    relative: f64,
}

impl Tolerance {
    pub(super) fn either_way(most: f64) -> Tolerance {
        Tolerance { absolute: most, relative: most }
    }

    /// Where every result is whole it is absolute only, or a large one could be off by one.
    pub(super) fn for_results<'a>(most: f64, mut results: impl Iterator<Item = &'a Expected>) -> Tolerance {
        let has_fraction = |result: &Expected| {
            let is_point = |two: &[u8]| {
                two[0] == b'.' && two[1].is_ascii_digit() || two[0].is_ascii_digit() && two[1] | 32 == b'e'
            };
            result.text().windows(2).any(is_point)
        };
        Tolerance { absolute: most, relative: if results.any(has_fraction) { most } else { 0.0 } }
    }

    fn around(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }

    /// The least number that is close to this one.
    pub(super) fn least(self, expected: f64) -> f64 {
        expected - self.around(expected)
    }

    pub(super) fn is_close(self, expected: f64, actual: f64) -> bool {
        // The last factor keeps a difference of exactly the tolerance, as written in decimal, inside it.
        expected.is_finite() && (expected - actual).abs() <= self.around(expected) * (1.0 + 1e-9)
    }
}

/// What is forgiven in a reference's floating-point work, whose last digits are no more right than another's.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::judge) enum Rounding {
    #[default]
    Nothing,
    LastDigits,
    /// Those, and what is left over where numbers cancel out.
    Remainders,
    /// Those, and what a float of 32 bits loses. A guess may draw numbers that are too fine for them.
    SingleFloats,
}

impl Rounding {
    pub(super) fn tolerance(self, actual: &Value) -> Option<Tolerance> {
        // A float of 32 bits is printed with at most nine digits.
        let is_short = |float: f64| format!("{float:.8e}").parse() == Ok(float);
        let is_single =
            || matches!(*actual, Value::Float(float) if f64::from(float as f32) == float || is_short(float));
        match self {
            Rounding::Nothing => None,
            Rounding::LastDigits => Some(Tolerance { absolute: 0.0, relative: ROUNDING }),
            Rounding::SingleFloats if is_single() => Some(Tolerance::either_way(SINGLE_ROUNDING)),
            Rounding::Remainders | Rounding::SingleFloats => Some(Tolerance::either_way(ROUNDING)),
        }
    }
}

/// The integer that a float is exactly, if any.
pub(super) fn whole(float: f64) -> Option<BigInt> {
    BigInt::from_f64(float).filter(|_| float.fract() == 0.0)
}

/// False unless both are numbers.
pub(super) fn is_same(expected: &Value, actual: &Value, tolerance: Option<Tolerance>) -> bool {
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
        is_exact || tolerance.is_some_and(|most| most.around(expected) > 0.0 && most.is_close(expected, actual))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_float_is_forgiven_however_its_language_rounds_it_to_print() {
        let is_taken = |actual: f64| {
            let actual = Value::Float(actual);
            is_same(&Value::Float(150_000.13), &actual, Rounding::SingleFloats.tolerance(&actual))
        };
        assert_eq!([150_000.12, 150_000.125, 150_000.123_456_7, 150_003.0].map(is_taken), [true, true, false, false]);
    }
}
