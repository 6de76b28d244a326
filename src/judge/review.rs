//! What the reference makes of the cases. A disputed one is left out, so that no golfer is blamed for it.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::cases::Cases;
use super::compare::accepts;
use super::judgement::{Failure, Finding, Origin, Verdict};
use super::readings::Readings;
use super::reference::{OwnReference, Reference, does_not_build};
use super::shared::SharedRun;
use crate::course::{self, Case, Hole};
use crate::lang::Languages;
use crate::sandbox::{End, Ran};

pub(super) enum Standing {
    /// Its place among those that solutions are judged on.
    Fair(usize),
    ReferenceOnly,
    Disputed(Box<Finding>),
}

pub(super) struct Review {
    pub(super) reference: Option<Box<dyn Reference>>,
    pub(super) fair: Cases,
    /// One for each case of the hole.
    pub(super) standings: Vec<Standing>,
}

impl Review {
    pub(super) fn of(hole: &Hole, languages: &Languages, shared: &SharedRun, jobs: usize) -> Result<Review> {
        match &hole.reference {
            None => Review::sort(hole, None, |_| Ok(None)),
            Some(course::Reference::BuiltIn(puzzle)) => Review::sort(hole, Some(Box::new(*puzzle)), |at| {
                let Case { input, answer, path, .. } = &*hole.cases[at];
                let ran = Ran { stdout: puzzle.solve(input)?, ..Ran::nothing(End::Exit(0)) };
                Ok((!accepts(hole.compare, answer, &ran.stdout)).then(|| {
                    let (given, expected) = (input.text.clone(), answer.clone());
                    let (input, answer) = (input.clone(), answer.clone());
                    Failure { verdict: Verdict::Wrong, input, answer, given, expected, ran, is_output_wrong: true }
                        .found(Origin::Case(path.clone()))
                }))
            }),
            Some(course::Reference::Own(solution)) => {
                let chosen =
                    shared.choose(solution, &Readings::of(solution, hole, languages), &hole.cases[..].into(), jobs);
                let results = chosen
                    .with_context(|| format!("{}: the reference", solution.path.display()))?
                    .map_err(|refusal| does_not_build("reference", solution, &refusal))?;
                Review::sort(hole, Some(Box::new(OwnReference::new(solution, &results)?)), |at| {
                    results
                        .marks
                        .get(at)
                        .filter(|mark| mark.verdict != Verdict::Pass)
                        .map(|_| results.finding(at))
                        .transpose()
                })
            }
        }
    }

    /// A case's output is taken as it stands, or else as written loosely, for built-in holes and own ones alike.
    fn sort(
        hole: &Hole,
        reference: Option<Box<dyn Reference>>,
        contest: impl Fn(usize) -> Result<Option<Finding>>,
    ) -> Result<Review> {
        let (mut fair, mut standings) = (Vec::new(), Vec::new());
        for (at, mut case) in hole.cases.iter().cloned().enumerate() {
            if let Some(finding) = contest(at)? {
                let is_meant = |answer: &_| accepts(hole.compare, Vec::as_slice(answer), &finding.failure.ran.stdout);
                let Some(answer) = hole.tidied(&case.answer).into_iter().find(is_meant) else {
                    standings.push(Standing::Disputed(Box::new(finding)));
                    continue;
                };
                Arc::make_mut(&mut case).answer = answer;
            }
            standings.push(if hole.covers(&case.input) { Standing::Fair(fair.len()) } else { Standing::ReferenceOnly });
            fair.extend(hole.covers(&case.input).then_some(case));
        }
        Ok(Review { reference, fair: fair.into(), standings })
    }
}
