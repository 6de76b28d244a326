//! What `check --watch` remembers from one save to the next, and the hunt of each save against the last that passed.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;

use super::Outcome;
use crate::course::select::{Selector, select};
use crate::course::{Course, Solution, kept};
use crate::input::Input;
use crate::judge::hunt::hunt_against;
use crate::judge::oracle::OwnReference;
use crate::judge::{Judge, Judgement, Origin, Plan, Ruling, Suspicion, Verdict};
use crate::sandbox::interrupt;

const MOST_BREAKERS: usize = 32;
/// Where there is time, a guess at the legal inputs widens three times within so many. Shaves often break just past it.
const ON_A_GUESS: u64 = 16_000;

#[derive(Default)]
pub(crate) struct WatchHistory {
    /// For each hole, the hunted boards that broke something, newest first.
    breakers: HashMap<String, Vec<Input>>,
    last_pass: HashMap<PathBuf, Solution>,
    /// The judgement of each version that passes, by the stamps of it and its hole.
    passes: HashMap<[String; 2], Option<Judgement>>,
}

/// How a save stands among its versions and its rivals. All are scores.
pub(crate) struct Standing {
    pub(crate) last_pass: Option<usize>,
    /// The shortest version that passes, and where it is kept.
    pub(crate) shortest: Option<(usize, Result<PathBuf>)>,
    pub(crate) best_in_course: Option<(usize, PathBuf)>,
}

/// The same for a version and its kept copy.
fn stamps(judge: &Judge, Solution { source, settings, extension, .. }: &Solution) -> [String; 2] {
    [judge.hole.stamp(), format!("{:?}", (source.code.as_bstr(), settings, extension))]
}

impl WatchHistory {
    /// Tries the boards that broke earlier versions before any new ones.
    pub(crate) fn judge(
        &mut self,
        judge: &Judge,
        solution: &Solution,
        plan: Option<Plan<'_>>,
        jobs: usize,
    ) -> Result<Ruling> {
        // The hole may have been edited since.
        let is_legal = |board: &&Input| judge.hole.covers(board) && judge.hole.input(&board.text).as_ref() == Ok(board);
        let earlier = self.breakers.get(&judge.hole.name).into_iter().flatten().filter(is_legal).cloned().collect_vec();
        let plan = plan.filter(|_| judge.hole.no_watched_hunt().is_none());
        let boards = judge.hole.needs_a_guess().then_some(ON_A_GUESS);
        let plan = plan.map(|plan| Plan { earlier: &earlier, guesses: true, boards: boards.or(plan.boards), ..plan });
        let mut ruling = judge.judge(solution, plan.as_ref(), jobs)?;
        if let (Ruling::Judged(judgement), Some(plan), None) = (&mut ruling, &plan, &judge.hole.reference)
            && judgement.verdict() == Verdict::Pass
        {
            let judge = judge.behind(judgement);
            self.guard(judge, solution, judgement, plan, jobs)?;
        }
        Ok(ruling)
    }

    /// Hunts a version that passes the cases against the last that passed, or in a new watch the shortest that is kept.
    fn guard(
        &mut self,
        judge: &Judge,
        solution: &Solution,
        judgement: &mut Judgement,
        plan: &Plan<'_>,
        jobs: usize,
    ) -> Result<()> {
        let last = self.last_pass.get(&solution.path).cloned();
        let last = last.and_then(|last| Some((self.passing(judge, &last, jobs)?, last)));
        let Some((passed, old)) = last.or_else(|| self.shortest(judge, kept::versions(solution), jobs)) else {
            return Ok(());
        };
        if old.source == solution.source && old.settings.flags == solution.settings.flags {
            return Ok(());
        }
        let reference = OwnReference::new(&old, &judge.resume(&passed, None)?.results)?;
        let sources = [&old.source.code[..], &solution.source.code].join(&b'\n');
        let hunted = hunt_against(judge, &judge.resume(judgement, None)?, (&reference, &sources), plan, jobs)?;
        (judgement.hunt, judgement.finding) = (hunted.hunt, hunted.finding);
        judgement.finding.iter_mut().for_each(|finding| finding.suspicion = Some(Suspicion::Changed));
        Ok(())
    }

