//! A test run whose trials are separate processes, which then choose each reading only once.

use anyhow::Result;

use super::cases::{CaseResults, Cases, Mark};
use super::choice::choose;
use super::readings::Readings;
use super::runnable::ReadingId;
use crate::lang::build::cache::{Cache, Key, Made};
use crate::lang::{Refusal, Solution};

/// Apart from the builds, so that neither crowds the other out.
pub(super) fn results_cache() -> Cache {
    Cache::for_this_user("results-1", 32 << 20)
}

/// The default shares nothing.
#[derive(Clone, Default)]
pub(crate) struct SharedRun {
    name: String,
    results: Cache,
}

impl SharedRun {
    pub(crate) fn named(name: String) -> SharedRun {
        SharedRun { name, results: results_cache() }
    }

    pub(super) fn choose(
        &self,
        solution: &Solution,
        readings: &Readings,
        cases: &Cases,
        jobs: usize,
    ) -> Result<Result<CaseResults, Refusal>> {
        let names: Vec<&String> = cases.iter().map(|case| &case.name).collect();
        let mut chosen = None;
        let stored = self.results.get_or(Key::new(&self.name).with(format!("{:?}", (solution, names))), || {
            let results = chosen.insert(choose(readings, cases, jobs)?).as_ref().ok();
            Ok(Made::Lasting(serde_json::to_vec(&results.map(|results| {
                (&results.runnable.id, &results.marks, results.first.as_ref().map(|(_, failure)| failure.earlier.len()))
            }))?))
        })?;
        // A failure after earlier calls cannot be had again from its case alone.
        if chosen.is_none()
            && let Ok((id, marks, None | Some(0))) =
                serde_json::from_slice::<(ReadingId, Vec<Mark>, Option<usize>)>(&stored)
            && let Some(runnable) = readings.get(id)?
        {
            return Ok(Ok(CaseResults { runnable, cases: cases.clone(), marks, first: None }));
        }
        chosen.map_or_else(|| choose(readings, cases, jobs), Ok)
    }
}
