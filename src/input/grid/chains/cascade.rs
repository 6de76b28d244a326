//! The longest one-way chain: each mark reaches the next, and none reaches back.
//!
//! Every mark is then a group of its own, and each sets off one more than the next. So some two stand on
//! either side of any limit on a count, and a solution that spreads from every mark is still quick.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use crate::input::grid::layout::ORIGIN;
use crate::input::grid::{Grid, Offset, Point, Size, Trigger};

/// The chain zigzags along bands of two rows, with a third between them.
const BAND: usize = 3;
/// Steps taken for each cell, those that are taken back included.
const EFFORT: usize = 4;

/// Every reach must be symmetric.
pub(crate) fn chain(size: Size, blank: u8, links: &[Trigger]) -> Grid {
    let mut draft = Grid::filled(size, blank);
    let (mut path, mut longest) = (Vec::new(), Vec::new());
    let mut untried = vec![vec![(ORIGIN, links[0])]];
    for _ in 0..EFFORT * size.cells() {
        let Some(steps) = untried.last_mut() else { break };
        if let Some((at, link)) = steps.pop() {
            draft[at] = link.0;
            path.push((at, link.0));
            untried.push(onward(&draft, blank, links, at, link.1));
            continue;
        }
        if path.len() > longest.len() {
            longest.clone_from(&path);
        }
        untried.pop();
        path.pop().into_iter().for_each(|(at, _)| draft[at] = blank);
    }
    let mut draft = Grid::filled(size, blank);
    std::cmp::max_by_key(path, longest, Vec::len).into_iter().for_each(|(at, mark)| draft[at] = mark);
    draft
}

/// The marks that may follow the one at `from`, the best last.
fn onward(draft: &Grid, blank: u8, links: &[Trigger], from: Point, reach: &[Offset]) -> Vec<(Point, Trigger)> {
    let size = draft.size();
    let is_free = |&to: &Point| {
        let is_reached = |&(mark, reach): &Trigger| size.around(to, reach).any(|at| at != from && draft[at] == mark);
        draft[to] == blank && !links.iter().any(is_reached)
    };
    let rank = |Point { row, column }: Point| {
        let along = if (row / BAND).is_multiple_of(2) { column } else { size.columns - column };
        (row / BAND, row % BAND == BAND - 1, along)
    };
    iproduct!(size.around(from, reach).filter(is_free), links.iter().copied())
        .filter(|&(to, (_, reach))| size.around(to, reach).all(|at| draft[at] == blank))
        .sorted_by_key(|&(to, _)| Reverse(rank(to)))
        .collect()
}

#[cfg(test)]
mod tests {
    use bstr::ByteSlice;

    use super::*;
    use crate::input::grid::chains::network::Network;
    use crate::input::grid::{DIAGONAL, ORTHOGONAL};

    #[test]
    fn every_mark_is_a_group_that_the_one_before_lights() {
        let links = [(b'+', ORTHOGONAL), (b'x', DIAGONAL)];
        for (rows, columns, least) in [(1, 1, 1), (22, 24, 129), (40, 41, 513), (64, 64, 1025)] {
            let board = chain(Size { rows, columns }, b'0', &links);
            let components = Network::new(&board, &links).components();
            let is_chain =
                components.iter().enumerate().all(|(depth, component)| component.size == 1 && component.depth == depth);
            assert!(is_chain && components.len() >= least, "{}\n{}", components.len(), board.text().as_bstr());
        }
    }
}
