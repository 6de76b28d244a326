//! One running driver, which answers request after request.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::patience::Patience;
use crate::lang::drivers::protocol::{Greeting, printed_before, record};
use crate::lang::run::program::Stop;
use crate::sandbox::process::readable;
use crate::sandbox::supervise::{Process, TICK, Watch};
use crate::sandbox::{Allowance, Launch, interrupt, platform};

/// The most that a batch may print in all, and the most that a program may be given on stdin.
pub(super) const MOST_BYTES: usize = 32 << 20;
/// Waking for each reply would cost the driver more than a small call does. So caddie naps for as long as the calls
/// that are left must take, within these bounds.
const QUICKEST_CALL: Duration = Duration::from_micros(1);
const NAP: Duration = Duration::from_micros(150);
const LONGEST_NAP: Duration = Duration::from_millis(1);

pub(super) struct Worker {
    process: Process,
    requests: PipeWriter,
    output: PipeReader,
}

/// What was printed in answer to a batch.
pub(super) struct Served {
    pub(super) bytes: Vec<u8>,
    /// For each reply: what was printed before it, and its JSON.
    pub(super) replies: Vec<(Range<usize>, Range<usize>)>,
    /// Why it did not answer them all. The worker is then of no more use.
    pub(super) stop: Option<Stop>,
}

impl Worker {
    /// None if it does not greet within its CPU time.
    pub(super) fn start(launch: &Launch, time: Duration) -> Result<Option<(Worker, Greeting)>> {
        let ((from_requests, requests), (output, to_output)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&requests, true)?;
        #[cfg(target_os = "linux")]
        for pipe in [requests.as_fd(), output.as_fd()] {
            // Only saves waking, so it may fail.
            let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
        }
        let nowhere = File::options().write(true).open("/dev/null")?;
        let streams = vec![platform::data_file()?.into(), to_output.into(), nowhere.into(), from_requests.into()];
        let start =
            Launch { file_size: launch.file_size.or(Some(MOST_BYTES as u64)), ..launch.clone() }.start(streams, None);
        let mut worker = Worker { process: Process::new(start, launch.memory)?, requests, output };
        let watch = Watch::new(Allowance { time, output: 0, until: None });
        let served = worker.exchange(b"", 1, watch, Allowance { time: Duration::MAX, output: 1 << 20, until: None })?;
        let greeting =
            served.replies.first().and_then(|(_, json)| serde_json::from_slice(&served.bytes[json.clone()]).ok());
        Ok(greeting.map(|greeting| (worker, greeting)))
    }

    /// A worker ends with the thread that started it.
    pub(super) fn is_alive(&self) -> bool {
        self.process.has_ended().is_ok_and(|ended| !ended)
    }

    pub(super) fn has_used_scratch(&self) -> bool {
        self.process.has_used_scratch()
    }

    /// `lines` holds `count` requests. The allowance is for each.
    pub(super) fn serve(&mut self, lines: &[u8], count: usize, allowance: Allowance) -> Result<Served> {
        self.exchange(lines, count, Watch::new(Allowance { time: Duration::MAX, output: 0, until: None }), allowance)
    }

    fn exchange(&mut self, mut lines: &[u8], count: usize, mut watch: Watch, allowance: Allowance) -> Result<Served> {
        let mut served = Served { bytes: Vec::new(), replies: Vec::with_capacity(count), stop: None };
        let (mut next, mut has_begun, mut buffer) = (0, false, [0; 32 << 10]);
        let mut patience = Patience::new(allowance.time, Instant::now());
        while served.replies.len() < count && served.stop.is_none() {
            interrupt::check()?;
            if !lines.is_empty() {
                // If the driver has died, the end of its output says so.
                lines = &lines[self.requests.write(lines).unwrap_or(0)..];
            }
            let is_ready = readable(&[self.output.as_fd()], if lines.is_empty() { TICK } else { NAP })? == [true];
            let read = if is_ready { self.output.read(&mut buffer)? } else { 0 };
            served.bytes.extend_from_slice(&buffer[..read]);
            let (done, now) = (served.replies.len(), Instant::now());
            // A long answer is searched only once its record has begun and a line has ended.
            has_begun |= buffer[..read].contains(&0);
            let may_have_ended = has_begun && buffer[..read].contains(&b'\n');
            while may_have_ended
                && served.replies.len() < count
                && let Some(json) = record(&served.bytes[next..]).filter(|json| json.end <= allowance.output)
            {
                has_begun = served.bytes[next + json.end..].contains(&0);
                served.replies.push((next..next + printed_before(&json), next + json.start..next + json.end));
                (next, patience) = (next + json.end + 1, Patience::new(allowance.time, now));
            }
            let has_gone_on = served.replies.len() > done;
            served.stop = if served.replies.len() == count {
                None
            } else if is_ready && read == 0
                || served.bytes.len() - next > allowance.output
                || watch.look(&self.process).is_some()
            {
                Some(Stop::Declined)
            } else if has_gone_on && (next > MOST_BYTES || allowance.until.is_some_and(|until| now > until)) {
                Some(Stop::Paused)
            } else {
                patience.is_over(now, watch.spent()).then_some(Stop::Overran)
            };
            let left = u32::try_from(count - served.replies.len()).unwrap_or(u32::MAX);
            if read < buffer.len() && left > 16 {
                std::thread::sleep((QUICKEST_CALL * left).clamp(NAP, LONGEST_NAP));
            }
        }
        Ok(served)
    }
}
