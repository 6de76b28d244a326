//! The order in which typed inputs are tried: streams of tiny, landmark, fresh and mutated ones, taken in turn.

use itertools::Itertools;

use super::{Aim, DrawStyle};
use crate::input::value::domain::schema::{LONG, Schema, Series};
use DrawStyle::{AnySize, Few, Uniform};
use Stream::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Tiny,
    Numbers,
    Lengths,
    Cases,
    Fresh,
    /// What takes the turns of a stream that has run dry.
    Small,
    /// Fresh, with room for so many numbers, and filling it.
    Full(usize, DrawStyle),
}

/// A slow solution sees little more than these, so they differ as much as they can.
const OPENING: [Stream; 12] = [
    Tiny,
    Full(4, DrawStyle::Small(9)),
    Numbers,
    Full(16, Uniform),
    Tiny,
    Cases,
    Full(7, Few(3)),
    Full(40, AnySize),
    Tiny,
    Numbers,
    Full(2, DrawStyle::Small(99)),
    Full(130, Uniform),
];
const ROUND: [Stream; 8] = [Tiny, Fresh, Numbers, Cases, Tiny, Lengths, Fresh, Fresh];

/// Which stream a number belongs to, and how many of that stream come before it.
pub(crate) fn turn(number: u64) -> (Stream, u64) {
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
pub(crate) fn aims(schema: &Schema) -> Vec<Aim> {
    let series = schema.all_series();
    let count = |series: &Series, below: usize| series.landmarks.partition_point(|&length| length < below);
    let most = |below: usize| series.iter().map(|series| count(series, below)).max().unwrap_or(0);
    let (short, all, deepest) = (most(LONG), most(usize::MAX), schema.depth().saturating_sub(1));
    let depths = [Some(0), Some(deepest), None];
    let short_aims = (0..short).flat_map(|index| depths.map(|depth| Aim::Landmark(index, depth)));
    let long_aims = (short..all)
        .flat_map(|index| [0, deepest].into_iter().dedup().map(move |depth| Aim::Landmark(index, Some(depth))));
    short_aims.chain(long_aims).collect()
}
