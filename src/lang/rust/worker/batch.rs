//! Takes boards from the file shared with caddie, and puts answers there. `protocol.rs` has the layout.

use crate::snapshot::Snapshot;
use crate::*;

/// The words before an answer's output: its length and its exit status.
const ANSWER_HEAD: usize = 2 * size_of::<usize>();

/// What lasts from board to board. It lives in its own mapping, outside the snapshot.
pub struct Worker {
    pub argc: i32,
    pub argv: Ptr,
    pub control: i32,
    shared: *mut usize,
    /// The next unread byte of the current board, and the end of that board.
    pub input: Ptr,
    input_end: Ptr,
    /// Where the current answer's record starts, and how much it has printed.
    answer: *mut usize,
    pub printed: usize,
    pub snapshot: Snapshot,
}

impl Worker {
    /// # Safety
    /// Stdin is the control socket and stdout the shared file, in which caddie keeps to `protocol.rs`. Every method
    /// relies on that.
    pub unsafe fn open(argc: i32, argv: Ptr) -> &'static mut Worker {
        let worker: &mut Worker = &mut *map(size_of::<Worker>(), PROT_READ_WRITE).cast();
        (worker.argc, worker.argv) = (argc, argv);
        worker.control = must!(Dup, STDIN) as i32;
        worker.shared = must!(Mmap, 0, SHARED_SIZE, PROT_READ_WRITE, MAP_SHARED, STDOUT, 0) as *mut usize;
        worker
    }

    fn header(&self, field: usize) -> usize {
        // SAFETY: each field is a word at the start of the mapping.
        unsafe { self.shared.add(field).read() }
    }

    /// Moves to the next board, waiting for a batch if this one is done or the answers are full.
    ///
    /// # Safety
    /// The last board is finished, so the header counts it.
    pub unsafe fn next_board(&mut self) {
        let is_full: bool = self.header(USED) + self.header(MOST_OUTPUT) + 2 * ANSWER_HEAD > ANSWERS_SIZE;
        if is_full || self.header(DONE) == self.header(COUNT) {
            let mut byte: u8 = 0;
            must!(Sendto, self.control, &raw const byte, 1, 0, 0, 0);
            if must!(Recvfrom, self.control, &raw mut byte, 1, 0, 0, 0) == 0 {
                give_up()
            }
            self.input_end = self.shared.byte_add(BOARDS_AT).cast();
        }
        let record: *mut usize = padded(self.input_end as usize) as *mut usize;
        self.input = record.add(1).cast();
        self.input_end = self.input.add(record.read());
        self.answer = self.shared.byte_add(ANSWERS_AT + self.header(USED));
        self.printed = 0;
    }

    pub fn unread(&self) -> usize {
        self.input_end as usize - self.input as usize
    }

    /// Where the next output goes, and how much of it may.
    pub fn room(&self) -> (Ptr, usize) {
        (self.answer.wrapping_byte_add(ANSWER_HEAD + self.printed).cast(), self.header(MOST_OUTPUT) - self.printed)
    }

    /// Puts the snapshot back, and publishes the answer.
    ///
    /// # Safety
    /// It follows `next_board`, and the solution has ended.
    pub unsafe fn finish_board(&mut self, status: i32) {
        self.snapshot.restore();
        self.answer.write(self.printed);
        self.answer.add(1).write(status as usize);
        self.shared.add(USED).write_volatile(self.header(USED) + ANSWER_HEAD + padded(self.printed));
        self.shared.add(DONE).write_volatile(self.header(DONE) + 1);
    }
}
