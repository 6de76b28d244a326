//! How long the search for a reading goes on where tries are dear. A source that loops or runs away under one call most
//! likely does so under the next.

use std::time::Duration;

use super::convention::Listing;
use super::screen::{Pace, Screening};
use crate::judge::run::{ReadingId, Runnable};
use crate::sandbox::Lack;

/// The first few tries that seem to loop are given longer. After so many, the budget is spent.
pub(super) const PATIENCE: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(100)];
pub(super) const FEW_OVERRUNS: usize = 3;
pub(super) const MOST_OVERRUNS: usize = 24;
/// Where a run has slack, each is a long wait, and counts as so many.
const SLOW_OVERRUN: usize = 3;
/// The source then most likely loops whatever its types, so each later build may run over only so often.
const LATE_OVERRUNS: usize = 2;
/// The CPU time for the other tries of one build.
const MOST_SCREENING: Duration = Duration::from_secs(8);

#[derive(Default)]
pub(super) struct Budget {
    overruns: usize,
    spent: Duration,
    /// The first call that looped or ran away.
    stuck: Option<ReadingId>,
}

impl Budget {
    pub(super) fn pace(&self) -> Pace {
        Pace::Brief(PATIENCE[usize::from(self.overruns >= FEW_OVERRUNS)])
    }

    pub(super) fn renew_for_a_build(&mut self) {
        (self.overruns, self.spent) = (self.overruns.min(MOST_OVERRUNS - LATE_OVERRUNS), Duration::ZERO);
    }

    pub(super) fn charge(&mut self, screening: &Screening) {
        let caller = screening.candidate.caller();
        match screening.lack {
            Some(Lack::Time) if caller.build.program.starts_slowly() => self.overruns += SLOW_OVERRUN,
            Some(Lack::Time) => self.overruns += 1,
            _ => self.spent += screening.cost(),
        }
        if screening.lack.is_some() {
            self.stuck.get_or_insert_with(|| caller.id.clone());
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.overruns >= MOST_OVERRUNS || self.spent >= MOST_SCREENING
    }

    /// Whether a call is tried whatever has been spent. An endless list runs over under every other call, and a right
    /// answer may be stuck under every order of its arguments but one, or wherever it finds no input.
    pub(super) fn always_allows(&self, later: &Runnable) -> bool {
        let ReadingId { build, convention, .. } = &later.id;
        let is_free_change = |stuck: &ReadingId| {
            (stuck.build, stuck.convention.entry) == (*build, convention.entry)
                && later.liberties() == 0
                && (convention.style == stuck.convention.style || convention.is_in_order())
        };
        convention.listing == Listing::Endless || self.stuck.as_ref().is_some_and(is_free_change)
    }
}
