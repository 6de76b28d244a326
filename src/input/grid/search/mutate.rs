//! New drafts from old ones: small edits that climb, and large ones that carry a feature to
//! another size, side or company.

use crate::input::dice::Dice;
use crate::input::grid::draw::{Pattern, SizeClass, spot, sprinkle};
use crate::input::grid::layout::{Mirror, ORIGIN, crop, paste, tiled, transposed};
use crate::input::grid::rules::Rules;
use crate::input::grid::{Grid, NEAR, Point, Size};

/// The most cells of a draft that the search makes, where the hole allows smaller ones.
pub(crate) const MOST_SEARCHED: usize = 1 << 14;
/// On a draft this small, a change of a cell or two often pays.
const SMALL: usize = 200;

/// A draft like `parent`, perhaps with parts of `other`, of a size that solutions must handle.
pub(crate) fn mutate(rules: &Rules, parent: &Grid, other: &Grid, dice: &mut Dice) -> Grid {
    let palette = rules.palette_of(parent);
    let mut mutator = Mutator { rules, palette, draft: parent.clone(), dice };
    loop {
        let is_small = mutator.draft.size().cells() <= SMALL;
        match mutator.dice.below(if is_small { 24 } else { 14 }) {
            0 | 1 => mutator.mirror(),
            2 | 3 => mutator.resize(),
            4 => mutator.tile(),
            5 | 6 => mutator.splice(other),
            7 => mutator.redraw(),
            8 => mutator.patch(),
            9 => mutator.rule_line(),
            10 => mutator.swap_marks(),
            11 => mutator.shift(),
            12..18 => sprinkle(&mut mutator.draft, mutator.dice.between(1, 2), palette, mutator.dice),
            18..21 => mutator.nudge(),
            _ => mutator.stir(),
        }
        if !mutator.dice.one_in(3) {
            return mutator.draft;
        }
    }
}

struct Mutator<'a> {
    rules: &'a Rules,
    palette: &'a [u8],
    draft: Grid,
    dice: &'a mut Dice,
}

