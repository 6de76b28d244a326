//! The one chooser: the first reading that passes the cases, or else the nearest.
//!
//! Each candidate is screened on a few cases, briefly, as a wrong reading may loop. One that passes runs on all the
//! cases. Slow is not wrong, so those that were only cut short then get their whole time, until one runs out of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::Choice;
use super::budget::{Budget, FEW_OVERRUNS, MOST_OVERRUNS, PATIENCE};
use super::candidates::{Candidate, Candidates};
use super::convention::Listing;
use super::dropped::{Attempt, Dropped, on_all_cases};
use super::identity::without_free_work;
use super::screen::{Pace, Sample, Screening};
use crate::course::Case;
use crate::judge::run::{CaseResults, Cases, Mark, Miss, ReadingId, Runnable, run_cases};
use crate::judge::{Failure, NoVerdict, Ruling, Verdict};
use crate::sandbox::Lack;

/// A run that uses up its memory, stack or output at this cost is waited for only once, as a timeout is.
const DEAR_RUNAWAY: Duration = Duration::from_millis(1500);
/// One that passes this many cases before it is cut short gets its whole time at once.
const PROMISING: usize = 2;
/// So many calls are screened in one batch, which in some languages takes a build.
const LARGEST_BATCH: usize = 256;
/// So many may pass the sample and fail another case.
const MOST_FAILED: usize = 24;
/// After a near miss, those that take more liberties can only be named as advice, so only the likeliest are tried.
const MOST_EXCUSES: usize = 32;
const IF_NO_BUG: &str = ", but it passes many cases as called here, so this looks like a bug; if not";
const IF_ALLOWED: &str = "; if the challenge allows that";

pub(in crate::judge) struct Chooser {
    pub(in crate::judge) candidates: Candidates,
    pub(in crate::judge) cases: Cases,
    pub(super) started: Instant,
    /// The cases and hunted inputs that have ruled a reading out, the latest first.
    hard: Vec<Arc<Case>>,
    sample: Sample,
    /// What is left of the build in hand, and how many of its candidates have been screened.
    waiting: VecDeque<Screening>,
    screened: usize,
    budget: Budget,
    cut_short: Vec<(Candidate, usize)>,
    /// Whether a run has used up the whole time limit, which is paid only once.
    has_waited: bool,
    /// Whether it has printed anything as a program.
    has_printed: bool,
    dropped: Dropped,
    /// The first reading that passed the sample, but may not be chosen, and why.
    excuse: Option<(Runnable, &'static str)>,
}

impl Chooser {
    pub(in crate::judge) fn new(candidates: Candidates, cases: Cases) -> Chooser {
        Chooser {
            sample: Sample::new(&cases, &[], &candidates.terms.comparison),
            candidates,
            cases,
            started: Instant::now(),
            hard: Vec::new(),
            waiting: VecDeque::new(),
            screened: 0,
            budget: Budget::default(),
            cut_short: Vec::new(),
            has_waited: false,
            has_printed: false,
            dropped: Dropped::default(),
            excuse: None,
        }
    }

    pub(in crate::judge) fn choose(&mut self, jobs: usize) -> Result<Choice> {
        let chosen = match self.next_passing(jobs)? {
            None => self.nearest(jobs)?,
            passing => passing,
        };
        let does_nothing = |it: &CaseResults| !it.is_clean() && (it.nearness().share() == 0.0 || it.only_echoes());
        if chosen.as_ref().is_none_or(does_nothing) && self.candidates.builds.cannot_be_called() {
            let why = "it looks like a function of a kind that caddie cannot call; add the code that calls it";
            return Ok(Err(Ruling::Withheld(NoVerdict::Because(why.to_owned()))));
        }
        chosen.iter().for_each(|results| tracing::info!("chose {}", results.runnable));
        Ok(chosen.ok_or_else(|| self.candidates.refusal()))
    }

