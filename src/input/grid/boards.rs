//! The boards of a hunt. Each depends only on the seed and its number, so any count of cores
//! sees the same ones, and the most telling come first.

use std::sync::OnceLock;

use anyhow::Result;

use super::founders::Founders;
use super::lanes::Lanes;
use super::measure::measure;
use super::mutate::{MOST_CELLS, mutate};
use super::pattern::Pattern;
use super::rules::Rules;
use super::sizes::Scale;
use super::tiny::Tiny;
use super::{Grid, reach, shrink};
use crate::input::dice::Dice;
use crate::input::{Ask, Domain, Expected, Fails, Input};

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
        (Regions, Medium),
        (Walk, Medium),
        (Sparse, Small),
        (Scatter, Thin),
        (Scatter, Medium),
        (Regions, Medium),
        (Regions, Largest),
        (Walk, Thin),
        (Tile, Small),
        (Scatter, Medium),
        (Regions, Thin),
        (Scatter, Largest),
        (Patch, Thin),
        (Regions, Large),
        (Sparse, Medium),
        (Walk, Largest),
    ]
};
/// Until this board, large ones are thin, and the search for extremes has a slow solution's time.
const EARLY: u64 = 200;

pub(crate) struct Boards {
    rules: Rules,
    tiny: Tiny,
    founders: OnceLock<Founders>,
}

impl Boards {
    pub(crate) fn new(rules: &Rules) -> Boards {
        Boards { rules: rules.clone(), tiny: Tiny::new(rules), founders: OnceLock::new() }
    }

    fn finish(&self, draft: Grid) -> Input {
        Input::board((self.rules.finish)(draft))
    }

    fn draft_of(&self, input: &Input) -> Option<Grid> {
        input.grid().cloned().map(self.rules.draft)
    }

    /// The search keeps few of the longest chains, and seldom a mirrored one, so every eighth early draw is one.
    fn early_chain(&self, number: u64, dice: &mut Dice) -> Option<Grid> {
        let turn = ((8..EARLY).contains(&number) && number % 8 == 5).then(|| number as usize / 8 - 1)?;
        // The first link makes the longest chains.
        let links = &self.rules.reach;
        let link = *links.get(usize::from(turn % 4 == 3)).or(links.first())?;
        let (lanes, size) = (Lanes::sideways(link.1), Scale::Square.size(&self.rules, MOST_CELLS, dice));
        Some(lanes[turn % lanes.len()].chain(&self.rules, size, self.rules.palettes[0][0], link))
    }

    fn draft(&self, seed: u64, number: u64) -> Grid {
        let mut dice = Dice::new(seed, number);
        if let Some(chain) = self.early_chain(number, &mut dice) {
            return chain;
        }
        let (pattern, scale) = match number.checked_sub(OPENING.len() as u64) {
            None => OPENING[number as usize],
            Some(later) => {
                if let Some(tiny) = (later % 4 == 0).then(|| self.tiny.nth(later / 4)).flatten() {
                    return tiny;
                }
                let scale = match dice.below(64) {
                    0 if number >= EARLY => Scale::Largest,
                    1..=3 if number >= EARLY => Scale::Large,
                    0..=6 => Scale::Thin,
                    7..=35 => Scale::Small,
                    _ => Scale::Medium,
                };
                (Pattern::any(&mut dice), scale)
            }
        };
        let size = scale.size(&self.rules, usize::MAX, &mut dice);
        pattern.draw(&self.rules, size, usize::MAX, &mut dice)
    }
}

impl Domain for Boards {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        Ok(self.finish(self.draft(seed, number)))
    }

    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let Some(draft) = self.draft_of(input) else { return Ok(()) };
        shrink::shrink(draft, &self.rules, effort, &mut |draft| fails(&self.finish(draft.clone())))
    }

    fn informed(&self, ask: &mut Ask<'_>) -> Result<Option<Box<dyn Domain>>> {
        Ok(reach::learn(&self.rules, ask)?.map(|rules| Box::new(Boards::new(&rules)) as _))
    }

    fn founder(&self, number: u64) -> Option<Input> {
        Some(self.finish(self.founders.get_or_init(|| Founders::new(&self.rules)).draft(&self.rules, number)?))
    }

    fn mutate(&self, parent: &Input, other: &Input, dice: &mut Dice) -> Option<Input> {
        Some(self.finish(mutate(&self.rules, &self.draft_of(parent)?, &self.draft_of(other)?, dice)))
    }

    fn measure(&self, input: &Input, answer: Option<&Expected>) -> Vec<i64> {
        input.grid().map_or_else(Vec::new, |board| measure(&self.rules, board, answer.map(Expected::text).as_deref()))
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
    fn founders_and_mutants_are_legal_and_have_the_same_measures() {
        let own = [
            "marks='a'",
            "marks='ab c'\nrows=[3,5]\ncolumns=40",
            "marks='01'\nrows=[200,900]",
            "marks='ab'\nrows=1\ncolumns=1",
            "marks='ab'\nrows=[1,2]\ncolumns=[1,3]",
        ];
        let own = own.map(|text| HoleSettings::read(text.as_bytes()).unwrap().rules().unwrap());
        for rules in PUZZLES.iter().map(|puzzle| (puzzle.rules)()).chain(own) {
            let (boards, mut dice) = (Boards::new(&rules), Dice::new(1, 0));
            let mut inputs: Vec<Input> = (0..).step_by(7).map_while(|number| boards.founder(number)).collect();
            for _ in 0..200 {
                let [parent, other] = [(); 2].map(|()| &inputs[dice.below(inputs.len())]);
                inputs.push(boards.mutate(parent, other, &mut dice).unwrap());
            }
            let count = boards.measure(&inputs[0], None).len();
            for input in inputs {
                let board = read(&input.text, &rules).unwrap();
                assert!(rules.covers(board.size()), "{:?}", board.size());
                assert_eq!(boards.measure(&input, Some(&Expected::Text(b"1\n".into()))).len(), count);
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
