//! `--format json`. Scripts rely on these fields: add, but never rename or remove.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Number;

use super::escape::{is_invisible, unicode};
use super::thread::{self, Unjudged};
use super::verdict;
use crate::course::settings::Unverified;
use crate::judge::rank::RankedOutcome;
use crate::judge::{self, Event, Finding, Judge, Mishap, NoVerdict, Origin, Outcome, Suspicion};
use crate::lang::Overflow;
use crate::post::{Agreement, Count, PostFacts};

#[derive(Default, Serialize)]
struct Report<'a> {
    version: u32,
    solutions: Vec<SolutionJson<'a>>,
    ignored: Vec<Ignored<'a>>,
    errors: Vec<String>,
    unverified: Vec<ListedScore<'a>>,
    settled: Vec<&'a str>,
}

/// A score that a hole lists, or an answer of a thread that has no verdict.
#[derive(Default, Serialize)]
struct ListedScore<'a> {
    hole: &'a str,
    path: Option<Cow<'a, str>>,
    language: &'a str,
    bytes: Option<usize>,
    chars: Option<usize>,
    #[serde(flatten)]
    claim: ClaimJson,
    author: Option<&'a str>,
    source: Option<&'a str>,
    note: Option<&'a str>,
    why: String,
}

#[derive(Default, Serialize)]
struct ClaimJson {
    claimed: Option<Number>,
    count: Option<Agreement>,
}

impl ClaimJson {
    fn of(PostFacts { count, .. }: &PostFacts) -> ClaimJson {
        // By way of its digits, so that a whole score has no `.0`.
        let claimed = count.claim.as_ref().and_then(|claim| claim.score.to_string().parse().ok());
        ClaimJson { claimed, count: Some(count.agreement) }
    }
}

impl<'a> ListedScore<'a> {
    fn score(hole: &'a str, Unverified { language, bytes, author, source, note }: &'a Unverified) -> ListedScore<'a> {
        let [author, source, note] = [author, source, note].map(Option::as_deref);
        let why = "its hole only lists it".to_owned();
        ListedScore { hole, language, bytes: Some(*bytes), author, source, note, why, ..ListedScore::default() }
    }

    fn answer(hole: &'a str, Unjudged { path, facts, why }: Unjudged<'a>) -> ListedScore<'a> {
        let [author, source, note] = [&facts.author, &facts.address, &facts.count.note].map(Option::as_deref);
        let (path, Count { bytes, chars, .. }) = (Some(path.to_string_lossy()), facts.count.clone());
        ListedScore {
            hole,
            path,
            language: &facts.language,
            bytes,
            chars,
            claim: ClaimJson::of(facts),
            author,
            source,
            note,
            why,
        }
    }
}

#[derive(Serialize)]
struct Ignored<'a> {
    path: Cow<'a, str>,
    reason: String,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    hole: &'a str,
    path: Cow<'a, str>,
    bytes: usize,
    chars: usize,
    #[serde(flatten)]
    claim: ClaimJson,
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
            Event::Dispute(_, finding) => report
                .errors
                .extend(case(&finding.origin).map(|case| case + ": the case's output disagrees with the reference")),
            Event::Unjudged(solution, NoVerdict::NotInstalled(why)) => {
                report.ignored.push(Ignored { path: solution.path.to_string_lossy(), reason: why.to_string() })
            }
            Event::Unjudged(solution, why) => report.errors.push(verdict::not_judged(solution, why)),
            Event::Hole(Judge { hole, .. }) => {
                report.unverified.extend(
                    hole.settings.unverified.iter().flatten().map(|score| ListedScore::score(&hole.name, score)),
                );
                name = &hole.name;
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
        claim: solution.post.as_deref().map(ClaimJson::of).unwrap_or_default(),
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
    }
}
