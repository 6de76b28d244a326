//! One value for each cell of a column: literals, lists without brackets, or else text.

use itertools::Itertools;

use super::{Cell, Choices, Doubt, Flaw, Side, Value, bare, lists, literal, scan, words};

/// A number with so many digits, all 0 or 1, may be a row of bits.
const LEAST_BITS: usize = 12;

pub(super) fn read(cells: &[Cell<'_>], side: Side, choices: &Choices) -> Result<Vec<Value>, Flaw> {
    let (empty, full): (Vec<Cell<'_>>, Vec<_>) = cells.iter().partition(|cell| words::is_empty(cell.text));
    let has_empty_string = empty.iter().any(|cell| cell.text.to_lowercase().contains("string"));
    let is_text = are_boards(&full) || has_empty_string && full.iter().all(|cell| literal::is_digits(cell.text.trim()));
    let is_doubted = || full.iter().any(|cell| may_be_text(cell, side)) && choices.takes(Doubt::Text(side));
    let values = match (!is_text).then(|| lists::read(&full, side, choices)) {
        Some(Some(values)) if !is_doubted() => values,
        Some(None) => bare::read(&full, side, choices)?,
        _ => full.iter().map(written).collect(),
    };
    let are_marks = full.len() > 2 && full.iter().all(|cell| cell.text.chars().count() == 1);
    let nothing = match empty.first() {
        None => return Ok(values),
        _ if values.iter().any(|value| value.items().is_some()) => Value::List(Vec::new()),
        _ if side == Side::Results => Value::text(""),
        // Among numbers, an empty input shows that they are digits of a text.
        _ if values.iter().any(|value| value.as_text().is_none()) => return Ok(cells.iter().map(written).collect()),
        Some(cell) if are_marks && cell.text.is_empty() && !choices.takes(Doubt::Escapes) => Value::text(" "),
        _ => Value::text(""),
    };
    let mut values = values.into_iter();
    let value = |cell: &Cell<'_>| if words::is_empty(cell.text) { Some(nothing.clone()) } else { values.next() };
    Ok(cells.iter().filter_map(value).collect())
}

fn written(cell: &Cell<'_>) -> Value {
    let text = if cell.text.contains('\n') { cell.text } else { cell.text.trim() };
    Value::text(if words::is_empty(text) { "" } else { text })
}

/// Whether reading it as a value loses more than the commas and spaces of a list in brackets.
fn may_be_text(cell: &Cell<'_>, side: Side) -> bool {
    let text = cell.text.trim();
    match literal::read_one(text) {
        Some(Value::List(_)) => !text.contains(char::is_alphanumeric) && text != "[]",
        Some(Value::Int(_)) if text.len() >= LEAST_BITS && text.bytes().all(|digit| digit <= b'1') => true,
        Some(number @ (Value::Int(_) | Value::Float(_))) => number.to_string() != text && text.is_ascii(),
        Some(_) => false,
        None => text.contains('\n') || side == Side::Inputs && !literal::is_digits(text),
    }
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
