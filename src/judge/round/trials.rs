//! A solution's verdict a case at a time, for a test runner.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use crate::course::Solution;
use crate::judge::reading::Chosen;
use crate::judge::{Judge, Judgement, Plan, Ruling, Verdict, hunt};

pub(crate) enum TrialResult {
    Passed,
    /// The reference's trial fails for this case instead.
    Disputed,
    /// An earlier case ran out of time, or was slow to crash.
    NotReached,
    /// An extreme case that it is too slow for, or that comes after a failure.
    LeftOut,
    /// It fails this case, and the one named is smaller.
    FailedToo(Verdict, String),
    Ruled(Ruling),
}

/// Which failing cases are reported in full.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Smallest,
    /// For a run that may leave the smallest out.
    Each,
}

/// What the trials of one solution share. Its reading is chosen once, by the first of them.
pub(crate) struct Trials {
    pub(crate) judge: Arc<Judge>,
    pub(crate) solution: Solution,
    jobs: usize,
    chosen: OnceLock<Result<Result<Chosen, Ruling>, String>>,
}

impl Trials {
    pub(crate) fn new(judge: Arc<Judge>, solution: Solution, jobs: usize) -> Trials {
        Trials { judge, solution, jobs, chosen: OnceLock::new() }
    }

    fn with_chosen(&self, then: impl FnOnce(&Chosen) -> Result<TrialResult>) -> Result<TrialResult> {
        if let Some(ruling) = self.judge.forbidden(&self.solution) {
            return Ok(TrialResult::Ruled(ruling));
        }
        let choose = || self.judge.choose(&self.solution, self.judge.languages.limits().time, self.jobs);
        match self.chosen.get_or_init(|| choose().map_err(|error| format!("{error:#}"))) {
            Ok(Ok(chosen)) => then(chosen),
            Ok(Err(ruling)) => Ok(TrialResult::Ruled(ruling.clone())),
            Err(why) => Err(anyhow!("{why}")),
        }
    }

    pub(crate) fn hunt(&self) -> Result<TrialResult> {
        self.with_chosen(|chosen| {
            let hunted = hunt::hunt(&self.judge, chosen, Some(&Plan { shrinks_cases: true, ..Plan::QUICK }), 1)?;
            self.judge.conclude(chosen, hunted, self.jobs).map(TrialResult::Ruled)
        })
    }

    pub(crate) fn case(&self, case: usize, detail: Detail) -> Result<TrialResult> {
        self.with_chosen(|chosen @ Chosen { results, .. }| {
            let Some(at) = self.judge.prepare(self.jobs)?.places[case] else { return Ok(TrialResult::Disputed) };
            Ok(match (results.marks.get(at).map(|mark| mark.verdict), results.failed().next()) {
                (None, _) if results.cases[at].is_extreme() => TrialResult::LeftOut,
                (None, _) => TrialResult::NotReached,
                (Some(Verdict::Pass), _) => TrialResult::Passed,
                (Some(verdict), Some(first)) if first < at && detail == Detail::Smallest => {
                    TrialResult::FailedToo(verdict, results.cases[first].name.clone())
                }
                (_, Some(first)) if first < at => {
                    let (finding, cases_failed) = (Some(results.finding(at)?), Vec::new());
                    let judgement = Judgement { finding, cases_failed, ..results.judgement()? };
                    TrialResult::Ruled(self.judge.conclude(chosen, Some(judgement), self.jobs)?)
                }
                _ => TrialResult::Ruled(self.judge.conclude(chosen, None, self.jobs)?),
            })
        })
    }
}
