//! What may be why a solution fails. Advice never changes a verdict.

use std::time::Duration;

use super::reading::Chosen;
use super::{Judge, Verdict};
use crate::course::Solution;

/// The time limit for a try that can only give advice.
const GLANCE: Duration = Duration::from_secs(1);

pub(super) fn on_failure(judge: &Judge, chosen: &Chosen, jobs: usize) -> Option<String> {
    let is_worth_a_try = !chosen.results.is_clean() && chosen.results.count(Verdict::Timeout) == 0;
    let relative = is_worth_a_try.then(|| passing_relative(judge, &chosen.solution, jobs)).flatten();
    relative.or_else(|| chosen.chooser.lock().advice())
}

fn passes(judge: &Judge, solution: &Solution, jobs: usize) -> bool {
    let time = judge.languages.limits().time.min(GLANCE);
    matches!(judge.choose(solution, time, jobs), Ok(Ok(chosen)) if chosen.results.is_clean())
}

/// Names a related language in which the source passes the cases. That is no excuse, as a slip in one version
/// may be right in another.
fn passing_relative(judge: &Judge, solution: &Solution, jobs: usize) -> Option<String> {
    let language = solution.relatives().find(|relative| passes(judge, relative, jobs))?.language?;
    Some(format!("it passes the cases as {}; if that is meant, give --language {}", language.name, language.key))
}
