//! The readings that have failed, and which of them came nearest.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::candidates::Candidate;
use super::convention::Channel;
use super::screen::{Pace, Screening};
use crate::judge::Verdict;
use crate::judge::run::{CaseResults, Cases, Mark, Miss, Nearness, ReadingId, Runnable, run_cases};

/// Of those that fail the sample's opening, the likeliest of each build and the nearest of all are run on the rest of
/// it, so many of each. The one case that they missed may be their only fault.
const RUNNERS_UP: usize = 6;
/// No more are begun after so much CPU time.
const MOST_SEARCHING: Duration = Duration::from_secs(3);

pub(super) struct Attempt {
    pub(super) results: CaseResults,
    /// None once it has run on all the cases.
    pub(super) screened: Option<Candidate>,
}

impl Attempt {
    /// Runs the rest of the sample, if it failed the opening. Returns what that cost.
    fn finish_screening(&mut self, pace: Pace, jobs: usize) -> Result<Duration> {
        let Attempt { results, screened: Some(candidate) } = self else { return Ok(Duration::ZERO) };
        if results.marks.len() >= results.cases.len() || results.has_timed_out() {
            return Ok(Duration::ZERO);
        }
        let mut screening = Screening::new(candidate.clone(), &results.cases);
        screening.run(results.cases.len(), pace, jobs)?;
        let mut again = screening.results_of(results.runnable.clone())?;
        // A brief run that is cut short says more of the machine than of the reading.
        again.marks.pop_if(|mark| mark.verdict == Verdict::Timeout);
        if again.marks.len() >= results.marks.len() {
            // A wrong result that it has given stays on record, even if it is luckier now.
            *results = CaseResults { first: results.first.take().or(again.first.clone()), ..again };
        }
        Ok(screening.cost())
    }
}

/// A screened reading's results on all the cases. A timeout that it has had is not waited for again, and a wrong
/// result that a function has given is not forgotten. If it need not be reusable, an earlier call may explain that.
pub(super) fn on_all_cases(screened: &CaseResults, cases: &Cases, jobs: usize) -> Result<CaseResults> {
    let place = |at: usize| cases.iter().position(|case| Arc::ptr_eq(case, &screened.cases[at]));
    let stuck = screened.failed().next().filter(|&at| screened.marks[at].verdict == Verdict::Timeout).and_then(place);
    let mut results = run_cases(&screened.runnable, &cases[..stuck.unwrap_or(cases.len())].into(), jobs)?;
    results.marks.extend(stuck.filter(|_| !results.has_timed_out()).map(|_| Mark::TIMEOUT));
    let is_reused = results.runnable.is_function() && results.runnable.terms.is_reusable;
    if let Some((at, failure)) = screened.first.as_ref().filter(|_| results.is_clean() && is_reused)
        && let Some(at) = place(*at).filter(|&at| at < results.marks.len())
    {
        (results.marks[at], results.first) =
            (Mark::of(&results.runnable, failure), Some((at, failure.clone().erratic())));
    }
    Ok(CaseResults { cases: cases.clone(), ..results })
}

/// The likeliest first, which settles ties. One that was put off for being slow keeps its place.
#[derive(Default)]
pub(super) struct Dropped(Vec<Attempt>);

impl Dropped {
    pub(super) fn push(&mut self, results: CaseResults, screened: Option<&Candidate>) {
        tracing::info!("dropped {}: {}", results.runnable, results.why());
        // One that overflows and is wrong anyway is shown as it is.
        // Nor is an exit status, an error or a count of marks taken for a result without good reason.
        let ReadingId { wraps, convention, .. } = &results.runnable.id;
        let is_indirect = convention.has_other_place() && !matches!(convention.channel, Channel::Argument(_));
        if screened.is_none() || !wraps && (!is_indirect || results.is_near_miss()) || self.0.is_empty() {
            let rank = |results: &CaseResults| (results.runnable.id.build, results.runnable.id.place);
            let at = self.0.partition_point(|earlier| rank(&earlier.results) <= rank(&results));
            self.0.insert(at, Attempt { results, screened: screened.cloned() });
        }
    }

