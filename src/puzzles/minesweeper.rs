//! minesweeper-complement: swap mines and free cells, and number the board again.

use super::Puzzle;
use crate::input::grid::rules::Rules;
use crate::input::grid::{Grid, NEAR, Point};
use crate::text::Flaw;

const MINE: u8 = b'*';
const ZERO: u8 = b'.';

pub(super) const PUZZLE: Puzzle = Puzzle { name: "minesweeper-complement", rules, solve, steps: None };

fn rules() -> Rules {
    Rules {
        has_zero: true,
        check,
        palettes: vec![vec![ZERO, MINE]],
        draft: |board| Grid::from_fn(board.size(), |at| if board[at] == MINE { MINE } else { ZERO }),
        finish: |mines| numbered(&mines),
        ..Rules::rectangle(b".12345678*")
    }
}

fn solve(board: &Grid) -> Vec<u8> {
    let swapped = Grid::from_fn(board.size(), |at| if board[at] == MINE { ZERO } else { MINE });
    numbered(&swapped).text()
}

fn numbered(board: &Grid) -> Grid {
    Grid::from_fn(board.size(), |at| right_mark(board, at))
}

/// A mine stays a mine. A free cell counts the mines among its eight neighbours.
fn right_mark(board: &Grid, at: Point) -> u8 {
    if board[at] == MINE {
        return MINE;
    }
    match board.size().around(at, NEAR).filter(|&near| board[near] == MINE).count() {
        0 => ZERO,
        mines => b'0' + mines as u8,
    }
}

fn check(board: &Grid) -> Result<(), Flaw> {
    let Some(at) = board.size().points().find(|&at| board[at] != right_mark(board, at)) else {
        return Ok(());
    };
    let [said, right] = [board[at], right_mark(board, at)].map(|mark| mark.saturating_sub(b'0'));
    let cause = format!("wrong number: column {} says {said}, but the mines around it count {right}", at.column + 1);
    Err(Flaw::new(at.row + 1, cause))
}

/// How a solution spells a count of zero. Cases and references use the dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Zero {
    Dot,
    Digit,
    Space,
}

impl Zero {
    pub(crate) const ALL: [Zero; 3] = [Zero::Dot, Zero::Digit, Zero::Space];

    pub(crate) fn mark(self) -> u8 {
        match self {
            Zero::Dot => ZERO,
            Zero::Digit => b'0',
            Zero::Space => b' ',
        }
    }

    pub(crate) fn spell(self, text: &[u8]) -> Vec<u8> {
        text.iter().map(|&mark| if mark == ZERO { self.mark() } else { mark }).collect()
    }
}
