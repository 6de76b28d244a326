//! How one reading does on the cases.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use super::judgement::{Failure, Finding, Judgement, Origin, Verdict};
use super::parallel;
use super::readings::ReadingId;
use super::runnable::Runnable;
use crate::course::Case;
use crate::sandbox::{End, Ran};

/// Smallest first.
pub(super) type Cases = Arc<[Arc<Case>]>;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Mark {
    pub(super) verdict: Verdict,
    pub(super) overflowed: bool,
    /// The bytes of output that are wrong, to choose between readings that pass equally many.
    distance: usize,
}

#[derive(Clone)]
pub(super) struct CaseResults {
    pub(super) id: ReadingId,
    pub(super) runnable: Runnable,
    pub(super) cases: Cases,
    /// One for each case, up to the first timeout.
    pub(super) marks: Vec<Mark>,
    /// Only the first failure is kept whole, so that memory stays flat.
    pub(super) first: Option<(usize, Failure)>,
}

impl CaseResults {
    /// Stops at a timeout, so that its time is paid once.
    pub(super) fn run(
        id: ReadingId,
        runnable: Runnable,
        cases: &Cases,
        time: Duration,
        jobs: usize,
    ) -> Result<CaseResults> {
        let passed = Mark { verdict: Verdict::Pass, overflowed: false, distance: 0 };
        let shared = Mutex::new((vec![passed; cases.len()], None));
        parallel::for_each(jobs, cases.len(), |at| {
            let is_wanted = at < shared.lock().0.len();
            let played = is_wanted.then(|| runnable.play(&cases[at].input, &cases[at].answer, time));
            let Some(failure) = played.transpose()?.flatten() else { return Ok(()) };
            let (expected, ran) = (&failure.expected, &failure.ran);
            let same = expected.iter().zip(&ran.stdout).filter(|(expected, actual)| expected == actual).count();
            let (marks, first) = &mut *shared.lock();
            // What other cores do past a timeout is dropped, so that their number changes nothing.
            let Some(mark) = marks.get_mut(at) else { return Ok(()) };
            let overflowed = failure.verdict != Verdict::Timeout && runnable.program.overflowed(ran);
            *mark =
                Mark { verdict: failure.verdict, overflowed, distance: expected.len().max(ran.stdout.len()) - same };
            if failure.verdict == Verdict::Timeout {
                marks.truncate(at + 1);
            }
            if first.as_ref().is_none_or(|(first, _)| at < *first) {
                *first = Some((at, failure));
            }
            Ok(())
        })?;
        let (marks, first) = shared.into_inner();
        Ok(CaseResults { id, runnable, cases: cases.clone(), marks, first })
    }

    /// The places of the cases that it fails.
    pub(super) fn failed(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&at| self.marks[at].verdict != Verdict::Pass)
    }

    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == verdict).count()
    }

    pub(super) fn is_clean(&self) -> bool {
        self.count(Verdict::Pass) == self.cases.len()
    }

    pub(super) fn merit(&self) -> (usize, Reverse<usize>) {
        (self.count(Verdict::Pass), Reverse(self.marks.iter().map(|mark| mark.distance).sum()))
    }

    /// The failure on one case, in full. A timeout is not waited for again.
    pub(super) fn finding(&self, at: usize) -> Result<Finding> {
        let (Case { input, answer, path, .. }, verdict) = (&*self.cases[at], self.marks[at].verdict);
        let unseen = |end: End| self.runnable.failure(verdict, input, answer, Ran::nothing(end));
        let failure = match &self.first {
            Some((first, failure)) if *first == at => failure.clone(),
            _ if verdict == Verdict::Timeout => unseen(End::OutOfTime),
            _ => self
                .runnable
                .play(input, answer, self.runnable.limits.time)?
                .unwrap_or_else(|| unseen(End::Unrepeatable)),
        };
        Ok(failure.found(Origin::Case(path.clone())))
    }

    pub(super) fn judgement(&self) -> Result<Judgement> {
        Ok(Judgement {
            reading: self.runnable.reading.clone(),
            cases_run: self.marks.len(),
            cases_not_run: self.cases.len() - self.marks.len(),
            cases_failed: self.failed().map(|at| self.cases[at].name.clone()).collect(),
            finding: self.failed().next().map(|at| self.finding(at)).transpose()?,
            ..Judgement::default()
        })
    }
}
