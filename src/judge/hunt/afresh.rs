//! A function is right in a fresh state too, so some hunted inputs are tried again without the calls before them.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use super::plan::Plan;
use crate::input::Input;
use crate::judge::oracle::Solved;
use crate::judge::run::{BatchChecker, Halt, Scan, State};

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

    /// Ends the scan of these inputs sooner, at the first that has passed in turn and fails afresh.
    pub(super) fn review(
        &mut self,
        scan: &mut Scan,
        (numbers, inputs, solved): (&[u64], &[Input], &[Solved]),
        patience: Duration,
    ) -> Result<()> {
        let Some(checker) = &mut self.checker else { return Ok(()) };
        let (first, period) = if self.matchup.runnable.needs_new_processes() { DEAR } else { CHEAP };
        let is_due = |number: u64| {
            number < FEW || !self.time_left.is_zero() && (number < first || number.is_multiple_of(period))
        };
        let due = Vec::from_iter((0..scan.done).filter(|&at| is_due(numbers[at])));
        let (inputs, solved): (Vec<_>, Vec<_>) = due.iter().map(|&at| (inputs[at].clone(), solved[at].clone())).unzip();
        let started = Instant::now();
        let again = self.matchup.scan(checker, &inputs, &solved, patience, None)?;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        if let Some(Halt::Failed(_)) = again.halt {
            (scan.done, scan.halt) = (due[again.done], again.halt);
        }
        Ok(())
    }
}
