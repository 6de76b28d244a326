//! The fast path: many boards to one process. `worker/` is the other end, and says how.
//!
//! The worker shares a process with the solution, so nothing that it sends is trusted, and it
//! never sees an expected output. It decides no verdict: a board that it gets wrong, dies on or
//! takes long over goes back to the caller for a plain run.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::lang::run::binary::{Binary, PATIENCE};
use crate::lang::run::program::{Answers, Program, Request, Runner, Stop};
use crate::sandbox::process::readable;
use crate::sandbox::supervise::{Process, TICK, Watch};
use crate::sandbox::{Allowance, Folder, Launch, Ran, interrupt, platform};

include!("worker/protocol.rs");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Loop,
    Child,
}

/// A binary, and the fastest path that it may take, if any.
pub(super) struct Linked {
    pub(super) binary: Binary,
    pub(super) mode: Option<Mode>,
}

impl Program for Linked {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.binary.run(request, allowance)
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(FastPath { mode: self.mode, linked: self, worker: None, answered: 0, deaths: 0 })
    }

    fn expect_long_use(&self) {
        self.binary.optimise_now();
    }

    fn overflowed(&self, ran: &Ran) -> bool {
        ran.complains_of(&["with overflow", "unsafe precondition"])
    }
}

/// It steps down from `loop` to `child` to plain runs.
struct FastPath {
    linked: Arc<Linked>,
    mode: Option<Mode>,
    worker: Option<Worker>,
    answered: usize,
    deaths: usize,
}

impl FastPath {
    fn give_up(&mut self) -> Answers {
        self.mode = None;
        Answers::none(Stop::Declined)
    }
}

impl Runner for FastPath {
    fn is_fast(&self) -> bool {
        self.mode.is_some()
    }

    fn distrust(&mut self) {
        let mode = (self.mode == Some(Mode::Loop)).then_some(Mode::Child);
        *self = FastPath { linked: self.linked.clone(), mode, worker: None, answered: 0, deaths: 0 };
    }

