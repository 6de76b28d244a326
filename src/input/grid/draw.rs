//! The boards of a hunt. Each depends only on the seed and its number, so any count of cores
//! sees the same ones, and the most telling come first.

use anyhow::Result;

use super::pattern::Pattern;
use super::rules::Rules;
use super::sizes::Scale;
use super::tiny::Tiny;
use super::{Grid, shrink};
use crate::input::dice::Dice;
use crate::input::{Domain, Fails, Input};

/// The first boards: one of each sort, for a solution that has time for only a few.
const OPENING: &[(Pattern, Scale)] = {
    use {Pattern::*, Scale::*};
    &[
        (Scatter, Medium),
        (Walk, Medium),
        (Sparse, Medium),
        (Scatter, Least),
        (Scatter, Small),
        (Tile, Medium),
        (Scatter, Thin),
        (Walk, Thin),
        (Patch, Medium),
        (Scatter, Medium),
        (Tile, Thin),
        (Scatter, Small),
        (Walk, Medium),
        (Sparse, Small),
        (Scatter, Thin),
        (Scatter, Medium),
        (Walk, Thin),
        (Tile, Small),
        (Scatter, Largest),
        (Walk, Largest),
    ]
};
/// Until this board, large ones are thin, so that a slow solution gets through many small ones.
const EARLY: u64 = 400;

pub(crate) struct Boards<'a> {
    rules: &'a Rules,
    tiny: Tiny<'a>,
}

impl<'a> Boards<'a> {
    pub(crate) fn new(rules: &'a Rules) -> Boards<'a> {
        Boards { rules, tiny: Tiny::new(rules) }
    }

    fn draft(&self, seed: u64, number: u64) -> Grid {
        let mut dice = Dice::new(seed, number);
        let (pattern, scale) = match number.checked_sub(OPENING.len() as u64) {
            None => OPENING[number as usize],
            Some(later) => {
                if let Some(tiny) = (later % 4 == 0).then(|| self.tiny.nth(later / 4)).flatten() {
                    return tiny;
                }
                let scale = match dice.below(32) {
                    0 if number >= EARLY => Scale::Largest,
                    1 | 2 if number >= EARLY => Scale::Large,
                    0..=3 => Scale::Thin,
                    4..=17 => Scale::Small,
                    _ => Scale::Medium,
                };
                (Pattern::any(&mut dice), scale)
            }
        };
        let size = scale.size(self.rules, usize::MAX, &mut dice);
        pattern.draw(self.rules, size, usize::MAX, &mut dice)
    }
}

impl Domain for Boards<'_> {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        Ok(Input::board((self.rules.finish)(self.draft(seed, number))))
    }

    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let Some(draft) = input.grid().cloned().map(self.rules.draft) else { return Ok(()) };
        shrink::shrink(draft, self.rules, effort, &mut |draft| fails(&Input::board((self.rules.finish)(draft.clone()))))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::course::settings::HoleSettings;
    use crate::input::grid::read::read;
    use crate::puzzles::{PUZZLES, named};
    use crate::text::keys::Keys;

    fn first(rules: &Rules, count: u64) -> Vec<Grid> {
        let boards = Boards::new(rules);
        (0..count).map(|number| (rules.finish)(boards.draft(1, number))).collect()
    }

    #[test]
    fn every_board_is_legal() {
        let own = ["marks='a'", "marks='ab c'\nrows=[3,5]\ncolumns=40", "marks='01'\nrows=[200,900]"];
        let own = own.map(|text| HoleSettings::read(text.as_bytes()).unwrap().rules().unwrap());
        for rules in PUZZLES.iter().map(|puzzle| (puzzle.rules)()).chain(own) {
            for found in first(&rules, 2000) {
                assert!(rules.covers(found.size()), "{:?}", found.size());
                assert_eq!(read(&found.text(), &rules), Ok(found));
            }
        }
    }

    #[test]
    fn a_quick_hunt_has_the_longest_chain_reactions() {
        let puzzle = named("chain-reaction").unwrap();
        let waves = first(&(puzzle.rules)(), 2000).iter().map(|board| puzzle.steps.unwrap()(board).count()).max();
        assert_eq!(waves, Some(41));
    }

    #[test]
    fn a_quick_hunt_has_every_tiny_board_and_the_extremes() {
        let boards = first(&(named("min-bombs-mixed").unwrap().rules)(), 4000);
        let tiny: HashSet<Vec<u8>> = boards.iter().filter(|board| board.cells().len() <= 4).map(Grid::text).collect();
        assert_eq!(tiny.len(), 3 + 2 * 9 + 2 * 27 + 3 * 81);
        let sizes: HashSet<_> = boards.iter().map(|board| (board.size().rows, board.size().columns)).collect();
        for size in [(1, 300), (300, 1), (13, 300), (300, 13), (64, 64)] {
            assert!(sizes.contains(&size), "{size:?}");
        }
    }
}
