//! Which input has which number: drawn ones, with the extremes and their mutants in between.

use anyhow::Result;

use super::extremes::Extremes;
use crate::input::dice::Dice;
use crate::input::{Domain, Input};

/// So many drawn inputs come first, which is all that most mistakes need.
const OPENING: u64 = 8;
/// Then every other number is a slot for the search, so many times, and after that one in so many.
const EARLY_SLOTS: u64 = 144;
const LATER_PERIOD: u64 = 32;
/// The first stage's extremes all have lower numbers.
pub(super) const EARLY: u64 = OPENING + 2 * EARLY_SLOTS;
/// The slots for what each later stage adds. Those that are left over take mutants.
const STAGE_SLOTS: [std::ops::Range<u64>; 2] = [160..224, 1024..1120];

#[derive(Debug, PartialEq)]
enum Provenance {
    Draw(u64),
    Slot(u64),
}

impl Provenance {
    /// The draws keep their order, and none is lost.
    fn of(number: u64) -> Provenance {
        let Some(past) = number.checked_sub(OPENING) else { return Provenance::Draw(number) };
        let (past, period, before) = match past.checked_sub(2 * EARLY_SLOTS) {
            None => (past, 2, 0),
            Some(past) => (past, LATER_PERIOD, EARLY_SLOTS),
        };
        let slot = before + past / period;
        if past % period == period - 1 { Provenance::Slot(slot) } else { Provenance::Draw(number - slot) }
    }
}

pub(super) struct Supply<'a> {
    pub(super) domain: &'a dyn Domain,
    pub(super) seed: u64,
    pub(super) extremes: Extremes<'a>,
}

impl Supply<'_> {
    /// None for the slots of a stage that was given up: a number must not stand for two inputs.
    pub(super) fn input(&self, number: u64) -> Result<Option<Input>> {
        let first = &self.extremes.first;
        let is_only_drawn = first.is_empty() || self.domain.count().is_some();
        let slot = match if is_only_drawn { Provenance::Draw(number) } else { Provenance::of(number) } {
            Provenance::Draw(number) => return self.domain.draw(self.seed, number).map(Some),
            Provenance::Slot(slot) => slot,
        };
        let extreme = match (1..).zip(STAGE_SLOTS).find(|(_, slots)| slots.contains(&slot)) {
            None => first.get(slot as usize).filter(|_| slot < STAGE_SLOTS[0].start),
            Some((stage, slots)) => match self.extremes.added_by(stage)? {
                None => return Ok(None),
                Some(added) => added.get((slot - slots.start) as usize).copied(),
            },
        };
        let mutant = || {
            let mut dice = Dice::new(self.seed, number | 1 << 62);
            let [parent, other] = [(); 2].map(|()| &first[dice.below(first.len())]);
            self.domain.mutate(parent, other, &mut dice)
        };
        let found = extreme.cloned().or_else(mutant);
        found.map_or_else(|| self.domain.draw(!self.seed, number), Ok).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_draw_and_every_slot_has_one_number() {
        let (mut draws, mut slots) = (0.., 0..);
        for number in 0..2000 {
            match Provenance::of(number) {
                Provenance::Draw(draw) => assert_eq!(Some(draw), draws.next()),
                Provenance::Slot(slot) => assert_eq!(Some(slot), slots.next()),
            }
        }
        assert_eq!(slots.next(), Some(EARLY_SLOTS + 53));
    }
}
