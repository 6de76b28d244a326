//! The wording of a failure: where it was found, the input, the diff, and how the run ended.

use itertools::Itertools;

use super::diff::Diff;
use super::values::LabelledLines;
use super::{BAD, escape, paint, printed, room};
use crate::input::InputContent;
use crate::judge::{Ballots, Difference, Failure, Finding, Judge, Judgement, Origin, Spot, Suspicion, Verdict};
use crate::text::{count, runs};

const MOST_FIRST_INPUT: usize = 24;
const MOST_VOTERS: usize = 3;

pub(super) fn failed(judge: &Judge, judgement: &Judgement, finding: &Finding) -> String {
    let Finding { failure, origin, shrunk_from, suspicion } = finding;
    let (noun, key) = judge.hole.inputs.words();
    let mut out = match (origin, &judgement.hunt) {
        (Origin::Case(path), _) => format!("  fails {}", escape::text(path)),
        (Origin::Hunt(number), Some(stats)) => {
            // Among numbers, "input 3" would seem to be the input.
            let place = if noun == "board" { "at board" } else { "on try" };
            format!("  the hunt found it {place} {number} with seed {}", stats.seed)
        }
        _ if matches!(suspicion, Some(Suspicion::Outvoted(_))) => "  the vote of all the answers found it".to_owned(),
        _ => format!("  fails {} {noun} that broke an earlier version", if noun == "input" { "an" } else { "a" }),
    };
    out.extend(shrunk_from.as_ref().map(|first| match &first.form {
        InputContent::Values(_) => {
            format!(", then shrunk from the input {}", escape::clipped(&first.text, MOST_FIRST_INPUT))
        }
        _ if first.size() == failure.input.size() => ", then simplified".to_owned(),
        InputContent::Board(_) => format!(", then shrunk from {}", count(first.size(), "cell")),
        InputContent::Text => format!(", then shrunk from an input of {}", count(first.size(), "character")),
    }));
    out += &format!("\n{}", evidence(judge, failure, ["expected", "actual"]));
    out.extend(judgement.cases_failed.get(1..).filter(|others| !others.is_empty()).map(also_failed));
    if judgement.cases_not_run > 0 && judgement.verdict() == Verdict::Timeout {
        out += &format!("  {} not run after the timeout\n", count(judgement.cases_not_run, "case"));
    } else if judgement.cases_not_run > 0 && judgement.passes_no_case() {
        out += &format!("  {} not run\n", count(judgement.cases_not_run, "more case"));
    }
    if judge.hole.needs_a_guess() && (shrunk_from.is_some() || !matches!(origin, Origin::Case(_))) {
        out += &format!("  note: caddie guessed which inputs are legal; if this one is not, give `{key}` or `legal`\n");
    }
    if failure.is_erratic {
        out += "  its result for this input varies from run to run, and must be right every time\n";
    }
    out.extend(suspicion.as_ref().and_then(grounds).map(|grounds| format!("  note: {grounds}\n")));
    out.extend(judgement.advice.iter().map(|advice| format!("  note: {}\n", escape::text(advice))));
    out
}

/// Why it is only suspect, unless that is said elsewhere.
fn grounds(suspicion: &Suspicion) -> Option<String> {
    let named = |Ballots { agreeing, voters }: &Ballots| {
        let names = agreeing.iter().take(MOST_VOTERS).map(|path| escape::path(path)).join(", ");
        let more = if agreeing.len() > MOST_VOTERS { ", …" } else { "" };
        format!("{} of {voters} answers ({names}{more})", agreeing.len())
    };
    Some(match suspicion {
        Suspicion::Endless => {
            "it is quick on similar inputs, so it seems to loop forever; raise --time-limit to be sure".to_owned()
        }
        Suspicion::Overflow => "the reference seems to overflow here; if so, mend it, or narrow `inputs`".to_owned(),
        Suspicion::Outvoted(votes) => format!("there is no reference; the expected result is that of {}", named(votes)),
        Suspicion::ReferenceOutvoted(votes) => {
            format!("the reference is outvoted, as {} give this result", named(votes))
        }
        Suspicion::SlightTests(number) => {
            format!("it passes none of these few lines, which may be no tests; if they are, give --reading {number}")
        }
        Suspicion::Changed => {
            "expected is what the last version that passed gives; if that one is wrong, add this as a case".to_owned()
        }
        Suspicion::Guessed => return None,
    })
}

/// On one line, with as many names as fit.
fn also_failed(names: &[String]) -> String {
    let head = format!("  also fails {}", count(names.len(), "case"));
    let lines: Option<Vec<usize>> = names.iter().map(|name| name.strip_prefix("line ")?.parse().ok()).collect();
    if let Some(lines) = lines.filter(|lines| lines.len() > 1) {
        return format!("{head}, on lines {}\n", runs(&lines.into_iter().sorted().collect_vec()));
    }
    let mut used = head.len() + ", …".len();
    let fits = |name: &String| {
        used += name.len() + 2;
        used <= room()
    };
    let mut shown = names.iter().map(|name| escape::text(name)).take_while(fits).collect_vec();
    shown.extend((shown.len() < names.len()).then(|| "…".to_owned()));
    format!("{head}: {}\n", shown.join(", "))
}

/// The input or the call, and how the result differs.
fn comparison(failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let none = [Vec::new(), Vec::new()];
    let (texts, ignored) = match &failure.difference {
        Some(Difference::Rows { texts, ignored }) => (texts, &ignored[..]),
        Some(Difference::Values(_, Spot { rows: Some(texts), .. })) => (texts, &[][..]),
        _ => (&none, &[][..]),
    };
    let (diff, mut values) = (Diff::new(texts, &failure.input.form, room()), LabelledLines::default());
    let has_values = failure.input.arguments().is_some();
    if has_values || !failure.earlier.is_empty() {
        values.calls(failure);
    }
    let has_rows = *texts != none;
    if !has_rows && (has_values || failure.difference.is_some()) {
        values.results(failure, [expected, actual]);
    }
    let input = Some(&failure.given[..]).filter(|_| !has_values);
    if !has_rows {
        return input.map(|input| diff.input(input)).unwrap_or_default() + &values.finish();
    }
    let ignored = if ignored.is_empty() { String::new() } else { format!(" (ignoring {})", ignored.join(" and ")) };
    let shown = diff.show(input, [expected, actual]);
    let advice = if has_values && shown.contains(['⋮', '…']) { "; --format json gives it whole" } else { "" };
    format!("{}{shown}  {}{ignored}{advice}\n", values.finish(), diff.summary())
}

/// The input, the diff, what else it printed, and how the run ended.
fn evidence(judge: &Judge, failure: &Failure, [expected, actual]: [&str; 2]) -> String {
    let [stdout, stderr] = &failure.printed;
    let ending = printed::ending(failure.mishap.as_ref(), &failure.ran, judge.languages.limits());
    comparison(failure, [expected, actual]) + &printed::stdout(stdout) + &ending + &printed::stderr(stderr)
}

/// A case whose output the reference does not give.
pub(crate) fn dispute(judge: &Judge, Finding { failure, origin, .. }: &Finding) -> String {
    let path = if let Origin::Case(path) = origin { escape::text(path) } else { String::new() };
    let advice = if judge.hole.puzzle().is_some() { "mend the case" } else { "mend one of the two" };
    let evidence = evidence(judge, failure, ["the case", "the reference"]);
    format!("{}: {path}: the case's output disagrees with the reference; {advice}\n{evidence}", paint(BAD, "error"))
}
