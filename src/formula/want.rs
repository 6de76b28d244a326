//! What an expression must be on one row, and what that asks of an operand.

use itertools::Itertools;
use multiversion::multiversion;

use super::arithmetic::Operation::*;
use super::arithmetic::{Counts, Numbers, OnOverflow, Operands, Operation, two_to};

/// Far enough from 1 that the rounding of a few more steps does not reach it.
const NEARLY_ONE: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Want {
    Nothing,
    Anything,
    Within(f64, f64),
    Outside(f64, f64),
    /// Below its value on each row that wants `Above`, and at most this.
    Below(f64),
    Above(f64),
    /// The first or the second of any two values.
    OneOfTwo(usize),
}
use Want::*;

/// Which operand is sought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SoughtOperand {
    Left,
    Right,
}
use SoughtOperand::*;

impl Want {
    pub(super) fn point(self) -> Option<f64> {
        if let Within(least, most) = self { (least == most).then_some(least) } else { None }
    }

    pub(super) fn is_relative(self) -> bool {
        matches!(self, Below(_) | Above(_) | OneOfTwo(_))
    }

    /// For a result of 1 or 0: what is wanted of its cause.
    pub(super) fn choose(self, when_true: Want, when_false: Want) -> Want {
        let admits = |value| match self {
            Within(least, most) | Outside(least, most) => (least..=most).contains(&value) == matches!(self, Within(..)),
            other => other == Anything,
        };
        match (admits(1.0), admits(0.0)) {
            (true, true) => Anything,
            (true, false) => when_true,
            (false, true) => when_false,
            (false, false) => Nothing,
        }
    }

    fn whole(self) -> Want {
        match self {
            Within(least, most) if least.ceil() > most => Nothing,
            Outside(least, most) if least.ceil() > most => Anything,
            _ => self.with_ends(|least, most| [least.ceil(), most.floor()]),
        }
    }

    /// With the fractions that are cut to these integers. Those that only wrap to them are given up.
    fn before_the_cut(self) -> Want {
        self.with_ends(|least, most| {
            [if least > 0.0 { least } else { least - NEARLY_ONE }, if most < 0.0 { most } else { most + NEARLY_ONE }]
        })
    }

    fn with_ends(self, change: impl Fn(f64, f64) -> [f64; 2]) -> Want {
        let (Within(least, most) | Outside(least, most)) = self else { return self };
        let [least, most] = change(least, most);
        if let Within(..) = self { Within(least, most) } else { Outside(least, most) }
    }

    fn opposite(self) -> Want {
        match self {
            Nothing => Anything,
            Anything => Nothing,
            Within(least, most) => Outside(least, most),
            Outside(least, most) => Within(least, most),
            Below(_) | Above(_) | OneOfTwo(_) => Anything,
        }
    }
}

/// Whether an operator cuts its operands to integers.
#[derive(Clone, Copy, PartialEq)]
enum Truncation {
    First,
    Never,
}

/// How closely some wants describe the operands that give a result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exactness {
    Exact,
    /// They let others through as well.
    Loose,
}

