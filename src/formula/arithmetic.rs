//! What each operator computes.
//!
//! Every value is an `f64`. That holds JavaScript's fractions and every integer below [`LIMIT`], all processors divide it
//! in vectors, and NaN can stand for an error or for a value that the search does not follow.

use multiversion::multiversion;
use serde::Deserialize;

/// Below this, a quotient by way of a reciprocal is exact.
pub(crate) const LIMIT: f64 = (1u64 << 50) as f64;
/// Adding this puts an integer in a float's low bits, which unlike a cast has a vector form everywhere.
const ALIGNER: f64 = (3u64 << 51) as f64;

macro_rules! operations {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(super) enum Operation { $($name),* }

        /// Replaces each left operand by its result. Each operation gets a loop of its own, so that it is vectorised.
        #[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl+avx512bw", "x86_64+avx2"))]
        pub(super) fn apply_each(numbers: Numbers, operation: Operation, lefts: &mut [f64], right: Operands<'_>) {
            match (operation, right) {
                $((Operation::$name, Operands::Same(right)) => for left in lefts {
                    *left = numbers.apply(Operation::$name, *left, right);
                },
                (Operation::$name, Operands::Each(rights)) => for (left, right) in lefts.iter_mut().zip(rights) {
                    *left = numbers.apply(Operation::$name, *left, *right);
                })*
            }
        }
    };
}

// `Modulo` has the divisor's sign and `Remainder` the dividend's. `OrElse` and `AndThen` give an operand.
operations! {
    Add, Subtract, Multiply, Divide, FloorDivide, TruncatingDivide, Modulo, Remainder, FloatRemainder, Power, ShiftLeft,
    ShiftRight, ZeroFill, And, Or, Xor, Less, AtMost, Greater, AtLeast, Equal, Unequal, Either, Both, OrElse, AndThen
}
use Operation::*;

impl Operation {
    pub(super) fn compares(self) -> bool {
        matches!(self, Less | AtMost | Greater | AtLeast | Equal | Unequal)
    }

    pub(super) fn shifts(self) -> bool {
        matches!(self, ShiftLeft | ShiftRight | ZeroFill)
    }

