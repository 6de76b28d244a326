//! The sort of a value, for a language that must pick types.

use std::fmt;

use super::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// It fits 32 bits.
    Int,
    /// It fits 64 bits.
    Long,
    Big,
    Float,
    Bool,
    /// A text of one character.
    Char,
    Text,
    #[default]
    Any,
    List(Box<Kind>),
}

impl Kind {
    pub(crate) fn innermost(&self) -> &Kind {
        if let Kind::List(item) = self { item.innermost() } else { self }
    }

    /// For each place of the first row, the kind of what the rows have there.
    pub(crate) fn of_each_place(rows: &[impl AsRef<[Value]>]) -> Vec<Kind> {
        let kind = |at: usize| Kind::of(&Vec::from_iter(rows.iter().filter_map(|row| row.as_ref().get(at))));
        (0..rows.first().map_or(0, |row| row.as_ref().len())).map(kind).collect()
    }

    /// The narrowest that holds all of these.
    pub(crate) fn of(values: &[&Value]) -> Kind {
        let all = |holds: fn(&Value) -> bool| values.iter().all(|value| holds(value));
        if all(|value| matches!(value, Value::Int(number) if i32::try_from(number).is_ok())) {
            Kind::Int
        } else if all(|value| matches!(value, Value::Int(number) if i64::try_from(number).is_ok())) {
            Kind::Long
        } else if all(|value| matches!(value, Value::Int(_))) {
            Kind::Big
        } else if all(Value::is_number) {
            Kind::Float
        } else if all(|value| matches!(value, Value::Bool(_))) {
            Kind::Bool
        } else if all(|value| value.as_text().is_some_and(|text| text.chars().take(2).count() == 1)) {
            Kind::Char
        } else if all(|value| value.as_text().is_some()) {
            Kind::Text
        } else if all(|value| value.items().is_some()) {
            Kind::List(Box::new(Kind::of(&Vec::from_iter(values.iter().filter_map(|value| value.items()).flatten()))))
        } else {
            Kind::Any
        }
    }
}

/// As `kinds.json` has it.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::List(item) => write!(out, "[{item}]"),
            plain => out.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}