    /// A later reading that passes the cases, and every input on which a hunt has found one wrong.
    pub(in crate::judge) fn another(
        &mut self,
        last: &CaseResults,
        failure: &Failure,
        jobs: usize,
    ) -> Result<Option<CaseResults>> {
        if !failure.is_repeatable() {
            return Ok(None);
        }
        let case = Arc::new(Case::unsaved(failure.input.clone(), failure.right.clone()));
        self.rule_out(case.clone());
        let cases = [&last.cases[..last.marks.len()], std::slice::from_ref(&case)].concat().into();
        let marks = [&last.marks[..], &[Mark::of(&last.runnable, failure)]].concat();
        self.give_up(CaseResults { cases, marks, ..last.clone() }, None);
        self.has_waited = true;
        if last.runnable.build.program.overflowed(&failure.ran)
            && let Some(wrapping) = self.wrapping(&last.runnable, &case)?
            && let Some(results) = self.try_all_cases(&wrapping, jobs)?
        {
            return Ok(Some(results));
        }
        self.next_passing(jobs)
    }

    /// The next reading that passes the cases.
    pub(in crate::judge) fn next_passing(&mut self, jobs: usize) -> Result<Option<CaseResults>> {
        while self.open_a_build()? {
            let passing = if self.candidates.is_single() {
                let only = self.waiting.drain(..).next();
                only.map_or(Ok(None), |only| self.try_all_cases(only.candidate.caller(), jobs))?
            } else {
                let screening = self.screen_next(jobs)?;
                self.consider(screening, self.budget.pace(), jobs)?
            };
            if passing.is_some() {
                return Ok(passing);
            }
        }
        let slow = std::mem::take(&mut self.cut_short).into_iter();
        for (candidate, _) in slow.sorted_by_key(|&(_, passes)| std::cmp::Reverse(passes)).take(MOST_OVERRUNS) {
            if self.has_waited {
                break;
            }
            let mut screening = Screening::new(candidate, &self.sample.cases);
            screening.run(self.sample.opening, Pace::Whole, jobs)?;
            if let Some(passing) = self.consider(screening, Pace::Whole, jobs)? {
                return Ok(Some(passing));
            }
        }
        Ok(None)
    }

    /// False if no candidate is left.
    fn open_a_build(&mut self) -> Result<bool> {
        if self.hard.len() >= MOST_FAILED {
            return Ok(false);
        }
        if self.budget.is_spent() {
            self.waiting.retain(|later| self.budget.always_allows(later.candidate.caller()));
        }
        while self.waiting.is_empty() {
            let Some(candidates) = self.candidates.next_build(self.cases.first().map(|case| &case.input))? else {
                return Ok(false);
            };
            let candidates = candidates.into_iter().filter(|it| !(self.has_printed && it.is_for_silent_programs()));
            self.waiting = candidates.map(|candidate| Screening::new(candidate, &self.sample.cases)).collect();
            self.screened = 0;
            self.budget.renew_for_a_build();
        }
        Ok(true)
    }

    /// The next candidate, run on the sample's opening. Calls that share a process go in ever larger batches, and
    /// plain runs on all the cores.
    fn screen_next(&mut self, jobs: usize) -> Result<Screening> {
        let (pace, opening, waiting) = (self.budget.pace(), self.sample.opening, self.waiting.make_contiguous());
        let largest = match &waiting[0].candidate {
            candidate if !candidate.pool.is_fast() => jobs,
            candidate if candidate.caller().needs_new_processes() => 1,
            _ => LARGEST_BATCH,
        };
        let batch = self.screened.min(largest).max(1);
        if !waiting[0].has_run(opening) {
            let is_alike = |other: &&Screening| Arc::ptr_eq(&other.candidate.pool, &waiting[0].candidate.pool);
            let batch = waiting.iter().take(batch).take_while(is_alike).count();
            Screening::run_all(&mut waiting[..batch], opening, pace, jobs)?;
        }
        self.screened += 1;
        Ok(self.waiting.pop_front().expect("a build is open"))
    }

