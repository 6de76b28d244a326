//! Answers that run through a driver: functions, and programs in a warm interpreter.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use parking_lot::Mutex;

use super::pipes::{MOST_BYTES, Worker};
use crate::lang::drivers::protocol::{Greeting, record};

use crate::lang::run::program::{Answers, Program, Request, Runner, Stop};
use crate::sandbox::{Allowance, Launch, Ran, interrupt};

/// A driver that cannot start has died within this much CPU time.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

pub(crate) struct Driven {
    driver: Launch,
    /// None for a function, whose plain run is a fresh driver.
    plain: Option<Launch>,
    /// The CPU time that the driver may take to load the source.
    load_time: Duration,
    /// A worker that has greeted, and has had no call but a right one.
    spare: Mutex<Option<Worker>>,
    /// Phrases in an error that mean overflow.
    pub(crate) overflow_signs: &'static [&'static str],
}

impl Driven {
    /// Loads the source. The greeting has no entries if it is no function.
    pub(crate) fn function(driver: Launch, load_time: Duration) -> Result<(Driven, Greeting)> {
        let (worker, greeting) = match Worker::start(&driver, load_time)? {
            Some((worker, greeting)) => (Some(worker).filter(|_| !greeting.entries.is_empty()), greeting),
            None => {
                // If the machine is why it died, a plain run says so.
                let allowance = Allowance { time: load_time.min(TIME_TO_DIE), output: 1 << 20, until: None };
                driver.run_with(&[], &[b"", b""], allowance)?;
                (None, Greeting::default())
            }
        };
        Ok((Driven { driver, plain: None, load_time, spare: Mutex::new(worker), overflow_signs: &[] }, greeting))
    }

    pub(crate) fn program(plain: Launch, mut driver: Launch, load_time: Duration) -> Driven {
        driver.arguments.push("program".into());
        Driven { driver, plain: Some(plain), load_time, spare: Mutex::default(), overflow_signs: &[] }
    }

    /// Appends the request's line. None if only a plain run will do.
    fn write(&self, request: &Request<'_>, lines: &mut Vec<u8>) -> Option<()> {
        if self.plain.is_none() {
            return (!request.needs_new_process).then(|| lines.extend_from_slice(&request.input));
        }
        let input = str::from_utf8(&request.input).ok().filter(|input| input.len() < MOST_BYTES)?;
        serde_json::to_writer(&mut *lines, &(input, &request.arguments)).ok().map(|()| lines.push(b'\n'))
    }
}

impl Program for Driven {
    /// A request to a function may hold several calls. The output is that of the last.
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        if let Some(plain) = &self.plain {
            return plain.run(&request.arguments, &request.input, allowance);
        }
        let mut ran = self.driver.run_with(&[], &[b"", &request.input], allowance)?;
        let mut earlier = 0;
        for _ in request.input.lines() {
            earlier = record(&ran.stdout[earlier..]).map_or(ran.stdout.len(), |json| earlier + json.end + 1);
        }
        ran.stdout.drain(..earlier);
        Ok(ran)
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(Warm { driven: self, worker: None, answered: 0, setbacks: 0, is_given_up: false })
    }

    fn overflowed(&self, ran: &Ran) -> bool {
        ran.complains_of(self.overflow_signs)
    }
}

struct Warm {
    driven: Arc<Driven>,
    worker: Option<Worker>,
    answered: usize,
    setbacks: usize,
    is_given_up: bool,
}

impl Warm {
    fn take_worker(&mut self) -> Result<Option<Worker>> {
        let ready = self.worker.take().or_else(|| self.driven.spare.lock().take()).filter(Worker::is_alive);
        if ready.is_some() {
            return Ok(ready);
        }
        let started =
            Worker::start(&self.driven.driver, self.driven.load_time)?.filter(|(_, greeting)| greeting.error.is_none());
        self.is_given_up = started.is_none();
        Ok(started.map(|(worker, _)| worker))
    }
}

impl Runner for Warm {
    fn answer(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<Answers> {
        interrupt::check()?;
        let (mut lines, wanted) = (Vec::new(), if self.is_given_up { &[] } else { requests });
        let count = wanted.iter().map_while(|request| self.driven.write(request, &mut lines)).count();
        let Some(mut worker) = (if count == 0 { None } else { self.take_worker()? }) else {
            return Ok(Answers::none(Stop::Declined));
        };
        let served = worker.serve(&lines, count, allowance)?;
        // A function may keep what it likes between calls, but one run of a program may have seen another's files.
        if self.driven.plain.is_some() && worker.has_used_scratch() {
            self.is_given_up = true;
            return Ok(Answers::none(Stop::Declined));
        }
        let records: Vec<_> = match self.driven.plain {
            None => served.replies.iter().map(|(printed, json)| (printed.start..json.end + 1, true)).collect(),
            Some(_) => {
                let status = |json: &std::ops::Range<usize>| {
                    serde_json::from_slice::<[i32; 1]>(&served.bytes[json.clone()]).ok()
                };
                served
                    .replies
                    .iter()
                    .map_while(|(printed, json)| Some((printed.clone(), status(json)? == [0])))
                    .collect()
            }
        };
        let stop =
            if records.len() < served.replies.len() { Stop::Declined } else { served.stop.unwrap_or(Stop::Paused) };
        self.worker = served.stop.is_none().then_some(worker);
        self.answered += records.len();
        // A function's worker is needed to see that it can be called again, however often it dies.
        self.setbacks += usize::from(stop == Stop::Declined && self.driven.plain.is_some());
        self.is_given_up |= self.setbacks >= 2 && self.setbacks * 3 > self.answered;
        Ok(Answers { bytes: served.bytes, records, stop })
    }

    fn is_fast(&self) -> bool {
        !self.is_given_up
    }

    fn hand_over(&mut self) {
        if let Some(worker) = self.worker.take() {
            *self.driven.spare.lock() = Some(worker);
        }
    }

    /// A function only needs a worker that is free of earlier calls.
    fn distrust(&mut self) {
        (self.worker, self.is_given_up) = (None, self.driven.plain.is_some());
    }
}
