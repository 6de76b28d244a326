//! The rules of a challenge that its cases do not show. One answer never chooses a rule that would excuse it.

use std::sync::Arc;

use super::advice::passes_at_a_glance;
use super::compare::{Comparison, Sequence};
use super::reading::Chosen;
use super::run::{Miss, Runnable, Terms};
use super::{Failure, Judge};
use crate::course::Hole;
use crate::course::settings::Compare;

/// Any two results may be a yes and a no, but an answer that passes so many is not one with other words for them.
const MOST_FOR_A_DECISION: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Compare(Compare),
    Tolerance(f64),
    Sequence,
}

/// The strictest first.
const RULES: [Rule; 11] = [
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
                if how.is_by_truth() { is_looser && has_sides } else { before.is_none() }
            }
            Rule::Tolerance(most) => {
                settings.tolerance.replace(most).is_none()
                    && hole.cases.iter().any(|case| case.expected.text().contains(&b'.'))
            }
            Rule::Sequence => {
                settings.sequence.replace(true).is_none() && Sequence::of(hole).is_some_and(|it| it.is_evident())
            }
        };
        (suits && hole.puzzle().is_none() && hole.checker.is_none()).then_some(ruled)
    }

    /// The strictest under which a solution would pass the cases. `failure` is on the first that it fails.
    pub(super) fn that_would_pass(judge: &Judge, chosen: &Chosen, failure: &Failure, jobs: usize) -> Option<Rule> {
        let results = &chosen.results;
        let miss = results.marks[results.failed().next()?].miss;
        RULES.into_iter().find(|rule| {
            let Some(hole) = rule.applied_to(&judge.hole) else { return false };
            // A try costs as much as the verdict did, so there must be a sign that it may help.
            let may_help = match rule {
                Rule::Sequence if results.is_near_miss() => false,
                Rule::Sequence => miss != Some(Miss::OtherValue) || gives_another_term(failure, &hole),
                _ if failure.ran.was_stopped() || failure.lack().is_some() => false,
                Rule::Compare(Compare::Decision | Compare::OneSided)
                    if results.nearness().share() < MOST_FOR_A_DECISION =>
                {
                    true
                }
                _ => is_taken_under(&hole, &results.runnable, failure),
            };
            let hole = Hole { cases: results.cases.to_vec(), ..hole.of_cases_alone() };
            may_help && passes_at_a_glance(&Judge::new(hole, judge.languages.clone()), &chosen.solution, jobs)
        })
    }
}

/// Whether the result on which it fails is the term that it would give if it counted otherwise than the cases.
fn gives_another_term(failure: &Failure, hole: &Hole) -> bool {
    let place = hole.cases.iter().position(|case| case.input == failure.input).unwrap_or(0);
    let other = if Sequence::of(hole).is_some_and(|it| it.start == 0) { place.checked_sub(1) } else { Some(place + 1) };
    let term = other.and_then(|other| hole.cases.get(other)?.expected.value());
    term.is_none_or(|term| term.to_string().as_bytes() == failure.actual)
}

/// Whether the run that failed is right under another comparison.
fn is_taken_under(hole: &Hole, runnable: &Runnable, Failure { input, right, ran, .. }: &Failure) -> bool {
    let terms = Terms { comparison: Arc::new(Comparison::new(hole, None)), ..runnable.terms.clone() };
    matches!(Runnable { terms, ..runnable.clone() }.accepts(input, right, &ran.stdout, ran.end), Ok(true))
}
