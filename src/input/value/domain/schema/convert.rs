//! From values to drafts and back.

use itertools::Itertools;

use super::draft::Draft;
use super::mould::{Mould, Series, Spelling};
use crate::input::value::Value;

/// None if the values are of other types or have other characters. They may be out of range.
pub(super) fn drafts(mould: &Mould, values: &[Value]) -> Option<Draft> {
    if matches!(mould, Mould::Tuple(parts) if parts.len() != values.len()) {
        return None;
    }
    values.iter().zip(mould.parts()).map(|(value, part)| draft(part, value)).collect::<Option<_>>().map(Draft::Many)
}

fn draft(mould: &Mould, value: &Value) -> Option<Draft> {
    match mould {
        Mould::Number(scale) => scale.of_value(value).map(Draft::Number),
        Mould::Series(series) if series.spelling == Spelling::Text => {
            letters(series, value.as_text()?).map(Draft::Many)
        }
        Mould::Series(series)
            if let (Spelling::Texts(layout), Mould::Series(text)) = (series.spelling, &series.item) =>
        {
            let texts = layout.split(value)?.into_iter().map(|part| letters(text, part).map(Draft::Many));
            texts.collect::<Option<_>>().map(Draft::Many)
        }
        _ => drafts(mould, value.items()?),
    }
}

pub(super) fn letters(series: &Series, text: &str) -> Option<Vec<Draft>> {
    let scale = series.item.scale()?;
    text.chars().map(|letter| scale.of_letter(letter).map(Draft::Number)).collect()
}

/// The values of a fitted draft's items.
pub(super) fn values(mould: &Mould, draft: &Draft) -> Option<Vec<Value>> {
    let mut values = Vec::with_capacity(draft.items().len());
    for (item, part) in draft.items().iter().zip(mould.parts()) {
        values.push(value(part, item)?);
    }
    Some(values)
}

fn value(mould: &Mould, draft: &Draft) -> Option<Value> {
    match mould {
        Mould::Number(scale) => scale.value(draft.number()?),
        Mould::Series(series) if series.spelling == Spelling::Text => {
            let scale = series.item.scale()?;
            draft.items().iter().map(|item| scale.letter(item.number()?)).collect::<Option<_>>().map(Value::Text)
        }
        Mould::Series(series) if let Spelling::Texts(layout) = series.spelling => {
            let texts = values(mould, draft)?;
            Some(match layout.separator() {
                Some(separator) => Value::Text(texts.iter().filter_map(Value::as_text).join(&separator.to_string())),
                None => Value::List(texts),
            })
        }
        _ => values(mould, draft).map(Value::List),
    }
}
