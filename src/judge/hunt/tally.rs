//! Counting what a hunt has tried, so that the cores do not change the count.

use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasher;

use super::stats::HuntStats;
use crate::input::Input;
use crate::input::grid::Size;

/// More batches than pass while one core confirms a failure.
const RECENT: usize = 1 << 16;

/// Up to so many different values are told apart.
const MOST_DISTINCT: usize = 20_000;

pub(super) struct Tally {
    pub(super) stats: HuntStats,
    /// Whether the solution was let off an input that the reference answers.
    pub(super) has_excused: bool,
    /// The first number of each recent run of passes, and their count.
    recent: VecDeque<(u64, u64)>,
    /// The hashes of the values that have passed, while they are few.
    seen: HashSet<u64>,
}

impl Tally {
    pub(super) fn new(stats: HuntStats) -> Tally {
        Tally { stats, has_excused: false, recent: VecDeque::new(), seen: HashSet::new() }
    }

    pub(super) fn count<'i>(&mut self, first: u64, passed: impl Iterator<Item = &'i Input> + Clone) {
        let count = passed.clone().count() as u64;
        self.stats.boards += count;
        self.recent.truncate(RECENT);
        self.recent.push_front((first, count));
        for (input, arguments) in passed.clone().filter_map(|input| Some((input, input.arguments()?))) {
            self.stats.spans.resize(arguments.len().max(self.stats.spans.len()), Default::default());
            self.stats.spans.iter_mut().zip(arguments).for_each(|(span, argument)| span.widen(argument));
            if self.seen.len() < MOST_DISTINCT {
                self.seen.insert(self.seen.hasher().hash_one(&input.text));
            }
        }
        let measure = |board: &Input| (board.size(), board.grid().map(|grid| grid.size()));
        let order = |&(cells, size): &(usize, Option<Size>)| (cells, size.map(|size| size.columns));
        self.stats.largest = passed.map(measure).chain([self.stats.largest]).max_by_key(order).unwrap_or_default();
    }

    pub(super) fn distinct(&self) -> Option<u64> {
        (1..MOST_DISTINCT).contains(&self.seen.len()).then_some(self.seen.len() as u64)
    }

    /// Counts the failure at this number, and nothing that other cores passed beyond it.
    pub(super) fn end_at(&mut self, number: u64) {
        let beyond: u64 = self.recent.iter().filter(|&&(first, _)| first > number).map(|(_, count)| count).sum();
        self.stats.boards = (self.stats.boards - beyond).min(number) + 1;
    }
}
