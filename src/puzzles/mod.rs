//! The built-in puzzles, one file each.

mod chain_reaction;
mod min_bombs;
mod min_bombs_mixed;
mod minesweeper;
#[cfg(test)]
mod tests;

pub(crate) use minesweeper::Zero;

use crate::input::grid::Grid;
use crate::input::grid::rules::Rules;

/// The board after each wave.
pub(crate) type Steps<'a> = Box<dyn Iterator<Item = Grid> + 'a>;

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub(crate) name: &'static str,
    pub(crate) rules: fn() -> Rules,
    /// The reference: the text that a solution must print.
    pub(crate) solve: fn(&Grid) -> Vec<u8>,
    pub(crate) steps: Option<fn(&Grid) -> Steps<'_>>,
}

pub(crate) static PUZZLES: [Puzzle; 4] =
    [chain_reaction::PUZZLE, min_bombs::PUZZLE, min_bombs_mixed::PUZZLE, minesweeper::PUZZLE];

pub(crate) fn named(name: &str) -> Option<&'static Puzzle> {
    PUZZLES.iter().find(|puzzle| puzzle.name == name)
}
