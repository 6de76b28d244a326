//! The worker of the fast path: an object linked into a solution with `--wrap`.
//!
//! It is dormant, and passes every call through, unless `CADDIE_WORKER` is set. Then it never
//! returns from `main`, and answers batches of boards in one of two ways:
//!
//! - `loop`: call the real `main` once a board, with stdin, stdout and the heap in memory, and put
//!   the executable's writable memory back afterwards. A seccomp allowlist kills the worker at any
//!   other system call, so it dies rather than differs from a fresh process.
//! - `child`: run `main` in a child process that borrows the worker's memory, with a real file as
//!   stdin, a real pipe as stdout and nothing wrapped. Afterwards put back the libraries' memory
//!   too, and unmap whatever the child mapped. Unlike a fork, this faults no pages in again.
//!
//! It is `no_std`, and calls nothing in `core` that can panic, so rustc alone builds it and it
//! needs no symbol but libc's. For x86-64 Linux with glibc. `run/fast.rs` is the other end.
#![no_std]

use core::ptr::{copy_nonoverlapping, null_mut, write_bytes};

include!("protocol.rs");

const CONTROL: i32 = 0;
const SHARED: i32 = 1;
/// Past this much writable memory, a fresh process is cheaper than a copy.
const MOST_STATE: usize = 4 << 20;
const HEAP: usize = 64 << 20;

type Ptr = *mut u8;

unsafe extern "C" {
    fn __real_main(argc: i32, argv: Ptr) -> i32;
    fn getenv(name: *const u8) -> Ptr;
    fn __real_unsetenv(name: *const u8) -> i32;
    fn syscall(number: isize, ...) -> isize;
    fn clone(run: unsafe extern "C" fn(&Worker) -> i32, stack: usize, flags: i32, worker: &Worker) -> i32;
    fn __real_exit(status: i32) -> !;
    fn mallinfo() -> HeapFigures;
    fn _exit(status: i32) -> !;
    fn dl_iterate_phdr(each: unsafe extern "C" fn(&Image, usize, &mut Worker) -> i32, worker: &mut Worker) -> i32;
}

/// System call numbers.
mod call {
    pub const READ: isize = 0;
    pub const OPEN: isize = 2;
    pub const CLOSE: isize = 3;
    pub const LSEEK: isize = 8;
    pub const MMAP: isize = 9;
    pub const MUNMAP: isize = 11;
    pub const BRK: isize = 12;
    pub const PWRITE: isize = 18;
    pub const DUP: isize = 32;
    pub const DUP2: isize = 33;
    pub const SENDTO: isize = 44;
    pub const RECVFROM: isize = 45;
    pub const WAIT4: isize = 61;
    pub const FTRUNCATE: isize = 77;
    pub const PRCTL: isize = 157;
    pub const GETTID: isize = 186;
    pub const FUTEX: isize = 202;
    pub const EXIT_GROUP: isize = 231;
    pub const PIPE2: isize = 293;
    pub const GETRANDOM: isize = 318;
}

/// A system call that must work. If it does not, the host falls back to a slower path.
macro_rules! must {
    ($call:ident $(, $argument:expr)*) => {{
        let result: isize = syscall(call::$call $(, $argument as usize)*);
        if result < 0 { give_up() }
        result as usize
    }};
}

unsafe fn give_up() -> ! {
    _exit(1)
}

/// What lasts from board to board. It lives in its own mapping, outside the snapshot.
struct Worker {
    argc: i32,
    argv: Ptr,
    control: i32,
    shared: *mut usize,
    /// The next unread byte of the current board, and the end of that board.
    input: Ptr,
    input_end: Ptr,
    /// Where the current answer's record starts, and how much it has printed.
    answer: *mut usize,
    printed: usize,
    /// The stack pointer that `exit` returns to.
    stack: usize,
    /// Each piece of writable memory: its address, its length, its first contents.
    pieces: [(Ptr, usize, Ptr); 32],
    heap: Ptr,
    /// In `child` mode, the two ends of the child's stdout.
    pipe: [i32; 2],
}

/// Set only in `loop` mode: this is what wakes the wrappers below.
static mut SNAPSHOT: *mut Worker = null_mut();

impl Worker {
    unsafe fn header(&self, field: usize) -> *mut usize {
        self.shared.add(field)
    }

