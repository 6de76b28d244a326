//! Finding things in a text outside its quotes and brackets.

use std::mem::replace;
use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::words;
use crate::input::value::loose::closers;

/// A character outside quotes. A bracket has the depth of what surrounds it.
#[derive(Clone, Copy)]
pub(super) struct OuterChar {
    pub(super) at: usize,
    pub(super) found: char,
    pub(super) depth: i32,
}

/// A quote counts only at the edge of a word and only if it is closed, so that `it's` and `5"` are plain text.
pub(super) fn marks(text: &str) -> Vec<OuterChar> {
    let (mut marks, mut never_closed) = (Vec::new(), Vec::new());
    let (mut depth, mut resume, mut before) = (0, 0, ' ');
    for (at, found) in text.char_indices() {
        let is_edge = !replace(&mut before, found).is_alphanumeric();
        if at < resume {
            continue;
        }
        if let Some(length) = placeholder_length(&text[at..]) {
            resume = at + length;
        } else if is_edge && closers(found).is_some() && !never_closed.contains(&found) {
            quoted_length(&text[at..]).map_or_else(|| never_closed.push(found), |length| resume = at + length);
        }
        if at >= resume {
            depth -= i32::from(")]}".contains(found));
            marks.push(OuterChar { at, found, depth });
            depth += i32::from("([{".contains(found));
        }
    }
    marks
}

/// `<empty string>` is one word.
fn placeholder_length(text: &str) -> Option<usize> {
    let length = text.strip_prefix('<')?.bytes().take(20).position(|byte| byte == b'>')? + 2;
    Some(length).filter(|&length| words::is_empty(&text[..length]))
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.chars();
    let closers = closers(rest.next()?)?;
    loop {
        let found = rest.next()?;
        if found == '\\' {
            rest.next();
        } else if closers.contains(&found) && !rest.as_str().starts_with(char::is_alphanumeric) {
            return Some(text.len() - rest.as_str().len());
        }
    }
}

/// How many more brackets a text opens than it closes.
pub(super) fn balance(marks: &[OuterChar]) -> i32 {
    marks.last().map_or(0, |last| last.depth + i32::from("([{".contains(last.found)))
}

/// The places outside quotes and brackets where `length` finds something, given the text before and from there on.
/// Brackets that do not balance are plain text.
pub(super) fn find(text: &str, length: impl Fn(&str, &str) -> Option<usize>) -> Vec<Range<usize>> {
    let marks = marks(text);
    let is_balanced = balance(&marks) == 0 && marks.iter().all(|mark| mark.depth >= 0);
    let mut found: Vec<Range<usize>> = Vec::new();
    for OuterChar { at, depth, .. } in marks {
        if (depth == 0 || !is_balanced) && found.last().is_none_or(|last| last.end <= at) {
            found.extend(length(&text[..at], &text[at..]).map(|length| at..at + length));
        }
    }
    found
}

/// The trimmed pieces around some places.
pub(super) fn around<'a>(text: &'a str, places: &[Range<usize>]) -> Vec<&'a str> {
    let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
    let ends = places.iter().map(|place| place.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| text[start..end].trim()).collect()
}

/// What can part two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Line,
    Sign(&'static str),
    /// A tab or several spaces, but not beside a comma.
    Wide,
    /// Any white space, but not beside a comma.
    Space,
}

pub(super) const COMMA: Gap = Gap::Sign(",");

pub(super) fn split(text: &str, gap: Gap) -> Vec<&str> {
    let text = text.trim();
    let length = |before: &str, rest: &str| match gap {
        Gap::Line => rest.starts_with('\n').then_some(1),
        Gap::Sign(sign) => rest.starts_with(sign).then_some(sign.len()),
        Gap::Wide | Gap::Space if before.ends_with([',', ' ', '\t']) => None,
        Gap::Wide | Gap::Space => {
            let after = rest.trim_start_matches([' ', '\t']);
            let length = rest.len() - after.len();
            let least = if gap == Gap::Wide && !rest.starts_with('\t') { 2 } else { 1 };
            (length >= least && !after.starts_with(',')).then_some(length)
        }
    };
    around(text, &find(text, length))
}

