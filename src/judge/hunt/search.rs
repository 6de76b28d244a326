//! The search for extreme inputs: keep those that hold a record, and breed them.
//!
//! It never runs the solution. Each generation is made from the records as they stood before it and
//! is entered in order, and the effort is counted in bytes, so neither cores nor clocks change the result.

use anyhow::Result;

use super::records::{Measured, Records};
use crate::input::dice::Dice;
use crate::input::{Domain, Input};
use crate::judge::oracle::Solved;
use crate::parallel;
use crate::sandbox::interrupt;

/// A generation has about this many bytes, in at most so many inputs.
const GENERATION_BYTES: usize = 96 << 10;
const LARGEST_GENERATION: usize = 128;
/// How many drawn inputs join each search.
const DRAWN: u64 = 64;

/// The reference's answers, unless it is too slow to search with. An input that has none is left out.
/// With no oracle, only what an input shows by itself is measured.
pub(super) type Oracle<'a> = Option<&'a dyn Fn(&[Input]) -> Result<Option<Vec<Solved>>>>;

/// How long a search goes on: each input costs its length and the overhead.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchBudget {
    pub(super) bytes: usize,
    pub(super) overhead: usize,
}

pub(super) struct ExtremeSearch<'a> {
    pub(super) domain: &'a dyn Domain,
    pub(super) oracle: Oracle<'a>,
    pub(super) seed: u64,
    pub(super) effort: SearchBudget,
    pub(super) jobs: usize,
}

#[derive(Default)]
struct Bred {
    records: Records,
    spent: usize,
    made: u64,
    longest: usize,
    is_given_up: bool,
}

impl ExtremeSearch<'_> {
    /// The extremes, most telling first. It goes on from `earlier` ones, or else from the domain's starting inputs.
    pub(super) fn run(&self, earlier: &[Input]) -> Result<Option<Vec<Input>>> {
        let (domain, seed) = (self.domain, self.seed);
        let mut progress = Bred::default();
        for inputs in earlier.chunks(16) {
            self.enter(inputs.to_vec(), &mut progress)?;
        }
        let drawn = (0..DRAWN).map(|number| domain.draw(seed, number)).collect::<Result<_>>()?;
        self.enter(drawn, &mut progress)?;
        while earlier.is_empty() && self.generation(&mut progress, |_, number| domain.search_start(number))? {}
        let child = |holders: &[&Input], number: u64| {
            let mut dice = Dice::new(!seed, number);
            let [parent, other] = [(); 2].map(|()| holders.get(dice.below(holders.len())));
            domain.mutate(parent?, other?, &mut dice)
        };
        while self.generation(&mut progress, child)? {}
        Ok((!progress.is_given_up).then(|| progress.records.most_telling()))
    }

    /// False once the effort is spent, or nothing more is made.
    fn generation(&self, progress: &mut Bred, make: impl Fn(&[&Input], u64) -> Option<Input> + Sync) -> Result<bool> {
        if progress.is_given_up || progress.spent >= self.effort.bytes {
            return Ok(false);
        }
        let count = (GENERATION_BYTES / progress.longest.max(1)).clamp(2, LARGEST_GENERATION);
        let (holders, first) = (progress.records.holders(), progress.made);
        let made = parallel::map(self.jobs, count, |at| make(&holders, first + at as u64));
        let inputs: Vec<Input> = made.into_iter().flatten().collect();
        progress.made += count as u64;
        let goes_on = !inputs.is_empty();
        self.enter(inputs, progress)?;
        Ok(goes_on)
    }

    fn enter(&self, inputs: Vec<Input>, progress: &mut Bred) -> Result<()> {
        interrupt::check()?;
        let answers = self.oracle.filter(|_| !progress.is_given_up).map_or(Ok(None), |oracle| oracle(&inputs))?;
        if self.oracle.is_some() && answers.is_none() {
            progress.is_given_up = true;
            return Ok(());
        }
        let domain = self.domain;
        let measures = parallel::map(self.jobs, inputs.len(), |at| match &answers {
            None => domain.measure(&inputs[at], None),
            Some(all) => all[at].expected().map_or(Vec::new(), |answer| domain.measure(&inputs[at], Some(answer))),
        });
        for (input, measures) in inputs.into_iter().zip(measures) {
            progress.spent += input.text.len() + self.effort.overhead;
            progress.longest = progress.longest.max(input.text.len());
            progress.records.offer(Measured { input, measures });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Expected;
    use crate::input::grid::Boards;
    use crate::puzzles::named;

    fn search(puzzle: &str, bytes: usize, jobs: usize, oracle: Oracle<'_>) -> Vec<Input> {
        let domain = &Boards::new(&(named(puzzle).unwrap().rules)());
        let effort = SearchBudget { bytes, overhead: 400 };
        ExtremeSearch { domain, oracle, seed: 0, effort, jobs }.run(&[]).unwrap().unwrap()
    }

    fn groups(input: &Input) -> usize {
        let answer = (named("min-bombs").unwrap().solve)(input.grid().unwrap());
        String::from_utf8(answer).unwrap().trim().parse().unwrap()
    }

    #[test]
    fn the_longest_text_and_the_most_groups_are_among_the_first_six() {
        let first = &search("min-bombs", 1500 << 10, 2, None)[..6];
        assert_eq!(first.iter().map(|input| input.text.len()).max(), Some(292 * 15));
        assert_eq!(first.iter().map(groups).max(), Some(8 * 273));
        assert!(first[0].text.len() <= crate::input::LENGTHS[0]);
    }

    #[test]
    fn the_cores_change_nothing() {
        assert_eq!(search("min-bombs-mixed", 100 << 10, 1, None), search("min-bombs-mixed", 100 << 10, 5, None));
    }

    #[test]
    fn what_the_oracle_leaves_out_holds_no_record() {
        let answer = Solved::Expected(Expected::Text(Vec::new()));
        let few = |input: &Input| if groups(input) < 5 { answer.clone() } else { Solved::Skipped };
        let found = search("min-bombs", 100 << 10, 1, Some(&|inputs| Ok(Some(inputs.iter().map(few).collect()))));
        assert_eq!(found.iter().map(groups).max(), Some(4));
    }
}
