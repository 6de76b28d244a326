//! What a hunt tried.

use crate::input::grid::Size;
use crate::input::value::span::ValueLimits;

/// A pass on fewer inputs than this says little.
const FEW: u64 = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct HuntStats {
    pub(crate) boards: u64,
    /// How many of them differ, where they are values and that is few.
    pub(crate) distinct: Option<u64>,
    /// Whether every legal input was tried.
    pub(crate) is_complete: bool,
    pub(crate) seed: u64,
    /// The cells, or bytes, of the largest board, and its size if it is a grid.
    pub(crate) largest: (usize, Option<Size>),
    /// For values, how far each argument ranged.
    pub(crate) spans: Vec<ValueLimits>,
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
        !self.is_complete
            && (self.distinct.unwrap_or(self.boards) < FEW || self.backed_off_to.is_some() || self.left_large_boards)
    }
}