    /// Goes on with a candidate that has run the opening, for as long as it passes.
    fn consider(&mut self, mut screening: Screening, pace: Pace, jobs: usize) -> Result<Option<CaseResults>> {
        let mut all = screening.results()?;
        if all.iter().any(CaseResults::is_clean) && !screening.runs_plainly(pace) {
            screening.run(self.sample.cases.len(), pace, jobs)?;
            all = screening.results()?;
        }
        let (candidate, caller) = (&screening.candidate, screening.candidate.caller());
        if !caller.is_function() && !candidate.is_for_silent_programs() && screening.has_printed() {
            self.has_printed = true;
            self.waiting.retain(|later| !later.candidate.is_for_silent_programs());
        }
        self.budget.charge(&screening);
        match (pace, screening.lack) {
            // A plain run has more.
            (Pace::Brief(_), Some(Lack::Stack)) if self.cut_short.len() < FEW_OVERRUNS => {
                self.cut_short.push((candidate.clone(), 0))
            }
            (Pace::Whole, Some(lack)) => self.has_waited |= lack == Lack::Time || screening.cost() > DEAR_RUNAWAY,
            _ => {}
        }
        // One that prints on and on most likely lists all the terms, if the hole is a sequence.
        if screening.lack.is_some() && screening.has_printed() {
            let is_endless = |later: &Screening| later.candidate.caller().id.convention.listing == Listing::Endless;
            self.waiting.make_contiguous().sort_by_key(|later| !is_endless(later));
        }
        if screening.does_not_parse() {
            self.waiting.clear();
        }
        let passes_before_slow = |results: &CaseResults| {
            (results.failed().map(|at| results.marks[at].miss).eq([Some(Miss::Slow)]))
                .then(|| results.count(Verdict::Pass))
        };
        let passes = all.iter().filter_map(passes_before_slow).max().filter(|_| matches!(pace, Pace::Brief(_)));
        if let Some(passes) = passes.filter(|&passes| passes < PROMISING || self.has_waited) {
            tracing::info!("put off {caller}: it is slow");
            self.cut_short.push((candidate.clone(), passes));
            return Ok(None);
        }
        if all.iter().any(|results| results.marks.iter().any(|mark| mark.overflowed))
            && let Some(wrapping) = self.candidates.wrapping(candidate)?
        {
            self.waiting.push_front(Screening::new(wrapping, &self.sample.cases));
        }
        // The other places for its result show nothing more, and would each be waited for again.
        if all.iter().any(CaseResults::has_timed_out) {
            all.retain(CaseResults::has_timed_out);
        }
        let is_promising =
            |results: &CaseResults| results.is_clean() || passes.is_some() && passes_before_slow(results) == passes;
        for mut results in all {
            if is_promising(&results) {
                let Some(honest) = without_free_work(&results.runnable, &self.cases)? else {
                    let why = "a function that only gives back its input would pass in this way too";
                    tracing::info!("dropped {}: {why}", results.runnable);
                    continue;
                };
                results = screening.results_of(honest)?;
            }
            if !is_promising(&results) {
                self.give_up(results, Some(candidate));
            } else if !self.is_an_excuse(&results.runnable, jobs)? {
                // The first candidate has made no wrong call, so the cases can go on in its process.
                if self.screened == 1 {
                    candidate.pool.hand_over();
                }
                return self.try_all_cases(&results.runnable, jobs);
            }
        }
        Ok(None)
    }

    /// The results, if it passes every case and every input that a hunt has found.
    fn try_all_cases(&mut self, runnable: &Runnable, jobs: usize) -> Result<Option<CaseResults>> {
        if !self.passes_hunted(runnable)? {
            return Ok(None);
        }
        let results = self.or_wrapping(run_cases(runnable, &self.cases, jobs)?, jobs)?;
        let Some(at) = results.failed().next() else { return Ok(Some(results)) };
        // No other way to hand over the arguments makes a function reusable, or steady.
        if !results.is_repeatable() {
            let entry = runnable.id.convention.entry;
            self.waiting.retain(|later| later.candidate.caller().id.convention.entry != entry);
        }
        self.has_waited |= results.has_timed_out();
        self.rule_out(self.cases[at].clone());
        self.give_up(results, None);
        Ok(None)
    }

    fn give_up(&mut self, results: CaseResults, screened: Option<&Candidate>) {
        if self.candidates.is_for_the_user_to_choose(&results.runnable) {
            return tracing::info!("dropped {}: {}", results.runnable, results.why());
        }
        // Passing most of a sample does not yet show that it passes most of the cases.
        if results.is_near_miss() && results.count(Verdict::Pass) as f64 >= results.enough() * self.cases.len() as f64 {
            let (liberties, mut excuses) = (results.runnable.liberties(), 0..MOST_EXCUSES);
            self.waiting.retain(|later| later.candidate.caller().liberties() <= liberties || excuses.next().is_some());
        }
        self.dropped.push(results, screened);
    }

    fn passes_hunted(&self, runnable: &Runnable) -> Result<bool> {
        let hunted = self.hard.iter().filter(|case| case.is_unsaved());
        let mut failures = hunted.map(|case| runnable.play(&case.input, &case.expected, runnable.terms.limits.time));
        Ok(failures.find_map(Result::transpose).transpose()?.is_none())
    }

