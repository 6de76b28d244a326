//! Trying a way to call a solution on a few cases, to see whether it is worth trying on all. It decides no verdict.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::candidates::Candidate;
use super::convention::{Channel, Style};
use super::sample::spread;
use crate::course::Case;
use crate::input::value::Value;
use crate::judge::Mishap;
use crate::judge::compare::{Actual, Comparison, Sides};
use crate::judge::run::{CaseResults, Cases, Mark, Miss, Runnable, State, Unhurried, ask_some};
use crate::lang::Pool;
use crate::sandbox::{Allowance, End, Lack, Ran};

const SAMPLE: usize = 8;
/// A wrong reading may print without end.
const SPARE_OUTPUT: usize = 256 << 10;
/// A source that runs away under one call most likely does under the next, so that time counts so many times.
const RUNAWAY_WEIGHT: u32 = 3;

/// The cases that readings are screened on.
pub(super) struct Sample {
    pub(super) cases: Cases,
    /// The first few, which most readings fail. They hold one that silence does not pass, and a yes and a no where
    /// results are those.
    pub(super) opening: usize,
}

impl Sample {
    /// `hard` are those that have ruled a reading out, the latest first.
    pub(super) fn new(cases: &[Arc<Case>], hard: &[Arc<Case>], comparison: &Comparison) -> Sample {
        let sides = cases.iter().unique_by(|case| {
            (comparison.is_by_truth() || comparison.is_yes_or_no()) && comparison.is_yes(&case.expected)
        });
        let printed = cases.iter().find(|case| comparison.must_be_printed(&case.expected));
        let opening = hard.iter().take(1).chain(sides).chain(printed).cloned().unique_by(Arc::as_ptr).collect_vec();
        // The largest cases may be slow, and say no more.
        let smaller = spread(&cases[..cases.len().min(SAMPLE.max(cases.len() * 3 / 4))], SAMPLE);
        let all = opening.iter().chain(hard).cloned().chain(smaller).unique_by(Arc::as_ptr).collect();
        Sample { cases: all, opening: opening.len() }
    }
}

/// How a screening runs its cases.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// By the fastest way, giving up on a run after this long.
    Brief(Duration),
    /// Plainly, with the whole time limit.
    Whole,
}

/// A candidate, and its runs on the first cases of a sample.
pub(super) struct Screening {
    pub(super) candidate: Candidate,
    sample: Cases,
    /// None where the input has no form that it takes.
    runs: Vec<Option<Ran>>,
    /// What the last run to use something up has used up. No run follows one that is out of time.
    pub(super) lack: Option<Lack>,
}

impl Screening {
    pub(super) fn new(candidate: Candidate, sample: &Cases) -> Screening {
        Screening { candidate, sample: sample.clone(), runs: Vec::new(), lack: None }
    }

    /// Whether it has run so many cases, or has run out of time on one.
    pub(super) fn has_run(&self, count: usize) -> bool {
        self.runs.len() >= count || self.lack == Some(Lack::Time)
    }

    /// The CPU time that counts against a search. The calls that a warm process answers as it should are free.
    pub(super) fn cost(&self) -> Duration {
        let runs = self.runs.iter().flatten();
        if self.lack.is_some_and(|lack| lack != Lack::Time) {
            return RUNAWAY_WEIGHT * runs.map(|ran| ran.time).sum::<Duration>();
        }
        let takes_a_process = |ran: &&Ran| ran.end != End::Exit(0) || self.candidate.caller().needs_new_processes();
        runs.filter(takes_a_process).map(|ran| ran.time).sum()
    }

    fn record(&mut self, ran: Option<Ran>) {
        let lack = ran.as_ref().and_then(|ran| match self.candidate.caller().take(&ran.stdout, ran.end).1 {
            Some(Mishap::Error(error)) => ran.lack().or(Lack::named_in(error.as_bytes())),
            _ => ran.lack(),
        });
        self.lack = lack.or(self.lack);
        self.runs.push(ran);
    }

    /// Whether a plain run bears out that the source cannot be read, so that no form of input will help.
    pub(super) fn does_not_parse(&self) -> bool {
        let errors = &self.candidate.caller().build.parse_errors;
        self.runs.iter().flatten().any(|ran| ran.stdout.is_empty() && ran.complains_of(errors))
    }

    pub(super) fn has_printed(&self) -> bool {
        self.runs.iter().flatten().any(|ran| self.candidate.caller().has_printed(&ran.stdout))
    }

    /// Only plain runs show why a program that reads a board has failed, and they are too dear to make twice.
    pub(super) fn runs_plainly(&self, pace: Pace) -> bool {
        matches!(pace, Pace::Whole) || self.candidate.caller().id.convention.style == Style::Text
    }

    pub(super) fn run(&mut self, count: usize, pace: Pace, jobs: usize) -> Result<()> {
        Screening::run_all(std::slice::from_mut(self), count, pace, jobs)
    }

