//! Making any draft legal, with as little change as will do.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Draft, Schema, Series, impose, replace_repeats};
use crate::input::value::domain::shape::{MOST_ITEMS, Names, Property, Regex};

/// What a draft is made to satisfy.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constraint {
    Shapes,
    /// The shapes, and the properties that all the cases have.
    Cases,
}

/// The nearest legal draft, unless it would be too large or a range has nothing in it.
pub(crate) fn fit(schema: &Schema, mut draft: Draft, constraint: Constraint) -> Option<Draft> {
    Fitter { constraint, names: Names::default(), items_left: MOST_ITEMS + 1 }.part(schema, &mut draft, None)?;
    Some(draft)
}

struct Fitter<'a> {
    constraint: Constraint,
    names: Names<'a>,
    items_left: usize,
}

impl<'a> Fitter<'a> {
    /// `width` is that of the rows before it.
    fn part(&mut self, schema: &'a Schema, draft: &mut Draft, width: Option<usize>) -> Option<()> {
        self.items_left = self.items_left.checked_sub(1)?;
        match (schema, draft) {
            (Schema::Number(scale), Draft::Number(number)) => scale.settle(number, &mut self.names),
            (Schema::Series(series), Draft::Many(items)) => self.series(series, items, width),
            (Schema::Tuple(parts), Draft::Many(items)) => {
                items.truncate(parts.len());
                items.extend(parts[items.len()..].iter().map(Schema::blank));
                parts.iter().zip(items).try_for_each(|(part, item)| self.part(part, item, None))
            }
            (_, draft) => {
                *draft = schema.blank();
                self.part(schema, draft, width)
            }
        }
    }

    fn series(&mut self, series: &'a Series, items: &mut Vec<Draft>, width: Option<usize>) -> Option<()> {
        let (scale, before, items_left) = (series.item.scale(), self.names.count(), self.items_left);
        if self.constraint == Constraint::Cases {
            series.properties.iter().for_each(|&property| impose(property, items, scale));
        }
        let mut length = series.settle(width.unwrap_or(items.len()), &mut self.names)?;
        // A long list of blanks would cost much, and show nothing.
        if length > items_left || series.is_forced_past(2 * items.len() + 8, length) {
            return None;
        }
        items.resize_with(length, || series.item.blank());
        loop {
            self.items(series, items)?;
            if let (Some(regex), Some(scale)) = (&series.regex, scale) {
                *items = matching(regex, items, scale.origin.to_usize()?);
                return Some(());
            }
            if series.rules.contains(&Property::Distinct)
                && let Some(ends) = scale.and_then(|scale| scale.ends(&self.names))
            {
                replace_repeats(items, ends);
            }
            series.rules.iter().for_each(|&rule| impose(rule, items, scale));
            if items.len() == length {
                return Some(());
            }
            // Items were dropped, and the others may rest on its length.
            self.names.forget_since(before);
            self.items_left = items_left;
            length = items.len();
            series.settle(width.unwrap_or(length), &mut self.names).filter(|&settled| settled == length)?;
        }
    }

    /// Drops those that cannot be made legal, as an edge cannot where there is no vertex.
    fn items(&mut self, series: &'a Series, items: &mut Vec<Draft>) -> Option<()> {
        let (is_rectangle, mut width) = (series.is_rectangle(), None);
        items.retain_mut(|item| {
            let before = self.names.count();
            let is_legal = self.part(&series.item, item, width).is_some();
            self.names.end_item_since(before);
            width = width.or((is_rectangle && is_legal).then_some(item.items().len()));
            is_legal
        });
        (self.items_left > 0).then_some(())
    }
}

/// Each letter stays if it can. Otherwise it picks one that can, and the simplest letter picks the first.
fn matching(regex: &Regex, letters: &[Draft], simplest: usize) -> Vec<Draft> {
    let text = regex.spell(letters.len(), |at, steps| {
        let wanted = letters.get(at).and_then(|letter| letter.number()?.to_usize()).unwrap_or(simplest);
        *steps.iter().find(|step| step.0 == wanted).unwrap_or(&steps[wanted.abs_diff(simplest) % steps.len()])
    });
    text.into_iter().map_into().map(Draft::Number).collect()
}
