//! A hole that is ready to judge on. A case that its reference disputes is left out, so that no golfer is blamed for it.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};

use super::compare::{Actual, Coercion, Comparison, Sides};
use super::oracle::{OwnReference, Predicate, Question, Reference, chosen_or_fault};
use super::reading::Chooser;
use super::run::{Cases, Terms};
use super::{Difference, Failure, Finding, Judge, Origin, Verdict};
use crate::course::{self, Case, Hole, Solution};
use crate::input::Expected;
use crate::puzzles::Puzzle;
use crate::sandbox::{End, Ran};

pub(super) enum CaseStanding {
    /// Its place among those that solutions are judged on.
    Fair(usize),
    ReferenceOnly,
    Disputed(Box<Finding>),
}

pub(crate) struct Prepared {
    pub(super) terms: Terms,
    pub(super) fair: Cases,
    /// One for each case of the hole.
    pub(super) standings: Vec<CaseStanding>,
    reference: Option<Box<dyn Reference>>,
    /// Only a hunt needs it.
    legal: OnceLock<Result<Predicate, String>>,
}

/// A reference, and for each case how its answer differs from the case's output.
type Reviewed = (Option<Box<dyn Reference>>, Vec<Option<Finding>>);

impl Prepared {
    pub(super) fn new(judge: &Judge, jobs: usize) -> Result<Prepared> {
        let Judge { hole, languages, .. } = judge;
        let checker = hole.checker.as_ref().map(|checker| Predicate::new(Question::IsRight, checker, judge));
        let terms = Terms::new(hole, Comparison::new(hole, checker.transpose()?), languages.limits());
        terms.comparison.ensure_it_tells_apart(hole)?;
        ensure!(
            hole.settings.sequence != Some(true) || terms.comparison.sequence.is_some(),
            "{}: the cases of a `sequence` are its terms, each after its index, as in `1 -> 2`",
            hole.place()
        );
        let (reference, contests) = match &hole.reference {
            None => (None, vec![None; hole.cases.len()]),
            Some(course::ReferenceSource::BuiltIn(puzzle)) => built_in(puzzle, hole, &terms)?,
            Some(course::ReferenceSource::Own(solution)) => own(solution, judge, &terms, jobs)?,
        };
        let (mut fair, mut standings) = (Vec::new(), Vec::new());
        for (mut case, contest) in hole.cases.iter().cloned().zip(contests) {
            // An output is taken as it stands, or else as written loosely, for built-in holes and own ones alike.
            if let Some(finding) = contest {
                let Failure { actual, earlier, .. } = &finding.failure;
                let is_meant = |meant: &Expected| matches!(difference(&terms, &case, meant, actual), Ok(None));
                let Some(meant) = hole.tidied(&case.expected).into_iter().find(is_meant).filter(|_| earlier.is_empty())
                else {
                    standings.push(CaseStanding::Disputed(Box::new(finding)));
                    continue;
                };
                Arc::make_mut(&mut case).expected = meant;
            }
            standings.push(if hole.covers(&case.input) {
                CaseStanding::Fair(fair.len())
            } else {
                CaseStanding::ReferenceOnly
            });
            fair.extend(hole.covers(&case.input).then_some(case));
        }
        Ok(Prepared { terms, fair: fair.into(), standings, reference, legal: OnceLock::new() })
    }

    /// How the reference's answer differs from a case's output, if it does.
    pub(crate) fn dispute(&self, case: usize) -> Option<&Finding> {
        if let CaseStanding::Disputed(finding) = &self.standings[case] { Some(finding) } else { None }
    }

    pub(super) fn reference(&self, hole: &Hole) -> Result<&dyn Reference> {
        self.reference.as_deref().with_context(|| {
            format!("{} has no reference; name one in {}/hole.toml, or with --reference", hole.name, hole.place())
        })
    }

    pub(super) fn legal(&self, judge: &Judge) -> Result<Option<&Predicate>> {
        let Some(legal) = &judge.hole.legal else { return Ok(None) };
        let make = || Predicate::new(Question::IsLegal, legal, judge).map_err(|error| format!("{error:#}"));
        self.legal.get_or_init(make).as_ref().map(Some).map_err(|message| anyhow!("{message}"))
    }
}

fn difference(terms: &Terms, case: &Case, expected: &Expected, output: &[u8]) -> Result<Option<Difference>> {
    terms.comparison.difference(&case.input, expected, &Actual::Printed(output), Coercion::default(), &Sides::Truthy)
}

fn built_in(puzzle: &'static Puzzle, hole: &Hole, terms: &Terms) -> Result<Reviewed> {
    let contest = |case: &Arc<Case>| {
        let ran = Ran { stdout: puzzle.solve(&case.input)??.text().into(), ..Ran::nothing(End::Exit(0)) };
        Ok(difference(terms, case, &case.expected, &ran.stdout)?.map(|difference| {
            let failure = Failure::of(Verdict::Wrong, &case.input, &case.expected, ran);
            Failure { difference: Some(difference), ..failure }.found(Origin::Case(case.place()))
        }))
    };
    Ok((Some(Box::new(puzzle)), hole.cases.iter().map(contest).collect::<Result<_>>()?))
}

fn own(solution: &Solution, judge: &Judge, terms: &Terms, jobs: usize) -> Result<Reviewed> {
    let cases = &judge.hole.cases;
    let chooser = Chooser::of(solution, &judge.hole, terms, &judge.languages, cases[..].into());
    let results = chosen_or_fault("reference", solution, judge.first_choice(solution, chooser, jobs))?.results;
    let contest = |at: usize| {
        let is_contested = results.marks.get(at).is_some_and(|mark| mark.verdict != Verdict::Pass);
        is_contested.then(|| results.finding(at)).transpose()
    };
    let contests = (0..cases.len()).map(contest).collect::<Result<_>>()?;
    Ok((Some(Box::new(OwnReference::new(solution, &results)?)), contests))
}
