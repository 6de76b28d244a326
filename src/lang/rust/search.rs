//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::checker::Checker;
use super::function::{Callees, Signature};
use super::recipe::{EDITIONS, Recipe, is_rust_type};
use super::rustc::Rustc;
use super::shape::{Form, Shape};
use super::tricks;
use crate::lang::{Build, Builds, Code, Demands, InputForm, Overflow, Refusal};
use crate::text::position;

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// A type check does not run these lints, which a wider type may satisfy.
const LINTS_OF_TYPES: [&str; 2] = ["overflowing_literals", "arithmetic_overflow"];

pub(in crate::lang) struct Search {
    checker: Checker,
    shape: Shape,
    /// The signature that the settings give.
    given: Option<Signature>,
    overflow: Option<Overflow>,
    demands: Demands,
    /// Those not yet begun.
    editions: VecDeque<u16>,
    /// What is left to call under the edition in hand.
    callees: Option<Callees>,
    built: Vec<Recipe>,
    attempts: usize,
}

/// The text of a source and its given signature, unless it can be refused without rustc.
fn admit(Code { source, settings, .. }: &Code) -> Result<(String, Option<Signature>), Refusal> {
    let text = settings.encoding.unwrap_or_default().text(&source.code).map_err(|offset| {
        let cause = "the source is not UTF-8; save it as UTF-8, or set `encoding`";
        Refusal::outright(Some(position(&source.code, offset)), cause.to_owned())
    })?;
    if let Some((offset, trick)) = tricks::find(&text) {
        return Err(Refusal::outright(Some(position(text.as_bytes(), offset)), trick));
    }
    let written = settings.signature.as_deref().filter(|written| is_rust_type(written));
    Ok((text, written.map(str::parse).transpose().map_err(|why| Refusal::outright(None, why))?))
}

impl Builds for Search {
    fn is_single(&self) -> bool {
        self.shape.form == Form::Program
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
        (self.shape.reads_its_name && self.demands.input != InputForm::Values).then_some(advice)
    }

    fn next(&mut self) -> Result<Option<Build>> {
        while self.attempts < MOST_BUILDS && !self.checker.refusal.as_ref().is_some_and(|refusal| refusal.is_outright) {
            let callee = self.callees.as_mut().map(|callees| callees.next(&mut self.checker)).transpose()?.flatten();
            if callee.is_none() {
                self.callees = None;
                let Some(edition) = self.editions.pop_front().filter(|_| self.built.is_empty()) else { break };
                (self.checker.edition, self.attempts) = (edition, 0);
                if self.shape.form != Form::Program {
                    self.callees = Some(Callees::new(self.shape.functions(), self.given.clone(), &self.demands));
                    continue;
                }
            }
            self.attempts += 1;
            let overflow = self.overflow.unwrap_or(Overflow::Panic);
            let recipe = Recipe { edition: self.checker.edition, callee, overflow };
            match self.build(&recipe)? {
                Ok(build) => {
                    self.built.push(recipe);
                    return Ok(Some(build));
                }
                Err(refusal) if self.shape.form == Form::Program => self.checker.refuse(refusal),
                Err(refusal) => {
                    let is_of_types = |code: &str| LINTS_OF_TYPES.contains(&code);
                    let may_pass =
                        refusal.diagnostics.iter().all(|error| error.code.as_deref().is_some_and(is_of_types));
                    self.callees.take_if(|_| self.built.is_empty() && !may_pass);
                    // It type-checked, so this says more than any error of a signature that did not.
                    self.checker.refusal = Some(refusal);
                }
            }
        }
        Ok(None)
    }
}

impl Search {
    pub(in crate::lang) fn new(rustc: Arc<Rustc>, solution: &Code, demands: Demands) -> Search {
        let ((source, given), refusal) = match admit(solution) {
            Ok(admitted) => (admitted, None),
            Err(refusal) => ((String::new(), None), Some(refusal)),
        };
        let is_open = |edition: &u16| solution.settings.edition.is_none_or(|given| given == *edition);
        Search {
            shape: Shape::of(&source),
            checker: Checker { rustc, source, edition: EDITIONS[0].1, checked: 0, refusal },
            given,
            overflow: solution.settings.overflow,
            demands,
            editions: EDITIONS.into_iter().map(|(_, edition)| edition).filter(is_open).collect(),
            callees: None,
            built: Vec::new(),
            attempts: 0,
        }
    }

    fn build(&self, recipe: &Recipe) -> Result<Result<Build, Refusal>> {
        self.checker.rustc.build(&self.checker.source, &self.shape, recipe)
    }
}
