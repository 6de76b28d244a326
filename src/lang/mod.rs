//! Building and running solutions, in any language. It knows no puzzle.

pub(crate) mod build;
mod builds;
pub(crate) mod drivers;
mod habits;
mod note;
mod run;
pub(crate) mod rust;
pub(crate) mod settings;
pub(crate) mod table;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use build::Builder;
pub(crate) use build::diagnostic::{Diagnostic, Refusal};
pub(crate) use build::tools::Missing;
pub(crate) use builds::{Build, Builds, Demands, InputForm, Kinds, Reading};
pub(crate) use habits::{Habits, Numerals};
pub(crate) use note::Note;
pub(crate) use run::pool::Pool;
pub(crate) use run::program::{Program, Request, Runner, Stop};
use rust::Rustc;
pub(crate) use settings::{Code, Overflow, Tendencies};

use crate::sandbox::{Guards, Limits, Policy, interrupt};

const CACHE_BYTES: u64 = 256 << 20;

pub(crate) struct Languages {
    builder: Arc<Builder>,
    pub(crate) rustc: Arc<Rustc>,
    /// By the key of each row that has been tried.
    troubles: Mutex<HashMap<String, Option<String>>>,
}

impl Languages {
    /// From here on Ctrl-C is caught, so that processes and temporary files are cleared away. `tell`
    /// hears of any long wait.
    pub(crate) fn open(limits: Limits, policy: Policy, tell: fn(&str)) -> Result<Arc<Languages>> {
        let guards = Guards::new(policy)?;
        let missing = guards.missing().join(" and ");
        ensure!(
            policy != Policy::Required || missing.is_empty(),
            "--require-sandbox was given, but this system lacks {missing}"
        );
        interrupt::catch()?;
        let cache = build::cache::Cache::for_this_user("builds-1", CACHE_BYTES).telling(tell);
        let builder = Arc::new(Builder { limits, guards, cache, tools: build::tools::Tools::default() });
        Ok(Arc::new(Languages { rustc: Arc::new(Rustc::new(builder.clone())), builder, troubles: Mutex::default() }))
    }

    pub(crate) fn limits(&self) -> Limits {
        self.builder.limits
    }

    /// The guards that were wanted and that this system lacks.
    pub(crate) fn missing_guards(&self) -> Vec<&'static str> {
        self.builder.guards.missing()
    }

    /// Compiles nothing yet.
    pub(crate) fn builds(&self, solution: &Code, demands: Demands) -> Box<dyn Builds> {
        match rust::is_rust(solution) {
            true => Box::new(rust::RustBuilds::new(self.rustc.clone(), solution, demands)),
            false => Box::new(table::Attempts::new(self.builder.clone(), solution, demands)),
        }
    }

    /// Why no failure in this language says anything, if even a trivial right source fails. Each is tried once.
    pub(crate) fn trouble(&self, solution: &Code) -> Result<Option<String>> {
        let is_by_its_row = solution.settings.command.is_none() && solution.settings.build.is_none();
        let Some(language) = solution.language.as_ref().filter(|_| is_by_its_row) else { return Ok(None) };
        let mut known = self.troubles.lock();
        if !known.contains_key(&language.key) {
            known.insert(language.key.clone(), build::trouble::with(language, solution, &self.builder)?);
        }
        Ok(known[&language.key].clone())
    }

    /// The program that the solution needs and the system lacks, if any. It builds nothing.
    pub(crate) fn lacks(&self, solution: &Code) -> Option<Missing> {
        let language = &table::with_own_commands(solution);
        let commands = table::Commands { builder: &self.builder, solution, language };
        if rust::is_rust(solution) { None } else { commands.lacks() }
    }
}
