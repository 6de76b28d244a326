//! Collecting what a run prints.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};

use super::platform;

/// How much of the end of stderr is kept. An error comes last, perhaps after the whole golfed line.
const STDERR_TAIL: usize = 16 << 10;

/// Where stdout goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sink {
    /// The usual one, as it can be opened again through `/dev/stdout` without harm.
    Pipe,
    /// Never full, so it suits a program that drops what it cannot write at once.
    File,
}

pub(super) struct Output {
    /// Of stdout and stderr, until each is closed.
    pipes: [Option<PipeReader>; 2],
    file: Option<File>,
    /// A pipe that was given fewer bytes than this was never full.
    least_to_fill: usize,
    most_stdout: usize,
    stderr_head: usize,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Output {
    /// Also returns the ends that the program writes to.
    pub(super) fn open(sink: Sink, most_stdout: usize, stderr_head: usize) -> io::Result<(Output, [OwnedFd; 2])> {
        let (stderr, to_stderr) = io::pipe()?;
        let mut output = Output {
            pipes: [None, Some(stderr)],
            file: None,
            least_to_fill: usize::MAX,
            most_stdout,
            stderr_head,
            stdout: Vec::new(),
            stderr: Vec::new(),
        };
        let to_stdout = if sink == Sink::Pipe {
            let (stdout, to_stdout) = io::pipe()?;
            // Writes of awkward sizes leave its pages half empty.
            output.least_to_fill = platform::widen_pipe(stdout.as_fd(), most_stdout.saturating_mul(2)) / 2;
            output.pipes[0] = Some(stdout);
            to_stdout.into()
        } else {
            let file = platform::data_file()?;
            fcntl_setfl(&file, OFlags::APPEND)?;
            output.file.insert(file).try_clone()?.into()
        };
        Ok((output, [to_stdout, to_stderr.into()]))
    }

    fn printed(&self) -> usize {
        self.file.as_ref().and_then(|file| file.metadata().ok()).map_or(self.stdout.len(), |facts| facts.len() as usize)
    }

    pub(super) fn is_over_the_limit(&self) -> bool {
        self.printed() > self.most_stdout
    }

    pub(super) fn may_have_been_full(&self) -> bool {
        self.printed() >= self.least_to_fill
    }

    pub(super) fn is_closed(&self) -> bool {
        self.pipes.iter().all(Option::is_none)
    }

    /// Reads once from each pipe that is ready, and returns the bytes read.
    pub(super) fn read(&mut self, wait: Duration) -> io::Result<usize> {
        let open: Vec<BorrowedFd<'_>> = self.pipes.iter().flatten().map(AsFd::as_fd).collect();
        let ready = if open.is_empty() { Vec::new() } else { readable(&open, wait)? };
        let open = self.pipes.iter_mut().zip([&mut self.stdout, &mut self.stderr]).filter(|(pipe, _)| pipe.is_some());
        let mut total = 0;
        for ((pipe, kept), _) in open.zip(&ready).filter(|(_, ready)| **ready) {
            let mut buffer = [0; 16 << 10];
            let count = pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))?;
            pipe.take_if(|_| count == 0);
            kept.extend_from_slice(&buffer[..count]);
            total += count;
        }
        if self.stderr.len() > self.stderr_head + STDERR_TAIL {
            self.stderr.drain(self.stderr_head..self.stderr.len() - STDERR_TAIL);
        }
        Ok(total)
    }

    /// Stdout, up to its limit, and stderr.
    pub(super) fn finish(mut self) -> io::Result<[Vec<u8>; 2]> {
        self.stdout.resize(self.printed().min(self.most_stdout), 0);
        if let Some(file) = &self.file {
            file.read_exact_at(&mut self.stdout, 0)?;
        }
        Ok([self.stdout, self.stderr])
    }
}

/// Waits until one of the files can be read, and says which can.
pub(crate) fn readable(files: &[BorrowedFd<'_>], wait: Duration) -> io::Result<Vec<bool>> {
    let mut files: Vec<PollFd<'_>> = files.iter().map(|file| PollFd::new(file, PollFlags::IN)).collect();
    match poll(&mut files, Timespec::try_from(wait).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(files.iter().map(|file| !file.revents().is_empty()).collect()),
        Err(error) => Err(error.into()),
    }
}
