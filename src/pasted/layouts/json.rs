//! JSON that holds objects with `input` and `output`, at any depth.

use std::ops::Range;

use crate::input::value::{MOST_DEPTH, MOST_DIGITS, Value, loose};
use crate::pasted::block::{self, Block};
use crate::pasted::scan::{self, Mark};
use crate::pasted::sheet::{RawCase, Sheet, Spelling};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, signs};
use crate::text::{Flaw, count};

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let Some(start) = block.lines.iter().position(aside::may_be_data) else { return Ok(None) };
    if !block.lines[start].text.trim_start().starts_with(['{', '['])
        || !block.lines.iter().any(|line| line.text.contains('{'))
    {
        return Ok(None);
    }
    let text = block::text_of(&block.lines[start..]);
    let marks = scan::marks(&text);
    let objects = objects_with_inputs(&text, &marks);
    if objects.is_empty() || signs::arrows(&text, &marks).iter().any(|(_, depth)| *depth == 0) {
        return Ok(None);
    }
    let newlines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |at: usize| start + 1 + newlines.partition_point(|&newline| newline < at);
    if scan::balance(&marks) != 0 {
        return Err(Flaw::new(line_at(text.trim_end().len()), "the JSON's brackets do not balance; is it cut off?"));
    }
    let end = marks.iter().rfind(|mark| "]}".contains(mark.found)).map_or(0, |mark| mark.at);
    let is_stray = |mark: &&Mark| mark.at < end && mark.depth == 0 && !"[]{}, \t\n".contains(mark.found);
    if let Some(&Mark { at, .. }) = marks.iter().find(is_stray) {
        return Err(Flaw::new(line_at(at), format!("{} is outside the JSON", scan::excerpt(&text[at..]))));
    }
    let mut sheet = Sheet { spelling: Spelling::Json, ..Sheet::new("JSON", Vec::new()) };
    sheet.understood.push(start + 1..=line_at(end));
    for place in objects {
        let line = line_at(place.start);
        match row(&text[place], line)? {
            Some(row) => sheet.rows.push(row),
            None => sheet.skipped.push((line, "an input without an output")),
        }
    }
    match sheet.skipped.first() {
        Some(&(line, _)) if sheet.rows.is_empty() => Err(Flaw::new(line, "no object with an `input` has an `output`")),
        _ => Ok(Some(sheet)),
    }
}

/// None if the object has no output. JSON alone may escape a slash.
fn row(object: &str, line: usize) -> Result<Option<RawCase>, Flaw> {
    let flaw = |cause: &str| Flaw::new(line, format!("the object that starts here {cause}"));
    let Some(Value::Map(entries)) = loose::read(object).or_else(|| Value::parse(object).ok()) else {
        let limits = format!("{MOST_DEPTH} levels and {}", count(MOST_DIGITS, "digit"));
        return Err(flaw(&format!("is not JSON, or is past the limits of {limits}")));
    };
    let with_meaning =
        |meaning: Meaning| entries.iter().filter(|(key, _)| has_meaning(key, meaning)).collect::<Vec<_>>();
    match (&with_meaning(Meaning::Input)[..], &with_meaning(Meaning::Output)[..]) {
        (_, []) => Ok(None),
        ([(name, input)], [(_, output)]) => {
            let is_spread = matches!(name.as_str(), "args" | "arguments" | "params" | "parameters");
            let inputs = input.items().filter(|_| is_spread).unwrap_or(std::slice::from_ref(input));
            Ok(Some(RawCase {
                lines: line..=line,
                inputs: inputs.iter().map(Value::to_string).collect(),
                output: output.to_string(),
            }))
        }
        _ => Err(flaw("has several inputs or outputs; keep one of each")),
    }
}

fn has_meaning(key: &str, meaning: Meaning) -> bool {
    key.len() > 1 && words::meaning(key) == Some(meaning)
}

/// The outermost objects that have a key for an input, in the order of the text, which a parsed map would lose.
fn objects_with_inputs(text: &str, marks: &[Mark]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    // For each open object: where it starts, and whether it has an input.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let mut key_start = 0;
    for mark in marks {
        match (mark.found, open.last_mut()) {
            ('{', _) => open.push((mark.at, false)),
            (':', Some((_, has_input))) => {
                *has_input |= has_meaning(text[key_start..mark.at].trim().trim_matches(['"', '\'']), Meaning::Input)
            }
            ('}', _) => {
                if let Some((start, true)) = open.pop() {
                    found.truncate(found.partition_point(|inner| inner.start < start));
                    found.push(start..mark.at + 1);
                }
            }
            _ => {}
        }
        if "{,:".contains(mark.found) {
            key_start = mark.at + 1;
        }
    }
    found
}
