//! The results that each case allows.

use itertools::Itertools;

use super::{Cell, column, literal, named, notes};
use crate::input::value::Value;
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::sheet::{Sheet, Spelling};
use crate::pasted::words;
use crate::text::Flaw;

pub(in crate::pasted) struct Results<'a> {
    /// At least one for each row.
    pub(in crate::pasted) alternatives: Vec<Vec<Value>>,
    /// Each row's cell without its note.
    pub(in crate::pasted) written: Vec<Cell<'a>>,
}

pub(in crate::pasted) fn results(sheet: &Sheet) -> Result<Results<'_>, Flaw> {
    let cells = cells_of(sheet)?;
    let alone = |values: Vec<Value>| values.into_iter().map(|value| vec![value]).collect();
    if sheet.spelling == Spelling::Json {
        return Ok(Results { alternatives: alone(literal::in_json(&cells)?), written: cells });
    }
    let heads = notes::strip_from_values(&cells);
    if heads.iter().all(|head| named::is_named(head.text)) {
        return Ok(Results { alternatives: alone(named_values(&heads)?), written: heads });
    }
    if sheet.rows.iter().zip(&heads).any(|(row, head)| is_regrouped(&row.inputs, head.text)) {
        return Ok(Results {
            alternatives: alone(heads.iter().map(|head| Value::text(head.text)).collect()),
            written: heads,
        });
    }
    let is_list = |text: &str| text.starts_with(['[', '{']) && scan::is_enclosed(text);
    let is_value = |text: &str| literal::is_value(text) || words::is_empty(text) || is_list(text);
    let (rows, written) = if heads.iter().all(|head| alternatives(head.text).into_iter().all(is_value)) {
        (of_values(&cells, &heads), heads)
    } else {
        let inputs = sheet.rows.iter().flat_map(|row| &row.inputs).map(String::as_str).collect_vec();
        let texts = notes::strip_from_texts(&cells, &inputs)?;
        (of_texts(&texts, &inputs)?, texts)
    };
    let mut values = column::read(&rows.concat())?.into_iter();
    Ok(Results { alternatives: rows.iter().map(|row| values.by_ref().take(row.len()).collect()).collect(), written })
}

/// Each result as it would be printed: only a note after a literal is dropped.
pub(in crate::pasted) fn printed(sheet: &Sheet) -> Result<Vec<&str>, Flaw> {
    let cells = cells_of(sheet)?;
    let heads = notes::strip_from_values(&cells);
    let is_line = |cell: &Cell<'_>| !cell.text.contains('\n');
    let has_alternatives = |head: &&Cell<'_>| head.text.contains(" or ") && notes::starts_with_value(head.text);
    if let Some(several) = heads.iter().filter(|head| is_line(head)).find(has_alternatives) {
        return Err(several.flaw("has alternatives, but a case of text has one result"));
    }
    let written = if heads.iter().all(|head| is_line(head) && literal::is_literal(head.text)) { heads } else { cells };
    let is_placeholder = |text: &str| words::is_empty(text) && !text.trim().is_empty();
    Ok(written.into_iter().map(|cell| if is_placeholder(cell.text) { "" } else { cell.text }).collect())
}

fn cells_of(sheet: &Sheet) -> Result<Vec<Cell<'_>>, Flaw> {
    let cells = sheet.rows.iter().map(|row| Cell { line: *row.lines.start(), text: &row.output }).collect_vec();
    if cells.iter().all(|cell| cell.text.is_empty()) {
        Err(Flaw::new(cells[0].line, "no case has a result"))
    } else {
        Ok(cells)
    }
}

/// `1234 -> 1,234`, where the commas are the point.
fn is_regrouped(inputs: &[String], result: &str) -> bool {
    literal::is_grouped(result, ',') && inputs.contains(&result.replace(',', ""))
}

