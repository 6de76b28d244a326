//! Programs that get only plain runs, as their fast path shows neither stderr nor which status they end with.

use std::sync::Arc;

use anyhow::Result;

use crate::lang::{Program, Request};
use crate::sandbox::{Allowance, Ran};

pub(in crate::judge) struct Unhurried(pub(in crate::judge) Arc<dyn Program>);

impl Program for Unhurried {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.0.run(request, allowance)
    }
}

/// What it prints on stderr counts as its output.
pub(in crate::judge) struct OnStderr(pub(in crate::judge) Arc<dyn Program>);

impl Program for OnStderr {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.0.run(request, Allowance { joins_stderr: true, ..allowance })
    }
}
