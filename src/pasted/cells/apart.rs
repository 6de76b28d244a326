//! Cutting the only column of inputs into one for each argument.

use itertools::Itertools;

use super::{Cell, column, lists, literal, named};
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::words;
use crate::text::Flaw;

/// More values than this, without brackets, are a list or a text.
const MOST_ARGUMENTS: usize = 4;

type Columns<'a> = Vec<Vec<Cell<'a>>>;

/// `name` is what the header calls the column.
pub(super) fn columns<'a>(cells: &[Cell<'a>], name: Option<&str>) -> Result<Columns<'a>, Flaw> {
    let whole = vec![cells.to_vec()];
    if cells.iter().all(|cell| words::is_date(cell.text)) {
        return Ok(whole);
    }
    if cells.iter().all(|cell| cell.text.trim().is_empty()) {
        return Ok(Vec::new());
    }
    if let Some(columns) = named::columns(cells)?.or_else(|| tuples(cells)) {
        return Ok(columns);
    }
    let Some((gap, rows)) = lists::split(cells).filter(|_| !column::are_boards(cells)) else { return Ok(whole) };
    let Some(columns) = transposed(&rows) else {
        let is_parted = |cell: &Cell<'_>| {
            !cell.text.contains('\n') && [COMMA, Gap::Wide].iter().any(|gap| scan::split(cell.text, *gap).len() > 1)
        };
        return match text_and_value(cells)? {
            None if cells.iter().all(is_parted)
                && lists::read(cells)?.is_none()
                && !cells.iter().any(|cell| scan::is_enclosed(cell.text)) =>
            {
                Err(doubt(cells[0]))
            }
            columns => Ok(columns.unwrap_or(whole)),
        };
    };
    let is_headed = name.is_some_and(|name| names(name) == columns.len());
    Ok(if is_headed || literal::read(cells)?.is_none() && are_arguments(&columns, gap, cells[0])? {
        columns
    } else {
        whole
    })
}

fn doubt(cell: Cell<'_>) -> Flaw {
    cell.flaw("may be one text or several arguments; put quotes around each text")
}

/// None if the rows differ in length.
fn transposed<'a>(rows: &[Vec<Cell<'a>>]) -> Option<Columns<'a>> {
    let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
    Some((0..width).map(|at| rows.iter().map(|row| row[at]).collect()).collect())
}

/// How many arguments a header names, as in `base, digits` or `n k`.
fn names(header: &str) -> usize {
    let words = scan::split(header, Gap::Space);
    let are_variables = words.iter().all(|word| word.len() < 3 || words::is_thing(word));
    scan::split(header, COMMA).len().max(if are_variables { words.len() } else { 1 })
}

/// Whether cells that all fall into as many pieces hold several arguments, or one list or text.
fn are_arguments(columns: &Columns<'_>, gap: Gap, first: Cell<'_>) -> Result<bool, Flaw> {
    let holding =
        |holds: fn(&str) -> bool| columns.iter().filter(|column| column.iter().all(|cell| holds(cell.text))).count();
    let (width, cases) = (columns.len(), columns[0].len());
    let values = holding(|text| literal::is_value(text) || words::is_empty(text));
    let enclosed = holding(scan::is_enclosed);
    if values == width {
        let length = |cell: Cell<'_>| cell.text.split([' ', ',']).filter(|item| !item.is_empty()).count();
        let is_rectangle = |case: usize| columns.iter().map(|column| length(column[case])).all_equal();
        let is_matrix =
            gap == Gap::Line && enclosed + holding(literal::is_literal) == 0 && (0..cases).all(is_rectangle);
        let is_list = width > MOST_ARGUMENTS && (enclosed == 0 || enclosed == width);
        return Ok(!is_matrix && !is_list);
    }
    // Some are text without quotes, to which the gap may belong.
    let has_literal =
        holding(|text| scan::is_enclosed(text) && !text.starts_with('(') && literal::is_literal(text)) > 0;
    let has_value = values > 0 && cases > 1;
    let are_words = holding(|text| text.chars().all(char::is_alphanumeric)) == width;
    let doubt = Err(doubt(first));
    match gap {
        _ if width > MOST_ARGUMENTS => Ok(false),
        _ if has_literal && (gap != Gap::Space || width == 2) => Ok(true),
        Gap::Line => Ok(has_value && width == 2),
        Gap::Space if are_words && are_two_inputs(columns) => Ok(true),
        Gap::Space if has_value && (width == 2 || are_words) || are_words && width == 2 && cases > 2 => doubt,
        Gap::Space | Gap::Sign(" / " | " and ") => Ok(false),
        Gap::Wide | Gap::Sign(" | ") if cases > 1 => Ok(true),
        _ if has_value || are_words && cases > 1 => Ok(true),
        _ if cases > 2 && holding(|text| !text.contains(' ')) == width => Ok(true),
        _ => doubt,
    }
}

