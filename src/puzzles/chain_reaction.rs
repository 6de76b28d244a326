//! chain-reaction: print the land once no more bombs go off.
//!
//! The active bombs are the first wave. A blast destroys every cell that it covers, and the bombs
//! among those are the next wave. A bomb is destroyed as it joins a wave, so it joins only one.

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
    let mut wave: Vec<Point> = board.find(ACTIVE).collect();
    while !wave.is_empty() {
        wave = go_off(&wave, board, &mut land);
    }
    land.text()
}

fn steps(board: &Grid) -> Steps<'_> {
    let mut land = board.clone();
    let mut wave: Vec<Point> = board.find(ACTIVE).collect();
    Box::new(std::iter::from_fn(move || {
        (!wave.is_empty()).then(|| {
            wave = go_off(&wave, board, &mut land);
            land.clone()
        })
    }))
}

/// Sets off one wave, and returns the next.
fn go_off(wave: &[Point], board: &Grid, land: &mut Grid) -> Vec<Point> {
    let Size { rows, columns } = board.size();
    let mut next = Vec::new();
    for &bomb in wave {
        let radius = if board[bomb] == NUKE { 2 } else { 1 };
        let span = |middle: usize, side: usize| middle.saturating_sub(radius)..side.min(middle + radius + 1);
        for row in span(bomb.row, rows) {
            for at in span(bomb.column, columns).map(|column| Point { row, column }) {
                if matches!(land[at], PASSIVE | NUKE) {
                    next.push(at);
                }
                land[at] = DESTROYED;
            }
        }
    }
    next
}
