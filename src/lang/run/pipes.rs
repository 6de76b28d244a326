//! The link to a driver: requests go down one pipe, and records come up another.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;

use super::program::{BatchOutput, Request, Stop};
use super::worker::{BatchState, Transport, Way, Worker, await_greeting};
use crate::lang::drivers::protocol::{Greeting, Record, RecordMark, told_the_mark};
use crate::sandbox::process::readable;
use crate::sandbox::supervise::{Process, TICK};
use crate::sandbox::{Launch, platform};

/// The most that a batch may print in all, and the most that a program may be given on stdin.
const MOST_BYTES: usize = 32 << 20;
/// The most that a source may print as it loads.
const MOST_GREETING: usize = 1 << 20;
/// Waking for each reply would cost the driver more than a small call does. So while over `FEW_LEFT` calls are left,
/// caddie naps for as long as they must take, within these bounds.
const QUICKEST_CALL: Duration = Duration::from_micros(1);
const NAP: Duration = Duration::from_micros(150);
const LONGEST_NAP: Duration = Duration::from_millis(1);
const FEW_LEFT: u32 = 16;

/// A function's worker is needed to see that it can be called again, however often it dies.
pub(super) const CALLS: Way = Way {
    takes: |request| !request.needs_new_process,
    start: |launch, time| loaded(launch, time, Serves::Calls),
    cost_of_death: 0,
};
pub(super) const RUNS: Way = Way {
    takes: |request| request.input.len() < MOST_BYTES && str::from_utf8(&request.input).is_ok(),
    start: |launch, time| loaded(launch, time, Serves::Runs),
    cost_of_death: 3,
};

#[derive(Clone, Copy)]
pub(super) enum Serves {
    /// Of a function.
    Calls,
    /// Of a whole program.
    Runs,
}

struct Pipes {
    serves: Serves,
    /// None until it has greeted.
    mark: Option<RecordMark>,
    requests: PipeWriter,
    output: PipeReader,
    buffer: Vec<u8>,
    batch: Batch,
}

#[derive(Default)]
struct Batch {
    count: usize,
    most_output: usize,
    lines: Vec<u8>,
    /// How much of `lines` the driver has been sent.
    sent: usize,
    bytes: Vec<u8>,
    /// For each reply: what was printed before it, and its JSON.
    replies: Vec<(Range<usize>, Range<usize>)>,
    /// Where the next reply's output starts, and whether its record may have begun.
    next: usize,
    has_begun: bool,
}

/// None if it does not greet within its CPU time.
pub(super) fn start(launch: &Launch, time: Duration, serves: Serves) -> Result<Option<(Worker, Greeting)>> {
    let ((from_requests, requests), (output, to_output)) = (io::pipe()?, io::pipe()?);
    rustix::io::ioctl_fionbio(&requests, true)?;
    #[cfg(target_os = "linux")]
    for pipe in [requests.as_fd(), output.as_fd()] {
        // Only saves waking, so it may fail.
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
    }
    let nowhere = File::options().write(true).open("/dev/null")?;
    let streams = vec![platform::data_file()?.into(), to_output.into(), nowhere.into(), from_requests.into()];
    let limited = Launch { file_size: launch.file_size.or(Some(MOST_BYTES as u64)), ..told_the_mark(launch) };
    let process = Process::new(limited.start(streams, None), launch.memory)?;
    let batch = Batch { count: 1, most_output: MOST_GREETING, ..Batch::default() };
    let mut pipes = Pipes { serves, mark: None, requests, output, buffer: vec![0; 32 << 10], batch };
    await_greeting(&process, &mut pipes, time)?;
    pipes.mark = Some(RecordMark::in_use(&pipes.batch.bytes));
    let Some(greeting) = Greeting::read(&pipes.batch.bytes) else { return Ok(None) };
    let prompt_replies = greeting.prompt.map_or(usize::MAX, |count| count.max(1));
    Ok(Some((Worker { process, transport: Box::new(pipes), prompt_replies }, greeting)))
}

fn loaded(launch: &Launch, time: Duration, serves: Serves) -> Result<Option<Worker>> {
    Ok(start(launch, time, serves)?.filter(|(_, greeting)| greeting.error.is_none()).map(|(worker, _)| worker))
}

impl Batch {
    fn receive(&mut self, more: &[u8], mark: Option<RecordMark>) {
        self.bytes.extend_from_slice(more);
        // A long answer is searched only once its record has begun and a line has ended.
        self.has_begun |= more.contains(&0);
        let may_have_ended = self.has_begun && more.contains(&b'\n');
        while may_have_ended
            && self.replies.len() < self.count
            && let mark = mark.unwrap_or_else(|| RecordMark::in_use(&self.bytes))
            && let Some(Record { start, json }) = mark.first_record(&self.bytes[self.next..])
            && json.end <= self.most_output
        {
            let next = self.next;
            self.replies.push((next..next + start, next + json.start..next + json.end));
            self.next += json.end + 1;
            self.has_begun = self.bytes[self.next..].contains(&0);
        }
    }
}

impl Transport for Pipes {
    fn begin(&mut self, requests: &[Request<'_>], most_output: usize) -> Result<()> {
        let mut lines = Vec::new();
        for Request { input, arguments, .. } in requests {
            match self.serves {
                Serves::Calls => lines.extend_from_slice(input),
                Serves::Runs => {
                    serde_json::to_writer(&mut lines, &(str::from_utf8(input)?, arguments))?;
                    lines.push(b'\n');
                }
            }
        }
        self.batch = Batch { count: requests.len(), most_output, lines, ..Batch::default() };
        Ok(())
    }

    fn poll(&mut self) -> Result<BatchState> {
        let batch = &mut self.batch;
        if batch.sent < batch.lines.len() {
            // If the driver has died, the end of its output says so.
            batch.sent += self.requests.write(&batch.lines[batch.sent..]).unwrap_or(0);
        }
        let is_ready = readable(&[self.output.as_fd()], if batch.sent < batch.lines.len() { NAP } else { TICK })?[0];
        let read = if is_ready { self.output.read(&mut self.buffer)? } else { 0 };
        batch.receive(&self.buffer[..read], self.mark);
        let left = u32::try_from(batch.count - batch.replies.len()).unwrap_or(u32::MAX);
        if left == 0 {
            return Ok(BatchState::Finished);
        } else if is_ready && read == 0 || batch.bytes.len() - batch.next > batch.most_output {
            return Ok(BatchState::Broken(Stop::Declined));
        } else if batch.next > MOST_BYTES {
            return Ok(BatchState::Broken(Stop::Paused));
        } else if read < self.buffer.len() && left > FEW_LEFT {
            std::thread::sleep((QUICKEST_CALL * left).clamp(NAP, LONGEST_NAP));
        }
        Ok(BatchState::At(batch.replies.len()))
    }

    fn answers(&mut self) -> BatchOutput {
        let Batch { bytes, replies, .. } = std::mem::take(&mut self.batch);
        let record = |(printed, json): &(Range<usize>, Range<usize>)| match self.serves {
            Serves::Calls => Some((printed.start..json.end + 1, true)),
            Serves::Runs => {
                let [status]: [i32; 1] = serde_json::from_slice(&bytes[json.clone()]).ok()?;
                Some((printed.clone(), status == 0))
            }
        };
        let records = Vec::from_iter(replies.iter().map_while(record));
        let stop = if records.len() < replies.len() { Stop::Declined } else { Stop::Paused };
        BatchOutput::new(bytes, records, stop)
    }
}