/// Whether many cases are a word that varies, and another word or a number. `5 km` and `Ann Lee` are one text.
fn are_two_inputs(columns: &Columns<'_>) -> bool {
    let [first, second] = &columns[..] else { return false };
    let varies = |column: &[Cell<'_>]| column.iter().map(|cell| cell.text).unique().count() * 2 > column.len();
    let is_name =
        |cell: &Cell<'_>| cell.text.starts_with(char::is_uppercase) && cell.text.ends_with(char::is_lowercase);
    let are_numbers = |column: &[Cell<'_>]| column.iter().all(|cell| literal::is_number(cell.text));
    let has_long_word = first.iter().any(|cell| cell.text.len() > 3);
    first.len() > 3
        && has_long_word
        && varies(first)
        && !are_numbers(first)
        && (are_numbers(second) || varies(second) && !second.iter().any(is_name))
}

/// `(1, "a")` or `f(1)` in every case is the arguments of a call.
fn tuples<'a>(cells: &[Cell<'a>]) -> Option<Columns<'a>> {
    let name = cells[0].text.trim().split('(').next().filter(|name| name.chars().all(char::is_alphabetic))?;
    let least = if name.is_empty() { 2 } else { 1 };
    let items = |cell: &Cell<'a>| {
        let text = cell.text.trim().strip_prefix(name).filter(|text| text.starts_with('('))?;
        let (inner, _) = scan::bracketed(text).filter(|(_, rest)| rest.is_empty())?;
        let items = scan::split(inner, COMMA).into_iter().map(|item| cell.with(item)).collect_vec();
        let are_literals = items.iter().all(|item| literal::is_literal(item.text));
        (are_literals && (least..=MOST_ARGUMENTS).contains(&items.len())).then_some(items)
    };
    transposed(&cells.iter().map(items).collect::<Option<Vec<_>>>()?)
}

/// A text with commas or spaces of its own, and a literal before or after it in every case.
fn text_and_value<'a>(cells: &[Cell<'a>]) -> Result<Option<Columns<'a>>, Flaw> {
    if cells.iter().any(|cell| cell.text.contains('\n')) || cells.iter().all(|cell| literal::is_value(cell.text)) {
        return Ok(None);
    }
    for (gap, value_at) in [COMMA, Gap::Space].into_iter().cartesian_product([0, 1]) {
        let halves = |cell: &Cell<'a>| {
            let text = cell.text.trim();
            let [first, .., last] = scan::split(text, gap)[..] else { return None };
            let (left, right) = text.split_at([first.len(), text.len() - last.len()][value_at]);
            let halves = [left, right].map(|half| half.trim().trim_matches(',').trim());
            let fits = literal::is_literal(halves[value_at]) && halves[1 - value_at].contains(char::is_alphabetic);
            fits.then(|| halves.map(|half| cell.with(half)).to_vec())
        };
        let Some(rows) = cells.iter().map(halves).collect::<Option<Vec<_>>>() else { continue };
        if gap == Gap::Space && !scan::is_enclosed(rows[0][value_at].text) {
            return Err(cells[0].flaw("may be one text, or a text and a number; put quotes around each text"));
        }
        return Ok(transposed(&rows));
    }
    Ok(None)
}
