//! Giving a list a property. Chance alone would almost never satisfy a description or a `legal` that insists on one.

use std::collections::HashSet;

use itertools::Itertools;
use num_bigint::BigInt;

use super::{Draft, Scale, transposed};
use crate::input::value::domain::shape::{BRACKETS, Property};

/// Changes items that lack the property, and no others. `scale` is theirs, if they are numbers.
pub(crate) fn impose(property: Property, items: &mut Vec<Draft>, scale: Option<&Scale>) {
    match (property, scale) {
        (Property::Distinct, _) => {
            let mut seen = HashSet::new();
            items.retain(|item| seen.insert(item.clone()));
        }
        (Property::Ascending, _) => items.sort(),
        (Property::Descending, _) => items.sort_by(|one, other| other.cmp(one)),
        (Property::Permutation, Some(scale)) => renumber(items, 0, scale),
        (Property::PermutationFromOne, Some(scale)) => renumber(items, 1, scale),
        (Property::Balanced, Some(scale)) => balance(items, &bracket_pairs(scale)),
        (Property::Symmetric, None) => {
            let columns = transposed(items);
            for (at, (row, column)) in items.iter_mut().filter_map(Draft::list_mut).zip(&columns).enumerate() {
                row.iter_mut().zip(column.items()).take(at).for_each(|(item, mirror)| item.clone_from(mirror));
            }
        }
        (Property::ZeroDiagonal, None) => {
            let diagonal = items.iter_mut().zip(0..).filter_map(|(row, at)| row.list_mut()?.get_mut(at));
            diagonal.filter_map(Draft::number_mut).for_each(|number| *number = BigInt::ZERO);
        }
        _ => {}
    }
}

pub(crate) fn has(property: Property, items: &[Draft], scale: Option<&Scale>) -> bool {
    let mut imposed = items.to_vec();
    impose(property, &mut imposed, scale);
    imposed == items
}

/// Puts numbers that are not there yet in the place of repeats, as far as the range has any.
pub(crate) fn replace_repeats(items: &mut [Draft], [least, most]: [BigInt; 2]) {
    let (mut used, tries) = (HashSet::new(), 2 * items.len());
    let repeats =
        items.iter_mut().filter_map(Draft::number_mut).filter(|number| !used.insert((**number).clone())).collect_vec();
    let after = |number: &BigInt| Some(if *number < most { number + 1 } else { least.clone() });
    let upwards = std::iter::successors(repeats.first().and_then(|first| after(first)), after).take(tries);
    for (repeat, new) in repeats.into_iter().zip(upwards.filter(|number| used.insert(number.clone()))) {
        *repeat = new;
    }
}

fn renumber(items: &mut [Draft], first: usize, scale: &Scale) {
    let order = (0..items.len()).sorted_by_key(|&at| &items[at]).collect_vec();
    for (rank, at) in order.into_iter().enumerate() {
        items[at] = Draft::Number(scale.unit() * (first + rank));
    }
}

/// What opens and closes: brackets, or else the two ends of a very short range, such as 1 and -1.
pub(crate) fn bracket_pairs(scale: &Scale) -> Vec<[Draft; 2]> {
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
