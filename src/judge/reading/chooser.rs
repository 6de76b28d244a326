//! The one chooser: the first reading that passes the cases, or else the nearest.
//!
//! Each candidate is screened on a few cases, briefly, as a wrong reading may loop. One that passes runs on all the
//! cases. Slow is not wrong, so those that were only cut short then get their whole time, until one runs out of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::candidates::{Candidate, Candidates};
use super::dropped::{Attempt, Dropped};
use super::screen::{Pace, Sample, Screening};
use crate::course::Solution;
use crate::course::{Case, Hole};
use crate::judge::run::{CaseResults, Cases, Mark, Miss, ReadingId, Runnable, Terms, run_cases};
use crate::judge::{Failure, NoVerdict, Ruling, Verdict};
use crate::lang::Languages;

/// The first few candidates of a build that seem to loop are given longer. After so many more, the rest are dropped.
const PATIENCE: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(100)];
const FEW_OVERRUNS: usize = 3;
const MOST_OVERRUNS: usize = 24;
/// One that passes this many cases before it is cut short gets its whole time at once.
const PROMISING: usize = 2;
/// So many calls are screened in one batch, which in some languages takes a build.
const LARGEST_BATCH: usize = 256;
/// So many may pass the sample and fail another case.
const MOST_FAILED: usize = 24;

pub(in crate::judge) struct Chooser {
    candidates: Candidates,
    pub(in crate::judge) cases: Cases,
    /// The cases and hunted inputs that have ruled a reading out, the latest first.
    hard: Vec<Arc<Case>>,
    sample: Sample,
    /// What is left of the build in hand, how many of its candidates have been screened, and how many ran over.
    waiting: VecDeque<Screening>,
    screened: usize,
    overruns: usize,
    cut_short: Vec<(Candidate, usize)>,
    /// Whether a run has used up the whole time limit, which is paid only once.
    has_waited: bool,
    dropped: Dropped,
}

impl Chooser {
    pub(in crate::judge) fn of(
        solution: &Solution,
        hole: &Hole,
        terms: &Terms,
        languages: &Languages,
        cases: Cases,
    ) -> Chooser {
        Chooser::new(Candidates::of(solution, hole, terms, languages), cases)
    }

    pub(in crate::judge) fn new(candidates: Candidates, cases: Cases) -> Chooser {
        Chooser {
            sample: Sample::new(&cases, &[], &candidates.terms.comparison),
            candidates,
            cases,
            hard: Vec::new(),
            waiting: VecDeque::new(),
            screened: 0,
            overruns: 0,
            cut_short: Vec::new(),
            has_waited: false,
            dropped: Dropped::default(),
        }
    }

