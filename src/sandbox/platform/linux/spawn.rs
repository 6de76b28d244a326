//! Starting a process without copying caddie's memory.
//!
//! std must fork to run code before exec, and a fork costs more the more cases are loaded. Here
//! the child borrows the memory until it execs, as in `posix_spawn`, while its parent thread waits.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, WaitOptions, getpid, waitpid};

use crate::sandbox::platform::Exec;

const STACK: usize = 64 << 10;

/// Kills a process group when it is dropped, or when caddie dies in any way. A signal on the parent's death reaches
/// only the group's leader, and not its forks.
pub(crate) struct Tether([OwnedFd; 2]);

impl Tether {
    /// Binds the group that the calling process will lead. Whichever end of the pipe closes first, the kernel signals
    /// the owner of the other.
    fn hold_this_group(&self) {
        const F_SETSIG: c_int = 10;
        let group = -getpid().as_raw_pid();
        for (setting, value) in [(libc::F_SETOWN, group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)] {
            for end in &self.0 {
                // SAFETY: integer arguments only.
                unsafe { libc::fcntl(end.as_raw_fd(), setting, value) };
            }
        }
    }
}

pub(crate) fn spawn(start: &Exec) -> io::Result<(Pid, Tether)> {
    let tether = Tether(pipe_with(PipeFlags::CLOEXEC)?.into());
    let text = |text: &OsStr| CString::new(text.as_bytes());
    let (program, folder) = (text(start.program.as_os_str())?, text(start.folder.as_os_str())?);
    let arguments: Vec<CString> = start.arguments.iter().map(|argument| text(argument)).collect::<Result<_, _>>()?;
    let variables =
        start.environment.iter().map(|(name, value)| CString::new([name.as_bytes(), value.as_bytes()].join(&b'=')));
    let variables: Vec<CString> = variables.collect::<Result<_, _>>()?;
    let [argv, envp]: [Vec<*const c_char>; 2] = [&arguments, &variables]
        .map(|texts| texts.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect());

    // Returns only if it fails. It makes system calls alone: no allocation, no lock.
    let exec = || -> io::Result<()> {
        tether.hold_this_group();
        // SAFETY: the descriptors are open, and the strings and their lists end as C expects.
        unsafe {
            if libc::chdir(folder.as_ptr()) == 0 {
                start.confinement.enter()?;
                // A stream that has its number already would otherwise be closed by exec.
                let connect = |(number, stream): (c_int, &OwnedFd)| {
                    libc::dup2(stream.as_raw_fd(), number) >= 0 && libc::fcntl(number, libc::F_SETFD, 0) >= 0
                };
                if (0..).zip(&start.streams).all(connect) {
                    libc::execve(program.as_ptr(), argv.as_ptr(), envp.as_ptr());
                }
            }
        }
        Err(io::Error::last_os_error())
    };
    let mut outcome = Ok(());
    let mut child: &mut dyn FnMut() = &mut || outcome = exec();
    let mut stack: Vec<u128> = Vec::with_capacity(STACK / size_of::<u128>());
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has a stack of its own, and this thread, which owns all that the child
    // uses, is suspended until the child has exec'd or ended.
    let id = unsafe {
        libc::clone(begin, stack.spare_capacity_mut().as_mut_ptr_range().end.cast(), flags, (&raw mut child).cast())
    };
    let id = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    if outcome.is_err() {
        waitpid(Some(id), WaitOptions::empty())?;
    }
    outcome.map(|()| (id, tether))
}

extern "C" fn begin(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a pointer to exactly this type, which outlives the call.
    unsafe { (*child.cast::<&mut dyn FnMut()>())() };
    127
}
