//! A solution's verdict a case at a time, for a test runner.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use super::cases::CaseResults;
use super::hole::Judge;
use super::hunt::Plan;
use super::judgement::{Judgement, Verdict};
use super::readings::Readings;
use super::review::Standing;
use crate::lang::{Refusal, Solution};

pub(crate) enum Tried {
    Passed,
    /// The reference's trial fails for this case instead.
    Disputed,
    AfterTimeout,
    /// An extreme case that it is too slow for, or that comes after a failure.
    LeftOut,
    /// It fails this case, and the one named is smaller.
    FailedToo(Verdict, String),
    Judged(Box<Judgement>),
}

type Chosen = (Readings, Result<CaseResults, Refusal>);

/// What the trials of one solution share. It is built and run on the cases once, by the first of them.
pub(crate) struct Trials {
    pub(crate) judge: Arc<Judge>,
    pub(crate) solution: Solution,
    jobs: usize,
    results: OnceLock<Result<Chosen, String>>,
}

impl Trials {
    pub(crate) fn new(judge: Arc<Judge>, solution: Solution, jobs: usize) -> Trials {
        Trials { judge, solution, jobs, results: OnceLock::new() }
    }

    fn with_results(&self, then: impl FnOnce(&Readings, &CaseResults) -> Result<Tried>) -> Result<Tried> {
        let run = || {
            let readings = self.judge.readings(&self.solution, self.jobs)?;
            self.judge.run_cases(&self.solution, &readings, self.jobs).map(|results| (readings, results))
        };
        match self
            .results
            .get_or_init(|| run().map_err(|error| format!("{error:#}")))
            .as_ref()
            .map_err(|why| anyhow!("{why}"))?
        {
            (readings, Ok(results)) => then(readings, results),
            (_, Err(refusal)) => Ok(Tried::Judged(Box::new(Judgement::refused(refusal.clone())))),
        }
    }

    pub(crate) fn hunt(&self) -> Result<Tried> {
        self.with_results(|readings, results| {
            let judgement = self.judge.conclude(
                readings,
                results.clone(),
                Some(&Plan { shrinks_cases: true, ..Plan::QUICK }),
                1,
            )?;
            Ok(if judgement.verdict() == Verdict::Pass { Tried::Passed } else { Tried::Judged(Box::new(judgement)) })
        })
    }

    /// Only the smallest failure is given in full.
    pub(crate) fn case(&self, case: usize) -> Result<Tried> {
        self.with_results(|readings, results| {
            let Standing::Fair(at) = self.judge.review(self.jobs)?.standings[case] else { return Ok(Tried::Disputed) };
            Ok(match (results.marks.get(at).map(|mark| mark.verdict), results.failed().next()) {
                (None, _) if results.cases[at].is_extreme() => Tried::LeftOut,
                (None, _) => Tried::AfterTimeout,
                (Some(Verdict::Pass), _) => Tried::Passed,
                (Some(verdict), Some(first)) if first < at => {
                    Tried::FailedToo(verdict, results.cases[first].name.clone())
                }
                _ => Tried::Judged(Box::new(Judgement { advice: readings.advice(), ..results.judgement()? })),
            })
        })
    }

    /// As `case`, for a run that may leave the smallest failure out.
    pub(crate) fn case_in_full(&self, case: usize) -> Result<Tried> {
        match (self.case(case)?, &self.judge.review(self.jobs)?.standings[case]) {
            (Tried::FailedToo(..), &Standing::Fair(at)) => self.with_results(|_, results| {
                let finding = Some(results.finding(at)?);
                Ok(Tried::Judged(Box::new(Judgement { finding, cases_failed: Vec::new(), ..results.judgement()? })))
            }),
            (tried, _) => Ok(tried),
        }
    }
}
