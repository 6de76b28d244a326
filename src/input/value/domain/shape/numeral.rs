//! Numbers as people and programs write them: `1_000`, `0xff`, `2.5e3`, `2*10^5`, `2**31-1`, `1<<20`.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub(crate) const MOST_DIGITS: usize = 10_000;
const TOO_LONG: &str = "a number may have at most 10,000 digits";

/// Exactly `digits` over ten to the power of `places`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numeral {
    digits: BigInt,
    pub(crate) places: u32,
}

/// A numeral and the text after it, if the text starts with one.
pub(super) type ParsedNumeral<'a> = Result<Option<(Numeral, &'a str)>, String>;

pub(crate) fn ten_to(power: u32) -> BigInt {
    BigInt::from(10).pow(power)
}

impl Numeral {
    pub(crate) fn of(whole: impl Into<BigInt>) -> Numeral {
        Numeral { digits: whole.into(), places: 0 }
    }

    pub(crate) fn of_float(number: f64) -> Option<Numeral> {
        read(&format!("{number:e}")).ok()?.map(|(numeral, _)| numeral)
    }

    /// In units of so many decimal places, cut off towards zero.
    pub(crate) fn scaled(&self, places: u32) -> BigInt {
        &self.digits * ten_to(places) / ten_to(self.places)
    }

    pub(crate) fn whole(&self) -> Result<BigInt, String> {
        let is_whole = (&self.digits % ten_to(self.places)).is_zero();
        if is_whole { Ok(self.scaled(0)) } else { Err("expected a whole number, but found a fraction".into()) }
    }

    pub(crate) fn float(&self) -> Result<f64, String> {
        let number = format!("{}e-{}", self.digits, self.places).parse().ok();
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| "a float must be below 1.8e308".into())
    }

    fn times(self, other: Numeral) -> Result<Numeral, String> {
        Numeral { digits: self.digits * other.digits, places: self.places + other.places }.checked()
    }

    fn raised(self, power: &Numeral) -> Result<Numeral, String> {
        let power = power.whole()?.to_u32().ok_or(TOO_LONG)?;
        let size = self.digits.bits().saturating_sub(1).max(self.places.into());
        if size * u64::from(power) > 4 * MOST_DIGITS as u64 {
            return Err(TOO_LONG.into());
        }
        Numeral { digits: self.digits.pow(power), places: self.places * power }.checked()
    }

    fn checked(self) -> Result<Numeral, String> {
        // A digit is a little under 3.322 bits.
        let is_short = self.digits.bits() <= MOST_DIGITS as u64 * 3322 / 1000 && self.places as usize <= MOST_DIGITS;
        if is_short { Ok(self) } else { Err(TOO_LONG.into()) }
    }
}

/// A signed product of powers. Only a power may have a number added or taken away, since `1-9` is a mistaken range.
pub(crate) fn read(text: &str) -> ParsedNumeral<'_> {
    let sign = if text.starts_with(['-', '−']) { -BigInt::one() } else { BigInt::one() };
    let text = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let Some((mut product, mut rest)) = power(text)? else { return Ok(None) };
    while let Some((factor, after)) = rest.strip_prefix('*').map_or(Ok(None), power)? {
        (product, rest) = (product.times(factor)?, after);
    }
    product.digits *= sign;
    if text[..text.len() - rest.len()].contains(['^', '*', '<', 'e'])
        && let Some((term, after)) = rest.strip_prefix(['+', '-']).map_or(Ok(None), literal)?
    {
        let term = term.scaled(product.places).abs();
        product.digits += if rest.starts_with('-') { -term } else { term };
        rest = after;
    }
    Ok(Some((product, rest)))
}

fn power(text: &str) -> ParsedNumeral<'_> {
    let Some((base, rest)) = literal(text)? else { return Ok(None) };
    if let Some((power, rest)) = rest.strip_prefix("**").or(rest.strip_prefix('^')).map_or(Ok(None), literal)? {
        return Ok(Some((base.raised(&power)?, rest)));
    }
    if let Some((power, rest)) = rest.strip_prefix("<<").map_or(Ok(None), literal)? {
        return Ok(Some((base.times(Numeral::of(2).raised(&power)?)?, rest)));
    }
    Ok(Some((base, rest)))
}

/// One unsigned number, without arithmetic.
pub(crate) fn literal(text: &str) -> ParsedNumeral<'_> {
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("0o", 8)] {
        if let Some((digits, rest)) = text.strip_prefix(prefix).map_or(Ok(None), |rest| digits(rest, radix))? {
            return Ok(BigInt::parse_bytes(digits.as_bytes(), radix).map(|whole| (Numeral::of(whole), rest)));
        }
    }
    let (whole, rest) = digits(text, 10)?.unwrap_or((String::new(), text));
    let fraction = rest.strip_prefix('.').map_or(Ok(None), |rest| digits(rest, 10))?;
    let (fraction, rest) = fraction.unwrap_or((String::new(), rest));
    let Ok(all) = (whole + &fraction).parse() else { return Ok(None) };
    let numeral = Numeral { digits: all, places: fraction.len() as u32 };
    let Some(signed) = rest.strip_prefix(['e', 'E']) else { return Ok(Some((numeral, rest))) };
    let Some((power, after)) = digits(signed.strip_prefix(['+', '-']).unwrap_or(signed), 10)? else {
        return Ok(Some((numeral, rest)));
    };
    let base = if signed.starts_with('-') { Numeral { digits: BigInt::one(), places: 1 } } else { Numeral::of(10) };
    let power = Numeral::of(power.parse::<u32>().map_err(|_| TOO_LONG)?);
    Ok(Some((numeral.times(base.raised(&power)?)?, after)))
}

fn digits(text: &str, radix: u32) -> Result<Option<(String, &str)>, String> {
    if !text.starts_with(|first: char| first.is_digit(radix)) {
        return Ok(None);
    }
    let (digits, rest) =
        text.split_at(text.find(|next: char| !next.is_digit(radix) && next != '_').unwrap_or(text.len()));
    if digits.len() > MOST_DIGITS { Err(TOO_LONG.into()) } else { Ok(Some((digits.replace('_', ""), rest))) }
}
