//! The hunt: numbered inputs, shared out among the cores, until one fails or the budget ends.
//! `README.md` beside this file has the whole picture.

mod agenda;
mod extremes;
mod hunter;
mod matchup;
mod patience;
mod plan;
mod records;
mod search;
mod shrink;
mod slow;
mod supply;
mod tally;

use anyhow::Result;

pub(super) use matchup::Matchup;
pub(crate) use plan::Plan;
pub(super) use shrink::shrink;

use super::judgement::{Finding, Origin};
use super::stats::HuntStats;
use crate::sandbox::interrupt::Interrupted;
use extremes::Extremes;
use hunter::Hunter;
use supply::Supply;

pub(super) fn hunt(matchup: &Matchup<'_>, plan: &Plan<'_>, jobs: usize) -> Result<(HuntStats, Option<Finding>)> {
    let stats = HuntStats { seed: plan.seed, is_fast: true, is_guess: matchup.is_guess, ..HuntStats::default() };
    for (tried, board) in plan.earlier.iter().enumerate() {
        if let Some(failure) = matchup.play(board, matchup.time_limit())? {
            return Ok((HuntStats { boards: tried as u64 + 1, ..stats }, Some(failure.found(Origin::EarlierVersion))));
        }
    }
    if plan.boards.is_none_or(|boards| boards > 50_000) {
        matchup.runnable.build.program.expect_long_use();
    }
    match search_and_hunt(matchup, plan, jobs, stats.clone()) {
        Err(error) if error.is::<Interrupted>() => Ok((HuntStats { was_interrupted: true, ..stats }, None)),
        outcome => outcome,
    }
}

fn search_and_hunt(
    matchup: &Matchup<'_>,
    plan: &Plan<'_>,
    jobs: usize,
    stats: HuntStats,
) -> Result<(HuntStats, Option<Finding>)> {
    let informed = matchup.domain.informed(&mut |inputs| extremes::probe(matchup, inputs))?;
    let matchup = &Matchup { domain: informed.as_deref().unwrap_or(matchup.domain), ..*matchup };
    // Like a build, the first stage of the search takes none of the hunt's time.
    let extremes = Extremes::new(matchup, plan.seed, plan.time.map(|time| time / 3), jobs)?;
    let supply = Supply { domain: matchup.domain, seed: plan.seed, extremes };
    let (stats, finding) = Hunter::new(matchup, &supply, plan, stats).run(jobs)?;
    Ok((stats, finding.map(|finding| shrink(matchup, finding, plan.shrink_time)).transpose()?))
}
