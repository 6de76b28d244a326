//! The ways to fill a draft.

use super::spot;
use crate::input::dice::Dice;
use crate::input::grid::chains::{Lanes, walk};
use crate::input::grid::layout::{ORIGIN, paste, tiled};
use crate::input::grid::rules::Rules;
use crate::input::grid::{FAR, Grid, Point, Size};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pattern {
    /// Each mark with its own density, from none to all.
    Scatter,
    /// A few marks, at edges and corners or close together.
    Sparse,
    /// A small scatter somewhere on an otherwise even board.
    Patch,
    /// A small motif repeated: full boards, stripes, checks, and so the most separate groups.
    Tile,
    /// One long chain.
    Walk,
    /// The longest chain, winding in lanes.
    Lanes,
    /// Rectangles, each filled its own way: groups of many sizes, and large ones that touch.
    Regions,
}

impl Pattern {
    pub(crate) fn any(dice: &mut Dice) -> Pattern {
        use Pattern::*;
        dice.pick(&[Scatter, Scatter, Scatter, Sparse, Sparse, Patch, Tile, Tile, Walk, Walk, Regions])
    }

    /// `longest` bounds the marks of a chain.
    pub(crate) fn draw(self, rules: &Rules, size: Size, longest: usize, dice: &mut Dice) -> Grid {
        self.draw_with(rules, &rules.palettes[dice.below(rules.palettes.len())], size, longest, dice)
    }

    pub(crate) fn draw_with(self, rules: &Rules, palette: &[u8], size: Size, longest: usize, dice: &mut Dice) -> Grid {
        let ground = if dice.one_in(4) { dice.pick(palette) } else { palette[0] };
        let mut draft = match self {
            Pattern::Scatter => scatter(size, palette, dice),
            Pattern::Sparse => Grid::filled(size, ground),
            Pattern::Patch => patch(Grid::filled(size, ground), palette, dice),
            Pattern::Tile => tiled(&motif(palette, dice), size),
            Pattern::Walk => walk::draw(rules, palette, size, longest, dice),
            Pattern::Lanes => {
                let (ground, links) = walk::choices(rules, palette, dice);
                let (mark, reach) = links[0];
                // The order of the steps settles ties between ranks.
                let mut steps = reach.to_vec();
                dice.shuffle(&mut steps);
                Lanes::any(reach, dice).chain(rules, size, ground, (mark, &steps))
            }
            Pattern::Regions => regions(size, palette, dice),
        };
        let extra = match self {
            Pattern::Sparse => dice.between(1, 6),
            Pattern::Tile if dice.one_in(2) => dice.between(1, 3),
            _ if dice.one_in(5) => dice.between(1, 3),
            _ => 0,
        };
        sprinkle(&mut draft, extra, palette, dice);
        draft
    }
}

fn motif(palette: &[u8], dice: &mut Dice) -> Grid {
    let tile = Size { rows: dice.pick(&[1, 2, 2, 3, 4]), columns: dice.pick(&[1, 2, 2, 3, 4]) };
    Grid::from_fn(tile, |_| dice.pick(palette))
}

fn regions(size: Size, palette: &[u8], dice: &mut Dice) -> Grid {
    let mut draft = Grid::filled(size, palette[0]);
    // Parted by blank lines, or touching; and of one mark each, or of anything.
    let (gaps, fills) = (dice.pick(&[0, 2, 4]), dice.pick(&[6, 8]));
    let small = size.cells() / dice.pick(&[2, 4, 8, 32, 64]);
    let mut waiting = vec![(ORIGIN, size)];
    while let Some((corner, size)) = waiting.pop() {
        let Size { rows, columns } = size;
        if size.cells() <= small.max(4) {
            let part = match dice.below(fills) {
                6 => scatter(size, palette, dice),
                7 => tiled(&motif(palette, dice), size),
                _ => Grid::filled(size, dice.pick(&palette[1.min(palette.len() - 1)..])),
            };
            paste(&mut draft, corner, &part);
            continue;
        }
        let gap = usize::from(dice.below(4) < gaps);
        let cut = dice.between(1, rows.max(columns) - 1 - gap);
        waiting.extend(if rows > columns {
            let below = Point { row: corner.row + cut + gap, ..corner };
            [(corner, Size { rows: cut, columns }), (below, Size { rows: rows - cut - gap, columns })]
        } else {
            let beside = Point { column: corner.column + cut + gap, ..corner };
            [(corner, Size { rows, columns: cut }), (beside, Size { rows, columns: columns - cut - gap })]
        });
    }
    draft
}

fn scatter(size: Size, palette: &[u8], dice: &mut Dice) -> Grid {
    // A bag with a different number of each mark. The blank is often most of it.
    let mut bag = Vec::with_capacity(256);
    for (rank, &mark) in palette.iter().enumerate() {
        let copies =
            if rank == 0 { dice.pick(&[0, 1, 4, 8, 8, 16, 32, 96]) } else { dice.pick(&[0, 1, 1, 2, 4, 8, 8, 16]) };
        bag.resize(bag.len() + copies, mark);
    }
    bag.push(dice.pick(palette));
    Grid::from_fn(size, |_| dice.pick(&bag))
}

fn patch(mut draft: Grid, palette: &[u8], dice: &mut Dice) -> Grid {
    let size = draft.size();
    let small = Size { rows: dice.between(2, 5).min(size.rows), columns: dice.between(2, 5).min(size.columns) };
    let corner = spot(Size { rows: size.rows - small.rows + 1, columns: size.columns - small.columns + 1 }, dice);
    paste(&mut draft, corner, &scatter(small, palette, dice));
    draft
}

pub(crate) fn sprinkle(draft: &mut Grid, marks: usize, palette: &[u8], dice: &mut Dice) {
    let mut last = None;
    for _ in 0..marks {
        let near = last.filter(|_| dice.one_in(2)).and_then(|last| draft.size().step(last, dice.pick(FAR)));
        let at = near.unwrap_or_else(|| spot(draft.size(), dice));
        let mark = dice.pick(palette);
        draft[at] = if mark == draft[at] { dice.pick(palette) } else { mark };
        last = Some(at);
    }
}
