//! A solution under one reading, and the verdict of one plain run.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::verdict::{Compare, Verdict};
use super::{Failure, Origin, Reading};
use crate::input::grid::read::Board;
use crate::input::grid::rules::Zero;
use crate::lang::{Allowance, End, Limits, Program, Ran};
use crate::text::without_final_newline;

#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) program: Arc<Program>,
    pub(crate) reading: Reading,
    pub(crate) final_newline: bool,
    pub(crate) compare: Compare,
    pub(crate) limits: Limits,
}

impl Player {
    pub(crate) fn spell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.reading.zero {
            None | Some(Zero::Dot) => text.into(),
            Some(zero) => zero.spell(text).into(),
        }
    }

    pub(crate) fn input<'a>(&self, board: &'a Board) -> Cow<'a, [u8]> {
        self.spell(if self.final_newline { &board.text } else { without_final_newline(&board.text) })
    }

    /// Runs the board plainly. A failure that `was_stopped` short of the real time limit says nothing.
    pub(crate) fn play(&self, board: &Board, answer: &[u8], time: Duration) -> Result<Option<Failure>> {
        self.timed(board, answer, time, None).map(|(_, failure)| failure)
    }

    /// As `play`, with the CPU time that it took.
    pub(crate) fn timed(
        &self,
        board: &Board,
        answer: &[u8],
        time: Duration,
        until: Option<Instant>,
    ) -> Result<(Duration, Option<Failure>)> {
        let allowance = Allowance { time, until, ..self.limits.allowance(answer.len()) };
        let ran = self.program.run(&[], &self.input(board), allowance)?;
        let verdict = match ran.end {
            End::OutOfTime | End::Abandoned => Verdict::Timeout,
            End::OutOfOutput => Verdict::OutputLimit,
            _ if self.compare.accepts(&self.spell(answer), &ran.stdout) => return Ok((ran.time, None)),
            End::Exit(0) => Verdict::Wrong,
            _ => Verdict::Crash,
        };
        Ok((ran.time, Some(self.failure(verdict, board, answer, ran))))
    }

    /// Whoever asked for the run says where the board came from.
    pub(crate) fn failure(&self, verdict: Verdict, board: &Board, answer: &[u8], ran: Ran) -> Failure {
        let (input, expected) = (self.input(board).into(), self.spell(answer).into());
        Failure {
            verdict,
            origin: Origin::Suspect,
            shrunk_from: None,
            board: board.clone(),
            answer: answer.to_vec(),
            input,
            expected,
            ran,
        }
    }
}
