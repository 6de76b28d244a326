//! A solution that can be kept warm: a function behind its driver, a program in a warm interpreter, or a program with
//! the fast path linked in.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use parking_lot::Mutex;

use super::binary::Binary;
use super::pipes;
use super::program::{Program, Request, Runner};
use super::supervisor::{Idle, Supervisor};
use super::worker::Way;
use crate::lang::drivers::protocol::{Greeting, RecordMark, told_the_mark};
use crate::sandbox::{Allowance, Launch, Ran};

/// A driver that cannot start has died within this much CPU time.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

/// What a plain run starts.
enum PlainRun {
    /// A fresh driver, with the calls to make.
    Calls,
    /// What a worker runs, without waking the worker.
    Same,
    Other(Launch),
}

pub(crate) struct Driven {
    /// What a worker runs.
    pub(super) binary: Binary,
    plain: PlainRun,
    /// Fastest first.
    pub(super) ways: &'static [Way],
    /// The CPU time that a worker may take to load the source.
    pub(super) load_time: Duration,
    /// A worker that has greeted, and has had no call but a right one.
    pub(super) spare: Mutex<Option<Idle>>,
    /// Phrases in an error that mean overflow.
    pub(crate) overflow_signs: &'static [&'static str],
    /// Puts a plain run's stderr in the terms of the source, if that stands inside other code.
    pub(in crate::lang) retell: Option<Retell>,
}

type Retell = Box<dyn Fn(&[u8]) -> Vec<u8> + Send + Sync>;

impl Driven {
    /// A program that has its worker inside it.
    pub(in crate::lang) fn linked(binary: Binary, ways: &'static [Way], load_time: Duration) -> Driven {
        Driven {
            binary,
            plain: PlainRun::Same,
            ways,
            load_time,
            spare: Mutex::default(),
            overflow_signs: &[],
            retell: None,
        }
    }

    pub(crate) fn program(plain: Launch, mut driver: Launch, load_time: Duration) -> Driven {
        driver.arguments.push("program".into());
        Driven { plain: PlainRun::Other(plain), ..Driven::linked(driver.into(), &[pipes::RUNS], load_time) }
    }

    /// Loads the source. The greeting has no entries if it is no function.
    pub(in crate::lang) fn function(driver: impl Into<Binary>, load_time: Duration) -> Result<(Driven, Greeting)> {
        let driven = Driven { plain: PlainRun::Calls, ..Driven::linked(driver.into(), &[pipes::CALLS], load_time) };
        let launch = driven.binary.best()?;
        let Some((worker, greeting)) = pipes::start(launch, load_time, pipes::Serves::Calls)? else {
            // If the machine is why it died, a plain run says so.
            let allowance = Allowance::new(load_time.min(TIME_TO_DIE), 1 << 20);
            launch.run_with(&[], &[b"", b""], allowance)?;
            return Ok((driven, Greeting::default()));
        };
        *driven.spare.lock() = Some((worker, launch.clone())).filter(|_| !greeting.entries.is_empty());
        Ok((driven, greeting))
    }

    pub(super) fn is_function(&self) -> bool {
        matches!(self.plain, PlainRun::Calls)
    }
}

impl Program for Driven {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        let mut ran = self.binary.run(allowance, |launch, allowance| match &self.plain {
            PlainRun::Calls => last_call(launch, &request.input, allowance),
            PlainRun::Same => launch.run(&request.arguments, &request.input, allowance),
            PlainRun::Other(plain) => plain.run(&request.arguments, &request.input, allowance),
        })?;
        self.retell.iter().for_each(|retell| ran.stderr = retell(&ran.stderr));
        Ok(ran)
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(Supervisor::new(self))
    }

    fn starts_slowly(&self) -> bool {
        self.binary.launch.starts_slowly()
    }

    fn expect_long_use(&self) {
        self.binary.optimise_now();
    }

    fn overflowed(&self, ran: &Ran) -> bool {
        ran.complains_of(self.overflow_signs)
    }
}

/// A request to a function may hold several calls. The output is that of the last.
fn last_call(driver: &Launch, calls: &[u8], allowance: Allowance) -> Result<Ran> {
    let mut ran = told_the_mark(driver).run_with(&[], &[b"", calls], allowance)?;
    let (mark, mut earlier) = (RecordMark::in_use(&ran.stdout), 0);
    for _ in calls.lines() {
        earlier = mark.first_record(&ran.stdout[earlier..]).map_or(ran.stdout.len(), |it| earlier + it.json.end + 1);
    }
    ran.stdout.drain(..earlier);
    Ok(ran)
}
