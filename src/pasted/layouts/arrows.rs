//! An arrow between each input and its result.

use std::ops::Range;

use itertools::Itertools;

use super::stacked;
use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::sheet::Sheet;
use crate::pasted::table::{self, Record};
use crate::pasted::{aside, cells, signs};
use crate::text::Flaw;

/// Finds the signs that part a line.
type Find<'a> = &'a dyn Fn(&str) -> Vec<Range<usize>>;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = block.joined.iter().filter(|line| !line.is_blank() && !aside::is_comment(&line.text)).collect_vec();
    let uses = lines.iter().flat_map(|line| arrows_used(&line.text)).collect_vec();
    let counts = uses.iter().counts();
    let Some(&(usual, is_spaced)) = uses.iter().rev().max_by_key(|used| (counts[used], used.1)) else {
        return Ok(None);
    };
    // A few arrows may be data or notes, above all under a header that has none.
    let are_data = !is_spaced && uses.len() * 4 < lines.len();
    let are_notes = uses.len() * 2 < lines.len()
        && lines.iter().take(3).any(|line| is_header_of_columns(&line.text))
        && !lines.iter().any(|line| line.text.trim_start().starts_with(usual));
    if are_data || are_notes { Ok(None) } else { sheet("arrows", block, &|text| signs::parting_arrows(text, usual)) }
}

/// Each sort of arrow on a line, and whether it has space on both sides.
fn arrows_used(text: &str) -> Vec<(&str, bool)> {
    let text = scan::without_comment(text);
    // An arrow in the midst of a word is part of it, unless nothing else parts the line.
    let is_one_piece = scan::split(text, Gap::Wide).len() == 1;
    let is_at_edge = |place: &Range<usize>| {
        place.start == 0 || text[..place.start].ends_with([' ', '\t']) || text[place.end..].starts_with([' ', '\t'])
    };
    let places = signs::arrows(text, &scan::marks(text)).into_iter().map(|(place, _)| place);
    let places = places.filter(|place| is_one_piece || is_at_edge(place));
    places.map(|place| (&text[place.clone()], signs::is_spaced(text, &place))).unique().collect()
}

fn is_header_of_columns(text: &str) -> bool {
    let is_header = |gap: Gap| table::is_header(&scan::split(text.trim().trim_matches('|'), gap));
    !signs::has_arrow(text) && (is_header(Gap::Wide) || is_header(Gap::Sign("|")))
}

pub(super) fn sheet(layout: &'static str, block: &Block, find: Find<'_>) -> Result<Option<Sheet>, Flaw> {
    let mut lines = block.joined.clone();
    let Some(top) = lines.iter().position(|line| !find(&line.text).is_empty()) else { return Ok(None) };
    let underlined = Some(lines[top].number).filter(|_| aside::is_underlined(&block.lines, &lines[top]));
    let mut records = Vec::from_iter(header(&lines[top], find));
    if !records.is_empty() {
        let rules = lines[top + 1..].iter().take(1).filter(|below| aside::is_rule(&below.text)).count();
        lines[top..=top + rules].iter_mut().for_each(|line| line.text.clear());
    }
    let width = records.first().map_or(2, |header| header.cells.len());
    let arrows = |line: &Line| if aside::may_be_data(line) { find(&line.text) } else { Vec::new() };
    for group in stacked::regrouped(&lines, &arrows) {
        for record in stacked::records(aside::below_titles(&group), &arrows)? {
            records.extend(if record.cells.len() == width { vec![record] } else { several(&record)? });
        }
    }
    if records.is_empty() {
        return Ok(None);
    }
    let mut sheet = table::sheet(layout, records, underlined)?;
    for row in sheet.rows.iter_mut().filter(|row| row.output.starts_with("// ") && aside::is_comment(&row.output)) {
        row.output.clear();
    }
    let mut inputs = sheet.rows.iter().map(|row| &row.inputs[0]);
    let has_comment_signs =
        inputs.any(|input| (input.contains('#') || input.contains("//")) && !cells::is_value(input));
    match lines.iter().find(|line| has_comment_signs && aside::is_comment(&line.text) && !find(&line.text).is_empty()) {
        Some(line) => Err(Flaw::new(line.number, "this may be a comment or a case; put quotes around texts")),
        None => Ok(Some(sheet)),
    }
}

/// A header may be written as a comment. What it names between two arrows is a step on the way.
fn header(line: &Line, find: Find<'_>) -> Option<Record> {
    let mut names = scan::around(&line.text, &find(&line.text));
    names[0] = names[0].trim_start_matches(['#', '/', ' ']);
    if !table::is_header(&names) {
        return None;
    }
    if let [_, steps @ .., last] = &mut names[..]
        && table::is_header(&["input", last])
    {
        steps.fill("notes");
    }
    Some(Record::new(line.span(), &names))
}

/// A line with several arrows is several cases, if each cell between them falls into a result and an input.
fn several(record: &Record) -> Result<Vec<Record>, Flaw> {
    let advice = "keep one, or put quotes around a text that holds an arrow";
    let flaw = || record.flaw(format!("it is not clear which arrow comes before the result; {advice}"));
    let [first, between @ .., last] = &record.cells[..] else { return Err(flaw()) };
    let sides = |gap: Gap| {
        let halves = between.iter().map(|cell| scan::split(cell, gap)).collect_vec();
        let sides = [vec![first.as_str()], halves.concat(), vec![last.trim_end_matches([',', ';'])]].concat();
        let are_plain = gap != COMMA || sides.iter().all(|side| cells::is_literal(side) || !side.contains([' ', ',']));
        let are_alike = sides.iter().step_by(2).map(|input| cells::is_value(input)).all_equal();
        // Working that is shown after a result starts from the same input.
        let is_working = sides.get(2) == sides.first();
        (halves.iter().all(|half| half.len() == 2) && are_plain && are_alike && !is_working).then_some(sides)
    };
    let sides = [Gap::Sign(";"), Gap::Sign("|"), Gap::Wide, COMMA].into_iter().find_map(sides).ok_or_else(flaw)?;
    Ok(sides.chunks(2).map(|pair| Record::new(record.lines.clone(), pair)).collect())
}
