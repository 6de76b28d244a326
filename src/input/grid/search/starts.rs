//! Where the search of a grid hole starts: each simple pattern at each telling size, and the chains and
//! trees that edits do not climb to. Climbing on weakened copies of the solution would cost a build each, and
//! most such climbs end within a few percent of these.

use itertools::{Itertools, iproduct};

use super::MOST_SEARCHED;
use crate::input::LENGTHS;
use crate::input::dice::Dice;
use crate::input::grid::chains::{Lanes, branches, cascade, uphill};
use crate::input::grid::draw::Pattern;
use crate::input::grid::layout::{Mirror, tiled};
use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, NEAR, ORTHOGONAL, Size, Trigger};

/// A hole with more marks than this has only its first ones laid out.
const MARKS: usize = 4;

#[derive(Clone, Copy)]
enum Fill {
    Drawn(Pattern),
    /// A 2×2 tile, whose cells hold the mark where these bits are set.
    Tile(u8, u8),
    Chain(Lanes, Trigger),
    Uphill(Trigger),
    Tree(Trigger),
    Cascade([Trigger; 2], Mirror),
}

pub(crate) struct SearchStarts(Vec<(Size, Fill)>);

impl SearchStarts {
    pub(crate) fn new(rules: &Rules) -> SearchStarts {
        let (blank, mut marks) = (rules.blank(), rules.palettes.concat());
        marks.retain(|&mark| mark != blank);
        marks.truncate(MARKS);
        // Full, a checkerboard, stripes either way, dots, and a net.
        let tiles = [0b1111, 0b1001, 0b0011, 0b0101, 0b0001, 0b0111];
        let tiles = iproduct!(&marks, tiles).map(|(&mark, bits)| Fill::Tile(mark, bits));
        let drawn = [Pattern::Scatter, Pattern::Regions, Pattern::Scatter, Pattern::Regions].map(Fill::Drawn);
        let anywhere: Vec<Fill> = drawn.into_iter().chain(tiles).chain([Fill::Tile(blank, 0)]).collect();
        let mut links = rules.reach.clone();
        if links.is_empty() {
            links.extend(iproduct!(marks.iter().copied().take(2), [ORTHOGONAL, DIAGONAL, NEAR]));
        }
        let chains_of = |link: Trigger| Lanes::densest(link.1).into_iter().map(move |lanes| Fill::Chain(lanes, link));
        let trees = links.iter().copied().map(Fill::Tree);
        let cascades = iproduct!(unlike_links(rules), Mirror::ALL).map(|(links, mirror)| Fill::Cascade(links, mirror));
        let linked: Vec<Fill> = links.iter().copied().flat_map(chains_of).chain(trees).chain(cascades).collect();

        let most = rules.most_cells.min(rules.rows.end() * rules.columns.end());
        let cells = most.min(MOST_SEARCHED).max(rules.smallest().cells());
        // A board's text has a newline for each row.
        let fewer = LENGTHS.map(|length| length - length.isqrt() - 1).into_iter().filter(|&few| few < cells);
        let square = |cells: usize| fitted(rules, cells, cells.isqrt());
        let uphill = links.first().filter(|_| cells <= uphill::MOST_CELLS).map(|&link| Fill::Uphill(link));
        let mut starts = iproduct!(fewer.chain([cells]).map(square), [&anywhere[..], &linked].concat()).collect_vec();
        starts.extend(uphill.map(|fill| (square(cells), fill)));
        starts.extend(iproduct!(oblongs(rules, cells), anywhere));
        SearchStarts(starts)
    }

    pub(crate) fn draft(&self, rules: &Rules, number: u64) -> Option<Grid> {
        let &(size, fill) = self.0.get(usize::try_from(number).ok()?)?;
        let (blank, mut dice) = (rules.blank(), Dice::new(0, number));
        Some(match fill {
            Fill::Drawn(pattern) => pattern.draw(rules, size, usize::MAX, &mut dice),
            Fill::Tile(mark, bits) => {
                let holds = |row: usize, column: usize| bits >> (2 * row + column) & 1 == 1;
                let tile = Size { rows: 2, columns: 2 };
                tiled(&Grid::from_fn(tile, |at| if holds(at.row, at.column) { mark } else { blank }), size)
            }
            Fill::Chain(lanes, link) => lanes.chain(rules, size, blank, link),
            Fill::Tree(link) => branches::tree(size, blank, link),
            Fill::Cascade(links, mirror) => mirror.of(&cascade::chain(size, blank, &links)),
            Fill::Uphill(link) => uphill::chain(size, blank, link, rules.fuse.unwrap_or(link.0)),
        })
    }
}

/// Two marks of different reach that may share a board, where groups matter and not a fuse.
fn unlike_links(rules: &Rules) -> Option<[Trigger; 2]> {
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
    rows.map(|rows| fitted(rules, cells, rows)).unique().collect()
}
