//! Cutting, pasting, tiling and mirroring drafts.

use super::{Grid, Point, Size};

pub(super) const ORIGIN: Point = Point { row: 0, column: 0 };

#[derive(Clone, Copy, Debug)]
pub(super) enum Mirror {
    None,
    LeftRight,
    TopBottom,
    Both,
}

impl Mirror {
    pub(super) const ALL: [Mirror; 4] = [Mirror::None, Mirror::LeftRight, Mirror::TopBottom, Mirror::Both];

    pub(super) fn of(self, draft: &Grid) -> Grid {
        let Size { rows, columns } = draft.size();
        let row = |row| if let Mirror::TopBottom | Mirror::Both = self { rows - 1 - row } else { row };
        let column = |column| if let Mirror::LeftRight | Mirror::Both = self { columns - 1 - column } else { column };
        Grid::from_fn(draft.size(), |at| draft[Point { row: row(at.row), column: column(at.column) }])
    }
}

pub(super) fn transposed(draft: &Grid) -> Grid {
    let size = Size { rows: draft.size().columns, columns: draft.size().rows };
    Grid::from_fn(size, |at| draft[Point { row: at.column, column: at.row }])
}

pub(super) fn tiled(motif: &Grid, size: Size) -> Grid {
    let tile = motif.size();
    Grid::from_fn(size, |at| motif[Point { row: at.row % tile.rows, column: at.column % tile.columns }])
}

pub(super) fn crop(draft: &Grid, corner: Point, size: Size) -> Grid {
    Grid::from_fn(size, |at| draft[Point { row: corner.row + at.row, column: corner.column + at.column }])
}

/// Copies `part` in, with its first cell at `corner`, as far as it fits.
pub(super) fn paste(draft: &mut Grid, corner: Point, part: &Grid) {
    for at in part.size().points() {
        if let Some(to) = draft.size().step(corner, (at.row as isize, at.column as isize)) {
            draft[to] = part[at];
        }
    }
}
