//! Rearranging a list into one of the patterns that chance seldom makes.

use super::draft::Draft;
use super::habit::{self, Habit};
use super::mould::Series;
use super::style::choose;
use crate::input::dice::Dice;

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Habit(Habit),
    /// Sorted, and without repeats.
    Rising,
    /// Several sorted stretches.
    SortedRuns,
    Palindrome,
    AllEqual,
    Periodic,
    Repeats,
    /// Equal steps.
    Progression,
    /// Up, then down.
    Peak,
    /// All the opening brackets, then all the closing ones.
    Nested,
    /// The sources' texts, one after another.
    Phrases,
}

impl Pattern {
    /// One that suits the series, or none.
    pub(super) fn any(series: &Series, dice: &mut Dice) -> Option<Pattern> {
        use {Habit::*, Pattern as P};
        let has_pairs =
            series.item.scale().is_some_and(|scale| scale.of_letter('(').or(scale.of_letter('[')).is_some());
        Some(match dice.below(16) {
            0 | 1 => P::Habit(Ascending),
            2 => dice.pick(&[P::Habit(Descending), P::Rising]),
            3 => P::Habit(Distinct),
            4 => dice.pick(&[P::Palindrome, P::Palindrome, P::AllEqual]),
            5 => dice.pick(&[P::Periodic, P::Repeats]),
            6 => dice.pick(&[P::SortedRuns, P::Progression, P::Peak, P::Repeats]),
            7 if series.is_rectangle() => P::Habit(Symmetric),
            7 => P::Habit(dice.pick(&[Permutation, PermutationFromOne, Balanced])),
            8..=11 if has_pairs => dice.pick(&[P::Habit(Balanced), P::Habit(Balanced), P::Habit(Balanced), P::Nested]),
            12 if !series.phrases.is_empty() => P::Phrases,
            _ => return None,
        })
    }

    pub(super) fn arrange(self, items: &mut Vec<Draft>, series: &Series, dice: &mut Dice) {
        let (length, scale) = (items.len(), series.item.scale());
        let mut copy = |source: &mut dyn FnMut(usize, &mut Dice) -> usize| {
            (0..length).for_each(|at| items[at] = items[source(at, dice)].clone());
        };
        match self {
            Pattern::Palindrome => copy(&mut |at, _| at.min(length - 1 - at)),
            Pattern::AllEqual => copy(&mut |_, _| 0),
            Pattern::Periodic => {
                let period = dice.between(2, length / 2);
                (period..length).for_each(|at| items[at] = items[at - period].clone());
            }
            Pattern::Repeats => {
                let odds = 2 + length / dice.between(2, 8);
                (1..length).filter(|_| !dice.one_in(odds)).for_each(|at| items[at] = items[at - 1].clone());
            }
            Pattern::Habit(habit) => habit.impose(items, scale),
            Pattern::Rising => {
                items.sort();
                items.dedup();
            }
            Pattern::SortedRuns => items.chunks_mut(dice.between(2, length)).for_each(<[Draft]>::sort),
            Pattern::Peak => {
                let (up, down) = items.split_at_mut(dice.below(length + 1));
                up.sort();
                down.sort_by(|one, other| other.cmp(one));
            }
            Pattern::Progression => {
                if let (Some(scale), Some(Draft::Number(first))) = (scale, items.first().cloned()) {
                    let step = scale.unit() * dice.pick(&[1, 1, 1, -1, -1, 2, -2, 3, 10]);
                    *items = (0..length).map(|at| Draft::Number(&first + &step * at)).collect();
                }
            }
            Pattern::Nested => {
                let pairs = scale.map(habit::pairs).unwrap_or_default();
                let chosen: Vec<&[Draft; 2]> = (0..length / 2).filter_map(|_| choose(&pairs, dice)).collect();
                let closing = chosen.iter().rev().map(|pair| &pair[1]);
                *items = chosen.iter().map(|pair| &pair[0]).chain(closing).cloned().collect();
            }
            Pattern::Phrases => {
                let (mut at, mut mixed) = (0, Vec::new());
                while let (Some(item), Some(phrase)) = (items.get(at), choose(&series.phrases, dice)) {
                    mixed.extend_from_slice(if dice.one_in(3) { std::slice::from_ref(item) } else { phrase });
                    at = mixed.len();
                }
                *items = mixed;
            }
        }
    }
}

/// A list made from another: the same, in another order, or a part of it.
pub(super) fn echo(items: &[Draft], dice: &mut Dice) -> Vec<Draft> {
    let (mut echo, place) = (items.to_vec(), dice.below(items.len() + 1));
    match dice.below(9) {
        0 | 1 => dice.shuffle(&mut echo),
        2 => echo.reverse(),
        3 => echo.rotate_left(place),
        4 => echo.truncate(place),
        5 => echo = echo[place..dice.between(place, items.len())].to_vec(),
        6 => echo.retain(|_| !dice.one_in(3)),
        _ => {}
    }
    echo
}
