//! The judge of one hole, for the command line and for `cargo test` alike.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::cases::CaseResults;
use super::choice;
use super::generator::Generator;
use super::helper::{Helper, Role};
use super::hunt::{self, Matchup, Plan};
use super::judgement::{Finding, Judgement, Verdict};
use super::library;
use super::readings::Readings;
use super::reference::Reference;
use super::review::{Review, Standing};
use super::sample::{has_fractions, largest_result};
use super::shared::{SharedRun, results_cache};
use crate::course::Hole;
use crate::input::grid::draw::Boards;
use crate::input::value::domain::Typed;
use crate::input::{Domain, Expected, Input};
use crate::lang::build::cache::Key;
use crate::lang::{Languages, Refusal, Solution};
use crate::sandbox::interrupt;

/// The time limit for a try that can only give advice.
const GLANCE: Duration = Duration::from_secs(1);

pub(crate) struct Judge {
    pub(crate) hole: Hole,
    pub(crate) languages: Arc<Languages>,
    shared: SharedRun,
    /// Made on first need.
    review: OnceLock<Result<Review, String>>,
    legal: OnceLock<Result<Helper, String>>,
}

/// The reference's answer. A built-in one runs nothing, so the languages are not opened for it.
pub(crate) fn solve(hole: Hole, input: &Input, languages: impl FnOnce() -> Result<Arc<Languages>>) -> Result<Expected> {
    match hole.puzzle() {
        Some(puzzle) => puzzle.solve(input),
        None => Judge::new(hole, languages()?, SharedRun::default()).reference()?.solve(input),
    }
}

impl Judge {
    pub(super) fn new(hole: Hole, languages: Arc<Languages>, shared: SharedRun) -> Judge {
        Judge { hole, languages, shared, review: OnceLock::new(), legal: OnceLock::new() }
    }

    /// The cases, then a hunt if there is a plan for one.
    pub(crate) fn judge(&self, solution: &Solution, plan: Option<&Plan<'_>>, jobs: usize) -> Result<Judgement> {
        self.judge_within(self.languages.limits().time, solution, plan, jobs)
    }

    /// As `judge`, under another time limit.
    pub(crate) fn judge_within(
        &self,
        time: Duration,
        solution: &Solution,
        plan: Option<&Plan<'_>>,
        jobs: usize,
    ) -> Result<Judgement> {
        let mut readings = self.readings(solution, jobs)?;
        readings.terms.limits.time = time;
        let judgement = match self.run_cases(solution, &readings, jobs)? {
            Ok(results) => {
                let is_worth_a_try = !results.is_clean() && results.count(Verdict::Timeout) == 0;
                let relative = is_worth_a_try.then(|| self.passing_relative(solution, jobs)).flatten();
                let judgement = self.conclude(&readings, results, plan, jobs)?;
                if relative.is_some() {
                    return Ok(Judgement { advice: relative, ..judgement });
                }
                judgement
            }
            Err(refusal) => Judgement::refused(refusal),
        };
        library::ensure_none_is_missing(solution, &judgement).map(|()| judgement)
    }

    /// Names a related language in which the source passes the cases. That is no excuse, as a slip in one version
    /// may be right in another.
    fn passing_relative(&self, solution: &Solution, jobs: usize) -> Option<String> {
        let passes = |relative: &Solution| -> Result<bool> {
            let mut readings = self.readings(relative, jobs)?;
            readings.terms.limits.time = readings.terms.limits.time.min(GLANCE);
            Ok(choice::choose(&readings, &self.review(jobs)?.fair, jobs)?.is_ok_and(|results| results.is_clean()))
        };
        let language = solution.relatives().find(|relative| passes(relative).unwrap_or(false))?.language?;
        Some(format!("it passes the cases as {}; if that is meant, give --language {}", language.name, language.key))
    }

    /// How the reference's answer differs from a case's output, if it does.
    pub(crate) fn dispute(&self, case: usize, jobs: usize) -> Result<Option<&Finding>> {
        Ok(if let Standing::Disputed(finding) = &self.review(jobs)?.standings[case] { Some(finding) } else { None })
    }

    /// Those of a hunt's first inputs that are no larger than the largest case.
    pub(crate) fn small_inputs(&self, seed: u64, count: u64) -> Result<Vec<Input>> {
        let (domain, largest) = (
            self.domain(b"")?,
            self.review(1)?.fair.iter().filter(|case| !case.is_extreme()).map(|case| case.input.size()).max(),
        );
        let drawn = (0..count).map(|number| domain.draw(seed, number));
        drawn.filter(|input| !input.as_ref().is_ok_and(|input| Some(input.size()) > largest)).collect()
    }

    pub(super) fn review(&self, jobs: usize) -> Result<&Review> {
        let make = || Review::of(&self.hole, &self.languages, &self.shared, jobs).map_err(|error| format!("{error:#}"));
        let review = self.review.get_or_init(make);
        interrupt::check()?;
        review.as_ref().map_err(|message| anyhow!("{message}"))
    }

