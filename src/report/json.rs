//! `--format json`. Scripts rely on these fields: add, but never rename or remove.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Number, Value, json};

use super::escape::{is_invisible, unicode};
use super::{thread, verdict};
use crate::course::posts::Unrun;
use crate::course::settings::Unverified;
use crate::judge::rank::RankedOutcome;
use crate::judge::{self, Event, Finding, Judge, Mishap, NoVerdict, Origin, Outcome, Suspicion};
use crate::lang::Overflow;
use crate::post::{Agreement, Count, PostFacts};

#[derive(Default, Serialize)]
struct Report<'a> {
    version: u32,
    solutions: Vec<SolutionJson<'a>>,
    ignored: Vec<Value>,
    errors: Vec<String>,
    unverified: Vec<ListedScore<'a>>,
    settled: Vec<&'a str>,
}

/// A score that a hole lists, or an answer of a thread that has no verdict.
#[derive(Default, Serialize)]
struct ListedScore<'a> {
    hole: &'a str,
    path: Option<String>,
    language: String,
    bytes: Option<usize>,
    chars: Option<usize>,
    claimed: Option<Number>,
    count: Option<Agreement>,
    author: Option<String>,
    source: Option<String>,
    note: Option<String>,
    why: String,
}

/// By way of its digits, so that a whole score has no `.0`.
fn claimed(count: &Count) -> Option<Number> {
    count.claim.as_ref()?.score.to_string().parse().ok()
}

