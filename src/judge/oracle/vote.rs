//! Answers as each other's reference: on an input where three quarters agree, theirs is taken to be the result.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::fault::Fault;
use super::reference::{OwnReference, Reference, Solved};
use crate::input::{Expected, Input};
use crate::lang::Habits;

/// With fewer answers there is no vote.
pub(in crate::judge) const LEAST_VOTERS: usize = 4;
/// A voter that takes longer sits out that input, and those as large.
const PATIENCE: Duration = Duration::from_millis(200);
/// Every answer meets the same inputs, so their results are kept, up to so many bytes.
const MOST_KEPT: usize = 32 << 20;

pub(in crate::judge) struct Voter {
    reference: OwnReference,
    /// The extents of the inputs that it was slow on.
    too_slow: Mutex<Vec<Vec<u64>>>,
}

impl Voter {
    pub(in crate::judge) fn new(reference: OwnReference) -> Voter {
        Voter { reference, too_slow: Mutex::default() }
    }

    /// Its ballot on each input. `Skipped` is a failure, which counts as a dissent, and `Slow` is no ballot.
    pub(in crate::judge) fn ballots(&self, inputs: &[&Input], patience: Duration) -> Result<Vec<Solved>> {
        let mut ballots = vec![Solved::Slow; inputs.len()];
        let mut left = Vec::from_iter(0..inputs.len());
        loop {
            let slow = self.too_slow.lock().clone();
            let is_as_large =
                |at: usize, slow: &Vec<u64>| inputs[at].extents().iter().zip(slow).all(|(own, slow)| own >= slow);
            left.retain(|&at| !slow.iter().any(|slow| is_as_large(at, slow)));
            if left.is_empty() {
                return Ok(ballots);
            }
            let solved = self.reference.answers(&Vec::from_iter(left.iter().map(|&at| inputs[at])), patience)?;
            for (at, solved) in left.drain(..solved.len()).zip(solved) {
                // It is slow well below the size at which it was caught.
                let halved = || inputs[at].extents().iter().map(|extent| extent - extent / 2).collect();
                self.too_slow.lock().extend(matches!(solved, Solved::Slow).then(halved));
                ballots[at] = solved;
            }
        }
    }
}

/// The result that three quarters of the ballots have, and the places of those ballots.
pub(in crate::judge) type Majority = (Expected, Vec<usize>);

/// `is_same` compares two results.
pub(in crate::judge) fn majority(
    ballots: &[&Solved],
    is_same: impl Fn(&Expected, &Expected) -> bool,
) -> Option<Majority> {
    let cast = ballots.iter().filter(|ballot| !matches!(ballot, Solved::Slow)).count();
    let result = |ballot: &&Solved| if let Solved::Expected(result) = ballot { Some(result.clone()) } else { None };
    // Such a majority must hold one of the first quarter.
    ballots.iter().filter_map(result).take(cast / 4 + 1).find_map(|one| {
        let agrees =
            |ballot: &&Solved| matches!(ballot, Solved::Expected(other) if *other == one || is_same(&one, other));
        let agreeing = ballots.iter().positions(agrees).collect_vec();
        (agreeing.len() >= LEAST_VOTERS - 1 && agreeing.len() * 4 >= cast * 3).then_some((one, agreeing))
    })
}

/// A few quick answers, which stand for all while each is hunted.
pub(in crate::judge) struct Panel {
    voters: Vec<Voter>,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    /// By input. None where the vote was split.
    results: HashMap<Vec<u8>, Option<Expected>>,
    bytes: usize,
}

impl Panel {
    pub(in crate::judge) fn new(voters: Vec<Voter>) -> Panel {
        Panel { voters, kept: Mutex::default() }
    }

    pub(in crate::judge) fn is_quorate(&self) -> bool {
        self.voters.len() >= LEAST_VOTERS
    }

    pub(in crate::judge) fn is_same(&self, input: &Input, one: &Expected, other: &Expected) -> bool {
        self.voters.first().is_some_and(|voter| voter.reference.is_same(input, one, other))
    }

    fn results(&self, inputs: &[&Input]) -> Result<Vec<Option<Expected>>> {
        let mut results = Vec::from_iter(inputs.iter().map(|input| self.kept.lock().results.get(&input.text).cloned()));
        let new = results.iter().positions(Option::is_none).collect_vec();
        let asked = Vec::from_iter(new.iter().map(|&at| inputs[at]));
        let all: Vec<Vec<Solved>> = self.voters.iter().map(|voter| voter.ballots(&asked, PATIENCE)).try_collect()?;
        let Kept { results: kept, bytes } = &mut *self.kept.lock();
        for (turn, (at, input)) in new.into_iter().zip(asked).enumerate() {
            let ballots = Vec::from_iter(all.iter().map(|ballots| &ballots[turn]));
            let result = majority(&ballots, |one, other| self.is_same(input, one, other)).map(|(result, _)| result);
            *bytes += 128 + input.text.len() + 8 * result.as_ref().map_or(0, |result| result.text().len());
            kept.extend((*bytes < MOST_KEPT).then(|| (input.text.clone(), result.clone())));
            results[at] = Some(result);
        }
        Ok(results.into_iter().flatten().collect())
    }
}

impl Reference for Panel {
    fn solve(&self, input: &Input) -> Result<Result<Expected, Fault>> {
        Ok(self.results(&[input])?.pop().flatten().ok_or_else(Fault::split_vote))
    }

    fn may_abstain(&self) -> bool {
        true
    }

    /// Those of the voter with the narrowest integers.
    fn habits(&self) -> Habits {
        let habits = self.voters.iter().map(|voter| voter.reference.habits());
        habits.min_by_key(|habits| habits.integer_bits.unwrap_or(u32::MAX)).unwrap_or_default()
    }

    fn answers(&self, inputs: &[&Input], _: Duration) -> Result<Vec<Solved>> {
        Ok(self.results(inputs)?.into_iter().map(|result| result.map_or(Solved::Skipped, Solved::Expected)).collect())
    }
}