    /// These results, or those with arithmetic that wraps, if that answers the first case that overflowed.
    fn or_wrapping(&mut self, results: CaseResults, jobs: usize) -> Result<CaseResults> {
        let overflow = results.marks.iter().position(|mark| mark.overflowed).map(|at| self.cases[at].clone());
        match overflow.map(|case| self.wrapping(&results.runnable, &case)).transpose()?.flatten() {
            Some(wrapping) => run_cases(&wrapping, &self.cases, jobs),
            None => Ok(results),
        }
    }

    /// Later candidates meet this case first.
    fn rule_out(&mut self, case: Arc<Case>) {
        self.hard.insert(0, case);
        self.sample = Sample::new(&self.cases, &self.hard, &self.candidates.terms.comparison);
        for waiting in &mut self.waiting {
            *waiting = Screening::new(waiting.candidate.clone(), &self.sample.cases);
        }
    }

    /// The same reading with arithmetic that wraps, if that answers the case on which it overflowed.
    fn wrapping(&mut self, runnable: &Runnable, case: &Case) -> Result<Option<Runnable>> {
        let id = ReadingId { wraps: true, ..runnable.id.clone() };
        let Some(wrapping) = self.candidates.get(id)?.filter(|_| !runnable.id.wraps) else { return Ok(None) };
        // Wrapping often turns a mistake into an endless loop, which is waited for only once.
        let time = if self.has_waited && !case.is_unsaved() { PATIENCE[0] } else { runnable.terms.limits.time };
        Ok(wrapping.play(&case.input, &case.expected, time)?.is_none().then_some(wrapping))
    }

    /// Whether a reading that passes the sample would only excuse a bug, or is for the user to choose.
    fn is_an_excuse(&mut self, runnable: &Runnable, jobs: usize) -> Result<bool> {
        if self.candidates.is_for_the_user_to_choose(runnable) {
            tracing::info!("dropped {runnable}: only the challenge can allow it");
            self.excuse.get_or_insert_with(|| (runnable.clone(), IF_ALLOWED));
            return Ok(true);
        }
        let pace = self.budget.pace();
        let Some(plainer) = self.dropped.written_for(runnable, &self.cases, pace, jobs)? else { return Ok(false) };
        tracing::info!("dropped {runnable}: it is nearly right as {plainer}, and so was written for that");
        let liberties = plainer.liberties();
        self.waiting.retain(|later| later.candidate.caller().liberties() <= liberties);
        self.excuse.get_or_insert_with(|| (runnable.clone(), IF_NO_BUG));
        Ok(true)
    }

    /// The advice that names a `signature` under which it would pass, though that may not be chosen for it.
    pub(in crate::judge) fn excuse(&mut self, jobs: usize) -> Result<Option<String>> {
        let Some((excuse, when)) = self.excuse.clone() else { return Ok(None) };
        let passes = self.passes_hunted(&excuse)? && run_cases(&excuse, &self.cases, jobs)?.is_clean();
        let signature = excuse.signature();
        Ok(passes.then(|| format!("it would pass as `{signature}`{when}, give --signature '{signature}'")))
    }

    /// The nearest of those dropped, on all the cases. A plain one that is near comes before any other.
    fn nearest(&mut self, jobs: usize) -> Result<Option<CaseResults>> {
        let pace = self.budget.pace();
        let is_plain_near =
            self.dropped.nearest(Runnable::is_plain, pace, jobs)?.is_some_and(|it| it.results.is_near_miss());
        let is_wanted = |runnable: &Runnable| !is_plain_near || runnable.is_plain();
        let Some(Attempt { results, screened }) = self.dropped.nearest(is_wanted, pace, jobs)? else { return Ok(None) };
        let Some(candidate) = screened else { return Ok(Some(results.clone())) };
        if !results.is_clean() {
            candidate.pool.hand_over();
        }
        let whole = on_all_cases(results, &self.cases, jobs)?;
        let whole = self.or_wrapping(whole, jobs)?;
        let others = self.dropped.whole().filter(|other| is_wanted(&other.runnable));
        Ok([&whole].into_iter().chain(others).min_by_key(|results| results.nearness()).cloned())
    }
}
