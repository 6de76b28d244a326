//! What a run may use.

use std::time::{Duration, Instant};

pub(crate) const MOST_PROCESSES: usize = 64;
pub(crate) const MOST_THREADS: usize = 1024;
/// Room for the stacks of that many threads.
pub(crate) const THREAD_STACKS: u64 = MOST_THREADS as u64 * (64 << 20);
pub(crate) const MOST_OPEN_FILES: u64 = 4096;
/// What a run's scratch folder may hold.
pub(crate) const MOST_SCRATCH: u64 = 64 << 20;
pub(crate) const MOST_SCRATCH_FILES: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// CPU time for one run.
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    /// None scales it to the expected output.
    pub(crate) output: Option<u64>,
    pub(crate) compile_time: Duration,
    pub(crate) compile_memory: u64,
}

impl Limits {
    /// What one run may use, when its output should be this long.
    pub(crate) fn allowance(&self, expected: usize) -> Allowance {
        Allowance::new(self.time, self.output.map_or(4 * expected + (64 << 10), |bytes| bytes as usize))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// CPU time.
    pub(crate) time: Duration,
    pub(crate) output: usize,
    /// When to stop waiting, which says nothing against the program.
    pub(crate) until: Option<Instant>,
    /// Whether it gets a Ctrl-C when its time is up. Most interpreters then print what is left in their buffers.
    pub(crate) may_flush: bool,
    /// Whether its stderr goes where its stdout does, under the same limit.
    pub(crate) joins_stderr: bool,
}

impl Allowance {
    pub(crate) fn new(time: Duration, output: usize) -> Allowance {
        Allowance { time, output, until: None, may_flush: false, joins_stderr: false }
    }
}
