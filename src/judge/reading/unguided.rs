//! A reading for inputs whose results nobody knows: the first plain one that gives results.

use anyhow::Result;

use super::candidates::{Candidate, Candidates};
use super::convention::{Channel, Convention};
use crate::course::{Case, Solution};
use crate::input::value::Value;
use crate::judge::compare::Actual;
use crate::judge::run::{Runnable, Terms};
use crate::judge::{Judge, NoVerdict, Ruling, no_verdict};
use crate::lang::drivers::protocol::shows_a_function;
use crate::sandbox::Ran;

/// A reading, and its run on each input, up to the first that fails.
pub(in crate::judge) type ReadingRuns = (Runnable, Vec<Ran>);

/// The hole's cases give only the inputs. An error ends the search with that build, as a later one might hide a bug.
pub(in crate::judge) fn first_with_results(
    Judge { hole, languages, .. }: &Judge,
    solution: &Solution,
    allows: fn(&Convention) -> bool,
) -> Result<Result<ReadingRuns, Ruling>> {
    if let Some(missing) = languages.lacks(&solution.code()) {
        return Ok(Err(Ruling::Withheld(NoVerdict::NotInstalled(missing))));
    }
    let terms = Terms::new(hole, None, languages.limits());
    let mut candidates = Candidates::of(solution, hole, &terms, languages).only(allows);
    let is_plain = |way: &Convention| {
        way.is_in_order() && way.conversions() == 0 && !way.style.spreads() && !way.has_other_place()
    };
    let (mut first, mut last_resort): (Option<ReadingRuns>, _) = (None, None);
    while first.as_ref().is_none_or(|(reading, runs)| runs.iter().all(|ran| reading.ends_well(ran)))
        && let Some(build) = candidates.next_build(Some(&hole.cases[0].input))?
    {
        let is_pinned = build.len() == 1;
        for Candidate { readings, .. } in build.iter().filter(|it| is_pinned || is_plain(&it.caller().id.convention)) {
            // The last asks for all that the others need.
            let (caller, fullest, mut runs) = (&readings[0], &readings[readings.len() - 1], Vec::new());
            for case in &hole.cases {
                if runs.last().is_none_or(|ran| readings.iter().any(|it| it.ends_well(ran))) {
                    runs.push(fullest.once(&case.input)?);
                }
            }
            let tells = |it: &&Runnable| hole.cases.iter().zip(&runs).any(|(case, ran)| has_result(it, case, ran));
            let last = &runs[runs.len() - 1];
            let reading = readings.iter().filter(|it| it.ends_well(last)).find(tells);
            let result = caller.take(&last.stdout, last.end).0.map(|it| it.plain());
            let wants_more = result.as_ref().and_then(Value::without_json).is_some_and(shows_a_function);
            let is_final = reading.is_some() && !wants_more || last.was_stopped();
            let tried = (reading.unwrap_or(caller).clone(), runs);
            if is_final {
                return Ok(Ok(tried));
            }
            if wants_more { &mut last_resort } else { &mut first }.get_or_insert(tried);
        }
    }
    Ok(first.or(last_resort).ok_or_else(|| no_verdict::review(languages, solution, candidates.refusal())))
}

fn has_result(reading: &Runnable, case: &Case, ran: &Ran) -> bool {
    match (reading.take(&ran.stdout, ran.end).0, reading.id.convention.channel) {
        (Some(Actual::Value(left, _)), Channel::Argument(at)) => {
            reading.values(&case.input).is_some_and(|given| given[at] != left)
        }
        (Some(Actual::Printed(printed)), _) => !printed.trim_ascii().is_empty(),
        (actual, _) => actual.is_some_and(|it| !matches!(it, Actual::Value(Value::Null, _))),
    }
}
