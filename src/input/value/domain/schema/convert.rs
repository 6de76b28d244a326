//! From values to drafts and back.

use itertools::Itertools;

use super::{Draft, Schema, Series, SeriesKind};
use crate::input::value::Value;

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
        Schema::Series(series)
            if let (SeriesKind::Texts(layout), Schema::Series(text)) = (series.spelling, &series.item) =>
        {
            let texts = layout.split(value)?.into_iter().map(|part| letters(text, part).map(Draft::Many));
            texts.collect::<Option<_>>().map(Draft::Many)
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
        Schema::Series(series) if let SeriesKind::Texts(layout) = series.spelling => {
            let texts = values(schema, draft)?;
            Some(match layout.separator() {
                Some(separator) => Value::Text(texts.iter().filter_map(Value::as_text).join(&separator.to_string())),
                None => Value::List(texts),
            })
        }
        _ => values(schema, draft).map(Value::List),
    }
}