/// `sum = 3` is 3, and `x = 1, y = 2` is a list.
fn named_values(cells: &[Cell<'_>]) -> Result<Vec<Value>, Flaw> {
    let columns = named::columns(cells)?.unwrap_or_default();
    let columns: Vec<_> = columns.iter().map(|cells| column::read(cells)).try_collect()?;
    let value = |case: usize| match &columns[..] {
        [only] => only[case].clone(),
        several => Value::List(several.iter().map(|values| values[case].clone()).collect()),
    };
    Ok((0..cells.len()).map(value).collect())
}

/// The pieces around `or`, or around `|` if each is one literal.
fn alternatives(text: &str) -> Vec<&str> {
    let between_bars = scan::split(text, Gap::Sign(" | "));
    if between_bars.iter().all(|piece| literal::is_literal(piece)) {
        return between_bars;
    }
    let or = |before: &str, rest: &str| {
        let is_or = (rest.starts_with("or") || rest.starts_with("OR")) && rest[2..].starts_with(char::is_whitespace);
        (is_or && before.ends_with(char::is_whitespace)).then_some(2)
    };
    scan::around(text, &scan::find(text, or)).into_iter().map(|piece| piece.trim_end_matches(',')).collect()
}

/// `1 or 2`, `1, 2 or 3`, `1 | 2` and `1 (or 2)`.
fn of_values<'a>(cells: &[Cell<'a>], heads: &[Cell<'a>]) -> Vec<Vec<Cell<'a>>> {
    let rows = heads.iter().map(|head| alternatives(head.text)).collect_vec();
    let commas_part_them = rows.iter().filter_map(|row| row.last()).all(|last| scan::split(last, COMMA).len() == 1);
    let finish = |(mut row, cell): (Vec<&'a str>, &Cell<'a>)| {
        // Trimming would move the first row of a drawing.
        if row.len() == 1 && cell.text.contains('\n') && !cell.text.contains(['[', '(', '{', '"']) {
            return vec![*cell];
        }
        if commas_part_them {
            row = row.into_iter().flat_map(|text| scan::split(text, COMMA)).collect();
        }
        row.extend(notes::offered(cell.text).into_iter().flat_map(alternatives).filter(|text| literal::is_value(text)));
        row.into_iter().map(|text| cell.with(text)).collect()
    };
    rows.into_iter().zip(cells).map(finish).collect()
}

/// Among texts without quotes, `or` parts alternatives only where every result is one word.
fn of_texts<'a>(cells: &[Cell<'a>], inputs: &[&str]) -> Result<Vec<Vec<Cell<'a>>>, Flaw> {
    let whole = cells.iter().map(|cell| vec![*cell]).collect();
    if cells.iter().any(|cell| cell.text.contains('\n')) {
        return Ok(whole);
    }
    let is_used = |sign: &str| inputs.iter().any(|input| input.contains(sign));
    for sign in ["=", ": ", " - ", " [", " {", " / ", ", "].into_iter().filter(|sign| !is_used(sign)) {
        let is_worked = |cell: &&Cell<'_>| match cell.text.split_once(sign) {
            Some((result, _)) if sign == ", " => literal::is_truth(result),
            Some((_, result)) if sign == "=" && literal::is_number(result) => true,
            parts => parts.is_some_and(|(result, _)| literal::is_literal(result)),
        };
        if let Some(worked) = cells.iter().find(is_worked) {
            return Err(
                worked.flaw("may be a result with its working; put `//` before a note, or quotes around a text")
            );
        }
    }
    // One word among many numbers is more likely a header, or says that there is no result.
    let words = cells.iter().filter(|cell| !notes::starts_with_value(cell.text)).collect_vec();
    if let [word] = words[..]
        && cells.len() > 3
        && word.text.chars().all(|found| !found.is_ascii_digit())
        && word.text.len() > 2
    {
        return Err(word.flaw("is the only result that is no value; if all are texts, put quotes around each"));
    }
    let pieces = |cell: &Cell<'a>| alternatives(cell.text).into_iter().map(|text| cell.with(text)).collect_vec();
    let rows = cells.iter().map(pieces).collect_vec();
    match rows.iter().position(|row| row.len() > 1) {
        None => Ok(whole),
        Some(_) if is_used(" or ") || is_used(" OR ") || is_used("|") => Ok(whole),
        Some(_) if rows.iter().flatten().all(|cell| !cell.text.contains(' ')) => Ok(rows),
        Some(at) => Err(cells[at].flaw("may be one text or alternatives; put quotes around each text")),
    }
}
