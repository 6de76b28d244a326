//! A reading for inputs whose results nobody knows: the first plain one that gives results.

use anyhow::Result;

use super::Candidates;
use super::convention::{Channel, Convention, Style};
use crate::course::{Case, Solution};
use crate::input::value::Value;
use crate::judge::compare::{Actual, Comparison};
use crate::judge::run::{Runnable, Terms};
use crate::judge::{Judge, NoVerdict, Ruling, no_verdict};
use crate::sandbox::Ran;

/// A reading, and its run on each input, up to the first that fails.
pub(in crate::judge) type Tried = (Runnable, Vec<Ran>);

/// The hole's cases give only the inputs. An error ends the search with that build, as a later one might hide a bug.
pub(in crate::judge) fn first_with_results(
    Judge { hole, languages, .. }: &Judge,
    solution: &Solution,
    allows: fn(&Convention) -> bool,
) -> Result<Result<Tried, Ruling>> {
    if let Some(missing) = languages.lacks(&solution.code()) {
        return Ok(Err(Ruling::Withheld(NoVerdict::NotInstalled(missing))));
    }
    let terms = Terms::new(hole, Comparison::new(hole, None), languages.limits());
    let mut candidates = Candidates::of(solution, hole, &terms, languages).only(allows);
    let is_plain = |way: &Convention| way.is_in_order() && way.conversions() == 0 && way.style != Style::ListSpread;
    let (mut failed, mut silent) = (None, None);
    while failed.is_none()
        && let Some(build) = candidates.next_build(Some(&hole.cases[0].input))?
    {
        let is_pinned = build.len() == 1;
        for candidate in build.iter().filter(|it| is_pinned || is_plain(&it.caller().id.convention)) {
            let (caller, mut runs) = (candidate.caller(), Vec::new());
            for case in &hole.cases {
                if runs.last().is_none_or(|ran| caller.ends_well(ran)) {
                    runs.push(caller.once(&case.input)?);
                }
            }
            let tells = |it: &&Runnable| hole.cases.iter().zip(&runs).any(|(case, ran)| has_result(it, case, ran));
            let reading = candidate.readings.iter().find(tells);
            let last = &runs[runs.len() - 1];
            let (ends_well, was_stopped) = (caller.ends_well(last), last.was_stopped());
            let tried = (reading.unwrap_or(caller).clone(), runs);
            match reading {
                _ if was_stopped => return Ok(Ok(failed.unwrap_or(tried))),
                Some(_) if ends_well => return Ok(Ok(tried)),
                _ if ends_well => silent.get_or_insert(tried),
                _ => failed.get_or_insert(tried),
            };
        }
    }
    Ok(failed.or(silent).ok_or_else(|| no_verdict::review(languages, solution, candidates.refusal())))
}

fn has_result(reading: &Runnable, case: &Case, ran: &Ran) -> bool {
    match (reading.take(&ran.stdout, ran.end).0, reading.id.convention.channel) {
        (Some(Actual::Value(left, _)), Channel::Argument(at)) => {
            reading.values(&case.input).is_some_and(|given| given[at] != left)
        }
        (actual, _) => !matches!(actual, Some(Actual::Value(Value::Null, _) | Actual::Printed([])) | None),
    }
}
