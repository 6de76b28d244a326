//! What the reference makes of the cases. A disputed one is left out, so that no golfer is blamed for it.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::cases::Cases;
use super::compare::{Actual, Comparison, Leeway, Sides};
use super::fault::does_not_build;
use super::helper::{Helper, Role};
use super::judgement::{Failure, Finding, Origin, Verdict};
use super::readings::Readings;
use super::reference::{OwnReference, Reference};
use super::runnable::Terms;
use super::shared::SharedRun;
use crate::course::{self, Case, Hole};
use crate::input::Expected;
use crate::lang::Languages;
use crate::sandbox::{End, Ran};

pub(super) enum Standing {
    /// Its place among those that solutions are judged on.
    Fair(usize),
    ReferenceOnly,
    Disputed(Box<Finding>),
}

pub(super) struct Review {
    pub(super) terms: Terms,
    pub(super) reference: Option<Box<dyn Reference>>,
    pub(super) fair: Cases,
    /// One for each case of the hole.
    pub(super) standings: Vec<Standing>,
}

impl Review {
    pub(super) fn of(hole: &Hole, languages: &Languages, shared: &SharedRun, jobs: usize) -> Result<Review> {
        let checker =
            hole.checker.as_ref().map(|checker| Helper::new(Role::Checker, checker, hole, languages)).transpose()?;
        let (comparison, is_reusable) =
            (Arc::new(Comparison::new(hole, checker)), hole.settings.reusable.unwrap_or(true));
        let terms = Terms {
            comparison,
            limits: languages.limits(),
            has_final_newline: true,
            is_reusable,
            forgives_rounding: false,
        };
        let differs = |case: &Case, answer: &Expected, output: &[u8]| {
            terms.comparison.difference(
                &case.input,
                answer,
                &Actual::Printed(output),
                Leeway::default(),
                &Sides::Truthy,
            )
        };
        let (reference, contests): (Option<Box<dyn Reference>>, Vec<Option<Finding>>) = match &hole.reference {
            None => (None, vec![None; hole.cases.len()]),
            Some(course::Reference::BuiltIn(puzzle)) => {
                let contest = |case: &Arc<Case>| {
                    let ran = Ran { stdout: puzzle.solve(&case.input)?.text().into(), ..Ran::nothing(End::Exit(0)) };
                    Ok(differs(case, &case.expected, &ran.stdout)?.map(|difference| {
                        let failure = Failure::of(Verdict::Wrong, &case.input, &case.expected, ran);
                        Failure { difference: Some(difference), ..failure }.found(Origin::Case(case.place()))
                    }))
                };
                (Some(Box::new(*puzzle)), hole.cases.iter().map(contest).collect::<Result<_>>()?)
            }
            Some(course::Reference::Own(solution)) => {
                let chosen = shared.choose(
                    solution,
                    &Readings::of(solution, hole, &terms, languages),
                    &hole.cases[..].into(),
                    jobs,
                );
                let results = chosen
                    .with_context(|| format!("{}: the reference", solution.path.display()))?
                    .map_err(|refusal| does_not_build("reference", solution, &refusal))?;
                let contest = |at: usize| {
                    results
                        .marks
                        .get(at)
                        .filter(|mark| mark.verdict != Verdict::Pass)
                        .map(|_| results.finding(at))
                        .transpose()
                };
                (
                    Some(Box::new(OwnReference::new(solution, &results)?)),
                    (0..hole.cases.len()).map(contest).collect::<Result<_>>()?,
                )
            }
        };
        let (mut fair, mut standings) = (Vec::new(), Vec::new());
        for (mut case, contest) in hole.cases.iter().cloned().zip(contests) {
            // An output is taken as it stands, or else as written loosely, for built-in holes and own ones alike.
            if let Some(finding) = contest {
                let is_meant = |answer: &Expected| matches!(differs(&case, answer, &finding.failure.actual), Ok(None));
                let Some(answer) = hole
                    .tidied(&case.expected)
                    .into_iter()
                    .find(is_meant)
                    .filter(|_| finding.failure.earlier.is_empty())
                else {
                    standings.push(Standing::Disputed(Box::new(finding)));
                    continue;
                };
                Arc::make_mut(&mut case).expected = answer;
            }
            standings.push(if hole.covers(&case.input) { Standing::Fair(fair.len()) } else { Standing::ReferenceOnly });
            fair.extend(hole.covers(&case.input).then_some(case));
        }
        Ok(Review { terms, reference, fair: fair.into(), standings })
    }
}
