//! Every tiny board, in order of size. Where even the smallest size has too many boards, tiny
//! means few marks instead: none, then one anywhere, then two, and so on.

use crate::input::grid::rules::Rules;
use crate::input::grid::{Grid, Size};

/// The most boards of one size and palette that are worth listing.
const MOST: u64 = 1 << 17;

/// All the drafts of one size and palette, or all those with so many marks.
struct DraftRange {
    size: Size,
    palette: Vec<u8>,
    marks: Option<usize>,
    /// The number of the block's first draft, and of the next block's.
    start: u64,
    end: u64,
}

pub(crate) struct TinyBoards(Vec<DraftRange>);

impl TinyBoards {
    pub(crate) fn new(rules: &Rules) -> TinyBoards {
        let mut tiny = TinyBoards(Vec::new());
        for cells in 1..=MOST.ilog2() as usize {
            let sizes = (1..=cells).filter(|rows| cells % rows == 0).map(|rows| Size { rows, columns: cells / rows });
            for size in sizes.filter(|&size| rules.covers(size)) {
                for palette in &rules.palettes {
                    tiny.add(size, palette, None, (palette.len() as u64).saturating_pow(cells as u32));
                }
            }
        }
        if tiny.0.is_empty() {
            let size = rules.smallest();
            for marks in 0..=3 {
                for palette in &rules.palettes {
                    let kinds = (palette.len() as u64 - 1).pow(marks as u32);
                    tiny.add(size, palette, Some(marks), choose(size.cells(), marks).saturating_mul(kinds));
                }
            }
        }
        tiny
    }

    /// Whether every legal board is tiny.
    pub(crate) fn are_all(rules: &Rules) -> bool {
        let cells = rules.rows.end().saturating_mul(*rules.columns.end()).min(rules.most_cells);
        let are_few = |palette: &Vec<u8>| (palette.len() as u64).saturating_pow(cells as u32) <= MOST;
        cells <= MOST.ilog2() as usize && rules.palettes.iter().all(are_few)
    }

    fn add(&mut self, size: Size, palette: &[u8], marks: Option<usize>, count: u64) {
        let start = self.0.last().map_or(0, |block| block.end);
        if count <= MOST {
            self.0.push(DraftRange { size, palette: palette.to_vec(), marks, start, end: start + count });
        }
    }

    pub(crate) fn nth(&self, number: u64) -> Option<Grid> {
        let block = self.0.get(self.0.partition_point(|block| block.end <= number))?;
        let mut rest = number - block.start;
        let mut digit = |marks: &[u8]| {
            let mark = marks[(rest % marks.len() as u64) as usize];
            rest /= marks.len() as u64;
            mark
        };
        let Some(marks) = block.marks else {
            return Some(Grid::from_fn(block.size, |_| digit(&block.palette)));
        };
        let kinds: Vec<u8> = (0..marks).map(|_| digit(&block.palette[1..])).collect();
        let mut draft = Grid::filled(block.size, block.palette[0]);
        // What is left of the number picks the cells, in the combinatorial number system.
        for (left, kind) in (1..=marks).rev().zip(kinds) {
            let cell = (0..block.size.cells()).rfind(|&cell| choose(cell, left) <= rest)?;
            rest -= choose(cell, left);
            draft[block.size.point(cell)] = kind;
        }
        Some(draft)
    }
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * (from as u64).saturating_sub(taken) / (taken + 1))
}
