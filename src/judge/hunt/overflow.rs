//! Telling that a reference has run out of bits, by the marks that this leaves on its result, or by the input.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use crate::input::Input;
use crate::lang::Habits;
use crate::text::pattern;

/// The widths at which integers wrap round.
const WIDTHS: [u32; 2] = [32, 64];
/// How far floats may drift, as a share of their size.
const DRIFT: f64 = 1e-12;

/// Whether the reference's numbers are the solution's, but that some have wrapped round or lost their last digits.
pub(super) fn explains((expected, of_reference): (&str, Habits), (actual, of_solution): (&str, Habits)) -> bool {
    let number = pattern!(r"-?(?:\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|[iI]nf(?:inity)?)");
    let [given, exact] = [expected, actual].map(|text| Vec::from_iter(number.find_iter(text).map(|it| it.as_str())));
    let may_wrap = bits(of_reference) < bits(of_solution);
    let is_explained = |(given, exact): (&&str, &&str)| {
        given == exact || exact.parse().is_ok_and(|exact| is_rounded(given, &exact) || may_wrap && wraps(given, &exact))
    };
    given.len() == exact.len() && given != exact && given.iter().zip(&exact).all(is_explained)
}

/// A product that overflows leaves no mark once it is divided. So a failure proves nothing if the smallest input
/// that shows it has a number whose square only the solution can hold.
pub(super) fn may_hide(input: &Input, of_reference: Habits, of_solution: Habits) -> bool {
    let largest = input.magnitude();
    let square_bits = u128::from(largest).pow(2).checked_ilog2().map_or(0, |highest| highest + 1);
    bits(of_reference) < bits(of_solution).min(square_bits)
}

fn bits(habits: Habits) -> u32 {
    habits.integer_bits.unwrap_or(u32::MAX)
}

fn wraps(given: &str, exact: &BigInt) -> bool {
    let fits = |given: &BigInt, width: u32| given.bits() <= width.into() && given.abs() < exact.abs();
    let is_cut = |given: &BigInt, width: u32| (exact - given).trailing_zeros() >= Some(width.into());
    given.parse().is_ok_and(|given| WIDTHS.into_iter().any(|width| fits(&given, width) && is_cut(&given, width)))
}

/// The reference has a float, and the solution a number near it that no float is.
fn is_rounded(given: &str, exact: &BigInt) -> bool {
    let is_a_float = |number: &BigInt| {
        number.to_f64().is_some_and(|float| {
            BigInt::from_f64(float).as_ref() == Some(number) || float.to_string() == number.to_string()
        })
    };
    let (Ok(float), Some(nearest)) = (given.parse::<f64>(), exact.to_f64()) else { return false };
    let is_near = float == nearest || (float / nearest - 1.0).abs() < DRIFT;
    is_near && !is_a_float(exact) && given.parse().ok().as_ref().is_none_or(is_a_float)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lost_bits_are_an_overflow() {
        let [narrow, wide] = [Some(31), None].map(|integer_bits| Habits { integer_bits, ..Habits::default() });
        for (expected, actual, is_one) in [
            ("1932053504", "6227020800", true),
            ("[1,-1323752223]", "[1,2971215073]", true),
            ("-4249290049419214848", "51090942171709440000", true),
            ("14472334024676220", "14472334024676221", true),
            ("2.585201673888498e+22", "25852016738884976640000", true),
            ("14472334024676221", "14472334024676220", false),
            ("14472334024676221", "14472334024676223", false),
            ("6227020800", "1932053504", false),
            ("4294967296", "8589934592", false),
            ("5", "6227020800", false),
            ("[2,1932053504]", "[1,6227020800]", false),
            ("a 1", "b 1", false),
        ] {
            assert_eq!(explains((expected, narrow), (actual, wide)), is_one, "{expected} for {actual}");
        }
        assert!(!explains(("-1", narrow), ("4294967295", narrow)));
    }
}
