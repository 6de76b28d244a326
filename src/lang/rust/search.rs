//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::call::{Call, Recipe};
use super::checker::{Checker, Finder};
use super::rustc::Rustc;
use super::shape::{Form, Shape};
use super::{board, tricks, typed};
use crate::lang::settings::{EDITIONS, is_rust_type};
use crate::lang::{Build, Builds, Demands, Overflow, Refusal, Solution};
use crate::text::position;

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// A type check does not run these lints, which a wider type may satisfy.
const LINTS_OF_TYPES: [&str; 2] = ["overflowing_literals", "arithmetic_overflow"];

/// The signature that the settings give, if any, for this kind of hole.
enum Given {
    Board(Option<board::Signature>),
    Typed(Option<typed::Signature>),
}

pub(in crate::lang) struct Search {
    checker: Checker,
    shape: Shape,
    given: Given,
    overflow: Option<Overflow>,
    demands: Demands,
    /// Those not yet begun.
    editions: VecDeque<u16>,
    /// For the edition in hand.
    finder: Option<Box<dyn Finder>>,
    built: Vec<Recipe>,
    attempts: usize,
}

/// The text of a source and its given signature, unless it can be refused without rustc.
fn admit(Solution { source, settings, .. }: &Solution, demands: &Demands) -> Result<(String, Given), Refusal> {
    let text = settings.encoding.unwrap_or_default().text(&source.code).map_err(|offset| {
        let cause = "the source is not UTF-8; save it as UTF-8, or set `encoding`";
        Refusal::outright(Some(position(&source.code, offset)), cause.to_owned())
    })?;
    if let Some((offset, trick)) = tricks::find(&text) {
        return Err(Refusal::outright(Some(position(text.as_bytes(), offset)), trick));
    }
    let written = settings.signature.as_deref().filter(|written| is_rust_type(written));
    if demands.input == crate::lang::InputForm::Values {
        let given = written.map(str::parse).transpose().map_err(|why| Refusal::outright(None, why))?;
        return Ok((text, Given::Typed(given)));
    }
    let fitting = |written: &str| {
        let given = written.parse().ok().filter(|given: &board::Signature| given.fits(demands.size()));
        given.ok_or_else(|| Refusal::outright(None, format!("the boards of this hole do not fit {written}")))
    };
    Ok((text, Given::Board(written.map(fitting).transpose()?)))
}

impl Builds for Search {
    fn is_single(&self) -> bool {
        self.shape.form == Form::Program || matches!(&self.given, Given::Board(Some(given)) if given.uses().len() == 1)
    }

    fn refusal(&self) -> Option<Refusal> {
        self.checker.refusal.clone().filter(|_| self.built.is_empty())
    }

    fn wrapping(&self, number: usize) -> Result<Option<Build>> {
        let recipe = Recipe { overflow: Overflow::Wrap, ..self.built[number].clone() };
        if self.overflow.is_some() { Ok(None) } else { self.build(&recipe).map(Result::ok) }
    }

    fn advice(&self) -> Option<&'static str> {
        let advice = "a solution gets no arguments and a fixed file name, so that no bytes can hide in them";
        (self.shape.reads_its_name && !(self.demands.input == crate::lang::InputForm::Values)).then_some(advice)
    }

    fn next(&mut self) -> Result<Option<Build>> {
        while self.attempts < MOST_BUILDS && !self.checker.refusal.as_ref().is_some_and(|refusal| refusal.is_outright) {
            let Some(finder) = &mut self.finder else {
                let Some(edition) = self.editions.pop_front().filter(|_| self.built.is_empty()) else { break };
                (self.checker.edition, self.finder, self.attempts) = (edition, Some(self.new_finder()), 0);
                continue;
            };
            let Some(call) = finder.next(&mut self.checker)? else {
                self.finder = None;
                continue;
            };
            self.attempts += 1;
            let recipe =
                Recipe { edition: self.checker.edition, call, overflow: self.overflow.unwrap_or(Overflow::Panic) };
            match self.build(&recipe)? {
                Ok(build) => {
                    self.built.push(recipe);
                    return Ok(Some(build));
                }
                Err(refusal) if self.shape.form == Form::Program => self.checker.refuse(refusal),
                Err(refusal) => {
                    let is_of_types = |code: &str| {
                        (self.demands.input == crate::lang::InputForm::Values) && LINTS_OF_TYPES.contains(&code)
                    };
                    let may_pass =
                        refusal.diagnostics.iter().all(|error| error.code.as_deref().is_some_and(is_of_types));
                    self.finder.take_if(|_| self.built.is_empty() && !may_pass);
                    // It type-checked, so this says more than any error of a signature that did not.
                    self.checker.refusal = Some(refusal);
                }
            }
        }
        Ok(None)
    }
}

impl Search {
    pub(in crate::lang) fn new(rustc: Arc<Rustc>, solution: &Solution, demands: Demands) -> Search {
        let ((source, given), refusal) = match admit(solution, &demands) {
            Ok(admitted) => (admitted, None),
            Err(refusal) => ((String::new(), Given::Board(None)), Some(refusal)),
        };
        let is_open = |edition: &u16| solution.settings.edition.is_none_or(|given| given == *edition);
        Search {
            shape: Shape::of(&source),
            checker: Checker { rustc, source, edition: EDITIONS[0].1, checked: 0, refusal },
            given,
            overflow: solution.settings.overflow,
            demands,
            editions: EDITIONS.into_iter().map(|(_, edition)| edition).filter(is_open).collect(),
            finder: None,
            built: Vec::new(),
            attempts: 0,
        }
    }

    fn new_finder(&self) -> Box<dyn Finder> {
        let functions = self.shape.functions();
        match &self.given {
            _ if functions.is_empty() => Box::new(Some(Call::Main)),
            Given::Board(given) => Box::new(board::Stages::new(functions, given.clone(), &self.demands)),
            Given::Typed(given) => Box::new(typed::Calls::new(functions, given.clone(), &self.demands.kinds)),
        }
    }

    fn build(&self, recipe: &Recipe) -> Result<Result<Build, Refusal>> {
        self.checker.rustc.build(&self.checker.source, &self.shape, recipe)
    }
}
