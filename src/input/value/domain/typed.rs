//! The typed domain as the hunt sees it.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::constants::Constants;
use super::draft::Draft;
use super::draw::{self, Aim, Drawer};
use super::guess::guess;
use super::landmarks;
use super::mould::{Fit, Mould};
use super::schedule::{Stream, aims, turn};
use super::shape::Shape;
use super::style::{Style, choose};
use super::tiny::Tiny;
use super::{convert, measure, mutate, shrink};
use crate::input::dice::Dice;
use crate::input::value::Value;
use crate::input::{Domain, Expected, Fails, Input, Trial};

/// After so many inputs, sizes are free even under a guess.
const RISE: usize = 2000;
/// The search's extremes are shown from the start, so they keep to the sizes of about this input.
const SEARCH_NUMBER: u64 = 100;
const FOUNDERS_ROOMS: [usize; 4] = [8, 30, 100, 300];
const FOUNDERS_A_ROOM: usize = 32;

pub(crate) struct Typed {
    mould: Mould,
    /// With their sizes, the smallest first.
    cases: Vec<(usize, Draft)>,
    /// Each landmark length, at each depth.
    aims: Vec<Aim>,
    /// If the shapes are only a guess, the size of the largest case: no more is known to be quick.
    known_size: Option<usize>,
    tiny: OnceLock<Tiny>,
}

impl Typed {
    /// `sources` are the solution's and the reference's code, which is searched for constants.
    pub(crate) fn new(shapes: Vec<Shape>, cases: Vec<Vec<Value>>, sources: &[&[u8]]) -> Typed {
        let mut mould = Mould::of_arguments(&shapes);
        let is_guess = guess(&cases.iter().map(Vec::as_slice).collect_vec()).is_ok_and(|guess| guess == shapes);
        let drafts = cases.into_iter().filter_map(|case| convert::drafts(&mould, &case));
        let cases = drafts.map(|draft| (draft.size(), draft)).sorted_by_key(|case| case.0).collect_vec();
        landmarks::mark(&mut mould, &cases.iter().map(|case| &case.1).collect_vec(), &Constants::mine(sources));
        let known_size = cases.last().filter(|_| is_guess).map(|case| case.0);
        Typed { aims: aims(&mould), mould, cases, known_size, tiny: OnceLock::new() }
    }

    /// How large the input of this number may be. Under a guess sizes rise slowly, so that an exponential
    /// reference has answered the small inputs before it meets one that takes all the time.
    fn size_limit(&self, number: u64) -> Option<usize> {
        let number = usize::try_from(number).ok().filter(|&number| number < RISE)?;
        self.known_size.map(|known| known + known * number / 500 + 4 + number / 24)
    }

    fn is_due(&self, draft: &Draft, number: u64) -> bool {
        self.size_limit(number).is_none_or(|limit| draft.size() <= limit)
    }

    fn tiny(&self) -> &Tiny {
        self.tiny.get_or_init(|| Tiny::new(&self.mould))
    }

    fn input(&self, draft: &Draft) -> Option<Input> {
        convert::values(&self.mould, draft).map(Input::values)
    }

    fn draft(&self, input: &Input) -> Option<Draft> {
        convert::drafts(&self.mould, input.arguments()?)
    }

    fn fit(&self, draft: Draft, dice: &mut Dice) -> Option<Draft> {
        let quarters = if self.mould.has_telling_habit() { 3 } else { 1 };
        self.mould.fit(draft, if dice.below(4) < quarters { Fit::Habits } else { Fit::Shapes })
    }

