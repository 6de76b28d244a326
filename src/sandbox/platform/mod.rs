//! All of caddie's `unsafe` and platform code: guards, limits, and accounting for processes.
#![allow(unsafe_code)]

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod system;

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit, setsid};

pub(crate) use system::{Guards, data_file, input_file};
pub(super) use system::{
    Tether, Walls, has_killed_for_memory, spawn, strays, tasks_in_all, tasks_left_in_group, usage, widen_pipe,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Every guard that the system has.
    Wanted,
    Required,
    Off,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CageUse {
    Running,
    Building,
}

/// What the processes of one run are using, together.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) processes: usize,
    pub(crate) threads: usize,
    /// The size of the scratch files that were removed and are still open.
    pub(crate) unnamed: u64,
    /// Whether any of them is running, or waiting for a core or a disk.
    pub(crate) is_busy: bool,
}

/// All that the system needs to start a process.
pub(crate) struct Exec {
    pub(crate) program: PathBuf,
    /// Its own name comes first.
    pub(crate) arguments: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) folder: PathBuf,
    /// Stdin, stdout, stderr, and perhaps a driver's requests.
    pub(crate) streams: Vec<OwnedFd>,
    pub(crate) confinement: Confinement,
}

#[derive(Clone)]
pub(crate) struct Confinement {
    pub(crate) limits: Vec<(Resource, u64)>,
    pub(crate) walls: Arc<Walls>,
}

impl Confinement {
    /// Runs in the child before exec, so it makes system calls alone.
    fn enter(&self) -> std::io::Result<()> {
        setsid()?;
        forget_the_parents_settings();
        for &(resource, wanted) in &self.limits {
            let within = |limit: u64| Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
            // With a second to spare the signal is SIGXCPU, which says why.
            let spare = u64::from(resource == Resource::Cpu);
            // macOS refuses some of these; there the time and output limits still hold.
            setrlimit(resource, Rlimit { current: within(wanted), maximum: within(wanted.saturating_add(spare)) })
                .or_else(|error| if cfg!(target_os = "linux") { Err(error) } else { Ok(()) })?;
        }
        self.walls.enter()
    }
}

/// What caddie or its parent ignores, blocks or masks would otherwise pass through exec.
fn forget_the_parents_settings() {
    const FIRST_REAL_TIME_SIGNAL: i32 = 32;
    // SAFETY: these change only the calling process, and the set is plain integers.
    unsafe {
        for signal in 1..FIRST_REAL_TIME_SIGNAL {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
        libc::umask(0o022);
    }
}

/// Readies caddie's own process for starting others.
pub(super) fn settle() {
    // SAFETY: neither sets a handler.
    unsafe {
        // While it is ignored, the kernel keeps no child's status.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        // A write past `ulimit -f` is then an error, and not the end of caddie.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    system::note_the_start();
}

/// Rust aborts when it runs out of memory or stack. No error can be returned then, so this prints for itself.
pub(super) fn blame_aborts_on_limits() {
    const LAST_WORDS: &str = "error: caddie ran out of memory; run it without the limit of `ulimit -d`, `-v` or `-s`\n";
    extern "C" fn leave(_signal: i32) {
        // SAFETY: both calls are allowed in a signal handler, and the text is static.
        unsafe {
            libc::write(libc::STDERR_FILENO, LAST_WORDS.as_ptr().cast(), LAST_WORDS.len());
            libc::_exit(2);
        }
    }
    // SAFETY: the handler has the type that C expects.
    unsafe { libc::signal(libc::SIGABRT, leave as extern "C" fn(i32) as libc::sighandler_t) };
}

const PEAK_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1 << 10 };

/// How a process ended, and what its group used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ended {
    pub(crate) status: ExitStatus,
    pub(crate) time: Duration,
    /// The most memory that any one of them held.
    pub(crate) peak: u64,
}

/// Kills and reaps a process and its group.
pub(crate) fn end_group(leader: Pid) -> Ended {
    // This fails only if nothing is left to kill.
    let _ = kill_process_group(leader, Signal::KILL);
    let (mut ended, mut awaited) = (Ended::default(), leader.as_raw_pid());
    loop {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers are to live locals.
        let (reaped, used) = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            (libc::wait4(awaited, &raw mut status, 0, &raw mut used), used)
        };
        if reaped < 0 && std::io::Error::last_os_error().kind() != std::io::ErrorKind::Interrupted {
            return ended;
        }
        for spent in [used.ru_utime, used.ru_stime] {
            ended.time += Duration::from_secs(spent.tv_sec as u64) + Duration::from_micros(spent.tv_usec as u64);
        }
        ended.peak = ended.peak.max(used.ru_maxrss as u64 * PEAK_UNIT);
        if reaped == leader.as_raw_pid() {
            (ended.status, awaited) = (ExitStatus::from_raw(status), -reaped);
        }
    }
}

/// The most memory that caddie has held. A child's peak starts from that, however little it uses itself.
pub(crate) fn own_peak() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, and `getrusage` writes only to it.
    let used = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut used);
        used
    };
    used.ru_maxrss as u64 * PEAK_UNIT
}
