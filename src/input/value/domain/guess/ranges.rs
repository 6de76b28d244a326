//! The guessed ranges of a whole input: widening them, and tying each to the earlier ones that bound it in every case.

use std::cmp::Ordering;
use std::iter::repeat;

use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed, Zero};

use super::{CEILINGS, ENOUGH};
use crate::input::value::Value;
use crate::input::value::domain::shape::bounds::{DAYS, MAX, MIN, MINUS, PLUS};
use crate::input::value::domain::shape::{Bound, Bounds, Shape, TextLayout};

/// The first numbers and lengths can bound others, and get these names.
const NAMES: [&str; 8] = ["n", "m", "k", "j", "i", "h", "g", "f"];
/// Where the hours, months, days and minutes end. Beside other numbers, a range that a case ends there ends there.
const CALENDAR: [u32; 4] = [12, 23, 31, 59];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Number,
    Length,
    /// The height or the width of a rectangle.
    Side,
    /// A number in a list.
    Item,
}

struct SeenRange<'a> {
    bounds: &'a mut Bounds,
    role: Role,
    /// Its values, each with the number of its case, in order.
    seen: Vec<(usize, BigInt)>,
}

pub(super) fn widen_and_relate(shapes: &mut [Shape], columns: &[Vec<&Value>], factor: u32) {
    let mut ranges = Vec::new();
    for (shape, column) in shapes.iter_mut().zip(columns) {
        gather(shape, &column.iter().copied().enumerate().collect_vec(), Role::Number, &mut ranges);
    }
    let lone_numbers = ranges.iter().filter(|range| range.role == Role::Number).count();
    if keep_date(&mut ranges) {
        return;
    }
    for at in 0..ranges.len() {
        let (earlier, [range, ..]) = ranges.split_at_mut(at) else { return };
        range.widen(factor, lone_numbers);
        let is_in_each_case =
            |range: &&mut SeenRange<'_>| range.role != Role::Item && range.seen.len() == columns[0].len();
        range.relate(&mut earlier.iter_mut().filter(is_in_each_case).take(NAMES.len()).collect_vec());
    }
}

/// Three numbers that are always a year, a month and a day, in any order, stay a date.
fn keep_date(ranges: &mut [SeenRange<'_>]) -> bool {
    let is_within = |at: usize, ends: [u32; 2]| {
        let [least, most] = ends.map(BigInt::from);
        ranges[at].role == Role::Number && ranges[at].seen.iter().all(|seen| (&least..=&most).contains(&&seen.1))
    };
    let is_date = |&[year, month, day]: &[usize; 3]| {
        is_within(year, [1500, 2500]) && is_within(month, [1, 12]) && is_within(day, [1, 31])
    };
    let orders = [[0, 1, 2], [2, 1, 0], [2, 0, 1]];
    let Some([year, month, day]) = orders.into_iter().find(|order| ranges.len() == 3 && is_date(order)) else {
        return false;
    };
    let [y, m] = ["y", "m"].map(str::to_owned);
    let first_year = ranges[year].seen.iter().map(|seen| seen.1.clone()).fold(1800.into(), BigInt::min);
    *ranges[year].bounds = Bounds::new(first_year, ranges[year].largest().max(2200.into()));
    *ranges[month].bounds = Bounds::new(1, 12);
    // A bound names only what comes earlier, so a day that comes first keeps to those that every month has.
    *ranges[day].bounds = Bounds::new(1, 28);
    if day == 2 {
        (ranges[year].bounds.name, ranges[month].bounds.name) = (Some(y.clone()), Some(m.clone()));
        ranges[day].bounds.most = DAYS.of(Bound::Name(y), Bound::Name(m));
    }
    true
}

/// `role` is that of a number here. Lengths inside a list are left alone.
fn gather<'a>(shape: &'a mut Shape, samples: &[(usize, &Value)], role: Role, ranges: &mut Vec<SeenRange<'a>>) {
    fn items<'v>(samples: &[(usize, &'v Value)]) -> Vec<(usize, &'v Value)> {
        samples.iter().flat_map(|&(case, list)| repeat(case).zip(list.items().unwrap_or_default())).collect()
    }
    let mut add = |bounds: &'a mut Bounds, own: Role, measure: &dyn Fn(&Value) -> Option<BigInt>| {
        let seen = samples.iter().filter_map(|&(case, sample)| Some((case, measure(sample)?))).collect_vec();
        if !seen.is_empty() && (role == Role::Number || own == role) {
            ranges.push(SeenRange { bounds, role: own, seen });
        }
    };
    let length = |value: &Value| Some(value.parts().len().into());
    match shape {
        Shape::Int(bounds) => add(bounds, role, &|value| value.as_int().cloned()),
        Shape::Text(lengths, _) => add(lengths, Role::Length, &length),
        Shape::List(lengths, item) => {
            add(lengths, Role::Length, &length);
            gather(item, &items(samples), Role::Item, ranges);
        }
        Shape::Matrix(height, width, item) => {
            add(height, if width.only().is_some() { Role::Length } else { Role::Side }, &length);
            add(width, Role::Side, &|value| length(value.items()?.first()?));
            gather(item, &items(&items(samples)), Role::Item, ranges);
        }
        Shape::Texts(layout @ (TextLayout::Board | TextLayout::Rows), height, width, _) => {
            add(height, Role::Side, &|value| Some(layout.split(value)?.len().into()));
            add(width, Role::Side, &|value| Some(layout.split(value)?.first()?.chars().count().into()));
        }
        Shape::Tuple(parts) => {
            for (at, part) in parts.iter_mut().enumerate() {
                let fields = samples.iter().filter_map(|&(case, tuple)| Some((case, tuple.items()?.get(at)?)));
                gather(part, &fields.collect_vec(), role, ranges);
            }
        }
        Shape::With(_, shape) => gather(shape, samples, role, ranges),
        _ => {}
    }
}

