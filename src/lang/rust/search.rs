//! Each way in which a Rust source builds, most likely first: its edition, and a function's type.
//!
//! The likeliest is built alone. If the cases refuse it, the answer is probably wrong, so all the rest share one build.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use itertools::Itertools;

use super::function::{Callees, Signature, stands_for_main};
use super::outline::Outline;
use super::recipe::{EDITIONS, Recipe, is_rust_type};
use super::rustc::Rustc;
use super::tricks;
use crate::lang::build::diagnostic::unless_refused;
use crate::lang::{Build, Builds, Code, Demands, InputForm, Overflow, Refusal};
use crate::text::position;

/// A closure that ignores its argument fits hundreds of signatures; this many are built.
const MOST_BUILDS: usize = 16;
/// A type check does not run these lints, which a wider type may satisfy.
const LINTS_OF_TYPES: [&str; 2] = ["overflowing_literals", "arithmetic_overflow"];

pub(in crate::lang) struct RustBuilds {
    rustc: Arc<Rustc>,
    outline: Arc<Outline>,
    is_program: bool,
    input: InputForm,
    overflow: Option<Overflow>,
    /// Those not yet begun.
    editions: VecDeque<u16>,
    callees: Callees,
    /// The best reason so far why it does not build.
    refusal: Option<Refusal>,
    built: Vec<Recipe>,
    /// The builds after the first that are yet to be handed out, and all of those again with wrapping.
    later: VecDeque<Build>,
    later_wrapping: OnceLock<Vec<Build>>,
    attempts: usize,
}

/// A source and its given signature, unless it can be refused without rustc.
fn admit(Code { source, settings, .. }: &Code) -> Result<(Outline, Option<Signature>), Refusal> {
    let text = settings.encoding.unwrap_or_default().text(&source.code).map_err(|offset| {
        let cause = "the source is not UTF-8; save it as UTF-8, or set `encoding`";
        Refusal::outright(Some(position(&source.code, offset)), cause.to_owned())
    })?;
    let outline = Outline::of(&text);
    if let Some((offset, trick)) = tricks::find(&outline.tokens) {
        return Err(Refusal::outright(Some(position(text.as_bytes(), offset)), trick));
    }
    let written = settings.signature.as_deref().filter(|written| is_rust_type(written));
    Ok((outline, written.map(str::parse).transpose().map_err(|why| Refusal::outright(None, why))?))
}

impl Builds for RustBuilds {
    fn is_single(&self) -> bool {
        self.is_program
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone().filter(|_| self.built.is_empty())
    }

    fn wrapping(&self, number: usize) -> Result<Option<Build>> {
        let wrapping = |recipes: &[Recipe]| {
            let recipes = recipes.iter().map(|recipe| Recipe { overflow: Overflow::Wrap, ..recipe.clone() });
            unless_refused(self.rustc.build(&self.outline, &Vec::from_iter(recipes))).map(Option::unwrap_or_default)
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

    fn cannot_be_called(&self) -> bool {
        self.is_program && self.outline.mentions(&["macro_rules", "impl"]) && !self.outline.mentions(&["main"])
    }

    fn advice(&self) -> Option<&str> {
        let advice = "a solution gets no arguments and a fixed file name, so that no bytes can hide in them";
        let asks = self.outline.mentions(&["args", "args_os", "current_exe"]) && self.outline.mentions(&["env"]);
        (asks && self.input != InputForm::Values).then_some(advice)
    }

    fn next(&mut self) -> Result<Option<Build>> {
        if self.built.is_empty() {
            return self.first();
        }
        let rest = std::iter::from_fn(|| self.callees.next(&self.rustc, &mut self.refusal).transpose());
        let recipe = |callee| Recipe { callee: Some(callee), ..self.built[0].clone() };
        let recipes = rest.take(MOST_BUILDS - self.attempts).map_ok(recipe).try_collect()?;
        self.callees.stop();
        self.build_later(recipes)?;
        Ok(self.later.pop_front())
    }
}

impl RustBuilds {
    pub(in crate::lang) fn new(rustc: Arc<Rustc>, solution: &Code, demands: Demands) -> RustBuilds {
        let admitted = admit(solution);
        let (refusal, (outline, given)) = (admitted.as_ref().err().cloned(), admitted.unwrap_or_default());
        let is_open = |edition: &u16| solution.settings.edition.is_none_or(|given| given == *edition);
        let outline = Arc::new(outline);
        RustBuilds {
            rustc,
            is_program: outline.functions.first().is_none_or(|name| stands_for_main(&outline, name.as_deref())),
            input: demands.input,
            overflow: solution.settings.overflow,
            editions: EDITIONS.into_iter().map(|(_, edition)| edition).filter(is_open).collect(),
            callees: Callees::new(outline.clone(), demands, given),
            outline,
            refusal,
            built: Vec::new(),
            later: VecDeque::new(),
            later_wrapping: OnceLock::new(),
            attempts: 0,
        }
    }

    fn first(&mut self) -> Result<Option<Build>> {
        while self.attempts < MOST_BUILDS && !self.refusal.as_ref().is_some_and(|refusal| refusal.is_outright) {
            let callee = self.callees.next(&self.rustc, &mut self.refusal)?;
            if callee.is_none() {
                let Some(edition) = self.editions.pop_front() else { break };
                (self.callees.edition, self.attempts) = (edition, 0);
                if !self.is_program {
                    self.callees.start();
                    continue;
                }
            }
            self.attempts += 1;
            let overflow = self.overflow.unwrap_or(Overflow::Panic);
            let recipe = [Recipe { edition: self.callees.edition, callee, overflow }];
            let refusal = match self.rustc.build(&self.outline, &recipe) {
                Ok(mut builds) => {
                    self.built.extend(recipe);
                    return Ok(builds.pop());
                }
                Err(unbuilt) => unbuilt.refusal()?,
            };
            if self.is_program {
                refusal.keep_if_better(&mut self.refusal);
                continue;
            }
            let is_of_types = |code: &str| LINTS_OF_TYPES.contains(&code);
            if !refusal.diagnostics.iter().all(|error| error.code.as_deref().is_some_and(is_of_types)) {
                self.callees.stop();
            }
            // It type-checked, so this says more than any error of a signature that did not.
            self.refusal = Some(refusal);
        }
        Ok(None)
    }

    /// Keeps those that build. A lint may refuse some types that a type check let through.
    fn build_later(&mut self, recipes: Vec<Recipe>) -> Result<()> {
        let Some(first) = recipes.first() else { return Ok(()) };
        let refusal = match self.rustc.build(&self.outline, &recipes) {
            Ok(builds) => {
                self.built.extend(recipes);
                self.later.extend(builds);
                return Ok(());
            }
            Err(unbuilt) => unbuilt.refusal()?,
        };
        let share_of = first.wrap(&self.outline).shares();
        let faulty = refusal.diagnostics.iter().filter_map(|error| Some(share_of(error.at?.0)?.0)).collect_vec();
        let sound = (0..recipes.len()).filter(|at| !faulty.contains(at)).map(|at| recipes[at].clone()).collect_vec();
        match recipes.len() {
            1 => Ok(()),
            all if sound.len() < all => self.build_later(sound),
            // Together they went past a limit.
            _ => sound.into_iter().try_for_each(|recipe| self.build_later(vec![recipe])),
        }
    }
}
