//! A thread's answers, judged or not, and their leaderboard: overall and by language.

use std::path::Path;

use itertools::Itertools;

use super::leaderboard::{Column, Layout, Placing, place, title, why_it_failed};
use super::{WARNING, escape, paint, verdict};
use crate::course::Hole;
use crate::course::posts::Unrun;
use crate::course::settings::RankBy;
use crate::judge::rank::RankedOutcome;
use crate::judge::{Event, Verdict};
use crate::post::{Agreement, PostFacts};
use crate::text::count;

/// The score comes last.
const OVERALL: [Column; 5] = [
    Column::Number("rank"),
    Column::Text("answer"),
    Column::Text("language"),
    Column::Text("verdict"),
    Column::Number("claimed"),
];

/// The answers of a thread that an event leaves without a verdict.
pub(crate) fn unjudged(event: &Event<'_>) -> Vec<Unrun> {
    match event {
        Event::Hole(judge) => judge.hole.thread.iter().flat_map(|thread| thread.unrun.to_vec()).collect(),
        Event::Unjudged(solution, why) => Vec::from_iter(Unrun::of(solution, why.to_string())),
        _ => Vec::new(),
    }
}

/// The lines of `check` and `hunt` for them.
pub(crate) fn unverified(event: &Event<'_>) -> String {
    let line = |Unrun { path, facts, why }| {
        let counted = facts.count.bytes.map(|bytes| count(bytes, "byte")).into_iter().chain(facts.count.note.clone());
        let said = escape::text(&counted.chain([why]).join(", "));
        format!("{}  {}  {said}\n", paint(WARNING, "unverified"), escape::path(&path))
    };
    unjudged(event).into_iter().map(line).collect()
}

/// One answer in the leaderboard.
struct Entrant<'a> {
    rank: String,
    path: &'a Path,
    language: String,
    verdict: Option<Verdict>,
    counted: Option<usize>,
    /// None for a solution of one's own that is judged beside the thread.
    facts: Option<&'a PostFacts>,
    notes: Vec<String>,
    is_standing: bool,
}

impl<'a> Entrant<'a> {
    fn judged(line: &RankedOutcome<'a>, all: &[RankedOutcome<'_>]) -> Entrant<'a> {
        let (solution, judgement) = (line.outcome.solution, &line.outcome.judgement);
        let notes = why_it_failed(line.outcome).into_iter().chain(verdict::thinness(line.outcome));
        Entrant {
            rank: place(line, all),
            path: &solution.path,
            language: line.outcome.language(),
            verdict: Some(judgement.verdict()),
            counted: Some(line.score()),
            facts: solution.post.as_deref(),
            notes: notes.chain(verdict::notes(solution, judgement)).collect(),
            is_standing: line.rank.is_some(),
        }
    }

    fn unjudged(Unrun { path, facts, why }: &'a Unrun, unit: RankBy) -> Entrant<'a> {
        let why = why.lines().next().map(str::to_owned);
        Entrant {
            rank: String::new(),
            path,
            language: facts.language.clone(),
            verdict: None,
            counted: if unit == RankBy::Chars { facts.count.chars } else { facts.count.bytes },
            facts: Some(facts),
            notes: facts.count.note.clone().into_iter().chain(why).collect(),
            is_standing: true,
        }
    }

    fn claimed(&self) -> Option<f64> {
        Some(self.facts?.count.claim.as_ref()?.score)
    }

    fn score(&self) -> f64 {
        self.counted.map(|counted| counted as f64).or(self.claimed()).unwrap_or(f64::MAX)
    }

    /// The same for `JavaScript (ES6)` and `Javascript`.
    fn family(&self) -> String {
        self.language.split(" (").next().unwrap_or_default().to_lowercase()
    }

    fn placing(&self, notes: &[String]) -> Placing {
        let path = self.path.to_string_lossy();
        let number = path.rsplit(['#', '/']).next().filter(|last| last.parse::<u64>().is_ok());
        let cells = vec![
            self.rank.clone(),
            number.unwrap_or(&path).to_owned(),
            self.language.clone(),
            self.verdict.map_or("unverified", Verdict::name).to_owned(),
            self.claimed().map(|score| score.to_string()).unwrap_or_default(),
            self.counted.map(|counted| counted.to_string()).unwrap_or_default(),
        ];
        let (author, link) = self.facts.map(|facts| (facts.author.clone(), facts.address.clone())).unwrap_or_default();
        Placing { cells, notes: notes.to_vec(), author, link, verdict: self.verdict }
    }
}

/// `events` and `lines` are those of the thread's hole.
pub(super) fn leaderboard(hole: &Hole, events: &[Event<'_>], lines: &[RankedOutcome<'_>], layout: Layout) -> String {
    let by_score = |one: &Entrant<'_>, other: &Entrant<'_>| one.score().total_cmp(&other.score());
    let unit = hole.rank_by();
    let columns = [&OVERALL[..], &[Column::Number(unit.name())]].concat();
    let unrun = events.iter().flat_map(unjudged).collect_vec();
    let unverified = unrun.iter().map(|answer| Entrant::unjudged(answer, unit)).sorted_by(by_score);
    let all = lines.iter().map(|line| Entrant::judged(line, lines)).chain(unverified).collect_vec();
    let standing = all.iter().filter(|answer| answer.is_standing).sorted_by(|one, other| by_score(one, other));
    let best = standing.unique_by(|answer| answer.family()).map(|answer| answer.placing(&[]));
    let overall = all.iter().map(|answer| answer.placing(&answer.notes));
    let overall = layout.table(&format!("{}: {}", title(hole), summary(&all)), &columns, overall);
    overall + "\n" + &layout.table("The shortest in each language", &columns, best)
}

/// How each answer of a thread failed, in full.
pub(crate) fn failures(lines: &[RankedOutcome<'_>], flags: &[String]) -> String {
    let outcomes = lines.iter().map(|line| line.outcome).filter(|outcome| outcome.judge.hole.thread.is_some());
    let failed = outcomes.filter(|outcome| outcome.judgement.verdict() != Verdict::Pass);
    failed.map(|outcome| format!("\n{}", verdict::outcome(outcome, flags))).collect()
}

fn summary(all: &[Entrant<'_>]) -> String {
    let verdicts = all.iter().map(|answer| answer.verdict.map_or("unverified", Verdict::name));
    let tally = verdicts.clone().counts();
    let verdicts = verdicts.unique().map(|verdict| format!("{} {verdict}", tally[verdict])).join(", ");
    let [confirmed, differ, unchecked] = [Agreement::Confirmed, Agreement::Differs, Agreement::Unchecked]
        .map(|kind| all.iter().filter_map(|answer| answer.facts).filter(|facts| facts.count.agreement == kind).count());
    let answers = count(all.len(), "answer");
    format!("{answers} ({verdicts}); counts: {confirmed} confirmed, {differ} not as claimed, {unchecked} unchecked")
}
