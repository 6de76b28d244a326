//! All that a hunt sees of a solution and its hole.

use std::time::Duration;

use anyhow::Result;

use crate::input::{Domain, Input};
use crate::judge::cases::Cases;
use crate::judge::judgement::Failure;
use crate::judge::reference::Reference;
use crate::judge::runnable::Runnable;

pub(in crate::judge) struct Matchup<'a> {
    pub(in crate::judge) runnable: &'a Runnable,
    pub(in crate::judge) reference: &'a dyn Reference,
    pub(in crate::judge) domain: &'a dyn Domain,
    pub(in crate::judge) cases: &'a Cases,
}

impl Matchup<'_> {
    /// A plain run of the solution, against one of the reference.
    pub(super) fn play(&self, input: &Input, time: Duration) -> Result<Option<Failure>> {
        self.runnable.play(input, &self.reference.solve(input)?, time)
    }

    pub(super) fn largest_case(&self) -> usize {
        self.cases.iter().map(|case| case.input.size()).max().unwrap_or(0)
    }
}
