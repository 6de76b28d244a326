//! The core of every shrinker: the smallest failure so far, the work that is left, and the order in which to cut.
//!
//! Each kind of input weighs its own drafts, and has passes that offer edits of the best one.

pub(crate) mod text;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::iter::successors;
use std::ops::Range;

use anyhow::Result;
use itertools::{Itertools, chain};
use num_bigint::BigInt;

use super::{Fails, Input, Tried};

/// Bytes or cells looked at in all, so that a large input has an end. An offer counts for `OFFER` more than it has.
const MOST_WORK: usize = 200_000_000;
const OFFER: usize = 1500;

/// A kind of input, in a form that can be edited.
pub(super) trait Drafts: Sized {
    type Draft: Hash;
    /// Less is smaller.
    type Weight: Ord;

    fn draft(&self, input: &Input) -> Option<Self::Draft>;
    fn input(&self, draft: &Self::Draft) -> Option<Input>;
    fn weigh(&self, draft: &Self::Draft) -> Self::Weight;

    /// The last input that `fails` accepts is the smallest.
    fn shrink_by(&self, input: &Input, fails: &mut Fails<'_>, passes: impl Fn(&mut Shrinker<'_, Self>)) -> Result<()> {
        let Some(best) = self.draft(input) else { return Ok(()) };
        let (weight, size, tried) = (self.weigh(&best), input.size(), HashSet::new());
        let mut shrinker =
            Shrinker { drafts: self, best, weight, size, steps: 0, fails, tried, work_left: Ok(MOST_WORK) };
        passes(&mut shrinker);
        shrinker.work_left.map(drop)
    }
}

/// How many cuts of one length may be refused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Persistence {
    Rough,
    Thorough,
}

pub(super) struct Shrinker<'a, D: Drafts> {
    pub(super) drafts: &'a D,
    pub(super) best: D::Draft,
    pub(super) weight: D::Weight,
    size: usize,
    /// How many offers have been kept.
    steps: usize,
    fails: &'a mut Fails<'a>,
    tried: HashSet<u64>,
    /// An error ends the work too, so no pass has to hand it on.
    work_left: Result<usize>,
}

impl<D: Drafts> Shrinker<'_, D> {
    pub(super) fn is_spent(&self) -> bool {
        !matches!(self.work_left, Ok(1..))
    }

    /// Keeps what is made of the best draft, if that is smaller and still fails.
    pub(super) fn offer(&mut self, make: impl FnOnce(&D::Draft) -> Option<D::Draft>) -> bool {
        let Ok(left @ 1..) = self.work_left else { return false };
        self.work_left = Ok(left.saturating_sub(self.size + OFFER));
        let Some(draft) = make(&self.best) else { return false };
        let (weight, hasher) = (self.drafts.weigh(&draft), BuildHasherDefault::<DefaultHasher>::default());
        let is_worth_a_try = weight < self.weight && self.tried.insert(hasher.hash_one(&draft));
        let Some(input) = is_worth_a_try.then(|| self.drafts.input(&draft)).flatten() else { return false };
        match (self.fails)(&input) {
            Ok(Tried::Fails) => {
                (self.best, self.weight, self.size, self.steps) = (draft, weight, input.size(), self.steps + 1);
                return true;
            }
            Ok(Tried::Passes) => {}
            stop => self.work_left = stop.map(|_| 0),
        }
        false
    }

    /// Runs a pass, and says whether it found anything smaller.
    pub(super) fn gains(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let before = self.steps;
        pass(self);
        self.steps > before
    }

    /// Offers to cut stretches of a sequence: long ones first, from the far end back. Pairs are tried at every
    /// offset, for brackets and parity.
    pub(super) fn cut(
        &mut self,
        care: Persistence,
        length: impl Fn(&Self) -> usize,
        offer: impl Fn(&mut Self, Range<usize>) -> bool,
    ) {
        let mut left = if self.is_spent() { 0 } else { length(self) };
        for count in successors(Some(left.max(1)), |&count| (count > 1).then_some(count.div_ceil(2))) {
            let (mut end, mut refusals) = (left, 0);
            while end >= count && (care == Persistence::Thorough || refusals < 3) && !self.is_spent() {
                if offer(self, end - count..end) {
                    left = length(self);
                    end = (end - count).min(left);
                } else {
                    refusals += 1;
                    // What is left at the front is tried too, though it overlaps.
                    end = if count > 2 && end > count { (end - count).max(count) } else { end - 1 };
                }
            }
        }
    }

    /// Takes as many steps as it can, up to `most`: a binary search, and then short steps for the sake of remainders.
    pub(super) fn slide(&mut self, most: BigInt, offer: impl Fn(&mut Self, &BigInt) -> bool) {
        let halved = (0..most.bits()).rev().map(|bit| BigInt::from(1) << bit);
        let mut left = most.clone();
        for steps in chain!([most.clone(), most - 1], halved, [10, 6, 5, 3].map(BigInt::from)) {
            if BigInt::ZERO < steps && steps <= left && offer(self, &steps) {
                left -= steps;
            }
        }
    }
}

/// The places of each item that comes more than once, and then each place alone.
pub(super) fn equals_then_each<T: Ord + Hash>(items: &[T]) -> Vec<Vec<usize>> {
    let equals = items.iter().zip(0..).into_group_map().into_iter().sorted().map(|(_, places)| places);
    chain(equals.filter(|places| places.len() > 1), (0..items.len()).map(|place| vec![place])).collect()
}

/// The text at which a shrinker ends.
#[cfg(test)]
pub(super) fn last_to_fail(fails: impl Fn(&Input) -> bool, shrink: impl Fn(&mut Fails<'_>) -> Result<()>) -> String {
    let mut last = None;
    let mut keep = |input: &Input| {
        if fails(input) {
            last = Some(input.text.clone());
            Ok(Tried::Fails)
        } else {
            Ok(Tried::Passes)
        }
    };
    shrink(&mut keep).unwrap();
    String::from_utf8(last.unwrap()).unwrap()
}
