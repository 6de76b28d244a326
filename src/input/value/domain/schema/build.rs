//! From shapes to a schema. Each range is as wide as its names can make it, and `fit` narrows it for one input.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Scale, Schema, Series, SeriesKind};
use crate::input::value::Value;
use crate::input::value::domain::shape::{Bounds, MOST_LENGTH, Names, Scope, Shape, TextLayout};

/// How much longer than the shortest a text is drawn, if `*` or `+` leaves that open.
const OPEN_LENGTH: usize = 200;

/// The least and the most that each name can stand for.
type Ranges<'a> = Names<'a, [BigInt; 2]>;

pub(super) fn arguments(shapes: &[Shape]) -> Result<Schema, String> {
    let mut ranges = Ranges::default();
    let mut build = || {
        let argument = |shape| of(shape, &mut ranges).map_err(|cause| format!("in `{shape}`, {cause}"));
        shapes.iter().map(argument).collect::<Result<_, String>>().map(Schema::Tuple)
    };
    // Twice, since a later range of one name narrows the earlier ones too.
    build().and_then(|_| build())
}

fn of<'a>(shape: &'a Shape, ranges: &mut Ranges<'a>) -> Result<Schema, String> {
    let text = |lengths, alphabet, ranges: &mut Ranges<'a>| {
        series(SeriesKind::Text, lengths, ranges, |_| Ok(Scale::of_letters(alphabet).into()))
    };
    let list =
        |lengths, item, ranges: &mut Ranges<'a>| series(SeriesKind::List, lengths, ranges, |ranges| of(item, ranges));
    Ok(match shape {
        Shape::Int(bounds) => Scale::of_ints(range(bounds, Scope::Item, ranges)?, if_named(bounds)).into(),
        Shape::Float(range) => Scale::of_floats(range).into(),
        Shape::Bool => Scale::of_choices(vec![Value::Bool(false), Value::Bool(true)]).into(),
        Shape::OneOf(choices) => Scale::of_choices(choices.clone()).into(),
        Shape::Text(lengths, alphabet) => text(lengths, alphabet, ranges)?.into(),
        Shape::Texts(layout, count, lengths, alphabet) => {
            let part = |ranges: &mut Ranges<'a>| {
                let text = text(lengths, alphabet, ranges)?;
                let least = text.least.max(layout.separator().map_or(0, |_| 1));
                Ok(Series { is_row: *layout != TextLayout::Words, least, ..text }.into())
            };
            series(SeriesKind::Texts(*layout), count, ranges, part)?.into()
        }
        Shape::List(lengths, item) => list(lengths, item, ranges)?.into(),
        Shape::Matrix(height, width, item) => {
            let row = |ranges: &mut Ranges<'a>| Ok(Series { is_row: true, ..list(width, item, ranges)? }.into());
            series(SeriesKind::List, height, ranges, row)?.into()
        }
        Shape::Tuple(parts) => Schema::Tuple(parts.iter().map(|part| of(part, ranges)).collect::<Result<_, _>>()?),
        Shape::Like(regex) => {
            let least = regex.to_go([]).unwrap_or(0);
            let lengths = [least, regex.longest.unwrap_or(least + OPEN_LENGTH)];
            let text = Series::new(SeriesKind::Text, lengths, Scale::of_letters(&regex.alphabet).into());
            Series { regex: Some(regex.clone()), ..text }.into()
        }
        Shape::With(rules, shape) => match of(shape, ranges)? {
            Schema::Series(series) => Series { rules: rules.clone(), ..*series }.into(),
            other => other,
        },
    })
}

fn series<'a>(
    spelling: SeriesKind,
    lengths: &'a Bounds,
    ranges: &mut Ranges<'a>,
    item: impl FnOnce(&mut Ranges<'a>) -> Result<Schema, String>,
) -> Result<Series, String> {
    let ends = range(lengths, Scope::Input, ranges)?.map(|end| end.to_usize().unwrap_or(0));
    let (before, item) = (ranges.count(), item(ranges)?);
    ranges.end_item_since(before);
    Ok(Series { bounds: if_named(lengths), ..Series::new(spelling, ends, item) })
}

fn if_named(bounds: &Bounds) -> Option<Bounds> {
    (bounds.name.is_some() || bounds.has_formula()).then(|| bounds.clone())
}

fn range<'a>(bounds: &'a Bounds, scope: Scope, ranges: &mut Ranges<'a>) -> Result<[BigInt; 2], String> {
    let ([least, _], [_, most]) = (bounds.least.extremes(ranges)?, bounds.most.extremes(ranges)?);
    let known = bounds.name.as_ref().and_then(|name| ranges.get(name)).cloned();
    let of_lengths = (scope == Scope::Input).then(|| [0.into(), MOST_LENGTH.into()]);
    let narrow = |[least, most]: [BigInt; 2], [low, high]: [BigInt; 2]| [least.max(low), most.min(high)];
    let ends = known.iter().cloned().chain(of_lengths).fold([least, most], narrow);
    match known {
        _ if ends[0] <= ends[1] => ranges.set(bounds, ends.clone(), scope),
        Some(_) => return Err("the ranges of one name must have a value in common".into()),
        None => return Err(format!("`{bounds}` is empty, whatever its names stand for")),
    }
    Ok(ends)
}
