//! The ways in which a board can be extreme. Each is something that a solution may put a bound on,
//! keep in too narrow a type, or need two of to collide: the extent catches buffers and strides, the
//! longest chain too few passes, the groups narrow labels, and the widest wave a short queue.

use crate::input::grid::chains::{Component, Network, SpreadOrder, Sweep};
use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, NEAR, ORTHOGONAL, Trigger};

/// A hole with more marks than this has only its first ones measured.
const MARKS: usize = 4;
/// A group of this size takes two digits, and is rare by chance.
const SIZEABLE: usize = 12;

/// So many measures of the links come before those of the sides.
const LEADING: usize = 7;

/// As many numbers for one board of these rules as for any other, those that solutions most often
/// get wrong first. Those of the answer are 0 without it.
pub(crate) fn measure(rules: &Rules, board: &Grid, answer: Option<&[u8]>) -> Vec<i64> {
    let draft = (rules.draft)(board.clone());
    let palette = rules.palette_of(&draft);
    let linked = match rules.fuse {
        _ if rules.reach.is_empty() => of_any_adjacency(&draft, &palette[..palette.len().min(MARKS)]),
        Some(fuse) => of_fuse(&draft, &rules.reach, palette[0], fuse),
        None => of_groups(&draft, &rules.reach),
    };
    let [bytes, columns, rows, shorter] = of_extent(&draft);
    let (leading, rest) = linked.split_at(if rules.reach.is_empty() { 0 } else { LEADING });
    let mut measures = [&[bytes], leading, &[columns, rows, shorter]].concat();
    measures.extend(answer.map(|answer| of_answer(board, answer)).unwrap_or_default());
    measures.extend(rest);
    let count =
        |rank: usize| palette.get(rank).map_or(0, |mark| draft.cells().iter().filter(|&cell| cell == mark).count());
    measures.extend((0..2 * MARKS).map(count));
    // A solution may treat each palette its own way, so each has its own extremes too.
    for other in rules.palettes.iter().filter(|_| rules.palettes.len() > 1) {
        measures.extend(leading.iter().map(|&measure| if other == palette { measure } else { 0 }));
    }
    measures.into_iter().map(|measure| i64::try_from(measure).unwrap_or(i64::MAX)).collect()
}

/// A bound on the size shows only if something happens beyond it, so a plain board counts for less.
fn of_extent(draft: &Grid) -> [usize; 4] {
    let size = draft.size();
    let mut is_seen = [false; 64];
    for run in draft.cells()[draft.cells().len().saturating_sub(128)..].windows(4) {
        is_seen[run.iter().fold(0, |hash, &mark| hash * 29 + usize::from(mark)) % is_seen.len()] = true;
    }
    let variety = is_seen.iter().filter(|&&is_seen| is_seen).count().min(12);
    let (bytes, shorter) = (size.cells() + size.rows, size.rows.min(size.columns));
    [bytes, size.columns * shorter.min(3), size.rows * shorter.min(3), shorter].map(|extent| extent * variety)
}

/// For a hole that does not say which marks act on which.
fn of_any_adjacency(draft: &Grid, marks: &[u8]) -> Vec<usize> {
    let mut measures = Vec::new();
    // The blank is the least likely to matter.
    for &mark in marks.iter().rev() {
        for offsets in [ORTHOGONAL, DIAGONAL, NEAR] {
            let reach = [(mark, offsets)];
            let network = Network::new(draft, &reach);
            let spread = network.spread(SpreadOrder::First, Sweep::Waves);
            let reign = |start| network.longest_reign(start, Sweep::Waves);
            measures.extend([spread.groups.len(), spread.passes]);
            if offsets == ORTHOGONAL {
                measures.extend([SpreadOrder::First, SpreadOrder::Last].map(reign));
            }
        }
    }
    measures
}

fn of_fuse(draft: &Grid, reach: &[Trigger], ground: u8, fuse: u8) -> Vec<usize> {
    use Sweep::*;
    let reach = [reach, &[(ground, &[])]].concat();
    let network = Network::new(draft, &reach);
    let burns = [Waves, Rows, RowsBackwards, Columns, ColumnsBackwards].map(|sweep| network.burn(fuse, sweep));
    burns.iter().flat_map(|&(_, passes)| passes).chain([burns[0].0.widest]).collect()
}

fn of_groups(draft: &Grid, reach: &[Trigger]) -> Vec<usize> {
    let network = Network::new(draft, reach);
    let starts = [SpreadOrder::First, SpreadOrder::Last];
    let waves = starts.map(|start| network.spread(start, Sweep::Waves));
    let [first, last] = &waves;
    let reigns = starts.map(|start| network.longest_reign(start, Sweep::Waves));
    let [largest, second, plural, sizeable, sizes] = of_sizes(first.groups.clone());

    // Links that work one way: a group that another lights must not be counted, however large or far on.
    let components = if network.is_mixed() { network.components() } else { Vec::new() };
    let lit: Vec<usize> =
        components.iter().filter(|component| component.links_in > 0).map(|component| component.size).collect();
    let (unlit, most) =
        (components.len() - lit.len(), |of: fn(&Component) -> usize| components.iter().map(of).max().unwrap_or(0));
    let lit_count = lit.len();
    let [largest_lit, rest @ ..] = of_sizes(lit);
    // A one-way chain is worst where a scan in reading order meets it in the middle first.
    let depth = most(|component| component.depth);
    let [against, along] = if first.groups.len() > unlit { [depth, 0] } else { [0, depth] };

    let groups = first.groups.len().min(last.groups.len());
    let leading: [usize; LEADING] = [reigns[0], groups, against, reigns[1], largest, largest_lit, plural];
    let mut measures = leading.to_vec();
    measures.extend([sizes, most(|component| component.links_out), lit_count.min(unlit)]);
    measures.extend(waves.iter().map(|spread| if lit_count == 0 { 0 } else { spread.groups.len() - unlit }));
    measures.push(along);
    measures.extend(rest.into_iter().rev().chain([most(|component| component.links_in)]));

    // A solution that looks one way in each pass is not as quick on a chain as on its mirror image.
    let leans_forward = network.leans_forward();
    for (start, spread) in starts.into_iter().zip(&waves) {
        measures.extend(if leans_forward { [spread.passes, 0] } else { [0, spread.passes] });
        measures.extend([network.spread(start, Sweep::Rows).passes, network.longest_reign(start, Sweep::Rows)]);
    }
    measures.extend([second, sizeable, first.widest, last.widest, network.peaks().saturating_sub(first.groups.len())]);
    measures
}

/// The largest two, how many are more than one mark or are sizeable, and how many sizes there are.
fn of_sizes(mut sizes: Vec<usize>) -> [usize; 5] {
    sizes.sort_unstable_by_key(|&size| std::cmp::Reverse(size));
    let at_least = |least: usize| sizes.partition_point(|&size| size >= least);
    let nth = |rank: usize| sizes.get(rank).copied().unwrap_or(0);
    [nth(0), nth(1), at_least(2), at_least(SIZEABLE), sizes.chunk_by(usize::eq).count()]
}

/// The number that it begins with, its length, and what it changes if it is a board.
fn of_answer(board: &Grid, answer: &[u8]) -> [usize; 3] {
    let digits = answer.strip_prefix(b"-").unwrap_or(answer).iter().take_while(|byte| byte.is_ascii_digit());
    let number = digits.fold(0_usize, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    let text = board.text();
    if text.len() == answer.len() && board.size().rows > 1 {
        return [0, 0, text.iter().zip(answer).filter(|(before, after)| before != after).count()];
    }
    [number, answer.len(), 0]
}
