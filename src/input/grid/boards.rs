//! The boards of a hunt. Each depends only on the seed and its number, so any count of cores
//! sees the same ones, and the most telling come first.

use std::sync::OnceLock;

use anyhow::Result;

use super::chains::{Lanes, reach};
use super::draw::{Pattern, SizeClass, TinyBoards};
use super::rules::Rules;
use super::search::{MOST_SEARCHED, SearchStarts, measure, mutate};
use super::{Grid, shrink};
use crate::input::census::Census;
use crate::input::dice::Dice;
use crate::input::shrink::Drafts;
use crate::input::{Ask, Domain, Expected, Fails, Input};

/// The first boards: one of each sort, for a solution that has time for only a few.
const OPENING: &[(Pattern, SizeClass)] = {
    use Pattern::*;
    use SizeClass::*;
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
    pub(super) rules: Rules,
    pub(super) tiny: TinyBoards,
    starts: OnceLock<SearchStarts>,
    census: OnceLock<Option<Census>>,
}

impl Boards {
    pub(crate) fn new(rules: &Rules) -> Boards {
        Boards { rules: rules.clone(), tiny: TinyBoards::new(rules), starts: OnceLock::new(), census: OnceLock::new() }
    }

    pub(super) fn finish(&self, draft: Grid) -> Input {
        Input::board((self.rules.finish)(draft))
    }

    fn census(&self) -> Option<&Census> {
        let all = || (0..).map_while(|number| self.tiny.nth(number)).map(|draft| self.finish(draft));
        self.census.get_or_init(|| TinyBoards::are_all(&self.rules).then(|| Census::new(all()))?).as_ref()
    }

    /// The search keeps few of the longest chains, and seldom a mirrored one, so every eighth early draw is one.
    fn early_chain(&self, number: u64, dice: &mut Dice) -> Option<Grid> {
        let turn = ((8..EARLY).contains(&number) && number % 8 == 5).then(|| number as usize / 8 - 1)?;
        // The first link makes the longest chains.
        let links = &self.rules.reach;
        let link = *links.get(usize::from(turn % 4 == 3)).or(links.first())?;
        let (lanes, size) = (Lanes::sideways(link.1), SizeClass::Square.size(&self.rules, MOST_SEARCHED, dice));
        Some(lanes[turn % lanes.len()].chain(&self.rules, size, self.rules.blank(), link))
    }

    fn drawn(&self, seed: u64, number: u64) -> Grid {
        let mut dice = Dice::new(seed, number);
        if let Some(chain) = self.early_chain(number, &mut dice) {
            return chain;
        }
        let (pattern, class) = match number.checked_sub(OPENING.len() as u64) {
            None => OPENING[number as usize],
            Some(later) => {
                if let Some(tiny) = (later % 4 == 0).then(|| self.tiny.nth(later / 4)).flatten() {
                    return tiny;
                }
                let class = match dice.below(64) {
                    0 if number >= EARLY => SizeClass::Largest,
                    1..=3 if number >= EARLY => SizeClass::Large,
                    0..=6 => SizeClass::Thin,
                    7..=35 => SizeClass::Small,
                    _ => SizeClass::Medium,
                };
                (Pattern::any(&mut dice), class)
            }
        };
        let size = class.size(&self.rules, usize::MAX, &mut dice);
        pattern.draw(&self.rules, size, usize::MAX, &mut dice)
    }
}

impl Domain for Boards {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        let usual = |number| self.finish(self.drawn(seed, number));
        let listed = self.census().and_then(|all| all.nth(seed, number, |number| Some(usual(number))));
        Ok(listed.unwrap_or_else(|| usual(number)))
    }

    fn count(&self) -> Option<u64> {
        self.census().map(Census::count)
    }

    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        self.shrink_by(input, fails, |shrinker| shrink::passes(shrinker, effort))
    }

    fn informed(&self, ask: &mut Ask<'_>) -> Result<Option<Box<dyn Domain>>> {
        Ok(reach::learn(&self.rules, ask)?.map(|rules| Box::new(Boards::new(&rules)) as _))
    }

    fn search_start(&self, number: u64) -> Option<Input> {
        Some(self.finish(self.starts.get_or_init(|| SearchStarts::new(&self.rules)).draft(&self.rules, number)?))
    }

    fn mutate(&self, parent: &Input, other: &Input, dice: &mut Dice) -> Option<Input> {
        Some(self.finish(mutate(&self.rules, &self.draft(parent)?, &self.draft(other)?, dice)))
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
        (0..count).map(|number| (rules.finish)(boards.drawn(1, number))).collect()
    }

    #[test]
    #[ignore = "slow"]
    fn every_board_is_legal_and_has_the_same_measures() {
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
            let mut inputs: Vec<Input> = (0..).step_by(7).map_while(|number| boards.search_start(number)).collect();
            for _ in 0..200 {
                let [parent, other] = [(); 2].map(|()| &inputs[dice.below(inputs.len())]);
                inputs.push(boards.mutate(parent, other, &mut dice).unwrap());
            }
            inputs.extend(first(&rules, 2000).into_iter().map(Input::board));
            let count = boards.measure(&inputs[0], None).len();
            for (at, input) in inputs.into_iter().rev().enumerate() {
                let board = read(&input.text, &rules).unwrap();
                assert!(rules.covers(board.size()) && Some(&board) == input.grid(), "{:?}", board.size());
                // Measuring is slow, and the drawn boards are many.
                assert!(at < 1900 || boards.measure(&input, Some(&Expected::Text(b"1\n".into()))).len() == count);
            }
        }
    }

    #[test]
    fn few_boards_are_each_drawn_once() {
        let boards = Boards::new(&Rules { rows: 2..=3, columns: 3..=3, ..Rules::rectangle(b"ab") });
        assert_eq!((boards.count(), Boards::new(&Rules::rectangle(b"a")).count()), (Some(64 + 512), None));
        assert_eq!((0..576).map(|number| boards.draw(1, number).unwrap().text).collect::<HashSet<_>>().len(), 576);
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
