//! The readings that have failed, and which of them came nearest.

use anyhow::Result;
use itertools::Itertools;

use super::candidates::Candidate;
use super::screen::{Pace, Sample, Screening};
use crate::judge::Verdict;
use crate::judge::run::{CaseResults, Miss, Nearness, Runnable};

/// Of those that fail the sample's opening, the likeliest of each build and the nearest of all are run on the rest of
/// it, so many of each. The one case that they missed may be their only fault.
const RUNNERS_UP: usize = 6;

pub(super) struct Attempt {
    pub(super) results: CaseResults,
    /// None once it has run on all the cases.
    pub(super) screened: Option<Candidate>,
}

impl Attempt {
    /// Runs the rest of the sample, if it failed the opening.
    fn finish_screening(&mut self, pace: Pace) -> Result<()> {
        let Attempt { results, screened: Some(candidate) } = self else { return Ok(()) };
        if results.marks.len() < results.cases.len() && results.count(Verdict::Timeout) == 0 {
            let sample = Sample { cases: results.cases.clone(), opening: 0 };
            let mut screening = [Screening::new(candidate.clone(), &sample)];
            Screening::run(&mut screening, sample.cases.len(), pace)?;
            let again = screening[0].results()?.into_iter().find(|again| again.runnable.id == results.runnable.id);
            again.into_iter().for_each(|again| *results = again);
        }
        Ok(())
    }
}

/// In the order tried, which settles ties.
#[derive(Default)]
pub(super) struct Dropped(Vec<Attempt>);

impl Dropped {
    pub(super) fn push(&mut self, results: CaseResults, screened: Option<&Candidate>) {
        tracing::info!("dropped {}: {}", results.runnable, results.why());
        // One that overflows and is wrong anyway is shown as it is.
        if !results.runnable.id.wraps || screened.is_none() {
            self.0.push(Attempt { results, screened: screened.cloned() });
        }
    }

    fn nearness(&self, at: usize) -> (Nearness, usize) {
        (self.0[at].results.nearness(), at)
    }

    /// The nearest of those wanted. Once one passes `enough` of the sample, no other convention is run on it.
    pub(super) fn nearest(
        &mut self,
        is_wanted: impl Fn(&Runnable) -> bool,
        enough: f64,
        pace: Pace,
    ) -> Result<Option<&mut Attempt>> {
        let wanted = self.0.iter().positions(|attempt| is_wanted(&attempt.results.runnable)).collect_vec();
        let runnable = |at: usize| &self.0[at].results.runnable;
        let likeliest =
            wanted.chunk_by(|&one, &next| runnable(one).id.build == runnable(next).id.build).flat_map(|build| {
                let is_heard = |&at: &usize| self.0[at].results.marks[0].miss != Some(Miss::Silence);
                let is_first_call =
                    |&at: &usize| runnable(at).id.convention.calls_as(&runnable(build[0]).id.convention);
                build.iter().copied().filter(move |at| is_heard(at) || is_first_call(at)).take(RUNNERS_UP)
            });
        let nearest = wanted.iter().copied().k_smallest_by_key(RUNNERS_UP, |&at| self.nearness(at));
        let mut meant = None;
        for at in likeliest.chain(nearest).unique().collect_vec() {
            let (attempt, convention) =
                (&mut self.0[at], |attempt: &Attempt| attempt.results.runnable.id.convention.clone());
            if meant.as_ref().is_none_or(|meant| *meant == convention(attempt)) {
                attempt.finish_screening(pace)?;
                meant = meant.or((attempt.results.nearness().share() >= enough).then(|| convention(attempt)));
            }
        }
        Ok(wanted.into_iter().min_by_key(|&at| self.nearness(at)).map(|at| &mut self.0[at]))
    }

    /// The nearest of those that have run on all the cases.
    pub(super) fn nearest_whole(&self) -> Option<&CaseResults> {
        let whole = self.0.iter().filter(|attempt| attempt.screened.is_none());
        whole.map(|attempt| &attempt.results).min_by_key(|results| results.nearness())
    }
}
