//! The seccomp filter: the system calls that Landlock does not cover.
//!
//! A denied call fails with ENOSYS, which libraries take as a reason to do without.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use libc::c_long;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use crate::sandbox::platform::CageUse;

/// Calls from this number up are newer than these lists, or belong to the x32 ABI.
const FIRST_UNKNOWN: u32 = 463;
const FCHMODAT2: c_long = 452;

#[rustfmt::skip]
const NEVER: &[c_long] = {
    use libc::*;
    &[
        // The network.
        SYS_socket, SYS_connect, SYS_bind, SYS_io_uring_setup,
        // Leaving the process group or its limits. The flags of clone3 cannot be seen from here.
        SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns, SYS_clone3,
        // Other processes.
        SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_setpriority, SYS_ioprio_set,
        SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr, SYS_migrate_pages, SYS_move_pages,
        // Memory that no limit counts, and objects that outlive their maker.
        SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv,
        SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key,
        SYS_request_key, SYS_keyctl,
        // Watching or changing files without opening them.
        SYS_inotify_add_watch, SYS_fanotify_init, SYS_truncate, SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr,
        SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
        // Its flags cannot be seen from here.
        SYS_openat2,
        // The kernel itself.
        SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog,
    ]
};
/// Linkers and build scripts need these.
const ONLY_TO_BUILD: &[c_long] = &[libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_utimensat];
/// The older forms of the calls above.
#[cfg(target_arch = "x86_64")]
const OLD: [&[c_long]; 2] =
    [&[libc::SYS_chown, libc::SYS_lchown], &[libc::SYS_chmod, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat]];
#[cfg(not(target_arch = "x86_64"))]
const OLD: [&[c_long]; 2] = [&[], &[]];
/// The calls that open a file, and which argument holds the flags.
#[cfg(target_arch = "x86_64")]
const OPENING: &[(c_long, u8)] = &[(libc::SYS_openat, 2), (libc::SYS_open, 1)];
#[cfg(not(target_arch = "x86_64"))]
const OPENING: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];
/// Before Linux 6.12 Landlock cannot keep signals inside the cage, so none may be sent at all.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_send_signal,
];

/// What Landlock does about signals.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signals {
    Scoped,
    Open,
}

pub(super) fn program(work: CageUse, signals: Signals) -> Result<BpfProgram> {
    let mut denied: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    // With no conditions, the call is always denied.
    let mut deny = |call: c_long, all_of: &[(u8, SeccompCmpOp, u64)]| -> Result<()> {
        let rules = denied.entry(call).or_default();
        let condition = |(argument, test, value): &(u8, SeccompCmpOp, u64)| {
            SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, test.clone(), *value)
        };
        if !all_of.is_empty() {
            rules.push(SeccompRule::new(all_of.iter().map(condition).collect::<Result<_, _>>()?)?);
        }
        Ok(())
    };
    let has = |argument: u8, bits: i32| [(argument, MaskedEq(bits as u64), bits as u64)];

    NEVER.iter().chain(OLD[0]).try_for_each(|&call| deny(call, &[]))?;
    // A datagram socket could send to a named one without connecting.
    deny(libc::SYS_socketpair, &has(1, libc::SOCK_DGRAM))?;
    deny(libc::SYS_clone, &has(0, libc::CLONE_NEWUSER))?;
    // Before Linux 6.2 Landlock lets a file be emptied as it is opened, unless that is for writing.
    // The fourth access mode asks for neither reading nor writing, so Landlock checks nothing at all.
    const ACCESS_MODE: i32 = 3;
    for &(call, flags) in OPENING {
        for mode in [libc::O_RDONLY, ACCESS_MODE] {
            deny(call, &[(flags, MaskedEq((libc::O_TRUNC | ACCESS_MODE) as u64), (libc::O_TRUNC | mode) as u64)])?;
        }
    }
    deny(libc::SYS_prlimit64, &[(0, Ne, 0)])?;
    deny(libc::SYS_sched_setaffinity, &[(0, Ne, 0)])?;
    let harmless = [libc::TCGETS, libc::TIOCGWINSZ, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    deny(libc::SYS_ioctl, &harmless.map(|request| (1, Ne, u64::from(request as u32))))?;
    if work == CageUse::Running {
        ONLY_TO_BUILD.iter().chain(OLD[1]).try_for_each(|&call| deny(call, &[]))?;
        // It can take any amount of the disk at once, whatever the limit on a file's size.
        deny(libc::SYS_fallocate, &[])?;
        // The limit on data leaves these two sorts of mapping out.
        deny(libc::SYS_mmap, &has(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS))?;
        deny(libc::SYS_mmap, &has(3, libc::MAP_GROWSDOWN))?;
    }
    if signals == Signals::Open {
        const F_SETOWN_EX: u64 = 15;
        SIGNALS.iter().try_for_each(|&call| deny(call, &[]))?;
        deny(libc::SYS_fcntl, &[(1, Eq, libc::F_SETOWN as u64)])?;
        deny(libc::SYS_fcntl, &[(1, Eq, F_SETOWN_EX)])?;
    }

    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    let listed = SeccompFilter::new(denied, SeccompAction::Allow, refuse.clone(), std::env::consts::ARCH.try_into()?)?;
    // seccompiler has no ranges, so these three instructions go first.
    let mut program = vec![
        sock_filter { code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
        sock_filter { code: (libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K) as u16, jt: 0, jf: 1, k: FIRST_UNKNOWN },
        sock_filter { code: (libc::BPF_RET | libc::BPF_K) as u16, jt: 0, jf: 0, k: refuse.into() },
    ];
    program.extend(BpfProgram::try_from(listed)?);
    Ok(program)
}

/// A filter binds only the thread that applies it, so a throwaway thread can try.
pub(crate) fn can_be_applied(program: &BpfProgram) -> Result<bool> {
    std::thread::scope(|scope| {
        let trial = std::thread::Builder::new().spawn_scoped(scope, || seccompiler::apply_filter(program).is_ok());
        Ok(trial.context("cannot start a thread; see `ulimit -u` and `ulimit -v`")?.join().unwrap_or(false))
    })
}
