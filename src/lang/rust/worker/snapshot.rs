//! A copy of the process's writable memory from before the first board.

use core::ptr::copy_nonoverlapping;

use crate::system::*;

/// Past this much in one piece, a fresh process is cheaper than a copy.
const LARGEST_PIECE: usize = 4 << 20;
const PT_LOAD: u32 = 1;
const PT_TLS: u32 = 7;
const PT_GNU_RELRO: u32 = 0x6474_e552;
const PF_W: u32 = 2;

/// glibc's `dl_phdr_info`.
#[repr(C)]
pub struct Image {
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

/// Each piece's address, length and first contents. All zeros is an empty one.
#[repr(C)]
pub struct Snapshot([(Ptr, usize, Ptr); 32]);

unsafe extern "C" {
    /// Visits the executable and then each library, until `each` returns other than 0.
    pub fn dl_iterate_phdr(each: unsafe extern "C" fn(&Image, usize, &mut Snapshot) -> i32, to: &mut Snapshot) -> i32;
}

impl Snapshot {
    /// # Safety
    /// The `size` bytes at `at` stay mapped and writable.
    pub unsafe fn add(&mut self, at: Ptr, size: usize) {
        let Some(piece) = self.0.iter_mut().find(|piece| piece.0.is_null()) else { give_up() };
        if size > LARGEST_PIECE || at.is_null() {
            give_up()
        }
        *piece = (at, size, map(size + 1, PROT_READ_WRITE));
        copy_nonoverlapping(at, piece.2, size);
    }

    /// # Safety
    /// Nothing that will run again relies on what it wrote to these pieces since they were added.
    pub unsafe fn restore(&self) {
        for &(at, size, first) in self.0.iter().take_while(|piece| !piece.0.is_null()) {
            copy_nonoverlapping(first, at, size);
        }
    }
}

/// Adds an image's data, bss and thread-local block, and returns `STOP`.
///
/// # Safety
/// Only `dl_iterate_phdr` calls it, so the image is a loaded one.
pub unsafe extern "C" fn add_image<const STOP: i32>(image: &Image, _: usize, snapshot: &mut Snapshot) -> i32 {
    let segments: &[Segment] = core::slice::from_raw_parts(image.segments, image.count.into());
    let read_only_end: usize = segments.iter().find(|s| s.kind == PT_GNU_RELRO).map_or(0, |s| s.address + s.size);
    for segment in segments {
        let (start, end): (usize, usize) = (segment.address.max(read_only_end), segment.address + segment.size);
        if segment.kind == PT_TLS {
            snapshot.add(image.thread_locals, segment.size);
        } else if segment.kind == PT_LOAD && segment.flags & PF_W != 0 && start < end {
            snapshot.add((image.base + start) as Ptr, end - start);
        }
    }
    STOP
}

pub const EXECUTABLE_ONLY: i32 = 1;
pub const LIBRARIES_TOO: i32 = 0;
