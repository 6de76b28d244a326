//! The run layer: building and running solutions under limits and confinement. It knows no puzzle.

pub(crate) mod builder;
pub(crate) mod cache;
pub(crate) mod diagnostic;
pub(crate) mod program;
pub(crate) mod row;
pub(crate) mod rust;
pub(crate) mod table;
pub(crate) mod tools;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::sandbox::{interrupt, platform};
use rust::toolchain;

pub(crate) use crate::sandbox::process::{Allowance, End, Ran};
pub(crate) use cache::Key;
pub(crate) use diagnostic::{Diagnostic, Refusal};
pub(crate) use program::Program;
pub(crate) use rust::fast::{Runner, Stop};
pub(crate) use rust::rustc::Recipe;
pub(crate) use rust::wrapper::Call;
pub(crate) use tools::Missing;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// CPU time for one run.
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    /// None scales it to the expected output.
    pub(crate) output: Option<u64>,
    pub(crate) compile_time: Duration,
    pub(crate) compile_memory: u64,
}

impl Limits {
    /// What one run may use, when its output should be this long.
    pub(crate) fn allowance(&self, expected: usize) -> Allowance {
        let output = self.output.map_or(4 * expected + (64 << 10), |bytes| bytes as usize);
        Allowance { time: self.time, output, until: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sandbox {
    /// Every guard that the system has.
    Wanted,
    Required,
    Off,
}

/// All that building and running share: the limits, the guards, the cache and the tools found.
pub(crate) struct Workshop {
    pub(crate) limits: Limits,
    pub(crate) cache: cache::Cache,
    guards: platform::Guards,
    toolchain: OnceLock<Result<toolchain::Toolchain, String>>,
    /// The object that the fast path links in, if it can work here.
    worker: OnceLock<Option<Vec<u8>>>,
    tools: Mutex<HashMap<String, Option<tools::Tool>>>,
}

impl Workshop {
    /// From here on Ctrl-C is caught, so that processes and temporary files are cleared away.
    pub(crate) fn open(limits: Limits, sandbox: Sandbox) -> Result<Arc<Workshop>> {
        let guards = platform::Guards::new(sandbox != Sandbox::Off)?;
        ensure!(
            sandbox != Sandbox::Required || guards.missing().is_empty(),
            "--require-sandbox was given, but this system lacks {}",
            guards.missing().join(" and ")
        );
        interrupt::catch()?;
        Ok(Arc::new(Workshop {
            limits,
            cache: cache::Cache::for_this_user(),
            guards,
            toolchain: OnceLock::new(),
            worker: OnceLock::new(),
            tools: Mutex::default(),
        }))
    }

    /// The guards that were wanted and that this system lacks.
    pub(crate) fn missing_guards(&self) -> Vec<&'static str> {
        self.guards.missing()
    }
}
