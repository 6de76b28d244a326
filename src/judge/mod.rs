//! Deciding verdicts. It prints nothing, and knows no language by name.
//!
//! A verdict has four steps: prepare the hole, choose a reading, hunt, conclude.

mod advice;
mod compare;
mod demonstration;
pub(crate) mod formula;
mod hunt;
mod judgement;
mod no_verdict;
mod once;
mod oracle;
mod other_readings;
mod prepared;
mod reading;
pub(crate) mod round;
mod rules;
mod run;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

pub(crate) use compare::{Difference, Spot};
pub(crate) use demonstration::Demonstration;
pub(crate) use hunt::{HuntStats, Plan, small_inputs};
pub(crate) use judgement::{Ballots, Failure, Finding, Judgement, Mishap, Origin, Ruling, Suspicion, Verdict};
pub(crate) use no_verdict::NoVerdict;
pub(crate) use once::Shown;
use prepared::Prepared;
use reading::{Candidates, Choice, Chooser, Chosen};
pub(crate) use round::{Event, Outcome, Round, SharedRun, rank};
use run::{CaseResults, Terms};

use crate::course::settings::Forbidden;
use crate::course::{Hole, Solution};
use crate::input::{Expected, Input};
use crate::lang::{Languages, Refusal};
use crate::sandbox::{Limits, interrupt};
use crate::text::position;

/// The judge of one hole, for the command line and for `cargo test` alike.
pub(crate) struct Judge {
    pub(crate) hole: Hole,
    pub(crate) languages: Arc<Languages>,
    /// One for each later reading of pasted tests.
    others: Vec<Judge>,
    /// The judge of the same hole under a rule that a thread has settled.
    successor: OnceLock<Box<Judge>>,
    /// Only where each trial of a test run is a process of its own.
    pub(crate) shared: Option<SharedRun>,
    prepared: OnceLock<Result<Prepared, String>>,
}

impl Judge {
    pub(crate) fn new(mut hole: Hole, languages: Arc<Languages>) -> Judge {
        let readings = std::mem::take(&mut hole.other_readings);
        let judge_of = |other: Hole| {
            Judge::new(Hole { thread: hole.thread.clone(), settled: hole.settled.clone(), ..other }, languages.clone())
        };
        let others = readings.into_iter().map(judge_of).collect();
        Judge { hole, languages, others, successor: OnceLock::new(), shared: None, prepared: OnceLock::new() }
    }

    /// The cases, then a hunt if there is a plan for one.
    pub(crate) fn judge(&self, solution: &Solution, plan: Option<&Plan<'_>>, jobs: usize) -> Result<Ruling> {
        if let Some(ruling) = self.forbidden(solution) {
            return Ok(ruling);
        }
        let chosen = self.choose(solution, self.time_limit(plan), jobs)?;
        if !chosen.as_ref().is_ok_and(|chosen| chosen.results.is_clean())
            && let Some(ruling) =
                other_readings::under_other_readings(self, solution, chosen.as_ref().ok(), (plan, jobs))?
        {
            return Ok(ruling);
        }
        chosen.map_or_else(Ok, |chosen| self.rule_on(chosen, plan, jobs))
    }

    fn time_limit(&self, plan: Option<&Plan<'_>>) -> Duration {
        plan.and_then(|plan| plan.time_limit).unwrap_or(self.languages.limits().time)
    }

    /// The last two steps.
    fn rule_on(&self, chosen: Chosen, plan: Option<&Plan<'_>>, jobs: usize) -> Result<Ruling> {
        // A post that is headed only "Python" may be in either version.
        let chosen = match chosen.solution.is_posted().then(|| advice::passing_relative(self, &chosen, jobs)).flatten()
        {
            Some(relative) => self.choose(&relative, self.time_limit(plan), jobs)?.unwrap_or(chosen),
            None => chosen,
        };
        let hunted = hunt::hunt(self, &chosen, plan, jobs)?;
        self.conclude(&chosen, hunted, jobs)
    }

    /// The judge of the reading of the tests that a judgement was made on.
    fn behind(&self, judgement: &Judgement) -> &Judge {
        judgement.other_reading.map_or(self, |at| &self.others[at])
    }

    /// Those of the later readings that are no looser than the first.
    fn plain_others(&self) -> impl Iterator<Item = &Judge> {
        self.others.iter().filter(|other| other.hole.pasted.as_ref().is_some_and(|tests| !tests.is_looser))
    }

    /// The ruling on a source that `forbid` rules out, which need not be run.
    fn forbidden(&self, Solution { source, settings, .. }: &Solution) -> Option<Ruling> {
        let Forbidden(pattern) = self.hole.settings.forbid.as_ref()?;
        let text = settings.encoding.unwrap_or_default().shown(&source.code);
        let found = pattern.find(&text)?;
        let why = format!("`{}` is forbidden, as it matches `{pattern}`", found.as_str().replace('\n', "\\n"));
        let refusal = Refusal::outright(Some(position(text.as_bytes(), found.start())), why);
        Some(Judgement { is_forbidden: true, ..Judgement::refused(refusal) }.into())
    }

