//! One thread's comparison of a solution with the reference, on the fast path. Whatever the fast
//! path does not pass gets a plain run, and only that can fail it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use crate::input::{Answer, Input};
use crate::judge::judgement::Failure;
use crate::judge::reference::Oracle;
use crate::lang::{Runner, Stop};
use crate::sandbox::Allowance;

pub(super) enum Snag {
    Failed(Box<Failure>),
    /// It took longer than the patience allowed, which is no verdict.
    Slow,
}

pub(super) struct BatchChecker<'a> {
    matchup: &'a Matchup<'a>,
    pub(super) runner: Box<dyn Runner + 'a>,
    oracle: Oracle<'a>,
}

impl<'a> BatchChecker<'a> {
    pub(super) fn new(matchup: &'a Matchup<'a>) -> BatchChecker<'a> {
        BatchChecker { matchup, runner: matchup.runnable.program.runner(), oracle: matchup.reference.oracle() }
    }

    /// How many of the inputs pass, and what stops the next. Past `until` it may stop for no reason.
    pub(super) fn scan(
        &mut self,
        inputs: &[Input],
        patience: Duration,
        until: Option<Instant>,
    ) -> Result<(usize, Option<Snag>)> {
        let runnable = self.matchup.runnable;
        let answers = (self.oracle)(inputs)?;
        let requests: Vec<_> = inputs.iter().map(|input| runnable.request(input)).collect();
        let mut passed = 0;
        while passed < inputs.len() && (passed == 0 || until.is_none_or(|until| Instant::now() < until)) {
            // The tightest limit of the batch, so that no output passes here that a plain run would cut.
            let shortest = answers[passed..].iter().map(Vec::len).min().unwrap_or(0);
            let fast = self.runner.answer(
                &requests[passed..],
                Allowance { time: patience, until, ..runnable.limits.allowance(shortest) },
            )?;
            let is_right = |((output, _), answer): &((&[u8], bool), &Answer)| runnable.accepts(answer, output);
            let right = fast.iter().zip(&answers[passed..]).take_while(is_right).count();
            let is_suspect = right < fast.iter().len();
            passed += right;
            match fast.stop {
                Stop::Paused if !is_suspect => continue,
                Stop::Overran if !is_suspect => return Ok((passed, Some(Snag::Slow))),
                _ => {}
            }
            let input = &inputs[passed];
            let mut failure = runnable.play(input, &answers[passed], patience)?;
            if failure.as_ref().is_some_and(|failure| !failure.was_stopped()) {
                // The reference's answer must be a plain one as well.
                let answer = self.matchup.reference.solve(input)?;
                if answer != answers[passed] {
                    failure = runnable.play(input, &answer, patience)?;
                }
            } else if is_suspect && failure.is_none() {
                self.runner.distrust();
            }
            match failure {
                Some(failure) if failure.was_stopped() => return Ok((passed, Some(Snag::Slow))),
                Some(failure) => return Ok((passed, Some(Snag::Failed(Box::new(failure))))),
                None => passed += 1,
            }
        }
        Ok((passed, None))
    }
}
