//! Making a draft as small as it can be while it still fails.
//!
//! Small edits come first: cut rows and columns, clear, simplify and move marks. They cannot
//! straighten a winding chain or turn a square into a strip, so the tiny drafts and fresh ones
//! smaller than the best so far come next, and any that fails is edited in turn.

use anyhow::Result;

use super::pattern::Pattern;
use super::rules::Rules;
use super::sizes::Scale;
use super::tiny::Tiny;
use super::{Grid, NEAR, Point, Size};
use crate::input::dice::Dice;
use crate::input::{Fails, Trial};

/// Trials in all, so that a large board has an end.
const MOST_TRIALS: usize = 40_000;
/// Moving marks about is worth its trials only while they are this few.
const FEW: usize = 12;
/// With more marks than this, clearing them one by one can wait.
const MANY: usize = 64;
/// Rough edits stop at runs of about a sixteenth.
const ROUGH: usize = 4;

/// The last draft that `fails` accepts is the smallest. `fresh` is how many fresh drafts in a row may pass before the best one stands.
pub(super) fn shrink(draft: Grid, rules: &Rules, fresh: usize, fails: &mut Fails<'_, Grid>) -> Result<()> {
    let mut shrinker = Shrinker::new(draft, rules, fails);
    let mut dice = Dice::new(0, 0);
    shrinker.rough_out()?;
    let tiny = Tiny::new(rules);
    for draft in (0..fresh as u64).map_while(|number| tiny.nth(number)) {
        shrinker.offer(|_| draft)?;
    }
    // Fine edits to a large board take long, and are wasted if a smaller one turns up.
    while shrinker.weight[1] > MANY && shrinker.draw_smaller(fresh / 4, &mut dice)? {
        shrinker.rough_out()?;
    }
    shrinker.edit()?;
    while shrinker.draw_smaller(fresh, &mut dice)? {
        shrinker.edit()?;
    }
    Ok(())
}

/// Less is smaller: cells, then marks, then how complex they are, then how far from the corner.
type Weight = [usize; 4];

struct Shrinker<'a, 'f> {
    rules: &'a Rules,
    /// Each mark's place in its palette.
    ranks: [usize; 256],
    fails: &'a mut Fails<'f, Grid>,
    trials_left: usize,
    best: Grid,
    weight: Weight,
}

impl<'a, 'f> Shrinker<'a, 'f> {
    fn new(best: Grid, rules: &'a Rules, fails: &'a mut Fails<'f, Grid>) -> Self {
        let mut ranks = [0; 256];
        for (rank, &mark) in rules.palettes.iter().flat_map(|palette| palette.iter().enumerate()) {
            ranks[usize::from(mark)] = rank;
        }
        let mut shrinker = Shrinker { rules, ranks, fails, trials_left: MOST_TRIALS, best, weight: [0; 4] };
        shrinker.weight = shrinker.weigh(&shrinker.best);
        shrinker
    }

    fn weigh(&self, draft: &Grid) -> Weight {
        let ranks = draft.cells().iter().map(|&mark| self.ranks[usize::from(mark)]).enumerate();
        let marks = ranks.filter(|&(_, rank)| rank > 0);
        marks.fold([draft.cells().len(), 0, 0, 0], |[cells, marks, ranks, far], (at, rank)| {
            [cells, marks + 1, ranks + rank, far + at]
        })
    }

    fn blank(&self) -> u8 {
        self.rules.palettes[0][0]
    }

    fn marks(&self) -> Vec<Point> {
        self.best.size().points().filter(|&at| self.best[at] != self.blank()).collect()
    }

    /// Keeps the draft if it is smaller and still fails.
    fn offer(&mut self, draft: impl FnOnce(&Self) -> Grid) -> Result<bool> {
        if self.trials_left == 0 {
            return Ok(false);
        }
        let draft = draft(self);
        let weight = self.weigh(&draft);
        if weight >= self.weight {
            return Ok(false);
        }
        let trial = (self.fails)(&draft)?;
        self.trials_left = if trial == Trial::Stop { 0 } else { self.trials_left - 1 };
        if trial == Trial::Fails {
            (self.best, self.weight) = (draft, weight);
        }
        Ok(trial == Trial::Fails)
    }

    fn offer_change(&mut self, changes: impl IntoIterator<Item = (Point, u8)>) -> Result<bool> {
        self.offer(|shrinker| {
            let mut draft = shrinker.best.clone();
            changes.into_iter().for_each(|(at, mark)| draft[at] = mark);
            draft
        })
    }

    /// The edits that gain most for their trials.
    fn rough_out(&mut self) -> Result<()> {
        self.cut(ROUGH)?;
        self.clear_marks(ROUGH)?;
        self.cut(ROUGH)
    }

