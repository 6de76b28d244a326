//! The wording of a verdict.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::diff::Diff;
use super::values::Lines;
use super::{BAD, FAINT, GOOD, STRONG, WARNING, escape, paint};
use crate::course::Hole;
use crate::input::grid::rules::Zero;
use crate::judge::{Difference, Failure, Finding, HuntStats, Judge, Judgement, Mishap, Origin, Outcome, Plan, Verdict};
use crate::lang::{Diagnostic, Refusal, Solution};
use crate::sandbox::End;
use crate::text::{amount, count, lines};

const MOST_NAMES: usize = 20;
const MOST_ERRORS: usize = 5;
const MOST_STDERR_LINES: usize = 6;

pub(crate) fn heading(hole: &Hole) -> String {
    let outside = hole.cases.iter().filter(|case| !hole.covers(&case.input)).count();
    let mut line = format!("{}: {}", paint(STRONG, escape::text(&hole.name)), count(hole.cases.len(), "case"));
    if outside > 0 {
        line += &format!(", {outside} of them for the reference only (outside the sizes that solutions must handle)");
    }
    line.extend(hole.no_hunt().map(|why| format!("; no hunt, as {why}")));
    line + "\n"
}

pub(crate) fn ignored(path: &Path, why: impl std::fmt::Display) -> String {
    format!("{}  {}: {}\n", paint(WARNING, "ignored"), escape::path(path), escape::text(&why.to_string()))
}

pub(super) fn label(verdict: Verdict) -> String {
    paint(if verdict == Verdict::Pass { GOOD } else { BAD }, verdict.name())
}

/// All that there is to say of one solution. `flags` are those that a repeat needs, quoted.
pub(crate) fn outcome(outcome: &Outcome<'_>, flags: &str) -> String {
    let Outcome { judge, solution, judgement } = outcome;
    let source = &solution.source;
    let characters =
        if source.chars == source.bytes { String::new() } else { format!(" ({})", count(source.chars, "character")) };
    let mut out = format!(
        "{}  {}  {}{characters}",
        label(judgement.verdict()),
        escape::path(&solution.path),
        count(source.bytes, "byte")
    );
    out.extend(notes(solution, judgement).iter().map(|note| format!(", {}", escape::text(note))));
    out.push('\n');
    if let Some(refusal) = &judgement.refusal {
        out += &refused(solution, refusal);
    } else if let Some(finding) = &judgement.finding {
        out += &failed(judge, judgement, finding);
    } else {
        return out + &format!("      {}\n", paint(FAINT, tried(judgement)));
    }
    out + &repeat(judge, solution, judgement, flags)
}

/// What was given or detected, where it is not the usual.
pub(super) fn notes(solution: &Solution, judgement: &Judgement) -> Vec<String> {
    let mut notes = judgement.reading.notes.clone();
    match judgement.reading.pinned.zero {
        Some(Zero::Digit) => notes.push("zero is 0".to_owned()),
        Some(Zero::Space) => notes.push("zero is a space".to_owned()),
        _ => {}
    }
    notes.extend(solution.settings.encoding.map(|encoding| format!("in {}", encoding.name())));
    notes.extend((solution.settings.final_newline == Some(false)).then(|| "no final newline in its input".to_owned()));
    notes
}

/// What a pass rests on.
pub(crate) fn tried(judgement: &Judgement) -> String {
    let cases = count(judgement.cases_run, "case");
    let Some(HuntStats { boards, seed, largest, backed_off_to, short_of, was_interrupted, .. }) = &judgement.hunt
    else {
        return format!("{cases}, no hunt");
    };
    let largest = largest.1.map_or_else(
        || count(largest.0, "byte"),
        |size| format!("{} ({}×{})", count(largest.0, "cell"), size.rows, size.columns),
    );
    let mut line = format!("{cases} and {} up to {largest}, seed {seed}", count(*boards, "board"));
    line.extend(short_of.map(|wanted| format!("; there was time for only these, of {}", count(wanted, "board"))));
    line.extend(
        backed_off_to
            .map(|cells| format!("; slow on large boards, so the hunt backed off to {}", count(cells, "cell"))),
    );
    line + if *was_interrupted { "; interrupted" } else { "" }
}

