//! The wording of a failure: where it was found, the input, the diff, and how the run ended.

use itertools::Itertools;

use super::diff::Diff;
use super::values::Lines;
use super::{BAD, escape, paint, stderr};
use crate::judge::{Ballots, Difference, Failure, Finding, Judge, Judgement, Mishap, Origin, Spot, Suspicion, Verdict};
use crate::sandbox::End;
use crate::text::{amount, count};

const MOST_NAMES: usize = 20;
const MOST_VOTERS: usize = 3;

pub(super) fn failed(
    judge: &Judge,
    judgement: &Judgement,
    Finding { failure, origin, shrunk_from, suspicion }: &Finding,
) -> String {
    let (noun, key) = judge.hole.inputs.words();
    let mut out = match (origin, &judgement.hunt) {
        (Origin::Case(path), _) => format!("  fails {}", escape::text(path)),
        (Origin::Hunt(number), Some(stats)) => {
            format!("  the hunt found it at {noun} {number} with seed {}", stats.seed)
        }
        _ => format!("  fails {} {noun} that broke an earlier version", if noun == "input" { "an" } else { "a" }),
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
    if judge.hole.needs_a_guess() && (shrunk_from.is_some() || !matches!(origin, Origin::Case(_))) {
        out += &format!(
            "  note: this rests on a guess at the legal inputs; if this one is not legal, give `{key}` or `legal`\n"
        );
    }
    if failure.is_erratic {
        out += "  it has also given the right result for this input, and luck is no pass\n";
    }
    let named = |Ballots { agreeing, voters }: &Ballots| {
        let names = agreeing.iter().take(MOST_VOTERS).map(|path| escape::path(path)).join(", ");
        format!(
            "{} of {voters} answers ({names}{})",
            agreeing.len(),
            if agreeing.len() > MOST_VOTERS { ", …" } else { "" }
        )
    };
    out += &match suspicion {
        Some(Suspicion::Endless) => {
            "  note: its neighbours are quick, so it seems to loop; but it might end in time\n".to_owned()
        }
        Some(Suspicion::Outvoted(ballots)) => {
            format!("  note: there is no reference; the expected result is that of {}\n", named(ballots))
        }
        Some(Suspicion::ReferenceOutvoted(ballots)) => {
            format!("  note: the reference is outvoted, as {} give this result\n", named(ballots))
        }
        Some(Suspicion::Guessed) | None => String::new(),
    };
    out.extend(judgement.advice.iter().map(|advice| format!("  note: {}\n", escape::text(advice))));
    out
}

/// The input or the call, and how the result differs.
fn comparison(failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let none = [Vec::new(), Vec::new()];
    let (texts, ignored) = match &failure.difference {
        Some(Difference::Rows { texts, ignored }) => (texts, &ignored[..]),
        Some(Difference::Values(_, Spot { rows: Some(texts), .. })) => (texts, &[][..]),
        _ => (&none, &[][..]),
    };
    let (diff, mut values) = (Diff::new(&failure.given, &texts[0], &texts[1], &failure.input.form), Lines::default());
    let has_values = failure.input.arguments().is_some();
    if has_values || !failure.earlier.is_empty() {
        values.calls(failure);
    }
    let has_rows = *texts != none;
    if !has_rows && (has_values || failure.difference.is_some()) {
        values.results(failure, [expected, actual]);
    }
    let mut out = if has_values { String::new() } else { diff.input() } + &values.finish();
    if has_rows {
        let ignored = if ignored.is_empty() { String::new() } else { format!(" (ignoring {})", ignored.join(" and ")) };
        let outputs = diff.outputs(expected, actual);
        let advice = if has_values && outputs.contains(['⋮', '…']) { "; --format json gives it whole" } else { "" };
        out += &format!("{outputs}  {}{ignored}{advice}\n", diff.summary());
    }
    out
}

/// The input, the diff, and how the run ended.
fn evidence(judge: &Judge, failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let (ran, limits) = (&failure.ran, judge.languages.limits());
    let hint = ran.hint.as_ref().map(|hint| format!("  note: {}\n", escape::clipped(hint.as_bytes(), 300)));
    let out = comparison(failure, [expected, actual]) + &hint.unwrap_or_default();
    match &failure.mishap {
        Some(Mishap::Error(why)) => return out + &format!("  it failed: {}\n", escape::clipped(why.as_bytes(), 400)),
        Some(Mishap::Unfit(why)) => {
            return out + &format!("  it cannot take this input: {}\n", escape::clipped(why.as_bytes(), 400));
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
    out + &format!("  it {}{limit}\n", ran.end) + &stderr::excerpt(&ran.stderr)
}

/// A case whose output the reference does not give.
pub(crate) fn dispute(judge: &Judge, Finding { failure, origin, .. }: &Finding) -> String {
    let path = if let Origin::Case(path) = origin { escape::text(path) } else { String::new() };
    let advice = if judge.hole.puzzle().is_some() { "mend the case" } else { "mend one of the two" };
    let evidence = evidence(judge, failure, ["the case", "the reference"]);
    format!("{}: {path}: the case's output disagrees with the reference; {advice}\n{evidence}", paint(BAD, "error"))
}