    /// Runs each, all of one build, on the first cases in one batch. It ends early at a run that is out of time.
    pub(super) fn run_all(screenings: &mut [Screening], count: usize, pace: Pace, jobs: usize) -> Result<()> {
        let (first, sample) = (&screenings[0], screenings[0].sample.clone());
        let caller = first.candidate.caller();
        let (pool, state) = match first.runs_plainly(pace) {
            // A fresh process needs no resetting, which may also give a call less stack.
            true => (&Pool::new(Arc::new(Unhurried(caller.build.program.clone()))), State::Kept),
            false => (&*first.candidate.pool, State::Afresh),
        };
        let (mut owners, mut requests) = (Vec::new(), Vec::new());
        for (at, screening) in screenings.iter().enumerate().filter(|(_, screening)| !screening.has_run(count)) {
            let fullest = screening.candidate.caller().with_channel(Channel::Argument(0));
            requests.extend(sample[screening.runs.len()..count].iter().map(|case| fullest.request(&case.input, state)));
            owners.resize(requests.len(), at);
        }
        let room = |case: &Arc<Case>| {
            let spare = SPARE_OUTPUT + 16 * (case.input.text.len() + case.expected.text().len());
            caller.allowance(&case.expected).output.min(spare)
        };
        let limit = caller.terms.limits.time;
        let time = if let Pace::Brief(time) = pace { time.min(limit) } else { limit };
        let allowance = Allowance::new(time, sample[..count].iter().map(room).max().unwrap_or(0));
        let runs = ask_some(requests, |requests| pool.run_on(jobs, requests, allowance))?;
        for (at, ran) in owners.into_iter().zip(runs) {
            if screenings[at].lack == Some(Lack::Time) {
                break;
            }
            screenings[at].record(ran);
        }
        Ok(())
    }

    /// How it has done so far, for each place that its result may be in, each way to say yes and no, and to count.
    pub(super) fn results(&self) -> Result<Vec<CaseResults>> {
        let mut all = Vec::new();
        for reading in &self.candidate.readings {
            for (sides, &offset) in iproduct!(self.sides(reading), reading.terms.comparison.offsets()) {
                let mut runnable = reading.clone();
                (runnable.id.sides, runnable.id.offset) = (sides, offset);
                all.push(self.results_of(runnable)?);
            }
        }
        Ok(all)
    }

    fn actuals<'a>(&'a self, runnable: &'a Runnable) -> impl Iterator<Item = (&'a Case, Actual<'a>)> {
        let actual = |ran: &'a Option<Ran>| ran.as_ref().and_then(|ran| runnable.take(&ran.stdout, ran.end).0);
        self.sample.iter().zip(&self.runs).filter_map(move |(case, ran)| Some((&**case, actual(ran)?)))
    }

    fn sides(&self, runnable: &Runnable) -> Vec<Sides> {
        let comparison = &runnable.terms.comparison;
        if !comparison.lets_sides_be_chosen() {
            return vec![Sides::Truthy];
        }
        comparison.sides_for([true, false].map(|side| {
            let said = self.actuals(runnable).find(|(case, _)| comparison.is_yes(&case.expected) == side);
            said.map(|(_, actual)| actual.identity(runnable.coercion()))
        }))
    }

    /// A function that never prints, or never changes an argument, has no result there. Nor has a shell function in
    /// its status, if it prints and always ends alike.
    fn is_in_use(&self, runnable: &Runnable) -> bool {
        let channel = runnable.id.convention.channel;
        let shows_use = |(case, actual): (&Case, Actual<'_>)| match (actual, channel) {
            (Actual::Value(left, _), Channel::Argument(at)) => {
                let as_reported = |given: &Value| runnable.terms.comparison.with_plain_fractions(given.clone());
                runnable.values(&case.input).is_some_and(|given| given.get(at).map(as_reported) != Some(left))
            }
            (actual, _) => matches!(actual, Actual::Printed([_, ..])),
        };
        match channel {
            Channel::Printed | Channel::Argument(_) if runnable.is_function() => self.actuals(runnable).any(shows_use),
            Channel::Returned if runnable.build.habits.ends_with_a_test && self.has_printed() => {
                !self.actuals(runnable).map(|(_, actual)| actual.identity(runnable.coercion())).all_equal()
            }
            _ => true,
        }
    }

    pub(super) fn results_of(&self, runnable: Runnable) -> Result<CaseResults> {
        let (cases, mut marks, mut first) = (self.sample.clone(), Vec::new(), None);
        let (is_in_use, mut marker) = (self.is_in_use(&runnable), runnable.clone());
        // It takes plain runs to learn how it ends when it prints, so that is left until it has.
        if !self.has_printed() {
            marker.ends_badly = Arc::new(false.into());
        }
        // Its first cases may be ones that need no work.
        for (case, ran) in cases.iter().zip(&self.runs).filter(|_| is_in_use || self.runs.len() < cases.len()) {
            let failure = match ran {
                Some(ran) => marker.verdict(&case.input, &case.expected, ran.clone())?,
                None => Some(runnable.unfit(&case.input, &case.expected)),
            };
            let mark = failure.as_ref().map_or(Mark::PASS, |failure| Mark::of(&runnable, failure));
            first =
                first.or(failure.filter(|_| mark.miss == Some(Miss::OtherValue)).map(|failure| (marks.len(), failure)));
            marks.push(mark);
        }
        if !is_in_use && (marks.is_empty() || marks.iter().any(|mark| mark.miss.is_some())) {
            (marks, first) = (vec![Mark::SILENT], None);
        }
        Ok(CaseResults { runnable, cases, marks, first })
    }
}
