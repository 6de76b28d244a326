//! How one reading does on the cases.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;

use super::judgement::{Failure, Finding, Judgement, Origin, Verdict};
use super::miss::Miss;
use super::runnable::Runnable;
use crate::course::Case;
use crate::sandbox::{End, Ran};

/// Smallest first.
pub(super) type Cases = Arc<[Arc<Case>]>;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Mark {
    pub(super) verdict: Verdict,
    pub(super) overflowed: bool,
    /// These two choose between readings that pass equally many. The second is the bytes that are wrong.
    pub(super) miss: Miss,
    pub(super) distance: usize,
}

#[derive(Clone)]
pub(super) struct CaseResults {
    pub(super) runnable: Runnable,
    pub(super) cases: Cases,
    /// One for each case, up to the first timeout.
    pub(super) marks: Vec<Mark>,
    /// Only the first failure is kept whole, so that memory stays flat.
    pub(super) first: Option<(usize, Failure)>,
}

impl CaseResults {
    /// The places of the cases that it fails.
    pub(super) fn failed(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&at| self.marks[at].verdict != Verdict::Pass)
    }

    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == verdict).count()
    }

    pub(super) fn is_clean(&self) -> bool {
        self.failed().next().is_none()
    }

    pub(super) fn merit(&self) -> (usize, Reverse<(Option<Miss>, usize)>) {
        let nearest = self.failed().map(|at| self.marks[at].miss).min();
        // Silence passes a case whose answer is empty, but is no sign of the right reading.
        let passes = if nearest == Some(Miss::Silence) { 0 } else { self.count(Verdict::Pass) };
        (passes, Reverse((nearest, self.marks.iter().map(|mark| mark.distance).sum())))
    }

    /// The failure on one case, in full. A timeout is not waited for again.
    pub(super) fn finding(&self, at: usize) -> Result<Finding> {
        let (Case { input, expected: answer, .. }, verdict) = (&*self.cases[at], self.marks[at].verdict);
        let unseen = |end: End| self.runnable.failure(verdict, input, answer, Ran::nothing(end));
        let failure = match &self.first {
            Some((first, failure)) if *first == at => failure.clone(),
            _ if verdict == Verdict::Timeout => unseen(End::OutOfTime),
            _ => self
                .runnable
                .play(input, answer, self.runnable.terms.limits.time)?
                .unwrap_or_else(|| unseen(End::Unrepeatable)),
        };
        Ok(failure.found(Origin::Case(self.cases[at].place())))
    }

    pub(super) fn judgement(&self) -> Result<Judgement> {
        Ok(Judgement {
            reading: self.runnable.reading(),
            is_typed: self.cases.first().is_some_and(|case| case.input.arguments().is_some()),
            cases_run: self.marks.len(),
            cases_not_run: self.cases.len() - self.marks.len(),
            cases_failed: self.failed().map(|at| self.cases[at].name.clone()).collect(),
            finding: self.failed().next().map(|at| self.finding(at)).transpose()?,
            ..Judgement::default()
        })
    }
}
