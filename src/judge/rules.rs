//! The rules of a challenge that its cases do not show. One answer never chooses a rule that would excuse it.

use std::sync::Arc;

use super::advice::{GLANCE, passing_the_cases_of};
use super::compare::{Comparison, Sequence, may_be_indices};
use super::reading::Chosen;
use super::run::{CaseResults, Miss, Runnable, Terms};
use super::{Failure, Judge};
use crate::course::settings::Compare;
use crate::course::{Hole, Solution};
use crate::input::value::kind::Kind;

/// Any two results may be a yes and a no, but an answer that passes so many is not one with other words for them.
const MOST_FOR_A_DECISION: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Compare(Compare),
    Tolerance(f64),
    Sequence,
}

/// The strictest first.
const RULES: [Rule; 12] = [
    Rule::Compare(Compare::Trim),
    Rule::Compare(Compare::Tokens),
    Rule::Tolerance(1e-9),
    Rule::Tolerance(1e-6),
    Rule::Tolerance(1e-4),
    Rule::Tolerance(1e-2),
    Rule::Compare(Compare::Truthy),
    Rule::Compare(Compare::Decision),
    Rule::Compare(Compare::OneSided),
    Rule::Sequence,
    Rule::Compare(Compare::Indices),
    Rule::Compare(Compare::Unordered),
];

/// As a flag.
impl std::fmt::Display for Rule {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Rule::Compare(how) => write!(out, "--compare {}", how.name()),
            Rule::Tolerance(most) => write!(out, "--tolerance {most:e}"),
            Rule::Sequence => out.write_str("--sequence"),
        }
    }
}

impl Rule {
    /// Whether it takes all that the other does.
    pub(super) fn covers(self, other: Rule) -> bool {
        match (self, other) {
            (Rule::Tolerance(most), Rule::Tolerance(other)) => most >= other,
            (Rule::Compare(Compare::Tokens), Rule::Compare(Compare::Trim)) => true,
            (Rule::Compare(how), Rule::Compare(other)) if how.is_by_truth() && other.is_by_truth() => how >= other,
            _ => self == other,
        }
    }

    /// The hole under this rule, unless it has set that rule itself or its cases do not suit it.
    pub(super) fn applied_to(self, hole: &Hole) -> Option<Hole> {
        let (mut ruled, cases) = (hole.clone(), Comparison::new(hole, None));
        let settings = &mut ruled.settings;
        let suits = match self {
            Rule::Compare(how) => {
                let before = settings.compare.replace(how);
                let is_looser = before.is_none_or(|before| before != how && self.covers(Rule::Compare(before)));
                // Any two cases are passed by two values of an answer's own.
                let has_sides = cases.has_two_results() && (how == Compare::Truthy || hole.cases.len() > 2);
                let fits = how != Compare::Indices || hole.cases.iter().all(|case| may_be_indices(case));
                if how.is_by_truth() { is_looser && has_sides } else { before.is_none() && fits }
            }
            Rule::Tolerance(most) => {
                settings.tolerance.replace(most).is_none() && (has_a_point(hole) || has_only_integers(hole))
            }
            Rule::Sequence => settings.sequence.replace(true).is_none() && Sequence::of(hole).is_some(),
        };
        (suits && hole.puzzle().is_none() && hole.checker.is_none()).then_some(ruled)
    }

    /// The flags under which a solution would pass, where it needs a tolerance and one more: another reading of the
    /// tests, or another comparison.
    pub(super) fn pair_that_would_pass(judge: &Judge, chosen: &Chosen, jobs: usize) -> Option<String> {
        let readings = judge.others.iter().filter_map(|other| {
            Some((format!("--reading {}", other.hole.pasted.as_ref()?.number), other.hole.clone()))
        });
        let comparisons = [Compare::Trim, Compare::Unordered].map(Rule::Compare).into_iter();
        let comparisons = comparisons.filter_map(|rule| Some((rule.to_string(), rule.applied_to(&judge.hole)?)));
        readings.chain(comparisons).filter(|(_, hole)| has_a_point(hole)).find_map(|(flag, hole)| {
            let passes = |rule: &Rule| {
                let passing = |ruled| passing_the_cases_of(ruled, judge, &chosen.solution, jobs);
                rule.applied_to(&hole).and_then(passing).is_some()
            };
            let loosest_first = RULES.into_iter().rev().filter(|rule| matches!(rule, Rule::Tolerance(_)));
            loosest_first.take_while(passes).last().map(|rule| format!("{flag} {rule}"))
        })
    }

    /// The strictest under which a solution would pass the cases, and in what reading. `failure` is on the first case
    /// that it fails.
    pub(super) fn that_would_pass(
        judge: &Judge,
        solution: &Solution,
        (results, failure): (&CaseResults, &Failure),
        jobs: usize,
    ) -> Option<(Rule, Runnable)> {
        let (miss, share) = (results.marks[results.failed().next()?].miss, results.nearness().share());
        RULES.into_iter().find_map(|rule| {
            let hole = rule.applied_to(&judge.hole)?;
            // A try costs as much as the verdict did, so there must be a sign that it may help.
            let may_help = match rule {
                Rule::Sequence if results.is_near_miss() => false,
                Rule::Sequence => Sequence::of(&hole).is_some_and(|sequence| match miss {
                    Some(Miss::OtherValue) => sequence
                        .counted_otherwise(&failure.input)
                        .is_some_and(|input| matches!(results.runnable.play(&input, &failure.right, GLANCE), Ok(None))),
                    _ => sequence.is_evident(),
                }),
                _ if failure.ran.was_stopped() || failure.lack().is_some() => false,
                Rule::Compare(Compare::Decision | Compare::OneSided) if share < MOST_FOR_A_DECISION => true,
                _ => is_taken_under(&hole, &results.runnable, failure),
            };
            let hole = may_help.then(|| Hole { cases: results.cases.to_vec(), ..hole })?;
            Some((rule, passing_the_cases_of(hole, judge, solution, jobs)?))
        })
    }
}

fn has_a_point(hole: &Hole) -> bool {
    hole.cases.iter().any(|case| case.expected.text().contains(&b'.'))
}

/// Then a float may be nearly right. In a text, a tolerance would also excuse how an integer is written.
fn has_only_integers(hole: &Hole) -> bool {
    let values: Option<Vec<_>> = hole.cases.iter().map(|case| case.expected.value()).collect();
    values.is_some_and(|values| matches!(Kind::of(&values).innermost(), Kind::Int | Kind::Long | Kind::Big))
}

/// Whether the run that failed is right under another comparison.
fn is_taken_under(hole: &Hole, runnable: &Runnable, Failure { input, right, ran, .. }: &Failure) -> bool {
    let terms = Terms { comparison: Arc::new(Comparison::new(hole, None)), ..runnable.terms.clone() };
    let mut ruled = Runnable { terms, ..runnable.clone() };
    ruled.terms.comparison.offsets().iter().any(|&offset| {
        ruled.id.offset = offset;
        matches!(ruled.accepts(input, right, &ran.stdout, ran.end), Ok(true))
    })
}
