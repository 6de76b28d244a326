//! A hole that is ready to judge on. A case that its reference disputes is left out, so that no golfer is blamed for it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};

use super::compare::{Actual, Coercion, Sides};
use super::oracle::{OwnReference, Predicate, Question, Reference, chosen_or_fault};
use super::reading::convention::Channel;
use super::reading::{Candidates, Chooser};
use super::run::{Cases, Terms};
use super::{Difference, Failure, Finding, Judge, Origin, Verdict};
use crate::course::{self, Case, Hole, Solution};
use crate::input::Expected;
use crate::puzzles::Puzzle;
use crate::sandbox::{End, Ran};

/// How the reference's answer differs from a case's output, by the case's place in the hole.
type Disputes = BTreeMap<usize, Finding>;

pub(crate) struct Prepared {
    pub(super) terms: Terms,
    pub(super) fair: Cases,
    /// For each case of the hole, its place among the fair ones, unless it is disputed or for the reference only.
    pub(super) places: Vec<Option<usize>>,
    pub(super) disputes: Disputes,
    reference: Option<Box<dyn Reference>>,
    /// Only a hunt needs it.
    legal: OnceLock<Result<Predicate, String>>,
}

type Reviewed = (Option<Box<dyn Reference>>, Disputes);

impl Prepared {
    pub(super) fn new(judge: &Judge, jobs: usize) -> Result<Prepared> {
        let Judge { hole, languages, .. } = judge;
        let checker = hole.checker.as_ref().map(|checker| Predicate::new(Question::IsRight, checker, judge));
        let terms = Terms::new(hole, checker.transpose()?, languages.limits());
        terms.comparison.ensure_no_contradiction(hole)?;
        terms.comparison.ensure_it_tells_apart(hole)?;
        ensure!(
            hole.settings.sequence != Some(true) || terms.comparison.sequence.is_some(),
            "{}: the cases of a `sequence` are its terms, each after its index, as in `1 -> 2`",
            hole.place()
        );
        let (reference, mut disputes) = match &hole.reference {
            None => (None, Disputes::new()),
            Some(course::ReferenceSource::BuiltIn(puzzle)) => built_in(puzzle, hole, &terms)?,
            Some(course::ReferenceSource::Own(solution)) => own(solution, judge, &terms, jobs)?,
        };
        let (mut fair, mut places) = (Vec::new(), Vec::new());
        for (at, mut case) in hole.cases.iter().cloned().enumerate() {
            // An output is taken as it stands, or else as written loosely, for built-in holes and own ones alike.
            if let Some(Finding { failure, .. }) = disputes.get(&at).filter(|it| it.failure.earlier.is_empty()) {
                let is_meant = |meant: &Expected| matches!(difference(&terms, &case, meant, &failure.actual), Ok(None));
                if let Some(meant) = hole.tidied(&case.expected).into_iter().find(is_meant) {
                    Arc::make_mut(&mut case).expected = meant;
                    disputes.remove(&at);
                }
            }
            let is_fair = hole.covers(&case.input) && !disputes.contains_key(&at);
            places.push(is_fair.then_some(fair.len()));
            fair.extend(is_fair.then_some(case));
        }
        Ok(Prepared { terms, fair: fair.into(), places, disputes, reference, legal: OnceLock::new() })
    }

    pub(crate) fn dispute(&self, case: usize) -> Option<&Finding> {
        self.disputes.get(&case)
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
    let mut disputes = Disputes::new();
    for (at, case) in hole.cases.iter().enumerate() {
        let ran = Ran { stdout: puzzle.solve(&case.input)??.text().into(), ..Ran::nothing(End::Exit(0)) };
        if let difference @ Some(_) = difference(terms, case, &case.expected, &ran.stdout)? {
            let failure = Failure { difference, ..Failure::of(Verdict::Wrong, &case.input, &case.expected, ran) };
            disputes.insert(at, failure.found(Origin::Case(case.place())));
        }
    }
    Ok((Some(Box::new(puzzle)), disputes))
}

fn own(solution: &Solution, judge: &Judge, terms: &Terms, jobs: usize) -> Result<Reviewed> {
    let Judge { hole, languages, .. } = judge;
    // On stderr, its errors could not be told from its results.
    let candidates = Candidates::of(solution, hole, terms, languages).only(|way| way.channel != Channel::Stderr);
    let mut chooser = Chooser::new(candidates, hole.cases[..].into());
    let results = chosen_or_fault("reference", solution, judge.first_choice(solution, &mut chooser, jobs))?;
    let disputes = results.failed().map(|at| Ok((at, results.finding(at)?))).collect::<Result<_>>()?;
    let reference = OwnReference::new(solution, &results)?;
    reference.ensure_plain()?;
    Ok((Some(Box::new(reference)), disputes))
}
