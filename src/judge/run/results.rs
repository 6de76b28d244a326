//! How one reading does on the cases.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::{Mark, Miss, Nearness, Runnable};
use crate::course::Case;
use crate::input::{Expected, Input};
use crate::judge::{Failure, Finding, Judgement, Origin, Verdict};
use crate::sandbox::{End, Ran};

const GLIMPSE: Duration = Duration::from_millis(400);

/// Smallest first.
pub(in crate::judge) type Cases = Arc<[Arc<Case>]>;

#[derive(Clone)]
pub(in crate::judge) struct CaseResults {
    pub(in crate::judge) runnable: Runnable,
    pub(in crate::judge) cases: Cases,
    /// One for each case, up to the first timeout.
    pub(in crate::judge) marks: Vec<Mark>,
    /// Only the first failure is kept whole, so that memory stays flat.
    pub(in crate::judge) first: Option<(usize, Failure)>,
}

impl CaseResults {
    pub(in crate::judge) fn passing(runnable: Runnable, cases: Cases) -> CaseResults {
        CaseResults { runnable, marks: vec![Mark::PASS; cases.len()], cases, first: None }
    }

    /// The places of the cases that it fails.
    pub(in crate::judge) fn failed(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.marks.len()).filter(|&at| self.marks[at].verdict != Verdict::Pass)
    }

    pub(in crate::judge) fn count(&self, verdict: Verdict) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == verdict).count()
    }

    pub(in crate::judge) fn is_clean(&self) -> bool {
        self.failed().next().is_none()
    }

    pub(in crate::judge) fn has_timed_out(&self) -> bool {
        self.count(Verdict::Timeout) > 0
    }

    /// Whether it fails a case, and runs out of time on none, so that another try is worth its wait.
    pub(in crate::judge) fn fails_in_time(&self) -> bool {
        !self.is_clean() && !self.has_timed_out()
    }

    pub(in crate::judge) fn nearness(&self) -> Nearness {
        Nearness::of(self)
    }

    /// The share of the cases that shows what a solution was written for. Half of all yeses and noes pass by chance.
    pub(in crate::judge) fn enough(&self) -> f64 {
        let comparison = &self.runnable.terms.comparison;
        if comparison.is_by_truth() || comparison.has_two_results() { 0.75 } else { 0.5 }
    }

    fn passed(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().zip(&self.marks).filter(|(_, mark)| mark.verdict == Verdict::Pass).map(|(case, _)| &**case)
    }

    /// Whether it is a program that passes only where it may print its input as it came. Many do that with a notation
    /// that they were not written for.
    pub(in crate::judge) fn only_echoes(&self) -> bool {
        !self.runnable.is_function() && self.passed().all(|case| case.expected.text() == case.input.text)
    }

    /// Whether it passes enough, and not by giving one result for all, or by an echo.
    pub(in crate::judge) fn is_near_miss(&self) -> bool {
        let comparison = &self.runnable.terms.comparison;
        let result = |case: &Case| match comparison.is_by_truth() {
            true => vec![comparison.is_yes(&case.expected).into()],
            false => case.expected.text().to_vec(),
        };
        let is_constant = self.passed().map(result).all_equal() && self.count(Verdict::Pass) > 1;
        self.nearness().share() >= self.enough() && !is_constant && !self.only_echoes()
    }

    /// Whether its first failure can be had again from the case alone.
    pub(in crate::judge) fn is_repeatable(&self) -> bool {
        self.first.as_ref().is_none_or(|(_, failure)| failure.is_repeatable())
    }

    /// Its first failure, in a few words.
    pub(in crate::judge) fn why(&self) -> String {
        let Some(at) = self.failed().next() else { return "it passes".to_owned() };
        let what = match self.marks[at].miss {
            Some(Miss::Silence) => return "it leaves no result there".to_owned(),
            _ if !self.is_repeatable() => "is not always right",
            Some(Miss::Slow) => "runs out of time",
            Some(Miss::Unfit) => "cannot take the input",
            _ if self.marks[at].verdict == Verdict::Wrong => "gives another result",
            _ => "fails with an error",
        };
        let (place, passes) = (self.cases[at].place(), self.count(Verdict::Pass));
        format!("it {what} on {place}, and passes {passes} of {} tried", self.marks.len())
    }

    /// The failure on one case, in full. A timeout is not waited for again.
    pub(in crate::judge) fn finding(&self, at: usize) -> Result<Finding> {
        let (Case { input, expected: right, .. }, verdict) = (&*self.cases[at], self.marks[at].verdict);
        let unseen = |end: End| self.runnable.failure(verdict, input, right, Ran::nothing(end));
        let again = || self.runnable.play(input, right, self.runnable.terms.limits.time);
        let failure = match &self.first {
            Some((first, failure)) if *first == at => failure.clone(),
            _ if verdict == Verdict::Timeout => self.glimpse(input, right)?.unwrap_or_else(|| unseen(End::OutOfTime)),
            _ => again()?.unwrap_or_else(|| unseen(End::Unrepeatable).erratic()),
        };
        Ok(failure.found(Origin::Case(self.cases[at].place())))
    }

    /// A timeout, with what it prints at its start.
    fn glimpse(&self, input: &Input, right: &Expected) -> Result<Option<Failure>> {
        let limit = self.runnable.terms.limits.time;
        let brief = limit.min(GLIMPSE);
        let stuck = self.runnable.play(input, right, brief)?.filter(Failure::was_stopped);
        // One that was busy throughout has used up the whole limit before.
        Ok(stuck.map(|it| Failure {
            ran: Ran { time: if it.ran.time < brief { it.ran.time } else { limit }, ..it.ran },
            ..it
        }))
    }

    pub(in crate::judge) fn judgement(&self) -> Result<Judgement> {
        let has_no_result = |mark: &Mark| mark.verdict == Verdict::Crash || mark.miss == Some(Miss::Silence);
        let may_lack_a_type = !self.runnable.build.habits.has_known_types;
        let is_untried = |mark: &Mark| mark.is_opaque || may_lack_a_type && mark.miss == Some(Miss::Unfit);
        Ok(Judgement {
            pinned: self.runnable.pinned(),
            notes: self.runnable.notes(),
            cases_run: self.marks.len(),
            cases_not_run: self.cases.len() - self.marks.len(),
            cases_failed: self.failed().map(|at| self.cases[at].name.clone()).collect(),
            never_gives_a_result: self.marks.iter().all(has_no_result),
            is_untried: self.marks.iter().all(is_untried),
            has_only_arguments: self.runnable.build.function.as_ref().is_some_and(|function| !function.feeds_stdin),
            is_far_off: !self.is_clean() && !self.is_near_miss(),
            takes_liberties: self.runnable.liberties() > 0,
            fails_only_the_largest: self.marks.iter().is_sorted_by_key(|mark| mark.verdict != Verdict::Pass),
            finding: self.failed().next().map(|at| self.finding(at)).transpose()?,
            ..Judgement::default()
        })
    }
}
