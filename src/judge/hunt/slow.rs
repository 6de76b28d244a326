//! Telling stuck from slow, when a hunted board takes long.
//!
//! Running out of time is a verdict on a board no larger than the largest case, and on one that
//! has a neighbour, nearly as large, that took a thousandth of the limit. To find such a pair
//! without waiting out the limit many times, the board is shrunk for as long as it stays slow.
//! Time that falls off smoothly on the way shows a solution that is only slow.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use crate::input::{Input, Trial};
use crate::judge::Failure;
use crate::judge::run::{BatchChecker, Halt};

/// Starting a process takes a few milliseconds, so a low limit's thousandth is raised to this.
const LEAST_QUICK: Duration = Duration::from_millis(5);
const SEARCH_TIME: Duration = Duration::from_secs(4);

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
            return Ok(Trial::Stop);
        }
        let inputs = std::slice::from_ref(candidate);
        let Some(Halt::Slow) = matchup.scan(checker, inputs, &matchup.answers(inputs, time)?, time, None)?.halt else {
            return Ok(Trial::Passes);
        };
        least = candidate.extents();
        Ok(Trial::Fails)
    })?;
    Ok(least)
}

/// A failure on a board shrunk from this slow one, if there is a verdict to be had that way.
pub(super) fn stuck_near(matchup: &Matchup<'_>, board: &Input) -> Result<Option<Failure>> {
    let (runnable, limit) = (matchup.runnable, matchup.time_limit());
    let quick = (limit / 1000).max(LEAST_QUICK);
    // A solution may take its time on every board, to start up or to save a byte.
    let usual =
        matchup.cases.first().map(|case| runnable.timed(&case.input, &case.expected, limit, None)).transpose()?;
    let usual = usual.map_or(Duration::ZERO, |(time, _)| time);
    let is_small = matchup.is_small(board);
    // Between two numbers, time may rightly leap from nothing to for ever.
    if !is_small && (usual > quick || board.arguments().is_some()) {
        return Ok(None);
    }
    let slow = ((usual * 2).max(quick) * 4).min(limit);
    let deadline = Instant::now() + SEARCH_TIME;
    let (mut smallest, mut largest_quick) = (board.clone(), Vec::new());
    let mut is_smooth = false;
    matchup.domain.shrink(board, 0, &mut |candidate| {
        if Instant::now() > deadline {
            return Ok(Trial::Stop);
        }
        let Some(answer) = matchup.solve(candidate)? else { return Ok(Trial::Passes) };
        // The clock is for a solution that waits and so uses no CPU.
        let until = Some(Instant::now() + slow * 8);
        let (time, failure) = runnable.timed(candidate, &answer, slow, until)?;
        if failure.is_some_and(|failure| failure.was_stopped()) {
            smallest = candidate.clone();
            return Ok(Trial::Fails);
        }
        largest_quick.extend((time <= quick).then(|| candidate.size()));
        is_smooth = !is_small && time > quick.max(slow / 2);
        Ok(if is_smooth { Trial::Stop } else { Trial::Passes })
    })?;
    let cells = smallest.size();
    let has_quick_neighbour = !is_smooth && largest_quick.iter().any(|&quick| quick * 4 >= cells * 3);
    if !matchup.is_small(&smallest) && !has_quick_neighbour {
        return Ok(None);
    }
    matchup.play(&smallest, limit)
}
