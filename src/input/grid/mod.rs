//! A rectangle of marks, indexed by points.

mod boards;
mod chains;
mod draw;
mod layout;
pub(crate) mod read;
pub(crate) mod rules;
mod search;
mod shrink;

use std::ops::{Index, IndexMut};

use itertools::Itertools;

pub(crate) use boards::Boards;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

/// Rows down, and columns to the right.
pub(crate) type Offset = (isize, isize);
/// A mark, and the cells that it acts on.
pub(crate) type Trigger = (u8, &'static [Offset]);

pub(crate) const ORTHOGONAL: &[Offset] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
pub(crate) const DIAGONAL: &[Offset] = &[(-1, -1), (-1, 1), (1, -1), (1, 1)];
/// The 3×3 square around a cell, without the cell.
pub(crate) const NEAR: &[Offset] = &square::<8>(1);
/// The 5×5 square around a cell, without the cell.
pub(crate) const FAR: &[Offset] = &square::<24>(2);

const fn square<const CELLS: usize>(radius: isize) -> [Offset; CELLS] {
    let side = 2 * radius + 1;
    let mut offsets = [(0, 0); CELLS];
    let mut index = 0;
    while index < CELLS {
        let cell = (index + (index >= CELLS / 2) as usize) as isize;
        offsets[index] = (cell / side - radius, cell % side - radius);
        index += 1;
    }
    offsets
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Size {
    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Every point, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Point { row, column }))
    }

    /// The point that comes after so many.
    fn point(self, place: usize) -> Point {
        Point { row: place / self.columns, column: place % self.columns }
    }

    /// The point at `offset` from `at`, unless that is past an edge.
    pub(crate) fn step(self, at: Point, (down, right): Offset) -> Option<Point> {
        let row = at.row.wrapping_add_signed(down);
        let column = at.column.wrapping_add_signed(right);
        (row < self.rows && column < self.columns).then_some(Point { row, column })
    }

    pub(crate) fn around(self, at: Point, offsets: &[Offset]) -> impl Iterator<Item = Point> {
        offsets.iter().filter_map(move |&offset| self.step(at, offset))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    size: Size,
    cells: Vec<u8>,
}

impl Grid {
    pub(crate) fn filled(size: Size, mark: u8) -> Self {
        Grid { size, cells: vec![mark; size.cells()] }
    }

    pub(crate) fn from_fn(size: Size, mut mark: impl FnMut(Point) -> u8) -> Self {
        let mut cells = Vec::with_capacity(size.cells());
        for row in 0..size.rows {
            cells.extend((0..size.columns).map(|column| mark(Point { row, column })));
        }
        Grid { size, cells }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub(crate) fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.size.columns..][..self.size.columns]
    }

    /// Where a mark is, in reading order.
    pub(crate) fn find(&self, mark: u8) -> impl Iterator<Item = Point> {
        self.cells.iter().positions(move |&cell| cell == mark).map(|place| self.size.point(place))
    }

    /// The board as text, every row ended by a newline.
    pub(crate) fn text(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.cells.len() + self.size.rows);
        for row in self.cells.chunks(self.size.columns) {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
        text
    }

    /// A board from rows of one length, parted by white space.
    #[cfg(test)]
    pub(crate) fn of(rows: &str) -> Grid {
        let rows: Vec<&str> = rows.split_whitespace().collect();
        Grid { size: Size { rows: rows.len(), columns: rows[0].len() }, cells: rows.concat().into() }
    }
}

impl Index<Point> for Grid {
    type Output = u8;

    fn index(&self, at: Point) -> &u8 {
        &self.cells[at.row * self.size.columns + at.column]
    }
}

impl IndexMut<Point> for Grid {
    fn index_mut(&mut self, at: Point) -> &mut u8 {
        &mut self.cells[at.row * self.size.columns + at.column]
    }
}
