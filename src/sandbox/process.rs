//! One run of a program: its input, its output, and how it ended.

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bstr::ByteSlice;
use rustix::process::Resource;

use super::cage::Cage;
use super::folder::Folder;
use super::inherited::naming_the_limit;
use super::limits::{Allowance, MOST_OPEN_FILES, THREAD_STACKS};
pub(crate) use super::output::readable;
use super::output::{Output, Sink};
use super::platform::Ended;
use super::ran::{End, Lack, Ran};
use super::shortage::{FILE_SIZE, Needs, TASKS};
use super::supervise::{LimitWatch, Process, Start, TICK, Workplace};
use super::{interrupt, platform};

const TIME_TO_FLUSH: Duration = Duration::from_secs(1);

/// How to start a program.
#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    /// In these and the environment, `{scratch}` stands for the run's scratch folder.
    pub(crate) arguments: Vec<OsString>,
    /// The whole environment, but for the scratch folder's `TMPDIR`.
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// The working folder.
    pub(crate) folder: Arc<Folder>,
    pub(crate) cage: Arc<Cage>,
    pub(crate) memory: u64,
    pub(crate) stack: u64,
    /// The largest file that it may write, where it may write at all.
    pub(crate) file_size: Option<u64>,
    /// How much of the start of stderr to keep. Its end is kept as well.
    pub(crate) stderr: usize,
    /// Time added to each run, for a program that starts slowly or compiles as it goes.
    pub(crate) slack: Duration,
}

/// A run, before it is known whether it stands.
struct FirstLook {
    ran: Ran,
    /// Whether caddie ended it, for a limit of its own other than time.
    went_too_far: bool,
    may_have_lost_output: bool,
    used_scratch: bool,
    peak: u64,
}

impl Launch {
    /// `time` is the CPU time that it may take, if there is an end to that.
    pub(crate) fn start(&self, streams: Vec<OwnedFd>, time: Option<Duration>) -> Start {
        let mut limits = vec![
            (Resource::Core, 0),
            (Resource::Data, self.data()),
            (Resource::Stack, self.stack),
            (Resource::Nofile, MOST_OPEN_FILES),
        ];
        // The kernel's count is a rough sample of one process, so it only backs the watch up.
        limits.extend(time.map(|time| (Resource::Cpu, 2 * time.as_secs() + 2)));
        limits.extend(self.file_size.map(|size| (Resource::Fsize, size)));
        let name = self.program.strip_prefix(self.folder.path()).unwrap_or(&self.program);
        Start {
            program: self.program.clone(),
            arguments: [name.into()].into_iter().chain(self.arguments.iter().cloned()).collect(),
            given: Vec::new(),
            environment: self.environment.clone(),
            folder: self.folder.path().to_owned(),
            place: Workplace::OwnFolder,
            streams,
            limits,
            cage: self.cage.clone(),
        }
    }

    /// What the kernel lets one process allocate.
    fn data(&self) -> u64 {
        self.memory.saturating_add(if self.cage.has_room_for_threads() { THREAD_STACKS } else { 0 })
    }

    /// A fresh process, with `input` as a file on stdin. It is an error if the machine made it fail.
    pub(crate) fn run(&self, arguments: &[String], input: &[u8], allowance: Allowance) -> Result<Ran> {
        self.run_with(arguments, &[input], allowance)
    }

    /// As `run`. The first of `inputs` is stdin, and a second is file descriptor 3.
    pub(crate) fn run_with(&self, arguments: &[String], inputs: &[&[u8]], allowance: Allowance) -> Result<Ran> {
        let allowance = Allowance { time: allowance.time.saturating_add(self.slack), ..allowance };
        let attempt = |sink, place| self.attempt(arguments, inputs, allowance, sink, place);
        let (had_room, mut place) = (self.cage.has_room_for_threads(), Workplace::OwnFolder);
        let mut best = attempt(Sink::Pipe, place)?;
        if !had_room && !best.went_too_far && TASKS.are_in(&best.ran) {
            self.cage.make_room_for_threads();
            best = attempt(Sink::Pipe, place)?;
        }
        let has_ended = matches!(best.ran.end, End::Exit(_) | End::Signal(_));
        if has_ended && self.cage.guards_its_folder() && best.ran.denial().is_some() {
            place = Workplace::CopyInScratch;
            best = attempt(Sink::Pipe, place)?;
        }
        if best.may_have_lost_output {
            // Less reaches the file only if the program opened it again, and so wrote over its own output.
            let filed = attempt(Sink::File, place)?;
            if filed.ran.stdout.len() >= best.ran.stdout.len() && filed.ran.stdout != best.ran.stdout {
                best = filed;
            }
        }
        self.conclude(best, allowance)
    }