impl SeenRange<'_> {
    fn largest(&self) -> BigInt {
        self.seen.iter().map(|(_, number)| number.abs()).max().unwrap_or_default()
    }

    /// A range that the cases fill stays, and so does a byte's. None crosses the end of a machine's integers.
    fn widen(&mut self, factor: u32, lone_numbers: usize) {
        let (largest, is_alone) = (self.largest(), self.role == Role::Number && lone_numbers == 1);
        let (Bound::Number(least), Bound::Number(most)) = (&mut self.bounds.least, &mut self.bounds.most) else {
            return;
        };
        let is_field = self.role == Role::Number && !is_alone && !least.is_negative();
        if is_field && CALENDAR.map(BigInt::from).contains(&largest) {
            most.clone_from(&largest);
        }
        let [hundred, limits @ ..] = CEILINGS.map(BigInt::from);
        let is_closed = (*most == largest && *most != hundred) || (limits.contains(most) && !is_alone);
        let factor = match self.role {
            Role::Number | Role::Item if !is_closed => factor,
            Role::Length if *most > largest => factor.isqrt(),
            _ => return,
        };
        for end in [least, most].into_iter().filter(|end| end.abs() >= largest) {
            let limit = limits.iter().find(|limit| limit.bits() > 16 && **limit >= end.abs());
            *end = limit.into_iter().cloned().fold(end.abs() * factor, BigInt::min) * end.signum();
        }
    }

    /// What all the cases show of it beside an earlier range, and the sign of the narrowest gap between them.
    fn tie(&self, other: &SeenRange<'_>) -> Option<(Ordering, Sign)> {
        let gaps = self.seen.iter().map(|(case, number)| number - &other.seen[*case].1);
        let (least, most) = gaps.minmax().into_option()?;
        let cases = self.seen.iter().map(|seen| seen.0).dedup().count();
        let (is_few, is_enough, largest) = (cases + 1 < ENOUGH, cases >= ENOUGH, self.largest());
        // Small items are below most things, so one must be larger than the bound in another case.
        let is_telling = largest > 1.into() && other.seen.iter().any(|seen| seen.1 < largest);
        let (equal, under, over) =
            ((Ordering::Equal, least.sign()), (Ordering::Less, most.sign()), (Ordering::Greater, least.sign()));
        match (self.role, other.role) {
            _ if is_few => None,
            (Role::Item, _) => (is_enough && is_telling && !most.is_positive()).then_some(under),
            _ if least.is_zero() && most.is_zero() => Some(equal),
            (Role::Number, Role::Number) if is_enough && !least.is_negative() => Some(over),
            (Role::Number, Role::Number) => (is_enough && !most.is_positive()).then_some(under),
            // An index, after its list or before it. A tree has one edge less than it has vertices.
            (Role::Number, _) => (!most.is_positive()).then_some(under),
            (_, Role::Number) if least == most && least.abs().is_one() => Some(equal),
            (_, Role::Number) => (!least.is_negative()).then_some(over),
            _ => None,
        }
    }

    fn relate(&mut self, earlier: &mut [&mut SeenRange<'_>]) {
        let (largest, Bounds { least, most, .. }) = (self.largest(), self.bounds.clone());
        let (mut lows, mut highs, mut is_near, mut starts_as_high) = (Vec::new(), Vec::new(), false, false);
        // What equals an earlier range adds nothing to it.
        let is_copy = |range: &SeenRange<'_>| range.bounds.has_formula() && range.bounds.least == range.bounds.most;
        for (other, name) in earlier.iter_mut().zip(NAMES).filter(|(other, _)| least != most && !is_copy(other)) {
            let Some((order, gap)) = self.tie(other) else { continue };
            let name = Bound::Name(other.bounds.name.get_or_insert(name.to_owned()).clone());
            let bound = match gap {
                Sign::Minus => MINUS.of(name, Bound::Number(1.into())),
                Sign::NoSign => name,
                Sign::Plus => PLUS.of(name, Bound::Number(1.into())),
            };
            match order {
                Ordering::Equal => {
                    (self.bounds.least, self.bounds.most) = (bound.clone(), bound);
                    return;
                }
                Ordering::Less => {
                    is_near |= 2 * &largest >= other.largest() && largest > 1.into();
                    highs.push(bound);
                }
                Ordering::Greater => {
                    starts_as_high |= other.bounds.least.number() >= least.number();
                    lows.push(bound);
                }
            }
        }
        // One that stays far below its bound, as a base does below a number, keeps its own end too.
        highs.extend((!is_near).then_some(most.clone()));
        lows.extend((!starts_as_high).then_some(least.clone()));
        self.bounds.most = highs.into_iter().reduce(|one, other| MIN.of(one, other)).unwrap_or(most);
        self.bounds.least = lows.into_iter().reduce(|one, other| MAX.of(one, other)).unwrap_or(least);
    }
}
