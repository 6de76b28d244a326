//! The results that each case allows.

use itertools::Itertools;

use super::{
    COMMA, Cell, CellStyle, Choices, Doubt, Flaw, Gap, Liberty, RawCase, Sheet, Side, Skip, Value, bare, column,
    literal, named, notes, scan, words,
};

/// At least one for each row.
pub(in crate::pasted) fn results(sheet: &Sheet, choices: &Choices) -> Result<Vec<Vec<Value>>, Flaw> {
    let cells = cells_of(sheet)?;
    if sheet.style == CellStyle::Json {
        return cells.iter().map(|cell| Ok(vec![cell.json()?])).collect();
    }
    let heads = notes::strip_from_values(&cells);
    if let Some(columns) = named::columns(&heads).filter(|_| heads.iter().all(|head| named::is_named(head.text))) {
        return Ok(named_values(&columns, choices)?.into_iter().map(|value| vec![value]).collect());
    }
    if sheet.rows.iter().zip(&heads).any(|(row, head)| is_regrouped(&row.inputs, head.text)) {
        return Ok(heads.iter().map(|head| vec![Value::text(head.text)]).collect());
    }
    let is_list = |text: &str| text.starts_with(['[', '{']) && scan::is_enclosed(text);
    let is_value = |text: &str| literal::is_value(text) || words::is_empty(text) || is_list(text);
    let are_values = |heads: &[Cell<'_>]| heads.iter().all(|head| alternatives(head.text).into_iter().all(is_value));
    let inputs = sheet.rows.iter().flat_map(|row| &row.inputs).map(String::as_str).collect_vec();
    let written = if are_values(&heads) { heads } else { notes::strip_from_texts(&cells, &inputs) };
    let has_or = written.iter().any(|cell| alternatives(cell.text).len() > 1) && are_values(&written);
    let written = if has_or { written } else { notes::strip_unmarked(written, choices) };
    let rows = if are_values(&written) { of_values(&cells, &written) } else { of_texts(&written, &inputs, choices) };
    let rows = listed(&rows).filter(|_| choices.takes(Doubt::Loose(Liberty::Listed))).unwrap_or(rows);
    let mut values = column::read(&rows.concat(), Side::Results, choices)?.into_iter();
    Ok(rows.iter().map(|row| values.by_ref().take(row.len()).collect()).collect())
}

/// Takes out the few cases among values whose result is left open or cut short, as no answer can be held to them.
pub(in crate::pasted) fn drop_open_cases(sheet: &mut Sheet) {
    let is_open = |row: &RawCase| {
        let result = notes::before_note(&row.output);
        words::is_unspecified(result) || bare::is_abridged(result) && result.contains([',', ' '])
    };
    let values = sheet.rows.iter().filter(|row| !is_open(row) && notes::starts_with_value(&row.output)).count();
    if values * 2 > sheet.rows.len() && sheet.style != CellStyle::Json {
        let lines = sheet.rows.extract_if(.., |row| is_open(row)).flat_map(|row| row.lines);
        sheet.skipped.extend(lines.map(|line| (line, Skip::OpenCase)));
    }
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
    Ok(written.into_iter().map(|cell| cell.text).collect())
}

/// Without what leads them all, as in `> 5` or `This gives 5.`
fn cells_of<'a>(sheet: &'a Sheet) -> Result<Vec<Cell<'a>>, Flaw> {
    let first = &sheet.rows[0].output;
    let lead = first
        .rfind(' ')
        .map(|at| &first[..=at])
        .filter(|lead| words::has_any(words::LINK, lead) && sheet.rows.len() > 1);
    let is_led = |lead: &&str| sheet.rows.iter().all(|row| row.output.starts_with(lead) && !row.output.contains('\n'));
    let lead = ["> ", "< ", "= "].into_iter().chain(lead).find(is_led).unwrap_or_default();
    let text = |output| str::trim_end_matches(output, if lead.len() > 2 { &['.'][..] } else { &[] });
    let cell = |row: &'a RawCase| Cell { line: *row.lines.start(), text: text(&row.output[lead.len()..]) };
    let cells = sheet.rows.iter().map(cell).collect_vec();
    let has_results = cells.iter().any(|cell| !cell.text.is_empty());
    if has_results { Ok(cells) } else { Err(Flaw::new(cells[0].line, "no case has a result")) }
}

/// `1234 -> 1,234`, where the commas are the point.
fn is_regrouped(inputs: &[String], result: &str) -> bool {
    literal::is_grouped(result, ',') && inputs.contains(&result.replace(',', ""))
}

/// `sum = 3` is 3, and `x = 1, y = 2` is a list.
fn named_values(columns: &[Vec<Cell<'_>>], choices: &Choices) -> Result<Vec<Value>, Flaw> {
    let columns: Vec<_> = columns.iter().map(|cells| column::read(cells, Side::Results, choices)).try_collect()?;
    let list = |case: usize| Value::List(columns.iter().map(|values| values[case].clone()).collect());
    Ok(if let [only] = &columns[..] { only.clone() } else { (0..columns[0].len()).map(list).collect() })
}

/// The pieces around `or`, or around `|` if each is one literal.
fn alternatives(text: &str) -> Vec<&str> {
    let between_bars = scan::split(text, Gap::Sign(" | "));
    if between_bars.iter().all(|piece| literal::is_literal(piece)) {
        return between_bars;
    }
    let or = |before: &str, rest: &str| {
        let after = rest.strip_prefix("or").or(rest.strip_prefix("OR"))?;
        (after.starts_with(char::is_whitespace) && before.ends_with(char::is_whitespace)).then_some(2)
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
        cell.pieces(row)
    };
    rows.into_iter().zip(cells).map(finish).collect()
}

/// Among texts without quotes, `or` is sure to part alternatives only where every result is one word.
fn of_texts<'a>(cells: &[Cell<'a>], inputs: &[&str], choices: &Choices) -> Vec<Vec<Cell<'a>>> {
    let rows = cells.iter().map(|cell| cell.pieces(alternatives(cell.text))).collect_vec();
    let is_used = inputs.iter().any(|input| [" or ", " OR ", "|"].iter().any(|sign| input.contains(sign)));
    let may_part = rows.iter().any(|row| row.len() > 1) && !cells.iter().any(|cell| cell.text.contains('\n'));
    let are_words = rows.iter().flatten().all(|cell| !cell.text.contains(' '));
    let parts = may_part && !is_used && (are_words || choices.takes(Doubt::Loose(Liberty::Listed)));
    if parts { rows } else { cells.iter().map(|cell| vec![*cell]).collect() }
}

/// The results as lists of alternatives, if some have one and some have several.
fn listed<'a>(rows: &[Vec<Cell<'a>>]) -> Option<Vec<Vec<Cell<'a>>>> {
    [Gap::Line, Gap::Sign(";"), Gap::Sign(" / "), COMMA].into_iter().find_map(|gap| {
        let pieces = |cell: &Cell<'a>| cell.pieces(scan::split(cell.text, gap));
        let listed = rows.iter().map(|row| row.iter().flat_map(pieces).collect_vec()).collect_vec();
        let is_result = |text| {
            literal::is_literal(text) || literal::notation(text).is_some() || gap != Gap::Line && !text.contains(' ')
        };
        let is_ragged = listed.iter().any(|row| row.len() == 1) && listed.concat().len() > rows.concat().len();
        (is_ragged && listed.iter().flatten().all(|cell| is_result(cell.text))).then_some(listed)
    })
}
