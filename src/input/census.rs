//! Every legal input of a hole that has few, so that a hunt can try each once and then stop.

use std::collections::HashMap;

use itertools::Itertools;
use parking_lot::Mutex;

use super::Input;
use super::dice::Dice;

/// More inputs than this are not listed: it would take longer than a quick hunt does.
pub(super) const MOST: usize = 100_000;
/// So many of the usual draws set the order of the first inputs, which is as many as a quick hunt tries.
const TELLING: usize = 4000;

pub(super) struct Census {
    inputs: Vec<Input>,
    /// For each seed, the places of the inputs in the order in which they are drawn.
    orders: Mutex<HashMap<u64, Vec<usize>>>,
}

impl Census {
    pub(super) fn new(all: impl Iterator<Item = Input>) -> Option<Census> {
        let inputs = all.unique_by(|input| input.text.clone()).take(MOST + 1).collect_vec();
        (1..=MOST).contains(&inputs.len()).then(|| Census { inputs, orders: Mutex::default() })
    }

    pub(super) fn count(&self) -> u64 {
        self.inputs.len() as u64
    }

    /// First those that `usual` draws, as they are the most telling, and then the others shuffled.
    pub(super) fn nth(&self, seed: u64, number: u64, usual: impl Fn(u64) -> Option<Input>) -> Option<Input> {
        let order = || {
            let places: HashMap<&[u8], usize> = self.inputs.iter().map(|input| &input.text[..]).zip(0..).collect();
            let drawn = (0..TELLING.min(4 * places.len()) as u64).filter_map(usual);
            let mut all = (0..places.len()).collect_vec();
            Dice::new(seed, u64::MAX).shuffle(&mut all);
            drawn.filter_map(|input| places.get(&input.text[..]).copied()).chain(all).unique().collect()
        };
        let place = *self.orders.lock().entry(seed).or_insert_with(order).get(usize::try_from(number).ok()?)?;
        Some(self.inputs[place].clone())
    }
}
