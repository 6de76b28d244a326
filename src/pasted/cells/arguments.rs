//! The arguments of each case.

use itertools::Itertools;

use super::{Cell, CellStyle, Choices, Flaw, Sheet, Side, Value, apart, column, literal, named, notes};

pub(in crate::pasted) fn arguments(sheet: &Sheet, choices: &Choices) -> Result<Vec<Vec<Value>>, Flaw> {
    let mut columns: Vec<Vec<Cell<'_>>> = Vec::new();
    for row in &sheet.rows {
        columns.resize(columns.len().max(row.inputs.len()), Vec::new());
        for (column, text) in columns.iter_mut().zip(&row.inputs) {
            column.push(Cell { line: *row.lines.start(), text });
        }
    }
    let mut widths = sheet.rows.iter().map(|row| row.inputs.len()).collect_vec();
    if let (CellStyle::Free, [only]) = (sheet.style, &columns[..]) {
        columns = apart::columns(&notes::strip_from_inputs(only, choices), sheet.input_name.as_deref(), choices);
        widths.fill(columns.len());
    } else if sheet.style != CellStyle::Json {
        columns.iter_mut().flatten().for_each(|cell| cell.text = named::without_name(cell.text));
    }
    let read = |cells: &[Cell<'_>]| match sheet.style {
        CellStyle::Free => column::read(cells, Side::Inputs, choices),
        CellStyle::Code => in_code(cells, choices),
        CellStyle::Json => cells.iter().map(Cell::json).collect(),
    };
    let mut values: Vec<_> = columns.iter().map(|cells| read(cells).map(Vec::into_iter)).try_collect()?;
    Ok(widths.into_iter().map(|width| values[..width].iter_mut().filter_map(Iterator::next).collect()).collect())
}

/// In a call, what is neither a literal nor a word is an expression, and is not evaluated.
fn in_code(cells: &[Cell<'_>], choices: &Choices) -> Result<Vec<Value>, Flaw> {
    if let Some(values) = literal::read(cells, choices) {
        return Ok(values);
    }
    let is_word = |text: &str| text.chars().all(char::is_alphanumeric) || literal::notation(text).is_some();
    let others = cells.iter().filter(|cell| !literal::is_value(cell.text)).collect_vec();
    // Among values, a word is a variable.
    let is_variable = |text: &str| others.len() * 2 <= cells.len() && text.starts_with(char::is_alphabetic);
    match others.iter().find(|cell| !is_word(cell.text) || is_variable(cell.text)) {
        Some(odd) => Err(odd.flaw("is no literal; write out its value")),
        None => column::read(cells, Side::Inputs, choices),
    }
}
