//! The typed domain as the hunt sees it.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::draw::{Aim, DrawStyle, Drawer, Stream, aims, mutate, room_for, tiny, turn};
use super::guess::{MOST_DOUBLINGS, NEAR_THE_CASES, doublings, widened};
use super::listing::every_draft;
use super::schema::{Constants, Constraint, Draft, Schema, convert, fit, landmarks, of_arguments};
use super::shape::Shape;
use super::{measure, shrink};
use crate::input::census::Census;
use crate::input::dice::Dice;
use crate::input::shrink::Drafts;
use crate::input::value::Value;
use crate::input::{Domain, Expected, Fails, Input};

/// The search's extremes are shown from the start, so they keep to the sizes of about this input.
const SEARCH_NUMBER: u64 = 100;
/// The search starts from so many inputs with room for each of these counts of numbers.
const STARTS_ROOMS: [usize; 4] = [8, 30, 100, 300];
const STARTS_A_ROOM: usize = 32;

pub(crate) struct Typed {
    pub(super) schema: Schema,
    /// With their sizes, the smallest first.
    cases: Vec<(usize, Draft)>,
    /// Each landmark length, at each depth.
    aims: Vec<Aim>,
    guess: Option<GuessedInputs>,
    /// So many inputs in four get the properties that all the cases have, which `legal` may demand.
    quarters_like_cases: usize,
    tiny: OnceLock<Vec<Draft>>,
    census: OnceLock<Option<Census>>,
}

/// What is kept when the shapes are only a guess.
struct GuessedInputs {
    cases: Vec<Vec<Value>>,
    constants: Constants,
    /// The guess after each doubling. There are none if it has nothing to widen.
    wider: Vec<OnceLock<Option<Typed>>>,
}

impl Typed {
    /// `sources` are the solution's and the reference's code, which is searched for constants.
    pub(crate) fn new(shapes: Vec<Shape>, cases: Vec<Vec<Value>>, sources: &[&[u8]]) -> Result<Typed, String> {
        Typed::of(&shapes, &cases, &Constants::mine(sources))
    }

    /// With the shapes that the cases suggest, which widen as the hunt goes on.
    pub(crate) fn guessed(cases: Vec<Vec<Value>>, sources: &[&[u8]]) -> Result<Typed, String> {
        let (shapes, constants) = (widened(&cases, 0)?, Constants::mine(sources));
        let count = if widened(&cases, MOST_DOUBLINGS)? == shapes { 0 } else { MOST_DOUBLINGS };
        let (typed, wider) = (Typed::of(&shapes, &cases, &constants)?, (0..count).map(|_| OnceLock::new()).collect());
        Ok(Typed { guess: Some(GuessedInputs { cases, constants, wider }), ..typed })
    }

    fn of(shapes: &[Shape], cases: &[Vec<Value>], constants: &Constants) -> Result<Typed, String> {
        let mut schema = of_arguments(shapes)?;
        let drafts = cases.iter().filter_map(|case| convert::drafts(&schema, case));
        let cases = drafts.map(|draft| (draft.size(), draft)).sorted_by_key(|case| case.0).collect_vec();
        landmarks::mark(&mut schema, &cases.iter().map(|case| &case.1).collect_vec(), constants);
        let is_telling =
            schema.all_series().iter().flat_map(|series| &series.properties).any(|property| property.is_telling());
        let (quarters_like_cases, (guess, tiny, census)) = (if is_telling { 3 } else { 1 }, Default::default());
        Ok(Typed { quarters_like_cases, aims: aims(&schema), schema, cases, guess, tiny, census })
    }

    /// The guess after so many doublings, if there is one.
    fn wider(&self, doublings: u32) -> Option<&Typed> {
        let GuessedInputs { cases, constants, wider } = self.guess.as_ref()?;
        let build = || Typed::of(&widened(cases, doublings).ok()?, cases, constants).ok();
        wider.get(doublings.checked_sub(1)? as usize)?.get_or_init(build).as_ref()
    }

    fn census(&self) -> Option<&Census> {
        let all = || Census::new(every_draft(&self.schema)?.filter_map(|draft| self.input(&draft)));
        self.guess.as_ref().is_none_or(|guess| guess.wider.is_empty()).then(|| self.census.get_or_init(all).as_ref())?
    }

    /// How large the input of this number may be. Under a guess sizes rise slowly from the largest case's, so that an
    /// exponential reference has answered the small inputs before it meets one that takes all the time.
    fn size_limit(&self, number: u64) -> Option<usize> {
        let number = (number < NEAR_THE_CASES && self.guess.is_some()).then_some(number as usize)?;
        self.cases.last().map(|(known, _)| known + known * number / 500 + 4 + number / 24)
    }

    fn is_due(&self, draft: &Draft, number: u64) -> bool {
        self.size_limit(number).is_none_or(|limit| draft.size() <= limit)
    }

    pub(super) fn tiny(&self, index: u64) -> Option<Draft> {
        let listed = self.tiny.get_or_init(|| tiny::drafts(&self.schema)).get(usize::try_from(index).ok()?);
        listed.cloned().or_else(|| tiny::counted_on(&self.schema, index))
    }

    fn fit(&self, draft: Draft, dice: &mut Dice) -> Option<Draft> {
        let constraint = if dice.below(4) < self.quarters_like_cases { Constraint::Cases } else { Constraint::Shapes };
        fit(&self.schema, draft, constraint)
    }