/// Adds what each row asks of the operand on `side`, given the other. None if no operand would do.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn undo(
    numbers: Numbers,
    (operation, side, known): (Operation, SoughtOperand, Operands<'_>),
    wants: &[Want],
    undone: &mut Vec<Want>,
) -> Option<Exactness> {
    let (operation, side) = match (operation.mirror(), side) {
        (Some(mirror), Right) => (mirror, Left),
        _ => (operation, side),
    };
    // Most steps are one of these, so each gets a loop of its own.
    match operation {
        And | Or | Xor | ShiftLeft | ShiftRight if numbers.overflow == OnOverflow::Doubles => {
            let numbers = Numbers { overflow: OnOverflow::Wraps, ..numbers };
            undo_rows(numbers, (operation, side, known), wants, undone, Truncation::First)
        }
        Add => undo_rows(numbers, (Add, Left, known), wants, undone, Truncation::Never),
        Subtract => undo_rows(numbers, (Subtract, side, known), wants, undone, Truncation::Never),
        Xor => undo_rows(numbers, (Xor, Left, known), wants, undone, Truncation::Never),
        _ => undo_rows(numbers, (operation, side, known), wants, undone, Truncation::Never),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn undo_rows(
    numbers: Numbers,
    (operation, side, known): (Operation, SoughtOperand, Operands<'_>),
    wants: &[Want],
    undone: &mut Vec<Want>,
    cut: Truncation,
) -> Option<Exactness> {
    let mut fit = Exactness::Exact;
    for (row, &want) in wants.iter().enumerate() {
        let (known, want) = match cut {
            Truncation::First => (numbers.apply(Add, known.on(row).trunc(), 0.0), want.whole()),
            Truncation::Never => (known.on(row), want),
        };
        let always_fails = match operation {
            Divide | FloorDivide | TruncatingDivide | Modulo | Remainder | FloatRemainder => known == 0.0,
            Power => known < 0.0,
            _ => operation.shifts() && numbers.count(known).is_nan(),
        };
        let (exact, hull) = match want {
            _ if always_fails && side == Left => return None,
            Nothing | Anything => (Some(want), want),
            Below(_) | Above(_) | OneOfTwo(_) => (None, Anything),
            Within(least, most) | Outside(least, most) => {
                let undoing = Undoing { numbers, least, most, known };
                match (undoing.operand(operation, side), want) {
                    (exact, Outside(..)) => (exact.map(Want::opposite), Anything),
                    (None, _) => (None, undoing.hull(operation, side)),
                    (exact, _) => (exact, Anything),
                }
            }
        };
        fit = if exact.is_some() { fit } else { Exactness::Loose };
        match exact.unwrap_or(hull) {
            Nothing => return None,
            want => undone.push(if cut == Truncation::First { want.before_the_cut() } else { want }),
        }
    }
    Some(fit)
}

/// A result that must lie from `least` to `most`, and one of its operands.
#[derive(Clone, Copy)]
struct Undoing {
    numbers: Numbers,
    least: f64,
    most: f64,
    known: f64,
}

/// No range, but only if there is some operand at all.
fn vague_if(is_possible: bool) -> Option<Want> {
    (!is_possible).then_some(Nothing)
}

impl Undoing {
    /// What the operand on `side` must be, if that is a range or its outside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand(self, operation: Operation, side: SoughtOperand) -> Option<Want> {
        let Undoing { numbers, least, most, known } = self;
        let is_point = least == most;
        let gives = |left: f64, right: f64| self.admits(numbers.apply(operation, left, right));
        let scale = || two_to(numbers.count(known));
        match (operation, side) {
            (Add, _) => Some(self.moved(least - known)),
            (Subtract, Left) => Some(self.moved(least + known)),
            (Subtract, Right) => Some(self.moved(known - most)),
            (Multiply, _) => self.factor(known),
            (ShiftLeft, Left) => self.factor(scale()),
            (Divide, Left) => Some(self.between(least * known, most * known)),
            (FloorDivide, Left) => Some(self.dividend(known)),
            (ShiftRight, Left) => Some(self.dividend(scale())),
            (TruncatingDivide, Left) => {
                let spare = |is_rounded: bool| if is_rounded { known - known.signum() } else { 0.0 };
                Some(self.between(least * known - spare(least <= 0.0), most * known + spare(most >= 0.0)))
            }
            (FloorDivide | TruncatingDivide, Right) => vague_if(self.meets(-known.abs() - 1.0, known.abs())),
            (Modulo, Left) if known > 0.0 => self.bounded(0.0, known - 1.0),
            (Modulo, Left) => self.bounded(known + 1.0, 0.0),
            (Remainder | FloatRemainder, Left) => vague_if(least < known.abs() && most > -known.abs()),
            // The divisor goes into what was taken off, and is larger than what is left.
            (Modulo | Remainder | FloatRemainder, Right) if is_point => {
                let has_its_sign = operation == Modulo || least * known >= 0.0;
                vague_if(known == least || (known - least).abs() > least.abs() && has_its_sign)
            }
            (Power, Left) if is_point && known > 0.0 => {
                let root = least.abs().powf(1.0 / known).round();
                vague_if(gives(root, known) || gives(-root, known))
            }
            // Each count is tried, until the results have passed the range for good.
            (Power | ShiftLeft | ShiftRight | ZeroFill, Right) => {
                let results = (0..numbers.bits.max(51)).map(|count| numbers.apply(operation, known, count.into()));
                let only_grows = numbers.overflow == OnOverflow::Excluded || operation == Power;
                let is_last = |result: f64| match operation {
                    ShiftRight => result.abs() <= least.abs().min(most.abs()) && least * most > 0.0 || result == 0.0,
                    Power if known.abs() <= 1.0 => result != 1.0,
                    _ => result == 0.0 || result.is_nan() || only_grows && result.abs() > most.max(-least),
                };
                vague_if(results.take_while_inclusive(|&result| !is_last(result)).any(|result| self.admits(result)))
            }
            (Xor, _) if is_point => Some(self.moved(numbers.apply(Xor, least, known))),
            (And | Or, _) if is_point => vague_if(gives(least, known)),
            (And, _) if known >= 0.0 => self.bounded(0.0, known),
            (Less, _) => Some(self.truth(self.between(f64::MIN, known.next_down()))),
            (AtMost, _) => Some(self.truth(self.between(f64::MIN, known))),
            (Greater, _) => Some(self.truth(self.between(known.next_up(), f64::MAX))),
            (AtLeast, _) => Some(self.truth(self.between(known, f64::MAX))),
            (Equal, _) => Some(self.truth(Within(known, known))),
            (Unequal, _) => Some(self.truth(Outside(known, known))),
            (Either, _) => Some(self.truth(if known == 0.0 { Outside(0.0, 0.0) } else { Anything })),
            (Both, _) => Some(self.truth(if known == 0.0 { Nothing } else { Outside(0.0, 0.0) })),
            (OrElse | AndThen, Right) if (known == 0.0) == (operation == OrElse) => Some(Within(least, most)),
            (OrElse | AndThen, Right) => Some(if self.admits(known) { Anything } else { Nothing }),
            (OrElse, Left) if !self.admits(known) && !self.admits(0.0) => Some(Within(least, most)),
            (AndThen, Left) => vague_if(self.admits(0.0) || self.admits(known)),
            _ => None,
        }
    }

    /// A range that holds every operand that would do, where they do not fill one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hull(self, operation: Operation, side: SoughtOperand) -> Want {
        let Undoing { numbers, least, most, known } = self;
        let up_to = |size: f64| self.between(-size, size);
        match (operation, side) {
            (Modulo | Remainder | FloatRemainder, Right) if !self.admits(known) => {
                up_to((known - least).abs().max((known - most).abs()))
            }
            (Divide | FloorDivide | TruncatingDivide, Right) if !self.meets(-1.0, 0.0) && most >= 1.0 => {
                up_to(known.abs() / least)
            }
            (Power | ShiftLeft | ShiftRight, Right) if numbers.counts != Counts::Masked => {
                self.between(0.0, if self.meets(-1.0, 1.0) { f64::MAX } else { numbers.bits.into() })
            }
            (Or, _) if least >= 0.0 => self.between(0.0, most),
            (Xor, _) if least >= 0.0 && known >= 0.0 => self.between(0.0, most + known),
            (OrElse, Left) => self.between(least.min(0.0), most.max(0.0)),
            _ => Anything,
        }
    }

    fn admits(self, value: f64) -> bool {
        self.meets(value, value)
    }

    fn meets(self, least: f64, most: f64) -> bool {
        self.least <= most && least <= self.most
    }

    /// For a result that may be anything in this range, and nothing else.
    fn bounded(self, least: f64, most: f64) -> Option<Want> {
        if self.least <= least && most <= self.most { Some(Anything) } else { vague_if(self.meets(least, most)) }
    }

    /// The values of the type from one end to the other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn between(self, one: f64, other: f64) -> Want {
        let [lowest, highest] = self.numbers.range();
        let (mut least, mut most) = if one < other { (one, other) } else { (other, one) };
        if self.numbers.overflow != OnOverflow::Doubles {
            (least, most) = (least.ceil(), most.floor());
        }
        let (least, most) = (least.max(lowest) + 0.0, most.min(highest) + 0.0);
        match least <= most {
            true if least == lowest && most == highest => Anything,
            true => Within(least, most),
            false => Nothing,
        }
    }

    /// The same span from another start, around the type's ends if it wraps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(self, start: f64) -> Want {
        let end = start + (self.most - self.least);
        if self.numbers.overflow != OnOverflow::Wraps {
            return Within(start + 0.0, end + 0.0);
        }
        let (start, end) = (self.numbers.apply(Add, start, 0.0), self.numbers.apply(Add, end, 0.0));
        if start <= end { Within(start, end) } else { Outside(end + 1.0, start - 1.0) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn factor(self, known: f64) -> Option<Want> {
        match self.numbers.overflow {
            _ if known == 0.0 => Some(if self.admits(0.0) { Anything } else { Nothing }),
            OnOverflow::Wraps if self.least != self.most => None,
            // An odd number has an inverse, and each of Newton's steps doubles the bits that are right.
            OnOverflow::Wraps if known as i64 & 1 == 1 => {
                let odd = known as i64 as u32;
                let inverse = (0..4).fold(odd, |near, _| near.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(near))));
                Some(self.moved(self.numbers.apply(Multiply, self.least, inverse.into())))
            }
            OnOverflow::Wraps => vague_if((self.least as i64).trailing_zeros() >= (known as i64).trailing_zeros()),
            _ => Some(self.between(self.least / known, self.most / known)),
        }
    }

    /// What gives the result when it is divided and rounded down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dividend(self, divisor: f64) -> Want {
        self.between(self.least * divisor, (self.most + 1.0) * divisor - divisor.signum())
    }

    /// For a result that is 1 where the operand is `when_true`, and else 0.
    fn truth(self, when_true: Want) -> Want {
        Within(self.least, self.most).choose(when_true, when_true.opposite())
    }
}
