//! `loop` mode: calls the real `main` once a board, with stdin, stdout and the heap in memory, and puts the
//! executable's writable memory back afterwards. A seccomp allowlist kills the worker at any other system call, so it
//! dies rather than differs from a fresh process.

use core::ffi::c_char;
use core::ptr::{copy_nonoverlapping, null_mut, write_bytes};

use crate::batch::Worker;
use crate::heap;
use crate::snapshot::{EXECUTABLE_ONLY, add_image, dl_iterate_phdr};
use crate::system::*;

const PR_SET_DUMPABLE: usize = 4;
const PR_SET_SECCOMP: usize = 22;
const PR_SET_NO_NEW_PRIVS: usize = 38;
const SECCOMP_MODE_FILTER: usize = 2;
const SECCOMP_RET_TRAP: u32 = 0x0003_0000;
const SECCOMP_RET_ALLOW: u32 = 0x7fff_0000;
const BPF_LOAD: u16 = 0x20;
const BPF_JUMP_IF_EQUAL: u16 = 0x15;
const BPF_RETURN: u16 = 0x06;
const SIG_IGN: usize = 1;
const STATUS_BITS: i32 = 255;

/// Set only in this mode: it is what wakes the wrappers. Both are set before the snapshot, and so outlast it.
static mut WORKER: *mut Worker = null_mut();
/// The stack pointer that `exit` returns to.
static mut STACK: usize = 0;

/// # Safety
/// `main` has not run, so nothing of the executable's is on libc's heap.
pub unsafe fn serve(worker: &'static mut Worker) -> ! {
    heap::start();
    (WORKER, STACK) = (worker, stack_pointer());
    dl_iterate_phdr(add_image::<EXECUTABLE_ONLY>, &mut (*WORKER).snapshot);
    allow_few_calls();
    answer_boards()
}

/// Allows the control socket, and what a panic or a `HashMap` needs. Anything else raises SIGSYS.
fn allow_few_calls() {
    /// `sock_filter`: the code, the jumps if true and if false, and the operand.
    #[repr(C)]
    struct Instruction(u16, u8, u8, u32);
    #[repr(C)]
    struct Filter(u16, *const Instruction);
    const fn allow(call: SystemCall, jump: u8) -> Instruction {
        Instruction(BPF_JUMP_IF_EQUAL, jump, 0, call as u32)
    }
    static PROGRAM: [Instruction; 9] = [
        Instruction(BPF_LOAD, 0, 0, 0),
        allow(SystemCall::Sendto, 6),
        allow(SystemCall::Recvfrom, 5),
        allow(SystemCall::Getrandom, 4),
        allow(SystemCall::Gettid, 3),
        allow(SystemCall::Futex, 2),
        allow(SystemCall::ExitGroup, 1),
        Instruction(BPF_RETURN, 0, 0, SECCOMP_RET_TRAP),
        Instruction(BPF_RETURN, 0, 0, SECCOMP_RET_ALLOW),
    ];
    let filter: Filter = Filter(PROGRAM.len() as u16, PROGRAM.as_ptr());
    // SAFETY: these only restrict the process, and the kernel copies the filter.
    unsafe {
        must!(Prctl, PR_SET_DUMPABLE, 0, 0, 0, 0); // dying is routine here
        must!(Prctl, PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        must!(Prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &raw const filter, 0, 0);
    }
}

/// # Safety
/// `WORKER` is set, and no board is under way.
unsafe extern "C" fn answer_boards() -> ! {
    loop {
        (*WORKER).next_board();
        let status: i32 = __real_main((*WORKER).argc, (*WORKER).argv);
        (*WORKER).finish_board(status & STATUS_BITS);
    }
}

/// Defines a `--wrap` function, which calls the real one unless the worker is in this mode.
macro_rules! wrap {
    ($($wrap:ident, $real:ident ($($name:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        /// # Safety
        /// The caller keeps the contract of libc's function of this name.
        #[no_mangle]
        unsafe extern "C" fn $wrap($($name: $type),*) -> $result {
            unsafe extern "C" { fn $real($($name: $type),*) -> $result; }
            if WORKER.is_null() { return $real($($name),*) }
            $body
        }
    )*};
}

wrap! {
    __wrap_read, __real_read(file: i32, to: Ptr, most: usize) -> usize {
        if file != STDIN { give_up() }
        let count: usize = most.min((*WORKER).unread());
        copy_nonoverlapping((*WORKER).input, to, count);
        (*WORKER).input = (*WORKER).input.add(count);
        count
    }
    __wrap_write, __real_write(file: i32, from: Ptr, count: usize) -> usize {
        if file == STDERR { return count }
        let (output, room): (Ptr, usize) = (*WORKER).room();
        if file != STDOUT || count > room { give_up() }
        copy_nonoverlapping(from, output, count);
        (*WORKER).printed += count;
        count
    }
    __wrap_exit, __real_exit(status: i32) -> ! {
        (*WORKER).finish_board(status & STATUS_BITS);
        core::arch::asm!("mov rsp, {}", "call {}", in(reg) STACK, sym answer_boards, options(noreturn))
    }

    // std's start-up: skip the system calls, and report a SIGSEGV handler so that it adds none.
    __wrap_poll, __real_poll(files: Ptr, count: usize, wait: i32) -> i32 { 0 }
    __wrap_signal, __real_signal(signal: i32, handler: usize) -> usize { 0 }
    __wrap_pthread_getattr_np, __real_pthread_getattr_np(thread: usize, to: Ptr) -> i32 { 1 }
    __wrap_sigaction, __real_sigaction(signal: i32, new: Ptr, old: *mut usize) -> i32 {
        if old.is_null() { give_up() }
        old.write(SIG_IGN);
        0
    }

    // These keep state inside libc, which the snapshot does not cover.
    __wrap_setenv, __real_setenv(name: Ptr, value: Ptr, replace: i32) -> i32 { give_up() }
    __wrap_unsetenv, __real_unsetenv(name: *const c_char) -> i32 { give_up() }
    __wrap___cxa_thread_atexit_impl, __real___cxa_thread_atexit_impl(run: Ptr, on: Ptr, image: Ptr) -> i32 { give_up() }

    __wrap_malloc, __real_malloc(size: usize) -> Ptr { heap::allocate(size, heap::ALIGN) }
    __wrap_calloc, __real_calloc(count: usize, size: usize) -> Ptr {
        let block: Ptr = heap::allocate(count.saturating_mul(size), heap::ALIGN);
        write_bytes(block, 0, count * size);
        block
    }
    __wrap_posix_memalign, __real_posix_memalign(to: *mut Ptr, align: usize, size: usize) -> i32 {
        to.write(heap::allocate(size, align));
        0
    }
    __wrap_realloc, __real_realloc(old: Ptr, size: usize) -> Ptr { heap::grow(old, size) }
    __wrap_free, __real_free(block: Ptr) -> () {
        if !block.is_null() { heap::release(block) }
    }
}
