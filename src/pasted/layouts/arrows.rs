//! An arrow, or a weaker sign, between each input and its result.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Block, COMMA, Choices, Cut, Doubt, Flaw, Gap, Liberty, Line, RawCase, Sheet, TableRow, aside, cells, scan, signs,
    stacked, table,
};

pub(in crate::pasted) const ARROWS: &str = "with an arrow before each result";
pub(super) const SIGNS: &str = "with a sign such as `:` or `=` before each result";

/// Finds the signs that part a line.
type Find<'a> = &'a dyn Fn(&str) -> Vec<Range<usize>>;

pub(super) fn read(block: &Block) -> Cut {
    let lines = block.joined.iter().filter(|line| !line.is_blank() && !aside::is_comment(&line.text)).collect_vec();
    let uses = lines.iter().flat_map(|line| arrows_used(&line.text)).collect_vec();
    let counts = uses.iter().counts();
    let commonest = uses.iter().rev().max_by_key(|used| (counts[used], used.1));
    let Some(&(usual, is_spaced)) = commonest else { return Ok(None) };
    // A few arrows may be data or notes, above all under a header that has none.
    let are_data = !is_spaced && uses.len() * 4 < lines.len();
    let is_header =
        |line: &&Line| !signs::has_arrow(&line.text) && aside::is_header(line.text.trim().trim_matches('|'));
    let is_stacked = lines.iter().any(|line| line.text.trim_start().starts_with(usual));
    let are_notes = uses.len() * 2 < lines.len() && lines.iter().take(3).any(is_header) && !is_stacked;
    if are_data || are_notes { Ok(None) } else { sheet(ARROWS, block, &|text| signs::parting_arrows(text, usual)) }
}

/// Each sort of arrow on a line, and whether it has space on both sides.
fn arrows_used(text: &str) -> Vec<(&str, bool)> {
    let text = scan::without_comment(text);
    // An arrow in the midst of a word is part of it, unless nothing else parts the line.
    let is_one_piece = !scan::is_wide(text);
    let is_at_edge = |place: &Range<usize>| {
        place.start == 0 || text[..place.start].ends_with([' ', '\t']) || text[place.end..].starts_with([' ', '\t'])
    };
    let places = signs::arrows(text).into_iter().map(|(place, _)| place);
    let places = places.filter(|place| is_one_piece || is_at_edge(place));
    places.map(|place| (&text[place.clone()], signs::is_spaced(text, &place))).unique().collect()
}

fn sheet(layout: &'static str, block: &Block, find: Find<'_>) -> Cut {
    let goes_on = |line: &Line, next: &Line| {
        line.text.ends_with(',') && !next.is_blank() && (cells::is_value(&line.text) || cells::is_value(&next.text))
    };
    let unwrapped = |run: &[Line]| match run.iter().filter(|line| !find(&line.text).is_empty()).count() {
        1 => vec![Line::joining(run).with(&run.iter().map(|line| &line.text).join(" "))],
        _ => run.to_vec(),
    };
    let mut lines = block.joined.chunk_by(goes_on).flat_map(unwrapped).collect_vec();
    let Some(top) = lines.iter().position(|line| !find(&line.text).is_empty()) else { return Ok(None) };
    let mut records = Vec::from_iter(header(&lines[top], find));
    if !records.is_empty() {
        let rules = lines[top + 1..].iter().take(1).filter(|below| aside::is_rule(&below.text)).count();
        lines[top..=top + rules].iter_mut().for_each(|line| line.text.clear());
    }
    let width = records.first().map_or(2, |header| header.cells.len());
    let arrows = |line: &Line| if aside::may_be_data(line) { find(&line.text) } else { Vec::new() };
    for group in stacked::regrouped(&lines, &arrows) {
        for record in stacked::records(aside::below_titles(&group), &arrows)? {
            let plain = Some(&record).filter(|record| record.cells.len() == width).map(|record| vec![record.clone()]);
            records.extend(plain.or_else(|| several(&record)).map_or_else(|| chain(&record, block.choices), Ok)?);
        }
    }
    if records.iter().all(|record| table::is_header(&record.cells)) {
        return Ok(None);
    }
    let mut sheet = table::sheet(layout, records, block)?;
    for row in sheet.rows.iter_mut().filter(|row| row.output.starts_with("// ") && aside::is_comment(&row.output)) {
        row.output.clear();
    }
    let has_sign = |input: &str| (input.contains('#') || input.contains("//")) && !cells::is_value(input);
    let has_comment_signs = sheet.rows.iter().any(|row| has_sign(&row.inputs[0]));
    match lines.iter().find(|line| has_comment_signs && aside::is_comment(&line.text) && !find(&line.text).is_empty()) {
        Some(line) => Err(line.flaw("may be a comment or a case; put quotes around texts")),
        None => Ok(Some(sheet)),
    }
}

/// A header may be written as a comment. What it names between two arrows is a step on the way.
fn header(line: &Line, find: Find<'_>) -> Option<TableRow> {
    let mut names = scan::around(&line.text, &find(&line.text));
    names[0] = names[0].trim_start_matches(['#', '/', ' ']);
    let (is_header, last) = (table::is_header(&names), names.len() - 1);
    if table::is_header(&["input", names[last]]) {
        names[1..last].fill("notes");
    }
    is_header.then(|| TableRow::new(line.span(), &names))
}

