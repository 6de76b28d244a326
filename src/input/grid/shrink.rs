//! Making a draft as small as it can be while it still fails.
//!
//! Small edits come first: cut rows and columns, clear, simplify and move marks. They cannot
//! straighten a winding chain or turn a square into a strip, so the tiny drafts and fresh ones
//! smaller than the best so far come next, and any that fails is edited in turn.

use std::ops::Range;

use itertools::Itertools;

use super::draw::{Pattern, SizeClass};
use super::{Boards, Grid, NEAR, Point, Size};
use crate::input::Input;
use crate::input::dice::Dice;
use crate::input::shrink::{Drafts, Persistence};

/// Moving marks about is worth its trials only while they are this few.
const FEW: usize = 12;
/// With more marks than this, clearing them one by one can wait.
const MANY: usize = 64;

type BoardShrinker<'a> = crate::input::shrink::Shrinker<'a, Boards>;

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoardWeight {
    cells: usize,
    marks: usize,
    /// The sum of the marks' places in their palette.
    ranks: usize,
    from_the_corner: usize,
}

impl Drafts for Boards {
    type Draft = Grid;
    type Weight = BoardWeight;

    fn draft(&self, input: &Input) -> Option<Grid> {
        input.grid().cloned().map(self.rules.draft)
    }

    fn input(&self, draft: &Grid) -> Option<Input> {
        Some(self.finish(draft.clone()))
    }

    fn weigh(&self, draft: &Grid) -> BoardWeight {
        let (palette, mut weight) =
            (self.rules.palette_of(draft), BoardWeight { cells: draft.cells().len(), ..BoardWeight::default() });
        for (at, cell) in draft.cells().iter().enumerate().filter(|(_, cell)| **cell != palette[0]) {
            weight.marks += 1;
            weight.ranks += palette.iter().position(|mark| mark == cell).unwrap_or(0);
            weight.from_the_corner += at;
        }
        weight
    }
}

/// `effort` is how many fresh drafts in a row may pass before the best one stands.
pub(super) fn passes(shrinker: &mut BoardShrinker<'_>, effort: usize) {
    let (boards, dice) = (shrinker.drafts, &mut Dice::new(0, 0));
    cut_and_clear(shrinker, Persistence::Rough);
    for number in 0..effort as u64 {
        shrinker.offer(|_| boards.tiny.nth(number));
    }
    // Fine edits to a large board take long, and are wasted if a smaller one turns up.
    while shrinker.weight.marks > MANY && draw_smaller(shrinker, effort / 4, dice) {
        cut_and_clear(shrinker, Persistence::Rough);
    }
    while shrinker.gains(edit) || draw_smaller(shrinker, effort, dice) {}
}

fn edit(shrinker: &mut BoardShrinker<'_>) {
    cut_and_clear(shrinker, Persistence::Thorough);
    simplify_marks(shrinker);
    move_marks(shrinker);
    if shrinker.weight.marks <= FEW && shrinker.weight.cells <= 400 {
        // A diagonal survives only if a row and a column go together.
        for Point { row, column } in shrinker.best.size().points() {
            offer_without(shrinker, row..row + 1, column..column + 1);
        }
    }
}

fn cut_and_clear(shrinker: &mut BoardShrinker<'_>, care: Persistence) {
    let cut_lines = |shrinker: &mut BoardShrinker<'_>| {
        shrinker.cut(care, |shrinker| shrinker.best.size().rows, |shrinker, rows| offer_without(shrinker, rows, 0..0));
        let width = |shrinker: &BoardShrinker<'_>| shrinker.best.size().columns;
        shrinker.cut(care, width, |shrinker, columns| offer_without(shrinker, 0..0, columns));
    };
    let blank = shrinker.drafts.rules.blank();
    let clear = |shrinker: &mut BoardShrinker<'_>, run: Range<usize>| {
        offer_marks(shrinker, marks(shrinker).drain(run).map(|at| (at, blank)))
    };
    cut_lines(shrinker);
    if shrinker.gains(|shrinker| shrinker.cut(care, |shrinker| shrinker.weight.marks, clear)) {
        cut_lines(shrinker);
    }
}

fn marks(shrinker: &BoardShrinker<'_>) -> Vec<Point> {
    shrinker.best.size().points().filter(|&at| shrinker.best[at] != shrinker.drafts.rules.blank()).collect()
}

fn offer_marks(shrinker: &mut BoardShrinker<'_>, changes: impl IntoIterator<Item = (Point, u8)>) -> bool {
    shrinker.offer(|best| {
        let mut draft = best.clone();
        changes.into_iter().for_each(|(at, mark)| draft[at] = mark);
        Some(draft)
    })
}

/// Blanks pad a draft that gets too small.
fn offer_without(shrinker: &mut BoardShrinker<'_>, rows: Range<usize>, columns: Range<usize>) -> bool {
    let (rules, old) = (&shrinker.drafts.rules, shrinker.best.size());
    let size = Size {
        rows: old.rows.saturating_sub(rows.len()).max(*rules.rows.start()),
        columns: old.columns.saturating_sub(columns.len()).max(*rules.columns.start()),
    };
    let skipped = |line: usize, cut: &Range<usize>| if line < cut.start { 0 } else { cut.len() as isize };
    let source = |at: Point| old.step(at, (skipped(at.row, &rows), skipped(at.column, &columns)));
    shrinker.offer(|best| Some(Grid::from_fn(size, |at| source(at).map_or(rules.blank(), |from| best[from]))))
}

fn simplify_marks(shrinker: &mut BoardShrinker<'_>) {
    let palette = shrinker.drafts.rules.palette_of(&shrinker.best);
    for at in marks(shrinker) {
        let mark = shrinker.best[at];
        let mut simpler = palette[1..].iter().take_while(|&&simpler| simpler != mark);
        simpler.any(|&simpler| offer_marks(shrinker, [(at, simpler)]));
    }
}

/// Steps a few marks towards the corner, and moves a lone mark, such as a fuse, onto the others.
fn move_marks(shrinker: &mut BoardShrinker<'_>) {
    let (marks, blank) = (marks(shrinker), shrinker.drafts.rules.blank());
    let copies = marks.iter().counts_by(|&at| shrinker.best[at]);
    for &from in &marks {
        let mark = shrinker.best[from];
        let others = marks.iter().copied().take_while(|_| copies.get(&mark) == Some(&1)).filter(|&to| to != from);
        let near = shrinker.best.size().around(from, NEAR).filter(|_| marks.len() <= FEW);
        others.chain(near).any(|to| offer_marks(shrinker, [(from, blank), (to, mark)]));
    }
}

fn draw_smaller(shrinker: &mut BoardShrinker<'_>, effort: usize, dice: &mut Dice) -> bool {
    let (rules, cells, marks) = (&shrinker.drafts.rules, shrinker.weight.cells, shrinker.weight.marks);
    let longest = if cells == rules.smallest().cells() { marks.saturating_sub(1).max(1) } else { usize::MAX };
    let mut fresh = |_: &Grid| {
        let ceiling = if dice.one_in(2) { cells - 1 } else { dice.between(cells / 2, cells - 1) };
        let class = dice.pick(&[SizeClass::Largest, SizeClass::Largest, SizeClass::Large, SizeClass::Thin]);
        let size = class.size(rules, ceiling, dice);
        let pattern = if dice.one_in(3) { Pattern::Walk } else { Pattern::any(dice) };
        Some(pattern.draw(rules, size, longest, dice))
    };
    (0..effort.min(20 * cells * marks.max(1))).any(|_| shrinker.offer(&mut fresh))
}
