//! A fraction of a language's own type. As a result it is a number, unless the cases want its two parts.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::Comparison;
use super::conform::with_likes;
use crate::input::value::{MOST_DIGITS, Value};
use crate::judge::reading::convention::bare;
use crate::text::pattern;

/// A quotient with so many bits rounds to the float that the exact one does.
const QUOTIENT_BITS: u64 = 66;
/// Finding out whether longer parts have a common factor would be slow.
const MOST_SHOWN: usize = 2_000;

pub(in crate::judge) struct Fraction(BigInt, BigInt);

/// As caddie and a driver send one to each other.
impl From<Fraction> for Value {
    fn from(Fraction(top, bottom): Fraction) -> Value {
        Value::Map([("$".to_owned(), Value::Text(format!("{top}/{bottom}")))].into())
    }
}

impl Fraction {
    /// As Python, Ruby, Julia or Haskell shows one.
    fn read(text: &str) -> Option<Fraction> {
        let parts = pattern!(r"^\(?(-?\d+)(?://?|\)? % )([1-9]\d*)\)?$").captures(text)?;
        Some(Fraction(parts[1].parse().ok()?, parts[2].parse().ok()?))
    }

    /// A text such as `3/4`, or a number as it is written, so that 0.3 is 3/10. It is in lowest terms.
    pub(in crate::judge) fn equal_to(value: &Value) -> Option<Fraction> {
        let written = if let Value::Float(float) = value { float.to_string() } else { bare(value) };
        let parts = pattern!(r"^(-?\d+)(?:\.(\d+)|/([1-9]\d*))?$")
            .captures(&written)
            .filter(|_| written.len() <= MOST_SHOWN)?;
        let decimals = parts.get(2).map_or("", |decimals| decimals.as_str());
        let bottom = parts.get(3).map_or_else(|| format!("1{}", "0".repeat(decimals.len())), |it| it.as_str().into());
        let (top, bottom): (BigInt, BigInt) = ([&parts[1], decimals].concat().parse().ok()?, bottom.parse().ok()?);
        let common = top.gcd(&bottom);
        Some(Fraction(top / &common, bottom / common))
    }

    /// Only in lowest terms, or it may be just a division that was not done.
    pub(super) fn shown(text: &str) -> Option<Fraction> {
        let may_be_one = text.len() <= MOST_SHOWN && text.contains(['/', '%']);
        may_be_one.then(|| Fraction::read(text))?.filter(|Fraction(top, bottom)| top.gcd(bottom).is_one())
    }

    /// What a driver has sent for a value of its language's own type.
    fn sent(value: &Value) -> Option<Fraction> {
        value.without_json().filter(|shown| shown.len() <= 2 * MOST_DIGITS).and_then(Fraction::read)
    }

    /// Where the cases write fractions as texts. One that is written as theirs are has no other spelling.
    pub(super) fn meant_by(value: &Value) -> Option<Fraction> {
        match value {
            Value::Text(text) if text.contains(['(', '%']) || text.contains("//") => Fraction::shown(text),
            _ => Fraction::of_pair(value),
        }
    }

    fn of_pair(value: &Value) -> Option<Fraction> {
        let [Value::Int(top), Value::Int(bottom)] = value.items()? else { return None };
        Some(Fraction(top.clone(), bottom.clone()))
    }

    /// Whether these results have a text such as `1/2`, and no texts but those and whole numbers.
    pub(super) fn is_written_in<'a>(results: impl Iterator<Item = &'a Value>) -> bool {
        let (mut pending, mut has_one) = (Vec::from_iter(results), false);
        while let Some(value) = pending.pop() {
            pending.extend(value.items().unwrap_or_default());
            match value.as_text() {
                Some(text) if !pattern!(r"^-?\d+(?:/\d+)?$").is_match(text) => return false,
                text => has_one |= text.is_some_and(|text| text.contains('/')),
            }
        }
        has_one
    }

    /// None if no float holds it.
    pub(super) fn number(self) -> Option<Value> {
        let Fraction(top, bottom) = self;
        if bottom.is_one() {
            return Some(Value::Int(top));
        }
        let shift = (QUOTIENT_BITS + bottom.bits()).saturating_sub(top.bits());
        let (quotient, rest) = (top << shift).div_rem(&bottom);
        let scaled = (quotient * 2_u8 + rest.signum()).to_f64()?;
        Some(scaled * 0.5_f64.powf(shift as f64 + 1.0)).filter(|float| float.is_finite()).map(Value::Float)
    }

    /// A whole one may be written in two ways.
    pub(super) fn texts(self) -> [Option<String>; 2] {
        let Fraction(top, bottom) = self;
        [bottom.is_one().then(|| top.to_string()), Some(format!("{top}/{bottom}"))]
    }
}

impl Comparison {
    /// Each fraction in a returned value becomes a number, or a pair where the cases have one or write it as `1/2`.
    pub(in crate::judge) fn with_plain_fractions(&self, mut value: Value) -> Value {
        self.replace_fractions(&mut value, self.example.as_ref());
        value
    }

    fn replace_fractions(&self, value: &mut Value, like: Option<&Value>) {
        let wants_a_pair = || !self.is_ragged && like.and_then(Fraction::of_pair).is_some();
        match (Fraction::sent(value), value) {
            (Some(Fraction(top, bottom)), value) if self.has_fractions || wants_a_pair() => {
                *value = Value::List([top, bottom].map(Value::Int).into());
            }
            (Some(fraction), value) => *value = fraction.number().unwrap_or_else(|| value.clone()),
            (_, Value::List(items)) => {
                let likes = like.and_then(Value::items).unwrap_or_default();
                with_likes(items, likes).for_each(|(item, like)| self.replace_fractions(item, like));
            }
            (_, Value::Map(entries)) => entries.values_mut().for_each(|item| self.replace_fractions(item, None)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_is_the_fraction_that_it_is_written_as() {
        for (value, shown) in [
            (Value::Float(0.3), Some("3/10")),
            (Value::Float(-0.05), Some("-1/20")),
            (Value::Float(1e-20), Some("1/100000000000000000000")),
            (Value::int(0), Some("0/1")),
            (Value::text("-6/4"), Some("-3/2")),
            (Value::text("1/0"), None),
            (Value::text("1/2/3"), None),
        ] {
            assert_eq!(Fraction::equal_to(&value).map(Value::from).as_ref().and_then(Value::without_json), shown);
        }
    }

    #[test]
    fn a_shown_fraction_is_the_nearest_float() {
        let third = format!("1{0}1/3{0}0", "0".repeat(400));
        for (shown, number) in [
            ("(-1/3)", Some(Value::Float(-1.0 / 3.0))),
            ("(-1) % 10", Some(Value::Float(-0.1))),
            ("7//1", Some(Value::int(7))),
            (&third, Some(Value::Float(1.0 / 3.0))),
            // Just past the middle between two floats.
            ("9007199254740993000000000000001/1000000000000000", Some(Value::Float(9_007_199_254_740_994.0))),
            (&format!("1{}/3", "0".repeat(400)), None),
            ("2/4", None),
            ("1/0", None),
            ("1%2", None),
        ] {
            assert_eq!(Fraction::shown(shown).and_then(Fraction::number), number, "{shown}");
        }
    }
}
