//! Rearranging a list into one of the patterns that chance seldom makes.

use crate::input::dice::Dice;
use crate::input::value::domain::schema::{Draft, Series, bracket_pairs, impose};
use crate::input::value::domain::shape::Property;

#[derive(Clone, Copy)]
pub(crate) enum Arrangement {
    Property(Property),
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

impl Arrangement {
    /// One that suits the series, or none.
    pub(crate) fn any(series: &Series, dice: &mut Dice) -> Option<Arrangement> {
        use Arrangement as A;
        use Property::*;
        let has_pairs =
            series.item.scale().is_some_and(|scale| scale.of_letter('(').or(scale.of_letter('[')).is_some());
        Some(match dice.below(16) {
            0 | 1 => A::Property(Ascending),
            2 => dice.pick(&[A::Property(Descending), A::Rising]),
            3 => A::Property(Distinct),
            4 => dice.pick(&[A::Palindrome, A::Palindrome, A::AllEqual]),
            5 => dice.pick(&[A::Periodic, A::Repeats]),
            6 => dice.pick(&[A::SortedRuns, A::Progression, A::Peak, A::Repeats]),
            7 if series.is_rectangle() => A::Property(Symmetric),
            7 => A::Property(dice.pick(&[Permutation, PermutationFromOne, Balanced])),
            8..=11 if has_pairs => {
                dice.pick(&[A::Property(Balanced), A::Property(Balanced), A::Property(Balanced), A::Nested])
            }
            12 if !series.phrases.is_empty() => A::Phrases,
            _ => return None,
        })
    }

    pub(crate) fn arrange(self, items: &mut Vec<Draft>, series: &Series, dice: &mut Dice) {
        let (length, scale) = (items.len(), series.item.scale());
        match self {
            Arrangement::Palindrome => (length / 2..length).for_each(|at| items[at] = items[length - 1 - at].clone()),
            Arrangement::AllEqual => (1..length).for_each(|at| items[at] = items[0].clone()),
            Arrangement::Periodic => {
                let period = dice.between(2, length / 2);
                (period..length).for_each(|at| items[at] = items[at - period].clone());
            }
            Arrangement::Repeats => {
                let odds = 2 + length / dice.between(2, 8);
                (1..length).filter(|_| !dice.one_in(odds)).for_each(|at| items[at] = items[at - 1].clone());
            }
            Arrangement::Property(property) => impose(property, items, scale),
            Arrangement::Rising => {
                items.sort();
                items.dedup();
            }
            Arrangement::SortedRuns => items.chunks_mut(dice.between(2, length)).for_each(<[Draft]>::sort),
            Arrangement::Peak => {
                let (up, down) = items.split_at_mut(dice.below(length + 1));
                up.sort();
                down.sort_by(|one, other| other.cmp(one));
            }
            Arrangement::Progression => {
                if let (Some(scale), Some(Draft::Number(first))) = (scale, items.first().cloned()) {
                    let step = scale.unit() * dice.pick(&[1, 1, 1, -1, -1, 2, -2, 3, 10]);
                    *items = (0..length).map(|at| Draft::Number(&first + &step * at)).collect();
                }
            }
            Arrangement::Nested => {
                let pairs = scale.map(bracket_pairs).unwrap_or_default();
                let chosen: Vec<&[Draft; 2]> = (0..length / 2).filter_map(|_| dice.choose(&pairs)).collect();
                let closing = chosen.iter().rev().map(|pair| &pair[1]);
                *items = chosen.iter().map(|pair| &pair[0]).chain(closing).cloned().collect();
            }
            Arrangement::Phrases => {
                let (mut at, mut mixed) = (0, Vec::new());
                while let (Some(item), Some(phrase)) = (items.get(at), dice.choose(&series.phrases)) {
                    mixed.extend_from_slice(if dice.one_in(3) { std::slice::from_ref(item) } else { phrase });
                    at = mixed.len();
                }
                *items = mixed;
            }
        }
    }
}

/// A list made from another: the same, in another order, or a part of it.
pub(crate) fn echo(items: &[Draft], dice: &mut Dice) -> Vec<Draft> {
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
