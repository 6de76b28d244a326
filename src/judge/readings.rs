//! A solution and its possible readings: each way that it builds, with each spelling of zero.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::runnable::Player;
use super::{Judge, Reading};
use crate::course::Solution;
use crate::course::settings::Overflow;
use crate::input::grid::rules::Zero;
use crate::lang::rust::builds::{Builds, Demands};
use crate::lang::rust::tricks;
use crate::lang::{Limits, Program, Recipe, Refusal};
use crate::text::position;
use crate::text::source::Encoding;

pub(crate) struct Entrant {
    pub(crate) solution: Solution,
    pub(crate) limits: Limits,
    zeros: Vec<Option<Zero>>,
    /// Made on first need.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// None for another language, and once the source is refused unseen.
    builds: Option<Builds>,
    built: Vec<(Option<Recipe>, Arc<Program>)>,
    refusal: Option<Refusal>,
}

/// Names one reading of an entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Place {
    pub(crate) number: usize,
    /// Whether it falls back to wrapping arithmetic.
    pub(crate) wraps: bool,
}

impl Entrant {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn has_one_reading(&self) -> bool {
        self.zeros.len() == 1 && self.state().builds.as_ref().is_none_or(Builds::has_one_signature)
    }

    pub(crate) fn reads_its_name(&self) -> bool {
        self.state().builds.as_ref().is_some_and(|builds| builds.shape.reads_its_name)
    }

    /// Why it has no reading at all.
    pub(crate) fn refusal(&self) -> Refusal {
        let state = self.state();
        let found = state.refusal.clone().or_else(|| state.builds.as_ref()?.refusal.clone());
        found.unwrap_or_else(|| Refusal::outright(None, "it fits none of the listed signatures".to_owned()))
    }
}

impl Judge {
    /// Compiles nothing yet.
    pub(crate) fn enter(&self, solution: &Solution) -> Entrant {
        let rules = self.hole.rules.as_ref();
        let zeros = match solution.settings.zero {
            _ if !rules.is_some_and(|rules| rules.has_zero) => vec![None],
            Some(given) => vec![Some(given)],
            None => Zero::ALL.map(Some).to_vec(),
        };
        let mut state = State::default();
        if solution.is_rust() {
            let is_number = |output: &[u8]| str::from_utf8(output).is_ok_and(|text| text.trim().parse::<f64>().is_ok());
            let size = rules.and_then(|rules| rules.only_size());
            let demands = Demands { size, number: self.hole.cases.iter().all(|case| is_number(&case.output)) };
            match admit(solution, demands) {
                Ok(source) => state.builds = Some(Builds::new(source, &solution.settings, demands)),
                Err(refusal) => state.refusal = Some(refusal),
            }
        }
        Entrant { solution: solution.clone(), limits: self.limits(), zeros, state: Mutex::new(state) }
    }

    /// The reading at this place, if there is one.
    pub(crate) fn player(&self, entrant: &Entrant, place: Place) -> Result<Option<Player>> {
        let (build, zero) = (place.number / entrant.zeros.len(), entrant.zeros[place.number % entrant.zeros.len()]);
        let state = &mut *entrant.state();
        if !entrant.solution.is_rust() && state.built.is_empty() && state.refusal.is_none() {
            match self.workshop.foreign(&entrant.solution)? {
                Ok(program) => state.built.push((None, Arc::new(program))),
                Err(refusal) => state.refusal = Some(refusal),
            }
        }
        while state.built.len() <= build {
            let next = state.builds.as_mut().map(|builds| builds.next(&self.workshop)).transpose()?;
            let Some((recipe, program)) = next.flatten() else { return Ok(None) };
            state.built.push((Some(recipe), Arc::new(program)));
        }
        let (mut recipe, mut program) = state.built[build].clone();
        if place.wraps {
            let (Some(recipe), Some(builds), None) = (&mut recipe, &state.builds, entrant.solution.settings.overflow)
            else {
                return Ok(None);
            };
            recipe.overflow = Overflow::Wrap;
            let Ok(wrapping) = self.workshop.rust(&builds.source, &builds.shape, recipe)? else { return Ok(None) };
            program = Arc::new(wrapping);
        }
        Ok(Some(Player {
            program,
            reading: Reading { recipe, zero },
            final_newline: entrant.solution.settings.final_newline.unwrap_or(true),
            compare: self.hole.compare,
            limits: entrant.limits,
        }))
    }
}

/// The text of a Rust source, unless it can be refused without rustc.
fn admit(solution: &Solution, demands: Demands) -> Result<String, Refusal> {
    let code = &solution.source.code;
    let source = solution.settings.encoding.unwrap_or(Encoding::Utf8).text(code).map_err(|offset| {
        Refusal::outright(
            Some(position(code, offset)),
            "the source is not UTF-8; save it as UTF-8, or set `encoding`".to_owned(),
        )
    })?;
    if let Some((offset, trick)) = tricks::find(&source) {
        return Err(Refusal::outright(Some(position(source.as_bytes(), offset)), trick));
    }
    match &solution.settings.signature {
        Some(given) if !given.fits(demands.size) => {
            Err(Refusal::outright(None, format!("the boards of this hole do not fit {given}")))
        }
        _ => Ok(source),
    }
}
