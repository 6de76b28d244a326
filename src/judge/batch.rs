//! One thread's comparison of a solution with the reference, on the fast path. Whatever the fast
//! path does not pass gets a plain run, and only that can fail it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::reference::Oracle;
use super::runnable::Player;
use super::verdict::Verdict;
use super::{Failure, Judge, Plan};
use crate::input::grid::read::Board;
use crate::lang::{Allowance, Runner, Stop};
use crate::sandbox::interrupt::Interrupted;

pub(crate) enum Snag {
    Failed(Box<Failure>),
    /// It took longer than the patience allowed, which is no verdict.
    Slow,
}

pub(crate) struct Examiner<'a> {
    judge: &'a Judge,
    player: &'a Player,
    pub(crate) runner: Runner<'a>,
    oracle: Oracle<'a>,
}

impl<'a> Examiner<'a> {
    pub(crate) fn new(judge: &'a Judge, player: &'a Player) -> Result<Examiner<'a>> {
        Ok(Examiner { judge, player, runner: Runner::new(&player.program), oracle: judge.oracle()? })
    }

    /// How many of the boards pass, and what stops the next. Past `until` it may stop for no reason.
    pub(crate) fn scan(
        &mut self,
        boards: &[Board],
        patience: Duration,
        until: Option<Instant>,
    ) -> Result<(usize, Option<Snag>)> {
        let player = self.player;
        let answers = self.oracle.answers(boards)?;
        let inputs: Vec<_> = boards.iter().map(|board| player.input(board)).collect();
        let mut passed = 0;
        while passed < boards.len() && (passed == 0 || until.is_none_or(|until| Instant::now() < until)) {
            // The tightest limit of the batch, so that no output passes here that a plain run would cut.
            let shortest = answers[passed..].iter().map(Vec::len).min().unwrap_or(0);
            let fast = self
                .runner
                .answer(&inputs[passed..], Allowance { time: patience, until, ..player.limits.allowance(shortest) })?;
            let is_right = |((output, _), answer): &((&[u8], bool), &Vec<u8>)| {
                player.compare.accepts(&player.spell(answer), output)
            };
            let right = fast.iter().zip(&answers[passed..]).take_while(is_right).count();
            let is_suspect = right < fast.iter().len();
            passed += right;
            match fast.stop {
                Stop::Paused if !is_suspect => continue,
                Stop::Overran if !is_suspect => return Ok((passed, Some(Snag::Slow))),
                _ => {}
            }
            let board = &boards[passed];
            let mut failure = player.play(board, &answers[passed], patience)?;
            if failure.as_ref().is_some_and(|failure| !failure.was_stopped()) {
                // The reference's answer must be a plain one as well.
                let answer = self.judge.solve(board)?;
                if answer != answers[passed] {
                    failure = player.play(board, &answer, patience)?;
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

impl Judge {
    /// The smallest failure that can be found from this one. A timeout stays as it is, since
    /// each try would cost the whole limit. Ctrl-C keeps the best so far.
    pub(crate) fn shrink(&self, player: &Player, mut best: Failure, plan: &Plan<'_>) -> Result<Failure> {
        if best.verdict == Verdict::Timeout {
            return Ok(best);
        }
        let mut examiner = Examiner::new(self, player)?;
        let (start, cells) = (best.board.clone(), best.board.cells());
        let deadline = Instant::now() + plan.shrink_time;
        let patience = (best.ran.time * 4).max(Duration::from_millis(250)).min(player.limits.time);
        let effort = if examiner.runner.is_fast() { 1500 } else { 40 };
        let outcome = self.supply(plan.seed)?.shrink(&start, effort, &mut |board| {
            if Instant::now() >= deadline {
                return Ok(None);
            }
            let (_, Some(Snag::Failed(failure))) = examiner.scan(std::slice::from_ref(board), patience, None)? else {
                return Ok(Some(false));
            };
            best = Failure { origin: best.origin.clone(), shrunk_from: Some(cells), ..*failure };
            Ok(Some(true))
        });
        match outcome {
            Err(error) if !error.is::<Interrupted>() => Err(error),
            _ => Ok(best),
        }
    }
}
