//! A pasted text as numbered lines, without what the web page or Markdown added.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::doubts::Choices;
use super::words::{self, Meaning};
use super::{Wanted, aside, cells, scan, signs, table};
use crate::text::Flaw;

/// A text in quotes goes on for so many lines at most.
const MOST_QUOTED: usize = 40;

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

    /// A flaw whose cause follows the line's own text.
    pub(super) fn flaw(&self, cause: impl Display) -> Flaw {
        Flaw::new(self.number, format!("{} {cause}", scan::excerpt(&self.text)))
    }

    /// Some lines, at least one, as one.
    pub(super) fn joining(lines: &[Line]) -> Line {
        Line { number: lines[0].number, last: lines[lines.len() - 1].last, text: text_of(lines) }
    }
}

pub(super) struct Block<'a> {
    /// One for each line of the text.
    pub(super) lines: Vec<Line>,
    /// The same, with each literal that spans lines as one.
    pub(super) joined: Vec<Line>,
    pub(super) choices: &'a Choices,
    pub(super) wanted: Wanted,
}

impl<'a> Block<'a> {
    pub(super) fn new(lines: &[&str], wanted: Wanted, choices: &'a Choices) -> Block<'a> {
        let mut texts = dedented(lines);
        clear_blanks(&mut texts, wanted);
        clear_rules(&mut texts);
        drop_list_markers(&mut texts);
        drop_backticks(&mut texts);
        texts.iter_mut().filter(|text| signs::is_spelled_arrow(text)).for_each(|text| *text = "->".to_owned());
        let lines = texts.into_iter().zip(1..).map(|(text, number)| Line { number, last: number, text }).collect_vec();
        Block { joined: join(&lines), lines, choices, wanted }
    }
}

/// The runs of lines between blank ones.
pub(super) fn groups(lines: &[Line]) -> Vec<&[Line]> {
    lines.split(Line::is_blank).filter(|group| !group.is_empty()).collect()
}

/// Without the blank lines at both ends.
pub(super) fn trimmed(lines: &[Line]) -> &[Line] {
    let start = lines.iter().take_while(|line| line.is_blank()).count();
    &lines[start..lines.iter().rposition(|line| !line.is_blank()).map_or(start, |last| last + 1)]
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
fn clear_blanks(texts: &mut [String], wanted: Wanted) {
    let has_spaces = |row: &String| row.contains(' ') && !row.contains(char::is_alphabetic) && !signs::has_arrow(row);
    let is_row = |text: &String| !text.trim().is_empty() && (wanted == Wanted::Texts || has_spaces(text));
    for run in texts.chunk_by_mut(|one, next| one.len() == next.len()).filter(|run| !run.iter().any(is_row)) {
        run.iter_mut().filter(|text| text.trim().is_empty()).for_each(String::clear);
    }
}

/// Among values alone, rules that recur part the cases as blank lines would.
fn clear_rules(texts: &mut [String]) {
    let (rules, mut others): (Vec<_>, Vec<_>) = texts.iter_mut().partition(|text| aside::is_rule(text));
    others.retain(|text| !text.is_empty());
    let is_value =
        |text: &&mut String| text.contains(char::is_numeric) && (cells::is_value(text) || cells::is_named(text));
    if rules.len() > 1 && others.len() > 2 * rules.len() && others.iter().all(is_value) {
        rules.into_iter().for_each(String::clear);
    }
}

/// Drops `- `, `1. ` or `Test 1: ` if every line that starts a case has one, and the numbers count up.
fn drop_list_markers(texts: &mut [String]) {
    let starts_case = |text: &str| {
        let is_labelled = words::mentions(text, Meaning::Input) && text.contains(':') || text.contains("output =");
        let is_told = signs::has_arrow(text) || text.contains('`') || text.contains(" return");
        (is_labelled || is_told) && !table::is_header(&scan::around(text, &scan::find(text, signs::arrow)))
    };
    let items = texts.iter_mut().filter(|text| starts_case(text)).collect_vec();
    let markers: Option<Vec<_>> = items.iter().map(|text| list_marker(text)).collect();
    let Some(markers) = markers.filter(|markers| markers.len() > 1) else { return };
    if markers.iter().tuple_windows().all(|((_, one), (_, next))| one.map(|number| number + 1) == *next) {
        items.into_iter().zip(markers).for_each(|(text, (length, _))| text.replace_range(..length, ""));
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
        let outcome = quoted_length(rest).map_or_else(|| literal_length(rest), Ok);
        let (Ok(length) | Err(length)) = outcome;
        let (run, after) = rest.split_at(length);
        let text = || run.iter().map(|line| scan::without_comment(&line.text)).join("\n");
        joined.extend(if outcome.is_ok() { vec![Line::joining(run).with(&text())] } else { run.to_vec() });
        rest = after;
    }
    joined
}

/// How many lines a quote that starts the first holds together.
fn quoted_length(lines: &[Line]) -> Option<usize> {
    let is_odd = |line: &Line| line.text.matches('"').count() % 2 == 1;
    let is_open = lines[0].text.starts_with('"') && is_odd(&lines[0]) && !signs::has_arrow(&lines[0].text);
    let below = lines.iter().skip(1).take(if is_open { MOST_QUOTED } else { 0 });
    below.enumerate().find(|(_, line)| line.text.contains('"')).filter(|(_, line)| is_odd(line)).map(|(at, _)| at + 2)
}

/// How many lines the brackets of the first hold together, or else how many to pass over.
fn literal_length(lines: &[Line]) -> Result<usize, usize> {
    let (mut depth, mut has_values) = (0, false);
    for (index, line) in lines.iter().enumerate() {
        let text = scan::without_comment(&line.text);
        // An arrow inside brackets shows that they are text, or boards side by side. Ruby's `=>` is no arrow.
        let is_key = |key: &str| key.starts_with(['"', ':']) && !key.contains([']', '}']);
        let is_pair = |place: &Range<usize>| {
            index > 0 && text[place.clone()] == *"=>" && (text.ends_with(',') || is_key(text[..place.start].trim()))
        };
        if signs::arrows(text).iter().any(|(place, inner)| depth + inner > 0 && !is_pair(place)) {
            return Err(index.max(1));
        }
        let is_cut_off = text.trim_end().ends_with([',', ';', '(', '{', ')']) || text.contains('[');
        depth += scan::balance(&scan::marks(text));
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
