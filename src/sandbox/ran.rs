//! What a run printed, and how it ended.

use std::time::Duration;

use bstr::ByteSlice;

use super::limits::{MOST_PROCESSES, MOST_SCRATCH, MOST_SCRATCH_FILES, MOST_THREADS};
use crate::text::amount;

/// How programs word a call that Landlock or seccomp refused, the likeliest first.
const DENIED: [&str; 7] = [
    "ermission denied",
    "AccessDenied",
    "unction not implemented",
    "peration not permitted",
    "cross-device link",
    "EACCES",
    "ENOSYS",
];
/// How runtimes word a lack of memory, and of stack.
const OUT_OF_MEMORY: &[&str] = &[
    "emory allocation",
    "MemoryError",
    "ut of memory",
    "annot allocate",
    "bad_alloc",
    "memory size of",
    "not enough memory",
    "memory exhausted",
    "out of heap memory",
    "Unable to commit",
    "unable to alloc",
    "unable to realloc",
];
const TOO_DEEP: &[&str] = &[
    "ecursion",
    "stack size",
    "stack level",
    "tack overflow",
    "StackOverflow",
    "tack usage",
    "nested evaluations",
    "nested function level",
];
/// How much of the line to quote, before the phrase and after its start.
const QUOTED: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
    OutOfTime,
    OutOfOutput,
    OutOfMemory,
    OutOfScratch,
    TooManyProcesses,
    /// caddie stopped waiting, which says nothing against the program.
    Abandoned,
    /// It failed, and then passed when it was run again for the report.
    Unrepeatable,
}

#[derive(Clone, Debug)]
pub(crate) struct Ran {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    pub(crate) end: End,
    pub(crate) time: Duration,
    /// What may explain the run, if it turns out to have failed.
    pub(crate) hint: Option<String>,
}

/// What a run has used up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lack {
    Time,
    Memory,
    Stack,
    Output,
}

impl Lack {
    /// By the words of an error.
    pub(crate) fn named_in(error: &[u8]) -> Option<Lack> {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| error.contains_str(phrase));
        says(OUT_OF_MEMORY).then_some(Lack::Memory).or(says(TOO_DEEP).then_some(Lack::Stack))
    }

    pub(crate) fn name(self) -> &'static str {
        ["time", "memory", "stack", "room for its output"][self as usize]
    }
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
            End::OutOfScratch => {
                write!(out, "went past the limit of {} or {MOST_SCRATCH_FILES} files in $TMPDIR", amount(MOST_SCRATCH))
            }
            End::TooManyProcesses => {
                write!(out, "went past the limit of {MOST_PROCESSES} processes or {MOST_THREADS} threads")
            }
            End::Abandoned => out.write_str("was stopped before it ended"),
            End::Unrepeatable => out.write_str("did not do the same twice"),
        }
    }
}

impl Ran {
    pub(crate) fn nothing(end: End) -> Ran {
        Ran { stdout: Vec::new(), stderr: Vec::new(), end, time: Duration::ZERO, hint: None }
    }

    /// Whether a limit ended it.
    pub(crate) fn was_stopped(&self) -> bool {
        !matches!(self.end, End::Exit(_) | End::Signal(_))
    }

    /// What it used up, by how it ended or by its own error.
    pub(crate) fn lack(&self) -> Option<Lack> {
        match self.end {
            End::OutOfTime => Some(Lack::Time),
            End::OutOfMemory => Some(Lack::Memory),
            End::OutOfOutput => Some(Lack::Output),
            _ => Lack::named_in(&self.stderr),
        }
    }

    pub(crate) fn complains_of(&self, phrases: &[impl AsRef<[u8]>]) -> bool {
        phrases.iter().any(|phrase| self.stderr.contains_str(phrase))
    }

    /// The kernel does not tell what it denied, but most programs do.
    pub(super) fn denial(&self) -> Option<String> {
        let (before, after) = self.stderr.split_at(DENIED.iter().find_map(|phrase| self.stderr.find(phrase))?);
        let before = before[before.len().saturating_sub(QUOTED)..].rsplit_str("\n").next()?;
        let after = after[..after.len().min(QUOTED)].lines().next()?;
        Some(format!(
            "the sandbox seems to have denied something ({}); a run can write only in $TMPDIR, and cannot read \
             your files or use the network; --no-sandbox lifts that",
            [before, after].concat().to_str_lossy().trim()
        ))
    }
}
