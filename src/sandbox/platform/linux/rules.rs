//! Landlock: which files can be reached, on each version of it.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use landlock::{ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
use rustix::fs::{FileType, Mode, OFlags, fstat, open};
use rustix::io::Errno;

use crate::sandbox::platform::CageUse;

/// The newest version whose rights are used.
const NEWEST: i32 = 6;
/// Lowers the version, to try caddie as on an older kernel.
const LOWERED_BY: &str = "CADDIE_LANDLOCK_ABI";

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

pub(super) struct Landlock {
    abi: ABI,
    system: Vec<PathBuf>,
}

impl Landlock {
    pub(super) fn find() -> Result<Option<Landlock>> {
        const GET_VERSION: u32 = 1;
        // SAFETY: with this flag the call reads nothing, and only returns a number.
        let kernels = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, GET_VERSION) } as i32;
        let lowered = std::env::var(LOWERED_BY).ok().filter(|text| !text.is_empty()).map(|text| text.parse());
        let lowered = lowered.transpose().with_context(|| format!("{LOWERED_BY} must be a number"))?;
        let abi = ABI::from(kernels.min(NEWEST).min(lowered.unwrap_or(NEWEST)));
        let in_etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let wanted =
            in_etc.filter(|entry| SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)));
        let system = SYSTEM.iter().chain(&OPENSSL).map(PathBuf::from).chain(wanted.map(|entry| entry.path())).collect();
        Ok((abi != ABI::Unsupported).then_some(Landlock { abi, system }))
    }

    pub(super) fn scopes_signals(&self) -> bool {
        Scope::from_all(self.abi).contains(Scope::Signal)
    }

    /// The first version lets no file move from one folder to another.
    pub(super) fn lets_files_move(&self) -> bool {
        AccessFs::from_all(self.abi).contains(AccessFs::Refer)
    }

    pub(super) fn ruleset(&self, work: CageUse, readable: &[PathBuf], writable: &Path) -> Result<OwnedFd> {
        let (all, scopes) = (AccessFs::from_all(self.abi), Scope::from_all(self.abi));
        let ruleset = Ruleset::default().handle_access(all)?;
        let mut ruleset = if scopes.is_empty() { ruleset } else { ruleset.scope(scopes)? }.create()?;
        // A link in the scratch folder could lead caddie astray as it clears that away.
        let unwanted = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
        let to_write =
            [(writable, if work == CageUse::Running { all & !unwanted } else { all }), (Path::new("/dev/null"), all)];
        let to_read = self.system.iter().chain(readable).map(|path| (path.as_path(), AccessFs::from_read(self.abi)));
        for (path, rights) in to_read.chain(to_write) {
            if let Some(rule) = self.rule(path, rights).context("cannot set up the sandbox")? {
                ruleset = ruleset.add_rule(rule)?;
            }
        }
        Option::from(ruleset).context("Landlock made no ruleset")
    }

    /// None if there is nothing at the path. To leave a rule out for any other reason would fail a right answer.
    fn rule(&self, path: &Path, rights: BitFlags<AccessFs>) -> io::Result<Option<PathBeneath<OwnedFd>>> {
        let file = match open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => file,
            Err(error @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => return Err(error.into()),
            Err(_) => return Ok(None),
        };
        let is_folder = FileType::from_raw_mode(fstat(&file)?.st_mode).is_dir();
        Ok(Some(PathBeneath::new(file, if is_folder { rights } else { rights & AccessFs::from_file(self.abi) })))
    }
}
