//! A solution under one reading, and the verdict of one plain run.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::compare::accepts;
use super::judgement::{Failure, Verdict};
use crate::course::settings::Compare;
use crate::input::grid::rules::Zero;
use crate::input::{Answer, Input};
use crate::lang::{Program, Reading, Request};
use crate::sandbox::{Allowance, End, Limits, Ran};
use crate::text::without_final_newline;

#[derive(Clone)]
pub(super) struct Runnable {
    pub(super) program: Arc<dyn Program>,
    pub(super) reading: Reading,
    pub(super) compare: Compare,
    pub(super) limits: Limits,
}

impl Runnable {
    fn spell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.reading.pinned.zero {
            None | Some(Zero::Dot) => text.into(),
            Some(zero) => zero.spell(text).into(),
        }
    }

    pub(super) fn request<'a>(&self, Input { text, .. }: &'a Input) -> Request<'a> {
        let text = if self.reading.pinned.final_newline == Some(false) { without_final_newline(text) } else { text };
        Request { input: self.spell(text), arguments: Vec::new() }
    }

    pub(super) fn accepts(&self, answer: &Answer, output: &[u8]) -> bool {
        accepts(self.compare, &self.spell(answer), output)
    }

    /// Runs the input plainly. A failure that `was_stopped` short of the real time limit says nothing.
    pub(super) fn play(&self, input: &Input, answer: &Answer, time: Duration) -> Result<Option<Failure>> {
        self.timed(input, answer, time, None).map(|(_, failure)| failure)
    }

    /// As `play`, with the CPU time that it took.
    pub(super) fn timed(
        &self,
        input: &Input,
        answer: &Answer,
        time: Duration,
        until: Option<Instant>,
    ) -> Result<(Duration, Option<Failure>)> {
        let ran =
            self.program.run(&self.request(input), Allowance { time, until, ..self.limits.allowance(answer.len()) })?;
        let verdict = match ran.end {
            End::OutOfTime | End::Abandoned => Verdict::Timeout,
            End::OutOfOutput => Verdict::OutputLimit,
            _ if self.accepts(answer, &ran.stdout) => return Ok((ran.time, None)),
            End::Exit(0) => Verdict::Wrong,
            _ => Verdict::Crash,
        };
        Ok((ran.time, Some(self.failure(verdict, input, answer, ran))))
    }

    pub(super) fn failure(&self, verdict: Verdict, input: &Input, answer: &Answer, ran: Ran) -> Failure {
        let (given, expected) = (self.request(input).input.into(), self.spell(answer).into());
        let is_output_wrong = !self.accepts(answer, &ran.stdout);
        Failure { verdict, input: input.clone(), answer: answer.clone(), given, expected, ran, is_output_wrong }
    }
}
