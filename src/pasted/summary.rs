//! A reading in plain words, for the user.

use itertools::Itertools;

use super::sheet::Skip;
use super::{Outputs, Pasted};
use crate::input::value::Value;
use crate::text::{count, runs};

/// The types of so many arguments are named.
const MOST_NAMED: usize = 6;

impl Pasted {
    /// Such as `8 cases in columns: int, int -> list of int`.
    pub(crate) fn summary(&self) -> String {
        let liberties = self.liberties.iter().map(|liberty| format!(", {}", liberty.words())).unique().join("");
        let place = if self.is_other_version { format!(", from line {}", self.cases[0].line) } else { String::new() };
        format!("{} {}{place}{liberties}: {}", count(self.cases.len(), "case"), self.layout, self.types())
    }

    /// How the cases were read, and then a line for each sort of line that was skipped.
    pub(crate) fn understood(&self) -> Vec<String> {
        let sort = |(skip, lines): (Skip, Vec<usize>)| {
            let why = match skip {
                Skip::Header => "the header",
                Skip::OpenCase => "no full result is given",
                Skip::Elsewhere => "like cases, but not among the tests",
                Skip::Text => return format!("skipped {} of other text", count(lines.len(), "line")),
            };
            format!("skipped line{} {}: {why}", if lines.len() > 1 { "s" } else { "" }, runs(&lines))
        };
        let sorts = self.skipped.iter().map(|&(line, skip)| (skip, line)).into_group_map().into_iter().sorted();
        [format!("read {}", self.summary())].into_iter().chain(sorts.map(sort)).collect()
    }

    pub(super) fn types(&self) -> String {
        let arguments = self.cases.iter().filter_map(|case| case.input.arguments()).collect_vec();
        let Some(width) = arguments.iter().map(|row| row.len()).max() else { return "lines of text".to_owned() };
        let column = |at: usize| kind(arguments.iter().filter_map(|row| row.get(at)));
        let inputs = (0..width.min(MOST_NAMED)).map(column).chain((width > MOST_NAMED).then(|| "…".into())).join(", ");
        let result = match self.outputs {
            Outputs::Truths => "truthy or falsy".to_owned(),
            Outputs::Values => kind(self.cases.iter().filter_map(|case| case.expected.value())),
        };
        format!("{} -> {result}", if width == 0 { "no input" } else { &inputs })
    }
}

/// Such as `list of int`, or `(string or null)`.
fn kind<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    let values = values.collect_vec();
    let items = values.iter().filter_map(|value| value.items()).flatten().collect_vec();
    let list = if items.is_empty() { "list".to_owned() } else { format!("list of {}", kind(items.into_iter())) };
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
