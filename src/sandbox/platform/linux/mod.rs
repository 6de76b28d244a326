//! Linux: Landlock for files and signals, seccomp for the rest, and files that live in memory.

mod census;
mod filter;
mod machine;
mod rules;
mod spawn;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use super::{CageUse, Policy};
pub(crate) use census::{strays, usage};
use filter::Signals;
pub(crate) use machine::{has_killed_for_memory, note_the_start, tasks_in_all, tasks_left_in_group};
use rules::Landlock;
pub(crate) use spawn::{Tether, spawn};

/// The most that a user may ask for, unless the system says otherwise.
const WIDEST_PIPE: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Guards {
    is_on: bool,
    landlock: Option<Arc<Landlock>>,
    /// For running, and for building. None without seccomp.
    filters: Option<[Arc<BpfProgram>; 2]>,
}

impl Guards {
    pub(crate) fn new(policy: Policy) -> Result<Guards> {
        // Orphans then come to caddie, which can end them.
        set_child_subreaper(Some(getpid()))?;
        if policy == Policy::Off {
            return Ok(Guards { is_on: false, landlock: None, filters: None });
        }
        let landlock = Landlock::find()?;
        let signals =
            if landlock.as_ref().is_some_and(Landlock::scopes_signals) { Signals::Scoped } else { Signals::Open };
        let filters = [CageUse::Running, CageUse::Building].map(|work| filter::program(work, signals).map(Arc::new));
        let filters = match filters {
            [Ok(running), Ok(building)] if filter::can_be_applied(&running)? => Some([running, building]),
            _ => None,
        };
        Ok(Guards { is_on: true, landlock: landlock.map(Arc::new), filters })
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn missing(&self) -> Vec<&'static str> {
        let guards = [
            (self.landlock.is_some(), "Landlock, so solutions can read and write your files"),
            (self.filters.is_some(), "seccomp, so solutions can use the network and detach"),
        ];
        guards.into_iter().filter(|&(has, _)| self.is_on && !has).map(|(_, what)| what).collect()
    }

    /// Whether a file can be moved from one folder to another, where both may be written.
    pub(crate) fn let_files_move(&self) -> bool {
        self.landlock.as_deref().is_none_or(Landlock::lets_files_move)
    }

    /// Within them the system and `readable` can be read, and one folder written.
    pub(crate) fn walls(&self, work: CageUse, readable: &[PathBuf], writable: &Path) -> Result<Walls> {
        let ruleset = self.landlock.as_ref().map(|landlock| landlock.ruleset(work, readable, writable)).transpose()?;
        let filter = self.filters.as_ref().map(|filters| filters[work as usize].clone());
        Ok(Walls { drops_privileges: self.is_on, ruleset, filter })
    }
}

/// Made ahead, so that entering them takes only system calls. The default confines nothing.
#[derive(Default)]
pub(crate) struct Walls {
    drops_privileges: bool,
    ruleset: Option<OwnedFd>,
    filter: Option<Arc<BpfProgram>>,
}

impl Walls {
    /// Runs in the child, before exec.
    pub(crate) fn enter(&self) -> io::Result<()> {
        if self.drops_privileges {
            set_no_new_privs(true)?;
            // Root could raise its limits. It keeps only the right to read another user's toolchain.
            let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
            set_capabilities(
                None,
                CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
            )?;
            // SAFETY: integer arguments only. It hides files that caddie's own parent left open.
            unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        }
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if let Some(ruleset) = &self.ruleset {
            // SAFETY: integer arguments only. The crate's own call would use the ruleset up.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } != 0 {
                return Err(io::Error::last_os_error());
            }
        }
        match &self.filter {
            Some(filter) => seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error()),
            None => Ok(()),
        }
    }

    /// Whether nothing inside can leave its process group, so that killing the group kills all.
    pub(crate) fn hold_the_group(&self) -> bool {
        self.filter.is_some()
    }
}

pub(crate) fn data_file() -> io::Result<File> {
    Ok(memfd_create("caddie", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

/// A file that holds `bytes` and can never be changed.
pub(crate) fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file = data_file()?;
    file.write_all_at(bytes, 0)?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

/// Makes a pipe hold up to `wanted` bytes if it may, and returns what it holds.
pub(crate) fn widen_pipe(pipe: BorrowedFd<'_>, wanted: usize) -> usize {
    fcntl_setpipe_size(pipe, wanted.min(WIDEST_PIPE)).or_else(|_| fcntl_getpipe_size(pipe)).unwrap_or(0)
}