    pub(in crate::judge) fn choose(&mut self, jobs: usize) -> Result<Result<CaseResults, Ruling>> {
        let chosen = match self.next_passing(jobs)? {
            None => self.nearest(jobs)?,
            passing => passing,
        };
        let passes_none =
            chosen.as_ref().is_none_or(|results| !results.is_clean() && results.nearness().share() == 0.0);
        if let Some(language) = self.candidates.builds.lacks_a_driver().filter(|_| passes_none) {
            let why = format!(
                "it looks like a function, and in {language} caddie runs only whole programs; add the code that calls it"
            );
            return Ok(Err(Ruling::Withheld(NoVerdict::Because(why))));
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
        tracing::info!("dropped {}: the hunt broke it", last.runnable);
        if !failure.earlier.is_empty() {
            return Ok(None);
        }
        let case = Arc::new(Case::unsaved(failure.input.clone(), failure.right.clone()));
        self.rule_out(case.clone());
        self.has_waited = true;
        if last.runnable.build.program.overflowed(&failure.ran)
            && let Some(wrapping) = self.wrapping(&last.runnable, &case)?
            && let Some(results) = self.try_all_cases(&wrapping, jobs)?
        {
            return Ok(Some(results));
        }
        self.next_passing(jobs)
    }

    /// The reading that another process chose.
    pub(in crate::judge) fn get(&mut self, id: ReadingId) -> Result<Option<Runnable>> {
        self.candidates.get(id)
    }

    pub(in crate::judge) fn advice(&self) -> Option<String> {
        self.candidates.builds.advice().map(str::to_owned)
    }

    fn next_passing(&mut self, jobs: usize) -> Result<Option<CaseResults>> {
        while self.open_a_build()? {
            let passing = if self.candidates.is_single() {
                let only = self.waiting.drain(..).next();
                only.map_or(Ok(None), |only| self.try_all_cases(only.candidate.caller(), jobs))?
            } else {
                let screening = self.screen_next()?;
                self.consider(screening, self.brief(), jobs)?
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
            let mut screening = [Screening::new(candidate, &self.sample)];
            Screening::run(&mut screening, self.sample.opening, Pace::Whole)?;
            let [screening] = screening;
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
        while self.waiting.is_empty() || self.overruns >= MOST_OVERRUNS {
            let Some(candidates) = self.candidates.next_build(&self.cases[0].input)? else { return Ok(false) };
            self.waiting = candidates.into_iter().map(|candidate| Screening::new(candidate, &self.sample)).collect();
            (self.screened, self.overruns) = (0, 0);
        }
        Ok(true)
    }

    fn brief(&self) -> Pace {
        Pace::Brief(PATIENCE[usize::from(self.overruns >= FEW_OVERRUNS)])
    }

    /// The next candidate, run on the sample's opening. A function's calls go in ever larger batches.
    fn screen_next(&mut self) -> Result<Screening> {
        let (pace, opening, waiting) = (self.brief(), self.sample.opening, self.waiting.make_contiguous());
        let batch = if waiting[0].candidate.caller().is_function() { self.screened.clamp(1, LARGEST_BATCH) } else { 1 };
        if !waiting[0].has_run(opening) {
            let is_alike = |other: &&Screening| Arc::ptr_eq(&other.candidate.pool, &waiting[0].candidate.pool);
            let batch = waiting.iter().take(batch).take_while(is_alike).count();
            Screening::run(&mut waiting[..batch], opening, pace)?;
        }
        self.screened += 1;
        Ok(self.waiting.pop_front().expect("a build is open"))
    }

    /// Goes on with a candidate that has run the opening, for as long as it passes.
    fn consider(&mut self, screening: Screening, pace: Pace, jobs: usize) -> Result<Option<CaseResults>> {
        let (mut all, mut screening) = (screening.results()?, [screening]);
        if all.iter().any(CaseResults::is_clean) && !screening[0].runs_plainly(pace) {
            Screening::run(&mut screening, self.sample.cases.len(), pace)?;
            all = screening[0].results()?;
        }
        let [screening] = screening;
        let (has_overrun, candidate) = (screening.has_overrun(), screening.candidate);
        self.overruns += usize::from(has_overrun);
        self.has_waited |= has_overrun && matches!(pace, Pace::Whole);
        let passes_before_slow = |results: &CaseResults| {
            (results.failed().map(|at| results.marks[at].miss).eq([Some(Miss::Slow)]))
                .then(|| results.count(Verdict::Pass))
        };
        let passes = all.iter().filter_map(passes_before_slow).max().filter(|_| matches!(pace, Pace::Brief(_)));
        if let Some(passes) = passes.filter(|&passes| passes < PROMISING || self.has_waited) {
            tracing::info!("put off {}: it is slow", candidate.caller());
            self.cut_short.push((candidate, passes));
            return Ok(None);
        }
        if all.iter().any(|results| results.marks.iter().any(|mark| mark.overflowed))
            && let Some(wrapping) = self.candidates.wrapping(&candidate)?
        {
            self.waiting.push_front(Screening::new(wrapping, &self.sample));
        }
        for results in all {
            if !(results.is_clean() || passes.is_some() && passes_before_slow(&results) == passes) {
                self.dropped.push(results, Some(&candidate));
            } else if !self.is_an_excuse(&results.runnable)? {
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
        for hunted in self.hard.iter().filter(|case| case.is_unsaved()) {
            if runnable.play(&hunted.input, &hunted.expected, runnable.terms.limits.time)?.is_some() {
                return Ok(None);
            }
        }
        let results = self.run_cases(runnable, jobs)?;
        let Some(at) = results.failed().next() else { return Ok(Some(results)) };
        // No other way to hand over the arguments makes a function reusable.
        if results.first.as_ref().is_some_and(|(_, failure)| !failure.earlier.is_empty()) {
            let entry = runnable.id.convention.entry;
            self.waiting.retain(|later| later.candidate.caller().id.convention.entry != entry);
        }
        self.has_waited |= results.count(Verdict::Timeout) > 0;
        self.rule_out(self.cases[at].clone());
        self.dropped.push(results, None);
        Ok(None)
    }

    fn run_cases(&mut self, runnable: &Runnable, jobs: usize) -> Result<CaseResults> {
        let results = run_cases(runnable, &self.cases, jobs)?;
        let overflow = results.marks.iter().position(|mark| mark.overflowed).map(|at| self.cases[at].clone());
        match overflow.map(|case| self.wrapping(runnable, &case)).transpose()?.flatten() {
            Some(wrapping) => run_cases(&wrapping, &self.cases, jobs),
            None => Ok(results),
        }
    }

    /// Later candidates meet this case first.
    fn rule_out(&mut self, case: Arc<Case>) {
        self.hard.insert(0, case);
        self.sample = Sample::new(&self.cases, &self.hard, &self.candidates.terms.comparison);
        for waiting in &mut self.waiting {
            *waiting = Screening::new(waiting.candidate.clone(), &self.sample);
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

    /// An answer that mostly works on a list of numbers was written for one. That it also passes on their texts,
    /// where "0" is truthy, does not excuse its fault.
    fn is_an_excuse(&mut self, runnable: &Runnable) -> Result<bool> {
        let sample = self.sample.cases.clone();
        let arguments = Vec::from_iter(sample.iter().filter_map(|case| case.input.arguments()));
        let is_plain = |runnable: &Runnable| !runnable.id.convention.reforms_numbers(&arguments);
        if is_plain(runnable) {
            return Ok(false);
        }
        // Half of all yes-or-no cases pass by chance.
        let enough = if runnable.terms.comparison.is_by_truth() { 0.75 } else { 0.5 };
        let pace = self.brief();
        let plainer = self.dropped.nearest(is_plain, enough, pace)?.map(|attempt| &attempt.results);
        let Some(plainer) = plainer.filter(|plainer| plainer.nearness().share() >= enough) else { return Ok(false) };
        tracing::info!("dropped {runnable}: it was written for {}", plainer.runnable);
        self.waiting.retain(|later| is_plain(later.candidate.caller()));
        Ok(true)
    }

    /// The nearest of those dropped, on all the cases.
    fn nearest(&mut self, jobs: usize) -> Result<Option<CaseResults>> {
        let pace = self.brief();
        if let Some(Attempt { results, screened: Some(candidate) }) = self.dropped.nearest(|_| true, 0.5, pace)? {
            candidate.pool.hand_over();
            let screened = results.clone();
            let whole = self.complete(&screened, jobs)?;
            return Ok([&whole]
                .into_iter()
                .chain(self.dropped.nearest_whole())
                .min_by_key(|it| it.nearness())
                .cloned());
        }
        Ok(self.dropped.nearest_whole().cloned())
    }

    /// A screened reading's results on all the cases. A timeout that it has had is not waited for again.
    fn complete(&mut self, screened: &CaseResults, jobs: usize) -> Result<CaseResults> {
        let stuck = screened.failed().next().filter(|&at| screened.marks[at].verdict == Verdict::Timeout);
        let stuck = stuck.and_then(|at| self.cases.iter().position(|case| Arc::ptr_eq(case, &screened.cases[at])));
        let Some(stuck) = stuck else { return self.run_cases(&screened.runnable, jobs) };
        let mut results = run_cases(&screened.runnable, &self.cases[..stuck].into(), jobs)?;
        results.marks.extend((results.count(Verdict::Timeout) == 0).then_some(Mark::TIMEOUT));
        Ok(CaseResults { cases: self.cases.clone(), ..results })
    }
}
