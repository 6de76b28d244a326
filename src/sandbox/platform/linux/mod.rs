//! Linux: Landlock for files and signals, seccomp for the rest, and files that live in memory.

mod census;
mod filter;
mod spawn;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use super::Policy;
pub(crate) use census::{strays, usage};
use filter::{Signals, Work};
pub(crate) use spawn::spawn;

/// What every program may read. Not all of `/usr`: containers keep projects in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/include",
    "/usr/local/share/perl",
    "/nix/store",
    "/gnu/store",
    "/var/lib/gems",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/sys/devices/system/cpu",
];
/// And the entries of `/etc` that start with these.
const SETTINGS: &[&str] = &["ld.so.", "localtime", "java", "perl", "python", "crypto-policies"];
const OPENSSL: [&str; 2] = ["/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf"];

pub(crate) struct Guards {
    is_on: bool,
    has_landlock: bool,
    /// For running, and for building. None without seccomp.
    filters: Option<[Arc<BpfProgram>; 2]>,
    system: Vec<PathBuf>,
}

impl Guards {
    pub(crate) fn new(policy: Policy) -> Result<Guards> {
        let is_on = policy != Policy::Off;
        // Orphans then come to caddie, which can end them.
        set_child_subreaper(Some(getpid()))?;
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let has_landlock = is_on && strict().handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok();
        let signals =
            if has_landlock && strict().scope(Scope::Signal).is_ok() { Signals::Scoped } else { Signals::Open };
        let filters = [Work::Running, Work::Building].map(|work| filter::program(work, signals).map(Arc::new));
        let filters = match filters {
            [Ok(running), Ok(building)] if is_on && filter::can_be_applied(&running) => Some([running, building]),
            _ => None,
        };
        let in_etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let wanted =
            in_etc.filter(|entry| SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)));
        let system = SYSTEM.iter().chain(&OPENSSL).map(PathBuf::from).chain(wanted.map(|entry| entry.path())).collect();
        Ok(Guards { is_on, has_landlock, filters, system })
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn missing(&self) -> Vec<&'static str> {
        let guards = [
            (self.has_landlock, "Landlock, so solutions can read and write your files"),
            (self.filters.is_some(), "seccomp, so solutions can use the network and detach"),
        ];
        guards.into_iter().filter(|&(has, _)| self.is_on && !has).map(|(_, what)| what).collect()
    }

    /// A cage in which the system and `readable` can be read. Only a build has a `writable` folder.
    pub(crate) fn cage(&self, readable: &[PathBuf], writable: Option<&Path>) -> Result<Cage> {
        let mut ruleset = None;
        if self.has_landlock {
            let all = AccessFs::from_all(ABI::V5);
            let created = Ruleset::default().handle_access(all)?.scope(Scope::from_all(ABI::V6))?.create()?;
            ruleset = created
                .add_rules(path_beneath_rules(self.system.iter().chain(readable), AccessFs::from_read(ABI::V5)))?
                .add_rules(path_beneath_rules(writable.into_iter().chain([Path::new("/dev/null")]), all))?
                .into();
        }
        let filter = self.filters.as_ref().map(|filters| filters[usize::from(writable.is_some())].clone());
        Ok(Cage { drops_privileges: self.is_on, ruleset, filter })
    }
}

/// Made ahead, so that entering it takes only system calls. The default confines nothing.
#[derive(Default)]
pub(crate) struct Cage {
    drops_privileges: bool,
    ruleset: Option<OwnedFd>,
    filter: Option<Arc<BpfProgram>>,
}

impl Cage {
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
    pub(crate) fn holds_the_group(&self) -> bool {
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
