//! What the worker needs of libc and of Linux, under their own names.

use core::ffi::c_char;

pub type Ptr = *mut u8;

unsafe extern "C" {
    pub fn __real_main(argc: i32, argv: Ptr) -> i32;
    pub fn __real_unsetenv(name: *const c_char) -> i32;
    pub fn getenv(name: *const c_char) -> Ptr;
    pub fn syscall(number: isize, ...) -> isize;
    safe fn _exit(status: i32) -> !;
}

/// System call numbers.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum SystemCall {
    Read = 0, Open = 2, Close = 3, Lseek = 8, Mmap = 9, Munmap = 11, Brk = 12, Pwrite = 18, Dup = 32, Dup2 = 33,
    Sendto = 44, Recvfrom = 45, Wait4 = 61, Ftruncate = 77, Prctl = 157, Gettid = 186, Futex = 202, ExitGroup = 231,
    Pipe2 = 293, Getrandom = 318,
}

pub const STDIN: i32 = 0;
pub const STDOUT: i32 = 1;
pub const STDERR: i32 = 2;
pub const PROT_NONE: usize = 0;
pub const PROT_READ_WRITE: usize = 3;
pub const MAP_SHARED: usize = 1;
const MAP_PRIVATE_ANONYMOUS: usize = 0x22;
pub const PAGE: usize = 4096;

/// A system call that must work.
macro_rules! must {
    ($call:ident $(, $argument:expr)*) => {{
        let result: isize = syscall(SystemCall::$call as isize $(, $argument as usize)*);
        if result < 0 { give_up() }
        result as usize
    }};
}

/// Ends the worker, so that caddie falls back to a slower path.
pub fn give_up() -> ! {
    _exit(1)
}

/// Zeroed memory that no snapshot covers.
pub fn map(size: usize, protection: usize) -> Ptr {
    // SAFETY: the kernel picks the address, so nothing in use is replaced.
    unsafe { must!(Mmap, 0, size, protection, MAP_PRIVATE_ANONYMOUS, -1isize, 0) as Ptr }
}

/// The caller's stack pointer, aligned for a call.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let at: usize;
    // SAFETY: it only reads a register.
    unsafe { core::arch::asm!("mov {}, rsp", out(reg) at) };
    at & !15
}
