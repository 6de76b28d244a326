//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.
//!
//! The popular signatures get one type check. After them, one check finds the arguments that fit,
//! with the result left open, and further checks find the results for those.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::shape::{Form, Shape};
use super::signature::{Answer, Signature};
use crate::course::settings::{EDITIONS, Overflow, Settings};
use crate::input::grid::Size;
use crate::lang::{Call, Diagnostic, Program, Recipe, Refusal, Workshop};

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// Of the number types that fit one argument, this many are built.
const MOST_NUMBERS: usize = 3;

/// What the hole says about the types that a function may have.
#[derive(Clone, Copy)]
pub(crate) struct Demands {
    pub(crate) size: Option<Size>,
    /// Whether the answers look like numbers. This only orders the search.
    pub(crate) number: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Popular,
    FirstArgument,
    OtherArguments,
    UnlikelyAnswers,
    Done,
}

pub(crate) struct Builds {
    pub(crate) source: String,
    pub(crate) shape: Shape,
    given: Option<Signature>,
    overflow: Overflow,
    demands: Demands,
    /// The edition in hand comes first.
    editions: VecDeque<u16>,
    stage: Stage,
    /// The calls whose argument fits.
    open: Vec<Call>,
    pending: VecDeque<Option<Call>>,
    offered: Vec<Call>,
    built: usize,
    /// The refusal with the fewest errors so far.
    pub(crate) refusal: Option<Refusal>,
}

impl Builds {
    pub(crate) fn new(source: String, settings: &Settings, demands: Demands) -> Builds {
        Builds {
            shape: Shape::of(&source),
            source,
            given: settings.signature.clone(),
            overflow: settings.overflow.unwrap_or(Overflow::Panic),
            demands,
            editions: EDITIONS
                .into_iter()
                .filter(|&edition| settings.edition.is_none_or(|given| given == edition))
                .collect(),
            stage: Stage::Popular,
            open: Vec::new(),
            pending: VecDeque::new(),
            offered: Vec::new(),
            built: 0,
            refusal: None,
        }
    }

    pub(crate) fn has_one_signature(&self) -> bool {
        self.shape.form == Form::Program || self.given.as_ref().is_some_and(|given| given.uses().len() == 1)
    }

    pub(crate) fn next(&mut self, workshop: &Arc<Workshop>) -> Result<Option<(Recipe, Program)>> {
        while let Some(&edition) = self.editions.front().filter(|_| self.built < MOST_BUILDS) {
            if let Some(call) = self.pending.pop_front() {
                let recipe = Recipe { edition, call, overflow: self.overflow };
                match workshop.rust(&self.source, &self.shape, &recipe)? {
                    Ok(program) => {
                        self.built += 1;
                        return Ok(Some((recipe, program)));
                    }
                    // It type-checked, so this says more than any error of a signature that did not.
                    Err(refusal) if recipe.call.is_some() => {
                        self.refusal = None;
                        if self.built == 0 {
                            self.stage = Stage::Done;
                            self.pending.clear();
                        }
                        self.refuse(refusal);
                    }
                    Err(refusal) => self.refuse(refusal),
                }
            } else if self.stage != Stage::Done {
                self.search(workshop, edition)?;
            } else if self.built > 0 {
                self.editions.clear();
            } else {
                self.editions.pop_front();
                self.offered.clear();
                self.stage = Stage::Popular;
            }
        }
        Ok(None)
    }

    fn refuse(&mut self, refusal: Refusal) {
        if refusal.is_outright {
            self.editions.clear();
        }
        if refusal.is_outright
            || self.refusal.as_ref().is_none_or(|best| refusal.diagnostics.len() < best.diagnostics.len())
        {
            self.refusal = Some(refusal);
        }
    }

    fn calls(&self, signatures: &[Signature]) -> Vec<Call> {
        let functions = match &self.shape.form {
            Form::Named(names) => names.iter().cloned().map(Some).collect(),
            _ => vec![None],
        };
        let each = |function: Option<String>| {
            signatures.iter().map(move |signature| Call { function: function.clone(), signature: signature.clone() })
        };
        functions.into_iter().flat_map(each).collect()
    }

    /// Takes the next stage, and queues what it finds.
    fn search(&mut self, workshop: &Workshop, edition: u16) -> Result<()> {
        let Demands { size, number } = self.demands;
        let answers = |open: &[Call], number: bool| -> Vec<Call> {
            let each = |call: &Call| {
                let function = call.function.clone();
                call.signature
                    .answers(number, size)
                    .into_iter()
                    .map(move |signature| Call { function: function.clone(), signature })
            };
            open.iter().take(MOST_BUILDS).flat_map(each).collect()
        };
        let (calls, next) = match (self.stage, &self.given) {
            _ if self.shape.form == Form::Program => {
                self.pending.push_back(None);
                (Vec::new(), Stage::Done)
            }
            (_, Some(given)) => (self.calls(&given.uses()), Stage::Done),
            (Stage::Popular, _) => (self.calls(&Signature::popular(size)), Stage::FirstArgument),
            (Stage::FirstArgument, _) => {
                self.open = self.check(workshop, edition, self.calls(&Signature::open(size)))?;
                (answers(&self.open[..self.open.len().min(1)], number), Stage::OtherArguments)
            }
            (Stage::OtherArguments, _) => {
                (answers(self.open.get(1..).unwrap_or_default(), number), Stage::UnlikelyAnswers)
            }
            _ => (if self.built == 0 { answers(&self.open, !number) } else { Vec::new() }, Stage::Done),
        };
        self.stage = next;
        // The first fit of every argument goes before the second fit of any.
        let mut found = Vec::new();
        for call in self.check(workshop, edition, calls)? {
            let siblings = self
                .offered
                .iter()
                .filter(|other| other.function == call.function && other.signature.takes_like(&call.signature));
            let is_number = |call: &Call| matches!(call.signature.answer, Answer::Number(_));
            let has_enough =
                is_number(&call) && siblings.clone().filter(|other| is_number(other)).count() >= MOST_NUMBERS;
            let is_alike = |other: &Call| other.function == call.function && other.signature.acts_like(&call.signature);
            if !has_enough && !self.offered.iter().any(is_alike) {
                found.push((siblings.count(), call.clone()));
                self.offered.push(call);
            }
        }
        found.sort_by_key(|&(rank, _)| rank);
        self.pending.extend(found.into_iter().map(|(_, call)| Some(call)));
        Ok(())
    }

    /// The calls that type-check, or that might once their result is known.
    fn check(&mut self, workshop: &Workshop, edition: u16, calls: Vec<Call>) -> Result<Vec<Call>> {
        if calls.is_empty() {
            return Ok(calls);
        }
        let errors = match workshop.try_calls(&self.source, edition, &calls)? {
            Ok(errors) => errors,
            Err(refusal) => {
                self.refuse(refusal);
                self.stage = Stage::Done;
                return Ok(Vec::new());
            }
        };
        let mut fitting = Vec::new();
        for (call, mut diagnostics) in calls.into_iter().zip(errors) {
            let needs_a_type = |error: &Diagnostic| matches!(error.code.as_deref(), Some("E0282" | "E0283" | "E0284"));
            if diagnostics.iter().all(|error| call.signature.answer == Answer::Unknown && needs_a_type(error)) {
                fitting.push(call);
            } else if call.signature.answer == Answer::Unknown || self.given.is_some() || !self.open.is_empty() {
                diagnostics[0].message += &format!("\nas {}; --signature names another type", call.signature);
                self.refuse(Refusal { diagnostics, is_outright: false });
            }
        }
        Ok(fitting)
    }
}
