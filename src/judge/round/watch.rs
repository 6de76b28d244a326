//! What `check --watch` remembers from one save to the next.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::Outcome;
use crate::course::Solution;
use crate::course::select::{Request, Selection, select};
use crate::course::{Course, Listed, kept};
use crate::input::Input;
use crate::judge::{Judge, Origin, Plan, Ruling, Verdict};

const MOST_BREAKERS: usize = 32;

#[derive(Default)]
pub(crate) struct WatchHistory {
    /// For each hole, the hunted boards that broke something, newest first.
    breakers: HashMap<String, Vec<Input>>,
    /// The bytes of each solution when it last passed.
    last_pass: HashMap<PathBuf, usize>,
    /// Whether each version of the course's own solutions passes.
    passes: HashMap<String, bool>,
    /// What each solution and its hole were like when it was last judged.
    stamps: HashMap<PathBuf, String>,
}

impl WatchHistory {
    /// Tries the boards that broke earlier versions before any new ones.
    pub(crate) fn judge(
        &self,
        judge: &Judge,
        solution: &Solution,
        plan: Option<Plan<'_>>,
        jobs: usize,
    ) -> Result<Ruling> {
        // The hole may have been edited since.
        let is_legal = |board: &&Input| judge.hole.covers(board) && judge.hole.input(&board.text).as_ref() == Ok(board);
        let earlier: Vec<Input> =
            self.breakers.get(&judge.hole.name).into_iter().flatten().filter(is_legal).cloned().collect();
        judge.judge(solution, plan.map(|plan| Plan { earlier: &earlier, ..plan }).as_ref(), jobs)
    }

    /// Returns the solution's bytes when it last passed, before this.
    pub(crate) fn record(&mut self, Outcome { judge, solution, judgement }: &Outcome<'_>) -> Option<usize> {
        if let Some(finding) = judgement.finding.as_ref().filter(|finding| matches!(finding.origin, Origin::Hunt(_))) {
            let breakers = self.breakers.entry(judge.hole.name.clone()).or_default();
            breakers.insert(0, finding.failure.input.clone());
            breakers.truncate(MOST_BREAKERS);
        }
        match judgement.verdict() {
            Verdict::Pass => self.last_pass.insert(solution.path.clone(), solution.source.bytes),
            _ => self.last_pass.get(&solution.path).copied(),
        }
    }

    /// Drops the solutions that are as they were when last judged.
    pub(crate) fn keep_changed(&mut self, selection: &mut Selection) {
        for group in &mut selection.groups {
            let hole = group.hole.stamp();
            group.solutions.retain(|listed| {
                let stamp = format!("{hole} {}", listed.stamp());
                self.stamps.insert(listed.path.clone(), stamp.clone()) != Some(stamp)
            });
        }
        selection.groups.retain(|group| !group.solutions.is_empty());
    }

    /// The bytes and path of the course's shortest solution that passes.
    pub(crate) fn best(&mut self, judge: &Judge, course: &Course, jobs: usize) -> Result<Option<(usize, PathBuf)>> {
        if judge.hole.folder.is_none() {
            return Ok(None);
        }
        let found = select(course, &Request { hole: Some(judge.hole.name.clone()), ..Request::default() })?;
        let listed = found.groups.iter().flat_map(|group| &group.solutions);
        let mut rivals: Vec<(&Listed, &Solution)> =
            listed.filter_map(|listed| Some((listed, listed.solution.as_ref().ok()?))).collect();
        rivals.sort_by_key(|(_, solution)| solution.source.bytes);
        let hole = judge.hole.stamp();
        let best = rivals.into_iter().find(|(listed, solution)| {
            let passes = || judge.judge(solution, Some(&Plan::QUICK), jobs).is_ok_and(|ruling| ruling.is_pass());
            *self.passes.entry(format!("{hole} {}", listed.stamp())).or_insert_with(passes)
        });
        Ok(best.map(|(_, best)| (best.source.bytes, best.path.clone())))
    }
}

impl Judge {
    /// The scores that a post strikes out, highest first. A kept version that fails today's cases has none.
    pub(crate) fn earlier_scores(&self, solution: &Solution, jobs: usize) -> Result<Vec<usize>> {
        let score = |version: &Solution| self.hole.rank_by().of(&version.source);
        let passes = |version: &Solution| self.judge(version, None, jobs).is_ok_and(|ruling| ruling.is_pass());
        let longer = kept::versions(solution).into_iter().filter(|version| score(version) > score(solution));
        let scores = longer.filter(passes).map(|version| score(&version)).sorted().rev().dedup().collect();
        Ok(crate::sandbox::interrupt::check().map(|()| scores)?)
    }
}