pub(super) fn is_wide(text: &str) -> bool {
    split(text, Gap::Wide).len() > 1
}

/// Whether a text starts and ends with a bracket or a quote.
pub(super) fn is_enclosed(text: &str) -> bool {
    let text = text.trim();
    let ends = |closers: &[char]| text.chars().nth(1).is_some() && text.ends_with(closers);
    match text.chars().next() {
        Some('[' | '(' | '{') => ends(&[']', ')', '}']),
        first => first.and_then(closers).is_some_and(ends),
    }
}

/// What is between the bracket that opens a text and its partner, and what follows.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let marks = text.starts_with(['(', '[', '{']).then(|| marks(text))?;
    let end = marks.iter().skip(1).find(|mark| mark.depth == 0)?.at;
    Some((&text[1..end], &text[end + 1..]))
}

/// The same, if nothing follows.
pub(super) fn within_brackets(text: &str) -> Option<&str> {
    bracketed(text).filter(|(_, rest)| rest.is_empty()).map(|(inner, _)| inner)
}

/// A text without its closing `// comment` or `# comment`.
pub(super) fn without_comment(text: &str) -> &str {
    if !text.contains(['/', '#']) {
        return text;
    }
    let is_remark = |first: char| first.is_alphanumeric() || "([\"'".contains(first);
    let starts_comment = |mark: &OuterChar| {
        let (before, rest) = text.split_at(mark.at);
        let words = rest.strip_prefix("//").or_else(|| rest.strip_prefix("# ")).unwrap_or_default();
        before.ends_with([' ', '\t']) && words.trim_start().starts_with(is_remark) && !before.trim_end().is_empty()
    };
    marks(text).into_iter().find(starts_comment).map_or(text, |mark| text[..mark.at].trim_end())
}

/// Each character, where it is in the text, and the columns that it takes on a screen.
fn on_screen(text: &str) -> impl Iterator<Item = (char, usize, Range<usize>)> {
    text.char_indices().scan(0, |column, (at, found)| {
        let end = if found == '\t' { *column / 4 * 4 + 4 } else { *column + found.width().unwrap_or(0) };
        Some((found, at, replace(column, end)..end))
    })
}

pub(super) fn width(text: &str) -> usize {
    on_screen(text).last().map_or(0, |(.., columns)| columns.end)
}

/// The screen columns in which a line has a mark that is not blank.
pub(super) fn inked(text: &str) -> impl Iterator<Item = usize> {
    on_screen(text).filter(|(found, ..)| !found.is_whitespace()).flat_map(|(.., columns)| columns)
}

/// Whether there are several rows, all of one width.
pub(super) fn is_rectangle<'a>(rows: impl IntoIterator<Item = &'a str>) -> bool {
    let widths = rows.into_iter().map(width).collect_vec();
    widths.len() > 1 && widths.iter().all_equal()
}

/// Whether the rows have as many items, and several.
pub(super) fn is_matrix<'a>(rows: impl IntoIterator<Item = &'a str>) -> bool {
    let mut widths = rows.into_iter().map(|row| row.split([' ', ',']).filter(|item| !item.is_empty()).count());
    widths.all_equal_value().is_ok_and(|width| width > 1)
}

/// The parts of a line before a screen column, and from it on.
pub(super) fn cut(text: &str, column: usize) -> (&str, &str) {
    text.split_at(on_screen(text).find(|(.., columns)| columns.start >= column).map_or(text.len(), |(_, at, _)| at))
}

/// The part of a line within some screen columns.
pub(super) fn between<'a>(text: &'a str, columns: &Range<usize>) -> &'a str {
    cut(cut(text, columns.end).0, columns.start).1
}

pub(super) fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

/// The start of a text, to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let start: String = text.chars().take_while(|&found| found != '\n').take(40).collect();
    format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
}
