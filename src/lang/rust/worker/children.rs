//! `child` mode: runs `main` in a child process that borrows the worker's memory, with a real file as stdin, a real
//! pipe as stdout and nothing wrapped. Afterwards it puts back the libraries' memory too, and unmaps whatever the
//! child mapped. Unlike a fork, this faults no pages in again.

use crate::batch::Worker;
use crate::snapshot::{LIBRARIES_TOO, add_image, dl_iterate_phdr};
use crate::system::*;

const O_WRONLY: usize = 1;
const O_NONBLOCK: usize = 0o4000;
const CLONE_VM_VFORK_SIGCHLD: i32 = 0x100 | 0x4000 | 17;
const PR_SET_PDEATHSIG: usize = 1;
const SIGKILL: usize = 9;
/// The start of glibc's record of the main thread, which holds all that a program can change.
const THREAD_RECORD: usize = 2048;
/// Half of a pipe. Nobody reads while the child runs, so more than this may have been cut.
const MOST_PIPED: usize = 32 << 10;
/// Mappings grow downwards, so a child's all lie in the `UNMAPPED` bytes below one that is too large for any gap.
const FLOOR_SIZE: usize = 1 << 30;
const UNMAPPED: usize = 1 << 40;

/// glibc's `mallinfo`: the first figure is the size of the heap.
#[repr(C)]
struct HeapFigures(i32, [i32; 9]);

/// The worker, and the pipe's end that becomes the child's stdout.
#[repr(C)]
struct Child<'a>(&'a Worker, i32);

unsafe extern "C" {
    fn clone(run: unsafe extern "C" fn(&Child) -> i32, stack: usize, flags: i32, child: &Child) -> i32;
    fn mallinfo() -> HeapFigures;
    fn __real_exit(status: i32) -> !;
}

/// # Safety
/// `main` has not run, and stderr is a file that caddie lends for the boards.
pub unsafe fn serve(worker: &'static mut Worker) -> ! {
    let mut pipe: [i32; 2] = [0; 2];
    must!(Dup2, STDERR, STDIN);
    must!(Dup2, must!(Open, c"/dev/null".as_ptr(), O_WRONLY), STDERR);
    must!(Pipe2, &raw mut pipe, O_NONBLOCK);
    if mallinfo().0 != 0 {
        give_up()
    }
    let thread: Ptr;
    core::arch::asm!("mov {}, fs:0", out(reg) thread);
    worker.snapshot.add(thread, THREAD_RECORD);
    dl_iterate_phdr(add_image::<LIBRARIES_TOO>, &mut worker.snapshot);
    let empty_heap: usize = must!(Brk, 0);
    let floor: usize = map(FLOOR_SIZE, PROT_NONE) as usize;
    loop {
        worker.next_board();
        must!(Pwrite, STDIN, worker.input, worker.unread(), 0);
        must!(Ftruncate, STDIN, worker.unread());
        must!(Lseek, STDIN, 0, 0);
        let child: i32 = clone(run_child, stack_pointer() - PAGE, CLONE_VM_VFORK_SIGCHLD, &Child(worker, pipe[1]));
        let mut status: i32 = 0;
        if child < 0 || must!(Wait4, child, &raw mut status, 0, 0) == 0 {
            give_up()
        }
        let (output, room): (Ptr, usize) = worker.room();
        worker.printed =
            syscall(SystemCall::Read as isize, pipe[0] as usize, output, room.min(MOST_PIPED)).max(0) as usize;
        if worker.printed == room.min(MOST_PIPED) {
            give_up()
        }
        must!(Munmap, floor - UNMAPPED, UNMAPPED);
        must!(Brk, empty_heap);
        worker.finish_board(status);
    }
}

/// # Safety
/// Only `clone` calls it, and the worker, whose memory and stack it shares, sleeps until it ends.
unsafe extern "C" fn run_child(&Child(worker, output): &Child) -> i32 {
    must!(Prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    must!(Dup2, output, STDOUT);
    must!(Close, worker.control);
    __real_exit(__real_main(worker.argc, worker.argv))
}