    /// Moves to the next board, waiting for a batch if this one is done or the answers are full.
    unsafe fn next_board(&mut self) {
        let answers: Ptr = self.shared.cast::<u8>().add(ANSWERS_AT);
        let used: usize = self.header(USED).read();
        let full: bool = used + self.header(MOST_OUTPUT).read() + 32 > ANSWERS_SIZE;
        if full || self.header(DONE).read() == self.header(COUNT).read() {
            let mut byte: u8 = 0;
            must!(SENDTO, self.control, &raw const byte, 1, 0, 0, 0);
            if must!(RECVFROM, self.control, &raw mut byte, 1, 0, 0, 0) == 0 {
                give_up()
            }
            self.input_end = self.shared.cast::<u8>().add(BOARDS_AT);
        }
        let record: *mut usize = padded(self.input_end as usize) as *mut usize;
        self.input = record.add(1).cast();
        self.input_end = self.input.add(record.read());
        self.answer = answers.add(self.header(USED).read()).cast();
        self.printed = 0;
    }

    unsafe fn output(&self) -> Ptr {
        self.answer.add(2).cast::<u8>().add(self.printed)
    }

    unsafe fn room(&self) -> usize {
        self.header(MOST_OUTPUT).read() - self.printed
    }

    unsafe fn remember(&mut self, at: Ptr, size: usize) {
        let Some(piece) = self.pieces.iter_mut().find(|piece| piece.0.is_null()) else { give_up() };
        if size > MOST_STATE || at.is_null() {
            give_up()
        }
        *piece = (at, size, private_memory(size + 1));
        copy_nonoverlapping(at, piece.2, size);
    }

    /// Publishes the answer, and puts the remembered memory back.
    unsafe fn finish_board(&mut self, status: i32) {
        for &(at, size, first) in self.pieces.iter().take_while(|piece| !piece.0.is_null()) {
            copy_nonoverlapping(first, at, size);
        }
        self.answer.write(self.printed);
        self.answer.add(1).write(status as usize);
        let (used, done): (*mut usize, *mut usize) = (self.header(USED), self.header(DONE));
        used.write_volatile(used.read() + 16 + padded(self.printed));
        done.write_volatile(done.read() + 1);
    }
}

unsafe fn private_memory(size: usize) -> Ptr {
    must!(MMAP, 0, size, 3, 0x22, -1isize, 0) as Ptr
}

#[no_mangle]
unsafe extern "C" fn __wrap_main(argc: i32, argv: Ptr) -> i32 {
    let mode: Ptr = getenv(c"CADDIE_WORKER".as_ptr().cast());
    if mode.is_null() {
        return __real_main(argc, argv);
    }
    let in_children: bool = *mode == b'c';
    __real_unsetenv(c"CADDIE_WORKER".as_ptr().cast());
    let worker: &mut Worker = &mut *private_memory(size_of::<Worker>()).cast();
    (worker.argc, worker.argv) = (argc, argv);
    worker.control = must!(DUP, CONTROL) as i32;
    worker.shared = must!(MMAP, 0, SHARED_SIZE, 3, 1, SHARED, 0) as *mut usize;
    if in_children {
        serve_in_children(worker)
    }
    worker.heap = private_memory(HEAP);
    worker.stack = stack_pointer();
    SNAPSHOT = worker;
    dl_iterate_phdr(remember_image, worker);
    allow_few_calls();
    serve_in_a_loop()
}

#[inline(always)]
unsafe fn stack_pointer() -> usize {
    let at: usize;
    core::arch::asm!("mov {}, rsp", out(reg) at);
    at & !15
}

// ---- The snapshot ----

/// glibc's `dl_phdr_info`.
#[repr(C)]
struct Image {
    base: usize,
    name: Ptr,
    segments: *const Segment,
    count: u16,
    unused: [usize; 3],
    thread_locals: Ptr,
}

/// `Elf64_Phdr`.
#[repr(C)]
struct Segment {
    kind: u32,
    flags: u32,
    offset: usize,
    address: usize,
    unused: [usize; 2],
    size: usize,
    align: usize,
}

/// Remembers an image's data, bss and thread-local block. `loop` mode stops after the first image,
/// which is the executable.
unsafe extern "C" fn remember_image(image: &Image, _: usize, worker: &mut Worker) -> i32 {
    const LOAD: u32 = 1;
    const TLS: u32 = 7;
    const READ_ONLY_AFTER_START: u32 = 0x6474_e552;
    const WRITABLE: u32 = 2;
    let segments: &[Segment] = core::slice::from_raw_parts(image.segments, image.count.into());
    let frozen: Option<&Segment> = segments.iter().find(|s| s.kind == READ_ONLY_AFTER_START);
    let frozen_end: usize = frozen.map_or(0, |s| s.address + s.size);
    for segment in segments {
        let start: usize = segment.address.max(frozen_end);
        let end: usize = segment.address + segment.size;
        if segment.kind == TLS {
            worker.remember(image.thread_locals, segment.size);
        } else if segment.kind == LOAD && segment.flags & WRITABLE != 0 && start < end {
            worker.remember((image.base + start) as Ptr, end - start);
        }
    }
    !SNAPSHOT.is_null() as i32
}

