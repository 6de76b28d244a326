//! A tree whose many tips are all equally far from its first mark, so that one wave reaches them together.
//!
//! It is an H-tree on a stalk. Chance makes no wave much wider than the board, and edits do not climb to this one.

use std::iter::successors;

use crate::input::grid::{Grid, Offset, Point, Size};

pub(crate) fn tree(size: Size, blank: u8, (mark, reach): (u8, &[Offset])) -> Grid {
    let length = |(down, right): Offset| down.unsigned_abs() + right.unsigned_abs();
    let upward = reach.iter().copied().filter(|&(down, _)| down < 0).min_by_key(|&step| length(step));
    let up @ (down, right) = upward.unwrap_or((-1, 0));
    let line = |from: Point, step: Offset| successors(Some(from), move |&at| size.step(at, step));
    let centre = Point { row: size.rows / 2, column: size.columns / 2 };
    let mut draft = Grid::filled(size, blank);
    line(centre, up).for_each(|at| draft[at] = mark);

    // The arms halve down to 2, so with a tip they add up to one less than twice the first.
    let room = centre.row.min(centre.column) / length(up);
    let mut ends = vec![centre];
    for arm in (1..room.max(1).ilog2()).rev().map(|power| 1 << power) {
        for steps in [[(right, -down), (-right, down)], [up, (-down, -right)]] {
            let arms = ends.iter().flat_map(|&end| steps.map(|step| line(end, step).take(arm + 1)));
            ends = arms.filter_map(|points| points.inspect(|&at| draft[at] = mark).last()).collect();
        }
    }
    // A tip that touched another mark would be a short cut.
    for tip in ends.into_iter().flat_map(|end| size.around(end, reach)) {
        if size.around(tip, reach).filter(|&at| draft[at] == mark).count() == 1 {
            draft[tip] = mark;
        }
    }
    draft
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::grid::chains::network::{Network, SpreadOrder, Sweep};
    use crate::input::grid::{DIAGONAL, NEAR, ORTHOGONAL};

    #[test]
    fn one_wave_is_far_wider_than_the_board() {
        for (side, reach, least) in [(64, ORTHOGONAL, 257), (40, ORTHOGONAL, 100), (64, DIAGONAL, 100), (64, NEAR, 257)]
        {
            let board = tree(Size { rows: side, columns: side }, b'0', (b'+', reach));
            let spread = Network::new(&board, &[(b'+', reach)]).spread(SpreadOrder::First, Sweep::Waves);
            assert!(spread.groups.len() == 1 && spread.widest >= least, "{side} {reach:?}: {}", spread.widest);
        }
    }

    #[test]
    fn any_size_holds_one() {
        for (rows, columns) in [(1, 1), (1, 30), (30, 1), (9, 9), (17, 300)] {
            assert!(tree(Size { rows, columns }, b'0', (b'x', DIAGONAL)).cells().contains(&b'x'));
        }
    }
}
