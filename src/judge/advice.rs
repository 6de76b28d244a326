//! What would make a failing solution pass. Advice never changes a verdict.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::compare::Sides;
use super::reading::Chosen;
use super::rules::Rule;
use super::run::{CaseResults, ReadingId, Runnable, run_cases};
use super::{Judge, Judgement};
use crate::course::{Hole, Solution};

/// The time limit for a try that can only give advice.
pub(super) const GLANCE: Duration = Duration::from_secs(1);

/// The hunt's judgement, or else that of the cases, with the rule under which it would pass them.
///
/// Where it is far off, chance decides which reading is the nearest. So the one that would pass is shown in its place,
/// and may show that a stricter rule will do.
pub(super) fn with_a_rule(hunted: Option<Judgement>, judge: &Judge, chosen: &Chosen, jobs: usize) -> Result<Judgement> {
    let is_hunted = hunted.is_some();
    let judgement = hunted.map_or_else(|| chosen.results.judgement(), Ok)?;
    let rule_for = |results: &CaseResults, judgement: &Judgement| {
        Rule::that_would_pass(judge, &chosen.solution, (results, &judgement.finding.as_ref()?.failure), jobs)
    };
    let Some((rule, passing)) = rule_for(&chosen.results, &judgement) else { return Ok(judgement) };
    let nearest = &chosen.results.runnable;
    let is_meant = judgement.is_far_off
        && !is_hunted
        && rule != Rule::Sequence
        && passing.id.convention != nearest.id.convention
        && passing.liberties() == 0;
    if is_meant {
        let id = ReadingId { sides: Sides::Truthy, offset: 0, ..passing.id };
        let results =
            run_cases(&Runnable { id, terms: nearest.terms.clone(), ..passing }, &chosen.results.cases, jobs)?;
        let meant = results.judgement()?;
        if let Some((rule, _)) = rule_for(&results, &meant) {
            return Ok(Judgement { would_pass_with: Some(rule), ..meant });
        }
    }
    Ok(Judgement { would_pass_with: Some(rule), ..judgement })
}

pub(super) fn add(judgement: &mut Judgement, judge: &Judge, chosen: &Chosen, jobs: usize) {
    let excuse = || chosen.chooser.lock().excuse(jobs).ok()?;
    let rule = || {
        let pair = || chosen.results.fails_in_time().then(|| Rule::pair_that_would_pass(judge, chosen, jobs))?;
        let flags = judgement.would_pass_with.map(|rule| rule.to_string()).or_else(pair)?;
        Some(format!("it passes the cases with {flags}; give that if the challenge allows it"))
    };
    let relative = || {
        let language = (!chosen.solution.is_posted()).then(|| passing_relative(judge, chosen, jobs))??.language?;
        Some(format!("it passes the cases as {}; if that is meant, give --language {}", language.name, language.key))
    };
    let of_the_language = || {
        let errors = &chosen.results.runnable.build.parse_errors;
        let is_said = judgement.finding.as_ref().is_some_and(|it| it.failure.ran.complains_of(errors));
        chosen.chooser.lock().candidates.builds.advice().filter(|_| !is_said).map(|it| it.split_whitespace().join(" "))
    };
    judgement.advice = rule().or_else(excuse).or_else(relative).or_else(of_the_language);
}

pub(super) fn passing_at_a_glance(judge: &Judge, solution: &Solution, jobs: usize) -> Option<Runnable> {
    let time = judge.languages.limits().time.min(GLANCE);
    let passing = judge.languages.lacks(&solution.code()).is_none().then(|| judge.passing(solution, time, jobs))?;
    Some(passing.ok()??.results.runnable)
}

/// As `passing_at_a_glance`, on another hole's cases. Its reference is not built.
pub(super) fn passing_the_cases_of(hole: Hole, judge: &Judge, solution: &Solution, jobs: usize) -> Option<Runnable> {
    passing_at_a_glance(&Judge::new(hole.of_cases_alone(), judge.languages.clone()), solution, jobs)
}

/// The source in a related language in which it passes the cases. That is no excuse, as a slip in one version may be
/// right in another.
pub(super) fn passing_relative(judge: &Judge, chosen: &Chosen, jobs: usize) -> Option<Solution> {
    let is_worth_a_try = chosen.results.fails_in_time();
    chosen.solution.relatives().find(|relative| is_worth_a_try && passing_at_a_glance(judge, relative, jobs).is_some())
}
