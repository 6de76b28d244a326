//! The hunt: numbered inputs, shared out among the cores, until one fails or the budget ends.
//!
//! `supply` says which input has which number, `hunter` tries them, and `shrink` makes a failure small. The extremes
//! come from a `search` that never runs the solution. It does not climb on weakened copies of one either, as each would
//! take a build, and most such climbs end within a few percent of these extremes.

mod afresh;
mod agenda;
mod blame;
mod extremes;
mod hunter;
mod matchup;
mod overflow;
mod patience;
mod plan;
mod records;
mod search;
mod shrink;
mod slow;
mod stats;
mod supply;
mod tally;

use anyhow::Result;

pub(super) use matchup::Matchup;
pub(crate) use plan::Plan;
use shrink::shrink;
pub(crate) use stats::HuntStats;

use super::compare::Rounding;
use super::oracle::{Reference, domain};
use super::reading::Chosen;
use super::reading::sample::{largest_result, rounding};
use super::round::results_cache;
use super::{Finding, Judge, Judgement, Origin};
use crate::input::Input;
use crate::sandbox::interrupt::Interrupted;
use extremes::Extremes;
use hunter::Hunter;
use supply::Supply;

/// What a hunt of one reading has tried, and what it has found.
type Hunted = (HuntStats, Option<Finding>);

/// None if the plan or the hole allows no hunt.
pub(super) fn hunt(judge: &Judge, chosen: &Chosen, plan: Option<&Plan<'_>>, jobs: usize) -> Result<Option<Judgement>> {
    let is_guess = judge.hole.needs_a_guess();
    let is_wanted = |plan: &&Plan<'_>| (plan.guesses || !is_guess) && (chosen.results.is_clean() || plan.shrinks_cases);
    let Some(plan) = plan.filter(is_wanted).filter(|_| judge.hole.no_hunt().is_none()) else { return Ok(None) };
    let reference = judge.prepare(jobs)?.reference(&judge.hole)?;
    let judgement = hunt_against(judge, chosen, (reference, &chosen.solution.source.code), plan, jobs)?;
    if !plan.only_sifts {
        blame::ensure_fair(&judge.hole, reference, &judgement)?;
    }
    Ok(Some(judgement))
}

/// The constants in `source` are worth trying as values. A failure stands unless another reading of the solution
/// answers it and every other input rightly, and then the hunt starts again with that reading.
pub(super) fn hunt_against(
    judge: &Judge,
    chosen: &Chosen,
    (reference, source): (&dyn Reference, &[u8]),
    plan: &Plan<'_>,
    jobs: usize,
) -> Result<Judgement> {
    let (hole, is_guess) = (&judge.hole, judge.hole.needs_a_guess());
    let (prepared, domain, mut results) = (judge.prepare(jobs)?, domain::of(judge, source)?, chosen.results.clone());
    loop {
        let (judgement, mut runnable) = (results.judgement()?, results.runnable.clone());
        if judgement.finding.is_none() {
            runnable.terms.rounding = match rounding(&results.cases) {
                Rounding::Remainders if is_guess => Rounding::SingleFloats,
                rounding => rounding,
            };
        }
        let largest = |habits| largest_result(&results.cases, habits).filter(|_| is_guess);
        let matchup = Matchup {
            runnable: &runnable,
            reference,
            domain: &*domain,
            legal: prepared.legal(judge)?,
            is_guess,
            // Nobody vouches for the other answers, or for an earlier version, as for a hole's own reference.
            may_abstain: is_guess || hole.reference.is_none(),
            largest_result: largest(runnable.build.habits),
            largest_for_reference: largest(reference.habits()),
            memo: &results_cache(),
            identity: &domain::identity(hole, source),
            cases: &results.cases,
        };
        if let Some(finding) = judgement.finding {
            return Ok(Judgement { finding: Some(shrink(&matchup, finding, plan.shrink_time)?), ..judgement });
        }
        let (stats, mut finding) = hunt_one_reading(&matchup, plan, jobs)?;
        finding.iter_mut().for_each(|finding| finding.suspicion = matchup.suspicion(&finding.failure));
        let another = finding.as_ref().map(|finding| chosen.chooser.lock().another(&results, &finding.failure, jobs));
        match another.transpose()?.flatten() {
            Some(another) => results = another,
            None => return Ok(Judgement { hunt: Some(stats), finding, ..judgement }),
        }
    }
}

/// Those of a hunt's first inputs that are no larger than the largest case.
pub(crate) fn small_inputs(judge: &Judge, seed: u64, count: u64) -> Result<Vec<Input>> {
    let ordinary = judge.prepare(1)?.fair.iter().filter(|case| !case.is_extreme());
    let (domain, largest) = (domain::of(judge, b"")?, ordinary.map(|case| case.input.size()).max());
    let drawn = (0..count).map(|number| domain.draw(seed, number));
    drawn.filter(|input| !input.as_ref().is_ok_and(|input| Some(input.size()) > largest)).collect()
}

pub(super) fn hunt_one_reading(matchup: &Matchup<'_>, plan: &Plan<'_>, jobs: usize) -> Result<Hunted> {
    let stats = HuntStats { seed: plan.seed, is_fast: true, is_guess: matchup.is_guess, ..HuntStats::default() };
    for (tried, board) in plan.earlier.iter().enumerate() {
        if let Some(failure) = matchup.play(board, matchup.time_limit())? {
            return Ok((HuntStats { boards: tried as u64 + 1, ..stats }, Some(failure.found(Origin::Earlier))));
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

fn search_and_hunt(matchup: &Matchup<'_>, plan: &Plan<'_>, jobs: usize, stats: HuntStats) -> Result<Hunted> {
    let informed = matchup.domain.informed(&mut |inputs| extremes::probe(matchup, inputs))?;
    let matchup = &Matchup { domain: informed.as_deref().unwrap_or(matchup.domain), ..*matchup };
    // Like a build, the first stage of the search takes none of the hunt's time.
    let extremes = Extremes::new(matchup, plan.seed, plan.time.map(|time| time / 3), jobs)?;
    let supply = Supply { domain: matchup.domain, seed: plan.seed, extremes };
    let (stats, finding) = Hunter::new(matchup, &supply, plan, stats).run(jobs)?;
    Ok((stats, finding.map(|finding| shrink(matchup, finding, plan.shrink_time)).transpose()?))
}
