//! Naming the type of a column, for the user.

use itertools::Itertools;

use crate::input::value::Value;

/// Such as `list of int`, or `(string or null)`.
pub(super) fn of<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    let values = values.collect_vec();
    let items = values.iter().filter_map(|value| value.items()).flatten().collect_vec();
    let list = if items.is_empty() { "list".to_owned() } else { format!("list of {}", of(items.into_iter())) };
    let name = |value: &&Value| match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) => "string",
        Value::List(_) => &list,
        Value::Map(_) => "map",
    };
    match values.iter().map(name).unique().collect_vec()[..] {
        [only] => only.to_owned(),
        ["int", "float"] | ["float", "int"] => "float".to_owned(),
        ref several => format!("({})", several.join(" or ")),
    }
}
