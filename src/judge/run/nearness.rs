//! How near a reading came, to choose among those that all fail.

use std::cmp::Reverse;
use std::mem::discriminant;

use bstr::ByteSlice;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{CaseResults, Runnable};
use crate::input::value::Value;
use crate::judge::{Difference, Failure, Mishap, Verdict};
use crate::sandbox::End;

/// Shares are in millionths, so that a reading that has run on a sample compares with one that has run on all.
const WHOLE: usize = 1_000_000;

/// How one run went wrong. The nearest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(in crate::judge) enum Miss {
    OtherValue,
    Slow,
    /// An error, or a value of another sort.
    Useless,
    Unfit,
    Silence,
}

impl Miss {
    fn of(Failure { difference, mishap, ran, right, .. }: &Failure) -> Miss {
        // A script may end well and print a blank line, though the command that does its work has only complained.
        let is_silent = ran.stdout.is_empty() || ran.stdout.trim_ascii().is_empty() && !ran.stderr.is_empty();
        match (difference, mishap, ran.end) {
            (.., End::OutOfTime) => Miss::Slow,
            (_, Some(Mishap::Unfit(_)), _) => Miss::Unfit,
            (None, ..) | (_, Some(Mishap::Error(_)), _) | (.., End::OutOfOutput) => Miss::Useless,
            (.., End::Exit(0)) if is_silent => Miss::Silence,
            _ if ran.stdout.is_empty() => Miss::Useless,
            (Some(Difference::Values(taken, _)), ..)
                if right.value().is_none_or(|wanted| discriminant(wanted) != discriminant(taken)) =>
            {
                Miss::Useless
            }
            _ => Miss::OtherValue,
        }
    }
}

/// How a reading did on one case.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::judge) struct Mark {
    pub(in crate::judge) verdict: Verdict,
    pub(in crate::judge) overflowed: bool,
    pub(in crate::judge) miss: Option<Miss>,
    /// It returned null, which is no attempt at a result.
    pub(in crate::judge) is_null: bool,
    /// It returned a value that caddie cannot look into, and printed nothing.
    pub(in crate::judge) is_opaque: bool,
    /// The share of a text.
    wrong_bytes: usize,
}

impl Mark {
    pub(in crate::judge) const PASS: Mark = Mark {
        verdict: Verdict::Pass,
        overflowed: false,
        miss: None,
        is_null: false,
        is_opaque: false,
        wrong_bytes: 0,
    };
    pub(in crate::judge) const SILENT: Mark = Mark { verdict: Verdict::Wrong, miss: Some(Miss::Silence), ..Mark::PASS };
    pub(in crate::judge) const TIMEOUT: Mark = Mark { verdict: Verdict::Timeout, miss: Some(Miss::Slow), ..Mark::PASS };

    pub(in crate::judge) fn of(runnable: &Runnable, failure: &Failure) -> Mark {
        let Failure { verdict, expected, actual, ran, right, .. } = failure;
        let (miss, is_text) = (Miss::of(failure), right.value().is_none_or(|value| value.as_text().is_some()));
        Mark {
            verdict: *verdict,
            overflowed: *verdict != Verdict::Timeout && runnable.build.program.overflowed(ran),
            miss: Some(miss),
            is_null: matches!(failure.difference, Some(Difference::Values(Value::Null, _))),
            is_opaque: failure.opaque_result().is_some(),
            wrong_bytes: if is_text && miss == Miss::OtherValue { wrong_bytes(expected, actual) } else { WHOLE },
        }
    }
}

/// Spaces are left out, so that a stray one does not shift all that follows it.
fn wrong_bytes(expected: &[u8], actual: &[u8]) -> usize {
    let [expected, actual] = [expected, actual].map(|text| text.replace(" ", ""));
    let same = expected.iter().zip(&actual).filter(|(expected, actual)| expected == actual).count();
    let longer = expected.len().max(actual.len());
    (longer - same) * WHOLE / longer.max(1)
}

/// The one order of readings. Less is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::judge) struct Nearness {
    /// The share of the cases.
    passed: Reverse<usize>,
    /// A liberty that passes no more cases explains nothing. Where none passes, it may still give a likelier result.
    takes_liberties: bool,
    miss: Option<Miss>,
    wrong_bytes: usize,
}

impl Nearness {
    pub(super) fn of(CaseResults { runnable, cases, marks, .. }: &CaseResults) -> Nearness {
        // Being slow after another failure may be the machine's doing, and makes a reading no nearer.
        let misses = marks.iter().filter_map(|mark| mark.miss).enumerate();
        let miss = misses.filter(|&(at, miss)| at == 0 || miss != Miss::Slow).map(|(_, miss)| miss).min();
        // Silence passes a case whose answer is empty, but is no sign of the right reading.
        let is_a_sign =
            |at: &usize| miss != Some(Miss::Silence) || runnable.terms.comparison.must_be_printed(&cases[*at].expected);
        let passes = marks.iter().positions(|mark| mark.miss.is_none()).filter(is_a_sign).count();
        let wrong_bytes = marks.iter().map(|mark| mark.wrong_bytes).sum::<usize>() / marks.len().max(1);
        let takes_liberties = passes > 0 && !runnable.is_plain();
        // A program that finds no input may crash or be silent, so neither is the better sign.
        let only_crashes = !runnable.is_function() && marks.iter().all(|mark| mark.verdict == Verdict::Crash);
        let miss = if only_crashes && miss == Some(Miss::Useless) { Some(Miss::Silence) } else { miss };
        Nearness { passed: Reverse(passes * WHOLE / cases.len().max(1)), takes_liberties, miss, wrong_bytes }
    }

    /// The share of the cases that it passes.
    pub(in crate::judge) fn share(self) -> f64 {
        self.passed.0 as f64 / WHOLE as f64
    }
}
