//! Letting the answers that pass the cases judge each other, and the reference.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::{Event, Outcome, Progress};
use crate::course::ReferenceSource;
use crate::input::Input;
use crate::judge::hunt::hunt_against;
use crate::judge::oracle::{LEAST_VOTERS, Majority, OwnReference, Panel, Solved, Voter};
use crate::judge::{Ballots, Finding, Judge, Judgement, Origin, Plan, Suspicion};
use crate::parallel;

/// Each input waits for the slowest on the panel. So past its smallest size, it takes none that are much slower.
const PANEL: usize = 8;
const SMALLEST_PANEL: usize = 5;
const SLOWER: u32 = 2;
/// A run may take so long in a vote, or as long as all the cases took, since a loop there is only suspect.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// The answers that pass this judge's cases.
fn electorate<'e, 'a>(judge: &Judge, events: &'e mut [Event<'a>]) -> Vec<&'e mut Outcome<'a>> {
    let outcomes =
        events.iter_mut().filter_map(|event| if let Event::Judged(it) = event { Some(&mut **it) } else { None });
    outcomes.filter(|outcome| std::ptr::eq(outcome.judge, judge) && outcome.judgement.passes_the_cases()).collect()
}

fn voter(Outcome { judge, judgement, .. }: &Outcome<'_>) -> Result<Voter> {
    let chosen = judge.resume(judgement, None)?;
    Ok(Voter::new(OwnReference::new(&chosen.solution, &chosen.results)?))
}