    fn reference(&self) -> Result<&dyn Reference> {
        let advice = || {
            format!(
                "{} has no reference; name one in {}/hole.toml, or with --reference",
                self.hole.name,
                self.hole.place()
            )
        };
        self.review(1)?.reference.as_deref().with_context(advice)
    }

    fn legal(&self) -> Result<Option<&Helper>> {
        let Some(legal) = &self.hole.legal else { return Ok(None) };
        let made = self.legal.get_or_init(|| {
            Helper::new(Role::Legal, legal, &self.hole, &self.languages).map_err(|error| format!("{error:#}"))
        });
        made.as_ref().map(Some).map_err(|message| anyhow!("{message}"))
    }

    /// The constants in `source` are worth trying as values.
    fn domain(&self, source: &[u8]) -> Result<Box<dyn Domain + '_>> {
        match (&self.hole.rules, &self.hole.generator) {
            (Some(rules), _) => Ok(Box::new(Boards::new(rules))),
            (_, Some(generator)) => Ok(Box::new(Generator::new(generator, &self.hole, &self.languages)?)),
            _ if self.hole.is_typed => {
                let cases =
                    self.hole.cases.iter().filter_map(|case| case.input.arguments()).map(<[_]>::to_vec).collect();
                let sources =
                    Vec::from_iter(self.hole.programs().map(|program| &program.source.code[..]).chain([source]));
                Ok(Box::new(Typed::new(self.hole.shapes()?, cases, &sources)))
            }
            _ => match self.hole.guessed_boards().and_then(|guess| guess.rules()) {
                Some(rules) => Ok(Box::new(Boards::new(&rules))),
                None => bail!("{} cannot be hunted", self.hole.name),
            },
        }
    }

    /// Changes when the inputs that are drawn do, or their answers. Typed ones depend on the cases and the source.
    fn identity(&self, source: &[u8]) -> String {
        if self.hole.is_typed { Key::new(&self.hole.stamp()).with(source).hex() } else { self.hole.identity() }
    }

    pub(super) fn readings(&self, solution: &Solution, jobs: usize) -> Result<Readings> {
        Ok(Readings::of(solution, &self.hole, &self.review(jobs)?.terms, &self.languages))
    }

    pub(super) fn run_cases(
        &self,
        solution: &Solution,
        readings: &Readings,
        jobs: usize,
    ) -> Result<Result<CaseResults, Refusal>> {
        let (cases, folder) = (&self.review(jobs)?.fair, self.hole.place());
        ensure!(
            !cases.is_empty(),
            "{folder}: no cases that a solution can be judged on; mend them, or add one of a size that it must handle"
        );
        let chosen = self.shared.choose(solution, readings, cases, jobs)?;
        if !chosen.as_ref().is_ok_and(|results| results.is_clean() || results.merit().0 > 0) {
            readings.ensure_callable()?;
        }
        Ok(chosen)
    }

    /// Goes on from the cases. A failure stands unless another reading of the solution answers
    /// it and every other input rightly, and then the hunt starts again with that reading.
    pub(super) fn conclude(
        &self,
        readings: &Readings,
        mut results: CaseResults,
        plan: Option<&Plan<'_>>,
        jobs: usize,
    ) -> Result<Judgement> {
        let mut failures = Vec::new();
        loop {
            let mut judgement = Judgement { advice: readings.advice(), ..results.judgement()? };
            let is_guess = self.hole.needs_a_guess();
            let is_wanted = |plan: &&Plan<'_>| {
                self.hole.no_hunt().is_none()
                    && (plan.guesses || !is_guess)
                    && (results.is_clean() || plan.shrinks_cases)
            };
            let Some(plan) = plan.filter(is_wanted) else { return Ok(judgement) };
            let domain = &*self.domain(&readings.source)?;
            let mut runnable = results.runnable.clone();
            runnable.terms.forgives_rounding = judgement.finding.is_none() && has_fractions(&results.cases);
            let matchup = Matchup {
                runnable: &runnable,
                reference: self.reference()?,
                domain,
                legal: self.legal()?,
                is_guess,
                largest_result: largest_result(&results.cases, runnable.build.habits).filter(|_| is_guess),
                memo: &results_cache(),
                identity: &self.identity(&readings.source),
                cases: &results.cases,
            };
            if let Some(finding) = judgement.finding.take() {
                return Ok(Judgement {
                    finding: Some(hunt::shrink(&matchup, finding, plan.shrink_time)?),
                    ..judgement
                });
            }
            let (stats, finding) = hunt::hunt(&matchup, plan, jobs)?;
            (judgement.hunt, judgement.finding) = (Some(stats), finding);
            let Some(finding) = &judgement.finding else { return Ok(judgement) };
            failures.push(finding.failure.clone());
            match choice::another(readings, &results, &failures, jobs)? {
                Some(other) => results = other,
                None => return Ok(judgement),
            }
        }
    }
}
