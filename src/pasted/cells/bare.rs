//! A column of text without quotes. Anything can be that, so this is where a misreading would hide: a column that
//! looks like values with a mistake in it is refused.

use itertools::Itertools;

use super::named::is_named;
use super::{Cell, literal};
use crate::input::value::loose::closers;
use crate::input::value::{MOST_DEPTH, Value};
use crate::pasted::{scan, words};
use crate::text::Flaw;

/// Finds a cell that should not be taken as text.
type Suspicion = for<'a> fn(&[Cell<'a>]) -> Option<Cell<'a>>;

const SUSPICIONS: [(Suspicion, &str); 7] = [
    (
        among_literals,
        "cannot be read as a value like the others in its column; if all are texts, put quotes around each",
    ),
    (abridged, "is not written out in full; complete it, or put `# ` before the line"),
    (among_numbers, "is no value, but the others in its column are; write one, or put `# ` before the line"),
    (named, "has names among its values; give every case the same names, or none"),
    (listed, "may start with the marker of a list; drop the markers, or put quotes around each text"),
    (escaped, "may have a newline or a backslash; write the text in quotes"),
    (described, "may describe a text instead of being it; write the text in quotes"),
];

pub(super) fn read(cells: &[Cell<'_>]) -> Result<Vec<Value>, Flaw> {
    if let Some(texts) = cells.iter().map(|cell| in_plain_quotes(cell.text).map(Value::text)).collect() {
        return Ok(texts);
    }
    if are_drawings(cells) {
        return Ok(cells.iter().map(|cell| Value::text(cell.text)).collect());
    }
    let is_deep = |cell: &&Cell<'_>| scan::marks(cell.text).iter().any(|mark| mark.depth >= MOST_DEPTH as i32);
    if let Some(deep) = cells.iter().find(is_deep) {
        return Err(deep.flaw(format!("is nested deeper than the limit of {MOST_DEPTH}")));
    }
    match SUSPICIONS.iter().find_map(|(find, cause)| Some(find(cells)?.flaw(cause))) {
        Some(flaw) => Err(flaw),
        None => Ok(cells.iter().map(|cell| Value::Text(literal::unquoted(cell.text.trim()))).collect()),
    }
}

/// Cells of several lines are taken as they stand, unless they are few and all the cells are values.
fn are_drawings(cells: &[Cell<'_>]) -> bool {
    let tall = cells.iter().filter(|cell| cell.text.contains('\n')).count();
    let is_list =
        |text: &str| text.trim_start().starts_with('[') && text.contains(',') && text.contains(char::is_alphanumeric);
    let has_literal = cells.iter().any(|cell| is_list(cell.text) || literal::quoted(cell.text).is_some());
    tall > 0 && !has_literal && (tall * 3 > cells.len() || !cells.iter().all(|cell| literal::is_value(cell.text)))
}

/// A text with a quote at each end, whose writer did not escape those between.
fn in_plain_quotes(text: &str) -> Option<&str> {
    let mut rest = text.trim().chars();
    let closers = closers(rest.next()?)?;
    let inner = rest.as_str().strip_suffix(closers)?;
    let is_gap = |piece: &str| !piece.is_empty() && ["", ",", ";", "or", "and", "/", "+", "|"].contains(&piece.trim());
    let is_several = inner.split(closers).collect_vec().windows(3).any(|pieces| is_gap(pieces[1]));
    (!is_several && !inner.contains("\\\"")).then_some(inner)
}

/// A cell that is no value, where others are lists or in quotes.
fn among_literals<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    // Among texts without quotes, quotes are taken off only where they were needed.
    let is_quoted =
        |cell: &Cell<'_>| literal::quoted(cell.text).is_some_and(|text| text.trim() == text && !text.is_empty());
    let is_list = |cell: &&Cell<'_>| {
        let text = cell.text.trim();
        let is_opened = text.starts_with(['[', '{', '"']) || text.starts_with('(') && text.contains(',');
        let is_numbers = literal::is_value(text) && text.contains([',', '(']);
        text.contains([',', ' ']) && text.contains(char::is_alphanumeric) && (is_opened || is_numbers)
    };
    if let Some(tall) = cells.iter().find(|cell| cell.text.contains('\n')) {
        return Some(*tall);
    }
    let are_literals = cells.iter().filter(is_list).count() * 2 >= cells.len() || cells.iter().any(is_quoted);
    are_literals.then(|| *cells.iter().find(|cell| !literal::is_value(cell.text)).unwrap_or(&cells[0]))
}

