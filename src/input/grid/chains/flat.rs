//! A board as one flat list with a margin, so that no step needs a test of the edges.

use crate::input::grid::{Offset, Point, Size};

/// As wide as the longest reach. One margin lies between two rows, and serves both.
const MARGIN: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Flat(pub(super) Size);

impl Flat {
    fn width(self) -> usize {
        self.0.columns + MARGIN
    }

    /// Each row is filled by `fill`, which is given its number.
    pub(super) fn lay_out(self, margin: u8, fill: impl Fn(usize, &mut [u8])) -> Vec<u8> {
        let Size { rows, columns } = self.0;
        let mut places = vec![margin; self.place(Point { row: rows + MARGIN, column: 0 })];
        for row in 0..rows {
            fill(row, &mut places[self.place(Point { row, column: 0 })..][..columns]);
        }
        places
    }

    pub(super) fn place(self, at: Point) -> usize {
        (at.row + MARGIN) * self.width() + at.column + MARGIN
    }

    pub(super) fn point(self, place: usize) -> Point {
        Point { row: place / self.width() - MARGIN, column: place % self.width() - MARGIN }
    }

    /// What an offset adds to a place.
    pub(super) fn jump(self, (down, right): Offset) -> isize {
        down * self.width() as isize + right
    }
}

pub(super) fn around(place: usize, jumps: &[isize]) -> impl Iterator<Item = usize> {
    jumps.iter().map(move |&jump| place.wrapping_add_signed(jump))
}
