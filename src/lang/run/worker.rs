//! One process that answers request after request, and the wait for its answers.
//!
//! A worker shares its process with the solution, so nothing that it sends is trusted, and it never sees an expected
//! result.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::patience::ReplyWait;
use super::program::{BatchOutput, Request, Stop};
use crate::sandbox::supervise::{LimitWatch, Process};
use crate::sandbox::{Allowance, Launch, interrupt};

/// One way to keep a solution warm.
pub(in crate::lang) struct Way {
    /// Any other request gets a plain run.
    pub(in crate::lang) takes: fn(&Request<'_>) -> bool,
    /// Is given the CPU time that the source may take to load. None if this way cannot work here.
    pub(in crate::lang) start: fn(&Launch, Duration) -> Result<Option<Worker>>,
    /// A worker's death costs about as much as this many requests do, one way down.
    pub(in crate::lang) cost_of_death: usize,
}

/// How requests reach a worker, and its answers come back.
pub(in crate::lang) trait Transport: Send {
    /// Starts on the first of these, and on as many more as fit. Each may print so much.
    fn begin(&mut self, requests: &[Request<'_>], most_output: usize) -> Result<()>;

    /// Waits for a tick at most.
    fn poll(&mut self) -> Result<BatchState>;

    /// Those so far. Their stop is `Declined` if the worker itself refused the next, and otherwise `Paused`.
    fn answers(&mut self) -> BatchOutput;
}

#[derive(Clone, Copy)]
pub(in crate::lang) enum BatchState {
    /// It has answered so many, and is at the next.
    At(usize),
    /// It is ready for another batch.
    Finished,
    /// It is of no more use.
    Broken(Stop),
}

pub(in crate::lang) struct Worker {
    pub(in crate::lang) process: Process,
    pub(in crate::lang) transport: Box<dyn Transport>,
    /// So many more are sure to be sent before it starts on the next request.
    pub(in crate::lang) prompt_replies: usize,
}

impl Worker {
    /// A worker ends with the thread that started it.
    pub(super) fn is_alive(&self) -> bool {
        self.process.has_ended().is_ok_and(|ended| !ended)
    }

    /// The answers to the first few, and whether it can be used again. The allowance is for each.
    pub(super) fn serve(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<(BatchOutput, bool)> {
        self.transport.begin(requests, allowance.output)?;
        let Waited { done, stop, time } = wait(&self.process, &mut *self.transport, Duration::MAX, allowance)?;
        let mut answers = BatchOutput { time, ..self.transport.answers() };
        // It may have gone on since the last look, and then the request in hand is not the slow one.
        let has_gone_on = stop == Some(Stop::Overran) && answers.records.len() > done;
        // So it may have if it holds replies back. A new worker will show where it stops.
        self.prompt_replies = self.prompt_replies.saturating_sub(answers.records.len());
        let is_at_the_next = !has_gone_on && self.prompt_replies > 0;
        if answers.stop == Stop::Paused && answers.records.len() < requests.len() && is_at_the_next {
            answers.stop = stop.unwrap_or(Stop::Paused);
        }
        Ok((answers, stop.is_none()))
    }
}

/// Gives a new worker this much CPU time to speak.
pub(in crate::lang) fn await_greeting(process: &Process, transport: &mut dyn Transport, time: Duration) -> Result<()> {
    let endless = Allowance::new(Duration::MAX, 0);
    wait(process, transport, time, endless).map(drop)
}

struct Waited {
    /// How many requests it was last seen to have answered, and why it did not finish.
    done: usize,
    stop: Option<Stop>,
    time: Duration,
}

fn wait(process: &Process, transport: &mut dyn Transport, in_all: Duration, each: Allowance) -> Result<Waited> {
    let mut watch = LimitWatch::new(Allowance::new(in_all, 0));
    let (mut done, mut patience) = (0, ReplyWait::new(each.time, Instant::now()));
    let mut spent_before = None;
    let stop = loop {
        spent_before = spent_before.or(Some(watch.spent()).filter(|spent| !spent.is_zero()));
        interrupt::check()?;
        let (progress, now) = (transport.poll()?, Instant::now());
        match progress {
            BatchState::Finished => break None,
            BatchState::Broken(stop) => break Some(stop),
            _ if watch.look(process).is_some() => break Some(Stop::Declined),
            BatchState::At(count) if count != done => {
                (done, patience) = (count, ReplyWait::new(each.time, now));
                if each.until.is_some_and(|until| now > until) {
                    break Some(Stop::Paused);
                }
            }
            _ if patience.is_over(now, watch.spent()) => break Some(Stop::Overran),
            _ => {}
        }
    };
    Ok(Waited { done, stop, time: spent_before.map_or(Duration::ZERO, |before| watch.spent().saturating_sub(before)) })
}
