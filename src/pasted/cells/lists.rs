//! A column of lists without brackets.

use itertools::Itertools;

use super::{Cell, literal};
use crate::input::value::Value;
use crate::pasted::scan::{self, COMMA, Gap};
use crate::text::Flaw;

const SPACED_COMMA: Gap = Gap::Sign(", ");

/// The pieces of each cell.
type Rows<'a> = Vec<Vec<Cell<'a>>>;

/// Literals, or lists of them without brackets. None if the cells are text without quotes.
pub(super) fn read(cells: &[Cell<'_>]) -> Result<Option<Vec<Value>>, Flaw> {
    if let Some(values) = literal::read(cells)? {
        return Ok(Some(values));
    }
    // Among lists of numbers, `[]`, `false` and a lone `-1` stand for themselves.
    let has_signs = cells.iter().any(|cell| cell.text.contains('-') && cell.text.trim() != "-1");
    let has_numbers = cells.iter().any(|cell| cell.text.contains(|found: char| found.is_ascii_digit()));
    let is_whole = |cell: &Cell<'_>| match cell.text.trim() {
        "[]" => true,
        "-1" => !has_signs,
        text => has_numbers && (matches!(text, "None" | "null") || literal::is_truth(text)),
    };
    let others = cells.iter().copied().filter(|cell| !is_whole(cell)).collect_vec();
    let Some(mut lists) = without_brackets(&others)?.map(Vec::into_iter) else { return Ok(None) };
    Ok(cells.iter().map(|cell| if is_whole(cell) { literal::read_one(cell.text) } else { lists.next() }).collect())
}

fn without_brackets(cells: &[Cell<'_>]) -> Result<Option<Vec<Value>>, Flaw> {
    let Some((gap, rows)) = split(cells).filter(|(gap, rows)| are_lists(*gap, rows)) else { return Ok(None) };
    let items = rows.concat();
    let long = rows.iter().filter(|row| row.len() > 1).count();
    let is_word = |item: &Cell<'_>| item.text.chars().all(char::is_alphanumeric);
    let are_words = [COMMA, SPACED_COMMA].contains(&gap) && items.iter().all(is_word) && long * 2 > rows.len().max(2);
    let words = || are_words.then(|| items.iter().map(|item| Value::text(item.text)).collect());
    let Some(values) = read(&items)?.or_else(words) else { return Ok(None) };

    let refuse = |cell: &Cell<'_>, doubt: &str| {
        Err(cell.flaw(format!("{doubt}; put brackets around a list, and `//` before a note")))
    };
    if let Some(at) = rows.iter().position(|row| row.len() > 1).filter(|_| long * 5 <= rows.len() && gap != Gap::Line) {
        return refuse(&cells[at], "has several values, but most in its column have one");
    }
    if let Some(wrapped) = cells.iter().find(|cell| cell.text.contains(",\n") && !scan::is_enclosed(cell.text)) {
        return refuse(wrapped, "may be one long list or several rows");
    }
    if let Some(noted) = value_before_list(cells).filter(|_| gap != Gap::Line) {
        return refuse(noted, "may be a list, or a value and a note");
    }
    let is_tuple = [COMMA, SPACED_COMMA, Gap::Line].contains(&gap) && rows.iter().map(Vec::len).all_equal();
    let kind = |value: &Value| (value.items().is_some(), value.as_text().is_some());
    if let Some(odd) = values.iter().position(|value| !is_tuple && kind(value) != kind(&values[0])) {
        return refuse(&items[odd], "is of another type than the values before it");
    }
    let mut values = values.into_iter();
    Ok(Some(rows.iter().map(|row| Value::List(values.by_ref().take(row.len()).collect())).collect()))
}

/// Ragged lines of numbers are more likely a drawing, or a program's input, than a list of lists.
fn are_lists(gap: Gap, rows: &Rows<'_>) -> bool {
    let length = |item: &Cell<'_>| scan::split(item.text, Gap::Space).len();
    let is_regular = match gap {
        Gap::Line => rows.iter().all(|row| row.iter().map(length).all_equal()),
        COMMA | SPACED_COMMA => rows.iter().flatten().map(length).all_equal(),
        Gap::Sign(" / ") => false,
        _ => true,
    };
    is_regular && rows.iter().flatten().all(|item| !item.text.is_empty())
}

/// The first cell like `4    1 2 3 6`, if every cell with several values is like that.
fn value_before_list<'a, 'b>(cells: &'b [Cell<'a>]) -> Option<&'b Cell<'a>> {
    let is_several = |text: &str| !literal::is_literal(text);
    let halves = |cell: &Cell<'a>| {
        scan::split(cell.text, Gap::Wide).into_iter().collect_tuple::<(_, _)>().filter(|(value, _)| !is_several(value))
    };
    let are_parted = cells.iter().all(|cell| !is_several(cell.text) || halves(cell).is_some());
    cells.iter().find(|cell| are_parted && halves(cell).is_some_and(|(_, rest)| is_several(rest)))
}

/// Cuts each cell at the outermost gap that the column has.
pub(super) fn split<'a>(cells: &[Cell<'a>]) -> Option<(Gap, Rows<'a>)> {
    let cut = |gap: Gap| {
        let rows = cells.iter().map(|cell| pieces(*cell, gap)).collect_vec();
        rows.iter().any(|row| row.len() > 1).then_some((gap, rows))
    };
    // These also occur by chance, so they count only if every cell has as many.
    let evenly = |gap: Gap| cut(gap).filter(|(_, rows)| rows.iter().map(Vec::len).all_equal());
    let is_fraction = |cell: &Cell<'_>| cell.text.split(" / ").all(literal::is_number);
    let slash = Some(Gap::Sign(" / ")).filter(|_| !cells.iter().all(is_fraction));
    let outer = [Gap::Line, Gap::Sign(";"), Gap::Sign(" | ")].into_iter().find_map(cut);
    outer
        .or_else(|| slash.into_iter().chain([Gap::Sign(" and "), Gap::Wide, SPACED_COMMA]).find_map(evenly))
        .or_else(|| cut(SPACED_COMMA).and_then(|_| cut(COMMA)))
        .or_else(|| cut(Gap::Space))
        .or_else(|| cut(COMMA))
}

fn pieces(cell: Cell<'_>, gap: Gap) -> Vec<Cell<'_>> {
    let text =
        if matches!(gap, Gap::Sign("," | ";")) { cell.text.trim().trim_end_matches([',', ';']) } else { cell.text };
    let piece = |text| cell.with(if gap == Gap::Line { str::trim_end_matches(text, ',') } else { text });
    scan::split(text, gap).into_iter().map(piece).collect()
}
