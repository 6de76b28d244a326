//! One process, from start to end, under its limits. Nothing that it starts outlives it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, waitid, waitpid};

use super::platform::{self, Cage};
use super::{building::Folder, interrupt};

/// How often a running program is checked against its limits.
pub(super) const TICK: Duration = Duration::from_millis(20);
const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 1024;

/// How to start a program.
#[derive(Clone)]
pub(super) struct Launch {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// The whole environment.
    pub(super) environment: Vec<(OsString, OsString)>,
    /// The working folder.
    pub(super) folder: Arc<Folder>,
    pub(super) cage: Arc<Cage>,
    pub(super) memory: u64,
    pub(super) stack: u64,
    /// The largest file that it may write, where it may write at all.
    pub(super) file_size: Option<u64>,
    /// How much of the start of stderr to keep. The last kilobyte is kept as well.
    pub(super) stderr: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// CPU time.
    pub(crate) time: Duration,
    pub(crate) output: usize,
    /// When to stop waiting, which says nothing against the program.
    pub(crate) until: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
    OutOfTime,
    OutOfOutput,
    OutOfMemory,
    TooManyProcesses,
    Abandoned,
}

#[derive(Clone, Debug)]
pub(crate) struct Ran {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    pub(crate) end: End,
    pub(crate) time: Duration,
}

impl std::fmt::Display for End {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            End::Exit(code) => write!(out, "exited with status {code}"),
            End::Signal(number) => match signal_hook::low_level::signal_name(*number) {
                Some(name) => write!(out, "was killed by {name}"),
                None => write!(out, "was killed by signal {number}"),
            },
            End::OutOfTime => out.write_str("ran out of time"),
            End::OutOfOutput => out.write_str("went past the output limit"),
            End::OutOfMemory => out.write_str("ran out of memory"),
            End::TooManyProcesses => {
                write!(out, "went past the limit of {MOST_PROCESSES} processes or {MOST_THREADS} threads")
            }
            End::Abandoned => out.write_str("did not do the same twice"),
        }
    }
}

impl Ran {
    pub(crate) fn nothing(end: End) -> Ran {
        Ran { stdout: Vec::new(), stderr: Vec::new(), end, time: Duration::ZERO }
    }

    pub(crate) fn complains_of(&self, phrases: &[&str]) -> bool {
        let stderr = String::from_utf8_lossy(&self.stderr);
        phrases.iter().any(|phrase| stderr.contains(phrase))
    }
}

impl Launch {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Ok(own) = self.program.strip_prefix(self.folder.path()) {
            command.arg0(own);
        }
        command
            .args(&self.arguments)
            .env_clear()
            .envs(self.environment.iter().cloned())
            .current_dir(self.folder.path());
        command
    }

    /// A fresh process, with `input` as a file on stdin.
    pub(super) fn run(&self, arguments: &[String], input: &[u8], allowance: Allowance) -> Result<Ran> {
        interrupt::check()?;
        let mut command = self.command();
        command.args(arguments).stdin(platform::input_file(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::start(command, self, Some(allowance.time))?;
        let mut pipes =
            [process.child.stdout.take().map(OwnedFd::from), process.child.stderr.take().map(OwnedFd::from)]
                .map(|pipe| pipe.map(File::from));
        let mut ran = Ran::nothing(End::Exit(0));
        let mut watch = Watch::new(allowance);
        let mut nap = Duration::from_micros(20);
        let (mut stopped, mut dribbles) = (None, 0_u64);
        while stopped.is_none() && ran.stdout.len() <= allowance.output && !process.has_ended()? {
            if pipes.iter().all(Option::is_none) {
                // It has closed its output, and is most likely on its way out.
                std::thread::sleep(nap);
                nap = TICK.min(nap * 2);
            }
            if self.read(&mut pipes, &mut ran, TICK)? < 256 {
                // Waking for each byte would cost the program far more CPU time than writing it.
                dribbles += 1;
                std::thread::sleep(Duration::from_micros(if dribbles > 32 { 500 } else { 0 }));
            }
            interrupt::check()?;
            stopped = watch.look(&process);
        }
        let (status, time) = process.end();
        while ran.stdout.len() <= allowance.output && self.read(&mut pipes, &mut ran, Duration::ZERO)? > 0 {}
        let exhausted =
            ["memory allocation of", "MemoryError", "out of memory", "Out of memory", "Cannot allocate memory"];
        ran.time = time;
        ran.end = match (stopped, status.code()) {
            _ if ran.stdout.len() > allowance.output => End::OutOfOutput,
            (Some(end), _) => end,
            _ if time > allowance.time || status.signal() == Some(libc::SIGXCPU) => End::OutOfTime,
            _ if !status.success() && ran.complains_of(&exhausted) => End::OutOfMemory,
            (_, Some(code)) => End::Exit(code),
            _ => End::Signal(status.signal().unwrap_or(0)),
        };
        ran.stdout.truncate(allowance.output);
        Ok(ran)
    }

    /// Reads once from each pipe that is ready, and returns the bytes read.
    fn read(&self, pipes: &mut [Option<File>; 2], ran: &mut Ran, wait: Duration) -> io::Result<usize> {
        let open: Vec<BorrowedFd<'_>> = pipes.iter().flatten().map(AsFd::as_fd).collect();
        let ready = if open.is_empty() { Vec::new() } else { readable(&open, wait)? };
        let open = pipes.iter_mut().zip([&mut ran.stdout, &mut ran.stderr]).filter(|(pipe, _)| pipe.is_some());
        let mut total = 0;
        for ((pipe, kept), _) in open.zip(&ready).filter(|(_, ready)| **ready) {
            let mut buffer = [0; 16 << 10];
            let count = pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))?;
            pipe.take_if(|_| count == 0);
            kept.extend_from_slice(&buffer[..count]);
            total += count;
        }
        if ran.stderr.len() > self.stderr + 1024 {
            ran.stderr.drain(self.stderr..ran.stderr.len() - 1024);
        }
        Ok(total)
    }
}