    /// None once the stream has run dry.
    fn next_of(&self, stream: Stream, index: u64, dice: &mut Dice) -> Option<Draft> {
        let (schema, room) = (&self.schema, room_for(dice));
        let draft = match stream {
            Stream::Tiny => return self.tiny(index),
            Stream::Numbers => {
                // In a list: among others, and then alone, where no other item can hide what it does.
                let (aim, room, landmark) = match (schema.depth(), index % 2) {
                    (0, _) => (Aim::Any, room, index),
                    (_, 0) => (Aim::Any, room.min(12), index / 2),
                    _ => (Aim::Full, 1, index / 2),
                };
                Drawer::new(aim, dice).arguments(schema, room, Some(DrawStyle::Landmark(landmark as usize)))
            }
            Stream::Lengths => {
                Drawer::new(*self.aims.get(usize::try_from(index).ok()?)?, dice).arguments(schema, room, None)
            }
            Stream::Full(room, style) => Drawer::new(Aim::Full, dice).arguments(schema, room, Some(style)),
            Stream::Small => Drawer::new(Aim::Any, dice).arguments(schema, room.min(10) - 4, None),
            Stream::Cases => {
                let cases = &self.cases[..self.cases.partition_point(|case| case.0 <= 16 * room)];
                let (parent, other) = (dice.choose(cases)?, dice.choose(cases)?);
                self.mutated(parent.1.clone(), &other.1, dice)
            }
            Stream::Fresh => {
                let mut draft = Drawer::new(Aim::Any, dice).arguments(schema, room, None);
                // Almost sorted, almost a palindrome, almost equal.
                if dice.one_in(5) {
                    let other = draft.clone();
                    mutate::edit(schema, &mut draft, &other, dice);
                }
                draft
            }
        };
        self.fit(draft, dice)
    }

    /// What the streams give for this number. A small or a fresh draft stands in for one that cannot be had.
    fn streamed(&self, seed: u64, number: u64) -> Option<Input> {
        let ((stream, index), dice) = (turn(number), &mut Dice::new(seed, number));
        let streams = [stream, Stream::Small, Stream::Small].into_iter().chain([Stream::Fresh; 5]);
        let mut drafts = streams.filter_map(|stream| self.next_of(stream, index, dice));
        self.input(&drafts.find(|draft| self.is_due(draft, number)).or_else(|| self.tiny(0))?)
    }

    fn mutated(&self, mut draft: Draft, other: &Draft, dice: &mut Dice) -> Draft {
        for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3, 5]) {
            mutate::edit(&self.schema, &mut draft, other, dice);
        }
        draft
    }
}

impl Domain for Typed {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        let doublings = doublings(number);
        let input = match self.wider(doublings) {
            // Its streams start afresh, so that it has its own ends and counts through its own range.
            Some(wider) => {
                wider.streamed(seed.wrapping_add(doublings.into()), number - (NEAR_THE_CASES << (doublings - 1)))
            }
            None => self.census().and_then(|all| all.nth(seed, number, |number| self.streamed(seed, number))),
        };
        input.or_else(|| self.streamed(seed, number)).context(
            "no input was found that `inputs` allows: each range needs a value beside its names, \
             a distinct list enough items to choose from, and an input at most 250,000 items",
        )
    }

    fn count(&self) -> Option<u64> {
        self.census().map(Census::count)
    }

    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let admits = |typed: &&Typed| {
            typed.draft(input).is_some_and(|draft| fit(&typed.schema, draft.clone(), Constraint::Shapes) == Some(draft))
        };
        let mut guesses = std::iter::once(self).chain((1..).map_while(|doublings| self.wider(doublings)));
        guesses.find(admits).unwrap_or(self).shrink_by(input, fails, |shrinker| shrink::passes(shrinker, effort))
    }

    fn search_start(&self, number: u64) -> Option<Input> {
        let dice = &mut Dice::new(0, number);
        let room = *STARTS_ROOMS.get(usize::try_from(number).ok()? / STARTS_A_ROOM)?;
        let draft = Drawer::new(Aim::Full, dice).arguments(&self.schema, room, None);
        self.input(&self.fit(draft, dice).filter(|draft| self.is_due(draft, SEARCH_NUMBER))?)
    }

    fn mutate(&self, parent: &Input, other: &Input, dice: &mut Dice) -> Option<Input> {
        let draft = self.mutated(self.draft(parent)?, &self.draft(other)?, dice);
        self.input(&self.fit(draft, dice).filter(|draft| self.is_due(draft, SEARCH_NUMBER))?)
    }

    fn measure(&self, input: &Input, answer: Option<&Expected>) -> Vec<i64> {
        let of_answer = match answer {
            Some(Expected::Text(text)) => {
                let text = String::from_utf8_lossy(text);
                measure::of(&Value::parse(text.trim()).unwrap_or_else(|_| Value::text(text)))
            }
            _ => measure::of(answer.and_then(Expected::value).unwrap_or(&Value::Null)),
        };
        let arguments = input.arguments().unwrap_or_default();
        let of_arguments = (0..self.schema.parts().count().min(3))
            .flat_map(|at| measure::of(arguments.get(at).unwrap_or(&Value::Null)));
        let is_late =
            self.guess.is_some() && self.draft(input).is_some_and(|draft| !self.is_due(&draft, SEARCH_NUMBER));
        of_answer.into_iter().chain(of_arguments).map(|measure| if is_late { 0 } else { measure }).collect()
    }
}
