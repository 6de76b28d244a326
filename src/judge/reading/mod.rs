//! Choosing a reading: how a solution is built, how it is called, and where its result is.

mod budget;
mod candidates;
mod chooser;
pub(super) mod convention;
mod dropped;
mod identity;
pub(super) mod sample;
mod screen;
mod unguided;

use std::time::Duration;

use parking_lot::Mutex;

pub(super) use candidates::Candidates;
pub(super) use chooser::Chooser;
pub(super) use identity::identity_passes;
pub(super) use unguided::first_with_results;

use super::Ruling;
use super::run::CaseResults;
use crate::course::Solution;

/// How the reading that was chosen does on the cases, or the ruling on a solution that has none.
pub(super) type Choice = Result<CaseResults, Ruling>;

/// A solution with its reading, and how that does on the cases.
pub(super) struct Chosen {
    pub(super) solution: Solution,
    pub(super) results: CaseResults,
    pub(super) took: Duration,
    /// It has the next reading, should a hunt break this one.
    pub(super) chooser: Mutex<Chooser>,
}

impl Chosen {
    pub(super) fn new(solution: &Solution, results: CaseResults, chooser: Chooser) -> Chosen {
        Chosen { solution: solution.clone(), results, took: chooser.started.elapsed(), chooser: Mutex::new(chooser) }
    }
}
