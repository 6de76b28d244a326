//! Watching a started process, and ending it. Nothing that it starts outlives it.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parking_lot::{Mutex, RwLock};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, waitid, waitpid};

use super::limits::{Allowance, MOST_PROCESSES, MOST_THREADS};
use super::platform::{self, Start};
use super::ran::End;

/// How often a running program is checked against its limits.
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// The limits that hold for a process and its children together, which the kernel does not keep.
pub(crate) struct Watch {
    allowance: Allowance,
    started: Instant,
    looked: Instant,
    time: Duration,
    /// Time spent neither running nor waiting to. A busy machine adds nothing to it.
    idle: Duration,
}

impl Watch {
    pub(crate) fn new(allowance: Allowance) -> Watch {
        let now = Instant::now();
        Watch { allowance, started: now, looked: now, time: Duration::ZERO, idle: Duration::ZERO }
    }

    pub(crate) fn look(&mut self, process: &Process) -> Option<End> {
        let (now, limit) = (Instant::now(), self.allowance.time);
        if now < self.looked + TICK {
            return None;
        }
        let usage = platform::usage(process.id);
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
        } else if usage.time > limit || self.idle > wall || is_starved {
            Some(End::OutOfTime)
        } else {
            self.allowance.until.filter(|&until| now > until).map(|_| End::Abandoned)
        }
    }
}

/// The runs in progress. `STARTING` is read-locked from a spawn until its process is listed here.
static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static STARTING: RwLock<()> = RwLock::new(());

/// A started process. Dropping it ends it and all that it started.
pub(crate) struct Process {
    id: Pid,
    memory: u64,
    may_have_strays: bool,
    ended: Option<(ExitStatus, Duration)>,
}

impl Process {
    pub(crate) fn new(start: Start, memory: u64) -> Result<Process> {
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
        let id = started.with_context(|| {
            let is_own = start.program.starts_with(&start.folder);
            let hint = if is_own { " (if programs may not run from there, set TMPDIR)" } else { "" };
            format!("cannot start {}{hint}", start.program.display())
        })?;
        LIVE.lock().push(id);
        Ok(Process { id, memory, may_have_strays: !start.confinement.cage.holds_the_group(), ended: None })
    }

    /// It is not reaped yet, so that its id still names its group.
    pub(crate) fn has_ended(&self) -> io::Result<bool> {
        Ok(waitid(WaitId::Pid(self.id), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?
            .is_some())
    }

    pub(crate) fn end(&mut self) -> (ExitStatus, Duration) {
        *self.ended.get_or_insert_with(|| {
            let ended = platform::end_group(self.id);
            LIVE.lock().retain(|&live| live != self.id);
            if self.may_have_strays {
                end_strays();
            }
            ended
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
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
