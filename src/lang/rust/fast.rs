//! The fast path: many boards to one process of a program, through a shared file. `worker/` is the other end.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::Result;

use crate::lang::run::program::{BatchOutput, Request, Stop};
use crate::lang::run::worker::{BatchState, Transport, Way, Worker, await_greeting};
use crate::sandbox::process::readable;
use crate::sandbox::supervise::{Process, TICK};
use crate::sandbox::{Launch, platform};

include!("worker/protocol.rs");

const LOOP: Way = Way { takes, start: |launch, time| start(launch, time, "loop"), cost_of_death: 12 };
const CHILD: Way = Way { takes, start: |launch, time| start(launch, time, "child"), cost_of_death: 3 };

pub(super) const ALL_WAYS: &[Way] = &[LOOP, CHILD];
/// For a source that may call libc or the kernel itself, behind the back of `loop`.
pub(super) const WAYS_WITH_FFI: &[Way] = &[CHILD];

struct SharedFile {
    control: UnixStream,
    shared: File,
    /// The boards in the batch.
    count: usize,
}

fn takes(request: &Request<'_>) -> bool {
    request.arguments.is_empty() && BOARDS_AT + 8 + padded(request.input.len()) <= ANSWERS_AT
}

fn start(launch: &Launch, time: Duration, mode: &str) -> Result<Option<Worker>> {
    // It fails under a low `ulimit -f`. Plain runs need no such file.
    let Ok(shared) = platform::data_file().and_then(|file| file.set_len(SHARED_SIZE as u64).map(|()| file)) else {
        return Ok(None);
    };
    let (control, theirs) = UnixStream::pair()?;
    let streams = vec![theirs.into(), shared.try_clone()?.into(), platform::data_file()?.into()];
    let mut start = Launch { file_size: Some(SHARED_SIZE as u64), ..launch.clone() }.start(streams, None);
    start.environment.push(("CADDIE_WORKER".into(), mode.into()));
    let (process, mut link) = (Process::new(start, launch.memory)?, SharedFile { control, shared, count: 0 });
    // If it dies instead, the first batch finds that out.
    await_greeting(&process, &mut link, time)?;
    Ok(Some(Worker { process, transport: Box::new(link), prompt_replies: usize::MAX }))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u64::from_ne_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

impl SharedFile {
    fn header(&self, field: usize) -> usize {
        let mut bytes = [0; 8];
        self.shared.read_exact_at(&mut bytes, 8 * field as u64).map_or(0, |()| u64::from_ne_bytes(bytes) as usize)
    }
}

impl Transport for SharedFile {
    fn begin(&mut self, requests: &[Request<'_>], most_output: usize) -> Result<()> {
        let mut bytes = vec![0; BOARDS_AT];
        self.count = 0;
        for Request { input, .. } in requests {
            let end = bytes.len() + 8 + padded(input.len());
            if end > ANSWERS_AT {
                break;
            }
            bytes.extend_from_slice(&input.len().to_ne_bytes());
            bytes.extend_from_slice(input);
            bytes.resize(end, 0);
            self.count += 1;
        }
        for (field, value) in [(COUNT, self.count), (MOST_OUTPUT, most_output.min(ANSWERS_SIZE / 4))] {
            bytes[8 * field..][..8].copy_from_slice(&value.to_ne_bytes());
        }
        self.shared.write_all_at(&bytes, 0)?;
        // If the worker has died, the end of the socket says so.
        let _ = self.control.write_all(&[0]);
        Ok(())
    }

    fn poll(&mut self) -> Result<BatchState> {
        if readable(&[self.control.as_fd()], TICK)? == [false] {
            return Ok(BatchState::At(self.header(DONE).min(self.count)));
        }
        let is_handed_back = matches!(self.control.read(&mut [0]), Ok(1)) && self.header(DONE) > 0;
        Ok(if is_handed_back { BatchState::Finished } else { BatchState::Broken(Stop::Declined) })
    }

    fn answers(&mut self) -> BatchOutput {
        let done = self.header(DONE).min(self.count);
        let mut bytes = vec![0; self.header(USED).min(ANSWERS_SIZE)];
        if self.shared.read_exact_at(&mut bytes, ANSWERS_AT as u64).is_err() {
            return BatchOutput::none(Stop::Declined);
        }
        let mut at = 0;
        let record = |_| {
            let length = word(&bytes, at).filter(|&length| length <= bytes.len().saturating_sub(at + 16))?;
            let record = (at + 16..at + 16 + length, word(&bytes, at + 8)? == 0);
            at += 16 + padded(length);
            Some(record)
        };
        let records: Vec<_> = (0..done).map_while(record).collect();
        let stop = if records.len() < done { Stop::Declined } else { Stop::Paused };
        BatchOutput::new(bytes, records, stop)
    }
}