fn refused(solution: &Solution, refusal: &Refusal) -> String {
    let mut out = String::new();
    for error in refusal.diagnostics.iter().take(MOST_ERRORS) {
        let message = error.line(&solution.path);
        let mut message = message.lines().take(20).map(|line| format!("  {}\n", clipped(line.as_bytes(), 400)));
        out.extend(message.next());
        out.extend(excerpt(solution, error));
        out.extend(message);
    }
    let more = refusal.diagnostics.len().saturating_sub(MOST_ERRORS);
    out + &if more > 0 { format!("  and {}\n", count(more, "more error")) } else { String::new() }
}

/// The code around an error, with a mark under it. Golf is one long line, so only a stretch shows.
fn excerpt(solution: &Solution, error: &Diagnostic) -> Option<String> {
    let (line, column) = error.at?;
    let start = column.saturating_sub(40);
    let cells: Vec<String> = escape::cells(lines(&solution.source.code).nth(line - 1)?).skip(start).take(80).collect();
    let indent: usize = cells.iter().take(column - 1 - start).map(|cell| cell.width()).sum();
    Some(format!("      {}\n      {:indent$}{}\n", cells.concat(), "", paint(BAD, "^")))
}

fn clipped(bytes: &[u8], most: usize) -> String {
    let mut cells = escape::cells(bytes);
    cells.by_ref().take(most).collect::<String>() + if cells.next().is_some() { "…" } else { "" }
}

pub(crate) fn failed(
    judge: &Judge,
    judgement: &Judgement,
    Finding { failure, origin, shrunk_from }: &Finding,
) -> String {
    let mut out = match (origin, &judgement.hunt) {
        (Origin::Case(path), _) => format!("  fails {}", escape::text(path)),
        (Origin::Hunt(number), Some(stats)) => {
            format!("  the hunt found it at board {number} with seed {}", stats.seed)
        }
        _ => "  fails a board that broke an earlier version".to_owned(),
    };
    let unit = if failure.input.grid().is_some() { "cell" } else { "byte" };
    out.extend(shrunk_from.map(|cells| match cells == failure.input.size() {
        true => ", then simplified".to_owned(),
        false => format!(", then shrunk from {}", count(cells, unit)),
    }));
    out += &format!("\n{}", evidence(judge, failure, ["expected", "actual"]));
    let shown = usize::from(!judgement.cases_failed.is_empty());
    let others: Vec<String> =
        judgement.cases_failed.iter().skip(shown).take(MOST_NAMES).map(|name| escape::text(name)).collect();
    if !others.is_empty() {
        let total = judgement.cases_failed.len() - shown;
        out += &format!(
            "  also fails {}: {}{}\n",
            count(total, "case"),
            others.join(", "),
            if total > others.len() { ", …" } else { "" }
        );
    }
    if judgement.cases_not_run > 0 && judgement.verdict() == Verdict::Timeout {
        out += &format!("  {} not run after the timeout\n", count(judgement.cases_not_run, "case"));
    }
    out.extend(judgement.advice.map(|advice| format!("  note: {advice}\n")));
    out
}

/// The input or the call, and how the result differs.
fn comparison(failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let none = [Vec::new(), Vec::new()];
    let (texts, ignored) = match &failure.difference {
        Some(Difference::Rows { texts, ignored }) => (texts, &ignored[..]),
        _ => (&none, &[][..]),
    };
    let (diff, mut values) = (Diff::new(&failure.given, &texts[0], &texts[1], &failure.input.form), Lines::default());
    let is_typed = failure.input.arguments().is_some();
    if is_typed || !failure.earlier.is_empty() {
        values.calls(failure);
    }
    if is_typed || matches!(failure.difference, Some(Difference::Values(..))) {
        values.results(failure, [expected, actual]);
    }
    let mut out = if is_typed { String::new() } else { diff.input() } + &values.finish();
    if let Some(Difference::Rows { .. }) = failure.difference {
        let ignored = if ignored.is_empty() { String::new() } else { format!(" (ignoring {})", ignored.join(" and ")) };
        out += &format!("{}  {}{ignored}\n", diff.outputs(expected, actual), diff.summary());
    }
    out
}

