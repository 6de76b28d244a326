//! One thread's check of many inputs, by the fastest way that there is. Whatever that way does not
//! pass gets a plain run, and only that can fail it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Runnable, State, confirm};
use crate::input::{Expected, Input};
use crate::judge::{Failure, Verdict};
use crate::lang::{Runner, Stop};
use crate::sandbox::{Allowance, End, Ran};

pub(in crate::judge) type Pair<'a> = (&'a Input, &'a Expected);

/// Asks the questions that there are in one batch, and gives each answer in its place, for as long as they last.
pub(in crate::judge) fn ask_some<Question, Answer>(
    questions: Vec<Option<Question>>,
    ask: impl FnOnce(&[Question]) -> Result<Vec<Answer>>,
) -> Result<Vec<Option<Answer>>> {
    let is_asked = Vec::from_iter(questions.iter().map(Option::is_some));
    let mut answers = ask(&Vec::from_iter(questions.into_iter().flatten()))?.into_iter();
    let in_its_place = |is_asked: bool| if is_asked { answers.next().map(Some) } else { Some(None) };
    Ok(is_asked.into_iter().map_while(in_its_place).collect())
}

/// What ends a scan.
pub(in crate::judge) enum Halt {
    Failed(Box<Failure>),
    /// It took longer than the patience allowed, which is no verdict.
    Slow,
}

impl Halt {
    pub(in crate::judge) fn by(failure: Failure) -> Halt {
        if failure.was_stopped() { Halt::Slow } else { Halt::Failed(Box::new(failure)) }
    }
}

/// What to make of an input that the fast way does not pass.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::judge) enum OnMiss {
    Confirm,
    /// A smaller failure has been confirmed, so this one is only counted.
    Count,
}

#[derive(Default)]
pub(in crate::judge) struct Scan {
    /// How many inputs were dealt with, and the places among them of those that were passed over.
    pub(in crate::judge) done: usize,
    pub(in crate::judge) skipped: Vec<usize>,
    /// Whether the solution was let off any of those.
    pub(in crate::judge) has_excused: bool,
    /// What stops the next.
    pub(in crate::judge) halt: Option<Halt>,
}

pub(in crate::judge) struct BatchChecker<'a> {
    runnable: &'a Runnable,
    pub(in crate::judge) runner: Box<dyn Runner>,
    pub(in crate::judge) state: State,
    pub(in crate::judge) on_miss: OnMiss,
    /// Which failures count for nothing, so that their inputs are passed over.
    pub(in crate::judge) skips: Box<dyn Fn(&Failure) -> bool + 'a>,
    /// What a function was last called with, in an earlier batch.
    previous: Option<Input>,
}

