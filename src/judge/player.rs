//! A solution under one reading, and the verdict of one plain run.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Failure, Origin, Reading};
use crate::pure::board::Board;
use crate::pure::rules::Zero;
use crate::pure::text::without_final_newline;
use crate::pure::verdict::{Compare, Verdict};
use crate::run::{Allowance, End, Limits, Program, Ran};

#[derive(Clone)]
pub(super) struct Player {
    pub(super) program: Arc<Program>,
    pub(super) reading: Reading,
    pub(super) final_newline: bool,
    pub(super) compare: Compare,
    pub(super) limits: Limits,
}

impl Player {
    pub(super) fn spell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.reading.zero {
            None | Some(Zero::Dot) => text.into(),
            Some(zero) => zero.spell(text).into(),
        }
    }

    pub(super) fn input<'a>(&self, board: &'a Board) -> Cow<'a, [u8]> {
        self.spell(if self.final_newline { &board.text } else { without_final_newline(&board.text) })
    }

    /// Runs the board plainly. A failure that `was_stopped` short of the real time limit says nothing.
    pub(super) fn play(&self, board: &Board, answer: &[u8], time: Duration) -> Result<Option<Failure>> {
        self.timed(board, answer, time, None).map(|(_, failure)| failure)
    }

    /// As `play`, with the CPU time that it took.
    pub(super) fn timed(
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
    pub(super) fn failure(&self, verdict: Verdict, board: &Board, answer: &[u8], ran: Ran) -> Failure {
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