/// The quickest, with a handicap for each that shares its language with a quicker one, as those share mistakes too.
fn panel(outcomes: &[&mut Outcome<'_>]) -> Panel {
    let quickest = outcomes.iter().sorted_by_key(|outcome| outcome.judgement.time_on_cases).collect_vec();
    let languages = Vec::from_iter(quickest.iter().map(|outcome| outcome.language()));
    let rivals = |at: usize| languages[..at].iter().filter(|language| **language == languages[at]).count() as u32;
    let time = |at: usize| quickest[at].judgement.time_on_cases * (2 + rivals(at));
    let order = (0..quickest.len()).sorted_by_key(|&at| time(at)).collect_vec();
    let slowest = order.iter().take(SMALLEST_PANEL).map(|&at| time(at) * SLOWER).max().unwrap_or_default();
    let picked = order.into_iter().filter(|&at| time(at) <= slowest);
    Panel::new(picked.filter_map(|at| voter(quickest[at]).ok()).take(PANEL).collect())
}

/// Every answer's ballot on each input. Only one is running on a core at a time.
fn poll(outcomes: &[&mut Outcome<'_>], inputs: &[&Input], jobs: usize) -> Result<Vec<Vec<Solved>>> {
    let all = Mutex::new(vec![vec![Solved::Slow; inputs.len()]; outcomes.len()]);
    parallel::for_each(jobs, if inputs.is_empty() { 0 } else { outcomes.len() }, &|at| {
        if let Ok(ballots) = voter(outcomes[at]).and_then(|voter| voter.ballots(inputs, LEAST_TIME)) {
            all.lock()[at] = ballots;
        }
        Ok(crate::sandbox::interrupt::check()?)
    })?;
    Ok(all.into_inner())
}

/// For each answer that a hunt has faulted, its place, and the majority on that input if there is one.
fn count_ballots(outcomes: &[&mut Outcome<'_>], panel: &Panel, jobs: usize) -> Result<Vec<(usize, Option<Majority>)>> {
    let found =
        outcomes.iter().enumerate().filter_map(|(at, it)| Some((at, &it.judgement.finding.as_ref()?.failure.input)));
    let inputs = found.clone().map(|(_, input)| input).unique_by(|input| &input.text).collect_vec();
    let all = poll(outcomes, &inputs, jobs)?;
    let count = |(at, input): (usize, &Input)| {
        let turn = inputs.iter().position(|polled| polled.text == input.text).unwrap_or(0);
        (at, panel.majority(input, &all, turn))
    };
    Ok(found.map(count).collect())
}

fn ballots(outcomes: &[&mut Outcome<'_>], agreeing: &[usize]) -> Ballots {
    let agreeing = agreeing.iter().map(|&at| outcomes[at].solution.path.clone()).collect();
    Ballots { agreeing, voters: outcomes.len() }
}

/// Hunts the answers at these places against the panel.
fn hunt_each(
    judge: &Judge,
    outcomes: &mut [&mut Outcome<'_>],
    places: &[usize],
    (panel, plan): (&Panel, &Plan<'_>),
    (jobs, progress): (usize, Progress<'_>),
) -> Result<()> {
    let sources = outcomes.iter().flat_map(|outcome| &outcome.solution.source.code).copied().collect_vec();
    let hunted = Mutex::new(Vec::new());
    parallel::for_each(jobs, places.len(), &|turn| {
        let Outcome { judgement, .. } = &outcomes[places[turn]];
        let hunt = || -> Result<Judgement> {
            let time = judgement.time_on_cases.max(LEAST_TIME).min(judge.languages.limits().time);
            hunt_against(judge, &judge.resume(judgement, Some(time))?, (panel, &sources), plan, 1)
        };
        // One answer's trouble never stops the rest.
        let judgement = hunt().inspect_err(|error| tracing::info!("no vote on it: {error:#}"));
        let hunted = &mut *hunted.lock();
        hunted.extend(judgement.map(|judgement| (places[turn], judgement)));
        progress("voting", hunted.len(), places.len());
        Ok(crate::sandbox::interrupt::check()?)
    })?;
    for (at, Judgement { hunt, finding, .. }) in hunted.into_inner() {
        (outcomes[at].judgement.hunt, outcomes[at].judgement.finding) = (hunt, finding);
    }
    Ok(())
}

/// Two answers that share a mistake may split the panel, so all the answers decide some of those inputs for it.
/// Returns the places of those that are outvoted there, and have no finding yet.
fn settle_splits(outcomes: &[&mut Outcome<'_>], panel: &Panel, jobs: usize) -> Result<Vec<usize>> {
    let split = if outcomes.len() > panel.size() { panel.split_inputs() } else { Vec::new() };
    let (all, mut outvoted) = (poll(outcomes, &Vec::from_iter(&split), jobs)?, Vec::new());
    for (turn, input) in split.iter().enumerate() {
        let Some((result, agreeing)) = panel.majority(input, &all, turn) else { continue };
        let dissents = |at: &usize| !agreeing.contains(at) && !matches!(all[*at][turn], Solved::Slow);
        outvoted.extend((0..outcomes.len()).filter(dissents));
        panel.accept(input, result);
    }
    Ok(outvoted.into_iter().filter(|&at| outcomes[at].judgement.finding.is_none()).sorted().dedup().collect())
}

/// Hunts each answer against the others. False if too few pass the cases.
pub(super) fn hold(
    judge: &Judge,
    events: &mut [Event<'_>],
    plan: &Plan<'_>,
    jobs: usize,
    progress: Progress<'_>,
) -> Result<bool> {
    let mut outcomes = electorate(judge, events);
    if outcomes.len() < LEAST_VOTERS {
        return Ok(false);
    }
    let panel = panel(&outcomes);
    if !panel.is_quorate() {
        return Ok(false);
    }
    let all = Vec::from_iter(0..outcomes.len());
    hunt_each(judge, &mut outcomes, &all, (&panel, plan), (jobs, progress))?;
    let outvoted = settle_splits(&outcomes, &panel, jobs)?;
    hunt_each(judge, &mut outcomes, &outvoted, (&panel, plan), (jobs, progress))?;
    // The panel only stands for the others, so each dissent is put to them all. A split vote blames no one.
    for (at, majority) in count_ballots(&outcomes, &panel, jobs)? {
        let Some(mut finding) = outcomes[at].judgement.finding.take() else { continue };
        let failure = &finding.failure;
        if let Some((_, agreeing)) =
            majority.filter(|(result, _)| panel.is_same(&failure.input, &failure.right, result))
        {
            let others = agreeing.into_iter().filter(|&other| other != at).collect_vec();
            finding.suspicion = Some(Suspicion::Outvoted(ballots(&outcomes, &others)));
            outcomes[at].judgement.finding = Some(finding);
        }
    }
    Ok(true)
}

/// Says so if most answers agree against a hole's own reference. One that was only named on the command line is then
/// no proof against them.
pub(super) fn on_the_reference(judge: &Judge, events: &mut [Event<'_>], jobs: usize) -> Result<Option<String>> {
    let Some(ReferenceSource::Own(reference)) = &judge.hole.reference else { return Ok(None) };
    let mut outcomes = electorate(judge, events);
    let is_faulted = |outcome: &&&mut Outcome<'_>| {
        matches!(outcome.judgement.finding, Some(Finding { origin: Origin::Hunt(_), .. }))
    };
    // The reference has a ballot too.
    let is_enough = |count: usize, voters: usize| voters >= LEAST_VOTERS && count * 4 >= (voters + 1) * 3;
    if !is_enough(outcomes.iter().filter(is_faulted).count(), outcomes.len()) {
        return Ok(None);
    }
    let (panel, mut said) = (panel(&outcomes), None);
    for (at, majority) in count_ballots(&outcomes, &panel, jobs)? {
        let majority = majority.filter(|(_, all)| all.contains(&at) && is_enough(all.len(), outcomes.len()));
        let Some((result, agreeing)) = majority else { continue };
        let ballots = ballots(&outcomes, &agreeing);
        let Some(finding) = outcomes[at].judgement.finding.as_mut().filter(|it| it.failure.is_repeatable()) else {
            continue;
        };
        let [input, theirs, own] =
            [finding.failure.input.text.as_slice().into(), result.text(), finding.failure.right.text()]
                .map(|text| String::from_utf8_lossy(text.trim_ascii_end()).chars().take(200).collect::<String>());
        let (path, count, voters) = (reference.path.display(), agreeing.len(), ballots.voters);
        said.get_or_insert(format!(
            "the reference {path} is outvoted: for {input} it gives {own}, and {count} of {voters} answers give {theirs}"
        ));
        if judge.hole.folder.is_none() {
            finding.suspicion = Some(Suspicion::ReferenceOutvoted(ballots));
        }
    }
    Ok(said)
}