impl<'a> BatchChecker<'a> {
    pub(in crate::judge) fn new(runnable: &'a Runnable) -> BatchChecker<'a> {
        BatchChecker {
            runnable,
            runner: runnable.build.program.clone().runner(),
            state: runnable.state(),
            on_miss: OnMiss::Confirm,
            skips: Box::new(|_| false),
            previous: None,
        }
    }

    pub(in crate::judge) fn afresh(self) -> Self {
        BatchChecker { state: State::Afresh, ..self }
    }

    /// Past `until` it may stop for no reason.
    pub(in crate::judge) fn scan<'p>(
        &mut self,
        pairs: &[Pair<'p>],
        patience: Duration,
        until: Option<Instant>,
    ) -> Result<Scan> {
        let (runnable, mut scan) = (self.runnable, Scan::default());
        // Its process may have been taken over with what other calls left in it.
        let is_first = |at: usize| at == 0 && self.previous.is_none() && !runnable.needs_new_processes();
        let request = |(at, &(input, _)): (usize, &Pair<'p>)| {
            runnable.request(input, if is_first(at) { State::Afresh } else { self.state })
        };
        let requests: Vec<_> = pairs.iter().enumerate().map_while(request).collect();
        // The tightest limit of the batch, so that no output passes here that a plain run would cut.
        let output = pairs.iter().map(|(_, right)| runnable.allowance(right).output).min().unwrap_or(0);
        'batches: while scan.halt.is_none()
            && scan.done < requests.len()
            && (scan.done == 0 || until.is_none_or(|until| Instant::now() < until))
        {
            let fast =
                self.runner.answer(&requests[scan.done..], Allowance { until, ..Allowance::new(patience, output) })?;
            for (output, is_clean) in fast.iter() {
                let ((input, right), end) = (pairs[scan.done], End::Exit(i32::from(!is_clean)));
                if runnable.accepts(input, right, output, end)? {
                    scan.done += 1;
                    continue;
                }
                let ran = Ran { stdout: output.to_vec(), ..Ran::nothing(end) };
                let failure = match runnable.verdict(input, right, ran)? {
                    Some(seen) if self.on_miss == OnMiss::Count || (self.skips)(&seen) => Some(seen),
                    seen => self.confirm(&pairs[..=scan.done], patience, Sign::Seen(seen.map(Box::new)))?,
                };
                self.note(&mut scan, failure);
                if scan.halt.is_some() {
                    break 'batches;
                }
            }
            match fast.stop {
                Stop::Paused => {}
                Stop::Overran => scan.halt = Some(Halt::Slow),
                Stop::Declined => {
                    let failure = self.confirm(&pairs[..=scan.done], patience, Sign::Unanswered)?;
                    self.note(&mut scan, failure);
                }
            }
        }
        let is_at_an_unfit_one = scan.halt.is_none() && scan.done == requests.len();
        if let Some(&(input, right)) = pairs.get(scan.done).filter(|_| is_at_an_unfit_one) {
            self.note(&mut scan, Some(runnable.unfit(input, right)));
        }
        if let Some(&(last, _)) = pairs[..scan.done].last().filter(|_| runnable.is_function()) {
            self.previous = Some(last.clone());
        }
        Ok(scan)
    }

    fn note(&self, scan: &mut Scan, failure: Option<Failure>) {
        match failure {
            Some(failure) if (self.skips)(&failure) => scan.skipped.push(scan.done),
            failure => scan.halt = failure.map(Halt::by),
        }
        scan.done += usize::from(scan.halt.is_none());
    }

    /// Runs the last of these plainly. If that passes, it looks for what else made the fast way fail.
    pub(super) fn confirm(&mut self, pairs: &[Pair<'_>], time: Duration, sign: Sign) -> Result<Option<Failure>> {
        let (runnable, pair @ (input, right)) = (self.runnable, pairs[pairs.len() - 1]);
        let (took, failure) = runnable.timed(input, right, time)?;
        if failure.is_some() || matches!(sign, Sign::Overran(patience) if took * 4 > patience) {
            return Ok(failure);
        }
        let is_kept = runnable.is_function() && self.state == State::Kept && self.runner.is_fast();
        let earlier = self.previous.iter().chain(pairs[..pairs.len() - 1].iter().map(|&(input, _)| input));
        let earlier = Vec::from_iter(earlier.filter(|_| is_kept));
        let Sign::Seen(seen) = sign else {
            return match earlier.last() {
                Some(&last) if runnable.returns(last, right, time)? => runnable.play_after(&[last], input, right, time),
                _ => Ok(None),
            };
        };
        // A warm function is the untouched source too, so a wrong result that it has returned is real.
        let returned = seen.filter(|seen| is_kept && seen.verdict == Verdict::Wrong).map(|seen| seen.erratic());
        let failure = match (confirm::after_earlier(runnable, &earlier, pair, time)?, returned) {
            (None, None) => confirm::on_a_retry(runnable, pair, time)?,
            (after_earlier, returned) => after_earlier.or(returned),
        };
        if failure.is_none() {
            self.runner.distrust();
        }
        Ok(failure)
    }
}

/// Why an input gets a plain run.
pub(super) enum Sign {
    /// The fast way gave a wrong result.
    Seen(Option<Box<Failure>>),
    Unanswered,
    Overran(Duration),
}
