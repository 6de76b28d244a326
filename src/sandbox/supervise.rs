//! Watching a started process, and ending it. Nothing that it starts outlives it.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use parking_lot::{Mutex, RwLock};
use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid, waitpid,
};

use super::cage::{Cage, Compartment};
use super::limits::{Allowance, MOST_PROCESSES, MOST_THREADS};
use super::platform::{self, Confinement, Ended, Exec, Tether};
use super::ran::End;
use super::scratch::Scratch;

/// How often a running program is checked against its limits.
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// The limits that hold for a process and its children together, which the kernel does not keep.
pub(crate) struct LimitWatch {
    allowance: Allowance,
    started: Instant,
    looked: Instant,
    time: Duration,
    /// Time spent neither running nor waiting to. A busy machine adds nothing to it.
    idle: Duration,
}

impl LimitWatch {
    pub(crate) fn new(allowance: Allowance) -> LimitWatch {
        let now = Instant::now();
        LimitWatch { allowance, started: now, looked: now, time: Duration::ZERO, idle: Duration::ZERO }
    }

    /// The time that it had computed or slept by the last look. Waiting for a core is left out.
    pub(crate) fn spent(&self) -> Duration {
        self.time + self.idle
    }

    pub(crate) fn look(&mut self, process: &Process) -> Option<End> {
        let (now, limit) = (Instant::now(), self.allowance.time);
        if now < self.looked + TICK {
            return None;
        }
        let usage = platform::usage(process.id, process.scratch());
        if !usage.is_busy && usage.time <= self.time {
            // Capped, so that a suspended caddie does not blame the program.
            self.idle += (now - self.looked).min(5 * TICK);
        }
        (self.looked, self.time) = (now, usage.time);
        let wall = limit.saturating_mul(3).saturating_add(Duration::from_secs(2));
        let is_starved = self.idle < wall && now - self.started > wall.saturating_mul(20);
        if usage.processes > MOST_PROCESSES || usage.threads > MOST_THREADS {
            Some(End::TooManyProcesses)
        } else if usage.memory > process.memory {
            Some(End::OutOfMemory)
        } else if process.has_overfilled_scratch(usage.unnamed) {
            Some(End::OutOfScratch)
        } else if usage.time > limit || self.idle > wall || is_starved {
            Some(End::OutOfTime)
        } else {
            self.allowance.until.filter(|&until| now > until).map(|_| End::Abandoned)
        }
    }
}

/// Where a run works.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Workplace {
    /// All of a program's runs share it, so none can write there.
    OwnFolder,
    CopyInScratch,
}

/// All that it takes to start a process.
pub(crate) struct Start {
    pub(super) program: PathBuf,
    /// Its own name comes first.
    pub(crate) arguments: Vec<OsString>,
    /// The arguments that are its input, in which nothing is filled in.
    pub(super) given: Vec<String>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(super) folder: PathBuf,
    pub(super) place: Workplace,
    /// Stdin, stdout, stderr, and perhaps a driver's requests.
    pub(super) streams: Vec<OwnedFd>,
    pub(super) limits: Vec<(Resource, u64)>,
    pub(super) cage: Arc<Cage>,
}

impl Start {
    fn within(self, cell: &Compartment) -> Result<Exec> {
        let Start { program, mut arguments, given, mut environment, mut folder, place, streams, limits, cage } = self;
        if let Some(scratch) = cell.scratch.as_ref().filter(|_| place == Workplace::CopyInScratch) {
            scratch.fill_from(&folder).context("cannot copy the solution to its scratch folder in TMPDIR")?;
            scratch.path().clone_into(&mut folder);
        }
        if let Some(scratch) = cell.scratch.as_ref().map(|scratch| scratch.path().as_os_str()) {
            for word in arguments.iter_mut().chain(environment.iter_mut().map(|(_, value)| value)) {
                *word = OsString::from_vec(word.as_encoded_bytes().replace("{scratch}", scratch.as_encoded_bytes()));
            }
            environment.retain(|(name, _)| name != "TMPDIR");
            environment.push(("TMPDIR".into(), scratch.into()));
        }
        for (_, value) in environment.iter_mut().filter(|(_, value)| value == "{seed}") {
            *value = cage.next_seed().to_string().into();
        }
        arguments.extend(given.into_iter().map(OsString::from));
        let confinement = Confinement { limits, walls: cell.walls.clone() };
        Ok(Exec { program, arguments, environment, folder, streams, confinement })
    }
}

/// The runs in progress. `STARTING` is read-locked from a spawn until its process is listed here.
static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static STARTING: RwLock<()> = RwLock::new(());

/// A started process. Dropping it ends it and all that it started.
pub(crate) struct Process {
    id: Pid,
    memory: u64,
    cage: Arc<Cage>,
    cell: Compartment,
    ended: Option<Ended>,
    _tether: Tether,
}

impl Process {
    pub(crate) fn new(start: Start, memory: u64) -> Result<Process> {
        let (cage, cell) = (start.cage.clone(), start.cage.take_cell()?);
        let start = start.within(&cell)?;
        let _starting = STARTING.read();
        let mut started = platform::spawn(&start);
        // Another thread's child holds a file that was just written, until that child has exec'd.
        for _ in 0..2000 {
            if !started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy) {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
            started = platform::spawn(&start);
        }
        let hint = match started.as_ref().map_err(io::Error::kind) {
            Err(io::ErrorKind::WouldBlock) => " (see `ulimit -u`)",
            Err(io::ErrorKind::OutOfMemory) => " (see `ulimit -v`)",
            _ if start.program.starts_with(&start.folder) => " (if programs may not run from there, set TMPDIR)",
            _ => "",
        };
        let (id, tether) = started.with_context(|| format!("cannot start {}{hint}", start.program.display()))?;
        LIVE.lock().push(id);
        Ok(Process { id, memory, cage, cell, ended: None, _tether: tether })
    }

    pub(super) fn scratch(&self) -> Option<&Path> {
        self.cell.scratch.as_ref().map(Scratch::path)
    }

    /// If a worker has, one of its runs may have seen another's files.
    pub(crate) fn has_used_scratch(&self) -> bool {
        self.cell.scratch.as_ref().is_some_and(Scratch::is_used)
    }

    pub(super) fn has_overfilled_scratch(&self, unnamed: u64) -> bool {
        self.cell.scratch.as_ref().is_some_and(|scratch| scratch.is_overfull(unnamed))
    }

    /// It is not reaped yet, so that its id still names its group.
    pub(crate) fn has_ended(&self) -> io::Result<bool> {
        Ok(waitid(WaitId::Pid(self.id), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?
            .is_some())
    }

    pub(super) fn interrupt(&self) {
        // This fails only if it has ended.
        let _ = kill_process_group(self.id, Signal::INT);
    }

    pub(crate) fn end(&mut self) -> Ended {
        *self.ended.get_or_insert_with(|| {
            let ended = platform::end_group(self.id);
            LIVE.lock().retain(|&live| live != self.id);
            if !self.cell.walls.hold_the_group() {
                end_strays();
            }
            ended
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
        self.cage.give_back(std::mem::take(&mut self.cell));
    }
}

/// Ends what left its group. Ending one may orphan more, so this goes on until none is left.
fn end_strays() {
    let _no_starts = STARTING.write();
    loop {
        let strays = platform::strays(&LIVE.lock());
        let ended = strays.into_iter().filter(|&stray| kill_process(stray, Signal::KILL).is_ok());
        if ended.filter(|&stray| waitpid(Some(stray), WaitOptions::empty()).is_ok()).count() == 0 {
            return;
        }
    }
}
