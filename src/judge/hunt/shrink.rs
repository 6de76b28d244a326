//! The smallest failure that can be found from another.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use crate::input::Trial;
use crate::judge::batch::Snag;
use crate::judge::judgement::{Finding, Verdict};
use crate::sandbox::interrupt::Interrupted;

/// A timeout stays as it is, since each try would cost the whole limit. Ctrl-C keeps the best so far.
pub(in crate::judge) fn shrink(matchup: &Matchup<'_>, mut best: Finding, time: Duration) -> Result<Finding> {
    if best.failure.verdict == Verdict::Timeout || !best.failure.earlier.is_empty() {
        return Ok(best);
    }
    let (mut checker, start, deadline) = (matchup.checker(), best.failure.input.clone(), Instant::now() + time);
    let patience = (best.failure.ran.time * 4).max(Duration::from_millis(250)).min(matchup.time_limit());
    let outcome = matchup.domain.shrink(&start, if checker.runner.is_fast() { 1500 } else { 40 }, &mut |input| {
        if Instant::now() >= deadline {
            return Ok(Trial::Stop);
        }
        let inputs = std::slice::from_ref(input);
        let Some(Snag::Failed(failure)) =
            matchup.scan(&mut checker, inputs, &matchup.answers(inputs, patience)?, patience, None)?.snag
        else {
            return Ok(Trial::Passes);
        };
        (best.failure, best.shrunk_from) = (*failure, Some(start.size()));
        Ok(Trial::Fails)
    });
    match outcome {
        Err(error) if !error.is::<Interrupted>() => Err(error),
        _ => Ok(best),
    }
}
