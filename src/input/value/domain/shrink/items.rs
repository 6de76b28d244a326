//! Dropping and reordering items, alone or in step with the other lists, as rectangles and equal lengths need.

use std::ops::Range;

use itertools::Itertools;

use super::{ValueShrinker, offer};
use crate::input::shrink::Persistence;
use crate::input::value::domain::schema::{Draft, Scale, Schema, Series};

/// Pairs of items are dropped only from lists this short.
const FEW: usize = 24;

/// The lists that one cut goes through, given one of them.
#[derive(Clone, Copy, PartialEq)]
enum CutThrough {
    Items,
    /// Its items, while the lone numbers, which may be indices, fall by as many.
    ItemsAndIndices,
    Columns,
    /// Every list of its length.
    Alike,
}

/// A list of the best draft, with its length and its first item's.
type ListPlace<'a> = (&'a Series, usize, usize);

/// In reading order.
fn lists<'a>(shrinker: &ValueShrinker<'a>) -> Vec<ListPlace<'a>> {
    let mut lists = Vec::new();
    shrinker.drafts.schema.visit(&shrinker.best, &mut |schema, part| {
        let width = part.items().first().map_or(0, |row| row.items().len());
        lists.extend(schema.series().map(|series| (series, part.items().len(), width)));
    });
    lists
}

/// Runs a pass at the place of each list that is not a rectangle's row.
fn on_each_list(shrinker: &mut ValueShrinker<'_>, pass: impl Fn(&mut ValueShrinker<'_>, usize, &[ListPlace<'_>])) {
    let (mut place, mut found) = (0, lists(shrinker));
    while place < found.len() && !shrinker.is_spent() {
        if !found[place].0.is_row && shrinker.gains(|shrinker| pass(shrinker, place, &found)) {
            found = lists(shrinker);
        }
        place += 1;
    }
}

/// `change` is given each list's place too.
fn change_lists(schema: &Schema, draft: &mut Draft, change: impl Fn(usize, &mut Vec<Draft>)) {
    let mut place = 0;
    schema.visit_mut(draft, &mut |schema, part| {
        if let (Schema::Series(_), Draft::Many(items)) = (schema, part) {
            change(place, items);
            place += 1;
        }
    });
}

fn remove(items: &mut Vec<Draft>, stretch: &Range<usize>) {
    items.drain(stretch.start.min(items.len())..stretch.end.min(items.len()));
}

pub(super) fn cut(shrinker: &mut ValueShrinker<'_>, care: Persistence) {
    let has_indices = shrinker.drafts.schema.parts().any(|part| part.scale().is_some_and(Scale::is_numeric));
    on_each_list(shrinker, |shrinker, place, found| {
        let (series, length, _) = found[place];
        let has_like = found.iter().take(FEW).enumerate().any(|(at, list)| at != place && list.1 == length);
        let cuts = [
            (CutThrough::Alike, has_like),
            (CutThrough::Items, series.least < length),
            (CutThrough::ItemsAndIndices, series.least < length && has_indices),
            (CutThrough::Columns, series.is_rectangle()),
        ];
        for (cut, _) in cuts.into_iter().filter(|cut| cut.1) {
            let side = |shrinker: &ValueShrinker<'_>| side(shrinker, place, cut);
            shrinker.cut(care, side, |shrinker, stretch| offer_cut(shrinker, place, cut, &stretch));
        }
    });
}

fn side(shrinker: &ValueShrinker<'_>, place: usize, cut: CutThrough) -> usize {
    lists(shrinker).get(place).map_or(0, |&(_, length, width)| if cut == CutThrough::Columns { width } else { length })
}

fn offer_cut(shrinker: &mut ValueShrinker<'_>, place: usize, cut: CutThrough, stretch: &Range<usize>) -> bool {
    let length = side(shrinker, place, cut);
    offer(shrinker, |schema, draft| {
        change_lists(schema, draft, |at, items| match cut {
            CutThrough::Alike if items.len() == length => remove(items, stretch),
            CutThrough::Items | CutThrough::ItemsAndIndices if at == place => remove(items, stretch),
            CutThrough::Columns if at == place => {
                items.iter_mut().filter_map(Draft::list_mut).for_each(|row| remove(row, stretch))
            }
            _ => {}
        });
        for (argument, part) in draft.list_mut().into_iter().flatten().zip(schema.parts()) {
            if let (CutThrough::ItemsAndIndices, Draft::Number(number), Some(scale)) = (cut, argument, part.scale()) {
                *number -= scale.unit() * stretch.len();
            }
        }
    })
}

/// Drops two items that are apart, as a palindrome or a pair of brackets needs, and tries plainer orders.
pub(super) fn rearrange(shrinker: &mut ValueShrinker<'_>) {
    on_each_list(shrinker, |shrinker, place, found| {
        let mut offer_list = |change: &dyn Fn(&mut Vec<Draft>)| {
            offer(shrinker, |schema, draft| {
                change_lists(schema, draft, |at, items| _ = (at == place).then(|| change(items)))
            })
        };
        let length = found[place].1;
        let pairs = match length {
            ..=FEW => (0..length).flat_map(|last| (0..last).map(move |first| [last, first])).collect_vec(),
            _ => (0..length / 2).map(|at| [length - 1 - at, at]).collect(),
        };
        pairs.iter().any(|pair| offer_list(&|items| pair.iter().for_each(|&at| remove(items, &(at..at + 1)))));
        offer_list(&|items| items.sort());
        offer_list(&|items| items.reverse());
    });
}

/// Takes a vertex out of a graph: its edges go, and the later vertices and the lone numbers fall by one.
pub(super) fn drop_vertices(shrinker: &mut ValueShrinker<'_>) {
    let Some((at, _)) = shrinker.drafts.schema.edges() else { return };
    for vertex in (0..2 * FEW).rev().map(|vertex| Draft::Number(vertex.into())) {
        let lower = |part: &mut Draft| {
            let is_later = *part >= vertex;
            part.number_mut().filter(|_| is_later).into_iter().for_each(|number| *number -= 1);
        };
        offer(shrinker, |_, draft| {
            let Some(arguments) = draft.list_mut() else { return };
            arguments.iter_mut().for_each(lower);
            let Some(edges) = arguments[at].list_mut() else { return };
            edges.retain(|edge| !edge.items()[..2].contains(&vertex));
            edges.iter_mut().filter_map(Draft::list_mut).flat_map(|edge| &mut edge[..2]).for_each(lower);
        });
    }
}
