//! Letting the answers that pass the cases judge each other, and the reference.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::{Event, Outcome, Progress};
use crate::course::ReferenceSource;
use crate::input::{Expected, Input};
use crate::judge::hunt::hunt_against;
use crate::judge::oracle::{LEAST_VOTERS, OwnReference, Panel, Solved, Voter};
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

/// An answer whose output may mean several results has no vote.
fn voter(Outcome { judge, judgement, .. }: &Outcome<'_>) -> Result<Voter> {
    let chosen = judge.resume(judgement, None)?;
    let reference = OwnReference::new(&chosen.solution, &chosen.results)?;
    reference.ensure_plain()?;
    Ok(Voter::new(reference))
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

/// An input on which three quarters of all the answers agree. They are named by their places.
struct Decision {
    input: Input,
    result: Expected,
    agreeing: Vec<usize>,
    dissenting: Vec<usize>,
}

/// Puts to every answer the inputs that a hunt has faulted one on, and some `more`. The smallest come first.
fn decide(outcomes: &[&mut Outcome<'_>], panel: &Panel, more: &[Input], jobs: usize) -> Result<Vec<Decision>> {
    let found = outcomes.iter().filter_map(|it| Some(&it.judgement.finding.as_ref()?.failure.input));
    let inputs = found.chain(more).unique_by(|input| &input.text);
    let inputs = inputs.sorted_by_key(|input| (input.text.len(), &input.text)).collect_vec();
    let all = poll(outcomes, &inputs, jobs)?;
    let decision = |(turn, &input): (usize, &&Input)| {
        let (result, agreeing) = panel.majority(input, &all, turn)?;
        let dissents = |at: &usize| !agreeing.contains(at) && !matches!(all[*at][turn], Solved::Slow);
        let dissenting = (0..outcomes.len()).filter(dissents).collect();
        Some(Decision { input: input.clone(), result, agreeing, dissenting })
    };
    Ok(inputs.iter().enumerate().filter_map(decision).collect())
}

/// The one on the input that an answer is faulted on.
fn decision_on<'d>(decisions: &'d [Decision], outcome: &Outcome<'_>) -> Option<&'d Decision> {
    let failure = &outcome.judgement.finding.as_ref()?.failure;
    decisions.iter().find(|decision| decision.input.text == failure.input.text)
}

fn ballots(outcomes: &[&mut Outcome<'_>], agreeing: &[usize]) -> Ballots {
    let agreeing = agreeing.iter().map(|&at| outcomes[at].solution.path.clone()).collect();
    Ballots { agreeing, voters: outcomes.len() }
}

/// Hunts the answers at these places against the panel, each on its own inputs first.
fn hunt_each(
    judge: &Judge,
    outcomes: &mut [&mut Outcome<'_>],
    places: &[(usize, Vec<Input>)],
    (panel, plan): (&Panel, &Plan<'_>),
    (jobs, progress): (usize, Progress<'_>),
) -> Result<()> {
    let sources = outcomes.iter().flat_map(|outcome| &outcome.solution.source.code).copied().collect_vec();
    let hunted = Mutex::new(Vec::new());
    parallel::for_each(jobs, places.len(), &|turn| {
        let (at, earlier) = &places[turn];
        let (judgement, plan) = (&outcomes[*at].judgement, &Plan { earlier, ..*plan });
        let hunt = || -> Result<Judgement> {
            let time = judgement.time_on_cases.max(LEAST_TIME).min(judge.languages.limits().time);
            hunt_against(judge, &judge.resume(judgement, Some(time))?, (panel, &sources), plan, 1)
        };
        // One answer's trouble never stops the rest.
        let judgement = hunt().inspect_err(|error| tracing::info!("no vote on it: {error:#}"));
        let hunted = &mut *hunted.lock();
        hunted.extend(judgement.map(|judgement| (*at, judgement)));
        progress("voting", hunted.len(), places.len());
        Ok(crate::sandbox::interrupt::check()?)
    })?;
    for (at, Judgement { hunt, finding, .. }) in hunted.into_inner() {
        let judgement = &mut outcomes[at].judgement;
        (judgement.hunt, judgement.finding) = (judgement.hunt.take().or(hunt), finding);
    }
    Ok(())
}

/// Keeps only the findings that all the answers bear out. A split vote blames no one.
fn uphold(outcomes: &mut [&mut Outcome<'_>], panel: &Panel, decisions: &[Decision]) {
    for at in 0..outcomes.len() {
        let decision = decision_on(decisions, outcomes[at]);
        let upheld = outcomes[at].judgement.finding.take().zip(decision).and_then(|(finding, decision)| {
            let others = decision.agreeing.iter().copied().filter(|&other| other != at).collect_vec();
            let suspicion = Some(Suspicion::Outvoted(ballots(outcomes, &others)));
            let is_borne_out = panel.is_same(&decision.input, &finding.failure.right, &decision.result);
            is_borne_out.then_some(Finding { suspicion, ..finding })
        });
        outcomes[at].judgement.finding = upheld;
    }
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
    let all = Vec::from_iter((0..outcomes.len()).map(|at| (at, Vec::new())));
    hunt_each(judge, &mut outcomes, &all, (&panel, plan), (jobs, progress))?;

    // The panel only stands for the others. Those on it that share a mistake may split it, or even carry it.
    let split = if outcomes.len() > panel.size() { panel.split_inputs() } else { Vec::new() };
    let decisions = decide(&outcomes, &panel, &split, jobs)?;
    decisions.iter().for_each(|decision| panel.accept(&decision.input, decision.result.clone()));
    uphold(&mut outcomes, &panel, &decisions);
    let dissents = decisions.iter().flat_map(|it| it.dissenting.iter().map(|&at| (at, it.input.clone())));
    let outvoted = dissents.filter(|&(at, _)| outcomes[at].judgement.finding.is_none()).into_group_map();
    hunt_each(judge, &mut outcomes, &Vec::from_iter(outvoted), (&panel, plan), (jobs, progress))?;
    uphold(&mut outcomes, &panel, &decisions);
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
    let (decisions, mut said) = (decide(&outcomes, &panel(&outcomes), &[], jobs)?, None);
    for at in 0..outcomes.len() {
        let is_outvoting = |it: &&Decision| it.agreeing.contains(&at) && is_enough(it.agreeing.len(), outcomes.len());
        let Some(Decision { result, agreeing, .. }) = decision_on(&decisions, outcomes[at]).filter(is_outvoting) else {
            continue;
        };
        let ballots = ballots(&outcomes, agreeing);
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
