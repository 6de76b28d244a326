//! A pasted text may be read in several ways. An answer settles among those that differ only in types and grouping.

use anyhow::Result;

use super::advice::{passing_at_a_glance, passing_the_cases_of};
use super::reading::{Chosen, identity_passes};
use super::{Judge, NoVerdict, Plan, Ruling};
use crate::course::Solution;

/// Where there is a reference, it settles the reading: the first in which it gives every case's result.
pub(super) fn by_the_reference(judge: &Judge, jobs: usize) -> Option<&Judge> {
    let is_unsettled = judge.hole.reference.is_some() && !judge.others.is_empty() && !suits_the_reference(judge, jobs);
    let other = is_unsettled.then(|| judge.plain_others().find(|other| suits_the_reference(other, jobs)))??;
    Some(judge.succeeded_by(other.hole.clone(), None))
}

fn suits_the_reference(judge: &Judge, jobs: usize) -> bool {
    judge.prepare(jobs).is_ok_and(|prepared| prepared.disputes.is_empty())
}

/// The ruling under a later reading of the tests, for a solution that fails the first. None if the first stands.
/// If it passes none, it was written for the first that it nearly passes.
pub(super) fn under_other_readings(
    judge: &Judge,
    solution: &Solution,
    first: Option<&Chosen>,
    (plan, jobs): (Option<&Plan<'_>>, usize),
) -> Result<Option<Ruling>> {
    // One that is nearly right was written for those inputs, and is not excused by others.
    let is_near_miss = first.is_some_and(|chosen| chosen.results.is_near_miss());
    let has_same_inputs = |other: &Judge| {
        judge.hole.cases.iter().all(|case| other.hole.cases.iter().any(|theirs| theirs.input == case.input))
    };
    // The text's own second version of its tests is no excuse.
    let is_a_version = |judge: &Judge| judge.hole.pasted.as_ref().is_some_and(|tests| tests.is_other_version);
    let is_other_version = |other: &Judge| is_a_version(judge) || is_a_version(other);
    let has_looped = first.is_some_and(|chosen| chosen.results.has_timed_out());
    let has_reference = judge.hole.reference.is_some();
    let limit = judge.time_limit(plan);
    let mut meant = None;
    for (at, other) in judge.others.iter().enumerate() {
        let Some(tests) = &other.hole.pasted else { continue };
        tracing::info!("reading {} of the tests: {}", tests.number, tests.summary);
        let passes_the_cases = || match has_reference {
            true => passing_the_cases_of(other.hole.clone(), judge, solution, jobs).is_some(),
            false => passing_at_a_glance(other, solution, jobs).is_some(),
        };
        if tests.is_looser && passes_the_cases() {
            return Ok(Some(Ruling::Withheld(NoVerdict::LooserReading(tests.clone()))));
        }
        let may_be_meant = !tests.is_looser && (!is_near_miss || has_same_inputs(other) || is_other_version(other));
        if !may_be_meant || (has_looped || has_reference) && !passes_the_cases() {
            continue;
        }
        if has_reference && !suits_the_reference(other, jobs) {
            let why = format!("it takes the tests as {}, and the reference does not", tests.summary);
            return Ok(Some(Ruling::Withheld(NoVerdict::Because(why + "; give one that does, or none"))));
        }
        // After a near miss only a pass counts, so the nearest call is not looked for.
        let chosen = match is_near_miss {
            true => other.passing(solution, limit, jobs),
            false => other.choose(solution, limit, jobs).map(Result::ok),
        };
        let Ok(Some(chosen)) = chosen else { continue };
        // Cutting the inputs up may be all that the challenge asks for.
        if identity_passes(&chosen.results.runnable, &chosen.results.cases)? && !has_same_inputs(other) {
            continue;
        }
        if chosen.results.is_clean() {
            meant = Some((at, chosen));
            break;
        } else if chosen.results.is_near_miss() {
            meant.get_or_insert((at, chosen));
        }
    }
    let Some((at, chosen)) = meant else { return Ok(None) };
    let mut ruling = judge.others[at].rule_on(chosen, plan, jobs)?;
    if let Ruling::Judged(judgement) = &mut ruling {
        judgement.other_reading = Some(at);
    }
    Ok(Some(ruling))
}