    fn attempt(
        &self,
        arguments: &[String],
        inputs: &[&[u8]],
        allowance: Allowance,
        sink: Sink,
        place: Workplace,
    ) -> Result<FirstLook> {
        interrupt::check()?;
        let (mut output, [to_stdout, to_stderr]) = Output::open(sink, allowance.output, self.stderr)?;
        let to_stderr = allowance.joins_stderr.then(|| to_stdout.try_clone()).transpose()?.unwrap_or(to_stderr);
        let as_file = |input: &&[u8]| platform::input_file(input).map(OwnedFd::from).map_err(naming_the_limit);
        let mut streams = inputs.iter().map(as_file).collect::<Result<Vec<_>, _>>()?;
        streams.splice(1..1, [to_stdout, to_stderr]);
        let mut start = Start { given: arguments.to_vec(), place, ..self.start(streams, Some(allowance.time)) };
        for (_, size) in start.limits.iter_mut().filter(|limit| sink == Sink::File && limit.0 == Resource::Fsize) {
            *size = (allowance.output as u64).saturating_add(1).max(*size);
        }
        let mut process = Process::new(start, self.memory)?;
        let stopped = follow(&process, &mut output, allowance)?;
        if allowance.may_flush && stopped == Some(End::OutOfTime) {
            process.interrupt();
            let until = Some(Instant::now() + TIME_TO_FLUSH);
            follow(&process, &mut output, Allowance { time: allowance.time + TIME_TO_FLUSH, until, ..allowance })?;
        }
        let Ended { status, time, peak } = process.end();
        while !output.is_over_the_limit() && output.read(Duration::ZERO)? > 0 {}
        let used_scratch = process.has_used_scratch();
        let end = match (stopped, status.code()) {
            _ if output.is_over_the_limit() => End::OutOfOutput,
            (Some(end), _) => end,
            _ if time > allowance.time || status.signal() == Some(libc::SIGXCPU) => End::OutOfTime,
            _ if used_scratch && process.has_overfilled_scratch(0) => End::OutOfScratch,
            (_, Some(code)) => End::Exit(code),
            _ => End::Signal(status.signal().unwrap_or(0)),
        };
        let has_no_time = matches!(end, End::OutOfTime | End::Abandoned);
        let may_have_lost_output = output.may_have_been_full() && !has_no_time && end != End::OutOfOutput;
        let [stdout, stderr] = output.finish()?;
        // An interpreter names the source by its temporary path, which means nothing to the user.
        let mut stderr = stderr.replace(format!("{}/", self.folder.path().display()), "");
        if let Some(scratch) = process.scratch() {
            if place == Workplace::CopyInScratch {
                stderr = stderr.replace(format!("{}/", scratch.display()), "");
            }
            stderr = stderr.replace(scratch.as_os_str().as_encoded_bytes(), "$TMPDIR");
        }
        let went_too_far = !has_no_time && !matches!(end, End::Exit(_) | End::Signal(_));
        Ok(FirstLook {
            ran: Ran { stdout, stderr, end, time, hint: None },
            went_too_far,
            may_have_lost_output,
            used_scratch,
            peak,
        })
    }

    /// Finds whose fault a bad end was.
    fn conclude(
        &self,
        FirstLook { mut ran, went_too_far, used_scratch, peak, .. }: FirstLook,
        allowance: Allowance,
    ) -> Result<Ran> {
        let needs = Needs {
            stack: self.stack,
            peak,
            data: self.data(),
            time: allowance.time,
            file_size: self.file_size.unwrap_or(u64::MAX),
        };
        if !went_too_far && let Some(shortage) = needs.shortage(&ran, self.folder.path()) {
            let name = self.program.file_name().unwrap_or_default().display();
            bail!("there is no verdict, as this machine may be why `{name}` failed: {shortage}");
        }
        if matches!(ran.end, End::Exit(1..) | End::Signal(_)) {
            if Lack::named_in(&ran.stderr) == Some(Lack::Memory) {
                ran.end = End::OutOfMemory;
            } else if used_scratch && FILE_SIZE.are_in(&ran) {
                ran.end = End::OutOfScratch;
            }
        }
        ran.hint = self.cage.confines().then(|| ran.denial()).flatten().or_else(|| needs.doubt());
        Ok(ran)
    }
}

/// Reads a program's output until it ends, or until a limit says why it must.
fn follow(process: &Process, output: &mut Output, allowance: Allowance) -> Result<Option<End>> {
    let mut watch = LimitWatch::new(allowance);
    let mut nap = Duration::from_micros(20);
    let (mut stopped, mut dribbles) = (None, 0_u64);
    while stopped.is_none() && !output.is_over_the_limit() && !process.has_ended()? {
        if output.is_closed() {
            // It is most likely on its way out.
            std::thread::sleep(nap);
            nap = TICK.min(nap * 2);
        }
        if output.read(TICK)? < 256 {
            // Waking for each byte would cost the program far more CPU time than writing it.
            dribbles += 1;
            std::thread::sleep(Duration::from_micros(if dribbles > 32 { 500 } else { 0 }));
        }
        interrupt::check()?;
        stopped = watch.look(process);
    }
    Ok(stopped)
}
