//! The ways to fill a draft.

use super::rules::Rules;
use super::sizes::spot;
use super::{FAR, Grid, Point, Size, walk};
use crate::input::dice::Dice;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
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
}

impl Pattern {
    pub(super) fn any(dice: &mut Dice) -> Pattern {
        use Pattern::*;
        dice.pick(&[Scatter, Scatter, Scatter, Sparse, Sparse, Patch, Tile, Tile, Walk, Walk])
    }

    /// `longest` bounds the marks of a chain.
    pub(super) fn draw(self, rules: &Rules, size: Size, longest: usize, dice: &mut Dice) -> Grid {
        let palette = &rules.palettes[dice.below(rules.palettes.len())];
        let ground = if dice.one_in(4) { dice.pick(palette) } else { palette[0] };
        let mut draft = match self {
            Pattern::Scatter => scatter(size, palette, dice),
            Pattern::Sparse => Grid::filled(size, ground),
            Pattern::Patch => patch(Grid::filled(size, ground), palette, dice),
            Pattern::Tile => {
                let tile = Size { rows: dice.pick(&[1, 2, 2, 3, 4]), columns: dice.pick(&[1, 2, 2, 3, 4]) };
                let motif = Grid::from_fn(tile, |_| dice.pick(palette));
                Grid::from_fn(size, |at| motif[Point { row: at.row % tile.rows, column: at.column % tile.columns }])
            }
            Pattern::Walk => walk::draw(rules, palette, size, longest, dice),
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
    let marks = scatter(small, palette, dice);
    for at in small.points() {
        draft[Point { row: corner.row + at.row, column: corner.column + at.column }] = marks[at];
    }
    draft
}

fn sprinkle(draft: &mut Grid, marks: usize, palette: &[u8], dice: &mut Dice) {
    let mut last = None;
    for _ in 0..marks {
        let near = last.filter(|_| dice.one_in(2)).and_then(|last| draft.size().step(last, dice.pick(FAR)));
        let at = near.unwrap_or_else(|| spot(draft.size(), dice));
        let mark = dice.pick(palette);
        draft[at] = if mark == draft[at] { dice.pick(palette) } else { mark };
        last = Some(at);
    }
}
