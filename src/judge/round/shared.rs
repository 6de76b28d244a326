//! A test run whose trials are separate processes, which then choose each reading only once.

use anyhow::Result;

use crate::course::Solution;
use crate::judge::reading::{Choice, Chooser};
use crate::judge::run::{CaseResults, Mark, ReadingId};
use crate::lang::build::cache::{Cache, CacheKey, Made};

#[derive(Clone)]
pub(crate) struct SharedRun {
    pub(crate) name: String,
}

/// Apart from the builds, so that neither crowds the other out.
pub(in crate::judge) fn results_cache() -> Cache {
    Cache::for_this_user("results-1", 32 << 20)
}

impl SharedRun {
    pub(in crate::judge) fn choose(&self, solution: &Solution, chooser: &mut Chooser, jobs: usize) -> Result<Choice> {
        let cases = chooser.cases.clone();
        let inputs = Vec::from_iter(cases.iter().map(|case| (&case.name, case.input.arguments().map(<[_]>::len))));
        let key = CacheKey::new(&self.name).with(format!("{:?}", (solution, inputs)));
        let mut chosen = None;
        let stored = results_cache().get_or(key, || {
            // A failure after earlier calls cannot be had again from its case alone.
            let results = chosen.insert(chooser.choose(jobs)?).as_ref().ok().filter(|results| results.is_repeatable());
            Ok(Made::Lasting(serde_json::to_vec(&results.map(|results| (&results.runnable.id, &results.marks)))?))
        })?;
        if chosen.is_none()
            && let Ok((id, marks)) = serde_json::from_slice::<(ReadingId, Vec<Mark>)>(&stored)
        {
            let runnable = chooser.candidates.get(id)?;
            chosen = runnable.map(|runnable| Ok(CaseResults { runnable, cases, marks, first: None }));
        }
        chosen.map_or_else(|| chooser.choose(jobs), Ok)
    }
}