    fn nearness(&self, at: usize) -> (Nearness, usize) {
        (self.0[at].results.nearness(), at)
    }

    /// The plainer reading that the solution was written for, if it nearly passes one, so that this is no excuse.
    pub(super) fn written_for(
        &mut self,
        other: &Runnable,
        cases: &Cases,
        pace: Pace,
        jobs: usize,
    ) -> Result<Option<Runnable>> {
        let is_plainer = |runnable: &Runnable| runnable.liberties() < other.liberties();
        // Returning null is no attempt at a result, so the result may be in another place.
        let is_meant = |results: &CaseResults| {
            let is_only_null = results.failed().all(|at| results.marks[at].is_null);
            // A case that its types cannot hold shows no bug.
            let is_only_unfit = results.failed().all(|at| results.marks[at].miss == Some(Miss::Unfit));
            results.is_near_miss()
                && (results.is_clean() || !is_only_unfit)
                && !(is_only_null && other.id.convention.has_other_place())
        };
        if let Some(known) = self.whole().find(|results| is_plainer(&results.runnable) && is_meant(results)) {
            return Ok(Some(known.runnable.clone()));
        }
        let Some(attempt) = self.nearest(is_plainer, pace, jobs)? else { return Ok(None) };
        let results = &attempt.results;
        let is_in_doubt = results.cases.len() < cases.len() && results.nearness().share() >= results.enough() / 2.0;
        if is_in_doubt && attempt.screened.is_some() && !results.has_timed_out() {
            (attempt.results, attempt.screened) = (on_all_cases(results, cases, jobs)?, None);
        }
        Ok(is_meant(&attempt.results).then(|| attempt.results.runnable.clone()))
    }

    /// The nearest of those wanted. Once one is a near miss, no other convention is run on it.
    pub(super) fn nearest(
        &mut self,
        is_wanted: impl Fn(&Runnable) -> bool,
        pace: Pace,
        jobs: usize,
    ) -> Result<Option<&mut Attempt>> {
        let wanted = self.0.iter().positions(|attempt| is_wanted(&attempt.results.runnable)).collect_vec();
        let runnable = |at: usize| &self.0[at].results.runnable;
        let builds = wanted.chunk_by(|&one, &next| runnable(one).id.build == runnable(next).id.build);
        let likeliest = builds.flat_map(|build| {
            let is_heard = |&at: &usize| self.0[at].results.marks[0].miss != Some(Miss::Silence);
            let is_first_call = |&at: &usize| runnable(at).id.convention.calls_as(&runnable(build[0]).id.convention);
            build.iter().copied().filter(move |at| is_heard(at) || is_first_call(at)).take(RUNNERS_UP)
        });
        let nearest = wanted.iter().copied().k_smallest_by_key(RUNNERS_UP, |&at| self.nearness(at));
        let (runners_up, mut meant, mut spent) =
            (likeliest.chain(nearest).unique().collect_vec(), None, Duration::ZERO);
        for &at in &runners_up {
            let attempt = &mut self.0[at];
            let convention = attempt.results.runnable.id.convention.clone();
            if spent < MOST_SEARCHING && meant.as_ref().is_none_or(|meant| *meant == convention) {
                spent += attempt.finish_screening(pace, jobs)?;
                meant = meant.or(attempt.results.is_near_miss().then_some(convention));
            }
        }
        // One of the others could only seem nearer for having run on less.
        Ok(runners_up.into_iter().min_by_key(|&at| self.nearness(at)).map(|at| &mut self.0[at]))
    }

    /// Those that have run on all the cases.
    pub(super) fn whole(&self) -> impl Iterator<Item = &CaseResults> {
        self.0.iter().filter(|attempt| attempt.screened.is_none()).map(|attempt| &attempt.results)
    }
}