    /// `depth` is how often the length of a run is halved.
    fn cut(&mut self, depth: usize) -> Result<()> {
        self.cut_lines(depth, |start, count| [start..start + count, 0..0], |size| size.rows)?;
        self.cut_lines(depth, |start, count| [0..0, start..start + count], |size| size.columns)
    }

    fn edit(&mut self) -> Result<()> {
        loop {
            let before = self.weight;
            self.cut(usize::MAX)?;
            self.clear_marks(usize::MAX)?;
            self.simplify_marks()?;
            self.move_marks()?;
            if self.weight[1] <= FEW && self.weight[0] <= 400 {
                // A diagonal survives only if a row and a column go together.
                for Point { row, column } in self.best.size().points() {
                    self.offer(|shrinker| shrinker.without([row..row + 1, column..column + 1]))?;
                }
            }
            if self.weight == before {
                return Ok(());
            }
        }
    }

    /// The best draft without these rows and columns, padded with blanks if it gets too small.
    fn without(&self, [rows, columns]: [std::ops::Range<usize>; 2]) -> Grid {
        let (old, least) = (self.best.size(), self.rules.smallest());
        let size = Size {
            rows: old.rows.saturating_sub(rows.len()).max(least.rows),
            columns: old.columns.saturating_sub(columns.len()).max(least.columns),
        };
        Grid::from_fn(size, |at| {
            let row = if at.row < rows.start { at.row } else { at.row + rows.len() };
            let column = if at.column < columns.start { at.column } else { at.column + columns.len() };
            if row < old.rows && column < old.columns { self.best[Point { row, column }] } else { self.blank() }
        })
    }

    /// Cuts runs of rows or of columns, long runs first, from the far end back.
    fn cut_lines(
        &mut self,
        depth: usize,
        run: fn(usize, usize) -> [std::ops::Range<usize>; 2],
        side: fn(Size) -> usize,
    ) -> Result<()> {
        for count in halves(side(self.best.size())).take(depth) {
            let mut end = side(self.best.size());
            while end >= count {
                end -= count;
                self.offer(|shrinker| shrinker.without(run(end, count)))?;
            }
        }
        Ok(())
    }

    fn clear_marks(&mut self, depth: usize) -> Result<()> {
        let blank = self.blank();
        for count in halves(2 * self.weight[1]).take(depth) {
            for run in self.marks().rchunks(count) {
                self.offer_change(run.iter().map(|&at| (at, blank)))?;
            }
        }
        Ok(())
    }

    fn simplify_marks(&mut self) -> Result<()> {
        for at in self.marks() {
            let palette = self.rules.palettes.iter().find(|palette| palette.contains(&self.best[at]));
            for &simpler in palette.into_iter().flatten().skip(1) {
                self.offer_change([(at, simpler)])?;
            }
        }
        Ok(())
    }

    /// Steps a few marks towards the corner, and moves a lone mark, such as a fuse, onto the others.
    fn move_marks(&mut self) -> Result<()> {
        let (marks, blank) = (self.marks(), self.blank());
        let mut copies = [0_usize; 256];
        marks.iter().for_each(|&at| copies[usize::from(self.best[at])] += 1);
        for &from in &marks {
            let mark = self.best[from];
            let mut targets = Vec::new();
            if copies[usize::from(mark)] == 1 {
                targets.extend(marks.iter().filter(|&&to| to != from));
            }
            if marks.len() <= FEW {
                targets.extend(self.best.size().around(from, NEAR));
            }
            for to in targets {
                if self.offer_change([(from, blank), (to, mark)])? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn draw_smaller(&mut self, fresh: usize, dice: &mut Dice) -> Result<bool> {
        let [cells, marks, ..] = self.weight;
        let at_least_size = cells == self.rules.smallest().cells();
        for _ in 0..fresh.min(20 * cells * marks.max(1)) {
            let smaller = self.offer(|shrinker| {
                let ceiling = if dice.one_in(2) { cells - 1 } else { dice.between(cells / 2, cells - 1) };
                let scale = dice.pick(&[Scale::Largest, Scale::Largest, Scale::Large, Scale::Thin]);
                let size = scale.size(shrinker.rules, ceiling, dice);
                let pattern = if dice.one_in(3) { Pattern::Walk } else { Pattern::any(dice) };
                let longest = if at_least_size { marks.saturating_sub(1).max(1) } else { usize::MAX };
                pattern.draw(shrinker.rules, size, longest, dice)
            })?;
            if smaller {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Half of `length`, half of that, and so on down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length / 2), |&count| (count > 1).then_some(count.div_ceil(2)))
        .filter(|&count| count > 0)
}
