//! Finding an entry of the bank by its values.
//!
//! Lists of values are told apart by a digest of 64 bits alone, so that a look-up reads one place in memory. A general
//! table cannot start many such reads at once, which is most of the time that a bank takes.

use super::ResultType;

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub(super) digest: u64,
    pub(super) entry: u32,
    /// 0 in a slot that is free.
    pub(super) length: u8,
    pub(super) precedence: u8,
}

#[derive(Default)]
pub(super) struct Index {
    slots: Vec<Slot>,
}

pub(super) fn digest(values: &[f64], kind: ResultType) -> u64 {
    let each = values.iter().zip(1u64..).map(|(value, row)| {
        let product = u128::from(value.to_bits() ^ row.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * 0xd6e8_feb8_6659_fd93;
        (product >> 64) as u64 ^ product as u64
    });
    each.fold(kind as u64, u64::wrapping_add)
}

impl Index {
    /// Makes room for so many entries, if it has none for the fewer that are `needed` now.
    pub(super) fn reserve(&mut self, needed: usize, expected: usize) {
        if needed * 4 > self.slots.len() * 3 {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); expected.max(needed) * 3 / 2 + 1]);
            old.into_iter().filter(|slot| slot.length > 0).for_each(|slot| _ = self.insert(slot));
        }
    }

    fn home(&self, digest: u64) -> usize {
        ((u128::from(digest) * self.slots.len() as u128) >> 64) as usize
    }

    /// Starts to fetch their slots, all at once.
    pub(super) fn warm(&self, digests: &[u64]) {
        std::hint::black_box(digests.iter().fold(0, |all, &digest| all | self.slots[self.home(digest)].length));
    }

    /// The place of an entry that is no longer and binds no less tightly, or else of the first free slot.
    fn probe(&self, digest: u64, length: usize, precedence: u8) -> usize {
        let serves =
            |slot: &Slot| slot.digest == digest && usize::from(slot.length) <= length && slot.precedence >= precedence;
        let mut at = self.home(digest);
        while self.slots[at].length > 0 && !serves(&self.slots[at]) {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        at
    }

    pub(super) fn find(&self, digest: u64, length: usize, precedence: u8) -> Option<u32> {
        let slot = self.slots[self.probe(digest, length, precedence)];
        (slot.length > 0).then_some(slot.entry)
    }

    /// Says whether it was added, which it is not if another serves as well.
    pub(super) fn insert(&mut self, slot: Slot) -> bool {
        let at = self.probe(slot.digest, slot.length.into(), slot.precedence);
        let is_new = self.slots[at].length == 0;
        if is_new {
            self.slots[at] = slot;
        }
        is_new
    }
}
