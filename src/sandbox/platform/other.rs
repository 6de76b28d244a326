//! Systems other than Linux: no guards, and no accounting while a program runs.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::Pid;

use super::{CageUse, Exec, Policy, Usage};

#[derive(Clone)]
pub(crate) struct Guards {
    is_on: bool,
}

impl Guards {
    pub(crate) fn new(policy: Policy) -> anyhow::Result<Guards> {
        Ok(Guards { is_on: policy != Policy::Off })
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn missing(&self) -> Vec<&'static str> {
        Vec::from_iter(
            self.is_on.then_some("Linux's Landlock and seccomp, so files, the network and other processes are open"),
        )
    }

    pub(crate) fn let_files_move(&self) -> bool {
        true
    }

    pub(crate) fn walls(&self, _use: CageUse, _readable: &[PathBuf], _writable: &Path) -> anyhow::Result<Walls> {
        Ok(Walls)
    }
}

#[derive(Default)]
pub(crate) struct Walls;

impl Walls {
    pub(crate) fn enter(&self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn hold_the_group(&self) -> bool {
        false
    }
}

pub(crate) struct Tether;

pub(crate) fn spawn(start: &Exec) -> io::Result<(Pid, Tether)> {
    let [stdin, stdout, stderr, more @ ..] = &start.streams[..] else { return Err(io::ErrorKind::InvalidInput.into()) };
    let requests = more.first().map(AsRawFd::as_raw_fd);
    let mut command = Command::new(&start.program);
    command.arg0(&start.arguments[0]).args(&start.arguments[1..]).current_dir(&start.folder);
    command.env_clear().envs(start.environment.iter().cloned());
    command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let confinement = start.confinement.clone();
    // SAFETY: between fork and exec the closure only makes system calls: no allocation, no lock.
    unsafe {
        command.pre_exec(move || match requests {
            Some(file) if libc::dup2(file, 3) < 0 || libc::fcntl(3, libc::F_SETFD, 0) < 0 => {
                Err(io::Error::last_os_error())
            }
            _ => confinement.enter(),
        })
    };
    command.spawn().map(|child| (Pid::from_child(&child), Tether))
}

pub(crate) fn data_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(crate) fn input_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = data_file()?;
    file.write_all(bytes)?;
    file.rewind().map(|()| file)
}

pub(crate) fn usage(_session: Pid, _scratch: Option<&Path>) -> Usage {
    Usage::default()
}

pub(crate) fn strays(_live: &[Pid]) -> Vec<Pid> {
    Vec::new()
}

/// What a pipe holds at the least, on any of these systems.
pub(crate) fn widen_pipe(_pipe: BorrowedFd<'_>, _wanted: usize) -> usize {
    16 << 10
}

pub(crate) fn note_the_start() {}

pub(crate) fn has_killed_for_memory() -> bool {
    false
}

pub(crate) fn tasks_in_all() -> u64 {
    0
}

pub(crate) fn tasks_left_in_group() -> Option<u64> {
    None
}
