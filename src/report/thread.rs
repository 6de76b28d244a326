//! A thread's answers, judged or not, and their leaderboard: overall and by language.

use std::path::Path;

use itertools::Itertools;

use super::leaderboard::{Column, Layout, Placing, place, title, why_it_failed};
use super::verdict;
use crate::course::Hole;
use crate::course::posts::Unrun;
use crate::course::settings::RankBy;
use crate::judge::rank::RankedOutcome;
use crate::judge::{Event, Verdict};
use crate::post::{Agreement, Company, PostFacts};
use crate::text::count;

/// The score comes last.
const OVERALL: [Column; 5] = [
    Column::Number("rank"),
    Column::Text("answer"),
    Column::Text("language"),
    Column::Text("verdict"),
    Column::Number("claimed"),
];

/// An answer of a thread that has no verdict.
pub(crate) struct Unjudged<'a> {
    pub(super) path: &'a Path,
    pub(super) facts: &'a PostFacts,
    pub(super) why: String,
}

pub(crate) fn unjudged<'a>(event: &'a Event<'a>) -> Vec<Unjudged<'a>> {
    match event {
        Event::Hole(judge) => {
            let unrun = judge.hole.thread.iter().flat_map(|thread| thread.unrun.iter());
            unrun.map(|Unrun { path, facts, why }| Unjudged { path, facts, why: why.clone() }).collect()
        }
        Event::Unjudged(solution, why) => {
            let facts = solution.post.iter().filter(|facts| facts.company == Company::Thread);
            facts.map(|facts| Unjudged { path: &solution.path, facts, why: why.to_string() }).collect()
        }
        _ => Vec::new(),
    }
}

/// The lines of `check` and `hunt` for the answers that an event leaves without a verdict.
pub(crate) fn unverified(event: &Event<'_>) -> String {
    let line = |Unjudged { path, facts, why }: Unjudged<'_>| {
        let counted = facts.count.bytes.map(|bytes| count(bytes, "byte")).into_iter().chain(facts.count.note.clone());
        verdict::unverified(path, &counted.chain([why]).join(", "))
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

    fn unjudged(Unjudged { path, facts, why }: Unjudged<'a>, unit: RankBy) -> Entrant<'a> {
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
        let author = self.facts.and_then(|facts| facts.author.as_ref()).map(|author| format!("by {author}"));
        let cells = vec![
            self.rank.clone(),
            number.unwrap_or(&path).to_owned(),
            self.language.clone(),
            self.verdict.map_or("unverified", Verdict::name).to_owned(),
            self.claimed().map(|score| score.to_string()).unwrap_or_default(),
            self.counted.map(|counted| counted.to_string()).unwrap_or_default(),
        ];
        let notes = notes.iter().cloned().chain(author).join(", ");
        Placing { cells, notes, link: self.facts.and_then(|facts| facts.address.clone()), verdict: self.verdict }
    }
}

/// `events` and `lines` are those of the thread's hole.
pub(super) fn leaderboard(hole: &Hole, events: &[Event<'_>], lines: &[RankedOutcome<'_>], layout: Layout) -> String {
    let by_score = |one: &Entrant<'_>, other: &Entrant<'_>| one.score().total_cmp(&other.score());
    let unit = hole.rank_by();
    let columns = [&OVERALL[..], &[Column::Number(unit.name())]].concat();
    let unverified = events.iter().flat_map(unjudged).map(|answer| Entrant::unjudged(answer, unit)).sorted_by(by_score);
    let all = lines.iter().map(|line| Entrant::judged(line, lines)).chain(unverified).collect_vec();
    let standing = all.iter().filter(|answer| answer.is_standing).sorted_by(|one, other| by_score(one, other));
    let best = standing.unique_by(|answer| answer.family()).map(|answer| answer.placing(&[]));
    layout.table(
        &format!("{}: {}", title(hole), summary(&all)),
        &columns,
        all.iter().map(|answer| answer.placing(&answer.notes)),
    ) + "\n"
        + &layout.table("The shortest in each language", &columns, best)
}

/// How each answer of a thread failed, in full.
pub(crate) fn failures(lines: &[RankedOutcome<'_>], flags: &str) -> String {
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
    format!(
        "{} ({verdicts}); counts: {confirmed} confirmed, {differ} not as claimed, {unchecked} unchecked",
        count(all.len(), "answer")
    )
}
