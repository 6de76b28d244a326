//! Letting the cases choose among a solution's readings.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::cases::{CaseResults, Cases};
use super::judgement::{Failure, Verdict};
use super::marking::run_cases;
use super::readings::Readings;
use super::runnable::{ReadingId, Runnable};
use crate::course::Case;
use crate::lang::Refusal;

/// A wrong reading may loop, so while there are several each gets this share of the time limit.
const BRIEF: u32 = 20;
/// After this many readings that loop at once, the solution itself is taken to loop.
const MOST_LOOPING: usize = 6;
/// A reading that passes this many cases before it is cut short gets its full time at once.
const PROMISING: usize = 2;

/// The first reading that passes, or else the nearest.
pub(super) fn choose(readings: &Readings, cases: &Cases, jobs: usize) -> Result<Result<CaseResults, Refusal>> {
    let limit = readings.terms.limits.time;
    let brief = if readings.is_single() { limit } else { limit / BRIEF };
    // Each has its turn, so that of two that are equally near the likelier is taken.
    let (mut finished, mut cut_short) = (Vec::new(), Vec::new());
    let mut has_waited = false;
    for turn in 0.. {
        let Some(runnable) = readings.next(cases)? else { break };
        let mut results = try_reading(readings, &runnable, cases, brief, jobs)?;
        let mut is_cut_short = brief < limit && results.count(Verdict::Timeout) > 0;
        if is_cut_short && !has_waited && !is_wrong_anyway(&results) && results.count(Verdict::Pass) >= PROMISING {
            results = try_reading(readings, &results.runnable, cases, limit, jobs)?;
            (is_cut_short, has_waited) = (false, results.count(Verdict::Timeout) > 0);
        }
        if results.is_clean() {
            return Ok(Ok(results));
        }
        // No other way to hand over the arguments makes a function reusable.
        if results.first.as_ref().is_some_and(|(_, failure)| !failure.earlier.is_empty()) {
            readings.drop_entry(&results.runnable.id);
        }
        results.failed().take(1).for_each(|at| readings.rule_out(cases[at].clone()));
        if is_cut_short { &mut cut_short } else { &mut finished }.push((turn, results));
        if cut_short.iter().filter(|(_, results)| has_waited || results.count(Verdict::Pass) == 0).count()
            >= MOST_LOOPING
        {
            break;
        }
    }
    // Slow is not wrong: those cut short get their full time, until one really runs out of it.
    cut_short.sort_by_key(|(_, results)| (is_wrong_anyway(results), Reverse(results.count(Verdict::Pass))));
    for (turn, results) in cut_short {
        if has_waited || is_wrong_anyway(&results) && finished.iter().any(|(_, other)| other.merit() >= results.merit())
        {
            continue;
        }
        let results = try_reading(readings, &results.runnable, cases, limit, jobs)?;
        if results.is_clean() {
            return Ok(Ok(results));
        }
        has_waited = results.count(Verdict::Timeout) > 0;
        finished.push((turn, results));
    }
    match finished.into_iter().min_by_key(|(turn, results)| (Reverse(results.merit()), *turn)) {
        Some((_, nearest)) => Ok(Ok(nearest)),
        None => readings.refusal().map(Err),
    }
}

fn is_wrong_anyway(results: &CaseResults) -> bool {
    results.failed().count() > results.count(Verdict::Timeout)
}

fn wrapping(readings: &Readings, runnable: &Runnable) -> Result<Option<Runnable>> {
    if runnable.id.wraps { Ok(None) } else { readings.get(ReadingId { wraps: true, ..runnable.id.clone() }) }
}

/// Falls back to wrapping if that answers the first case that fails by overflow.
fn try_reading(
    readings: &Readings,
    runnable: &Runnable,
    cases: &Cases,
    time: Duration,
    jobs: usize,
) -> Result<CaseResults> {
    let results = run_cases(runnable, cases, time, jobs)?;
    if let Some(at) = results.marks.iter().position(|mark| mark.overflowed)
        && let Some(wrapping) = wrapping(readings, runnable)?
    {
        // Wrapping often turns a mistake into an endless loop, so only the likeliest waits long.
        let is_likely = runnable.id.build == 0 || results.count(Verdict::Pass) > 0;
        let patience = if is_likely { readings.terms.limits.time } else { time };
        if wrapping.play(&cases[at].input, &cases[at].expected, patience)?.is_none() {
            return run_cases(&wrapping, cases, time, jobs);
        }
    }
    Ok(results)
}

/// A later reading that is right on every case, and wherever a hunt has found earlier ones wrong.
pub(super) fn another(
    readings: &Readings,
    last: &CaseResults,
    failures: &[Failure],
    jobs: usize,
) -> Result<Option<CaseResults>> {
    let Some(Failure { input, answer, ran, .. }) = failures.last().filter(|failure| failure.earlier.is_empty()) else {
        return Ok(None);
    };
    readings.rule_out(Arc::new(Case {
        name: String::new(),
        path: PathBuf::new(),
        line: None,
        input: input.clone(),
        expected: answer.clone(),
    }));
    let mut first =
        if last.runnable.build.program.overflowed(ran) { wrapping(readings, &last.runnable)? } else { None };
    'readings: while let Some(runnable) =
        first.take().map_or_else(|| readings.next(&last.cases), |first| Ok(Some(first)))?
    {
        let time = readings.terms.limits.time / if runnable.id.wraps { 1 } else { BRIEF };
        for failure in failures {
            if runnable.play(&failure.input, &failure.answer, time)?.is_some() {
                continue 'readings;
            }
        }
        let results = run_cases(&runnable, &last.cases, time, jobs)?;
        if results.is_clean() {
            return Ok(Some(results));
        }
    }
    Ok(None)
}
