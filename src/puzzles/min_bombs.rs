//! min-bombs: the fewest bombs to light by hand so that all go off.
//!
//! A board has bombs of one kind, so if one bomb sets off another, the reverse holds too. Any bomb
//! then sets off its whole group, and the answer is the number of groups.

use super::Puzzle;
use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, ORTHOGONAL, Point};
use crate::text::Flaw;

const EMPTY: u8 = b'0';
const PLUS: u8 = b'+';
const CROSS: u8 = b'x';

pub(super) const PUZZLE: Puzzle = Puzzle { name: "min-bombs", rules, solve, steps: None };

fn rules() -> Rules {
    Rules { check, palettes: vec![vec![EMPTY, PLUS], vec![EMPTY, CROSS]], ..any_bombs() }
}

pub(super) fn any_bombs() -> Rules {
    Rules { reach: vec![(PLUS, ORTHOGONAL), (CROSS, DIAGONAL)], ..Rules::rectangle(&[EMPTY, PLUS, CROSS]) }
}

fn solve(board: &Grid) -> Vec<u8> {
    let lit = light_in_turn(board, board.size().points());
    format!("{}\n", lit.len()).into_bytes()
}

/// Visits the points in turn, lights each bomb that is still there, and returns those that it lit.
pub(super) fn light_in_turn(board: &Grid, points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut left = board.clone();
    let mut lit = Vec::new();
    let mut burning = Vec::new();
    for at in points {
        if left[at] != EMPTY {
            left[at] = EMPTY;
            lit.push(at);
            burning.push(at);
        }
        while let Some(bomb) = burning.pop() {
            let blast = if board[bomb] == PLUS { ORTHOGONAL } else { DIAGONAL };
            for hit in board.size().around(bomb, blast) {
                if left[hit] != EMPTY {
                    left[hit] = EMPTY;
                    burning.push(hit);
                }
            }
        }
    }
    lit
}

fn check(board: &Grid) -> Result<(), Flaw> {
    let mut bombs = board.size().points().filter(|&at| board[at] != EMPTY);
    let kind = bombs.next().map(|at| board[at]);
    let Some(at) = bombs.find(|&at| Some(board[at]) != kind) else { return Ok(()) };
    Err(Flaw::new(at.row + 1, "the board has both `+` and `x` bombs; min-bombs takes one kind, min-bombs-mixed both"))
}
