//! Listing every legal draft, and soon giving up if they are many.

use num_traits::ToPrimitive;

use super::schema::{Draft, ScaleUnit, Schema, Series, has};
use super::shape::{Names, Property};
use crate::input::census;

/// Items copied in all.
const MOST_WORK: usize = 4_000_000;
/// So many starts of lists, with so many items still to come, end as too many lists.
const MANY_STARTS: usize = 1000;
const FAR_TO_GO: usize = 10;

/// A draft, and the names that it has settled.
type Whole<'a> = (Draft, Names<'a>);
/// The same for the first items of a list or a tuple.
type Prefix<'a> = (Vec<Draft>, Names<'a>);

pub(super) fn every_draft(schema: &Schema) -> Option<impl Iterator<Item = Draft>> {
    Some(Lister { work_left: MOST_WORK }.drafts(schema, &Names::default(), None)?.into_iter().map(|(draft, _)| draft))
}

struct Lister {
    work_left: usize,
}

impl Lister {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left.checked_sub(work).map(|left| self.work_left = left)
    }

    fn drafts<'a>(&mut self, schema: &'a Schema, names: &Names<'a>, width: Option<usize>) -> Option<Vec<Whole<'a>>> {
        let mut all = Vec::new();
        match schema {
            Schema::Number(scale) if matches!(scale.meaning, ScaleUnit::Float(..)) => return None,
            Schema::Number(scale) => {
                let Some([least, most]) = scale.ends(names) else { return Some(Vec::new()) };
                let settled = |step: usize| {
                    let (mut number, mut names) = (&least + step, names.clone());
                    scale.settle(&mut number, &mut names).map(|()| (Draft::Number(number), names))
                };
                return (0..=(most - &least).to_usize().filter(|&span| span < census::MOST)?).map(settled).collect();
            }
            Schema::Tuple(parts) => {
                let empty = vec![(Vec::new(), names.clone())];
                all = parts.iter().try_fold(empty, |starts, part| self.extend(starts, part, 1))?;
            }
            Schema::Series(Series { regex: Some(regex), .. }) if regex.longest.is_none() => return None,
            Schema::Series(series) => {
                let [least, most] = [0, usize::MAX].map(|end| width.or_else(|| series.settle(end, &mut names.clone())));
                // The longest first, as they are the likeliest to be too many.
                for length in (least.unwrap_or(1)..=most.unwrap_or(0)).rev() {
                    all.extend(self.lists(series, length, names.clone())?);
                }
            }
        }
        Some(all.into_iter().map(|(items, names)| (Draft::Many(items), names)).collect())
    }

    fn lists<'a>(&mut self, series: &'a Series, length: usize, mut names: Names<'a>) -> Option<Vec<Prefix<'a>>> {
        self.spend(1 + length)?;
        series.settle(length, &mut names)?;
        let is_pruned =
            |rule: &Property| matches!(rule, Property::Distinct | Property::Ascending | Property::Descending);
        let is_free = series.regex.is_none() && !series.rules.iter().any(is_pruned);
        let (before, mut starts) = (names.count(), vec![(Vec::new(), names)]);
        for left in (0..length).rev() {
            if series.regex.is_none() && left >= FAR_TO_GO && starts.len() > MANY_STARTS {
                return None;
            }
            // The first item may settle a length for the others.
            starts = self.extend(starts, &series.item, if is_free && left + 1 < length { left + 1 } else { 1 })?;
            starts.retain_mut(|(items, names)| {
                names.end_item_since(before);
                let letters = items.iter().map(|letter| letter.number()?.to_usize());
                let mut due = series.rules.iter().filter(|rule| left == 0 || is_pruned(rule));
                series.regex.as_ref().is_none_or(|regex| regex.to_go(letters).is_some_and(|to_go| to_go <= left))
                    && due.all(|&rule| has(rule, items, series.item.scale()))
            });
        }
        Some(starts)
    }

    /// Each start with each next item, unless that would be far too many when it had been done so many times.
    fn extend<'a>(&mut self, starts: Vec<Prefix<'a>>, part: &'a Schema, times: usize) -> Option<Vec<Prefix<'a>>> {
        let (is_row, mut longer) = (part.series().is_some_and(|row| row.is_row), Vec::new());
        for (start, names) in &starts {
            let items = self.drafts(part, names, start.first().filter(|_| is_row).map(|row| row.items().len()))?;
            items.len().checked_pow(times as u32)?.checked_mul(starts.len()).filter(|&all| all <= 4 * census::MOST)?;
            self.spend(items.len() * (1 + start.iter().map(Draft::size).sum::<usize>()))?;
            longer
                .extend(items.into_iter().map(|(item, names)| (start.iter().cloned().chain([item]).collect(), names)));
        }
        Some(longer)
    }
}