/// Numbers with some left out, or only about right.
fn abridged<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    cells.iter().copied().find(|cell| {
        let text = cell.text.trim();
        let rest = text.trim_start_matches('~').replace("...", " ").replace(['…', '≈'], " ");
        rest != text && rest.contains(|found: char| found.is_ascii_digit()) && literal::is_value(&rest)
    })
}

/// A formula, a range or a remark, where most are values.
fn among_numbers<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    let (values, others): (Vec<Cell<'a>>, Vec<_>) = cells.iter().partition(|cell| literal::is_value(cell.text));
    let is_remark = |cell: &Cell<'_>| {
        let text = cell.text.trim();
        let has_sign =
            text.contains(['^', '*', '×', '<', '>', '±', '=', '√', '!', '(', '-', '–', ',']) || text.contains("..");
        has_sign && text.contains(|found: char| found.is_ascii_digit())
            || text.contains(' ') && text.split(' ').any(literal::is_value)
    };
    let are_most = values.len() > others.len();
    let are_gaps = !values.is_empty() && others.iter().all(|cell| words::is_no_result(cell.text));
    let are_special = are_most
        && values.iter().all(|cell| {
            literal::is_truth(cell.text) || scan::is_enclosed(cell.text) && cell.text.contains(char::is_alphanumeric)
        });
    let are_nearly_all = values.len() >= 3 * others.len();
    let is_phrase = |cell: &Cell<'_>| cell.text.trim().contains(' ');
    others
        .into_iter()
        .find(|cell| are_gaps || are_special || are_most && is_remark(cell) || are_nearly_all && is_phrase(cell))
}

/// `<newline>` or `(a single space)`, where few cells have brackets.
fn described<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    let is_description = |cell: &Cell<'_>| {
        let inner = cell.text.trim().strip_prefix(['<', '(', '[']).and_then(|rest| rest.strip_suffix(['>', ')', ']']));
        inner.is_some_and(|inner| inner.len() > 2 && inner.chars().all(|found| found.is_alphanumeric() || found == ' '))
    };
    let bracketed = cells.iter().copied().filter(|cell| cell.text.contains(['<', '(', '['])).collect_vec();
    bracketed.first().copied().filter(|_| bracketed.len() * 2 < cells.len() && bracketed.iter().all(is_description))
}

fn named<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    let has_name = |cell: &Cell<'_>| {
        is_named(cell.text)
            || cell.text.split_once(", ").is_some_and(|(value, rest)| literal::is_value(value) && is_named(rest))
    };
    cells.first().copied().filter(|_| cells.iter().all(has_name))
}

/// `\n`, where no other backslash shows that they are plain marks.
fn escaped<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    let has_others = cells.iter().any(|cell| cell.text.replace("\\n", "").contains('\\'));
    cells.iter().copied().find(|cell| !has_others && cell.text.contains("\\n"))
}

fn listed<'a>(cells: &[Cell<'a>]) -> Option<Cell<'a>> {
    let is_marker = |word: &str| {
        matches!(word, "-" | "*" | "•" | ">" | ">>>") || word.strip_suffix(['.', ')']).is_some_and(literal::is_digits)
    };
    let is_item = |cell: &Cell<'_>| {
        cell.text
            .trim()
            .split_once(' ')
            .is_some_and(|(first, rest)| is_marker(first) && rest.contains(char::is_alphanumeric))
    };
    cells.first().copied().filter(|_| cells.iter().all(is_item))
}
