//! The ends of a range of integers or of lengths. They may name earlier ones, as in `0..n-1`.

use std::fmt;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

/// No formula gives a number much longer than one that can be written.
const MOST_BITS: u64 = 40_000;

type Apply = fn(&BigInt, &BigInt) -> Option<BigInt>;

/// A sign, how tightly it binds, and what it does. Those that bind tightest are written as calls.
#[derive(Debug)]
pub(crate) struct BoundOperator(pub(super) &'static str, pub(super) u8, Apply);

pub(super) const CALL: u8 = 4;
pub(crate) const PLUS: &BoundOperator = &BoundOperator("+", 1, |one, other| Some(one + other));
pub(crate) const MINUS: &BoundOperator = &BoundOperator("-", 1, |one, other| Some(one - other));
pub(crate) const MIN: &BoundOperator = &BoundOperator("min", CALL, |one, other| Some(one.min(other).clone()));
pub(crate) const MAX: &BoundOperator = &BoundOperator("max", CALL, |one, other| Some(one.max(other).clone()));
pub(crate) const DAYS: &BoundOperator = &BoundOperator("days", CALL, days_of_month);
const TIMES: &BoundOperator = &BoundOperator("*", 2, |one, other| Some(one * other));
const OVER: &BoundOperator = &BoundOperator("/", 2, BigInt::checked_div);
pub(super) const OPERATORS: [&BoundOperator; 9] =
    [PLUS, MINUS, &BoundOperator("**", 3, power), &BoundOperator("^", 3, power), TIMES, OVER, MIN, MAX, DAYS];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bound {
    Number(BigInt),
    Name(String),
    Formula(&'static BoundOperator, Box<[Bound; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bounds {
    /// All that has one name is equal.
    pub(crate) name: Option<String>,
    pub(crate) least: Bound,
    pub(crate) most: Bound,
}

impl PartialEq for BoundOperator {
    fn eq(&self, other: &BoundOperator) -> bool {
        self.0 == other.0
    }
}

impl BoundOperator {
    pub(crate) fn of(&'static self, one: Bound, other: Bound) -> Bound {
        Bound::Formula(self, Box::new([one, other]))
    }

    fn apply(&self, one: &BigInt, other: &BigInt) -> Option<BigInt> {
        self.2(one, other).filter(|number| number.bits() <= MOST_BITS)
    }
}

fn power(base: &BigInt, power: &BigInt) -> Option<BigInt> {
    power.to_u32().filter(|&power| u64::from(power) * base.bits() <= 2 * MOST_BITS).map(|power| base.pow(power))
}

fn days_of_month(year: &BigInt, month: &BigInt) -> Option<BigInt> {
    let is_leap = (year % if (year % 100_u32).is_zero() { 400_u32 } else { 4 }).is_zero();
    let days = [31, 28 + u8::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    days.get(month.to_usize()?.checked_sub(1)?).map(|&days| days.into())
}

impl Bound {
    pub(crate) fn number(&self) -> Option<&BigInt> {
        if let Bound::Number(number) = self { Some(number) } else { None }
    }

    pub(crate) fn value(&self, names: &Names<'_>) -> Option<BigInt> {
        match self {
            Bound::Number(number) => Some(number.clone()),
            Bound::Name(name) => names.get(name).cloned(),
            Bound::Formula(operator, sides) => operator.apply(&sides[0].value(names)?, &sides[1].value(names)?),
        }
    }

    /// The least and the most that it can come to, given those of each name.
    pub(crate) fn extremes(&self, names: &Names<'_, [BigInt; 2]>) -> Result<[BigInt; 2], String> {
        match self {
            Bound::Number(number) => Ok([number.clone(), number.clone()]),
            Bound::Name(name) => names.get(name).cloned().ok_or_else(|| {
                format!("`{name}` names no earlier number or length: name one as in `int {name}=1..40`")
            }),
            Bound::Formula(operator, sides) => {
                let (one, other) = (sides[0].extremes(names)?, sides[1].extremes(names)?);
                let ends: Option<Vec<_>> =
                    iproduct!(&one, &other).map(|(one, other)| operator.apply(one, other)).collect();
                match ends.into_iter().flatten().minmax().into_option() {
                    Some(_) if *operator == DAYS => Ok([28.into(), 31.into()]),
                    Some(ends) => Ok(ends.into()),
                    None => Err(format!("`{self}` has no value, or too long a one, at an end of its names' ranges")),
                }
            }
        }
    }
}

impl Bounds {
    pub(crate) fn new(least: impl Into<BigInt>, most: impl Into<BigInt>) -> Bounds {
        Bounds { name: None, least: Bound::Number(least.into()), most: Bound::Number(most.into()) }
    }

    pub(crate) fn has_formula(&self) -> bool {
        self.least.number().and(self.most.number()).is_none()
    }

    /// What it is sure to equal.
    pub(crate) fn only(&self) -> Option<Bound> {
        self.name.clone().map(Bound::Name).or_else(|| (self.least == self.most).then(|| self.least.clone()))
    }

    /// The ends, beside these names and within `outer`. None if there is nothing between them.
    pub(crate) fn ends(&self, names: &Names<'_>, [low, high]: [BigInt; 2]) -> Option<[BigInt; 2]> {
        let (least, most) = (self.least.value(names)?.max(low), self.most.value(names)?.min(high));
        match self.name.as_ref().and_then(|name| names.get(name)) {
            Some(known) => (least..=most).contains(known).then(|| [known.clone(), known.clone()]),
            None => (least <= most).then_some([least, most]),
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |side: &Bound, level: u8| match side {
            Bound::Formula(inner, _) if inner.1 < level => format!("({side})"),
            _ => side.to_string(),
        };
        match self {
            Bound::Number(number) => number.fmt(out),
            Bound::Name(name) => name.fmt(out),
            Bound::Formula(BoundOperator(name, CALL, _), sides) => write!(out, "{name}({},{})", sides[0], sides[1]),
            Bound::Formula(BoundOperator(sign, level, _), sides) => {
                let is_negation = *sign == "-" && sides[0].number().is_some_and(Zero::is_zero);
                let left = if is_negation { String::new() } else { side(&sides[0], *level) };
                write!(out, "{left}{sign}{}", side(&sides[1], level + 1))
            }
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(out, "{name}="))?;
        if self.least == self.most { self.least.fmt(out) } else { write!(out, "{}..{}", self.least, self.most) }
    }
}

/// How far a name holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// A number's: to the end of the list's item that it is in, so that each pair has its own.
    Item,
    /// A length's.
    Input,
}

/// What each name stands for, at one place in an input.
#[derive(Clone, Default)]
pub(crate) struct Names<'a, T = BigInt>(Vec<(&'a str, T, Scope)>);

impl<'a, T> Names<'a, T> {
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|known| known.0 == name).map(|known| &known.1)
    }

    pub(crate) fn set(&mut self, bounds: &'a Bounds, value: T, scope: Scope) {
        let Some(name) = &bounds.name else { return };
        match self.0.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 = value,
            None => self.0.push((name, value, scope)),
        }
    }

    /// A mark to come back to.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn forget_since(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub(crate) fn end_item_since(&mut self, count: usize) {
        self.0.extract_if(count.., |known| known.2 == Scope::Item).for_each(drop);
    }
}
