//! Dropping and reordering items, alone or in step with the other lists, as rectangles and equal lengths need.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use super::super::draft::Draft;
use super::super::mould::{Mould, Series};
use super::{Care, Shrinker, halves};

/// Pairs of items are dropped only from lists this short.
const FEW: usize = 24;

/// The lists that one cut goes through, given one of them.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Items,
    /// Its items, while the lone numbers, which may be indices, fall by as many.
    ItemsAndIndices,
    Columns,
    /// Every list of its length.
    Alike,
}

/// Changes each list, inner ones first. `place` counts lists in reading order, so a change to one keeps its place.
fn each_list(mould: &Mould, draft: &mut Draft, place: &mut usize, change: &mut impl FnMut(usize, &mut Vec<Draft>)) {
    let (Draft::Many(items), own) = (draft, *place) else { return };
    *place += usize::from(matches!(mould, Mould::Series(_)));
    items.iter_mut().zip(mould.parts()).for_each(|(item, part)| each_list(part, item, place, change));
    if let Mould::Series(_) = mould {
        change(own, items);
    }
}

fn remove(items: &mut Vec<Draft>, stretch: &Range<usize>) {
    items.drain(stretch.start.min(items.len())..stretch.end.min(items.len()));
}

impl<'a> Shrinker<'a, '_> {
    /// Each list of the best draft, with its length and its first item's.
    fn lists(&self) -> Vec<(&'a Series, usize, usize)> {
        let mut lists = Vec::new();
        self.mould.visit(&self.best, &mut |mould, part| {
            if let Mould::Series(series) = mould {
                lists.push((&**series, part.items().len(), part.items().first().map_or(0, |row| row.items().len())));
            }
        });
        lists
    }

    /// Runs a pass over each list that is not a rectangle's row.
    fn on_each_list(
        &mut self,
        mut pass: impl FnMut(&mut Self, usize, &[(&'a Series, usize, usize)]) -> Result<()>,
    ) -> Result<()> {
        let (mut place, mut lists, mut size) = (0, self.lists(), self.weight.size);
        while place < lists.len() && !self.is_spent() {
            if !lists[place].0.is_row {
                pass(self, place, &lists)?;
            }
            if size != self.weight.size {
                (lists, size) = (self.lists(), self.weight.size);
            }
            place += 1;
        }
        Ok(())
    }

    pub(super) fn cut_items(&mut self, care: Care) -> Result<()> {
        let has_indices = self.mould.parts().any(|part| part.scale().is_some_and(|scale| scale.is_numeric()));
        self.on_each_list(|shrinker, place, lists| {
            let (series, length, _) = lists[place];
            let has_like = lists.iter().take(FEW).enumerate().any(|(at, list)| at != place && list.1 == length);
            let cuts = [
                (Cut::Alike, has_like),
                (Cut::Items, series.lengths.least < length),
                (Cut::ItemsAndIndices, series.lengths.least < length && has_indices),
                (Cut::Columns, series.is_rectangle()),
            ];
            cuts.into_iter().filter(|cut| cut.1).try_for_each(|(cut, _)| shrinker.cut_stretches(place, cut, care))
        })
    }

    /// Long stretches first, from the far end back. Pairs are tried at every offset, for brackets and parity.
    fn cut_stretches(&mut self, place: usize, cut: Cut, care: Care) -> Result<()> {
        let side = |shrinker: &Self| {
            shrinker
                .lists()
                .get(place)
                .map_or(0, |&(_, length, width)| if cut == Cut::Columns { width } else { length })
        };
        let mut length = side(self);
        for count in halves(length) {
            let (mut end, mut refusals) = (length, 0);
            while end >= count && refusals < care.patience() && !self.is_spent() {
                if self.offer_cut(place, cut, length, end - count..end)? {
                    length = side(self);
                    end = (end - count).min(length);
                } else {
                    refusals += 1;
                    // What is left at the front is tried too, though it overlaps.
                    end = if count > 2 && end > count { (end - count).max(count) } else { end - 1 };
                }
            }
        }
        Ok(())
    }

    fn offer_cut(&mut self, place: usize, cut: Cut, length: usize, stretch: Range<usize>) -> Result<bool> {
        let mould = self.mould;
        self.offer(|draft| {
            each_list(mould, draft, &mut 0, &mut |at, items| match cut {
                Cut::Alike if items.len() == length => remove(items, &stretch),
                Cut::Items | Cut::ItemsAndIndices if at == place => remove(items, &stretch),
                Cut::Columns if at == place => items.iter_mut().for_each(|row| {
                    if let Draft::Many(row) = row {
                        remove(row, &stretch);
                    }
                }),
                _ => {}
            });
            if let (Cut::ItemsAndIndices, Draft::Many(arguments)) = (cut, draft) {
                for (argument, part) in arguments.iter_mut().zip(mould.parts()) {
                    if let (Draft::Number(number), Some(scale)) = (argument, part.scale()) {
                        *number -= scale.unit() * stretch.len();
                    }
                }
            }
        })
    }

    fn offer_list(&mut self, place: usize, change: impl Fn(&mut Vec<Draft>)) -> Result<bool> {
        let mould = self.mould;
        self.offer(|draft| {
            each_list(mould, draft, &mut 0, &mut |at, items| {
                if at == place {
                    change(items);
                }
            });
        })
    }

    /// Drops two items that are apart, as a palindrome or a pair of brackets needs, and tries plainer orders.
    pub(super) fn rearrange_items(&mut self) -> Result<()> {
        self.on_each_list(|shrinker, place, lists| {
            let length = lists[place].1;
            let pairs = (0..length).flat_map(|last| (0..last).map(move |first| (first, last)));
            let pairs = if length <= FEW {
                pairs.collect_vec()
            } else {
                (0..length / 2).map(|at| (at, length - 1 - at)).collect()
            };
            for (first, last) in pairs {
                if shrinker
                    .offer_list(place, |items| [last, first].into_iter().for_each(|at| remove(items, &(at..at + 1))))?
                {
                    break;
                }
            }
            shrinker.offer_list(place, |items| items.sort())?;
            shrinker.offer_list(place, |items| items.reverse()).map(drop)
        })
    }
}
