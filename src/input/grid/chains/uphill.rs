//! The chain that takes the most sweeps in reading order, on a board so small that its corners decide.
//!
//! A beam search: of the chains with equal room left, those with the most sweeps so far go on. Small
//! edits to a good chain do not get there, because the best ones have another shape.

use itertools::Itertools;

use super::Sweep;
use crate::input::grid::{Grid, Offset, Point, Size, Trigger};

/// A set of cells is one integer.
pub(crate) const MOST_CELLS: usize = Cells::BITS as usize;
const BEAM: usize = 4000;

type Cells = u128;

#[derive(Clone, Copy)]
struct Chain {
    start: usize,
    tip: usize,
    cells: Cells,
    /// Where it may yet go.
    room: Cells,
    sweeps: u32,
}

pub(crate) fn chain(size: Size, blank: u8, (mark, reach): Trigger, fuse: u8) -> Grid {
    let points: Vec<Point> = size.points().collect();
    let reached = |wanted: &dyn Fn(Offset) -> bool| -> Vec<Cells> {
        let steps: Vec<Offset> = reach.iter().copied().filter(|&step| wanted(step)).collect();
        let from =
            |&at: &Point| size.around(at, &steps).map(|to| 1 << (to.row * size.columns + to.column)).sum::<Cells>();
        points.iter().map(from).collect()
    };
    let (all, against) = (reached(&|_| true), reached(&|step| !Sweep::Rows.goes_with(step)));
    let everywhere = Cells::MAX >> (MOST_CELLS - points.len());
    let first = |at: usize| Chain { start: at, tip: at, cells: 1 << at, room: everywhere ^ 1 << at, sweeps: 0 };
    let mut by_room = vec![Vec::new(); points.len() - 1];
    by_room.push((0..points.len()).map(first).collect());
    let mut best = first(0);
    while let Some(mut beam) = by_room.pop() {
        beam.sort_by_key(|chain: &Chain| std::cmp::Reverse(chain.sweeps));
        for chain in beam.into_iter().unique_by(|chain| (chain.tip, chain.room)).take(BEAM) {
            best = if chain.sweeps > best.sweeps { chain } else { best };
            for tip in members(all[chain.tip] & chain.room) {
                let room = connected(all[tip], chain.room & !all[chain.tip], &all);
                let sweeps = chain.sweeps + (against[chain.tip] >> tip & 1) as u32;
                let cells = chain.cells | 1 << tip;
                by_room[room.count_ones() as usize].push(Chain { tip, cells, room, sweeps, ..chain });
            }
        }
    }
    let mut draft = Grid::filled(size, blank);
    members(best.cells).for_each(|cell| draft[points[cell]] = if cell == best.start { fuse } else { mark });
    draft
}

fn members(cells: Cells) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The part of `room` that can be got to from `entries`.
fn connected(entries: Cells, room: Cells, reach: &[Cells]) -> Cells {
    let (mut found, mut fresh) = (0, entries & room);
    while fresh != 0 {
        found |= fresh;
        fresh = members(fresh).fold(0, |next, cell| next | reach[cell]) & room & !found;
    }
    found
}
