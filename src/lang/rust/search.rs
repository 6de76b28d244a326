//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.
//!
//! The popular signatures get one type check. After them, one check finds the arguments that fit,
//! with the result left open, and further checks find the results for those.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::rustc::{Recipe, Rustc};
use super::shape::{Form, Shape};
use super::signature::{Answer, Signature, Yields};
use super::tricks;
use super::wrapper::Call;
use crate::lang::settings::EDITIONS;
use crate::lang::{Build, Builds, Demands, Diagnostic, Overflow, Reading, Refusal, Settings, Solution};
use crate::text::position;

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// Of the number types that fit one argument, this many are built.
const MOST_NUMBERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Popular,
    FirstArgument,
    OtherArguments,
    UnlikelyAnswers,
    Done,
}

pub(in crate::lang) struct Search {
    rustc: Arc<Rustc>,
    source: String,
    shape: Shape,
    given: Option<Signature>,
    overflow: Option<Overflow>,
    demands: Demands,
    /// The edition in hand comes first.
    editions: VecDeque<u16>,
    stage: Stage,
    /// The calls whose argument fits.
    open: Vec<Call>,
    pending: VecDeque<Option<Call>>,
    offered: Vec<Call>,
    built: Vec<Recipe>,
    /// The refusal with the fewest errors so far.
    refusal: Option<Refusal>,
}

/// The text of a source, unless it can be refused without rustc.
fn admit(Solution { source, settings, .. }: &Solution, demands: &Demands) -> Result<String, Refusal> {
    let text = settings.encoding.unwrap_or_default().text(&source.code).map_err(|offset| {
        let cause = "the source is not UTF-8; save it as UTF-8, or set `encoding`";
        Refusal::outright(Some(position(&source.code, offset)), cause.to_owned())
    })?;
    if let Some((offset, trick)) = tricks::find(&text) {
        return Err(Refusal::outright(Some(position(text.as_bytes(), offset)), trick));
    }
    match settings
        .signature
        .as_ref()
        .and_then(|written| written.parse::<Signature>().ok())
        .filter(|given| !given.fits(demands.size))
    {
        Some(given) => Err(Refusal::outright(None, format!("the boards of this hole do not fit {given}"))),
        None => Ok(text),
    }
}

fn reading(Recipe { edition, call, overflow }: &Recipe) -> Reading {
    let signature = call.as_ref().map(|call| call.signature.clone());
    let prints = |signature: &Signature| if signature.answer == Answer::Prints { " that prints" } else { "" };
    let mut notes = Vec::from_iter(signature.as_ref().map(|signature| format!("{signature}{}", prints(signature))));
    notes.extend((*edition != EDITIONS[0].1).then(|| format!("edition {edition}")));
    notes.extend((*overflow == Overflow::Wrap).then(|| "overflow wraps (as under rustc -O)".to_owned()));
    let signature = signature.as_ref().map(Signature::to_string);
    Reading {
        pinned: Settings { signature, edition: Some(*edition), overflow: Some(*overflow), ..Settings::default() },
        notes,
    }
}

impl Builds for Search {
    fn is_single(&self) -> bool {
        self.shape.form == Form::Program || self.given.as_ref().is_some_and(|given| given.uses().len() == 1)
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn wrapping(&self, number: usize) -> Result<Option<Build>> {
        let recipe = Recipe { overflow: Overflow::Wrap, ..self.built[number].clone() };
        if self.overflow.is_some() { Ok(None) } else { self.build(&recipe).map(Result::ok) }
    }

    fn advice(&self) -> Option<&'static str> {
        let advice = "a solution gets no arguments and a fixed file name, so that no bytes can hide in them";
        self.shape.reads_its_name.then_some(advice)
    }

    fn next(&mut self) -> Result<Option<Build>> {
        while let Some(&edition) = self.editions.front().filter(|_| self.built.len() < MOST_BUILDS) {
            if let Some(call) = self.pending.pop_front() {
                let recipe = Recipe { edition, call, overflow: self.overflow.unwrap_or(Overflow::Panic) };
                match self.build(&recipe)? {
                    Ok(build) => {
                        self.built.push(recipe);
                        return Ok(Some(build));
                    }
                    // It type-checked, so this says more than any error of a signature that did not.
                    Err(refusal) if recipe.call.is_some() => {
                        self.refusal = None;
                        if self.built.is_empty() {
                            self.stage = Stage::Done;
                            self.pending.clear();
                        }
                        self.refuse(refusal);
                    }
                    Err(refusal) => self.refuse(refusal),
                }
            } else if self.stage != Stage::Done {
                self.search(edition)?;
            } else if !self.built.is_empty() {
                self.editions.clear();
            } else {
                self.editions.pop_front();
                self.offered.clear();
                self.stage = Stage::Popular;
            }
        }
        Ok(None)
    }
}

impl Search {
    pub(in crate::lang) fn new(rustc: Arc<Rustc>, solution: &Solution, demands: Demands) -> Search {
        let (admitted, settings) = (admit(solution, &demands), &solution.settings);
        let is_open = |edition: &u16| admitted.is_ok() && settings.edition.is_none_or(|given| given == *edition);
        Search {
            rustc,
            shape: Shape::of(admitted.as_deref().unwrap_or_default()),
            given: settings.signature.as_ref().and_then(|written| written.parse().ok()),
            overflow: settings.overflow,
            demands,
            editions: EDITIONS.into_iter().map(|(_, edition)| edition).filter(is_open).collect(),
            stage: Stage::Popular,
            open: Vec::new(),
            pending: VecDeque::new(),
            offered: Vec::new(),
            built: Vec::new(),
            refusal: admitted.clone().err(),
            source: admitted.unwrap_or_default(),
        }
    }

    fn build(&self, recipe: &Recipe) -> Result<Result<Build, Refusal>> {
        let program = self.rustc.program(&self.source, &self.shape, recipe)?;
        Ok(program.map(|program| Build::program(program, reading(recipe))))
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
    fn search(&mut self, edition: u16) -> Result<()> {
        let Demands { size, number, .. } = self.demands;
        let [likely, unlikely] = if number { [Yields::Number, Yields::Board] } else { [Yields::Board, Yields::Number] };
        let answers = |open: &[Call], yields: Yields| -> Vec<Call> {
            let each = |call: &Call| {
                let function = call.function.clone();
                call.signature
                    .answers(yields, size)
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
                self.open = self.check(edition, self.calls(&Signature::open(size)))?;
                (answers(&self.open[..self.open.len().min(1)], likely), Stage::OtherArguments)
            }
            (Stage::OtherArguments, _) => {
                (answers(self.open.get(1..).unwrap_or_default(), likely), Stage::UnlikelyAnswers)
            }
            _ => (if self.built.is_empty() { answers(&self.open, unlikely) } else { Vec::new() }, Stage::Done),
        };
        self.stage = next;
        // The first fit of every argument goes before the second fit of any.
        let mut found = Vec::new();
        for call in self.check(edition, calls)? {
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
    fn check(&mut self, edition: u16, calls: Vec<Call>) -> Result<Vec<Call>> {
        if calls.is_empty() {
            return Ok(calls);
        }
        let errors = match self.rustc.try_calls(&self.source, edition, &calls)? {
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
