//! What would make a failing solution pass. Advice never changes a verdict.

use std::time::Duration;

use super::reading::Chosen;
use super::rules::Rule;
use super::{Judge, Judgement};
use crate::course::{Hole, Solution};

/// The time limit for a try that can only give advice.
pub(super) const GLANCE: Duration = Duration::from_secs(1);

pub(super) fn add(judgement: &mut Judgement, judge: &Judge, chosen: &Chosen, jobs: usize) {
    let finding = judgement.finding.as_ref();
    judgement.would_pass_with = finding.and_then(|it| Rule::that_would_pass(judge, chosen, &it.failure, jobs));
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
    let of_the_language = || chosen.chooser.lock().candidates.builds.advice().map(str::to_owned);
    judgement.advice = rule().or_else(excuse).or_else(relative).or_else(of_the_language);
}

pub(super) fn passes_at_a_glance(judge: &Judge, solution: &Solution, jobs: usize) -> bool {
    let time = judge.languages.limits().time.min(GLANCE);
    judge.languages.lacks(&solution.code()).is_none() && matches!(judge.passing(solution, time, jobs), Ok(Some(_)))
}

/// As `passes_at_a_glance`, on another hole's cases. Its reference is not built.
pub(super) fn passes_the_cases_of(hole: Hole, judge: &Judge, solution: &Solution, jobs: usize) -> bool {
    passes_at_a_glance(&Judge::new(hole.of_cases_alone(), judge.languages.clone()), solution, jobs)
}

/// The source in a related language in which it passes the cases. That is no excuse, as a slip in one version may be
/// right in another.
pub(super) fn passing_relative(judge: &Judge, chosen: &Chosen, jobs: usize) -> Option<Solution> {
    let is_worth_a_try = chosen.results.fails_in_time();
    chosen.solution.relatives().find(|relative| is_worth_a_try && passes_at_a_glance(judge, relative, jobs))
}
