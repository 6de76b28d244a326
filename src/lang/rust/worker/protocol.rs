// The layout of the file that caddie and a worker share. Both include this.
//
// Four header words come first. A board is its length and its bytes; an answer is its length, its
// exit status and its bytes. Each record is padded to a whole word. One byte on the control socket
// hands the file to the other side.

/// Header word: the boards in this batch.
const COUNT: usize = 0;
/// Header word: the most that one board may print.
const MOST_OUTPUT: usize = 1;
/// Header word: the boards answered so far.
const DONE: usize = 2;
/// Header word: the bytes of answers so far.
const USED: usize = 3;

const BOARDS_AT: usize = 32;
const ANSWERS_AT: usize = 1 << 20;
const ANSWERS_SIZE: usize = 2 << 20;
const SHARED_SIZE: usize = ANSWERS_AT + ANSWERS_SIZE;

const fn padded(length: usize) -> usize {
    (length + 7) & !7
}
