//! What `check --watch` remembers from one save to the next.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use super::verdict::Verdict;
use super::{Judge, Judgement, Origin, Outcome, Plan};
use crate::course::{Listed, Solution};
use crate::input::grid::read::Board;

const MOST_SUSPECTS: usize = 32;

#[derive(Default)]
pub(crate) struct Memory {
    /// For each hole, the hunted boards that broke something, newest first.
    suspects: HashMap<String, Vec<Board>>,
    /// The bytes of each solution when it last passed.
    last_pass: HashMap<PathBuf, usize>,
    /// Whether each version of the course's own solutions passes.
    passes: HashMap<String, bool>,
}

impl Memory {
    /// Tries the boards that broke earlier versions before any new ones.
    pub(crate) fn judge(
        &self,
        judge: &Judge,
        solution: &Solution,
        plan: Option<Plan<'_>>,
        jobs: usize,
    ) -> Result<Judgement> {
        // The hole may have been edited since.
        let is_legal = |board: &&Board| judge.hole.covers(board) && judge.hole.board(&board.text).as_ref() == Ok(board);
        let suspects: Vec<Board> =
            self.suspects.get(&judge.hole.name).into_iter().flatten().filter(is_legal).cloned().collect();
        judge.judge(solution, plan.map(|plan| Plan { suspects: &suspects, ..plan }).as_ref(), jobs)
    }

    /// Returns the solution's bytes when it last passed, before this.
    pub(crate) fn record(&mut self, Outcome { judge, solution, judgement }: &Outcome<'_>) -> Option<usize> {
        if let Some(failure) = judgement.failure.as_ref().filter(|failure| matches!(failure.origin, Origin::Hunt(_))) {
            let suspects = self.suspects.entry(judge.hole.name.clone()).or_default();
            suspects.insert(0, failure.board.clone());
            suspects.truncate(MOST_SUSPECTS);
        }
        match judgement.verdict() {
            Verdict::Pass => self.last_pass.insert(solution.path.clone(), solution.source.bytes),
            _ => self.last_pass.get(&solution.path).copied(),
        }
    }

    /// The bytes and path of the shortest of these that passes.
    pub(crate) fn best<'a>(
        &mut self,
        judge: &Judge,
        rivals: impl Iterator<Item = &'a Listed>,
        jobs: usize,
    ) -> Option<(usize, PathBuf)> {
        let mut rivals: Vec<(&Listed, &Solution)> =
            rivals.filter_map(|listed| Some((listed, listed.solution.as_ref().ok()?))).collect();
        rivals.sort_by_key(|(_, solution)| solution.source.bytes);
        let hole = judge.hole.stamp();
        let (_, best) = rivals.into_iter().find(|(listed, solution)| {
            let passes = || {
                judge
                    .judge(solution, Some(&Plan::QUICK), jobs)
                    .is_ok_and(|judgement| judgement.verdict() == Verdict::Pass)
            };
            *self.passes.entry(format!("{hole} {}", listed.stamp())).or_insert_with(passes)
        })?;
        Some((best.source.bytes, best.path.clone()))
    }
}
