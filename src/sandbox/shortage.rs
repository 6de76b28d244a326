//! Telling when a run failed because the machine gave it less than caddie promises.
//!
//! That takes both a sign in how the run ended and a shortage that caddie can see for itself, so a
//! solution cannot excuse itself by what it prints.

use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;
use libc::{SIGABRT, SIGBUS, SIGILL, SIGKILL, SIGSEGV, SIGTRAP, SIGXCPU, SIGXFSZ};
use rustix::process::{Resource, getuid};

use super::inherited::{LIFT_IT, hard};
use super::limits::{MOST_OPEN_FILES, MOST_PROCESSES, MOST_SCRATCH, MOST_THREADS};
use super::platform;
use super::ran::{End, Ran};
use crate::text::{amount, count};

/// Runtimes such as node and Java reserve this much address space beyond what they allocate.
const RESERVED: u64 = 16 << 30;
/// With less room than this, the runs and builds in progress can have filled the disk for a moment.
const ROOM: u64 = 4 * MOST_SCRATCH;

/// A little under the hard limit of macOS. A run that held much less memory did not overflow a stack of this size.
const AMPLE_STACK: u64 = 63 << 20;

/// With fewer open files than this, node may crash in silence as it starts.
const FILES_TO_START: u64 = 64;

/// What a run was promised.
pub(super) struct Needs {
    pub(super) stack: u64,
    /// The most memory that it held.
    pub(super) peak: u64,
    pub(super) data: u64,
    pub(super) time: Duration,
    pub(super) file_size: u64,
}

/// How a run ends when it lacks something.
pub(super) struct Signs {
    signals: &'static [i32],
    phrases: &'static [&'static str],
}

const STACK: Signs = Signs {
    signals: &[SIGSEGV, SIGBUS],
    phrases: &[
        "overflowed its stack",
        "tack overflow",
        "StackOverflow",
        "stack level",
        "call stack",
        "Segmentation f",
        "SIGSEGV",
    ],
};
const MEMORY: Signs = Signs {
    signals: &[SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP],
    phrases: &[
        "memory",
        "Memory",
        "alloc",
        "ENOMEM",
        "not reserve",
        "mmap",
        "map segment",
        "initialization of VM",
        // rustc's words for a library that it could not map.
        "metadata stub",
        "find crate for `std`",
        "find crate for `core`",
        "invalid metadata",
        "Segmentation f",
        "SIGSEGV",
        "Aborted",
        "SIGABRT",
    ],
};
/// A thread or a process could not be started.
pub(super) const TASKS: Signs = Signs {
    signals: &[],
    phrases: &[
        "temporarily unavailable",
        "EAGAIN",
        "pthread_create",
        "thread_create",
        "start new thread",
        "spawn thread",
        "native thread",
        "create Thread",
        "create worker",
        "annot fork",
        "ERR_WORKER_INIT_FAILED",
    ],
};
pub(super) const FILE_SIZE: Signs =
    Signs { signals: &[SIGXFSZ], phrases: &["ile too large", "File size limit", "SIGXFSZ", "EFBIG"] };
const KILLED: Signs =
    Signs { signals: &[SIGKILL, SIGXCPU], phrases: &["Killed", "SIGKILL", "CPU time limit", "SIGXCPU"] };
const CRASH: Signs = Signs { signals: &[SIGSEGV, SIGABRT], phrases: &[] };
const OPEN_FILES: Signs = Signs { signals: &[], phrases: &["oo many open files", "EMFILE", "Error 24"] };
/// A linker that writes through a mapping learns of a full disk by SIGBUS.
const DISK: Signs = Signs {
    signals: &[SIGBUS],
    phrases: &["o space left", "ENOSPC", "uota exceeded", "EDQUOT", "Bus error", "SIGBUS", "write error"],
};

impl Signs {
    pub(super) fn are_in(&self, ran: &Ran) -> bool {
        // A shell exits with 128 more than the signal that killed its last command.
        let is_signalled = |&signal: &i32| ran.end == End::Signal(signal) || ran.end == End::Exit(128 + signal);
        // Java says on stdout why it cannot start.
        let last_words = if ran.end == End::Exit(0) { &[] } else { &ran.stdout[..ran.stdout.len().min(1024)] };
        self.signals.iter().any(is_signalled)
            || !ran.stderr.is_empty() && ran.complains_of(self.phrases)
            || !last_words.is_empty() && self.phrases.iter().any(|phrase| last_words.contains_str(phrase))
    }
}

/// An inherited limit that is lower than a run needs.
struct LowLimit {
    resource: Resource,
    signs: &'static [Signs],
    message: String,
}

