//! Orders that puzzles often ask of a list. Chance alone would almost never satisfy a `legal` that insists on one.

use std::collections::HashSet;

use itertools::Itertools;
use num_bigint::BigInt;

use super::draft::{Draft, transposed};
use super::scale::Scale;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Habit {
    Distinct,
    /// The numbers from 0, each once.
    Permutation,
    PermutationFromOne,
    Ascending,
    Descending,
    Balanced,
    Symmetric,
    ZeroDiagonal,
}

impl Habit {
    pub(super) const ALL: [Habit; 8] = [
        Habit::Distinct,
        Habit::Permutation,
        Habit::PermutationFromOne,
        Habit::Ascending,
        Habit::Descending,
        Habit::Balanced,
        Habit::Symmetric,
        Habit::ZeroDiagonal,
    ];

    /// Whether cases seldom have it unless the puzzle demands it.
    pub(super) fn is_telling(self) -> bool {
        matches!(self, Habit::Permutation | Habit::PermutationFromOne | Habit::Balanced | Habit::Symmetric)
    }

    /// Changes items that lack the habit, and no others. `scale` is theirs, if they are numbers.
    pub(super) fn impose(self, items: &mut Vec<Draft>, scale: Option<&Scale>) {
        match (self, scale) {
            (Habit::Distinct, _) => {
                let mut seen = HashSet::new();
                items.retain(|item| seen.insert(item.clone()));
            }
            (Habit::Ascending, _) => items.sort(),
            (Habit::Descending, _) => items.sort_by(|one, other| other.cmp(one)),
            (Habit::Permutation, Some(scale)) => renumber(items, 0, scale),
            (Habit::PermutationFromOne, Some(scale)) => renumber(items, 1, scale),
            (Habit::Balanced, Some(scale)) => balance(items, &pairs(scale)),
            (Habit::Symmetric, None) => {
                let columns = transposed(items);
                for (at, (row, column)) in items.iter_mut().zip(&columns).enumerate() {
                    if let Draft::Many(row) = row {
                        row.iter_mut().zip(column.items()).take(at).for_each(|(item, mirror)| item.clone_from(mirror));
                    }
                }
            }
            (Habit::ZeroDiagonal, None) => {
                for (at, row) in items.iter_mut().enumerate() {
                    if let Draft::Many(row) = row
                        && let Some(Draft::Number(number)) = row.get_mut(at)
                    {
                        *number = BigInt::ZERO;
                    }
                }
            }
            _ => {}
        }
    }
}

fn renumber(items: &mut [Draft], first: usize, scale: &Scale) {
    let order = (0..items.len()).sorted_by_key(|&at| &items[at]).collect_vec();
    for (rank, at) in order.into_iter().enumerate() {
        items[at] = Draft::Number(scale.unit() * (first + rank));
    }
}

/// What opens and closes: brackets, or else the two ends of a very short range, such as 1 and -1.
pub(super) fn pairs(scale: &Scale) -> Vec<[Draft; 2]> {
    let pair = |[open, close]: [char; 2]| Some([scale.of_letter(open)?, scale.of_letter(close)?].map(Draft::Number));
    let mut pairs: Vec<[Draft; 2]> = BRACKETS.into_iter().filter_map(pair).collect();
    if pairs.is_empty() && scale.least < scale.most && scale.most <= &scale.least + 2 {
        pairs.push([&scale.most, &scale.least].map(|end| Draft::Number(end.clone())));
    }
    pairs
}

/// Turns brackets round until all match, and keeps the length if it can.
fn balance(items: &mut Vec<Draft>, pairs: &[[Draft; 2]]) {
    let pair_of = |item: &Draft| pairs.iter().find(|pair| pair.contains(item));
    let mut left = items.iter().filter_map(pair_of).count();
    let mut awaited: Vec<&Draft> = Vec::new();
    items.retain_mut(|item| {
        let Some([open, close]) = pair_of(item) else { return true };
        left -= 1;
        if left > awaited.len() && (item == open || awaited.is_empty()) {
            awaited.push(close);
            item.clone_from(open);
            return true;
        }
        awaited.pop().map(|close| item.clone_from(close)).is_some()
    });
}
