//! From shapes to a schema. Each range is as wide as its names can make it, and `fit` narrows it for one input.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::series::Lengths;
use super::{Scale, Schema, Series, SeriesKind};
use crate::input::value::Value;
use crate::input::value::domain::shape::{Alphabet, Bounds, MOST_LENGTH, Names, Scope, Shape, TextLayout};

/// How much longer than the shortest a text is drawn, if `*` or `+` leaves that open.
const OPEN_LENGTH: usize = 200;

/// The least and the most that each name can stand for.
type Ranges<'a> = Names<'a, [BigInt; 2]>;

/// A whole input: a tuple of its arguments.
pub(crate) fn of_arguments(shapes: &[Shape]) -> Result<Schema, String> {
    let mut ranges = Ranges::default();
    let mut build = || {
        let argument = |shape| of(shape, &mut ranges).map_err(|cause| format!("in `{shape}`, {cause}"));
        shapes.iter().map(argument).collect::<Result<_, String>>().map(Schema::Tuple)
    };
    // Twice, since a later range of one name narrows the earlier ones too.
    build().and_then(|_| build())
}

fn of<'a>(shape: &'a Shape, ranges: &mut Ranges<'a>) -> Result<Schema, String> {
    Ok(match shape {
        Shape::Int(bounds) => Schema::Number(Scale::of_ints(range(bounds, Scope::Item, ranges)?, if_named(bounds))),
        Shape::Float(range) => Schema::Number(Scale::of_floats(range)),
        Shape::Bool => Schema::Number(Scale::of_choices(&[Value::Bool(false), Value::Bool(true)])),
        Shape::OneOf(choices) => Schema::Number(Scale::of_choices(choices)),
        Shape::Text(length, alphabet) => Schema::Series(text(lengths(length, ranges)?, alphabet)),
        Shape::Texts(layout, count, length, alphabet) => {
            let (count, text) = (lengths(count, ranges)?, text(lengths(length, ranges)?, alphabet));
            let least = text.least.max(layout.separator().map_or(0, |_| 1));
            let part = Schema::Series(Series { is_row: *layout != TextLayout::Words, least, ..text });
            Schema::Series(Series::new(layout.separator().map_or(SeriesKind::List, SeriesKind::Joined), count, part))
        }
        Shape::List(length, item) => Schema::Series(list(length, item, ranges)?),
        Shape::Matrix(height, width, item) => {
            let (height, row) = (lengths(height, ranges)?, Series { is_row: true, ..list(width, item, ranges)? });
            Schema::Series(Series::new(SeriesKind::List, height, Schema::Series(row)))
        }
        Shape::Tuple(parts) => Schema::Tuple(parts.iter().map(|part| of(part, ranges)).collect::<Result<_, _>>()?),
        Shape::Like(regex) => {
            let least = regex.to_go([]).unwrap_or(0);
            let lengths = ([least, regex.longest.unwrap_or(least + OPEN_LENGTH)], None);
            Schema::Series(Series { regex: Some(regex.clone()), ..text(lengths, &regex.alphabet) })
        }
        Shape::With(rules, shape) => match of(shape, ranges)? {
            Schema::Series(series) => Schema::Series(Series { rules: rules.clone(), ..series }),
            other => other,
        },
    })
}

fn text(lengths: Lengths, alphabet: &Alphabet) -> Series {
    Series::new(SeriesKind::Text, lengths, Schema::Number(Scale::of_letters(alphabet)))
}

fn list<'a>(length: &'a Bounds, item: &'a Shape, ranges: &mut Ranges<'a>) -> Result<Series, String> {
    let (lengths, before, item) = (lengths(length, ranges)?, ranges.count(), of(item, ranges)?);
    ranges.end_item_since(before);
    Ok(Series::new(SeriesKind::List, lengths, item))
}

fn lengths<'a>(bounds: &'a Bounds, ranges: &mut Ranges<'a>) -> Result<Lengths, String> {
    Ok((range(bounds, Scope::Input, ranges)?.map(|end| end.to_usize().unwrap_or(0)), if_named(bounds)))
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
