//! The sizes of hunted boards, and places on them.

use super::rules::Rules;
use super::{Point, Size};
use crate::input::dice::Dice;

#[derive(Clone, Copy, Debug)]
pub(super) enum Scale {
    Least,
    Small,
    Medium,
    /// One long side, and up to three cells across.
    Thin,
    Large,
    /// As many cells as fit.
    Largest,
    Square,
}

/// Sides at or just past the bounds that golfers like to guess.
const TELLING: &[usize] = &[17, 32, 33, 64, 65, 99, 100, 101, 127, 128, 129, 200, 254, 255, 256, 257];

impl Scale {
    pub(super) fn size(self, rules: &Rules, ceiling: usize, dice: &mut Dice) -> Size {
        if let Some(size) = rules.only_size() {
            return size;
        }
        let cells = ceiling.min(rules.most_cells).max(rules.smallest().cells());
        let tall = dice.one_in(2);
        let (along, across) = if tall { (&rules.rows, &rules.columns) } else { (&rules.columns, &rules.rows) };
        let longest = (*along.end()).min(cells / across.start());
        let long = match self {
            Scale::Least => 0,
            Scale::Small => along.start() + dice.below(6),
            Scale::Medium => along.start() + dice.between(3, 15),
            Scale::Thin | Scale::Largest if dice.one_in(2) => longest,
            Scale::Square => cells.isqrt(),
            Scale::Largest if dice.one_in(2) => cells.isqrt() + dice.below(2),
            // Nearly the longest, since a line or two more across may hold more cells or more stripes.
            Scale::Largest if dice.one_in(2) => cells / (cells / longest + dice.between(1, 6)),
            _ if dice.one_in(2) => dice.pick(TELLING),
            _ => dice.between(*along.start(), longest),
        };
        let long = long.clamp(*along.start(), longest);
        let widest = (*across.end()).min(cells / long);
        let short = match self {
            Scale::Least => 0,
            Scale::Small => across.start() + dice.below(6),
            Scale::Medium => across.start() + dice.between(1, 13),
            Scale::Thin => across.start() + dice.below(3),
            Scale::Large => dice.between(*across.start(), widest),
            Scale::Largest | Scale::Square => widest,
        };
        let short = short.clamp(*across.start(), widest);
        if tall { Size { rows: long, columns: short } } else { Size { rows: short, columns: long } }
    }
}

/// A point that is often on an edge or in a corner.
pub(super) fn spot(size: Size, dice: &mut Dice) -> Point {
    let mut along = |side: usize| match dice.below(4) {
        0 => 0,
        1 => side - 1,
        _ => dice.below(side),
    };
    Point { row: along(size.rows), column: along(size.columns) }
}
