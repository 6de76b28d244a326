//! One thread's check of many inputs, by the fastest way that there is. Whatever that way does not
//! pass gets a plain run, and only that can fail it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Runnable, State};
use crate::input::{Expected, Input};
use crate::judge::{Failure, Mishap};
use crate::lang::{Runner, Stop};
use crate::sandbox::{Allowance, End, Ran};

/// So many earlier calls are tried one by one, for the one that a function is wrong after.
const FEW_EARLIER: usize = 6;

pub(in crate::judge) type Pair<'a> = (&'a Input, &'a Expected);

/// What ends a scan.
pub(in crate::judge) enum Halt {
    Failed(Box<Failure>),
    /// It took longer than the patience allowed, which is no verdict.
    Slow,
}

/// What to make of an input that the fast way does not pass.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::judge) enum Doubt {
    Confirm,
    /// As `Confirm`, but pass over one that cannot be had in the solution's types.
    SkipUnfit,
    /// A smaller failure has been confirmed, so this one is only counted.
    Count,
}

#[derive(Default)]
pub(in crate::judge) struct Scan {
    /// How many inputs were dealt with, and the places among them of those that were passed over.
    pub(in crate::judge) done: usize,
    pub(in crate::judge) skipped: Vec<usize>,
    /// What stops the next.
    pub(in crate::judge) halt: Option<Halt>,
}

pub(in crate::judge) struct BatchChecker<'a> {
    runnable: &'a Runnable,
    pub(in crate::judge) runner: Box<dyn Runner>,
    pub(in crate::judge) state: State,
    pub(in crate::judge) doubt: Doubt,
    /// What a function was last called with, in an earlier batch.
    previous: Option<Input>,
}

