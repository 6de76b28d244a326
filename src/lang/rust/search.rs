//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.
//!
//! The likeliest is built alone. If the cases refuse it, the answer is probably wrong, so all the rest share one build.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use itertools::Itertools;

use super::checker::Checker;
use super::function::{Callees, Signature, stands_for_main};
use super::outline::Outline;
use super::recipe::{EDITIONS, Recipe, at_fault, is_rust_type};
use super::rustc::Rustc;
use super::tricks;
use crate::lang::{Build, Builds, Code, Demands, InputForm, Note, Overflow, Refusal};
use crate::text::position;

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// A type check does not run these lints, which a wider type may satisfy.
const LINTS_OF_TYPES: [&str; 2] = ["overflowing_literals", "arithmetic_overflow"];

pub(in crate::lang) struct RustBuilds {
    checker: Checker,
    outline: Outline,
    is_program: bool,
    /// The signature that the settings give.
    given: Option<Signature>,
    overflow: Option<Overflow>,
    demands: Demands,
    /// Those not yet begun.
    editions: VecDeque<u16>,
    /// What is left to call under the edition in hand.
    callees: Option<Callees>,
    built: Vec<Recipe>,
    /// The builds after the first that are yet to be handed out, and all of those again with wrapping.
    later: VecDeque<Build>,
    later_wrapping: OnceLock<Vec<Build>>,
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

impl Builds for RustBuilds {
    fn is_single(&self) -> bool {
        self.is_program
    }

    fn refusal(&self) -> Option<Refusal> {
        self.checker.refusal.clone().filter(|_| self.built.is_empty())
    }

    fn wrapping(&self, number: usize) -> Result<Option<Build>> {
        let wrapping = |recipes: &[Recipe]| {
            let recipes = recipes.iter().map(|recipe| Recipe { overflow: Overflow::Wrap, ..recipe.clone() });
            self.build(&Vec::from_iter(recipes)).map(Result::unwrap_or_default)
        };
        match (number, self.later_wrapping.get()) {
            _ if self.overflow.is_some() => Ok(None),
            (0, _) => Ok(wrapping(&self.built[..1])?.pop()),
            (_, Some(builds)) => Ok(builds.get(number - 1).cloned()),
            (_, None) => {
                let builds = wrapping(&self.built[1..])?;
                Ok(self.later_wrapping.get_or_init(|| builds).get(number - 1).cloned())
            }
        }
    }

    fn advice(&self) -> Option<&'static str> {
        let advice = "a solution gets no arguments and a fixed file name, so that no bytes can hide in them";
        (self.outline.reads_its_name && self.demands.input != InputForm::Values).then_some(advice)
    }

    fn next(&mut self) -> Result<Option<Build>> {
        if self.built.is_empty() {
            return self.first();
        }
        if let Some(mut callees) = self.callees.take() {
            let rest = std::iter::from_fn(|| callees.next(&mut self.checker).transpose());
            let recipe = |callee| Recipe { callee: Some(callee), ..self.built[0].clone() };
            let recipes = rest.take(MOST_BUILDS - self.attempts).map_ok(recipe).try_collect()?;
            self.build_later(recipes)?;
        }
        Ok(self.later.pop_front())
    }
}

impl RustBuilds {
    pub(in crate::lang) fn new(rustc: Arc<Rustc>, solution: &Code, demands: Demands) -> RustBuilds {
        let ((source, given), refusal) = match admit(solution) {
            Ok(admitted) => (admitted, None),
            Err(refusal) => ((String::new(), None), Some(refusal)),
        };
        let is_open = |edition: &u16| solution.settings.edition.is_none_or(|given| given == *edition);
        let outline = Outline::of(&source);
        RustBuilds {
            is_program: outline.functions().first().is_none_or(|name| stands_for_main(&source, name.as_deref())),
            outline,
            checker: Checker { rustc, source, edition: EDITIONS[0].1, checked: 0, refusal },
            given,
            overflow: solution.settings.overflow,
            demands,
            editions: EDITIONS.into_iter().map(|(_, edition)| edition).filter(is_open).collect(),
            callees: None,
            built: Vec::new(),
            later: VecDeque::new(),
            later_wrapping: OnceLock::new(),
            attempts: 0,
        }
    }

    fn first(&mut self) -> Result<Option<Build>> {
        while self.attempts < MOST_BUILDS && !self.checker.refusal.as_ref().is_some_and(|refusal| refusal.is_outright) {
            let callee = self.callees.as_mut().map(|callees| callees.next(&mut self.checker)).transpose()?.flatten();
            if callee.is_none() {
                self.callees = None;
                let Some(edition) = self.editions.pop_front() else { break };
                (self.checker.edition, self.attempts) = (edition, 0);
                if !self.is_program {
                    self.callees = Some(Callees::new(self.outline.functions(), self.given.clone(), &self.demands));
                    continue;
                }
            }
            self.attempts += 1;
            let overflow = self.overflow.unwrap_or(Overflow::Panic);
            let recipe = Recipe { edition: self.checker.edition, callee, overflow };
            match self.build(std::slice::from_ref(&recipe))? {
                Ok(mut builds) => {
                    self.built.push(recipe);
                    return Ok(builds.pop());
                }
                Err(refusal) if self.is_program => self.checker.refuse(refusal),
                Err(refusal) => {
                    let is_of_types = |code: &str| LINTS_OF_TYPES.contains(&code);
                    let may_pass =
                        refusal.diagnostics.iter().all(|error| error.code.as_deref().is_some_and(is_of_types));
                    self.callees.take_if(|_| !may_pass);
                    // It type-checked, so this says more than any error of a signature that did not.
                    self.checker.refusal = Some(refusal);
                }
            }
        }
        Ok(None)
    }

    /// Keeps those that build. A lint may refuse some types that a type check let through.
    fn build_later(&mut self, recipes: Vec<Recipe>) -> Result<()> {
        if recipes.is_empty() {
            return Ok(());
        }
        match self.build(&recipes)? {
            Ok(builds) => {
                self.built.extend(recipes);
                self.later.extend(builds);
                Ok(())
            }
            Err(_) if recipes.len() == 1 => Ok(()),
            Err(refusal) => {
                let faulty = at_fault(&recipes, &self.checker.source, &refusal);
                if faulty.is_empty() {
                    // Together they went past a limit.
                    return recipes.into_iter().try_for_each(|recipe| self.build_later(vec![recipe]));
                }
                let sound = recipes.into_iter().enumerate().filter(|(at, _)| !faulty.contains(at));
                self.build_later(sound.map(|(_, recipe)| recipe).collect())
            }
        }
    }

    fn build(&self, recipes: &[Recipe]) -> Result<Result<Vec<Build>, Refusal>> {
        let mut built = self.checker.rustc.build(&self.checker.source, &self.outline, recipes)?;
        // Each build greets with its own function alone.
        for Build { function, reading, .. } in built.iter_mut().flatten().filter(|_| self.outline.functions().len() > 1)
        {
            let name = function.as_ref().and_then(|greeting| greeting.entries.first()).map(|entry| &entry.name);
            reading.notes.extend(name.filter(|name| !name.is_empty()).map(|name| Note::Words(format!("calls {name}"))));
        }
        Ok(built)
    }
}
