//! Where the search of a grid hole starts: each simple pattern at each telling size.

use itertools::{Itertools, iproduct};

use super::lanes::Lanes;
use super::layout::{Mirror, tiled};
use super::mutate::MOST_CELLS;
use super::pattern::Pattern;
use super::rules::Rules;
use super::{DIAGONAL, Grid, NEAR, ORTHOGONAL, Offset, Size, branches, cascade, uphill};
use crate::input::LENGTHS;
use crate::input::dice::Dice;

/// A hole with more marks than this has only its first ones laid out.
const MARKS: usize = 4;

#[derive(Clone, Copy)]
enum Fill {
    Drawn(Pattern),
    /// A 2×2 tile, whose cells hold the mark where these bits are set.
    Tile(u8, u8),
    Chain(Lanes, u8, &'static [Offset]),
    Uphill(u8, &'static [Offset]),
    Tree(u8, &'static [Offset]),
    Cascade([(u8, &'static [Offset]); 2], Mirror),
}

pub(super) struct Founders(Vec<(Size, Fill)>);

impl Founders {
    pub(super) fn new(rules: &Rules) -> Founders {
        let (blank, mut marks) = (rules.palettes[0][0], rules.palettes.concat());
        marks.retain(|&mark| mark != blank);
        marks.truncate(MARKS);
        // Full, a checkerboard, stripes either way, dots, and a net.
        let tiles = [0b1111, 0b1001, 0b0011, 0b0101, 0b0001, 0b0111];
        let tiles = marks.iter().flat_map(|&mark| tiles.map(|bits| Fill::Tile(mark, bits)));
        let drawn = [Pattern::Scatter, Pattern::Regions, Pattern::Scatter, Pattern::Regions].map(Fill::Drawn);
        let anywhere: Vec<Fill> = drawn.into_iter().chain(tiles).chain([Fill::Tile(blank, 0)]).collect();
        let mut links = rules.reach.clone();
        if links.is_empty() {
            links
                .extend(marks.iter().take(2).flat_map(|&mark| [ORTHOGONAL, DIAGONAL, NEAR].map(|reach| (mark, reach))));
        }
        let chains_of =
            |(mark, reach)| Lanes::densest(reach).into_iter().map(move |lanes| Fill::Chain(lanes, mark, reach));
        let trees = links.iter().map(|&(mark, reach)| Fill::Tree(mark, reach));
        let cascades = iproduct!(unlike_links(rules), Mirror::ALL).map(|(links, mirror)| Fill::Cascade(links, mirror));
        let linked: Vec<Fill> = links.iter().copied().flat_map(chains_of).chain(trees).chain(cascades).collect();

        let cells =
            rules.most_cells.min(rules.rows.end() * rules.columns.end()).min(MOST_CELLS).max(rules.smallest().cells());
        let mut founders = Vec::new();
        // A board's text has a newline for each row.
        for cells in
            LENGTHS.map(|length| length - length.isqrt() - 1).into_iter().filter(|&few| few < cells).chain([cells])
        {
            let square = fitted(rules, cells, cells.isqrt());
            founders.extend(anywhere.iter().chain(&linked).map(|&fill| (square, fill)));
        }
        if let Some(&(mark, reach)) = links.first().filter(|_| cells <= uphill::MOST_CELLS) {
            founders.push((fitted(rules, cells, cells.isqrt()), Fill::Uphill(mark, reach)));
        }
        for size in oblongs(rules, cells) {
            founders.extend(anywhere.iter().map(|&fill| (size, fill)));
        }
        Founders(founders)
    }

    pub(super) fn draft(&self, rules: &Rules, number: u64) -> Option<Grid> {
        let &(size, fill) = self.0.get(usize::try_from(number).ok()?)?;
        let (blank, mut dice) = (rules.palettes[0][0], Dice::new(0, number));
        Some(match fill {
            Fill::Drawn(pattern) => pattern.draw(rules, size, usize::MAX, &mut dice),
            Fill::Tile(mark, bits) => {
                let holds = |row: usize, column: usize| bits >> (2 * row + column) & 1 == 1;
                let tile = Size { rows: 2, columns: 2 };
                tiled(&Grid::from_fn(tile, |at| if holds(at.row, at.column) { mark } else { blank }), size)
            }
            Fill::Chain(lanes, mark, reach) => lanes.chain(rules, size, blank, (mark, reach)),
            Fill::Tree(mark, reach) => branches::tree(size, blank, (mark, reach)),
            Fill::Cascade(links, mirror) => mirror.of(&cascade::chain(size, blank, &links)),
            Fill::Uphill(mark, reach) => {
                let (start, points) = uphill::chain(size, reach);
                let mut draft = Grid::filled(size, blank);
                points.into_iter().for_each(|at| draft[at] = mark);
                draft[start] = rules.fuse.unwrap_or(mark);
                draft
            }
        })
    }
}

/// Two marks of different reach that may share a board, where groups matter and not a fuse.
fn unlike_links(rules: &Rules) -> Option<[(u8, &'static [Offset]); 2]> {
    let has_both =
        |one: u8, other: u8| rules.palettes.iter().any(|marks| marks.contains(&one) && marks.contains(&other));
    let mut pairs = rules.reach.iter().copied().array_combinations();
    pairs.find(|[one, other]| rules.fuse.is_none() && one.1 != other.1 && has_both(one.0, other.0))
}

/// The legal size with about so many rows and as many columns as `cells` allow.
fn fitted(rules: &Rules, cells: usize, rows: usize) -> Size {
    let least = rules.smallest();
    let rows = rows.min(cells / least.columns).clamp(least.rows, *rules.rows.end());
    let columns = (cells / rows).clamp(least.columns, *rules.columns.end());
    Size { rows: (cells / columns).clamp(rows, *rules.rows.end()), columns }
}

/// The widest and the tallest sizes, and those with a line or two more across: an odd side holds
/// one more stripe, and a shorter one may hold more cells.
fn oblongs(rules: &Rules, cells: usize) -> Vec<Size> {
    let (fewest_rows, fewest_columns) = (cells / rules.columns.end(), cells / rules.rows.end());
    let rows = (0..3).flat_map(|more| [fewest_rows + more, cells / (fewest_columns + more).max(1)]);
    let mut sizes = Vec::new();
    for size in rows.map(|rows| fitted(rules, cells, rows)) {
        if !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    sizes
}