/// The input, the diff, and how the run ended.
fn evidence(judge: &Judge, failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let (ran, limits) = (&failure.ran, judge.languages.limits());
    let mut out = comparison(failure, [expected, actual]);
    match &failure.mishap {
        Some(Mishap::Error(why)) => return out + &format!("  it failed: {}\n", clipped(why.as_bytes(), 400)),
        Some(Mishap::Unfit(why)) => {
            return out + &format!("  it cannot take this input: {}\n", clipped(why.as_bytes(), 400));
        }
        None => {}
    }
    let limit = match ran.end {
        End::Exit(0) => return out,
        End::OutOfTime => format!(": the limit is {:?} of CPU, or three times that asleep (--time-limit)", limits.time),
        End::OutOfMemory => format!(": the limit is {} (--memory-limit)", amount(limits.memory)),
        End::OutOfOutput => {
            format!(" of {} (--output-limit)", amount(ran.stdout.len() as u64))
        }
        _ => String::new(),
    };
    out += &format!("  it {}{limit}\n", ran.end);
    let said =
        lines(&ran.stderr).filter(|line| !line.is_empty() && !line.starts_with(b"note: run with `RUST_BACKTRACE"));
    let skipped = said.clone().count().saturating_sub(MOST_STDERR_LINES);
    for (number, line) in said.enumerate().filter(|&(number, _)| number < 3 || number >= 3 + skipped) {
        out += &format!(
            "  {} {}{}\n",
            paint(FAINT, "stderr:"),
            if skipped > 0 && number == 3 + skipped { "… " } else { "" },
            clipped(line, 200)
        );
    }
    out
}

/// A case whose output the reference does not give.
pub(crate) fn dispute(judge: &Judge, Finding { failure, origin, .. }: &Finding) -> String {
    let path = if let Origin::Case(path) = origin { escape::text(path) } else { String::new() };
    let advice = if judge.hole.puzzle().is_some() { "mend the case" } else { "mend one of the two" };
    let evidence = evidence(judge, failure, ["the case", "the reference"]);
    format!("{}: {path}: the case's output disagrees with the reference; {advice}\n{evidence}", paint(BAD, "error"))
}

/// The command that shows the same failure again.
pub(crate) fn repeat(judge: &Judge, solution: &Solution, judgement: &Judgement, flags: &str) -> String {
    let path = &solution.path;
    let path = if path.as_os_str().as_encoded_bytes().starts_with(b"-") && path != Path::new("-") {
        &Path::new(".").join(path)
    } else {
        path
    };
    let hole = judge.hole.folder.as_ref().map(|_| format!(" --hole {}", escape::word(judge.hole.name.as_bytes())));
    let target = format!("{}{}{flags}", escape::word(path.as_os_str().as_encoded_bytes()), hole.unwrap_or_default());
    let seed = judgement.hunt.as_ref().map_or(Plan::SEED, |stats| stats.seed);
    let command = match judgement.finding.as_ref().map(|finding| (&finding.origin, finding.shrunk_from)) {
        Some((Origin::Hunt(number), _)) => format!("hunt {target} --seed {seed} --boards {number}"),
        Some((Origin::EarlierVersion, _) | (_, Some(_))) => format!("hunt {target}"),
        _ => format!("check {target}"),
    };
    format!("  repeat: {}\n", paint(STRONG, format_args!("caddie {command}")))
}

/// The line under a verdict in `check --watch`.
pub(crate) fn progress(bytes: usize, last_pass: Option<usize>, best: Option<(usize, &Path)>) -> String {
    let change = |from: usize| format!("{:+}", bytes as i64 - from as i64);
    let mut line = format!("      {}", paint(STRONG, count(bytes, "byte")));
    line.extend(last_pass.map(|last| format!(", {} since the last pass ({last})", change(last))));
    line.extend(best.map(|(best, path)| {
        format!("; the best in the course is {best} ({}), so {}", escape::path(path), change(best))
    }));
    line + "\n"
}
