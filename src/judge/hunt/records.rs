//! The record holders of a search: for each measure, the most extreme input within each length.
//!
//! The short ones are there for slow solutions, which may break on a hundred of something and
//! have no time for four thousand.

use std::sync::Arc;

use itertools::Itertools;

use crate::input::{Input, LENGTHS};

const CLASSES: usize = LENGTHS.len() + 1;
/// The classes take turns in this order, so that the longest have half of the turns after the first few.
const TURNS: [usize; 8] = [0, 1, 3, 3, 2, 3, 0, 1];

pub(super) struct Measured {
    pub(super) input: Input,
    pub(super) measures: Vec<i64>,
}

/// For each class of length, the holder of each measure's record, if any input was above 0.
#[derive(Default)]
pub(super) struct Records([Vec<Option<Arc<Measured>>>; CLASSES]);

fn class_of(input: &Input) -> usize {
    LENGTHS.partition_point(|&length| length < input.text.len())
}

impl Records {
    /// A tie goes to the shorter and then to the newer, which lets the search drift across a plateau.
    pub(super) fn offer(&mut self, entry: Measured) {
        let entry = Arc::new(entry);
        for holders in &mut self.0[class_of(&entry.input)..] {
            holders.resize(holders.len().max(entry.measures.len()), None);
            for (measure, (holder, &value)) in holders.iter_mut().zip(&entry.measures).enumerate() {
                let beats = |old: &Arc<Measured>| {
                    (value, old.input.text.len()) >= (old.measures[measure], entry.input.text.len())
                };
                if value > 0 && holder.as_ref().is_none_or(beats) {
                    *holder = Some(entry.clone());
                }
            }
        }
    }

    /// Each holder, once for each record that it holds in its own class.
    pub(super) fn holders(&self) -> Vec<&Input> {
        (0..CLASSES).flat_map(|class| self.of_class(class)).map(|(_, holder)| &holder.input).collect()
    }

    /// The measures whose record in this class takes its length, with their holders.
    fn of_class(&self, class: usize) -> impl Iterator<Item = (usize, &Measured)> {
        let held = self.0[class].iter().enumerate().filter_map(|(measure, holder)| Some((measure, holder.as_deref()?)));
        held.filter(move |(_, holder)| class_of(&holder.input) == class)
    }

    /// Each holder once, the most telling first.
    pub(super) fn most_telling(&self) -> Vec<Input> {
        let mut ranked: Vec<_> = (0..CLASSES).map(|class| self.ranked(class).into_iter()).collect();
        let count = ranked.iter().map(ExactSizeIterator::len).sum();
        TURNS.iter().cycle().filter_map(|&class| ranked[class].next()).take(count).cloned().collect()
    }

    /// In the order of the measures, but one that an earlier input all but equals waits until the end.
    fn ranked(&self, class: usize) -> Vec<&Input> {
        let (mut ranked, mut later): (Vec<&Measured>, _) = (Vec::new(), Vec::new());
        for (measure, holder) in self.of_class(class) {
            let record = holder.measures[measure];
            let is_near = |earlier: &&Measured| earlier.measures[measure] >= record - record / 100;
            if ranked.iter().any(is_near) { &mut later } else { &mut ranked }.push(holder);
        }
        ranked.into_iter().chain(later).map(|holder| &holder.input).unique_by(|input| &input.text).collect()
    }
}
