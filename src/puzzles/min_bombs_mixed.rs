//! min-bombs-mixed: as min-bombs, but with both kinds of bomb, so setting off may work one way.
//!
//! The answer is the number of strongly connected groups that nothing outside sets off. Lighting
//! what is left in reading order lights exactly one bomb in each such group, and some needless
//! ones. No bomb lit earlier sets off one lit later, so a needless one is set off by a later one.
//! Going through the same bombs again, last first, therefore skips exactly the needless ones.

use super::Puzzle;
use super::min_bombs::{any_bombs, light_in_turn};
use crate::input::grid::Grid;

pub(super) const PUZZLE: Puzzle = Puzzle { name: "min-bombs-mixed", rules: any_bombs, solve, steps: None };

fn solve(board: &Grid) -> Vec<u8> {
    let enough = light_in_turn(board, board.size().points());
    let needed = light_in_turn(board, enough.into_iter().rev());
    format!("{}\n", needed.len()).into_bytes()
}
