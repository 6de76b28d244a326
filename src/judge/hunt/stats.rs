//! What a hunt tried.

use std::collections::VecDeque;

use crate::input::Input;
use crate::input::grid::Size;

/// A pass on fewer inputs than this says little.
const FEW: u64 = 1000;
/// More batches than pass while one core confirms a failure.
const RECENT: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct HuntStats {
    pub(crate) boards: u64,
    pub(crate) seed: u64,
    /// The cells, or bytes, of the largest board, and its size if it is a grid.
    pub(crate) largest: (usize, Option<Size>),
    /// Half the size of the smallest board that proved too slow.
    pub(crate) backed_off_to: Option<usize>,
    /// The count that was wanted, if time ran out first.
    pub(crate) short_of: Option<u64>,
    /// Whether time ran out while some of the first large boards, the most telling, were still waiting.
    pub(crate) left_large_boards: bool,
    pub(crate) was_interrupted: bool,
    /// Whether the fast path served to the end.
    pub(crate) is_fast: bool,
    /// Whether the legal inputs were guessed from the cases.
    pub(crate) is_guess: bool,
}

impl HuntStats {
    /// Whether it saw so little that a wrong solution may well have passed.
    pub(crate) fn is_thin(&self) -> bool {
        self.boards < FEW || self.backed_off_to.is_some() || self.left_large_boards
    }
}

pub(super) struct Tally {
    pub(super) stats: HuntStats,
    /// The first number of each recent run of passes, and their count.
    recent: VecDeque<(u64, u64)>,
}

impl Tally {
    pub(super) fn new(stats: HuntStats) -> Tally {
        Tally { stats, recent: VecDeque::new() }
    }

    pub(super) fn count<'i>(&mut self, first: u64, passed: impl Iterator<Item = &'i Input> + Clone) {
        let count = passed.clone().count() as u64;
        self.stats.boards += count;
        self.recent.truncate(RECENT);
        self.recent.push_front((first, count));
        let measure = |board: &Input| (board.size(), board.grid().map(|grid| grid.size()));
        let order = |&(cells, size): &(usize, Option<Size>)| (cells, size.map(|size| size.columns));
        self.stats.largest = passed.map(measure).chain([self.stats.largest]).max_by_key(order).unwrap_or_default();
    }

    /// Counts the failure at this number, and nothing that other cores passed beyond it.
    pub(super) fn end_at(&mut self, number: u64) {
        let beyond: u64 = self.recent.iter().filter(|&&(first, _)| first > number).map(|(_, count)| count).sum();
        self.stats.boards = (self.stats.boards - beyond).min(number) + 1;
    }
}