impl<'a> ListedScore<'a> {
    fn score(hole: &'a str, Unverified { language, bytes, author, source, note }: Unverified) -> ListedScore<'a> {
        let why = "its hole only lists it".to_owned();
        ListedScore { hole, language, bytes: Some(bytes), author, source, note, why, ..ListedScore::default() }
    }

    fn answer(hole: &'a str, Unrun { path, facts, why }: Unrun) -> ListedScore<'a> {
        let PostFacts { language, address: source, author, count, .. } = PostFacts::clone(&facts);
        let (path, claimed) = (Some(path.to_string_lossy().into_owned()), claimed(&count));
        let Count { bytes, chars, agreement, note, .. } = count;
        ListedScore { hole, path, language, bytes, chars, claimed, count: Some(agreement), author, source, note, why }
    }
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    hole: &'a str,
    path: Cow<'a, str>,
    bytes: usize,
    chars: usize,
    claimed: Option<Number>,
    count: Option<Agreement>,
    verdict: &'static str,
    boards: u64,
    failure: Option<FailureJson>,
    cases: usize,
    hunt: Option<HuntJson>,
    signature: Option<String>,
    zero: Option<char>,
    edition: Option<u16>,
    overflow: Option<&'static str>,
    command: Option<String>,
    build: Option<String>,
    author: Option<&'a str>,
    source: Option<&'a str>,
    rank: Option<usize>,
    rank_by: &'static str,
    language: String,
    flags: Option<String>,
    best_in_language: bool,
    notes: Vec<String>,
    advice: Option<&'a str>,
}

#[derive(Serialize)]
struct HuntJson {
    seed: u64,
    largest: usize,
    backed_off: bool,
    interrupted: bool,
    fast: bool,
    guessed: bool,
    thin: bool,
    distinct: Option<u64>,
    complete: bool,
}

#[derive(Default, Serialize)]
struct FailureJson {
    input: String,
    expected: String,
    actual: String,
    case: Option<String>,
    message: String,
    /// What a function printed besides its result.
    printed: String,
    stderr: String,
    /// The inputs that a function must first be called with.
    earlier: Vec<String>,
    /// After a vote, the answers that give the result of the majority.
    majority: Vec<String>,
}

/// `board` gives the solutions in their order, ranked or not.
pub(crate) fn report(events: &[Event<'_>], board: &[RankedOutcome<'_>]) -> anyhow::Result<String> {
    let mut report = Report { version: 1, solutions: board.iter().map(solution).collect(), ..Report::default() };
    let mut name = "";
    for event in events {
        let unjudged = thread::unjudged(event);
        match event {
            Event::Unjudged(..) if !unjudged.is_empty() => {}
            Event::Problem(why) => report.errors.push(why.clone()),
            Event::Dispute(_, finding) => {
                let said = |case: String| case + ": the case's output disagrees with the reference";
                report.errors.extend(case(&finding.origin).map(said));
            }
            Event::Unjudged(solution, NoVerdict::NotInstalled(why)) => {
                report.ignored.push(json!({"path": solution.path.to_string_lossy(), "reason": why.to_string()}))
            }
            Event::Unjudged(solution, why) => report.errors.push(verdict::not_judged(solution, why)),
            Event::Hole(Judge { hole, .. }) => {
                name = &hole.name;
                let listed = hole.settings.unverified.iter().flatten().cloned();
                report.unverified.extend(listed.map(|score| ListedScore::score(name, score)));
            }
            Event::Settled(said) => report.settled.push(said),
            Event::Judged(_) | Event::Working(..) => {}
        }
        report.unverified.extend(unjudged.into_iter().map(|answer| ListedScore::answer(name, answer)));
    }
    // JSON may hold some invisible characters as they are, but a terminal acts on them.
    let escape = |found: char| {
        if is_invisible(found) && found != '\n' { format!("\\u{:04x}", u32::from(found)) } else { found.into() }
    };
    Ok(serde_json::to_string_pretty(&report)?.chars().map(escape).collect::<String>() + "\n")
}

fn message(failure: &judge::Failure) -> String {
    let end = match &failure.mishap {
        Some(Mishap::Error(why)) => format!("it failed\n{why}"),
        Some(Mishap::Unfit(why)) => format!("it cannot take this input\n{why}"),
        None => format!("it {}\n{}", failure.ran.end, unicode(&failure.ran.stderr)).trim_end().to_owned(),
    };
    end + &failure.ran.hint.as_ref().map(|hint| format!("\nnote: {hint}")).unwrap_or_default()
}

fn case(origin: &Origin) -> Option<String> {
    if let Origin::Case(path) = origin { Some(path.clone()) } else { None }
}

fn solution<'a>(line: &RankedOutcome<'a>) -> SolutionJson<'a> {
    let Outcome { judge, solution, judgement } = line.outcome;
    let (settings, pinned) = (&solution.settings, &judgement.pinned);
    let failure = judgement.finding.as_ref().map(|Finding { failure, origin, shrunk_from, suspicion }| FailureJson {
        input: unicode(&failure.given),
        expected: unicode(&failure.expected),
        actual: unicode(&failure.actual),
        case: case(origin).filter(|_| shrunk_from.is_none()),
        message: message(failure),
        printed: unicode(&failure.printed[0]),
        stderr: unicode(&failure.printed[1]),
        majority: match suspicion {
            Some(Suspicion::Outvoted(ballots) | Suspicion::ReferenceOutvoted(ballots)) => {
                ballots.agreeing.iter().map(|path| path.to_string_lossy().into_owned()).collect()
            }
            _ => Vec::new(),
        },
        earlier: failure.earlier.iter().map(|input| unicode(&input.text)).collect(),
    });
    let refusal = judgement.refusal.as_ref().map(|refusal| {
        let errors: Vec<String> = refusal.diagnostics.iter().take(20).map(|error| error.line(&solution.path)).collect();
        FailureJson { message: errors.join("\n"), ..FailureJson::default() }
    });
    SolutionJson {
        hole: &judge.hole.name,
        path: solution.path.to_string_lossy(),
        bytes: solution.source.bytes,
        chars: solution.source.chars,
        claimed: solution.post.as_ref().and_then(|post| claimed(&post.count)),
        count: solution.post.as_ref().map(|post| post.count.agreement),
        verdict: judgement.verdict().name(),
        boards: judgement.boards(),
        failure: failure.or(refusal),
        cases: judgement.cases_run,
        hunt: judgement.hunt.as_ref().map(|stats| HuntJson {
            seed: stats.seed,
            largest: stats.largest.0,
            backed_off: stats.backed_off_to.is_some(),
            interrupted: stats.was_interrupted,
            fast: stats.is_fast,
            guessed: stats.is_guess,
            thin: stats.is_thin(),
            distinct: stats.distinct,
            complete: stats.is_complete,
        }),
        signature: pinned.signature.as_ref().map(ToString::to_string),
        zero: pinned.zero.map(|zero| zero.mark().into()),
        edition: pinned.edition,
        overflow: pinned.overflow.map(|overflow| if overflow == Overflow::Wrap { "wrap" } else { "panic" }),
        command: settings.command.as_ref().map(ToString::to_string),
        build: settings.build.as_ref().map(ToString::to_string),
        author: settings.author.as_deref(),
        source: settings.source.as_deref(),
        rank: line.rank,
        rank_by: judge.hole.rank_by().name(),
        language: line.outcome.language(),
        flags: settings.flags.as_ref().map(ToString::to_string),
        best_in_language: line.is_best_in_language,
        notes: verdict::notes(solution, judgement),
        advice: judgement.advice.as_deref(),
    }
}
