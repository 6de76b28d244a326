//! The heap of `loop` mode: blocks of a power of two, each after a word that holds the exponent. Its books are statics,
//! so restoring the snapshot empties it.

use core::ptr::{copy_nonoverlapping, null_mut};

use crate::system::*;

const SIZE: usize = 64 << 20;
/// What `malloc` promises. It is also the smallest block, and the room before each.
pub const ALIGN: usize = 16;

static mut START: Ptr = null_mut();
static mut USED: usize = 0;
/// For each exponent, a list linked through the blocks' first words.
static mut FREE: [Ptr; 32] = [null_mut(); 32];

/// # Safety
/// It is called once, before the snapshot is taken.
pub unsafe fn start() {
    START = map(SIZE, PROT_READ_WRITE);
}

fn free_list(exponent: usize) -> *mut Ptr {
    (&raw mut FREE).cast::<Ptr>().wrapping_add(exponent)
}

/// # Safety
/// The heap has started, and `align` is a power of two.
pub unsafe fn allocate(size: usize, align: usize) -> Ptr {
    if size > SIZE || align > PAGE {
        give_up()
    }
    let exponent: usize = size.max(ALIGN).next_power_of_two().trailing_zeros() as usize;
    let reused: Ptr = free_list(exponent).read();
    if align <= ALIGN && !reused.is_null() {
        free_list(exponent).write(reused.cast::<Ptr>().read());
        return reused;
    }
    let offset: usize = (USED + ALIGN + align - 1) & !(align - 1);
    USED = offset + (1 << exponent);
    if USED > SIZE {
        give_up()
    }
    START.add(offset).cast::<usize>().sub(1).write(exponent);
    START.add(offset)
}

/// # Safety
/// A block inside this heap came from `allocate`, and is not yet released. Any other ends the worker.
unsafe fn exponent_of(block: Ptr) -> usize {
    if (block as usize).wrapping_sub(START as usize) >= SIZE {
        give_up()
    }
    block.cast::<usize>().sub(1).read()
}

/// # Safety
/// As for `release`.
pub unsafe fn grow(old: Ptr, size: usize) -> Ptr {
    let had: usize = 1 << exponent_of(old);
    if size <= had {
        return old;
    }
    let new: Ptr = allocate(size, ALIGN);
    copy_nonoverlapping(old, new, had);
    release(old);
    new
}

/// # Safety
/// As for `exponent_of`, and the block is not used again.
pub unsafe fn release(block: Ptr) {
    let list: *mut Ptr = free_list(exponent_of(block));
    block.cast::<Ptr>().write(list.read());
    list.write(block);
}