    /// Its judgement, if it passes on the hole as that is now.
    fn passing(&mut self, judge: &Judge, version: &Solution, jobs: usize) -> Option<Judgement> {
        let key = stamps(judge, version);
        if !self.passes.contains_key(&key) {
            let judgement = judge.judge(version, Some(&Plan::QUICK), jobs).and_then(Ruling::judgement).ok();
            interrupt::check().ok()?;
            let passes = |it: &Judgement| it.verdict() == Verdict::Pass && it.other_reading.is_none();
            self.passes.insert(key.clone(), judgement.filter(passes));
        }
        self.passes[&key].clone()
    }

    fn shortest(&mut self, judge: &Judge, all: Vec<Solution>, jobs: usize) -> Option<(Judgement, Solution)> {
        let mut all = all.into_iter().sorted_by_key(|version| judge.hole.rank_by().of(&version.source));
        all.find_map(|version| Some((self.passing(judge, &version, jobs)?, version)))
    }

    /// Takes in a verdict, and keeps the version if it is the shortest so far that passes.
    pub(crate) fn record(&mut self, outcome: &Outcome<'_>, course: &Course, jobs: usize) -> Result<Standing> {
        let Outcome { judge, solution, judgement } = outcome;
        if let Some(finding) = judgement.finding.as_ref().filter(|finding| matches!(finding.origin, Origin::Hunt(_))) {
            let breakers = self.breakers.entry(judge.hole.name.clone()).or_default();
            breakers.insert(0, finding.failure.input.clone());
            breakers.truncate(MOST_BREAKERS);
        }
        let score = |version: &Solution| judge.hole.rank_by().of(&version.source);
        let (last_pass, mut shortest) = (self.last_pass.get(&solution.path).map(score), None);
        if judgement.verdict() == Verdict::Pass && judge.hole.thread.is_none() && solution.path.is_file() {
            self.last_pass.insert(solution.path.clone(), (*solution).clone());
            self.passes.insert(stamps(judge, solution), Some(judgement.clone()));
            let rivals = kept::versions(solution).into_iter().filter(|version| score(version) <= score(solution));
            shortest = Some(match self.shortest(judge, rivals.collect(), jobs) {
                Some((_, version)) => (score(&version), Ok(version.path)),
                None => (score(solution), kept::keep(solution, score(solution))),
            });
        }
        let hole = judge.hole.folder.as_ref().map(|_| judge.hole.name.clone());
        let found =
            hole.map(|hole| select(course, &Selector { hole: Some(hole), ..Selector::default() })).transpose()?;
        let listed = found.into_iter().flat_map(|found| found.groups).flat_map(|group| group.solutions);
        let best = self.shortest(judge, listed.filter_map(|listed| listed.solution.ok()).collect(), jobs);
        Ok(Standing { last_pass, shortest, best_in_course: best.map(|(_, best)| (score(&best), best.path)) })
    }
}

impl Judge {
    /// The scores that a post strikes out, highest first. A kept version that fails today's cases has none.
    pub(crate) fn earlier_scores(&self, solution: &Solution, jobs: usize) -> Result<Vec<usize>> {
        let score = |version: &Solution| self.hole.rank_by().of(&version.source);
        let passes = |version: &Solution| self.judge(version, None, jobs).is_ok_and(|ruling| ruling.is_pass());
        let longer = kept::versions(solution).into_iter().filter(|version| score(version) > score(solution));
        let scores = longer.filter(passes).map(|version| score(&version)).sorted().rev().dedup().collect();
        Ok(interrupt::check().map(|()| scores)?)
    }
}