// ---- `child` mode ----

/// glibc's `mallinfo`: the first figure is the size of the heap.
#[repr(C)]
struct HeapFigures(i32, [i32; 9]);

unsafe fn serve_in_children(worker: &mut Worker) -> ! {
    const NONBLOCK: usize = 0o4000;
    const SHARE_MEMORY_AND_WAIT: i32 = 0x100 | 0x4000 | 17;
    /// The start of glibc's record of the main thread, which holds all that a program can change.
    const THREAD_RECORD: usize = 2048;
    /// Half of a pipe. Nobody reads while the child runs, so more than this may have been cut.
    const MOST_PIPED: usize = 32 << 10;
    const UNMAPPED: usize = 1 << 40;

    // The host lends a file for the boards as stderr.
    must!(DUP2, 2, 0);
    must!(DUP2, must!(OPEN, c"/dev/null".as_ptr(), 1), 2);
    must!(PIPE2, &raw mut worker.pipe, NONBLOCK);
    if mallinfo().0 != 0 {
        give_up()
    }
    let thread: Ptr;
    core::arch::asm!("mov {}, fs:0", out(reg) thread);
    worker.remember(thread, THREAD_RECORD);
    dl_iterate_phdr(remember_image, worker);
    let empty_heap: usize = must!(BRK, 0);
    // Mappings grow downwards, so a child's all lie below this one, which fits in no gap.
    let floor: usize = must!(MMAP, 0, 1 << 30, 0, 0x22, -1isize, 0);
    loop {
        worker.next_board();
        let length: usize = worker.input_end as usize - worker.input as usize;
        must!(PWRITE, 0, worker.input, length, 0);
        must!(FTRUNCATE, 0, length);
        must!(LSEEK, 0, 0, 0);
        let child: i32 = clone(run_child, stack_pointer() - 4096, SHARE_MEMORY_AND_WAIT, worker);
        let mut status: i32 = 0;
        if child < 0 || must!(WAIT4, child, &raw mut status, 0, 0) == 0 {
            give_up()
        }
        let room: usize = worker.room().min(MOST_PIPED);
        worker.printed = syscall(call::READ, worker.pipe[0] as usize, worker.output(), room).max(0) as usize;
        if worker.printed == room {
            give_up()
        }
        must!(MUNMAP, floor - UNMAPPED, UNMAPPED);
        must!(BRK, empty_heap);
        worker.finish_board(status);
    }
}

unsafe extern "C" fn run_child(worker: &Worker) -> i32 {
    must!(PRCTL, 1, 9, 0, 0, 0); // die with the worker
    must!(DUP2, worker.pipe[1], 1);
    must!(CLOSE, worker.control);
    __real_exit(__real_main(worker.argc, worker.argv))
}

// ---- `loop` mode ----

/// Allows the control socket, and what a panic or a `HashMap` needs. Anything else raises SIGSYS.
unsafe fn allow_few_calls() {
    #[repr(C)]
    struct Instruction(u16, u8, u8, u32);
    #[repr(C)]
    struct Filter(u16, *const Instruction);
    const fn allow(number: isize, jump: u8) -> Instruction {
        Instruction(0x15, jump, 0, number as u32)
    }
    static PROGRAM: [Instruction; 9] = [
        Instruction(0x20, 0, 0, 0), // load the call's number
        allow(call::SENDTO, 6),
        allow(call::RECVFROM, 5),
        allow(call::GETRANDOM, 4),
        allow(call::GETTID, 3),
        allow(call::FUTEX, 2),
        allow(call::EXIT_GROUP, 1),
        Instruction(0x06, 0, 0, 0x0003_0000), // trap
        Instruction(0x06, 0, 0, 0x7fff_0000), // allow
    ];
    let filter: Filter = Filter(9, PROGRAM.as_ptr());
    must!(PRCTL, 4, 0, 0, 0, 0); // not dumpable: dying is routine here
    must!(PRCTL, 38, 1, 0, 0, 0); // no new privileges
    must!(PRCTL, 22, 2, &raw const filter, 0, 0); // seccomp filter
}

unsafe extern "C" fn serve_in_a_loop() -> ! {
    loop {
        (*SNAPSHOT).next_board();
        let status: i32 = __real_main((*SNAPSHOT).argc, (*SNAPSHOT).argv);
        (*SNAPSHOT).finish_board(status & 255);
    }
}

