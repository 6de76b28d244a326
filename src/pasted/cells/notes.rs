//! The remarks that follow a value.

use itertools::Itertools;

use super::{Cell, literal, named};
use crate::pasted::scan::{self, Gap};
use crate::pasted::words::{self, Meaning};
use crate::text::Flaw;

/// After a value, these start a note.
const SIGNS: [&str; 5] = ["//", "#", "/*", "<-", "←"];
/// These do if a word follows.
const DASHES: [&str; 8] = ["*", "**", "- ", "-- ", "– ", "— ", "<= ", "% "];
const LINKS: [&str; 3] = ["or", "and", "|"];
const ADVICE: &str = "put `//` before a note, or quotes around a text";

/// A text up to its note, on the assumption that it starts with a value.
pub(in crate::pasted) fn before_note(text: &str) -> &str {
    let text = text.trim();
    if text.contains('\n') && !text.starts_with(['[', '(', '{']) {
        return text;
    }
    let notes = scan::find(text, |before, rest| starts_note(before, rest).then_some(rest.len()));
    text[..notes.first().map_or(text.len(), |note| note.start)].trim_end().trim_end_matches([',', ';'])
}

/// Whether a text is a value, with any note or alternative after it.
pub(in crate::pasted) fn starts_with_value(text: &str) -> bool {
    let first = scan::split(before_note(text), Gap::Sign(" or "))[0];
    literal::is_value(first) || words::is_empty(first)
}

fn note_of(text: &str) -> &str {
    text.trim()[before_note(text).len()..].trim_start_matches([',', ';', ' ', '\t'])
}

fn starts_note(before: &str, rest: &str) -> bool {
    let is_apart = before.ends_with([' ', '\t']) && !rest.starts_with([' ', '\t']);
    if before.is_empty() || !is_apart && !rest.starts_with("//") {
        return false;
    }
    let is_far = before.ends_with("  ") || before.ends_with('\t');
    let before = before.trim_end();
    let word = rest.split([' ', ',']).next().unwrap_or_default();
    let is_word = |text: &str| text.starts_with(char::is_alphabetic);
    if LINKS.iter().any(|link| word.eq_ignore_ascii_case(link) || before.ends_with(link)) {
        false
    } else if let Some(inner) = rest.strip_prefix('(') {
        let inner = inner.split(['(', ')']).next().unwrap_or_default();
        let is_next_tuple = before.ends_with(')') && (inner.is_empty() || literal::is_literal(&format!("({inner})")));
        !before.ends_with(',') && !is_next_tuple
    } else if is_word(rest) {
        let is_name = rest.trim_start_matches(char::is_alphanumeric).trim_start_matches(' ').starts_with(['=', ':']);
        let follows_value = is_far && !before.ends_with(',') || before.ends_with([']', '"', ')', '}', ';']);
        words::meaning(word) == Some(Meaning::Note) || follows_value && !is_name && !literal::is_literal(word)
    } else {
        SIGNS.iter().any(|sign| rest.starts_with(sign))
            || DASHES.iter().any(|dash| {
                rest.strip_prefix(dash)
                    .is_some_and(|words| words.chars().take(2).filter(|found| found.is_alphabetic()).count() == 2)
            })
    }
}

/// Results that start with values, less their notes. The same one word after all is more likely a second result.
pub(super) fn strip_from_values<'a>(cells: &[Cell<'a>]) -> Vec<Cell<'a>> {
    let is_one_word = |cell: &Cell<'_>| {
        let note = note_of(cell.text);
        note.starts_with(char::is_alphabetic) && !note.contains(' ')
    };
    match cells.iter().all(is_one_word) {
        true => cells.to_vec(),
        false => cells.iter().map(|cell| cell.with(before_note(cell.text))).collect(),
    }
}

/// What `(or …)` or `// or …` after a value offers.
pub(super) fn offered(text: &str) -> Option<&str> {
    let note = note_of(text);
    scan::bracketed(note).map_or(note.trim_start_matches(['/', '#', ' ']), |(inner, _)| inner).strip_prefix("or ")
}

/// What follows an input may be another, so only a comment or a remark in brackets after a literal is a note.
pub(super) fn strip_from_inputs<'a>(cells: &[Cell<'a>]) -> Result<Vec<Cell<'a>>, Flaw> {
    let is_remark = |note: &str| {
        note.starts_with("//")
            || note.starts_with('(') && words::of(note).iter().any(|word| word.len() > 2) && !literal::is_literal(note)
    };
    let are_values =
        cells.iter().all(|cell| literal::is_value(before_note(cell.text)) || named::is_named(before_note(cell.text)));
    let has_number = |cell: &Cell<'_>| note_of(cell.text).contains(|found: char| found.is_ascii_digit());
    if are_values && cells.iter().all(|cell| is_remark(note_of(cell.text)) && has_number(cell)) {
        return Err(cells[0].flaw("ends in brackets that may be a note or an argument; drop them, or write a value"));
    }
    let strip = |cell: &Cell<'a>| {
        let head = before_note(cell.text);
        let is_whole = are_values || literal::quoted(head).is_some() || words::is_empty(head);
        if is_whole && is_remark(note_of(cell.text)) { cell.with(head) } else { *cell }
    };
    Ok(cells.iter().map(strip).collect())
}

