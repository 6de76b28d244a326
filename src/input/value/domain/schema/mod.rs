//! Shapes as the engine sees them. Drawing, mutating and shrinking edit drafts freely, and `fit` makes each legal.

mod constants;
pub(super) mod convert;
mod draft;
pub(super) mod landmarks;
mod property;
mod scale;

use std::collections::BTreeMap;

use super::shape::{Alphabet, Layout, Lengths, MOST_ITEMS, Named, Shape};
use crate::input::value::Value;
pub(crate) use constants::Constants;
pub(crate) use draft::{Draft, transposed};
pub(crate) use landmarks::LONG;
pub(crate) use property::{Property, bracket_pairs};
pub(crate) use scale::{Meaning, Scale};

pub(crate) enum Schema {
    Number(Box<Scale>),
    Series(Box<Series>),
    Tuple(Vec<Schema>),
}

/// A list or a text.
pub(crate) struct Series {
    pub(crate) lengths: Lengths,
    pub(crate) item: Schema,
    pub(crate) spelling: Spelling,
    /// Whether it is a row of a rectangle, and so as long as the others.
    pub(crate) is_row: bool,
    /// What the shape demands, and what all the cases happen to have.
    pub(crate) rule: Option<Property>,
    pub(crate) properties: Vec<Property>,
    /// Lengths worth a trial of their own, the shortest first.
    pub(crate) landmarks: Vec<usize>,
    /// The sources' texts, as items.
    pub(crate) phrases: Vec<Vec<Draft>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    List,
    Text,
    Texts(Layout),
}

/// What a draft is made to satisfy.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Shapes,
    /// The shapes, and the properties that all the cases have.
    Cases,
}

impl Series {
    fn new(spelling: Spelling, lengths: &Lengths, item: Schema) -> Series {
        let (properties, landmarks, phrases) = Default::default();
        Series { lengths: lengths.clone(), item, spelling, is_row: false, rule: None, properties, landmarks, phrases }
    }

    fn text(lengths: &Lengths, alphabet: &Alphabet) -> Series {
        Series::new(Spelling::Text, lengths, Scale::of_letters(alphabet).into())
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        matches!(&self.item, Schema::Series(row) if row.is_row)
    }

    pub(crate) fn confine(&self, length: usize) -> usize {
        length.min(self.lengths.most).max(self.lengths.least)
    }
}

impl From<Scale> for Schema {
    fn from(scale: Scale) -> Schema {
        Schema::Number(Box::new(scale))
    }
}

impl From<Series> for Schema {
    fn from(series: Series) -> Schema {
        Schema::Series(Box::new(series))
    }
}

impl Schema {
    /// A whole input: a tuple of its arguments.
    pub(crate) fn of_arguments(shapes: &[Shape]) -> Schema {
        let mut schema = Schema::Tuple(shapes.iter().map(Schema::of).collect());
        let mut shared = BTreeMap::new();
        schema.each_named(&mut |name, lengths| {
            let (least, most) = shared.entry(name).or_insert((0, usize::MAX));
            (*least, *most) = (lengths.least.max(*least), lengths.most.min(*most));
        });
        schema.each_named(&mut |name, lengths| (lengths.least, lengths.most) = shared[&name]);
        schema
    }

    fn of(shape: &Shape) -> Schema {
        let list = |lengths, item| Series::new(Spelling::List, lengths, item);
        match shape {
            Shape::Int(range) => Scale::of_ints(range).into(),
            Shape::Float(range) => Scale::of_floats(range).into(),
            Shape::Bool => Scale::of_choices(vec![Value::Bool(false), Value::Bool(true)]).into(),
            Shape::OneOf(choices) => Scale::of_choices(choices.clone()).into(),
            Shape::Text(lengths, alphabet) => Series::text(lengths, alphabet).into(),
            Shape::Texts(layout, count, lengths, alphabet) => {
                let text = Series { is_row: *layout != Layout::Words, ..Series::text(lengths, alphabet) };
                Series::new(Spelling::Texts(*layout), count, text.into()).into()
            }
            Shape::List(lengths, item) => list(lengths, Schema::of(item)).into(),
            Shape::Sorted(lengths, item) => {
                Series { rule: Some(Property::Ascending), ..list(lengths, Schema::of(item)) }.into()
            }
            Shape::Matrix(height, width, item) => {
                list(height, Series { is_row: true, ..list(width, Schema::of(item)) }.into()).into()
            }
            Shape::Tuple(parts) => Schema::Tuple(parts.iter().map(Schema::of).collect()),
        }
    }

    fn each_named(&mut self, visit: &mut impl FnMut(char, &mut Lengths)) {
        match self {
            Schema::Number(_) => {}
            Schema::Series(series) => {
                series.lengths.name.into_iter().for_each(|name| visit(name, &mut series.lengths));
                series.item.each_named(visit);
            }
            Schema::Tuple(parts) => parts.iter_mut().for_each(|part| part.each_named(visit)),
        }
    }

    pub(crate) fn scale(&self) -> Option<&Scale> {
        if let Schema::Number(scale) = self { Some(scale) } else { None }
    }

    pub(crate) fn series(&self) -> Option<&Series> {
        if let Schema::Series(series) = self { Some(series) } else { None }
    }

    fn inner(&self) -> &[Schema] {
        match self {
            Schema::Number(_) => &[],
            Schema::Series(series) => std::slice::from_ref(&series.item),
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

    /// The nearest legal draft, unless it would be too large or no length suits a name.
    pub(crate) fn fit(&self, mut draft: Draft, fit: Fit) -> Option<Draft> {
        let mut fitter = Fitter { fit, named: Named::default(), items_left: MOST_ITEMS + 1 };
        fitter.fit(self, &mut draft, None).map(|()| draft)
    }
}

struct Fitter {
    fit: Fit,
    named: Named,
    items_left: usize,
}

impl Fitter {
    fn fit(&mut self, schema: &Schema, draft: &mut Draft, length: Option<usize>) -> Option<()> {
        self.items_left = self.items_left.checked_sub(1)?;
        match (schema, draft) {
            (Schema::Number(scale), Draft::Number(number)) => scale.confine(number),
            (Schema::Series(series), Draft::Many(items)) => self.fit_series(series, items, length)?,
            (Schema::Tuple(parts), Draft::Many(items)) => {
                items.truncate(parts.len());
                items.extend(parts[items.len()..].iter().map(Schema::blank));
                parts.iter().zip(items).try_for_each(|(part, item)| self.fit(part, item, None))?;
            }
            (_, draft) => {
                *draft = schema.blank();
                self.fit(schema, draft, length)?;
            }
        }
        Some(())
    }

    fn fit_series(&mut self, series: &Series, items: &mut Vec<Draft>, length: Option<usize>) -> Option<()> {
        let scale = series.item.scale();
        if self.fit == Fit::Cases {
            series.properties.iter().for_each(|property| property.impose(items, scale));
        }
        let length = self.named.settle(series.lengths.name, series.confine(length.unwrap_or(items.len())));
        if length > series.lengths.most.min(self.items_left) {
            return None;
        }
        items.resize_with(length, || series.item.blank());
        let (is_rectangle, mut width) = (series.is_rectangle(), None);
        for item in items.iter_mut() {
            self.fit(&series.item, item, width)?;
            width = is_rectangle.then_some(item.items().len());
        }
        series.rule.into_iter().for_each(|rule| rule.impose(items, scale));
        Some(())
    }
}
