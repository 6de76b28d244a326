//! Shapes as the engine sees them. Drawing, mutating and shrinking edit drafts freely, and `fit` makes each legal.

mod build;
mod constants;
pub(super) mod convert;
mod draft;
mod fit;
mod impose;
pub(super) mod landmarks;
mod scale;
mod series;

use num_bigint::BigInt;

use super::shape::Bounds;
pub(crate) use build::of_arguments;
pub(crate) use constants::Constants;
pub(crate) use draft::{Draft, transposed};
pub(crate) use fit::{Constraint, fit};
pub(crate) use impose::{bracket_pairs, has, impose, replace_repeats};
pub(crate) use landmarks::LONG;
pub(crate) use scale::{Scale, ScaleUnit};
pub(crate) use series::{Series, SeriesKind};

pub(crate) enum Schema {
    Number(Scale),
    Series(Series),
    Tuple(Vec<Schema>),
}

impl Schema {
    pub(crate) fn scale(&self) -> Option<&Scale> {
        if let Schema::Number(scale) = self { Some(scale) } else { None }
    }

    pub(crate) fn series(&self) -> Option<&Series> {
        if let Schema::Series(series) = self { Some(series) } else { None }
    }

    fn inner(&self) -> &[Schema] {
        match self {
            Schema::Number(_) => &[],
            Schema::Series(series) => std::slice::from_ref(&*series.item),
            Schema::Tuple(parts) => parts,
        }
    }

    /// The schemas of a draft's items, in order. For a series they never end.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Schema> {
        self.inner().iter().cycle().take(self.series().map_or(self.inner().len(), |_| usize::MAX))
    }

    /// Itself and those inside it.
    pub(crate) fn all_series(&self) -> Vec<&Series> {
        self.series().into_iter().chain(self.inner().iter().flat_map(Schema::all_series)).collect()
    }

    /// How many series nest in it.
    pub(crate) fn depth(&self) -> usize {
        usize::from(self.series().is_some()) + self.inner().iter().map(Schema::depth).max().unwrap_or(0)
    }

    /// What `fit` fills out to the simplest draft.
    pub(crate) fn blank(&self) -> Draft {
        self.scale().map_or(Draft::Many(Vec::new()), |scale| Draft::Number(scale.origin.clone()))
    }

    /// Visits each part of a fitted draft with its schema, a list before its items.
    pub(crate) fn visit<'m, 'd>(&'m self, draft: &'d Draft, visit: &mut impl FnMut(&'m Schema, &'d Draft)) {
        visit(self, draft);
        draft.items().iter().zip(self.parts()).for_each(|(item, part)| part.visit(item, visit));
    }

    pub(crate) fn visit_mut(&self, draft: &mut Draft, visit: &mut impl FnMut(&Schema, &mut Draft)) {
        visit(self, draft);
        draft.list_mut().into_iter().flatten().zip(self.parts()).for_each(|(item, part)| part.visit_mut(item, visit));
    }

    /// The numbers of a fitted draft, in reading order.
    pub(crate) fn numbers<'d>(&self, draft: &'d Draft) -> Vec<(&Scale, &'d BigInt)> {
        let mut numbers = Vec::new();
        self.visit(draft, &mut |schema, part| numbers.extend(schema.scale().zip(part.number())));
        numbers
    }

    /// Whether a bound in it rests on a name.
    pub(crate) fn has_formula(&self) -> bool {
        let own = self.series().map(|series| &series.bounds).or(self.scale().map(|scale| &scale.bounds));
        own.into_iter().flatten().any(Bounds::has_formula) || self.inner().iter().any(Schema::has_formula)
    }

    /// The first argument that may be the edges of a graph: a list of pairs of integers, perhaps each with a weight.
    pub(crate) fn edges(&self) -> Option<(usize, &Series)> {
        let is_int = |part: &Schema| part.scale().is_some_and(|scale| matches!(scale.meaning, ScaleUnit::Int));
        let is_edge = |item: &Schema| {
            let ends = item.series().map_or((item.inner().len(), item.inner().len()), |list| (list.least, list.most));
            matches!(ends, (2, 2) | (3, 3)) && item.parts().take(2).all(is_int)
        };
        self.parts().enumerate().find_map(|(at, part)| Some((at, part.series().filter(|list| is_edge(&list.item))?)))
    }
}
