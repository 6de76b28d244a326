//! The order in which typed inputs are tried: streams of tiny, landmark, fresh and mutated ones, taken in turn.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::constants::Constants;
use super::draft::Draft;
use super::draw::{self, Aim, Drawer};
use super::landmarks::{self, LONG};
use super::mould::{Fit, Mould};
use super::shape::Shape;
use super::style::{Style, choose};
use super::tiny::Tiny;
use super::{convert, measure, mutate, shrink};
use crate::input::dice::Dice;
use crate::input::value::Value;
use crate::input::{Answer, Domain, Fails, Input, Trial};

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Tiny,
    Numbers,
    Lengths,
    Cases,
    Fresh,
    /// What takes the turns of a stream that has run dry.
    Small,
    /// Fresh, with room for so many numbers, and filling it.
    Full(usize, Style),
}

/// A slow solution sees little more than these.
const OPENING: [Stream; 12] = {
    use {Stream::*, Style::*};
    [
        Tiny,
        Full(4, Style::Small(9)),
        Numbers,
        Full(16, Uniform),
        Tiny,
        Cases,
        Full(7, Few(3)),
        Full(40, AnySize),
        Tiny,
        Numbers,
        Full(2, Style::Small(99)),
        Full(130, Uniform),
    ]
};
const ROUND: [Stream; 8] = {
    use Stream::*;
    [Tiny, Fresh, Numbers, Cases, Tiny, Lengths, Fresh, Fresh]
};

const FOUNDERS_ROOMS: [usize; 4] = [8, 30, 100, 300];
const FOUNDERS_A_ROOM: usize = 32;

pub(crate) struct Typed {
    mould: Mould,
    /// With their sizes, the smallest first.
    cases: Vec<(usize, Draft)>,
    /// Each landmark length, at each depth.
    aims: Vec<Aim>,
    tiny: OnceLock<Tiny>,
}

impl Typed {
    /// `sources` are the solution's and the reference's code, which is searched for constants.
    pub(crate) fn new(shapes: Vec<Shape>, cases: Vec<Vec<Value>>, sources: &[&[u8]]) -> Typed {
        let mut mould = Mould::of_arguments(&shapes);
        let drafts = cases.into_iter().filter_map(|case| convert::drafts(&mould, &case));
        let cases = drafts.map(|draft| (draft.size(), draft)).sorted_by_key(|case| case.0).collect_vec();
        landmarks::mark(&mut mould, &cases.iter().map(|case| &case.1).collect_vec(), &Constants::mine(sources));
        Typed { aims: aims(&mould), mould, cases, tiny: OnceLock::new() }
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

/// Which stream a number belongs to, and how many of that stream come before it.
fn turn(number: u64) -> (Stream, u64) {
    let count = |streams: &[Stream], stream| streams.iter().filter(|&&other| other == stream).count() as u64;
    let Some(later) = number.checked_sub(OPENING.len() as u64) else {
        let stream = OPENING[number as usize];
        return (stream, count(&OPENING[..number as usize], stream));
    };
    let (rounds, at) = (later / ROUND.len() as u64, (later % ROUND.len() as u64) as usize);
    let stream = ROUND[at];
    (stream, count(&OPENING, stream) + rounds * count(&ROUND, stream) + count(&ROUND[..at], stream))
}

/// Each landmark length for the outer lists, the inner ones and all, so a flat list gets it in three styles.
fn aims(mould: &Mould) -> Vec<Aim> {
    fn counts(mould: &Mould) -> (usize, usize) {
        match mould {
            Mould::Number(_) => (0, 0),
            Mould::Series(series) => {
                let (short, all) = counts(&series.item);
                (short.max(series.landmarks.partition_point(|&length| length < LONG)), all.max(series.landmarks.len()))
            }
            Mould::Tuple(parts) => {
                parts.iter().map(counts).fold((0, 0), |most, part| (most.0.max(part.0), most.1.max(part.1)))
            }
        }
    }
    let ((short, all), deepest) = (counts(mould), mould.depth().saturating_sub(1));
    let depths = [Some(0), Some(deepest), None];
    let short_aims = (0..short).flat_map(|index| depths.map(|depth| Aim::Landmark(index, depth)));
    let long_aims = (short..all)
        .flat_map(|index| [0, deepest].into_iter().dedup().map(move |depth| Aim::Landmark(index, Some(depth))));
    short_aims.chain(long_aims).collect()
}

impl Domain for Typed {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        let ((stream, index), dice) = (turn(number), &mut Dice::new(seed, number));
        let draft = [(stream, index), (Stream::Small, 0), (Stream::Tiny, 0)]
            .into_iter()
            .find_map(|(stream, index)| self.next_of(stream, index, dice));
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
        self.input(&self.fit(draft, dice)?)
    }

    fn mutate(&self, parent: &Input, other: &Input, dice: &mut Dice) -> Option<Input> {
        let draft = self.mutated(self.draft(parent)?, &self.draft(other)?, dice);
        self.input(&self.fit(draft, dice)?)
    }

    fn measure(&self, input: &Input, answer: Option<&Answer>) -> Vec<i64> {
        let of_answer = match answer {
            None => [0; measure::COUNT],
            Some(Answer::Values(values)) => measure::of(values.first().unwrap_or(&Value::Null)),
            Some(Answer::Text(text)) => {
                let text = String::from_utf8_lossy(text);
                measure::of(&Value::parse(text.trim()).unwrap_or_else(|_| Value::text(text)))
            }
        };
        let arguments = input.arguments().unwrap_or_default();
        let of_arguments = (0..self.mould.parts().count().min(3))
            .flat_map(|at| measure::of(arguments.get(at).unwrap_or(&Value::Null)));
        of_answer.into_iter().chain(of_arguments).collect()
    }
}
