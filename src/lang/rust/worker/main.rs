//! The worker of the fast path: an object linked into a solution with `--wrap`.
//!
//! It is dormant, and passes every call through, unless `CADDIE_WORKER` is set. Then it never returns from `main`, and
//! answers batches of boards in one of two modes, `loop` (`looping.rs`) or `child` (`children.rs`).
//!
//! It is `no_std`, and calls nothing in `core` that can panic, so rustc alone builds it and it needs no symbol but
//! libc's. For x86-64 Linux with glibc. Everything here runs on the process's only thread.
#![no_std]
// C only hands our own types back to us, and `exit` is wrapped by the same macro as functions that return.
#![allow(improper_ctypes, unreachable_code)]

#[macro_use]
mod system;
mod batch;
mod children;
mod heap;
mod looping;
mod snapshot;

use system::*;

include!("protocol.rs");

/// # Safety
/// Only libc's start-up calls it, with the process's real arguments.
#[no_mangle]
unsafe extern "C" fn __wrap_main(argc: i32, argv: Ptr) -> i32 {
    let mode: Ptr = getenv(c"CADDIE_WORKER".as_ptr());
    if mode.is_null() {
        return __real_main(argc, argv);
    }
    let serve = if *mode == b'c' { children::serve } else { looping::serve };
    __real_unsetenv(c"CADDIE_WORKER".as_ptr());
    serve(batch::Worker::open(argc, argv))
}