/// Defines a `--wrap` function, which calls the real one unless the worker is in `loop` mode.
macro_rules! wrap {
    ($($wrap:ident, $real:ident ($($name:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[no_mangle]
        unsafe extern "C" fn $wrap($($name: $type),*) -> $result {
            unsafe extern "C" { fn $real($($name: $type),*) -> $result; }
            if SNAPSHOT.is_null() { return $real($($name),*) }
            $body
        }
    )*};
}

wrap! {
    __wrap_read, __real_read(file: i32, to: Ptr, most: usize) -> usize {
        let worker: &mut Worker = &mut *SNAPSHOT;
        if file != 0 { give_up() }
        let count: usize = most.min(worker.input_end as usize - worker.input as usize);
        copy_nonoverlapping(worker.input, to, count);
        worker.input = worker.input.add(count);
        count
    }
    __wrap_write, __real_write(file: i32, from: Ptr, count: usize) -> usize {
        let worker: &mut Worker = &mut *SNAPSHOT;
        if file == 2 { return count }
        if file != 1 || count > worker.room() { give_up() }
        copy_nonoverlapping(from, worker.output(), count);
        worker.printed += count;
        count
    }
    __wrap_exit, __real_exit(status: i32) -> ! {
        (*SNAPSHOT).finish_board(status & 255);
        core::arch::asm!("mov rsp, {}", "call {}",
            in(reg) (*SNAPSHOT).stack, sym serve_in_a_loop, options(noreturn))
    }

    // std's start-up: skip the system calls, and report a SIGSEGV handler so that it adds none.
    __wrap_poll, __real_poll(files: Ptr, count: usize, wait: i32) -> i32 { 0 }
    __wrap_signal, __real_signal(signal: i32, handler: usize) -> usize { 0 }
    __wrap_pthread_getattr_np, __real_pthread_getattr_np(thread: usize, to: Ptr) -> i32 { 1 }
    __wrap_sigaction, __real_sigaction(signal: i32, new: Ptr, old: *mut usize) -> i32 {
        if old.is_null() { give_up() }
        old.write(1);
        0
    }

    // These keep state inside libc, which the snapshot does not cover.
    __wrap_setenv, __real_setenv(name: Ptr, value: Ptr, replace: i32) -> i32 { give_up() }
    __wrap_unsetenv, __real_unsetenv(name: *const u8) -> i32 { give_up() }
    __wrap___cxa_thread_atexit_impl, __real___cxa_thread_atexit_impl(run: Ptr, on: Ptr, image: Ptr) -> i32 { give_up() }

    __wrap_malloc, __real_malloc(size: usize) -> Ptr { allocate(size, 16) }
    __wrap_calloc, __real_calloc(count: usize, size: usize) -> Ptr {
        let block: Ptr = allocate(count.saturating_mul(size), 16);
        write_bytes(block, 0, count * size);
        block
    }
    __wrap_posix_memalign, __real_posix_memalign(to: *mut Ptr, align: usize, size: usize) -> i32 {
        to.write(allocate(size, align));
        0
    }
    __wrap_realloc, __real_realloc(old: Ptr, size: usize) -> Ptr {
        let had: usize = 1 << class_of(old);
        if size <= had { return old }
        let new: Ptr = allocate(size, 16);
        copy_nonoverlapping(old, new, had);
        release(old);
        new
    }
    __wrap_free, __real_free(block: Ptr) -> () {
        if !block.is_null() { release(block) }
    }
}

// The heap: blocks of a power of two, each after a word that holds the exponent. Its books are
// statics, so restoring the snapshot empties it.
static mut HEAP_USED: usize = 0;
static mut FREE_BLOCKS: [Ptr; 32] = [null_mut(); 32];

unsafe fn free_list(class: usize) -> *mut Ptr {
    (&raw mut FREE_BLOCKS).cast::<Ptr>().add(class)
}

unsafe fn allocate(size: usize, align: usize) -> Ptr {
    if size > HEAP || align > 4096 {
        give_up()
    }
    let class: usize = size.max(16).next_power_of_two().trailing_zeros() as usize;
    let reused: Ptr = free_list(class).read();
    if align <= 16 && !reused.is_null() {
        free_list(class).write(reused.cast::<Ptr>().read());
        return reused;
    }
    let start: usize = (HEAP_USED + 16 + align - 1) & !(align - 1);
    HEAP_USED = start + (1 << class);
    if HEAP_USED > HEAP {
        give_up()
    }
    let block: Ptr = (*SNAPSHOT).heap.add(start);
    block.cast::<usize>().sub(1).write(class);
    block
}

unsafe fn class_of(block: Ptr) -> usize {
    if (block as usize).wrapping_sub((*SNAPSHOT).heap as usize) >= HEAP {
        give_up()
    }
    block.cast::<usize>().sub(1).read()
}

unsafe fn release(block: Ptr) {
    let list: *mut Ptr = free_list(class_of(block));
    block.cast::<Ptr>().write(list.read());
    list.write(block);
}