impl Needs {
    fn low_limits(&self) -> impl Iterator<Item = LowLimit> {
        /// How much is needed, the signs of less, `ulimit`'s flag for it, what it limits, and how to show it.
        type Need = (Resource, u64, &'static [Signs], char, &'static str, fn(u64) -> String);
        let address_space = self.data.saturating_add(self.stack).saturating_add(RESERVED);
        let little = platform::own_peak().clamp(AMPLE_STACK / 2, AMPLE_STACK - 1);
        let stack = if self.peak <= little { self.stack.min(AMPLE_STACK) } else { self.stack / 64 * 63 };
        let needs: [Need; 7] = [
            (Resource::Stack, stack, &[STACK], 's', "the stack", amount),
            (Resource::Data, self.data, &[MEMORY, TASKS], 'd', "memory", amount),
            (Resource::As, address_space, &[MEMORY, TASKS], 'v', "address space", amount),
            (Resource::Cpu, self.time.as_secs().saturating_add(1), &[KILLED], 't', "CPU time", |seconds| {
                count(seconds, "second")
            }),
            (Resource::Fsize, self.file_size, &[FILE_SIZE], 'f', "a file", amount),
            (Resource::Nofile, MOST_OPEN_FILES, &[OPEN_FILES], 'n', "open files", |files| files.to_string()),
            (Resource::Nofile, FILES_TO_START, &[CRASH], 'n', "open files", |files| files.to_string()),
        ];
        needs.into_iter().filter_map(|(resource, needed, signs, flag, what, shown)| {
            let limit = shown(hard(resource).filter(|&limit| limit < needed)?);
            Some(LowLimit { resource, signs, message: format!("`ulimit -{flag}` limits {what} to {limit}; {LIFT_IT}") })
        })
    }

    /// What the machine lacked, if the run shows signs of that. `folder` is where it could write.
    pub(super) fn shortage(&self, ran: &Ran, folder: &Path) -> Option<String> {
        if ran.end == End::Exit(0) && ran.stderr.is_empty() {
            return None;
        }
        // node waits for ever, in silence, for a thread that it could not start.
        let has_hung = ran.end == End::OutOfTime && ran.time < self.time / 2;
        let is_the_cause = |low: &LowLimit| {
            low.signs.iter().any(|signs| signs.are_in(ran))
                || has_hung && matches!(low.resource, Resource::Data | Resource::As)
        };
        let killed = || platform::has_killed_for_memory().then(|| "the system ran out of memory".to_owned());
        (self.low_limits().find(is_the_cause).map(|low| low.message))
            .or_else(|| DISK.are_in(ran).then(|| full_disk(folder))?)
            .or_else(|| TASKS.are_in(ran).then(|| fewer_tasks_than(MOST_PROCESSES + MOST_THREADS))?)
            .or_else(|| has_hung.then(|| fewer_tasks_than(MOST_PROCESSES))?)
            .or_else(|| KILLED.are_in(ran).then(killed)?)
    }

    /// A failed allocation that a program ignores leaves no sign, so a low limit on memory is worth a note.
    pub(super) fn doubt(&self) -> Option<String> {
        let is_low = |resource: Resource| hard(resource).is_some_and(|limit| limit < self.data);
        (is_low(Resource::Data) || is_low(Resource::As))
            .then(|| "`ulimit -d` or `ulimit -v` left it less memory than --memory-limit, which may be why".to_owned())
    }
}

/// Whether a failure in this folder might be the machine's, even without a sign of it.
pub(crate) fn is_anything_short(folder: &Path) -> bool {
    [Resource::Data, Resource::As, Resource::Fsize].into_iter().any(|resource| hard(resource).is_some())
        || hard(Resource::Nofile).is_some_and(|files| files < 256)
        || has_little_room(folder)
}

fn has_little_room(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // A file system that sets no limit reports a total of 0.
        disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < ROOM
            || disk.f_files > 0 && disk.f_favail < 8192
    })
}

fn full_disk(folder: &Path) -> Option<String> {
    // A user's quota shows only when room is asked for.
    let is_over_quota = || {
        let reserve = |file| rustix::fs::fallocate(file, rustix::fs::FallocateFlags::empty(), 0, ROOM);
        let asked = tempfile::tempfile_in(folder).and_then(|file| Ok(reserve(file)?));
        asked.is_err_and(|error| error.kind() == std::io::ErrorKind::QuotaExceeded)
    };
    (has_little_room(folder) || is_over_quota()).then(|| {
        format!("{} is nearly full; free some space, or set TMPDIR to another folder", std::env::temp_dir().display())
    })
}

fn fewer_tasks_than(needed: usize) -> Option<String> {
    let binds = |&limit: &u64| !getuid().is_root() && limit < platform::tasks_in_all() + needed as u64;
    match hard(Resource::Nproc).filter(binds) {
        Some(limit) => Some(format!("`ulimit -u` limits processes and threads to {limit}; {LIFT_IT}")),
        None => platform::tasks_left_in_group()
            .filter(|&left| left < needed as u64)
            .map(|left| format!("this control group has room for only {left} more processes and threads (pids.max)")),
    }
}
