//! Telling stuck from slow, when a hunted board takes long.
//!
//! Running out of time is a verdict on a board no larger than the largest case, and on one that
//! has a neighbour, nearly as large, that took a thousandth of the limit. To find such a pair
//! without waiting out the limit many times, the board is shrunk for as long as it stays slow.
//! Time that falls off smoothly on the way shows a solution that is only slow.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use crate::input::{Input, Tried};
use crate::judge::Failure;
use crate::judge::run::{BatchChecker, Halt, Pair};

/// Starting a process takes a few milliseconds, so a low limit's thousandth is raised to this.
const LEAST_QUICK: Duration = Duration::from_millis(5);
/// The search is bounded by the CPU time that it uses and by its runs, so that a busy machine changes nothing.
const SEARCH_TIME: Duration = Duration::from_secs(4);
const MOST_RUNS: usize = 600;
/// A run's time is the least of so many, where it decides.
const TIMINGS: usize = 3;

/// The extents from which values are slow, so that one wait teaches the bound. They are those of the
/// least input that takes a quarter of the patience, or half of the least that there was time to find.
pub(super) fn least_slow(
    matchup: &Matchup<'_>,
    checker: &mut BatchChecker<'_>,
    input: &Input,
    patience: Duration,
) -> Result<Vec<u64>> {
    let (time, deadline) = (patience / 4, Instant::now() + patience * 2);
    let mut least = input.extents();
    matchup.domain.shrink(input, 0, &mut |candidate| {
        if Instant::now() > deadline {
            least.iter_mut().for_each(|extent| *extent /= 2);
            return Ok(Tried::Stop);
        }
        let inputs = std::slice::from_ref(candidate);
        let Some(Halt::Slow) = matchup.scan(checker, inputs, &matchup.answers(inputs, time)?, time, None)?.halt else {
            return Ok(Tried::Passes);
        };
        least = candidate.extents();
        Ok(Tried::Fails)
    })?;
    Ok(least)
}

/// The CPU time of a plain run, or None if it takes longer than `slow`. Other work on the machine can only add to it.
fn time_of(
    matchup: &Matchup<'_>,
    (input, right): Pair<'_>,
    quick: Duration,
    slow: Duration,
) -> Result<Option<Duration>> {
    let mut least = Duration::MAX;
    for _ in 0..TIMINGS {
        match matchup.runnable.timed(input, right, slow)? {
            (_, Some(failure)) if failure.was_stopped() => return Ok(None),
            (time, _) if time <= quick => return Ok(Some(time)),
            (time, _) => least = least.min(time),
        }
    }
    Ok(Some(least))
}

/// A failure on an input shrunk from this slow one, if there is a verdict or a suspicion to be had that way.
pub(super) fn stuck_near(matchup: &Matchup<'_>, input: &Input) -> Result<Option<Failure>> {
    let (limit, is_small) = (matchup.time_limit(), matchup.is_small(input));
    let thousandth = (limit / 1000).max(LEAST_QUICK);
    // A solution may take its time on every input, to start up or to save a byte.
    let first = matchup.cases.first().map(|case| time_of(matchup, (&case.input, &case.expected), thousandth, limit));
    let usual = first.transpose()?.flatten().unwrap_or_default();
    let quick = if input.arguments().is_some() { thousandth + usual } else { thousandth };
    if !is_small && usual > quick {
        return Ok(None);
    }
    let slow = ((usual * 2).max(quick) * 4).min(limit);
    let (mut smallest, mut quick_ones, mut is_smooth) = (input.clone(), Vec::new(), false);
    let (mut spent, mut runs) = (Duration::ZERO, 0..MOST_RUNS);
    matchup.domain.shrink(input, 0, &mut |candidate| {
        if spent > SEARCH_TIME || runs.next().is_none() {
            return Ok(Tried::Stop);
        }
        let Some(right) = matchup.solve(candidate)? else { return Ok(Tried::Passes) };
        let time = time_of(matchup, (candidate, &right), quick, slow)?;
        spent += time.unwrap_or(slow);
        let Some(time) = time else {
            smallest = candidate.clone();
            return Ok(Tried::Fails);
        };
        quick_ones.extend((time <= quick).then(|| candidate.extents()));
        is_smooth = !is_small && time > quick.max(slow / 2);
        Ok(if is_smooth { Tried::Stop } else { Tried::Passes })
    })?;
    let is_nearly_as_large = |quick: &Vec<u64>| {
        quick.iter().zip(smallest.extents()).all(|(&quick, slow)| quick >= slow - slow / 4 - 1.min(slow))
    };
    if !matchup.is_small(&smallest) && (is_smooth || !quick_ones.iter().any(is_nearly_as_large)) {
        return Ok(None);
    }
    matchup.play(&smallest, limit)
}
