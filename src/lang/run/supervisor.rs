//! One thread's workers for a solution, in any language: it starts them, replaces them, and steps down to a slower way
//! when one does not pay or cannot be trusted.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::program::{BatchOutput, Request, Runner, Stop};
use super::warm::Driven;
use super::worker::{Way, Worker};
use crate::sandbox::{Allowance, Launch, interrupt};

/// One death may be the fault of one input.
const FEWEST_DEATHS: usize = 2;
/// An input that takes longer is left to the optimised build, where one is still to come.
const PATIENCE: Duration = Duration::from_millis(250);

/// A worker between batches, and what it was started from.
pub(super) type Idle = (Worker, Launch);

pub(super) struct Supervisor {
    driven: Arc<Driven>,
    /// Those that are left, fastest first. After the last come plain runs.
    ways: &'static [Way],
    idle: Option<Idle>,
    answered: usize,
    deaths: usize,
}

impl Supervisor {
    pub(super) fn new(driven: Arc<Driven>) -> Supervisor {
        Supervisor { ways: driven.ways, driven, idle: None, answered: 0, deaths: 0 }
    }

    fn give_up(&mut self) -> BatchOutput {
        self.ways = &[];
        BatchOutput::none(Stop::Declined)
    }

    /// One that runs the best build so far.
    fn take_worker(&mut self, way: &Way) -> Result<Option<Idle>> {
        let best = self.driven.binary.best()?;
        let is_fit = |(worker, launch): &Idle| Arc::ptr_eq(&launch.folder, &best.folder) && worker.is_alive();
        match self.idle.take().or_else(|| self.driven.spare.lock().take()).filter(is_fit) {
            None => Ok((way.start)(best, self.driven.load_time)?.map(|worker| (worker, best.clone()))),
            ready => Ok(ready),
        }
    }
}

impl Runner for Supervisor {
    fn answer(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<BatchOutput> {
        interrupt::check()?;
        let Some(way) = self.ways.first() else { return Ok(BatchOutput::none(Stop::Declined)) };
        let count = requests.iter().take_while(|request| (way.takes)(request)).count();
        if count == 0 {
            return Ok(BatchOutput::none(Stop::Declined));
        }
        let is_hurried = !self.driven.binary.is_settled() && allowance.time > PATIENCE;
        let Some((mut worker, launch)) = self.take_worker(way)? else { return Ok(self.give_up()) };
        // A warm program has had its slow start, but a function may be compiled anew for each call.
        let slack = if self.driven.is_function() { launch.slack } else { Duration::ZERO };
        let time = if is_hurried { PATIENCE } else { allowance.time.saturating_add(slack) };
        // The rest of a long batch is left to the optimised build.
        let until = allowance.until.into_iter().chain(self.driven.binary.due_at()).min();
        let started = Instant::now();
        let (mut answers, is_reusable) = worker.serve(&requests[..count], Allowance { time, until, ..allowance })?;
        self.driven.binary.spend(started.elapsed());
        // A function may keep what it likes between calls, but one run of a program may have seen another's files.
        if !self.driven.is_function() && worker.process.has_used_scratch() {
            return Ok(self.give_up());
        }
        self.idle = is_reusable.then_some((worker, launch));
        self.answered += answers.records.len();
        match answers.stop {
            // The optimised build gets its own try, unless there will be none.
            Stop::Overran if is_hurried => {
                answers.stop = if self.driven.binary.is_settled() { Stop::Paused } else { Stop::Declined }
            }
            Stop::Declined => {
                self.deaths += 1;
                if self.deaths >= FEWEST_DEATHS && self.deaths * way.cost_of_death > self.answered {
                    self.distrust();
                }
            }
            _ => {}
        }
        Ok(answers)
    }

    fn is_fast(&self) -> bool {
        !self.ways.is_empty()
    }

    /// A function only needs a worker that is free of earlier calls.
    fn distrust(&mut self) {
        let ways = if self.driven.is_function() { self.ways } else { self.ways.get(1..).unwrap_or_default() };
        *self = Supervisor { ways, ..Supervisor::new(self.driven.clone()) };
    }

    fn hand_over(&mut self) {
        if self.ways.len() == self.driven.ways.len() && self.idle.is_some() {
            *self.driven.spare.lock() = self.idle.take();
        }
    }
}
