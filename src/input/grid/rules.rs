//! Which boards a hole allows, and what the hunt needs to know to draw them.

use std::ops::RangeInclusive;

use super::{Grid, Size, Trigger};
use crate::text::Flaw;

/// The bounds of "any rectangle". The challenges state none; these give the hunt an end.
pub(crate) const LONGEST_SIDE: usize = 300;
pub(crate) const MOST_CELLS: usize = 4096;

/// The hunt draws and shrinks *drafts*, which are legal whatever their cells hold, and `finish`
/// makes the board. For most holes the draft is the board; for minesweeper it is the mines.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Every mark that a board may hold.
    pub(crate) marks: Vec<u8>,
    /// Whether `.` is a count of zero, which may also be spelled `0` or with a space.
    pub(crate) has_zero: bool,
    /// Any rule beyond the marks. The flaw's line is the row.
    pub(crate) check: fn(&Grid) -> Result<(), Flaw>,
    /// The sizes that solutions must handle.
    pub(crate) rows: RangeInclusive<usize>,
    pub(crate) columns: RangeInclusive<usize>,
    pub(crate) most_cells: usize,
    /// A draft takes all its marks from one palette. The blank comes first, then simple to complex.
    pub(crate) palettes: Vec<Vec<u8>>,
    pub(crate) draft: fn(Grid) -> Grid,
    pub(crate) finish: fn(Grid) -> Grid,
    /// The cells that a mark acts on, for drawing long chains. Empty if the hole does not say.
    pub(crate) reach: Vec<Trigger>,
    /// The mark that a chain must begin with.
    pub(crate) fuse: Option<u8>,
}

impl Rules {
    /// Any rectangle of these marks.
    pub(crate) fn rectangle(marks: &[u8]) -> Rules {
        Rules {
            marks: marks.to_vec(),
            has_zero: false,
            check: |_| Ok(()),
            rows: 1..=LONGEST_SIDE,
            columns: 1..=LONGEST_SIDE,
            most_cells: MOST_CELLS,
            palettes: vec![marks.to_vec()],
            draft: |board| board,
            finish: |draft| draft,
            reach: Vec::new(),
            fuse: None,
        }
    }

    /// Whether solutions must handle a board of this size.
    pub(crate) fn covers(&self, size: Size) -> bool {
        self.rows.contains(&size.rows) && self.columns.contains(&size.columns) && size.cells() <= self.most_cells
    }

    /// The first palette that has all of a draft's marks.
    pub(super) fn palette_of(&self, draft: &Grid) -> &[u8] {
        let (last, others) = self.palettes.split_last().unwrap_or((&self.marks, &[]));
        others.iter().find(|palette| draft.cells().iter().all(|mark| palette.contains(mark))).unwrap_or(last)
    }

    pub(super) fn blank(&self) -> u8 {
        self.palettes[0][0]
    }

    pub(crate) fn smallest(&self) -> Size {
        Size { rows: *self.rows.start(), columns: *self.columns.start() }
    }

    /// The size of every board, if there is only one.
    pub(crate) fn only_size(&self) -> Option<Size> {
        let largest = Size { rows: *self.rows.end(), columns: *self.columns.end() };
        (largest == self.smallest()).then_some(largest)
    }
}
