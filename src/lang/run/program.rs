//! The runner seam: a solution that is ready to run, plainly or in batches.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::sandbox::{Allowance, Launch, Ran, interrupt};

/// What one run is given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request<'a> {
    pub(crate) input: Cow<'a, [u8]>,
    pub(crate) arguments: Vec<String>,
    /// No process that has answered another request may answer this one.
    pub(crate) needs_new_process: bool,
    /// Of a list that has no end: how many items must be there.
    pub(crate) least_items: usize,
}

pub(crate) trait Program: Send + Sync {
    /// The plain run: a fresh process.
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran>;

    /// For one thread's use.
    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(Plain)
    }

    /// Whether even the least plain run takes long.
    fn starts_slowly(&self) -> bool {
        false
    }

    /// Says that a faster build is sure to repay its cost.
    fn expect_long_use(&self) {}

    /// Whether a build without checks on its arithmetic might have gone on where this run ended.
    fn overflowed(&self, _ran: &Ran) -> bool {
        false
    }
}

/// Answers batches. It decides no verdict: what it gets wrong or declines gets a plain run.
pub(crate) trait Runner: Send {
    /// The allowance's time is the patience for each request, by the clock. Past its `until`, the
    /// request in hand is the last.
    fn answer(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<BatchOutput>;

    fn is_fast(&self) -> bool {
        false
    }

    /// Steps down to a slower way, because a plain run disagreed with it.
    fn distrust(&mut self) {}

    /// Leaves what it has started to the program's next runner.
    fn hand_over(&mut self) {}
}

struct Plain;

impl Runner for Plain {
    fn answer(&mut self, _: &[Request<'_>], _: Allowance) -> Result<BatchOutput> {
        Ok(interrupt::check().map(|()| BatchOutput::none(Stop::Declined))?)
    }
}

impl Program for Launch {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        Launch::run(self, &request.arguments, &request.input, allowance)
    }

    fn starts_slowly(&self) -> bool {
        !self.slack.is_zero()
    }
}

/// Why there is no answer to the next input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Nothing is wrong with it: ask again.
    Paused,
    /// It took longer than the caller's patience.
    Overran,
    /// It needs a plain run.
    Declined,
}

/// The answers to the first few inputs of a batch.
pub(crate) struct BatchOutput {
    pub(in crate::lang) bytes: Vec<u8>,
    pub(in crate::lang) records: Vec<(Range<usize>, bool)>,
    pub(crate) stop: Stop,
    /// What the worker spent on the batch, to within a tick.
    pub(in crate::lang) time: Duration,
}

impl BatchOutput {
    pub(in crate::lang) fn new(bytes: Vec<u8>, records: Vec<(Range<usize>, bool)>, stop: Stop) -> BatchOutput {
        BatchOutput { bytes, records, stop, time: Duration::ZERO }
    }

    pub(in crate::lang) fn none(stop: Stop) -> BatchOutput {
        BatchOutput::new(Vec::new(), Vec::new(), stop)
    }

    /// Each output, and whether the program then ended normally.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], bool)> {
        self.records.iter().map(|(range, is_clean)| (&self.bytes[range.clone()], *is_clean))
    }
}