    /// None once the stream has run dry.
    fn next_of(&self, stream: Stream, index: u64, dice: &mut Dice) -> Option<Draft> {
        let (mould, room) = (&self.mould, draw::room(dice));
        let draft = match stream {
            Stream::Tiny => return self.tiny().nth(mould, index),
            Stream::Numbers if mould.depth() > 0 => {
                // Among others, and then alone, where no other item can hide what it does.
                let (aim, room) = if index.is_multiple_of(2) { (Aim::Any, room.min(12)) } else { (Aim::Full, 1) };
                Drawer::new(aim, dice).arguments(mould, room, Some(Style::Landmark(index as usize / 2)))
            }
            Stream::Numbers => {
                Drawer::new(Aim::Any, dice).arguments(mould, room, Some(Style::Landmark(index as usize)))
            }
            Stream::Lengths => {
                Drawer::new(*self.aims.get(usize::try_from(index).ok()?)?, dice).arguments(mould, room, None)
            }
            Stream::Full(room, style) => Drawer::new(Aim::Full, dice).arguments(mould, room, Some(style)),
            Stream::Small => Drawer::new(Aim::Any, dice).arguments(mould, room.min(10) - 4, None),
            Stream::Cases => {
                let cases = &self.cases[..self.cases.partition_point(|case| case.0 <= 16 * room)];
                let (parent, other) = (choose(cases, dice)?, choose(cases, dice)?);
                self.mutated(parent.1.clone(), &other.1, dice)
            }
            Stream::Fresh => {
                let mut draft = Drawer::new(Aim::Any, dice).arguments(mould, room, None);
                // Almost sorted, almost a palindrome, almost equal.
                if dice.one_in(5) {
                    let other = draft.clone();
                    mutate::edit(mould, &mut draft, &other, dice);
                }
                draft
            }
        };
        self.fit(draft, dice)
    }

    fn mutated(&self, mut draft: Draft, other: &Draft, dice: &mut Dice) -> Draft {
        for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3, 5]) {
            mutate::edit(&self.mould, &mut draft, other, dice);
        }
        draft
    }
}

impl Domain for Typed {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        let ((stream, index), dice) = (turn(number), &mut Dice::new(seed, number));
        let mut drafts = [(stream, index), (Stream::Small, 0), (Stream::Small, 0)]
            .into_iter()
            .filter_map(|(stream, index)| self.next_of(stream, index, dice));
        let draft = drafts.find(|draft| self.is_due(draft, number)).or_else(|| self.tiny().nth(&self.mould, 0));
        draft.and_then(|draft| self.input(&draft)).context(
            "`inputs` allows no input: lengths of one name must have a value in common, \
             and an input may have at most 250,000 items",
        )
    }

    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let Some(draft) = self.draft(input) else { return Ok(()) };
        let mut draft_fails = |draft: &Draft| self.input(draft).map_or(Ok(Trial::Passes), |input| fails(&input));
        shrink::shrink(&self.mould, self.tiny(), draft, effort, &mut draft_fails)
    }

    fn founder(&self, number: u64) -> Option<Input> {
        let dice = &mut Dice::new(0, number);
        let room = *FOUNDERS_ROOMS.get(usize::try_from(number).ok()? / FOUNDERS_A_ROOM)?;
        let draft = Drawer::new(Aim::Full, dice).arguments(&self.mould, room, None);
        self.input(&self.fit(draft, dice).filter(|draft| self.is_due(draft, SEARCH_NUMBER))?)
    }

    fn mutate(&self, parent: &Input, other: &Input, dice: &mut Dice) -> Option<Input> {
        let draft = self.mutated(self.draft(parent)?, &self.draft(other)?, dice);
        self.input(&self.fit(draft, dice).filter(|draft| self.is_due(draft, SEARCH_NUMBER))?)
    }

    fn measure(&self, input: &Input, answer: Option<&Expected>) -> Vec<i64> {
        let of_answer = match answer {
            None => [0; measure::COUNT],
            Some(Expected::Values(values)) => measure::of(values.first().unwrap_or(&Value::Null)),
            Some(Expected::Text(text)) => {
                let text = String::from_utf8_lossy(text);
                measure::of(&Value::parse(text.trim()).unwrap_or_else(|_| Value::text(text)))
            }
        };
        let arguments = input.arguments().unwrap_or_default();
        let of_arguments = (0..self.mould.parts().count().min(3))
            .flat_map(|at| measure::of(arguments.get(at).unwrap_or(&Value::Null)));
        let is_late =
            self.known_size.is_some() && self.draft(input).is_some_and(|draft| !self.is_due(&draft, SEARCH_NUMBER));
        of_answer.into_iter().chain(of_arguments).map(|measure| if is_late { 0 } else { measure }).collect()
    }
}
