//! The sizes of hunted boards, and places on them.

use crate::input::dice::Dice;
use crate::input::grid::rules::Rules;
use crate::input::grid::{Point, Size};

#[derive(Clone, Copy, Debug)]
pub(crate) enum SizeClass {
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

impl SizeClass {
    pub(crate) fn size(self, rules: &Rules, ceiling: usize, dice: &mut Dice) -> Size {
        if let Some(size) = rules.only_size() {
            return size;
        }
        let cells = ceiling.min(rules.most_cells).max(rules.smallest().cells());
        let tall = dice.one_in(2);
        let (along, across) = if tall { (&rules.rows, &rules.columns) } else { (&rules.columns, &rules.rows) };
        let longest = (*along.end()).min(cells / across.start());
        let long = match self {
            SizeClass::Least => 0,
            SizeClass::Small => along.start() + dice.below(6),
            SizeClass::Medium => along.start() + dice.between(3, 15),
            SizeClass::Thin | SizeClass::Largest if dice.one_in(2) => longest,
            SizeClass::Square => cells.isqrt(),
            SizeClass::Largest if dice.one_in(2) => cells.isqrt() + dice.below(2),
            // Nearly the longest, since a line or two more across may hold more cells or more stripes.
            SizeClass::Largest if dice.one_in(2) => cells / (cells / longest + dice.between(1, 6)),
            _ if dice.one_in(2) => dice.pick(TELLING),
            _ => dice.between(*along.start(), longest),
        };
        let long = long.clamp(*along.start(), longest);
        let widest = (*across.end()).min(cells / long);
        let short = match self {
            SizeClass::Least => 0,
            SizeClass::Small => across.start() + dice.below(6),
            SizeClass::Medium => across.start() + dice.between(1, 13),
            SizeClass::Thin => across.start() + dice.below(3),
            SizeClass::Large => dice.between(*across.start(), widest),
            SizeClass::Largest | SizeClass::Square => widest,
        };
        let short = short.clamp(*across.start(), widest);
        if tall { Size { rows: long, columns: short } } else { Size { rows: short, columns: long } }
    }
}

/// A point that is often on an edge or in a corner.
pub(crate) fn spot(size: Size, dice: &mut Dice) -> Point {
    let mut along = |side: usize| match dice.below(4) {
        0 => 0,
        1 => side - 1,
        _ => dice.below(side),
    };
    Point { row: along(size.rows), column: along(size.columns) }
}
