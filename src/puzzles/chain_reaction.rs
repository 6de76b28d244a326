//! chain-reaction: print the land once no more bombs go off.
//!
//! The active bombs are lit. A blast destroys every cell that it covers, and lights the bombs among
//! those. A bomb is destroyed as it is lit, so it goes off once, and the order makes no difference.

use super::{Puzzle, Steps};
use crate::input::grid::rules::Rules;
use crate::input::grid::{FAR, Grid, NEAR, Point, Size};

const LAND: u8 = b'X';
const DESTROYED: u8 = b'-';
const ACTIVE: u8 = b'!';
const PASSIVE: u8 = b'@';
const NUKE: u8 = b'~';

pub(super) const PUZZLE: Puzzle = Puzzle { name: "chain-reaction", rules, solve, steps: Some(steps) };

fn rules() -> Rules {
    Rules {
        rows: 9..=9,
        columns: 9..=9,
        reach: vec![(PASSIVE, NEAR), (NUKE, FAR), (ACTIVE, NEAR)],
        fuse: Some(ACTIVE),
        ..Rules::rectangle(&[LAND, DESTROYED, PASSIVE, ACTIVE, NUKE])
    }
}

fn solve(board: &Grid) -> Vec<u8> {
    let mut land = board.clone();
    let mut lit: Vec<Point> = board.find(ACTIVE).collect();
    while let Some(bomb) = lit.pop() {
        go_off(bomb, board, &mut land, &mut lit);
    }
    land.text()
}

/// In each step, all the bombs that are lit go off together.
fn steps(board: &Grid) -> Steps<'_> {
    let mut land = board.clone();
    let mut lit: Vec<Point> = board.find(ACTIVE).collect();
    Box::new(std::iter::from_fn(move || {
        (!lit.is_empty()).then(|| {
            std::mem::take(&mut lit).into_iter().for_each(|bomb| go_off(bomb, board, &mut land, &mut lit));
            land.clone()
        })
    }))
}

fn go_off(bomb: Point, board: &Grid, land: &mut Grid, lit: &mut Vec<Point>) {
    let Size { rows, columns } = board.size();
    let radius = if board[bomb] == NUKE { 2 } else { 1 };
    let span = |middle: usize, side: usize| middle.saturating_sub(radius)..side.min(middle + radius + 1);
    for row in span(bomb.row, rows) {
        for at in span(bomb.column, columns).map(|column| Point { row, column }) {
            if matches!(land[at], PASSIVE | NUKE) {
                lit.push(at);
            }
            land[at] = DESTROYED;
        }
    }
}
