//! Cases for a hole that has none: a few small legal inputs, with the reference's results.

use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{OwnReference, Predicate, Question, chosen_or_fault, domain};
use crate::course::{Case, Hole, ReferenceSource};
use crate::input::Input;
use crate::judge::reading::first_with_results;
use crate::judge::run::{CaseResults, Cases};
use crate::judge::{Judge, Plan};
use crate::lang::Languages;

/// The cases are among the smallest of so many inputs, as a solution may not be slow on a case.
const DRAWS: u64 = 96;
const CASES: usize = 16;

/// Any other hole is given back as it is.
pub(in crate::judge) fn with_cases(hole: Hole, languages: &Arc<Languages>) -> Result<Hole> {
    let Some(ReferenceSource::Own(reference)) = hole.reference.as_ref().filter(|_| hole.draws_its_cases()) else {
        return Ok(hole);
    };
    let judge_of = |inputs: Vec<Input>| Judge::new(hole.with_unsolved(inputs), languages.clone());
    let blank = judge_of(Vec::new());
    let domain = domain::of(&blank, b"")?;
    let drawn = (0..domain.count().unwrap_or(DRAWS).min(DRAWS)).map(|number| domain.draw(Plan::SEED, number));
    let drawn = drawn.collect::<Result<Vec<_>>>()?.into_iter().unique_by(|input| input.text.clone());
    let mut inputs = drawn.sorted_by_key(|input| input.extents().into_iter().max()).collect_vec();
    if let Some(legal) = &hole.legal {
        Predicate::new(Question::IsLegal, legal, &judge_of(inputs.clone()))?.drop_illegal(&mut inputs)?;
    }
    ensure!(!inputs.is_empty(), "{}: no legal input was drawn; give a few with --cases", hole.place());
    let stride = inputs.len().div_ceil(CASES).min(2);
    let judge = judge_of(inputs.into_iter().step_by(stride).take(CASES).collect());

    let (runnable, runs) = chosen_or_fault("reference", reference, first_with_results(&judge, reference, |_| true))?;
    ensure!(
        reference.settings.signature.is_some()
            || runs.iter().all(|ran| runnable.printed_besides(&ran.stdout).is_empty()),
        "{}: the reference both returns and prints; give --cases to show which is its result",
        reference.path.display()
    );
    let said = format!("there are no cases, so {} were drawn; the reference is called as {runnable}", runs.len());
    let reference = OwnReference::new(reference, &CaseResults::passing(runnable, Cases::default()))?;
    let solved = |(case, ran): (&Arc<Case>, _)| {
        reference.answer_or_fault(&case.input, ran).map(|expected| Arc::new(Case { expected, ..Case::clone(case) }))
    };
    let cases = judge.hole.cases.iter().zip(runs).map(solved).try_collect()?;
    Ok(Hole { cases, understood: vec![said], ..hole.clone() })
}
