//! One run of a program: its input, its output, and how it ended.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Resource;

use super::folder::Folder;
use super::interrupt;
use super::limits::Allowance;
use super::platform::{self, Cage, Confinement, Start};
use super::ran::{End, Ran};
use super::supervise::{Process, TICK, Watch};

/// How to start a program.
#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    /// The whole environment.
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// The working folder.
    pub(crate) folder: Arc<Folder>,
    pub(crate) cage: Arc<Cage>,
    pub(crate) memory: u64,
    pub(crate) stack: u64,
    /// The largest file that it may write, where it may write at all.
    pub(crate) file_size: Option<u64>,
    /// How much of the start of stderr to keep. The last kilobyte is kept as well.
    pub(crate) stderr: usize,
}

impl Launch {
    /// `time` is the CPU time that it may take, if there is an end to that.
    pub(crate) fn start(&self, streams: Vec<OwnedFd>, time: Option<Duration>) -> Start {
        let mut limits = vec![(Resource::Core, 0), (Resource::Data, self.memory), (Resource::Stack, self.stack)];
        // The kernel's count is a rough sample of one process, so it only backs the watch up.
        limits.extend(time.map(|time| (Resource::Cpu, 2 * time.as_secs() + 2)));
        limits.extend(self.file_size.map(|size| (Resource::Fsize, size)));
        let name = self.program.strip_prefix(self.folder.path()).unwrap_or(&self.program);
        Start {
            program: self.program.clone(),
            arguments: [name.into()].into_iter().chain(self.arguments.iter().cloned()).collect(),
            environment: self.environment.clone(),
            folder: self.folder.path().to_owned(),
            streams,
            confinement: Confinement { limits, cage: self.cage.clone() },
        }
    }

    /// A fresh process, with `input` as a file on stdin.
    pub(crate) fn run(&self, arguments: &[String], input: &[u8], allowance: Allowance) -> Result<Ran> {
        self.run_with(arguments, &[input], allowance)
    }

    /// As `run`. The first of `inputs` is stdin, and a second is file descriptor 3.
    pub(crate) fn run_with(&self, arguments: &[String], inputs: &[&[u8]], allowance: Allowance) -> Result<Ran> {
        interrupt::check()?;
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let mut streams =
            inputs.iter().map(|input| Ok(platform::input_file(input)?.into())).collect::<io::Result<Vec<_>>>()?;
        streams.splice(1..1, [to_stdout.into(), to_stderr.into()]);
        let mut start = self.start(streams, Some(allowance.time));
        start.arguments.extend(arguments.iter().map(OsString::from));
        let mut process = Process::new(start, self.memory)?;
        let mut pipes = [Some(stdout), Some(stderr)];
        let mut ran = Ran::nothing(End::Exit(0));
        let mut watch = Watch::new(allowance);
        let mut nap = Duration::from_micros(20);
        let (mut stopped, mut dribbles) = (None, 0_u64);
        while stopped.is_none() && ran.stdout.len() <= allowance.output && !process.has_ended()? {
            if pipes.iter().all(Option::is_none) {
                // It has closed its output, and is most likely on its way out.
                std::thread::sleep(nap);
                nap = TICK.min(nap * 2);
            }
            if self.read(&mut pipes, &mut ran, TICK)? < 256 {
                // Waking for each byte would cost the program far more CPU time than writing it.
                dribbles += 1;
                std::thread::sleep(Duration::from_micros(if dribbles > 32 { 500 } else { 0 }));
            }
            interrupt::check()?;
            stopped = watch.look(&process);
        }
        let (status, time) = process.end();
        while ran.stdout.len() <= allowance.output && self.read(&mut pipes, &mut ran, Duration::ZERO)? > 0 {}
        let exhausted =
            ["memory allocation of", "MemoryError", "out of memory", "Out of memory", "Cannot allocate memory"];
        ran.time = time;
        ran.end = match (stopped, status.code()) {
            _ if ran.stdout.len() > allowance.output => End::OutOfOutput,
            (Some(end), _) => end,
            _ if time > allowance.time || status.signal() == Some(libc::SIGXCPU) => End::OutOfTime,
            _ if !status.success() && ran.complains_of(&exhausted) => End::OutOfMemory,
            (_, Some(code)) => End::Exit(code),
            _ => End::Signal(status.signal().unwrap_or(0)),
        };
        ran.stdout.truncate(allowance.output);
        // An interpreter names the source by its temporary path, which means nothing to the user.
        ran.stderr = ran.stderr.replace(format!("{}/", self.folder.path().display()), "");
        Ok(ran)
    }

    /// Reads once from each pipe that is ready, and returns the bytes read.
    fn read(&self, pipes: &mut [Option<PipeReader>; 2], ran: &mut Ran, wait: Duration) -> io::Result<usize> {
        let open: Vec<BorrowedFd<'_>> = pipes.iter().flatten().map(AsFd::as_fd).collect();
        let ready = if open.is_empty() { Vec::new() } else { readable(&open, wait)? };
        let open = pipes.iter_mut().zip([&mut ran.stdout, &mut ran.stderr]).filter(|(pipe, _)| pipe.is_some());
        let mut total = 0;
        for ((pipe, kept), _) in open.zip(&ready).filter(|(_, ready)| **ready) {
            let mut buffer = [0; 16 << 10];
            let count = pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))?;
            pipe.take_if(|_| count == 0);
            kept.extend_from_slice(&buffer[..count]);
            total += count;
        }
        if ran.stderr.len() > self.stderr + 1024 {
            ran.stderr.drain(self.stderr..ran.stderr.len() - 1024);
        }
        Ok(total)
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
