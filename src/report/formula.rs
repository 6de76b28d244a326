//! How a search for a formula goes, and how much it has ruled out.

use std::time::Duration;

use super::escape;
use crate::formula::{BestFormula, EarlyEnd, Types};
use crate::judge::formula::{Coverage, FormulaNews};
use crate::sandbox::interrupt;
use crate::text::count;

/// Shorter lengths pass too quickly to tell of.
const FIRST_TOLD: usize = 8;

pub(crate) fn progress(progress: &FormulaNews<'_>, elapsed: Duration) -> String {
    let what = match *progress {
        FormulaNews::Table(rows, coverage) => {
            let origin = match coverage {
                Coverage::Cases => "the cases",
                Coverage::SomeInputs => "the cases and some legal inputs; each formula is hunted",
                Coverage::AllInputs => "the cases and every legal input",
            };
            return format!("a table of {}, from {origin}\n", count(rows, "row"));
        }
        FormulaNews::Length(length, _) if length < FIRST_TOLD => return String::new(),
        FormulaNews::Length(length, Types::First) => format!("searching {}", count(length, "byte")),
        FormulaNews::Length(length, Types::Others) => format!("searching {} in the other types", count(length, "byte")),
        FormulaNews::Passed(formula) => format!("found {}: {}", count(formula.text.len(), "byte"), formula.text),
        FormulaNews::Failed(formula, None) => format!("{} fits the table, but the judge fails it", formula.text),
        FormulaNews::Failed(formula, Some(input)) => {
            format!("{} fails on {}", formula.text, escape::clipped(&input.text, 80))
        }
    };
    format!("{:>7.2} s  {what}\n", elapsed.as_secs_f64())
}

/// What is known of shorter formulas, and what would tell more.
pub(crate) fn ending<Proof>(outcome: &BestFormula<Proof>) -> String {
    let ruled_out =
        format!("none has a body of {} or fewer with these operators and literals", count(outcome.exhausted, "byte"));
    let cause = outcome.halt.as_ref().map(|halt| match halt {
        EarlyEnd::Memory => "Memory ran out; --memory-limit gives it more",
        _ if interrupt::is_raised() => "The search was interrupted",
        _ => "Time ran out; --seconds gives it longer",
    });
    let body = outcome.best.as_ref().map(|(best, _)| format!("The body has {}", count(best.text.len(), "byte")));
    match (body, cause) {
        (Some(body), None) => format!("{body}, and none is shorter with these operators and literals."),
        (Some(body), Some(cause)) => format!("{body}. That is only the best so far: {ruled_out}.\n{cause}."),
        (None, Some(cause)) => format!("no formula found: {ruled_out}\n{cause}."),
        (None, None) => format!("no formula found: {ruled_out}"),
    }
}
