//! What puzzles often ask of a list or a text as a whole.

use itertools::Itertools;

use crate::input::value::Value;

pub(crate) const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// In the order in which they are imposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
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

impl Property {
    /// Those that a description can ask for.
    pub(crate) const WORDS: [(Property, &str); 6] = [
        (Property::Distinct, "distinct"),
        (Property::Ascending, "sorted"),
        (Property::Descending, "descending"),
        (Property::Balanced, "balanced"),
        (Property::Symmetric, "symmetric"),
        (Property::ZeroDiagonal, "loopless"),
    ];

    /// Whether cases seldom have it unless the puzzle demands it.
    pub(crate) fn is_telling(self) -> bool {
        matches!(self, Property::Permutation | Property::PermutationFromOne | Property::Balanced | Property::Symmetric)
    }

    /// For those with a word, and the items of a list or the characters of a text.
    pub(crate) fn holds_for(self, items: &[Value]) -> bool {
        let is_in_order = |one: &&Value, next: &&Value| !next.is_below(one);
        let cell = |row: usize, column: usize| items[row].items()?.get(column);
        match self {
            Property::Ascending => items.iter().is_sorted_by(is_in_order),
            Property::Descending => items.iter().rev().is_sorted_by(is_in_order),
            Property::Balanced => is_balanced(items.iter().filter_map(|item| item.as_text()?.chars().next())),
            Property::Symmetric => {
                (0..items.len()).all(|row| (0..row).all(|column| cell(row, column) == cell(column, row)))
            }
            Property::ZeroDiagonal => (0..items.len()).all(|at| cell(at, at) == Some(&Value::int(0))),
            _ => items.iter().map(Value::to_string).all_unique(),
        }
    }
}

fn is_balanced(mut letters: impl Iterator<Item = char>) -> bool {
    let mut awaited = Vec::new();
    let is_matched = letters.all(|letter| match BRACKETS.iter().find(|pair| pair.contains(&letter)) {
        Some(&[open, close]) if letter == open => {
            awaited.push(close);
            true
        }
        Some(_) => awaited.pop() == Some(letter),
        None => true,
    });
    is_matched && awaited.is_empty()
}