/// Inputs that are listed without results, less their notes. They end their lines, as results do elsewhere.
pub(in crate::pasted) fn listed_without_notes<'a>(cells: &[Cell<'a>]) -> Result<Vec<&'a str>, Flaw> {
    let ends_in_tuple = |cell: &Cell<'_>| literal::is_literal(note_of(cell.text));
    let is_second_text =
        |cell: &Cell<'_>| note_of(cell.text).starts_with(char::is_alphabetic) && !note_of(cell.text).contains(' ');
    let texts = cells.iter().map(|cell| scan::without_comment(cell.text).trim()).collect_vec();
    if cells.iter().all(ends_in_tuple) || cells.iter().all(is_second_text) {
        return Ok(texts);
    }
    if cells.iter().all(|cell| starts_with_value(cell.text) || named::is_named(before_note(cell.text))) {
        let is_noted = |text: &str| !note_of(text).is_empty();
        return Ok(texts.into_iter().map(|text| if is_noted(text) { before_note(text) } else { text }).collect());
    }
    let is_single_word =
        |text: &&str| !text[..closing_brackets(text).unwrap_or(text.len())].trim().contains([' ', '(']);
    let are_single_words = texts.iter().all(is_single_word) && !texts.iter().all(|text| text.contains('('));
    let are_columns = texts.iter().map(|text| scan::split(text, Gap::Wide).len()).all_equal();
    let strip = |(cell, text): (&Cell<'a>, &'a str)| {
        let is_remark = |note: &str| words::of(note).iter().any(|word| word.len() > 2);
        match (&scan::split(text, Gap::Wide)[..], closing_brackets(text)) {
            (&[text, note], _) if note.starts_with(['(', '<', '-', '#']) && is_remark(note) => Ok(text),
            ([_, .., note], _) if !are_columns && note.contains(' ') && is_remark(note) => {
                Err(cell.flaw(format!("has a gap, so it may end in a note; {ADVICE}")))
            }
            (_, Some(at)) if literal::quoted(&text[..at]).is_some() || are_single_words && is_remark(&text[at..]) => {
                Ok(text[..at].trim_end())
            }
            (_, Some(at)) if is_remark(&text[at..]) => {
                Err(cell.flaw(format!("ends in brackets that may be a note; {ADVICE}")))
            }
            _ => Ok(text),
        }
    };
    cells.iter().zip(texts).map(strip).collect()
}

/// Where the round brackets start that end a text, after a space.
fn closing_brackets(text: &str) -> Option<usize> {
    let opener = |before: &str, rest: &str| (before.ends_with([' ', '\t']) && rest.starts_with('(')).then_some(1);
    let at = scan::find(text, opener).last()?.start;
    scan::bracketed(&text[at..])?.1.is_empty().then_some(at)
}

/// Results without quotes, less their notes. A sign that the inputs use too may be part of the text.
pub(super) fn strip_from_texts<'a>(cells: &[Cell<'a>], inputs: &[&str]) -> Result<Vec<Cell<'a>>, Flaw> {
    if cells.iter().any(|cell| cell.text.contains('\n')) {
        return Ok(cells.to_vec());
    }
    let is_used = |sign: &str| inputs.iter().any(|input| input.contains(sign));
    let (has_comment_signs, has_brackets, has_gaps) = (is_used("//") || is_used("#"), is_used("("), is_used("  "));
    let is_far = |text: &str, at: usize| text[..at].ends_with("  ") || text[..at].ends_with('\t');
    let is_near = |cell: &Cell<'_>| closing_brackets(cell.text.trim()).is_some_and(|at| !is_far(cell.text.trim(), at));
    if !has_brackets && cells.iter().all(is_near) {
        return Err(cells[0].flaw(format!("ends in brackets that may be a note; {ADVICE}")));
    }
    let strip = |cell: &Cell<'a>| {
        let mut text = cell.text.trim();
        let uncommented = scan::without_comment(text);
        if !has_comment_signs || text[uncommented.len()..].starts_with("  ") {
            text = uncommented;
        }
        if let Some(at) = closing_brackets(text).filter(|&at| !has_brackets || is_far(text, at) && !has_gaps) {
            text = text[..at].trim_end();
        }
        let has_gap = !has_gaps && text.contains(char::is_alphanumeric) && scan::split(text, Gap::Wide).len() > 1;
        if has_gap {
            Err(cell.flaw(format!("has a gap, so it may end in a note; {ADVICE}")))
        } else {
            Ok(cell.with(text))
        }
    };
    cells.iter().map(strip).collect()
}
