//! What a run printed, and how it ended.

use std::time::Duration;

use bstr::ByteSlice;

use super::limits::{MOST_PROCESSES, MOST_THREADS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
    OutOfTime,
    OutOfOutput,
    OutOfMemory,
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
            End::Abandoned => out.write_str("was not waited for"),
            End::Unrepeatable => out.write_str("did not do the same twice"),
        }
    }
}

impl Ran {
    pub(crate) fn nothing(end: End) -> Ran {
        Ran { stdout: Vec::new(), stderr: Vec::new(), end, time: Duration::ZERO }
    }

    pub(crate) fn complains_of(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.stderr.contains_str(phrase))
    }
}
