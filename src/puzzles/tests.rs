//! The references against the facts of each puzzle, and against brute force.

use proptest::prelude::*;

use super::named;
use crate::input::grid::{Grid, Point, Size};
use crate::seeded;

fn answer(hole: &str, board: &Grid) -> String {
    String::from_utf8((named(hole).unwrap().solve)(board)).unwrap()
}

fn boards(marks: &'static [u8], side: usize) -> impl Strategy<Value = Grid> {
    let cells = prop::collection::vec(prop::sample::select(marks), side * side);
    (1..=side, 1..=side, cells).prop_map(move |(rows, columns, cells)| {
        Grid::from_fn(Size { rows, columns }, |at| cells[at.row * side + at.column])
    })
}

fn minefields() -> impl Strategy<Value = Grid> {
    boards(b".*", 9).prop_map((named("minesweeper-complement").unwrap().rules)().finish)
}

fn complement(board: &Grid) -> Grid {
    Grid::of(&answer("minesweeper-complement", board))
}

fn rotated(board: &Grid) -> Grid {
    let Size { rows, columns } = board.size();
    Grid::from_fn(Size { rows: columns, columns: rows }, |at| {
        board[Point { row: rows - 1 - at.column, column: at.row }]
    })
}

fn sum(board: &Grid) -> u32 {
    board.cells().iter().filter_map(|&mark| char::from(mark).to_digit(10)).sum()
}

/// Tries every set of bombs.
fn fewest_by_brute_force(board: &Grid) -> u32 {
    let bombs: Vec<Point> = board.size().points().filter(|&at| board[at] != b'0').collect();
    let hits = |from: Point, to: Point| {
        let gap = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        if board[from] == b'+' { gap.0 + gap.1 == 1 } else { gap == (1, 1) }
    };
    let blasts: Vec<u32> = bombs
        .iter()
        .map(|&from| bombs.iter().enumerate().map(|(i, &to)| u32::from(hits(from, to)) << i).sum())
        .collect();
    let all = (1 << bombs.len()) - 1;
    let spread = |lit: u32| (0..bombs.len()).filter(|i| lit >> i & 1 == 1).fold(lit, |lit, i| lit | blasts[i]);
    let enough = |&lit: &u32| bombs.iter().fold(lit, |lit, _| spread(lit)) == all;
    (0..=all).filter(enough).map(u32::count_ones).min().unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_complement_of_the_complement_is_the_board(board in minefields()) {
        prop_assert_eq!(complement(&complement(&board)), board);
    }

    #[test]
    fn rotating_a_minefield_rotates_its_complement(board in minefields()) {
        prop_assert_eq!(complement(&rotated(&board)), rotated(&complement(&board)));
    }

    #[test]
    fn a_minefield_and_its_complement_have_one_sum(board in minefields()) {
        prop_assert_eq!(sum(&complement(&board)), sum(&board));
    }

    #[test]
    fn rotating_the_bombs_rotates_the_damage(board in boards(b"XXXXXX-@@~!", 9)) {
        let after = |board: &Grid| Grid::of(&answer("chain-reaction", board));
        prop_assert_eq!(after(&rotated(&board)), rotated(&after(&board)));
        prop_assert_eq!(after(&after(&board)), after(&board));
    }

    #[test]
    fn min_bombs_agrees_with_brute_force(board in prop_oneof![boards(b"0+", 4), boards(b"0x", 4)]) {
        prop_assert_eq!(answer("min-bombs", &board), format!("{}\n", fewest_by_brute_force(&board)));
    }

    #[test]
    fn min_bombs_mixed_agrees_with_brute_force(board in boards(b"0+x", 4)) {
        prop_assert_eq!(answer("min-bombs-mixed", &board), format!("{}\n", fewest_by_brute_force(&board)));
    }
}

#[test]
fn setting_off_works_one_way() {
    for (board, fewest) in [("+x", "1\n"), ("x+x", "1\n"), ("xx", "2\n"), ("00", "0\n")] {
        assert_eq!(answer("min-bombs-mixed", &Grid::of(board)), fewest, "{board}");
    }
}

#[test]
fn one_chain_of_half_a_million_bombs_needs_no_stack() {
    let winding = |bomb: u8, blank: u8| {
        Grid::from_fn(Size { rows: 999, columns: 1000 }, |at| {
            let on_path = at.row % 2 == 0 || at.column == [0, 999, 0, 0][at.row % 4];
            if on_path { bomb } else { blank }
        })
    };
    assert_eq!(answer("min-bombs", &winding(b'+', b'0')), "1\n");
    assert_eq!(answer("min-bombs-mixed", &winding(b'+', b'0')), "1\n");
    let mut bombs = winding(b'@', b'X');
    bombs[Point { row: 0, column: 0 }] = b'!';
    assert!(answer("chain-reaction", &bombs).bytes().all(|mark| b"-\n".contains(&mark)));
}