    fn answer(&mut self, inputs: &[Request<'_>], allowance: Allowance) -> Result<Answers> {
        interrupt::check()?;
        let (count, batch) = batch(if self.is_fast() { inputs } else { &[] }, allowance.output);
        let Some(mode) = self.mode.filter(|_| count > 0) else { return Ok(Answers::none(Stop::Declined)) };
        let (is_settled, launch) = (self.linked.binary.is_settled(), self.linked.binary.best()?);
        let mut worker = match self
            .worker
            .take()
            .filter(|worker| Arc::ptr_eq(&worker.folder, &launch.folder) && worker.is_alive())
        {
            Some(worker) => worker,
            None => match shared_file() {
                Ok(shared) => Worker::start(launch, mode, shared)?,
                // As under a low `ulimit -f`. Plain runs need no such file.
                Err(_) => return Ok(self.give_up()),
            },
        };
        let started = Instant::now();
        let hurry = !is_settled && allowance.time > PATIENCE;
        let served = worker.serve(&batch, if hurry { Allowance { time: PATIENCE, ..allowance } } else { allowance })?;
        self.linked.binary.spend(started.elapsed());
        // A worker's boards share its scratch folder, so one may have read what another left there.
        if worker.process.has_used_scratch() {
            return Ok(self.give_up());
        }
        let mut answers = worker.answers(count, served)?;
        self.answered += answers.records.len();
        match answers.stop {
            _ if served.is_none() && !answers.records.is_empty() => self.worker = Some(worker),
            // The optimised build gets its own try, unless there will be none.
            Stop::Overran if hurry => {
                answers.stop = if self.linked.binary.is_settled() { Stop::Paused } else { Stop::Declined }
            }
            Stop::Declined => {
                // A death costs about as much as this many boards do, one step down.
                let cost = if mode == Mode::Loop { 12 } else { 3 };
                self.deaths += 1;
                if self.deaths >= 2 && self.deaths * cost > self.answered {
                    self.distrust();
                }
            }
            _ => {}
        }
        Ok(answers)
    }
}

/// The header and as many inputs as fit, and how many those are.
fn batch(requests: &[Request<'_>], most_output: usize) -> (usize, Vec<u8>) {
    let mut bytes = vec![0; BOARDS_AT];
    let mut count = 0;
    for input in requests.iter().take_while(|request| request.arguments.is_empty()).map(|request| &request.input) {
        let end = bytes.len() + 8 + padded(input.len());
        if end > ANSWERS_AT {
            break;
        }
        bytes.extend_from_slice(&input.len().to_ne_bytes());
        bytes.extend_from_slice(input);
        bytes.resize(end, 0);
        count += 1;
    }
    for (field, value) in [(COUNT, count), (MOST_OUTPUT, most_output.min(ANSWERS_SIZE / 4))] {
        bytes[8 * field..][..8].copy_from_slice(&value.to_ne_bytes());
    }
    (count, bytes)
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u64::from_ne_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn shared_file() -> std::io::Result<File> {
    let shared = platform::data_file()?;
    shared.set_len(SHARED_SIZE as u64).map(|()| shared)
}

struct Worker {
    /// Tells which build it runs.
    folder: Arc<Folder>,
    process: Process,
    control: UnixStream,
    shared: File,
}

impl Worker {
    /// It ends with the thread that started it.
    fn is_alive(&self) -> bool {
        self.process.has_ended().is_ok_and(|ended| !ended)
    }

    fn start(launch: &Launch, mode: Mode, shared: File) -> Result<Worker> {
        let (control, theirs) = UnixStream::pair()?;
        let streams = vec![theirs.into(), shared.try_clone()?.into(), platform::data_file()?.into()];
        let mut start = Launch { file_size: Some(SHARED_SIZE as u64), ..launch.clone() }.start(streams, None);
        start.environment.push(("CADDIE_WORKER".into(), if mode == Mode::Loop { "loop" } else { "child" }.into()));
        let process = Process::new(start, launch.memory)?;
        let mut worker = Worker { folder: launch.folder.clone(), process, control, shared };
        // It speaks first. If it dies instead, the first batch finds that out.
        worker.wait(Allowance { time: Duration::from_secs(10), output: 0, until: None })?;
        Ok(worker)
    }

    /// None if the worker handed the file back, and so can be used again.
    fn serve(&mut self, batch: &[u8], allowance: Allowance) -> Result<Option<Stop>> {
        self.shared.write_all_at(batch, 0)?;
        if self.control.write_all(&[0]).is_err() {
            return Ok(Some(Stop::Declined));
        }
        self.wait(allowance)
    }

    fn wait(&mut self, allowance: Allowance) -> Result<Option<Stop>> {
        let mut watch = Watch::new(Allowance { time: Duration::MAX, until: None, ..allowance });
        let (mut done, mut since) = (0, Instant::now());
        while readable(&[self.control.as_fd()], TICK)? == [false] {
            interrupt::check()?;
            let now = Instant::now();
            if watch.look(&self.process).is_some() {
                return Ok(Some(Stop::Declined));
            } else if done != self.header(DONE) {
                (done, since) = (self.header(DONE), now);
                if allowance.until.is_some_and(|until| now > until) {
                    return Ok(Some(Stop::Paused));
                }
            } else if now - since > allowance.time {
                return Ok(Some(Stop::Overran));
            }
        }
        Ok(if matches!(self.control.read(&mut [0]), Ok(1)) { None } else { Some(Stop::Declined) })
    }

    fn header(&self, field: usize) -> usize {
        let mut bytes = [0; 8];
        self.shared.read_exact_at(&mut bytes, 8 * field as u64).map_or(0, |()| u64::from_ne_bytes(bytes) as usize)
    }

    fn answers(&self, count: usize, stop: Option<Stop>) -> Result<Answers> {
        let done = self.header(DONE).min(count);
        let mut bytes = vec![0; self.header(USED).min(ANSWERS_SIZE)];
        if self.shared.read_exact_at(&mut bytes, ANSWERS_AT as u64).is_err() {
            return Ok(Answers::none(Stop::Declined));
        }
        let mut at = 0;
        let record = |_| {
            let length = word(&bytes, at).filter(|&length| length <= bytes.len().saturating_sub(at + 16))?;
            let record = (at + 16..at + 16 + length, word(&bytes, at + 8)? == 0);
            at += 16 + padded(length);
            Some(record)
        };
        let records: Vec<_> = (0..done).map_while(record).collect();
        let stop = stop.unwrap_or(if records.is_empty() { Stop::Declined } else { Stop::Paused });
        Ok(Answers { stop: if records.len() == count { Stop::Paused } else { stop }, bytes, records })
    }
}
