//! Long chains: a path on which each mark reaches the next one and no later one.
//!
//! The walker takes the first free step in a shuffled order of directions, which winds to and fro
//! in any orientation; or the step into the tightest spot, which hugs walls and spirals; or it keeps
//! to lanes. It backs out of a few dead ends and keeps the longest path.

use itertools::Itertools;

use super::flat::{Flat, around};
use crate::input::dice::Dice;
use crate::input::grid::draw::spot;
use crate::input::grid::layout::ORIGIN;
use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, NEAR, ORTHOGONAL, Offset, Point, Size, Trigger};

/// What a mark reaches, in the order that the walker prefers.
type StepOrder = Vec<Offset>;
/// Each point of a chain, and which of the links stands there.
type Path = Vec<(Point, usize)>;

struct Footstep {
    at: usize,
    link: usize,
    /// The offsets that lead to a free cell and have not been tried, as bits.
    open: u32,
}

pub(crate) type StepRank = (usize, bool, isize);

/// How the walker chooses among free steps.
enum Steering<'a> {
    FirstFree,
    HugWalls,
    LeastRank(&'a dyn Fn(Point) -> StepRank),
}

impl Steering<'_> {
    /// The index in `jumps` of the step to take.
    fn choose(&self, step: &Footstep, jumps: &[isize], flat: Flat, covers: &[u8]) -> usize {
        let free = around(step.at, jumps).enumerate().filter(|(bit, _)| step.open >> bit & 1 == 1);
        let chosen = match self {
            _ if step.open.count_ones() == 1 => None,
            Steering::FirstFree => None,
            // The fewest ways on, but none at all only as a last resort.
            Steering::HugWalls => {
                free.min_by_key(|&(_, to)| around(to, jumps).filter(|&at| covers[at] == 0).count().wrapping_sub(1))
            }
            Steering::LeastRank(rank) => free.min_by_key(|&(_, to)| rank(flat.point(to))),
        };
        chosen.map_or(step.open.trailing_zeros() as usize, |(bit, _)| bit)
    }
}

/// A chain from the first cell, which takes the free step of least rank.
pub(super) fn by_rank(size: Size, rank: &dyn Fn(Point) -> StepRank, reach: &[Offset]) -> Path {
    // With one link there is nothing to leave to chance.
    walk(size, ORIGIN, Steering::LeastRank(rank), &[reach.to_vec()], usize::MAX, &mut Dice::new(0, 0))
}

pub(crate) fn draw(rules: &Rules, palette: &[u8], size: Size, longest: usize, dice: &mut Dice) -> Grid {
    let (ground, links) = choices(rules, palette, dice);
    let reaches = links.iter().map(|(_, reach)| preferred(reach, dice)).collect_vec();
    let longest = if dice.one_in(6) { dice.between(1, longest.min(size.cells())) } else { longest };
    let steering = if dice.one_in(2) { Steering::HugWalls } else { Steering::FirstFree };
    let path = walk(size, spot(size, dice), steering, &reaches, longest, dice);
    let mut draft = Grid::filled(size, ground);
    for &(at, link) in &path {
        draft[at] = links[link].0;
    }
    let end = if dice.one_in(4) { path.last() } else { path.first() };
    match (end, rules.fuse) {
        (Some(&(at, _)), Some(fuse)) => draft[at] = fuse,
        // A hole that says nothing of chains may want a start and a goal.
        (Some(&(at, _)), None) if rules.reach.is_empty() && palette.len() > 2 => draft[at] = dice.pick(palette),
        _ => {}
    }
    draft
}

/// The mark around the path, and the one or two that it is made of.
pub(crate) fn choices(rules: &Rules, palette: &[u8], dice: &mut Dice) -> (u8, Vec<Trigger>) {
    let mut ground = palette[0];
    let usable = |(mark, _): &Trigger| palette.contains(mark) && Some(*mark) != rules.fuse;
    let mut choices: Vec<Trigger> = rules.reach.iter().copied().filter(usable).collect();
    if choices.is_empty() {
        let mut marks = palette.to_vec();
        dice.shuffle(&mut marks);
        ground = marks[0];
        choices.push((marks[marks.len() - 1], dice.pick(&[ORTHOGONAL, ORTHOGONAL, NEAR, DIAGONAL])));
    }
    // The first choice makes the longest chains.
    match dice.below(4) {
        0 => {}
        1 => choices = vec![dice.pick(&choices)],
        _ => choices.truncate(1),
    }
    (ground, choices)
}

fn preferred(reach: &[Offset], dice: &mut Dice) -> StepOrder {
    let mut reach = reach.to_vec();
    dice.shuffle(&mut reach);
    if dice.one_in(2) {
        // To and fro along one line, before any step off it.
        let back = reach.iter().position(|&offset| offset == (-reach[0].0, -reach[0].1));
        reach.swap(1, back.unwrap_or(1));
    }
    reach
}

fn walk(
    size: Size,
    start: Point,
    steering: Steering<'_>,
    links: &[StepOrder],
    longest: usize,
    dice: &mut Dice,
) -> Path {
    let mut dead_ends = 6 + size.cells() / 8;
    let flat = Flat(size);
    // For each place, how many marks on the path are on it or reach it. The margin counts as covered.
    let mut covers = flat.lay_out(1, |_, row| row.fill(0));
    let jumps = links.iter().map(|reach| reach.iter().map(|&offset| flat.jump(offset)).collect_vec()).collect_vec();
    let mut path: Vec<Footstep> = Vec::with_capacity(size.cells() / 2);
    let mut best = Path::new();
    // How much of `best` the path still begins with.
    let mut shared = 0;
    let mut next = Some(flat.place(start));
    loop {
        if let Some(at) = next {
            let link = if path.is_empty() { 0 } else { dice.below(links.len()) };
            let mut open = 0;
            covers[at] += 1;
            for (bit, reached) in around(at, &jumps[link]).enumerate() {
                open |= u32::from(covers[reached] == 0) << bit;
                covers[reached] += 1;
            }
            path.push(Footstep { at, link, open });
        }
        let length = path.len();
        let Some(step) = path.last_mut() else { return best };
        let jumps = &jumps[step.link];
        if step.open != 0 && length < longest {
            let bit = steering.choose(step, jumps, flat, &covers);
            step.open &= !(1 << bit);
            next = step.at.checked_add_signed(jumps[bit]);
            continue;
        }
        let at = step.at;
        if length > best.len() {
            best.truncate(shared);
            best.extend(path[shared..].iter().map(|step| (flat.point(step.at), step.link)));
            shared = length;
        }
        if next.is_some() {
            dead_ends -= 1;
        }
        if dead_ends == 0 || length >= longest {
            return best;
        }
        covers[at] -= 1;
        around(at, jumps).for_each(|reached| covers[reached] -= 1);
        path.pop();
        shared = shared.min(path.len());
        next = None;
    }
}