    /// The one that gives the same with its operands swapped.
    pub(super) fn mirror(self) -> Option<Operation> {
        match self {
            Add | Multiply | And | Or | Xor | Equal | Unequal | Either | Both => Some(self),
            Less => Some(Greater),
            Greater => Some(Less),
            AtMost => Some(AtLeast),
            AtLeast => Some(AtMost),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Operands<'a> {
    Same(f64),
    Each(&'a [f64]),
}

impl Operands<'_> {
    #[inline(always)]
    pub(super) fn on(self, row: usize) -> f64 {
        match self {
            Operands::Same(value) => value,
            Operands::Each(values) => values[row],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OnOverflow {
    /// It is an error, is undefined, or lies past the limit.
    Excluded,
    Wraps,
    /// Values are floats, and a bitwise operator first cuts them to 32 bits.
    Doubles,
}

/// Which counts a shift takes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Counts {
    /// Any that is not negative.
    Any,
    /// Those below the width.
    Small,
    /// All, modulo the width.
    Masked,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Numbers {
    pub(super) bits: u32,
    pub(super) signed: bool,
    pub(super) overflow: OnOverflow,
    pub(super) counts: Counts,
}

#[inline(always)]
fn int(value: f64) -> i64 {
    (value + ALIGNER).to_bits().wrapping_sub(ALIGNER.to_bits()) as i64
}

#[inline(always)]
fn float(value: i64) -> f64 {
    f64::from_bits(ALIGNER.to_bits().wrapping_add(value as u64)) - ALIGNER
}

#[inline(always)]
pub(super) fn two_to(power: f64) -> f64 {
    f64::from_bits((int(power).wrapping_add(1023) as u64) << 52)
}

#[inline(always)]
fn only_if(is_valid: bool, value: f64) -> f64 {
    if is_valid { value } else { f64::NAN }
}

/// With no branch. Past 63 only the exponent's parity counts, as all but -1, 0 and 1 overflow.
#[inline(always)]
fn power(mut base: f64, exponent: f64) -> f64 {
    let (bits, mut product) = (if exponent < 64.0 { int(exponent) } else { 62 | int(exponent) & 1 }, 1.0);
    let is_valid = (exponent >= 0.0) & (exponent.trunc() == exponent) & (base.trunc() == base);
    for bit in 0..6 {
        product *= if bits >> bit & 1 == 1 { base } else { 1.0 };
        base *= base;
    }
    only_if(is_valid, product)
}

impl Numbers {
    #[inline(always)]
    pub(super) fn range(self) -> [f64; 2] {
        let bits = if self.overflow == OnOverflow::Doubles { 50 } else { (self.bits - u32::from(self.signed)).min(50) };
        let size = (1u64 << bits) as f64;
        [if self.signed { -size } else { 0.0 }, size - 1.0]
    }

    #[inline(always)]
    pub(super) fn holds(self, value: f64) -> bool {
        let [least, most] = self.range();
        (least <= value) & (value <= most)
    }

    #[inline(always)]
    fn wrap(self, value: i64) -> f64 {
        let (mask, least) = ((1 << self.bits.min(32)) - 1, -i64::from(self.signed) << (self.bits.min(32) - 1));
        float((value.wrapping_sub(least) & mask) + least)
    }

    /// How far a shift goes.
    #[inline(always)]
    pub(super) fn count(self, count: f64) -> f64 {
        match self.counts {
            Counts::Masked => float(int(count.trunc()) & i64::from(self.bits - 1)),
            Counts::Small => only_if((count >= 0.0) & (count < f64::from(self.bits)), count),
            Counts::Any => only_if(count >= 0.0, if count < 64.0 { count } else { 64.0 }),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn apply(self, operation: Operation, left: f64, right: f64) -> f64 {
        let (wraps, cuts) = (self.overflow == OnOverflow::Wraps, self.overflow == OnOverflow::Doubles);
        let fit = |value: f64| only_if(self.holds(value), value);
        let ring = |exact: f64, wrapped: i64| if wraps { self.wrap(wrapped) } else { fit(exact) };
        let bits = |value: f64| if cuts { i64::from(int(value.trunc()) as i32) } else { int(value) };
        let floor = || fit(((left + 0.5f64.copysign(right)) * (1.0 / right)).floor());
        let truncated = || fit(((left + 0.5f64.copysign(left)) * (1.0 / right)).trunc());
        let truth = |is_true: bool| if is_true { 1.0 } else { 0.0 };
        let count = || self.count(right);
        let result = match operation {
            Add => ring(left + right, int(left + right)),
            Subtract => ring(left - right, int(left - right)),
            Multiply => ring(left * right, (u64::from(int(left) as u32) * u64::from(int(right) as u32)) as i64),
            Divide => fit(left / right),
            FloorDivide => floor(),
            TruncatingDivide => truncated(),
            Modulo => left - floor() * right,
            Remainder => left - truncated() * right,
            FloatRemainder => only_if(right.trunc() == right, left - (left / right).trunc() * right),
            Power => fit(power(left, right)),
            ShiftLeft if wraps | cuts => self.wrap(bits(left) << (int(count()) & 63)) + 0.0 * count(),
            ShiftLeft => fit(left * two_to(count())) + 0.0 * count(),
            ShiftRight => (float(bits(left)) * two_to(-count())).floor() + 0.0 * count(),
            ZeroFill => (float(bits(left) & 0xffff_ffff) * two_to(-count())).floor(),
            And => float(bits(left) & bits(right)),
            Or => float(bits(left) | bits(right)),
            Xor => float(bits(left) ^ bits(right)),
            Less => truth(left < right),
            AtMost => truth(left <= right),
            Greater => truth(left > right),
            AtLeast => truth(left >= right),
            Equal => truth(left == right),
            Unequal => truth(left != right),
            Either => truth((left != 0.0) | (right != 0.0)),
            Both => truth((left != 0.0) & (right != 0.0)),
            OrElse if left != 0.0 => left,
            AndThen if left == 0.0 => left,
            OrElse | AndThen => right,
        };
        // Adding zero makes -0 into 0.
        only_if(!(left.is_nan() | right.is_nan()), result + 0.0)
    }
}
