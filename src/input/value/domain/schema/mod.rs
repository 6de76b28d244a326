//! Shapes as the engine sees them. Drawing, mutating and shrinking edit drafts freely, and `fit` makes each legal.

use std::collections::BTreeMap;

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::habit::Habit;
use super::scale::Scale;
use super::shape::{Layout, Lengths, MOST_ITEMS, Named, Shape};
use crate::input::value::Value;

pub(super) enum Mould {
    Number(Box<Scale>),
    Series(Box<Series>),
    Tuple(Vec<Mould>),
}

/// A list or a text.
pub(super) struct Series {
    pub(super) lengths: Lengths,
    pub(super) item: Mould,
    pub(super) spelling: Spelling,
    /// Whether it is a row of a rectangle, and so as long as the others.
    pub(super) is_row: bool,
    /// What the shape demands, and what all the cases happen to have.
    pub(super) rule: Option<Habit>,
    pub(super) habits: Vec<Habit>,
    /// Lengths worth a trial of their own, the shortest first.
    pub(super) landmarks: Vec<usize>,
    /// The sources' texts, as items.
    pub(super) phrases: Vec<Vec<Draft>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    List,
    Text,
    Texts(Layout),
}

/// What a draft is made to satisfy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Shapes,
    Habits,
}

impl Series {
    fn new(spelling: Spelling, lengths: &Lengths, item: Mould) -> Series {
        let (habits, landmarks, phrases) = Default::default();
        Series { lengths: lengths.clone(), item, spelling, is_row: false, rule: None, habits, landmarks, phrases }
    }

    fn text(lengths: &Lengths, alphabet: &Alphabet) -> Series {
        Series::new(Spelling::Text, lengths, Scale::of_letters(alphabet).into())
    }

    pub(super) fn is_rectangle(&self) -> bool {
        matches!(&self.item, Mould::Series(row) if row.is_row)
    }

    pub(super) fn confine(&self, length: usize) -> usize {
        length.min(self.lengths.most).max(self.lengths.least)
    }
}

impl From<Scale> for Mould {
    fn from(scale: Scale) -> Mould {
        Mould::Number(Box::new(scale))
    }
}

impl From<Series> for Mould {
    fn from(series: Series) -> Mould {
        Mould::Series(Box::new(series))
    }
}

impl Mould {
    /// A whole input: a tuple of its arguments.
    pub(super) fn of_arguments(shapes: &[Shape]) -> Mould {
        let mut mould = Mould::Tuple(shapes.iter().map(Mould::of).collect());
        let mut shared = BTreeMap::new();
        mould.each_named(&mut |name, lengths| {
            let (least, most) = shared.entry(name).or_insert((0, usize::MAX));
            (*least, *most) = (lengths.least.max(*least), lengths.most.min(*most));
        });
        mould.each_named(&mut |name, lengths| (lengths.least, lengths.most) = shared[&name]);
        mould
    }

    fn of(shape: &Shape) -> Mould {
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
            Shape::List(lengths, item) => list(lengths, Mould::of(item)).into(),
            Shape::Sorted(lengths, item) => {
                Series { rule: Some(Habit::Ascending), ..list(lengths, Mould::of(item)) }.into()
            }
            Shape::Matrix(height, width, item) => {
                list(height, Series { is_row: true, ..list(width, Mould::of(item)) }.into()).into()
            }
            Shape::Tuple(parts) => Mould::Tuple(parts.iter().map(Mould::of).collect()),
        }
    }

    fn each_named(&mut self, visit: &mut impl FnMut(char, &mut Lengths)) {
        match self {
            Mould::Number(_) => {}
            Mould::Series(series) => {
                series.lengths.name.into_iter().for_each(|name| visit(name, &mut series.lengths));
                series.item.each_named(visit);
            }
            Mould::Tuple(parts) => parts.iter_mut().for_each(|part| part.each_named(visit)),
        }
    }

    pub(super) fn scale(&self) -> Option<&Scale> {
        if let Mould::Number(scale) = self { Some(scale) } else { None }
    }

    /// The moulds of a draft's items, in order. For a series they never end.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Mould> {
        let parts = match self {
            Mould::Number(_) => &[],
            Mould::Series(series) => std::slice::from_ref(&series.item),
            Mould::Tuple(parts) => &parts[..],
        };
        parts.iter().cycle().take(if let Mould::Tuple(_) = self { parts.len() } else { usize::MAX })
    }

    pub(super) fn has_telling_habit(&self) -> bool {
        match self {
            Mould::Number(_) => false,
            Mould::Series(series) => {
                series.habits.iter().any(|habit| habit.is_telling()) || series.item.has_telling_habit()
            }
            Mould::Tuple(parts) => parts.iter().any(Mould::has_telling_habit),
        }
    }

    /// How many series nest in it.
    pub(super) fn depth(&self) -> usize {
        match self {
            Mould::Number(_) => 0,
            Mould::Series(series) => 1 + series.item.depth(),
            Mould::Tuple(parts) => parts.iter().map(Mould::depth).max().unwrap_or(0),
        }
    }

    /// What `fit` fills out to the simplest draft.
    pub(super) fn blank(&self) -> Draft {
        match self {
            Mould::Number(scale) => Draft::Number(scale.origin.clone()),
            _ => Draft::Many(Vec::new()),
        }
    }

    /// Visits each part of a fitted draft with its mould, a list before its items.
    pub(super) fn visit<'m, 'd>(&'m self, draft: &'d Draft, visit: &mut impl FnMut(&'m Mould, &'d Draft)) {
        visit(self, draft);
        draft.items().iter().zip(self.parts()).for_each(|(item, part)| part.visit(item, visit));
    }

    /// The nearest legal draft, unless it would be too large or no length suits a name.
    pub(super) fn fit(&self, mut draft: Draft, fit: Fit) -> Option<Draft> {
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
    fn fit(&mut self, mould: &Mould, draft: &mut Draft, length: Option<usize>) -> Option<()> {
        self.items_left = self.items_left.checked_sub(1)?;
        match (mould, draft) {
            (Mould::Number(scale), Draft::Number(number)) => scale.confine(number),
            (Mould::Series(series), Draft::Many(items)) => self.fit_series(series, items, length)?,
            (Mould::Tuple(parts), Draft::Many(items)) => {
                items.truncate(parts.len());
                items.extend(parts[items.len()..].iter().map(Mould::blank));
                parts.iter().zip(items).try_for_each(|(part, item)| self.fit(part, item, None))?;
            }
            (_, draft) => {
                *draft = mould.blank();
                self.fit(mould, draft, length)?;
            }
        }
        Some(())
    }

    fn fit_series(&mut self, series: &Series, items: &mut Vec<Draft>, length: Option<usize>) -> Option<()> {
        let scale = series.item.scale();
        if self.fit == Fit::Habits {
            series.habits.iter().for_each(|habit| habit.impose(items, scale));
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