/// Waits until one of the files can be read, and says which can.
pub(super) fn readable(files: &[BorrowedFd<'_>], wait: Duration) -> io::Result<Vec<bool>> {
    let mut files: Vec<PollFd<'_>> = files.iter().map(|file| PollFd::new(file, PollFlags::IN)).collect();
    match poll(&mut files, Timespec::try_from(wait).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(files.iter().map(|file| !file.revents().is_empty()).collect()),
        Err(error) => Err(error.into()),
    }
}

/// The limits that hold for a process and its children together, which the kernel does not keep.
pub(super) struct Watch {
    allowance: Allowance,
    started: Instant,
    looked: Instant,
    time: Duration,
    /// Time spent neither running nor waiting to. A busy machine adds nothing to it.
    idle: Duration,
}

impl Watch {
    pub(super) fn new(allowance: Allowance) -> Watch {
        let now = Instant::now();
        Watch { allowance, started: now, looked: now, time: Duration::ZERO, idle: Duration::ZERO }
    }

    pub(super) fn look(&mut self, process: &Process) -> Option<End> {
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

/// The runs in progress. `STARTING` is read-locked from a fork until its process is listed here.
static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static STARTING: RwLock<()> = RwLock::new(());

/// A started process. Dropping it ends it and all that it started.
pub(super) struct Process {
    child: Child,
    id: Pid,
    memory: u64,
    may_have_strays: bool,
    ended: Option<(ExitStatus, Duration)>,
}

impl Process {
    pub(super) fn start(mut command: Command, launch: &Launch, time: Option<Duration>) -> Result<Process> {
        let mut limits = vec![(Resource::Core, 0), (Resource::Data, launch.memory), (Resource::Stack, launch.stack)];
        // The kernel's count is a rough sample of one process, so it only backs the watch up.
        limits.extend(time.map(|time| (Resource::Cpu, 2 * time.as_secs() + 2)));
        limits.extend(launch.file_size.map(|size| (Resource::Fsize, size)));
        platform::confine(&mut command, limits, launch.cage.clone());
        let _starting = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        let mut started = command.spawn();
        // Another thread's fork holds a file that was just written, until that fork has exec'd.
        for _ in 0..2000 {
            if !started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy) {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
            started = command.spawn();
        }
        let child = started.with_context(|| {
            let is_own = launch.program.starts_with(launch.folder.path());
            let hint = if is_own { " (if programs may not run from there, set TMPDIR)" } else { "" };
            format!("cannot start {}{hint}", launch.program.display())
        })?;
        let id = Pid::from_child(&child);
        LIVE.lock().unwrap_or_else(PoisonError::into_inner).push(id);
        Ok(Process { child, id, memory: launch.memory, may_have_strays: !launch.cage.holds_the_group(), ended: None })
    }

    /// It is not reaped yet, so that its id still names its group.
    fn has_ended(&self) -> io::Result<bool> {
        Ok(waitid(WaitId::Pid(self.id), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?
            .is_some())
    }

    fn end(&mut self) -> (ExitStatus, Duration) {
        *self.ended.get_or_insert_with(|| {
            let ended = platform::end_group(self.id);
            LIVE.lock().unwrap_or_else(PoisonError::into_inner).retain(|&live| live != self.id);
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
    let _no_starts = STARTING.write().unwrap_or_else(PoisonError::into_inner);
    loop {
        let strays = platform::strays(&LIVE.lock().unwrap_or_else(PoisonError::into_inner));
        let ended = strays.into_iter().filter(|&stray| kill_process(stray, Signal::KILL).is_ok());
        if ended.map(|stray| waitpid(Some(stray), WaitOptions::empty())).count() == 0 {
            return;
        }
    }
}
