//! A pasted text as numbered lines, without what the web page or Markdown added.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::words::{self, Meaning};
use super::{scan, signs};
use crate::text::is_fence;

/// A line, or several that open brackets hold together.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) last: usize,
    pub(super) text: String,
}

impl Line {
    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn span(&self) -> RangeInclusive<usize> {
        self.number..=self.last
    }

    /// Another text in the same place.
    pub(super) fn with(&self, text: &str) -> Line {
        Line { text: text.to_owned(), ..*self }
    }

    /// Some lines, at least one, as one.
    pub(super) fn joining(lines: &[Line]) -> Line {
        Line { number: lines[0].number, last: lines[lines.len() - 1].last, text: text_of(lines) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Anything,
    Boards,
}

pub(super) struct Block {
    /// One for each line of the text. A fence is blank.
    pub(super) lines: Vec<Line>,
    /// The same, with each literal that spans lines as one.
    pub(super) joined: Vec<Line>,
    pub(super) fences: Vec<usize>,
    pub(super) holds: Holds,
}

impl Block {
    pub(super) fn new(text: &str, holds: Holds) -> Block {
        let plain =
            text.replace(['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'], " ").replace(['\u{200b}', '\u{feff}'], "");
        let is_markup = |line: &str| is_fence(line.as_bytes()) || matches!(line.trim(), "<pre>" | "</pre>");
        let fences = plain.lines().positions(is_markup).map(|index| index + 1).collect();
        let texts = plain.lines().map(|line| if is_markup(line) { "" } else { line }).collect_vec();
        let mut texts = dedented(&texts);
        clear_blanks(&mut texts, holds);
        drop_list_markers(&mut texts);
        drop_backticks(&mut texts);
        let lines = texts.into_iter().zip(1..).map(|(text, number)| Line { number, last: number, text }).collect_vec();
        Block { joined: join(&lines), lines, fences, holds }
    }
}

/// The runs of lines between blank ones.
pub(super) fn groups(lines: &[Line]) -> Vec<&[Line]> {
    lines.split(Line::is_blank).filter(|group| !group.is_empty()).collect()
}

pub(super) fn text_of(lines: &[Line]) -> String {
    lines.iter().map(|line| &line.text).join("\n")
}

pub(super) fn is_board(lines: &[Line]) -> bool {
    scan::is_rectangle(lines.iter().map(|line| line.text.as_str()))
}

/// Without the indent that all share.
pub(super) fn dedented(texts: &[&str]) -> Vec<String> {
    let shared = texts.iter().filter(|text| !text.trim().is_empty()).map(|text| scan::indent(text)).min().unwrap_or(0);
    texts.iter().map(|text| text[shared.min(scan::indent(text))..].to_owned()).collect()
}

/// Spaces alone are a blank line, unless they are as wide as a board that they touch and that may have spaces.
fn clear_blanks(texts: &mut [String], holds: Holds) {
    let has_spaces = |row: &String| row.contains(' ') && !row.contains(char::is_alphabetic) && !signs::has_arrow(row);
    let is_row = |text: &String| !text.trim().is_empty() && (holds == Holds::Boards || has_spaces(text));
    for run in texts.chunk_by_mut(|one, next| one.len() == next.len()) {
        if run.iter().any(|text| text.trim().is_empty()) && !run.iter().any(is_row) {
            run.iter_mut().filter(|text| text.trim().is_empty()).for_each(String::clear);
        }
    }
}

/// Drops `- `, `1. ` or `Test 1: ` if every line that starts a case has one, and the numbers count up.
fn drop_list_markers(texts: &mut [String]) {
    let starts_case = |text: &str| match (words::mentions(text, Meaning::Input), words::mentions(text, Meaning::Output))
    {
        (true, has_output) => {
            text.contains(':') && (!has_output || text.contains(|found: char| found.is_ascii_digit()))
        }
        (false, true) => text.contains('`') || text.contains(" return"),
        (false, false) => signs::has_arrow(text),
    };
    let items = texts.iter_mut().filter(|text| starts_case(text)).collect_vec();
    let markers: Option<Vec<_>> = items.iter().map(|text| list_marker(text)).collect();
    let Some(markers) = markers.filter(|markers| markers.len() > 1) else { return };
    if markers.iter().tuple_windows().all(|((_, one), (_, next))| one.map(|number| number + 1) == *next) {
        for (text, (length, _)) in items.into_iter().zip(markers) {
            text.drain(..length);
        }
    }
}

/// The marker's length, and its number.
fn list_marker(text: &str) -> Option<(usize, Option<u64>)> {
    let titled = text.split_once(": ").filter(|(title, _)| words::meaning(title) == Some(Meaning::Title));
    let (marker, rest) = titled.or_else(|| text.trim_start().split_once([' ', '\t']))?;
    let rest = rest.trim_start();
    let digits = match titled {
        _ if signs::arrow("", rest).is_some() => return None,
        None if matches!(marker, "-" | "*" | "•" | ">") => return Some((text.len() - rest.len(), None)),
        None => marker.trim_start_matches('#').strip_suffix(['.', ')', ':'])?,
        Some(_) => marker.trim_matches(|found: char| !found.is_ascii_digit()),
    };
    Some((text.len() - rest.len(), Some(digits.parse::<u32>().ok()?.into())))
}

/// Backticks are Markdown if most lines have them, and always in pairs around whole words.
fn drop_backticks(texts: &mut [String]) {
    let is_marked_up = |text: &String| {
        let parts = text.split('`').collect_vec();
        let is_apart = |(before, code, after): (&&str, &&str, &&str)| {
            !before.ends_with(char::is_alphanumeric) && !code.is_empty() && !after.starts_with(char::is_alphanumeric)
        };
        let is_outside_quotes = scan::marks(text).iter().filter(|mark| mark.found == '`').count() + 1 == parts.len();
        parts.len() % 2 == 1 && parts.iter().tuple_windows().step_by(2).all(is_apart) && is_outside_quotes
    };
    let (with, without): (Vec<_>, Vec<_>) = texts.iter().partition(|text| text.contains('`'));
    let plain =
        without.iter().filter(|text| text.contains(char::is_alphanumeric) && !words::mentions(text, Meaning::Output));
    if with.len() >= plain.count() && with.into_iter().all(is_marked_up) {
        texts.iter_mut().for_each(|text| text.retain(|found| found != '`'));
    }
}

fn join(lines: &[Line]) -> Vec<Line> {
    let mut joined = Vec::new();
    let mut rest = lines;
    while !rest.is_empty() {
        let length = match literal_length(rest) {
            Ok(length) => {
                let text = rest[..length].iter().map(|line| scan::without_comment(&line.text)).join("\n");
                joined.push(Line { number: rest[0].number, last: rest[length - 1].number, text });
                length
            }
            Err(length) => {
                joined.extend_from_slice(&rest[..length]);
                length
            }
        };
        rest = &rest[length..];
    }
    joined
}

/// How many lines the brackets of the first hold together, or else how many to pass over.
fn literal_length(lines: &[Line]) -> Result<usize, usize> {
    let (mut depth, mut has_values) = (0, false);
    for (index, line) in lines.iter().enumerate() {
        let text = scan::without_comment(&line.text);
        let marks = scan::marks(text);
        // An arrow inside brackets shows that they are text, or boards side by side. Ruby's `=>` is no arrow.
        let is_key = |key: &str| key.starts_with(['"', ':']) && !key.contains([']', '}']);
        let is_pair = |place: &Range<usize>| {
            index > 0 && text[place.clone()] == *"=>" && (text.ends_with(',') || is_key(text[..place.start].trim()))
        };
        if signs::arrows(text, &marks).iter().any(|(place, inner)| depth + inner > 0 && !is_pair(place)) {
            return Err(index.max(1));
        }
        let is_cut_off = text.trim_end().ends_with([',', ';', '(', '{', ')']) || text.contains('[');
        depth += scan::balance(&marks);
        has_values |= text.contains(|found: char| found.is_alphanumeric() || "\"'".contains(found));
        match index {
            0 if depth <= 0 || !is_cut_off || text.trim_start().starts_with(['#', '/']) => return Err(1),
            _ if depth == 0 && has_values => return Ok(index + 1),
            _ if depth <= 0 => return Err(index + 1),
            _ => {}
        }
    }
    Err(lines.len())
}
