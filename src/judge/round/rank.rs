//! The order of a leaderboard.

use std::collections::HashMap;

use itertools::Itertools;

use super::thread::outcomes;
use super::{Event, Outcome};
use crate::judge::{Plan, Verdict};
use crate::sandbox::interrupt;

pub(crate) struct RankedOutcome<'a> {
    pub(crate) outcome: &'a Outcome<'a>,
    /// Equal counts share a rank, a suspect keeps its own, and a failing solution has none.
    pub(crate) rank: Option<usize>,
    pub(crate) is_best_in_language: bool,
}

impl RankedOutcome<'_> {
    pub(crate) fn score(&self) -> usize {
        self.outcome.score()
    }

    pub(crate) fn is_beside(&self, other: &RankedOutcome<'_>) -> bool {
        self.outcome.judge.hole.name == other.outcome.judge.hole.name
    }
}

/// The judged solutions as they came, unranked.
pub(crate) fn listed<'a>(events: &'a [Event<'a>]) -> Vec<RankedOutcome<'a>> {
    outcomes(events).map(|outcome| RankedOutcome { outcome, rank: None, is_best_in_language: false }).collect()
}

/// The judged solutions of each hole, best first.
pub(crate) fn ranked<'a>(events: &'a [Event<'a>]) -> Vec<RankedOutcome<'a>> {
    let mut lines = listed(events);
    let fails = |line: &RankedOutcome<'_>| {
        let judgement = &line.outcome.judgement;
        !judgement.passes_the_cases() || !matches!(judgement.verdict(), Verdict::Pass | Verdict::Suspect)
    };
    for hole in lines.chunk_by_mut(RankedOutcome::is_beside) {
        let mut best = HashMap::new();
        hole.sort_by_key(|line| (fails(line), line.score()));
        for at in 0..hole.partition_point(|line| !fails(line)) {
            let is_tie = at > 0 && hole[at - 1].score() == hole[at].score();
            hole[at].rank = if is_tie { hole[at - 1].rank } else { Some(at + 1) };
            let fewest = *best.entry(hole[at].outcome.language()).or_insert(hole[at].score());
            hole[at].is_best_in_language = hole[at].score() == fewest;
        }
    }
    lines
}

/// The longer hunt that a solution must pass to be ranked first.
const LEADER: Plan<'static> = Plan { boards: Some(100_000), time: Plan::LONG.time, ..Plan::QUICK };

/// Hunts each hole's leader at length, and if it falls, the next. `tell` hears what comes of each.
pub(crate) fn confirm_leaders(events: &mut [Event<'_>], jobs: usize, tell: &dyn Fn(&Event<'_>)) {
    let score = |event: &Event<'_>| {
        let outcome @ Outcome { judge, judgement, .. } = event.outcome()?;
        let was_hunted = judgement.hunt.is_some() && judge.hole.reference.is_some();
        (was_hunted && judgement.verdict() == Verdict::Pass).then(|| outcome.score())
    };
    for hole in events.chunk_by_mut(|_, next| !matches!(next, Event::Hole(_))) {
        let mut confirmed = usize::MAX;
        for event in hole.iter_mut().filter(|event| score(event).is_some()).sorted_by_key(|event| score(event)) {
            let Event::Judged(outcome) = event else { continue };
            if outcome.score() > confirmed || interrupt::is_raised() {
                break;
            }
            let (judge, solution, other_reading) = (outcome.judge, outcome.solution, outcome.judgement.other_reading);
            let Some(again) = Event::of(judge, solution, judge.judge(solution, Some(&LEADER), jobs)) else { return };
            *event = again;
            if let Event::Judged(outcome) = event {
                outcome.judgement.other_reading = other_reading;
            }
            tell(event);
            confirmed = score(event).unwrap_or(confirmed);
        }
    }
}
