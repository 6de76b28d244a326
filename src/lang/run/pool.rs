//! A program's runners, kept between batches and shared among threads.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use crate::lang::run::program::{Program, Request, Runner, Stop};
use crate::parallel;
use crate::sandbox::{Allowance, End, Ran};

pub(crate) struct Pool {
    program: Arc<dyn Program>,
    idle: Mutex<Vec<Box<dyn Runner>>>,
}

impl Pool {
    pub(crate) fn new(program: Arc<dyn Program>) -> Pool {
        Pool { program, idle: Mutex::default() }
    }

    pub(crate) fn hand_over(&self) {
        self.idle.lock().drain(..).for_each(|mut runner| runner.hand_over());
    }

    /// Each request's run, by the fastest way that there is, up to the first that is out of time.
    /// Only a plain run has its stderr, its exact status and its own time. The others share their batch's.
    pub(crate) fn run(&self, requests: &[Request<'_>], allowance: Allowance) -> Result<Vec<Ran>> {
        let idle = self.idle.lock().pop();
        let mut runner = idle.unwrap_or_else(|| self.program.clone().runner());
        let mut runs: Vec<Ran> = Vec::with_capacity(requests.len());
        while runs.len() < requests.len() && runs.last().is_none_or(|ran| ran.end != End::OutOfTime) {
            let answers = runner.answer(&requests[runs.len()..], allowance)?;
            let ran = |(output, is_clean): (&[u8], bool)| Ran {
                stdout: output.to_vec(),
                time: answers.time / answers.records.len() as u32,
                ..Ran::nothing(End::Exit(i32::from(!is_clean)))
            };
            runs.extend(answers.iter().map(ran));
            match answers.stop {
                Stop::Paused => {}
                Stop::Overran => runs.push(Ran::nothing(End::OutOfTime)),
                Stop::Declined => runs.push(self.program.run(&requests[runs.len()], allowance)?),
            }
        }
        self.idle.lock().push(runner);
        Ok(runs)
    }

    /// Whether a warm process answers them, and not a new one each.
    pub(crate) fn is_fast(&self) -> bool {
        self.program.clone().runner().is_fast()
    }

    /// As `run`, but where each takes a new process, so many are made at a time.
    pub(crate) fn run_on(&self, jobs: usize, requests: &[Request<'_>], allowance: Allowance) -> Result<Vec<Ran>> {
        if self.is_fast() {
            return self.run(requests, allowance);
        }
        let run_all = |some: &[Request<'_>]| parallel::map(jobs, some.len(), |at| self.run(&some[at..=at], allowance));
        let runs = requests.chunks(jobs.max(1)).flat_map(run_all).flatten_ok();
        runs.take_while_inclusive(|ran| ran.as_ref().is_ok_and(|ran| ran.end != End::OutOfTime)).collect()
    }
}
