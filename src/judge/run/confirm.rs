//! Finding out why the fast way did not pass an input that a plain run does: an earlier call, luck, or the fast way.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Runnable;
use super::batch::Pair;
use crate::input::Input;
use crate::judge::Failure;

/// So many earlier calls are tried one by one, for the one that a function is wrong after.
const FEW_EARLIER: usize = 6;
/// A failure after earlier calls is put down to them if it comes so many times more.
const REPEATS: usize = 4;
/// An input that has failed once is run so many times more, for as long as this, to see it fail again.
const RETRIES: usize = 40;
const RETRY_TIME: Duration = Duration::from_secs(2);

/// The failure of a function after as few of these calls as can be found.
pub(super) fn after_earlier(
    runnable: &Runnable,
    earlier: &[&Input],
    (input, right): Pair<'_>,
    time: Duration,
) -> Result<Option<Failure>> {
    // The earlier calls must end without ending the process, or their failure would be taken for this one's.
    let fails = |calls: &[&Input]| {
        Ok::<_, anyhow::Error>(runnable.play_after(calls, input, right, time)?.filter(|it| !it.ran.stdout.is_empty()))
    };
    let mut found = None;
    let singles = earlier.iter().rev().take(FEW_EARLIER).chain([&input]).map(std::slice::from_ref);
    for calls in singles.chain([earlier]).filter(|_| !earlier.is_empty()) {
        if let Some(failure) = fails(calls)? {
            found = Some((failure, calls));
            break;
        }
    }
    let Some((mut best, mut calls)) = found else { return Ok(None) };
    for _ in 0..REPEATS {
        if fails(calls)?.is_none() {
            return Ok(Some(best.erratic()));
        }
    }
    'halving: while calls.len() > 1 {
        for half in <[_; 2]>::from(calls.split_at(calls.len() / 2)) {
            if let Some(failure) = fails(half)? {
                (best, calls) = (failure, half);
                continue 'halving;
            }
        }
        break;
    }
    Ok(Some(best))
}

/// The failure of one of several more plain runs.
pub(super) fn on_a_retry(runnable: &Runnable, (input, right): Pair<'_>, time: Duration) -> Result<Option<Failure>> {
    let until = Instant::now() + RETRY_TIME;
    let retries = (0..RETRIES).take_while(|_| Instant::now() < until).map(|_| runnable.play(input, right, time));
    let failure = retries.filter_map(Result::transpose).next().transpose()?;
    Ok(failure.filter(|failure| !failure.was_stopped()).map(Failure::erratic))
}
