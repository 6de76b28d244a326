//! From values to drafts and back.

use itertools::Itertools;

use super::{Draft, Schema, Series, SeriesKind};
use crate::input::value::Value;
use crate::input::value::domain::shape::split;

/// None if the values are of other types or have other characters. They may be out of range.
pub(crate) fn drafts(schema: &Schema, values: &[Value]) -> Option<Draft> {
    if matches!(schema, Schema::Tuple(parts) if parts.len() != values.len()) {
        return None;
    }
    values.iter().zip(schema.parts()).map(|(value, part)| draft(part, value)).collect::<Option<_>>().map(Draft::Many)
}

fn draft(schema: &Schema, value: &Value) -> Option<Draft> {
    match schema {
        Schema::Number(scale) => scale.of_value(value).map(Draft::Number),
        Schema::Series(series) if series.spelling == SeriesKind::Text => {
            letters(series, value.as_text()?).map(Draft::Many)
        }
        Schema::Series(Series { spelling: SeriesKind::Joined(separator), item, .. }) => {
            let text = |part| letters(item.series()?, part).map(Draft::Many);
            split(value.as_text()?, *separator).into_iter().map(text).collect::<Option<_>>().map(Draft::Many)
        }
        _ => drafts(schema, value.items()?),
    }
}

pub(crate) fn letters(series: &Series, text: &str) -> Option<Vec<Draft>> {
    let scale = series.item.scale()?;
    text.chars().map(|letter| scale.of_letter(letter).map(Draft::Number)).collect()
}

/// The values of a fitted draft's items.
pub(crate) fn values(schema: &Schema, draft: &Draft) -> Option<Vec<Value>> {
    let mut values = Vec::with_capacity(draft.items().len());
    for (item, part) in draft.items().iter().zip(schema.parts()) {
        values.push(value(part, item)?);
    }
    Some(values)
}

fn value(schema: &Schema, draft: &Draft) -> Option<Value> {
    match schema {
        Schema::Number(scale) => scale.value(draft.number()?),
        Schema::Series(series) if series.spelling == SeriesKind::Text => {
            let scale = series.item.scale()?;
            draft.items().iter().map(|item| scale.letter(item.number()?)).collect::<Option<_>>().map(Value::Text)
        }
        Schema::Series(Series { spelling: SeriesKind::Joined(separator), .. }) => {
            Some(Value::Text(values(schema, draft)?.iter().filter_map(Value::as_text).join(&separator.to_string())))
        }
        _ => values(schema, draft).map(Value::List),
    }
}
