//! The judge layer: cases, hunt, shrink and trim. It decides verdicts, and prints nothing.

pub(crate) mod batch;
pub(crate) mod cases;
pub(crate) mod generator;
pub(crate) mod hunt;
pub(crate) mod judgement;
pub(crate) mod parallel;
pub(crate) mod readings;
pub(crate) mod reference;
pub(crate) mod round;
pub(crate) mod runnable;
pub(crate) mod verdict;
pub(crate) mod watch;

use std::sync::{Arc, OnceLock};

use anyhow::Result;

pub(crate) use cases::Card;
pub(crate) use hunt::Plan;
pub(crate) use judgement::{Coverage, Failure, Judgement, Origin, Reading};
pub(crate) use readings::Entrant;
pub(crate) use round::{Event, Outcome, Round};
pub(crate) use watch::Memory;

use crate::course::{Hole, Solution};
use crate::input::grid::read::Board;
use crate::lang::{Limits, Workshop};

/// The judge of one hole, for the command line and for `cargo test` alike.
pub(crate) struct Judge {
    pub(crate) hole: Hole,
    pub(crate) workshop: Arc<Workshop>,
    /// What the reference makes of the cases, found on first need.
    review: OnceLock<Result<reference::Review, String>>,
    /// Names a test run whose trials are separate processes, which then share their results.
    shared_run: Option<String>,
}

impl Judge {
    pub(crate) fn new(hole: Hole, workshop: Arc<Workshop>, shared_run: Option<String>) -> Judge {
        Judge { hole, workshop, review: OnceLock::new(), shared_run }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.workshop.limits
    }

    /// The cases, then a hunt if there is a plan for one.
    pub(crate) fn judge(&self, solution: &Solution, plan: Option<&Plan<'_>>, jobs: usize) -> Result<Judgement> {
        let entrant = self.enter(solution);
        match self.play_cases(&entrant, jobs)? {
            Ok(card) => self.conclude(&entrant, card, plan, jobs),
            Err(refusal) => Ok(Judgement::refused(refusal)),
        }
    }

    /// Goes on from the cases. A failure stands unless another reading of the solution answers
    /// it and every other board rightly, and then the hunt starts again with that reading.
    pub(crate) fn conclude(
        &self,
        entrant: &Entrant,
        mut card: Card,
        plan: Option<&Plan<'_>>,
        jobs: usize,
    ) -> Result<Judgement> {
        let mut witnesses: Vec<(Board, Vec<u8>)> = Vec::new();
        loop {
            let mut judgement = self.judgement(entrant, &card)?;
            let Some(plan) = plan.filter(|_| self.hole.no_hunt().is_none()) else { return Ok(judgement) };
            if let Some(failure) = judgement.failure.take() {
                judgement.failure =
                    Some(if plan.shrinks_cases { self.shrink(&card.player, failure, plan)? } else { failure });
                return Ok(judgement);
            }
            let (coverage, failure) = self.hunt(&card.player, plan, jobs)?;
            judgement.coverage = Some(coverage);
            let Some(failure) = failure else { return Ok(judgement) };
            witnesses.push((failure.board.clone(), failure.answer.clone()));
            match self.other_reading(entrant, &card, &failure, &witnesses, jobs)? {
                Some(other) => card = other,
                None => return Ok(Judgement { failure: Some(failure), ..judgement }),
            }
        }
    }
}
