//! Finding out which marks act on which, for a hole that gives only its marks and a reference.
//!
//! Two of a mark on a blank board are linked if the answer is not what it is when they lie far apart.
//! This only aims the drawing and the measures, so a wrong guess can accuse no one.

use anyhow::Result;
use itertools::Itertools;

use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, NEAR, ORTHOGONAL, Offset, Point, Size};
use crate::input::{Ask, Input};

/// A hole with more marks than this is not looked into.
const MARKS: usize = 5;
const SIDE: usize = 7;
/// Where the second mark goes: twice far from the first, then beside it, below it, and on a diagonal.
const PLACES: [Offset; 5] = [(4, 4), (4, 0), (0, 1), (1, 0), (1, 1)];

/// The rules, with the blank and the reach that the reference shows, if it shows any.
pub(crate) fn learn(rules: &Rules, ask: &mut Ask<'_>) -> Result<Option<Rules>> {
    let [rows, columns] = [&rules.rows, &rules.columns].map(|sides| SIDE.max(*sides.start()));
    let (size, marks) = (Size { rows, columns }, &rules.palettes[0]);
    if !rules.reach.is_empty() || marks.len() > MARKS || !rules.covers(size) {
        return Ok(None);
    }
    // The blank should be the first mark, but one whose board counts for nothing is likelier still.
    let board = |draft: Grid| Input::board((rules.finish)(draft));
    let Some(even) = ask(&marks.iter().map(|&mark| board(Grid::filled(size, mark))).collect_vec())? else {
        return Ok(None);
    };
    for (&blank, _) in marks.iter().zip(even).sorted_by_key(|(_, answer)| answer.trim_ascii() != b"0") {
        let others: Vec<u8> = marks.iter().copied().filter(|&mark| mark != blank).collect();
        let pairs = others.iter().cartesian_product(PLACES).map(|(&mark, place)| pair(size, blank, mark, place));
        let Some(answers) = ask(&pairs.map(board).collect_vec())? else { break };
        let links = others.iter().zip(answers.as_chunks().0);
        let reach = links.filter_map(|(&mark, answers)| Some((mark, shown_by(answers)?))).collect_vec();
        if !reach.is_empty() {
            return Ok(Some(Rules { reach, palettes: vec![[&[blank][..], &others].concat()], ..rules.clone() }));
        }
    }
    Ok(None)
}

fn pair(size: Size, blank: u8, mark: u8, place: Offset) -> Grid {
    let first = Point { row: 1, column: 1 };
    Grid::from_fn(size, |at| if at == first || Some(at) == size.step(first, place) { mark } else { blank })
}

fn shown_by([apart, also_apart, beside, below, diagonal]: &[Vec<u8>; PLACES.len()]) -> Option<&'static [Offset]> {
    match (beside != apart || below != apart, diagonal != apart) {
        // An answer that depends on where they lie, as a board does, shows nothing.
        _ if apart != also_apart => None,
        (true, true) => Some(NEAR),
        (true, false) => Some(ORTHOGONAL),
        (false, true) => Some(DIAGONAL),
        (false, false) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::named;

    fn learnt(puzzle: &str, marks: &[u8]) -> Option<Rules> {
        let solve = |input: &Input| input.grid().map(named(puzzle).unwrap().solve);
        learn(&Rules::rectangle(marks), &mut |inputs| Ok(inputs.iter().map(solve).collect())).unwrap()
    }

    #[test]
    fn the_reach_of_bombs_is_learnt_whichever_mark_comes_first() {
        for marks in [b"0+x", b"+x0", b"+0x"] {
            let rules = learnt("min-bombs-mixed", marks).unwrap();
            assert_eq!(rules.reach, [(b'+', ORTHOGONAL), (b'x', DIAGONAL)]);
            assert_eq!(rules.palettes, [b"0+x"]);
        }
    }

    #[test]
    fn nothing_is_learnt_from_answers_that_are_boards() {
        assert!(learnt("minesweeper-complement", b".*").is_none());
    }
}
