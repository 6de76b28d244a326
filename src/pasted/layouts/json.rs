//! JSON that holds objects with a result and their inputs, at any depth.

use std::ops::Range;

use itertools::Itertools;

use super::{Block, CellStyle, Cut, Flaw, Meaning, RawCase, Sheet, Skip, aside, block, scan, words};
use crate::input::value::{Value, loose};

pub(super) fn read(block: &Block) -> Cut {
    let start = block.lines.iter().position(aside::may_be_data).unwrap_or(0);
    let text = block::text_of(&block.lines[start..]);
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains('{');
    let marks = if is_json { scan::marks(&text) } else { Vec::new() };
    let objects = objects(&text, &marks);
    let end = marks.iter().rfind(|mark| "]}".contains(mark.found)).map_or(0, |mark| mark.at);
    let is_stray = |mark: &scan::OuterChar| (mark.at < end || mark.found == '>') && !"[]{}, \t\n".contains(mark.found);
    if objects.is_empty() || marks.iter().filter(|mark| mark.depth == 0).any(is_stray) {
        return Ok(None);
    }
    let newlines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |at: usize| start + 1 + newlines.partition_point(|&newline| newline < at);
    if scan::balance(&marks) != 0 {
        return Err(Flaw::new(line_at(text.trim_end().len()), "the JSON's brackets do not balance; is it cut off?"));
    }
    let mut sheet = Sheet { style: CellStyle::Json, ..Sheet::new("in JSON", Vec::new()) };
    sheet.understood.push(start + 1..=line_at(end));
    for place in objects {
        let (line, object) = (line_at(place.start), &text[place]);
        // JSON alone may escape a slash.
        let Some(Value::Map(entries)) = loose::read(object).or_else(|| Value::parse(object).ok()) else {
            return Err(Flaw::new(line, "the object that starts here is not JSON, or is nested too deep"));
        };
        let mut entries = Vec::from_iter(entries);
        // A map forgets the order of its keys, but the start of its text shows it.
        entries.sort_by_cached_key(|(key, _)| object[..object.floor_char_boundary(4096)].find(&format!("{key}\"")));
        let all = |meant| entries.iter().filter(|(key, _)| meaning(key) == meant).collect_vec();
        let inputs = match (&all(Some(Meaning::Input))[..], all(None)) {
            ([(key, Value::List(items))], _) if key.starts_with("arg") || key.starts_with("param") => items.clone(),
            ([], others) => others.iter().map(|(_, input)| input.clone()).collect(),
            (inputs, _) => inputs.iter().map(|(_, input)| input.clone()).collect(),
        };
        let inputs = inputs.iter().map(Value::to_string).collect();
        match all(Some(Meaning::Output))[..] {
            [] => sheet.skipped.push((line, Skip::OpenCase)),
            [(_, output)] => sheet.rows.push(RawCase { lines: line..=line, inputs, output: output.to_string() }),
            _ => return Err(Flaw::new(line, "the object that starts here has several results; keep one")),
        }
    }
    Ok(Some(sheet).filter(|sheet| !sheet.rows.is_empty()))
}

fn meaning(key: &str) -> Option<Meaning> {
    words::meaning(key).filter(|_| key.len() > 1).or(matches!(key, "name" | "id").then_some(Meaning::Title))
}

/// The outermost objects that have a key for an input or a result, in the order of the text.
fn objects(text: &str, marks: &[scan::OuterChar]) -> Vec<Range<usize>> {
    // For each open object: where it starts, and whether it has such a key.
    let (mut found, mut open, mut key_start) = (Vec::<Range<usize>>::new(), Vec::new(), 0);
    for mark in marks {
        match mark.found {
            '{' => open.push((mark.at, false)),
            ':' if let Some((_, is_case)) = open.last_mut() => {
                let key = text[key_start..mark.at].trim().trim_matches(['"', '\'']);
                *is_case |= matches!(meaning(key), Some(Meaning::Input | Meaning::Output));
            }
            '}' if let Some((start, true)) = open.pop() => {
                found.truncate(found.partition_point(|inner| inner.start < start));
                found.push(start..mark.at + 1);
            }
            _ => {}
        }
        key_start = if "{,:".contains(mark.found) { mark.at + 1 } else { key_start };
    }
    found
}
