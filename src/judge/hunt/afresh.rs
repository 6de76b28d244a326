//! A function is right in a fresh state too, so some hunted inputs are tried again without the calls before them.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use super::plan::Plan;
use crate::input::Input;
use crate::judge::Failure;
use crate::judge::oracle::Solved;
use crate::judge::run::{BatchChecker, Halt, State};

/// The first so many inputs, and then one in so many: where a fresh state is cheap, and where it takes a process.
const CHEAP: (u64, u64) = (512, 64);
const DEAR: (u64, u64) = (48, 2048);
/// With a deadline, past the first few they get one part of the hunt's time in so many.
const SHARE: u32 = 5;
const FEW: u64 = 12;

/// One core's second look.
pub(super) struct Afresh<'a> {
    matchup: &'a Matchup<'a>,
    /// None where no call can leave anything to the next.
    checker: Option<BatchChecker<'a>>,
    time_left: Duration,
}

impl<'a> Afresh<'a> {
    pub(super) fn new(matchup: &'a Matchup<'a>, plan: &Plan<'_>) -> Afresh<'a> {
        let keeps_state = matchup.runnable.may_keep_state() && matchup.runnable.state() == State::Kept;
        let checker = keeps_state.then(|| matchup.checker().afresh());
        Afresh { matchup, checker, time_left: plan.time.map_or(Duration::MAX, |time| time / SHARE) }
    }

    /// The place of the first of these inputs, all passed in turn, that it fails afresh.
    pub(super) fn first_failure(
        &mut self,
        numbers: &[u64],
        inputs: &[Input],
        solved: &[Solved],
        patience: Duration,
    ) -> Result<Option<(usize, Failure)>> {
        let Some(checker) = &mut self.checker else { return Ok(None) };
        let (first, period) = if self.matchup.runnable.needs_new_processes() { DEAR } else { CHEAP };
        let is_due = |number: u64| {
            number < FEW || !self.time_left.is_zero() && (number < first || number.is_multiple_of(period))
        };
        let due = Vec::from_iter((0..inputs.len()).filter(|&at| is_due(numbers[at])));
        let (inputs, solved): (Vec<_>, Vec<_>) = due.iter().map(|&at| (inputs[at].clone(), solved[at].clone())).unzip();
        let started = Instant::now();
        let scan = self.matchup.scan(checker, &inputs, &solved, patience, None)?;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        Ok(if let Some(Halt::Failed(failure)) = scan.halt { Some((due[scan.done], *failure)) } else { None })
    }
}
