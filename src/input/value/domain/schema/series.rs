//! A list or a text, as the engine sees it.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::{Draft, Schema};
use crate::input::value::domain::shape::{Bounds, Names, Property, Regex, Scope};

pub(crate) struct Series {
    /// The lengths that it can have in any input.
    pub(crate) least: usize,
    pub(crate) most: usize,
    /// Only if they have or use a name.
    pub(crate) bounds: Option<Bounds>,
    pub(crate) item: Box<Schema>,
    pub(crate) spelling: SeriesKind,
    /// Whether it is a row of a rectangle, and so as long as the others.
    pub(crate) is_row: bool,
    pub(crate) regex: Option<Arc<Regex>>,
    /// What the shape demands, and what all the cases happen to have.
    pub(crate) rules: Vec<Property>,
    pub(crate) properties: Vec<Property>,
    /// Lengths worth a trial of their own, the shortest first.
    pub(crate) landmarks: Vec<usize>,
    /// The sources' texts, as items.
    pub(crate) phrases: Vec<Vec<Draft>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SeriesKind {
    List,
    Text,
    /// One text, with this between its items.
    Joined(char),
}

/// The least and the most of a series, and its bounds.
pub(super) type Lengths = ([usize; 2], Option<Bounds>);

impl Series {
    pub(super) fn new(spelling: SeriesKind, ([least, most], bounds): Lengths, item: Schema) -> Series {
        let (item, (regex, rules, properties, landmarks, phrases)) = (Box::new(item), Default::default());
        Series { least, most, bounds, item, spelling, is_row: false, regex, rules, properties, landmarks, phrases }
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.item.series().is_some_and(|row| row.is_row)
    }

    pub(crate) fn confine(&self, length: usize) -> usize {
        length.min(self.most).max(self.least)
    }

    /// Whether a name makes it longer than `length`, as one number can by any amount.
    pub(crate) fn is_forced_past(&self, length: usize, forced: usize) -> bool {
        forced > length.max(self.least) && self.bounds.as_ref().is_some_and(Bounds::has_formula)
    }

    /// The nearest length that these names allow. Its own name then stands for that.
    pub(crate) fn settle<'a>(&'a self, length: usize, names: &mut Names<'a>) -> Option<usize> {
        let Some(bounds) = &self.bounds else { return Some(self.confine(length)) };
        let [least, most] = bounds.ends(names, [self.least.into(), self.most.into()])?;
        let length = length.clamp(least.to_usize()?, most.to_usize()?);
        names.set(bounds, length.into(), Scope::Input);
        Some(length)
    }
}
