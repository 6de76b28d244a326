//! The smallest failure that can be found from another.
//!
//! A plain run may cost a thousand fast ones, so most steps are taken on the fast way's word. Only a
//! failure that plain runs have confirmed is kept.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use crate::input::{Input, Tried};
use crate::judge::oracle::Solved;
use crate::judge::run::{BatchChecker, Halt, OnMiss};
use crate::judge::{Finding, Verdict};
use crate::sandbox::interrupt::Interrupted;

const FEW_CALLS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// Confirm a step only when it has halved the size, and the last.
    Hasty,
    EachStep,
}

struct Smallest<'a> {
    matchup: &'a Matchup<'a>,
    best: Finding,
    first: Input,
    patience: Duration,
    time: Duration,
}

/// A timeout stays as it is, since each try would cost the whole limit. Ctrl-C keeps the best so far.
pub(in crate::judge) fn shrink(matchup: &Matchup<'_>, best: Finding, time: Duration) -> Result<Finding> {
    if best.failure.verdict == Verdict::Timeout || !best.failure.is_repeatable() {
        return Ok(best);
    }
    let patience = (best.failure.ran.time * 4).max(Duration::from_millis(250)).min(matchup.time_limit());
    let mut shrinker = Smallest { matchup, first: best.failure.input.clone(), best, patience, time };
    match shrinker.pass(Care::Hasty).and_then(|held| if held { Ok(true) } else { shrinker.pass(Care::EachStep) }) {
        Err(error) if !error.is::<Interrupted>() => Err(error),
        _ => Ok(shrinker.best),
    }
}

impl Smallest<'_> {
    /// False if a plain run did not bear out the fast way.
    fn pass(&mut self, care: Care) -> Result<bool> {
        let (matchup, start, deadline) = (self.matchup, self.best.failure.input.clone(), Instant::now() + self.time);
        let mut checker = matchup.checker();
        checker.on_miss = OnMiss::Count;
        // Earlier calls may hide the failure.
        if matchup.runnable.may_keep_state() && self.is_hidden_by_calls(&mut checker)? {
            checker = checker.afresh();
        }
        let (mut unconfirmed, mut held) = (None, true);
        matchup.domain.shrink(&start, if checker.runner.is_fast() { 1500 } else { 40 }, &mut |input| {
            if Instant::now() >= deadline {
                return Ok(Tried::Stop);
            }
            if !self.seems_to_fail(&mut checker, input)? {
                return Ok(Tried::Passes);
            }
            unconfirmed =
                (care == Care::Hasty && input.size() * 2 > self.best.failure.input.size()).then(|| input.clone());
            if unconfirmed.is_some() || self.confirm(input)? {
                return Ok(Tried::Fails);
            }
            held = false;
            Ok(if care == Care::Hasty { Tried::Stop } else { Tried::Passes })
        })?;
        unconfirmed.map_or(Ok(held), |input| self.confirm(&input))
    }

    fn is_hidden_by_calls(&self, checker: &mut BatchChecker<'_>) -> Result<bool> {
        let cases = self.matchup.cases.iter().take(FEW_CALLS).map(|case| (&case.input, &case.expected));
        checker.scan(&Vec::from_iter(cases), self.patience, None)?;
        Ok(!self.seems_to_fail(checker, &self.best.failure.input)?)
    }

    fn seems_to_fail(&self, checker: &mut BatchChecker<'_>, input: &Input) -> Result<bool> {
        let Some(Solved::Expected(answer)) = self.matchup.answers(std::slice::from_ref(input), self.patience)?.pop()
        else {
            return Ok(false);
        };
        Ok(matches!(checker.scan(&[(input, &answer)], self.patience, None)?.halt, Some(Halt::Failed(_))))
    }

    fn confirm(&mut self, input: &Input) -> Result<bool> {
        let Some(failure) = self.matchup.play(input, self.patience)?.filter(|failure| !failure.was_stopped()) else {
            return Ok(false);
        };
        (self.best.failure, self.best.shrunk_from) = (failure, Some(self.first.clone()));
        Ok(true)
    }
}
