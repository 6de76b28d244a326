//! Bringing numbers towards the simplest: alone, with their equals, all together, and in pairs.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::{Itertools, chain};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::super::scale::Scale;
use super::{Care, Shrinker, halves};

/// Every pair is tried only among this many numbers; among more, only neighbours.
const FEW: usize = 16;

/// A number's place in reading order, and what to add to it for each step.
type Move = (usize, BigInt);

impl<'a> Shrinker<'a, '_> {
    fn numbers(&self) -> Vec<(&'a Scale, BigInt)> {
        let mut numbers = Vec::new();
        self.mould.visit(&self.best, &mut |mould, part| numbers.extend(mould.scale().zip(part.number().cloned())));
        numbers
    }

    /// The places of the numbers that could be simpler.
    fn unsettled(&self) -> Vec<usize> {
        self.weight.ranks.iter().positions(|rank| !rank.is_zero()).collect()
    }

    fn offer_numbers(&mut self, places: &[usize], change: impl Fn(usize, &BigInt) -> BigInt) -> Result<bool> {
        self.offer(|draft| {
            let mut numbers = draft.numbers_mut();
            for &place in places {
                if let Some(number) = numbers.get_mut(place) {
                    **number = change(place, number);
                }
            }
        })
    }

    pub(super) fn clear_numbers(&mut self, care: Care) -> Result<()> {
        for count in halves(self.unsettled().len()) {
            let (numbers, mut refusals) = (self.numbers(), 0);
            for places in self.unsettled().chunks(count) {
                if refusals < care.patience()
                    && !self.offer_numbers(places, |place, _| numbers[place].0.origin.clone())?
                {
                    refusals += 1;
                }
            }
        }
        Ok(())
    }

    pub(super) fn lower_numbers(&mut self) -> Result<()> {
        self.lower_all()?;
        let mut equals = BTreeMap::<BigInt, Vec<usize>>::new();
        self.numbers()
            .into_iter()
            .enumerate()
            .for_each(|(place, (_, number))| equals.entry(number).or_default().push(place));
        for places in equals.values().filter(|places| places.len() > 1) {
            self.lower(places)?;
        }
        self.unsettled().into_iter().try_for_each(|place| self.lower(&[place]))
    }

    /// Keeps the order among the numbers, or their ratios, or their differences.
    fn lower_all(&mut self) -> Result<()> {
        let (numbers, places) = (self.numbers(), (0..self.weight.ranks.len()).collect_vec());
        let order = numbers.iter().map(|(_, number)| number).sorted().dedup().collect_vec();
        self.offer_numbers(&places, |place, number| {
            &numbers[place].0.origin + numbers[place].0.unit() * order.partition_point(|&less| less < number)
        })?;
        for divisor in [10, 2, 3, -1] {
            while self.offer_numbers(&places, |_, number| number / divisor)? {}
        }
        self.slide_down(&self.unsettled())
    }

    /// Lowers equal numbers as one.
    fn lower(&mut self, places: &[usize]) -> Result<()> {
        if self.is_spent() {
            return Ok(());
        }
        let Some((scale, number)) = self.numbers().into_iter().nth(places[0]) else { return Ok(()) };
        let simplest = std::iter::successors(Some(scale.origin.clone()), |number| scale.after(number)).take(5);
        let rounded =
            scale.grains.iter().flat_map(|grain| [0, 1].map(|up| (&number / grain + number.signum() * up) * grain));
        let near = scale.constants.iter().take(12).cloned();
        let simpler = chain!(simplest, rounded, [-&number, &number / 2], without_a_digit(&number), near);
        for candidate in
            simpler.filter(|candidate| scale.contains(candidate)).sorted_by_key(|candidate| scale.rank(candidate))
        {
            if self.offer_numbers(places, |_, _| candidate.clone())? {
                break;
            }
        }
        self.slide_down(places)
    }

    /// Moves numbers towards their origins, all by the same amount.
    fn slide_down(&mut self, places: &[usize]) -> Result<()> {
        let numbers = self.numbers();
        let found = places.iter().filter_map(|&place| Some((place, numbers.get(place)?)));
        let (moves, distances): (Vec<Move>, Vec<BigInt>) = found
            .map(|(place, (scale, number))| {
                let (step, distance) = way_down(scale, number);
                ((place, step), distance)
            })
            .unzip();
        self.slide(&moves, distances.into_iter().min().unwrap_or_default())
    }

    /// Takes as many steps as it can, up to `most`: a binary search, and then short steps for the sake of remainders.
    fn slide(&mut self, moves: &[Move], most: BigInt) -> Result<()> {
        let halved = (0..most.bits()).rev().map(|bit| BigInt::from(1) << bit);
        let short = [10, 6, 5, 3].map(BigInt::from);
        let mut left = most.clone();
        for steps in chain!([most], halved, short) {
            if steps <= left && !steps.is_zero() && self.offer_steps(moves, &steps)? {
                left -= steps;
            }
        }
        Ok(())
    }

    fn offer_steps(&mut self, moves: &[Move], steps: &BigInt) -> Result<bool> {
        self.offer(|draft| {
            let mut numbers = draft.numbers_mut();
            for (place, step) in moves {
                if let Some(number) = numbers.get_mut(*place) {
                    **number += step * steps;
                }
            }
        })
    }

    /// Changes two numbers at once: swapped, or keeping their difference, or keeping their sum.
    pub(super) fn trade_numbers(&mut self) -> Result<()> {
        let count = self.weight.ranks.len();
        let reach = if count <= FEW { FEW } else { 1 };
        for first in self.unsettled() {
            for second in (first + 1..count).take(reach) {
                if self.is_spent() {
                    return Ok(());
                }
                let numbers = self.numbers();
                let (Some((scale, one)), Some((_, other))) = (numbers.get(first), numbers.get(second)) else { break };
                if self.offer_numbers(&[first, second], |place, _| if place == first { other } else { one }.clone())? {
                    continue;
                }
                let (step, distance) = way_down(scale, one);
                for along in [-&step, step.clone()] {
                    let moves = [(first, step.clone()), (second, along)];
                    if self.offer_steps(&moves, &distance)? {
                        break;
                    } else if self.offer_steps(&moves, &1.into())? {
                        self.slide(&moves, distance - 1)?;
                        break;
                    }
                }
            }
        }
        Ok(())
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
