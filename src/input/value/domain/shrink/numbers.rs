//! Bringing numbers towards the simplest: alone, with their equals, all together, and in pairs.

use itertools::{Itertools, chain};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{ValueShrinker, offer};
use crate::input::shrink::{Persistence, equals_then_each};
use crate::input::value::domain::schema::{Draft, Scale};

/// Every pair is tried only among this many numbers; among more, only neighbours.
const FEW: usize = 16;

/// Those of the best draft, in reading order.
fn numbers<'a>(shrinker: &ValueShrinker<'a>) -> Vec<(&'a Scale, BigInt)> {
    shrinker.drafts.schema.numbers(&shrinker.best).into_iter().map(|(scale, number)| (scale, number.clone())).collect()
}

/// The places of the numbers that could be simpler.
fn unsettled(shrinker: &ValueShrinker<'_>) -> Vec<usize> {
    shrinker.weight.ranks.iter().positions(|rank| !rank.is_zero()).collect()
}

/// The places are in order, and `change` is told which of them it has.
fn offer_numbers(
    shrinker: &mut ValueShrinker<'_>,
    places: &[usize],
    change: impl Fn(usize, &Scale, &BigInt) -> BigInt,
) -> bool {
    offer(shrinker, |schema, draft| {
        let mut place = 0;
        schema.visit_mut(draft, &mut |schema, part| {
            let (Some(scale), Draft::Number(number)) = (schema.scale(), part) else { return };
            places.binary_search(&place).into_iter().for_each(|nth| *number = change(nth, scale, number));
            place += 1;
        });
    })
}

/// From the front, so that what must stay comes last.
pub(super) fn clear(shrinker: &mut ValueShrinker<'_>, care: Persistence) {
    let count = |shrinker: &ValueShrinker<'_>| unsettled(shrinker).len();
    shrinker.cut(care, count, |shrinker, run| {
        let places = unsettled(shrinker);
        offer_numbers(shrinker, &places[places.len() - run.end..][..run.len()], |_, scale, _| scale.origin.clone())
    });
}

/// First all together, keeping their order, their ratios or their differences.
pub(super) fn lower(shrinker: &mut ValueShrinker<'_>) {
    let values = |shrinker: &ValueShrinker<'_>| numbers(shrinker).into_iter().map(|(_, number)| number).collect_vec();
    let order = values(shrinker).into_iter().sorted().dedup().collect_vec();
    let all = (0..shrinker.weight.ranks.len()).collect_vec();
    offer_numbers(shrinker, &all, |_, scale, number| {
        &scale.origin + scale.unit() * order.partition_point(|less| less < number)
    });
    for divisor in [10, 2, 3, -1] {
        while offer_numbers(shrinker, &all, |_, _, number| number / divisor) {}
    }
    slide_down(shrinker, &unsettled(shrinker));
    for places in equals_then_each(&values(shrinker)) {
        if !shrinker.is_spent() && shrinker.weight.ranks.get(places[0]).is_some_and(|rank| !rank.is_zero()) {
            lower_equals(shrinker, &places);
        }
    }
}

fn lower_equals(shrinker: &mut ValueShrinker<'_>, places: &[usize]) {
    let (scale, number) = numbers(shrinker).swap_remove(places[0]);
    let simplest = std::iter::successors(Some(scale.origin.clone()), |number| scale.after(number)).take(5);
    let rounded =
        scale.grains.iter().flat_map(|grain| [0, 1].map(|up| (&number / grain + number.signum() * up) * grain));
    let near = scale.constants.iter().take(12).cloned();
    let simpler = chain!(simplest, rounded, [-&number, &number / 2], without_a_digit(&number), near);
    let mut simpler = simpler.filter(|other| scale.contains(other)).sorted_by_key(|other| scale.rank(other));
    simpler.any(|other| offer_numbers(shrinker, places, |_, _, _| other.clone()));
    slide_down(shrinker, places);
}

/// Moves numbers towards their origins, all by the same amount.
fn slide_down(shrinker: &mut ValueShrinker<'_>, places: &[usize]) {
    let numbers = numbers(shrinker);
    let ways = places.iter().filter_map(|&place| numbers.get(place)).map(|(scale, number)| way_down(scale, number));
    let (steps, distances): (Vec<BigInt>, Vec<BigInt>) = ways.unzip();
    let most = distances.into_iter().min().unwrap_or_default();
    shrinker
        .slide(most, |shrinker, count| offer_numbers(shrinker, places, |nth, _, number| number + &steps[nth] * count));
}

/// Changes two numbers at once: swapped, or keeping their difference, or keeping their sum.
pub(super) fn trade(shrinker: &mut ValueShrinker<'_>) {
    let count = shrinker.weight.ranks.len();
    let reach = if count <= FEW { FEW } else { 1 };
    let pairs_from = |first: usize| (first + 1..count).take(reach).map(move |second| [first, second]);
    for pair in unsettled(shrinker).into_iter().flat_map(pairs_from) {
        let numbers = if shrinker.is_spent() { return } else { numbers(shrinker) };
        let [Some((scale, one)), Some((_, other))] = pair.map(|place| numbers.get(place)) else { continue };
        if offer_numbers(shrinker, &pair, |nth, _, _| [other, one][nth].clone()) {
            continue;
        }
        let (step, distance) = way_down(scale, one);
        for along in [-&step, step.clone()] {
            let offer_steps = |shrinker: &mut ValueShrinker<'_>, count: &BigInt| {
                offer_numbers(shrinker, &pair, |nth, _, number| number + [&step, &along][nth] * count)
            };
            if offer_steps(shrinker, &distance) {
                break;
            } else if offer_steps(shrinker, &1.into()) {
                shrinker.slide(distance - 1, offer_steps);
                break;
            }
        }
    }
}

/// A step towards the origin, no finer than the number, and how many there are to take.
fn way_down(scale: &Scale, number: &BigInt) -> (BigInt, BigInt) {
    let (grain, gap) = (&scale.grains[scale.fineness(number)], &scale.origin - number);
    (grain * gap.signum(), gap.abs() / grain)
}

/// For faults that lie in the digits: without one of the first few or the last, or with it cleared.
fn without_a_digit(number: &BigInt) -> Vec<BigInt> {
    let (sign, digits) = number.to_radix_be(10);
    let places = (0..digits.len()).filter(|&at| at < 20 || at + 1 == digits.len());
    let changed =
        places.flat_map(|at| [&[][..], &[0], &[1]].map(|put| [&digits[..at], put, &digits[at + 1..]].concat()));
    changed.filter_map(|digits| BigInt::from_radix_be(sign, &digits, 10)).collect()
}