impl Mutator<'_> {
    /// The corner and size of a part of a draft, with sides up to `longest`.
    fn window(&mut self, size: Size, longest: usize) -> (Point, Size) {
        let [rows, columns] = [size.rows, size.columns].map(|side| self.dice.between(1, side.min(longest)));
        let corners = Size { rows: size.rows - rows + 1, columns: size.columns - columns + 1 };
        (spot(corners, self.dice), Size { rows, columns })
    }

    /// The same cells in another shape, or a few more, or all that are allowed.
    fn other_size(&mut self) -> Size {
        let cells = self.draft.size().cells();
        let ceiling = self.dice.pick(&[cells, cells, cells + cells / 8, cells * 3, cells / 3, MOST_SEARCHED]);
        SizeClass::Largest.size(self.rules, ceiling.min(MOST_SEARCHED), self.dice)
    }

    /// Any symmetry, so that what ran with reading order runs against it.
    fn mirror(&mut self) {
        let turned = Some(transposed(&self.draft)).filter(|turned| self.rules.covers(turned.size()));
        self.draft = match turned {
            Some(turned) if self.dice.one_in(2) => self.dice.pick(&Mirror::ALL).of(&turned),
            _ => self.dice.pick(&Mirror::ALL[1..]).of(&self.draft),
        };
    }

    /// Crops, or goes on with copies: side by side, parted by a blank line, or in step with any short period.
    fn resize(&mut self) {
        let old = self.draft.size();
        let sides: fn(usize) -> usize = match self.dice.below(4) {
            0 => |side| side,
            1 => |side| side + 1,
            _ => |side| {
                [12, 6, 2, 1].into_iter().find(|&period| side >= period).map_or(side, |period| side - side % period)
            },
        };
        let mut motif = Grid::filled(Size { rows: sides(old.rows), columns: sides(old.columns) }, self.palette[0]);
        paste(&mut motif, ORIGIN, &self.draft);
        self.draft = tiled(&motif, self.other_size());
    }

    /// A small part, repeated all over.
    fn tile(&mut self) {
        let (corner, size) = self.window(self.draft.size(), 6);
        self.draft = tiled(&crop(&self.draft, corner, size), self.draft.size());
    }

    /// Puts in a part of the other draft, so that two features meet on one board.
    fn splice(&mut self, other: &Grid) {
        let size = self.draft.size();
        let (from, part) = self.window(other.size(), usize::MAX);
        let half = |side: usize, dice: &mut Dice| dice.between(side / 3, side * 2 / 3);
        let (corner, part) = match self.dice.below(3) {
            0 => (self.window(size, usize::MAX).0, crop(other, from, part)),
            1 => (Point { row: half(size.rows, self.dice), column: 0 }, tiled(other, size)),
            _ => (Point { row: 0, column: half(size.columns, self.dice) }, tiled(other, size)),
        };
        let theirs = self.rules.palette_of(other);
        let ours = |mark: u8| {
            let rank = theirs.iter().position(|&their| their == mark).unwrap_or(0);
            self.palette[rank.min(self.palette.len() - 1)]
        };
        paste(&mut self.draft, corner, &Grid::from_fn(part.size(), |at| ours(part[at])));
    }

    fn fresh(&mut self, size: Size) -> Grid {
        use Pattern::*;
        let pattern = self.dice.pick(&[Scatter, Scatter, Tile, Walk, Lanes, Regions, Regions]);
        pattern.draw_with(self.rules, self.palette, size, usize::MAX, self.dice)
    }

    fn redraw(&mut self) {
        let size = if self.dice.one_in(2) { self.draft.size() } else { self.other_size() };
        self.draft = self.fresh(size);
    }

    fn patch(&mut self) {
        let (corner, size) = self.window(self.draft.size(), usize::MAX);
        let part = self.fresh(size);
        paste(&mut self.draft, corner, &part);
    }

    /// A whole row or column of one mark: a spine that joins many groups, or a cut that parts them.
    fn rule_line(&mut self) {
        let (size, mark) = (self.draft.size(), self.dice.pick(self.palette));
        let at = spot(size, self.dice);
        let (corner, line) = if self.dice.one_in(2) {
            (Point { column: 0, ..at }, Size { rows: 1, ..size })
        } else {
            (Point { row: 0, ..at }, Size { columns: 1, ..size })
        };
        paste(&mut self.draft, corner, &Grid::filled(line, mark));
    }

    /// Exchanges two marks, or turns one into the other.
    fn swap_marks(&mut self) {
        let (one, other) = (self.dice.pick(self.palette), self.dice.pick(self.palette));
        let back = self.dice.pick(&[one, other]);
        self.draft = Grid::from_fn(self.draft.size(), |at| match self.draft[at] {
            mark if mark == one => other,
            mark if mark == other => back,
            mark => mark,
        });
    }

    /// Moves everything by a cell, which changes every parity and frees an edge.
    fn shift(&mut self) {
        let (size, step) = (self.draft.size(), self.dice.pick(NEAR));
        self.draft = Grid::from_fn(size, |at| size.step(at, step).map_or(self.palette[0], |from| self.draft[from]));
    }

    /// Exchanges two neighbours.
    fn nudge(&mut self) {
        let size = self.draft.size();
        let at = Point { row: self.dice.below(size.rows), column: self.dice.below(size.columns) };
        if let Some(to) = size.step(at, self.dice.pick(NEAR)) {
            (self.draft[at], self.draft[to]) = (self.draft[to], self.draft[at]);
        }
    }

    /// Fills a few cells afresh, with marks as common as they are on the draft.
    fn stir(&mut self) {
        let (corner, size) = self.window(self.draft.size(), 3);
        let part = Grid::from_fn(size, |_| self.dice.pick(self.draft.cells()));
        paste(&mut self.draft, corner, &part);
    }
}