impl<'a> BatchChecker<'a> {
    pub(in crate::judge) fn new(runnable: &'a Runnable) -> BatchChecker<'a> {
        let runner = runnable.build.program.clone().runner();
        BatchChecker { runnable, runner, state: runnable.state(), doubt: Doubt::Confirm, previous: None }
    }

    /// Past `until` it may stop for no reason.
    pub(in crate::judge) fn scan(
        &mut self,
        pairs: &[Pair<'_>],
        patience: Duration,
        until: Option<Instant>,
    ) -> Result<Scan> {
        let (runnable, mut scan) = (self.runnable, Scan::default());
        let requests: Vec<_> = pairs.iter().map_while(|(input, _)| runnable.request(input, self.state)).collect();
        // The tightest limit of the batch, so that no output passes here that a plain run would cut.
        let output = pairs.iter().map(|(_, right)| runnable.allowance(right).output).min().unwrap_or(0);
        while scan.halt.is_none()
            && scan.done < requests.len()
            && (scan.done == 0 || until.is_none_or(|until| Instant::now() < until))
        {
            let fast = self.runner.answer(&requests[scan.done..], Allowance { time: patience, output, until })?;
            for (output, is_clean) in fast.iter() {
                let ((input, right), end) = (pairs[scan.done], End::Exit(i32::from(!is_clean)));
                if !runnable.accepts(input, right, output, end)? {
                    let seen = runnable.verdict(input, right, Ran { stdout: output.to_vec(), ..Ran::nothing(end) })?;
                    let failure = match seen {
                        Some(seen) if self.doubt == Doubt::Count || self.is_skipped(&seen) => Some(seen),
                        _ => self.confirm(&pairs[..=scan.done], patience, Suspicion::Seen)?,
                    };
                    self.note(&mut scan, failure);
                    if scan.halt.is_some() {
                        return Ok(self.finish(pairs, scan));
                    }
                } else {
                    scan.done += 1;
                }
            }
            match fast.stop {
                Stop::Paused => {}
                Stop::Overran => scan.halt = Some(Halt::Slow),
                Stop::Declined => {
                    let failure = self.confirm(&pairs[..=scan.done], patience, Suspicion::Unanswered)?;
                    self.note(&mut scan, failure);
                }
            }
        }
        if let Some(&(input, right)) =
            pairs.get(scan.done).filter(|_| scan.halt.is_none() && scan.done == requests.len())
        {
            self.note(&mut scan, Some(runnable.unfit(input, right)));
        }
        Ok(self.finish(pairs, scan))
    }

    fn is_skipped(&self, failure: &Failure) -> bool {
        self.doubt == Doubt::SkipUnfit && matches!(failure.mishap, Some(Mishap::Unfit(_)))
    }

    fn note(&self, scan: &mut Scan, failure: Option<Failure>) {
        match failure {
            Some(failure) if self.is_skipped(&failure) => scan.skipped.push(scan.done),
            Some(failure) if failure.was_stopped() => scan.halt = Some(Halt::Slow),
            Some(failure) => scan.halt = Some(Halt::Failed(Box::new(failure))),
            None => {}
        }
        scan.done += usize::from(scan.halt.is_none());
    }

    fn finish(&mut self, pairs: &[Pair<'_>], scan: Scan) -> Scan {
        if let Some((last, _)) = pairs[..scan.done].last().filter(|_| self.runnable.is_function()) {
            self.previous = Some((*last).clone());
        }
        scan
    }

    /// Runs the last of these plainly: alone, and if that passes, after the calls that came before it.
    pub(in crate::judge) fn confirm(
        &mut self,
        pairs: &[Pair<'_>],
        time: Duration,
        suspicion: Suspicion,
    ) -> Result<Option<Failure>> {
        let (runnable, (input, right)) = (self.runnable, pairs[pairs.len() - 1]);
        let (took, failure) = runnable.timed(input, right, time, None)?;
        if failure.is_some() {
            return Ok(failure);
        }
        let is_explained = matches!(suspicion, Suspicion::Overran(patience) if took * 4 > patience);
        let mut failure = None;
        if runnable.is_function() && self.state == State::Kept && self.runner.is_fast() && !is_explained {
            let earlier: Vec<&Input> =
                self.previous.iter().chain(pairs[..pairs.len() - 1].iter().map(|&(input, _)| input)).collect();
            failure = after_earlier(runnable, &earlier, (input, right), time, suspicion)?;
        }
        if suspicion == Suspicion::Seen && failure.is_none() {
            self.runner.distrust();
        }
        Ok(failure)
    }
}

/// Why an input gets a plain run.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::judge) enum Suspicion {
    /// The fast way gave a wrong result.
    Seen,
    Unanswered,
    Overran(Duration),
}

/// The failure of a function after as few of these calls as can be found.
fn after_earlier(
    runnable: &Runnable,
    earlier: &[&Input],
    (input, right): Pair<'_>,
    time: Duration,
    suspicion: Suspicion,
) -> Result<Option<Failure>> {
    let Some(&last) = earlier.last() else { return Ok(None) };
    // The earlier calls must end without ending the process, or their failure would be taken for this one's.
    let fails = |calls: &[&Input]| runnable.play_after(calls, input, right, time);
    if suspicion != Suspicion::Seen {
        return Ok(if runnable.returns(last, right, time)? { fails(&[last])? } else { None });
    }
    let is_real = |failure: &Failure| !failure.ran.stdout.is_empty();
    for &one in earlier.iter().rev().take(FEW_EARLIER).chain([&input]) {
        if let Some(failure) = fails(&[one])?.filter(is_real) {
            return Ok(Some(failure));
        }
    }
    let Some(mut best) = fails(earlier)?.filter(is_real) else { return Ok(None) };
    let mut calls = earlier;
    'halving: while calls.len() > 1 {
        for half in <[_; 2]>::from(calls.split_at(calls.len() / 2)) {
            if let Some(failure) = fails(half)?.filter(is_real) {
                (best, calls) = (failure, half);
                continue 'halving;
            }
        }
        break;
    }
    Ok(Some(best))
}
