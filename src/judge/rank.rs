//! The order of a leaderboard.

use super::judgement::Verdict;
use super::round::{Event, Outcome};

pub(crate) struct Line<'a> {
    pub(crate) outcome: &'a Outcome<'a>,
    /// Equal counts share a rank, and a failing solution has none.
    pub(crate) rank: Option<usize>,
}

impl Line<'_> {
    pub(crate) fn bytes(&self) -> usize {
        self.outcome.solution.source.bytes
    }

    pub(crate) fn is_beside(&self, other: &Line<'_>) -> bool {
        self.outcome.judge.hole.name == other.outcome.judge.hole.name
    }
}

/// The judged solutions as they came, unranked.
pub(crate) fn listed<'a>(events: &'a [Event<'a>]) -> Vec<Line<'a>> {
    let line = |event: &'a Event<'a>| {
        if let Event::Judged(outcome) = event { Some(Line { outcome, rank: None }) } else { None }
    };
    events.iter().filter_map(line).collect()
}

/// The judged solutions of each hole, best first.
pub(crate) fn ranked<'a>(events: &'a [Event<'a>]) -> Vec<Line<'a>> {
    let mut lines = listed(events);
    let fails = |line: &Line<'_>| line.outcome.judgement.verdict() != Verdict::Pass;
    for hole in lines.chunk_by_mut(Line::is_beside) {
        hole.sort_by_key(|line| (fails(line), line.bytes()));
        for at in 0..hole.partition_point(|line| !fails(line)) {
            let is_tie = at > 0 && hole[at - 1].bytes() == hole[at].bytes();
            hole[at].rank = if is_tie { hole[at - 1].rank } else { Some(at + 1) };
        }
    }
    lines
}
