//! One value for each cell of a column: literals, lists without brackets, or else text.

use itertools::Itertools;

use super::{Cell, bare, lists, literal};
use crate::input::value::Value;
use crate::pasted::{scan, words};
use crate::text::Flaw;

pub(super) fn read(cells: &[Cell<'_>]) -> Result<Vec<Value>, Flaw> {
    let (empty, full): (Vec<Cell<'_>>, Vec<_>) = cells.iter().partition(|cell| words::is_empty(cell.text));
    let has_empty_string = empty.iter().any(|cell| cell.text.to_lowercase().contains("string"));
    let is_text = are_boards(&full) || has_empty_string && full.iter().all(|cell| literal::is_digits(cell.text.trim()));
    let values = if is_text { None } else { lists::read(&full)? };
    let values = values.map_or_else(|| bare::read(&full), Ok)?;
    let nothing = match empty.first() {
        None => return Ok(values),
        Some(cell)
            if cell.text.is_empty() && full.len() > 2 && full.iter().all(|cell| cell.text.chars().count() == 1) =>
        {
            return Err(Flaw::new(cell.line, "a value is blank, so it may be empty or a space; write it in quotes"));
        }
        _ if values.iter().all(|value| value.as_text().is_some()) => Value::text(""),
        _ if values.iter().all(|value| value.items().is_some()) => Value::List(Vec::new()),
        Some(cell) => {
            let cause = "a value is empty where the others are neither texts nor lists; write `\"\"`, `[]` or `null`";
            return Err(Flaw::new(cell.line, cause));
        }
    };
    let mut values = values.into_iter();
    let value = |cell: &Cell<'_>| if words::is_empty(cell.text) { Some(nothing.clone()) } else { values.next() };
    Ok(cells.iter().filter_map(value).collect())
}

/// Whether cells are rows of marks. Rows of digits are too, or a board would be a list of numbers.
pub(super) fn are_boards(cells: &[Cell<'_>]) -> bool {
    let tall = cells.iter().map(|cell| cell.text).filter(|text| text.contains('\n')).collect_vec();
    let is_board = |text: &&str| {
        scan::is_rectangle(text.lines().map(str::trim_end))
            && !text.trim().contains([' ', ',', '\t', '"'])
            && !text.lines().all(scan::is_enclosed)
    };
    tall.iter().all(is_board) && tall.iter().any(|text| text.find('\n') > Some(1))
}
