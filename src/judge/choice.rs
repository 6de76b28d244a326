//! Letting the cases choose among a solution's readings.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;

use super::cases::{CaseResults, Cases};
use super::judgement::{Failure, Verdict};
use super::readings::{ReadingId, Readings};
use crate::lang::Refusal;

/// A wrong reading may loop, so while there are several each gets this share of the time limit.
const BRIEF: u32 = 20;
/// After this many readings that loop at once, the solution itself is taken to loop.
const MOST_LOOPING: usize = 6;

/// The first reading that passes, or else the nearest.
pub(super) fn choose(readings: &Readings, cases: &Cases, jobs: usize) -> Result<Result<CaseResults, Refusal>> {
    let limit = readings.limits.time;
    let time = if readings.is_single() { limit } else { limit / BRIEF };
    let (mut finished, mut cut_short) = (Vec::new(), Vec::new());
    for number in 0.. {
        let Some(results) = try_reading(readings, ReadingId::nth(number), cases, time, jobs)? else { break };
        if results.is_clean() {
            return Ok(Ok(results));
        }
        if time < limit && results.count(Verdict::Timeout) > 0 { &mut cut_short } else { &mut finished }.push(results);
        if cut_short.iter().filter(|results| results.count(Verdict::Pass) == 0).count() >= MOST_LOOPING {
            break;
        }
    }
    // Slow is not wrong: those cut short get their full time, until one really runs out of it.
    let is_wrong_anyway = |results: &CaseResults| results.failed().count() > results.count(Verdict::Timeout);
    cut_short.sort_by_key(|results| (is_wrong_anyway(results), Reverse(results.count(Verdict::Pass))));
    for results in cut_short {
        if is_wrong_anyway(&results) && finished.iter().any(|other| other.merit() >= results.merit()) {
            continue;
        }
        finished.extend(try_reading(readings, results.id, cases, limit, jobs)?);
        if finished.last().is_some_and(|results| results.is_clean() || results.count(Verdict::Timeout) > 0) {
            break;
        }
    }
    let best = finished.into_iter().min_by_key(|results| (Reverse(results.merit()), results.id.number));
    Ok(best.ok_or_else(|| readings.refusal()))
}

/// Falls back to wrapping if that answers the first case that fails by overflow.
fn try_reading(
    readings: &Readings,
    id: ReadingId,
    cases: &Cases,
    time: Duration,
    jobs: usize,
) -> Result<Option<CaseResults>> {
    let Some(runnable) = readings.get(id)? else { return Ok(None) };
    let results = CaseResults::run(id, runnable, cases, time, jobs)?;
    let wrapping = ReadingId { wraps: true, ..id };
    if let Some(at) = results.marks.iter().position(|mark| mark.overflowed && !id.wraps)
        && let Some(runnable) = readings.get(wrapping)?
    {
        // Wrapping often turns a mistake into an endless loop, so only the likeliest waits long.
        let is_likely = id.number == 0 || results.count(Verdict::Pass) > 0;
        let patience = if is_likely { readings.limits.time } else { time };
        if runnable.play(&cases[at].input, &cases[at].answer, patience)?.is_none() {
            return CaseResults::run(wrapping, runnable, cases, time, jobs).map(Some);
        }
    }
    Ok(Some(results))
}

/// A later reading that is right on every case, and wherever a hunt has found earlier ones wrong.
pub(super) fn another(
    readings: &Readings,
    last: &CaseResults,
    failures: &[Failure],
    jobs: usize,
) -> Result<Option<CaseResults>> {
    let (ReadingId { number, wraps }, limit) = (last.id, readings.limits.time);
    let overflowed = failures.last().is_some_and(|failure| last.runnable.program.overflowed(&failure.ran));
    let wrapping = (overflowed && !wraps).then_some(ReadingId { number, wraps: true });
    'readings: for id in wrapping.into_iter().chain((number + 1..).map(ReadingId::nth)) {
        let time = if id.wraps { limit } else { limit / BRIEF };
        let Some(runnable) = readings.get(id)? else { if id.wraps { continue } else { break } };
        for failure in failures {
            if runnable.play(&failure.input, &failure.answer, time)?.is_some() {
                continue 'readings;
            }
        }
        let results = CaseResults::run(id, runnable, &last.cases, time, jobs)?;
        if results.is_clean() {
            return Ok(Some(results));
        }
    }
    Ok(None)
}