    /// Builds the hole's own programs and holds its cases against the reference, once.
    pub(crate) fn prepare(&self, jobs: usize) -> Result<&Prepared> {
        let prepared = self.prepared.get_or_init(|| Prepared::new(self, jobs).map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        prepared.as_ref().map_err(|message| anyhow!("{message}"))
    }

    /// The reading that passes the cases, or else the nearest. A solution that has none gets its ruling here.
    fn choose(&self, solution: &Solution, time: Duration, jobs: usize) -> Result<Result<Chosen, Ruling>> {
        let mut chooser = self.chooser(solution, time, jobs)?;
        let chosen = self.first_choice(solution, &mut chooser, jobs)?.map(|it| Chosen::new(solution, it, chooser));
        Ok(chosen.map_err(|ruling| no_verdict::review(&self.languages, solution, ruling)))
    }

    /// The first reading that passes the cases, if any does.
    fn passing(&self, solution: &Solution, time: Duration, jobs: usize) -> Result<Option<Chosen>> {
        let mut chooser = self.chooser(solution, time, jobs)?;
        Ok(chooser.next_passing(jobs)?.map(|results| Chosen::new(solution, results, chooser)))
    }

    fn chooser(&self, solution: &Solution, time: Duration, jobs: usize) -> Result<Chooser> {
        let Prepared { terms, fair, .. } = self.prepare(jobs)?;
        ensure!(
            !fair.is_empty(),
            "{}: no cases that a solution can be judged on; mend them, or add one of a size that it must handle",
            self.hole.place()
        );
        let terms = Terms { limits: Limits { time, ..terms.limits }, ..terms.clone() };
        Ok(Chooser::new(Candidates::of(solution, &self.hole, &terms, &self.languages), fair.clone()))
    }

    fn first_choice(&self, solution: &Solution, chooser: &mut Chooser, jobs: usize) -> Result<Choice> {
        match (self.languages.lacks(&solution.code()), &self.shared) {
            (Some(missing), _) => Ok(Err(Ruling::Withheld(NoVerdict::NotInstalled(missing)))),
            (_, Some(shared)) => shared.choose(solution, chooser, jobs),
            _ => chooser.choose(jobs),
        }
    }

    /// A solution that has passed the cases, in the same reading, perhaps under another time limit.
    fn resume(&self, judgement: &Judgement, time: Option<Duration>) -> Result<Chosen> {
        let (solution, id) = judgement.chosen.as_ref().context("it has no reading")?;
        let mut chooser = self.chooser(solution, time.unwrap_or(self.languages.limits().time), 1)?;
        let runnable = chooser.candidates.get(id.clone())?.context("it does not build again")?;
        Ok(Chosen::new(solution, CaseResults::passing(runnable, chooser.cases.clone()), chooser))
    }

    /// `flag` gives the same change to a lone answer, if any does.
    fn succeeded_by(&self, mut hole: Hole, flag: Option<String>) -> &Judge {
        hole.settled.extend(flag);
        let number = |hole: &Hole| hole.pasted.as_ref().map(|tests| tests.number);
        let others = [self].into_iter().chain(&self.others).filter(|other| number(&other.hole) != number(&hole));
        hole.other_readings =
            others.map(|other| Hole { settings: hole.settings.clone(), ..other.hole.clone() }).collect();
        self.successor.get_or_init(|| Box::new(Judge::new(hole, self.languages.clone())))
    }

    /// The verdict, unless the failure is not the solution's fault.
    fn conclude(&self, chosen: &Chosen, hunted: Option<Judgement>, jobs: usize) -> Result<Ruling> {
        if let Some(why) = no_verdict::beyond_unary(&chosen.results) {
            return Ok(Ruling::Withheld(why));
        }
        let mut judgement = advice::with_a_rule(hunted, self, chosen, jobs)?;
        judgement.pinned.language = judgement.pinned.language.or_else(|| chosen.solution.settings.language.clone());
        judgement.time_on_cases = chosen.took;
        judgement.chosen = Some((chosen.solution.clone(), chosen.results.runnable.id.clone()));
        if judgement.verdict() != Verdict::Pass {
            advice::add(&mut judgement, self, chosen, jobs);
        }
        let mut ruling = no_verdict::review(&self.languages, &chosen.solution, judgement.into());
        if let Ruling::Judged(judgement) = &mut ruling
            && let Some(suspicion) = self.doubt_of_the_tests(judgement)
        {
            judgement.finding.iter_mut().for_each(|finding| finding.suspicion = Some(suspicion.clone()));
        }
        Ok(ruling)
    }

    /// A guess at the tests needs evidence: a case that passes, a rule under which all do, a reference, or a thread.
    fn doubt_of_the_tests(&self, judgement: &Judgement) -> Option<Suspicion> {
        let is_alone = self.hole.reference.is_none() && self.hole.thread.is_none();
        let passes_none = judgement.passes_no_case() && judgement.would_pass_with.is_none();
        let tests = self.hole.pasted.as_ref().filter(|tests| tests.is_slight && is_alone && passes_none)?;
        Some(Suspicion::SlightTests(tests.number))
    }
}

/// The reference's answer. A built-in one runs nothing, so the languages are not opened for it.
pub(crate) fn solve(hole: Hole, input: &Input, languages: impl FnOnce() -> Result<Arc<Languages>>) -> Result<Expected> {
    if let Some(puzzle) = hole.puzzle() {
        return oracle::Reference::solve(&puzzle, input)?;
    }
    let judge = Judge::new(hole, languages()?);
    judge.prepare(1)?.reference(&judge.hole)?.solve(input)?
}