/// A line with several arrows is several cases, if each cell between them falls into a result and an input.
fn several(record: &TableRow) -> Option<Vec<TableRow>> {
    let [first, between @ .., last] = &record.cells[..] else { return None };
    let sides = |gap: Gap| {
        let halves = between.iter().map(|cell| scan::split(cell, gap)).collect_vec();
        let sides = [vec![first.as_str()], halves.concat(), vec![last.trim_end_matches([',', ';'])]].concat();
        let are_plain = gap != COMMA || sides.iter().all(|side| cells::is_literal(side) || !side.contains([' ', ',']));
        let are_alike = sides.iter().step_by(2).map(|input| cells::is_value(input)).all_equal();
        // Working that is shown after a result starts from the same input.
        let is_working = sides.get(2) == sides.first();
        (halves.iter().all(|half| half.len() == 2) && are_plain && are_alike && !is_working).then_some(sides)
    };
    let sides = [Gap::Sign(";"), Gap::Sign("|"), Gap::Wide, COMMA].into_iter().find_map(sides)?;
    Some(sides.chunks(2).map(|pair| TableRow::new(record.lines.clone(), pair)).collect())
}

/// In `12 -> 1+2 -> 3`, the last value is the result, and what comes between is a step on the way.
fn chain(record: &TableRow, choices: &Choices) -> Result<Vec<TableRow>, Flaw> {
    let cause = "it is not clear which arrow comes before the result; keep one, or put quotes around each text";
    let [input, second, .., last] = &record.cells[..] else { return Err(record.flaw(cause)) };
    let [last, second] = [last, second].map(|cell| Some(cell).filter(|cell| cells::starts_with_value(cell)));
    let result = choices.either(Doubt::Loose(Liberty::NoteColumns), last, second).ok_or_else(|| record.flaw(cause))?;
    Ok(vec![TableRow::new(record.lines.clone(), &[input, result])])
}

/// A colon, or another sign that means much else, must part the cases of most lines.
pub(super) fn weak(block: &Block) -> Cut {
    let lines = block.joined.iter().filter(|line| aside::may_be_data(line)).collect_vec();
    let needed = lines.iter().filter(|line| !aside::is_prose(&line.text)).count() * 2 / 3;
    for sign in signs::all_weak() {
        let pairs = lines.iter().flat_map(|line| sides(line, sign)).collect_vec();
        if pairs.len() < needed || !are_cases(&pairs, sign) {
            continue;
        }
        let find = |text: &str| if aside::is_title(text) { Vec::new() } else { signs::weak(text, sign) };
        return Ok(sheet(SIGNS, block, &find)?.map(|sheet| perhaps_turned(sheet, block.choices)));
    }
    Ok(None)
}

/// Such a sign points neither way, so in `6: [1,2,3]` the list may be the input.
fn perhaps_turned(mut sheet: Sheet, choices: &Choices) -> Sheet {
    let may_turn =
        |row: &RawCase| matches!(&row.inputs[..], [it] if cells::is_number(it)) && scan::is_enclosed(&row.output);
    let is_open = sheet.input_name.is_none()
        && sheet.rows.iter().all(may_turn)
        && sheet.rows.iter().map(|row| &row.inputs).all_unique();
    if is_open && choices.takes(Doubt::Loose(Liberty::ResultsFirst)) {
        sheet.rows.iter_mut().for_each(|row| std::mem::swap(&mut row.inputs[0], &mut row.output));
    }
    sheet
}

/// Each input on a line, with its result. There are several only if all are literals, with a gap after each result.
fn sides<'a>(line: &'a Line, sign: &str) -> Vec<(&'a str, &'a str)> {
    let parts = scan::around(&line.text, &signs::weak(&line.text, sign));
    let sides = match parts[..] {
        [input, result] => return Vec::from_iter((!result.is_empty()).then_some((input, result))),
        _ => parts.iter().flat_map(|part| scan::split(part, Gap::Wide)).collect_vec(),
    };
    let are_cases = sides.len() == 2 * (parts.len() - 1) && sides.iter().all(|side| cells::is_literal(side));
    sides.into_iter().filter(|_| are_cases).tuples().collect()
}

/// They are not if the same names recur on the left, or if the sign is an operator within a column.
fn are_cases(pairs: &[(&str, &str)], sign: &str) -> bool {
    let Some((first, _)) = pairs.first() else { return false };
    let are_names =
        !cells::is_value(first) && pairs.iter().map(|(left, _)| left).unique().count() * 2 <= pairs.len().max(2);
    let has_gap = |side: &str| scan::is_wide(side) && !(cells::starts_with_value(side) && side.ends_with(')'));
    let has_columns = |&(left, right): &(&str, &str)| has_gap(left) || has_gap(right);
    let is_operator = matches!(sign, "-" | ">" | "=" | "==") && pairs.iter().all(has_columns);
    !are_names && !is_operator
}
