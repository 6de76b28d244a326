//! The remarks that follow a value.

use itertools::Itertools;

use super::{Cell, Choices, Doubt, Gap, Liberty, Meaning, Sheet, literal, named, scan, words};
use crate::pasted::aside;

/// After a value, these start a note.
const SIGNS: [&str; 5] = ["//", "#", "/*", "<-", "←"];
/// These do if a word follows.
const DASHES: [&str; 8] = ["*", "**", "- ", "-- ", "– ", "— ", "<= ", "% "];
const LINKS: [&str; 3] = ["or", "and", "|"];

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
        words::meaning(word) == Some(Meaning::Note)
            || follows_value && !is_name && !literal::is_literal(word) && rest.len() > 1
    } else {
        let is_words = |words: &str| words.chars().take(2).filter(|found| found.is_alphabetic()).count() == 2;
        SIGNS.iter().any(|sign| rest.starts_with(sign))
            || DASHES.iter().any(|dash| rest.strip_prefix(dash).is_some_and(is_words))
    }
}

/// Results that start with values, less their notes. The same one word after all is more likely a second result.
pub(super) fn strip_from_values<'a>(cells: &[Cell<'a>]) -> Vec<Cell<'a>> {
    let is_one_word = |note: &str| note.starts_with(char::is_alphabetic) && !note.contains(' ');
    let are_results = cells.iter().all(|cell| is_one_word(note_of(cell.text)));
    cells.iter().map(|cell| if are_results { *cell } else { cell.with(before_note(cell.text)) }).collect()
}

/// What `(or …)` or `// or …` after a value offers.
pub(super) fn offered(text: &str) -> Option<&str> {
    let note = note_of(text);
    scan::bracketed(note).map_or(note.trim_start_matches(['/', '#', ' ']), |(inner, _)| inner).strip_prefix("or ")
}

/// What follows an input may be another, so only a comment or a remark in brackets after a literal is a note.
pub(super) fn strip_from_inputs<'a>(cells: &[Cell<'a>], choices: &Choices) -> Vec<Cell<'a>> {
    let is_note = |note: &str| note.starts_with("//") || note.starts_with('(') && is_remark(note);
    let is_value = |text: &str| literal::is_value(text) || named::is_named(text);
    let are_values = cells.iter().all(|cell| is_value(before_note(cell.text)));
    // In `10 (base 2)` the brackets hold an argument.
    let has_number = |cell: &Cell<'_>| note_of(cell.text).contains(|found: char| found.is_ascii_digit());
    let are_notes = are_values && (!cells.iter().all(has_number) || choices.takes(Doubt::Loose(Liberty::InputNotes)));
    let strip = |cell: &Cell<'a>| {
        let head = before_note(cell.text);
        let is_whole = are_notes || literal::quoted(head).is_some() || words::is_empty(head);
        if is_whole && is_note(note_of(cell.text)) { cell.with(head) } else { *cell }
    };
    cells.iter().map(strip).collect()
}

fn is_remark(note: &str) -> bool {
    words::of(note).iter().any(|word| word.len() > 2) && !literal::is_literal(note)
}

/// Inputs that are listed without results, less their notes. They end their lines, as results do elsewhere.
pub(in crate::pasted) fn listed_without_notes<'a>(texts: &'a [String], choices: &Choices) -> Vec<&'a str> {
    let texts = texts.iter().map(|text| scan::without_comment(text).trim()).collect_vec();
    let is_second =
        |note: &str| literal::is_literal(note) || note.starts_with(char::is_alphabetic) && !note.contains(' ');
    if texts.iter().all(|text| is_second(note_of(text))) {
        return texts;
    }
    let are_values = texts.iter().all(|text| starts_with_value(text) || named::is_named(before_note(text)));
    let head = |text: &'a str| text[..closing_brackets(text).unwrap_or(text.len())].trim_end();
    let are_words =
        texts.iter().all(|text| !head(text).contains([' ', '('])) && !texts.iter().all(|text| text.contains('('));
    let is_note = |note: &str| is_remark(note) && (are_words || choices.takes(Doubt::Loose(Liberty::InputNotes)));
    let strip = |&text: &&'a str| match (&scan::split(text, Gap::Wide)[..], head(text)) {
        _ if are_values && !note_of(text).is_empty() => before_note(text),
        (&[input, note], _)
            if note.starts_with(['(', '<', '-', '#']) && is_remark(note) || note.contains(' ') && is_note(note) =>
        {
            input
        }
        (_, input) if literal::quoted(input).is_some() || is_note(&text[input.len()..]) => input,
        _ => text,
    };
    without_working(texts.iter().map(strip).collect(), choices)
}

/// `6 = 2*3`, `6: 2*3` and `6   2*3`. Where some inputs are a value alone, the others most likely are too.
fn without_working<'a>(texts: Vec<&'a str>, choices: &Choices) -> Vec<&'a str> {
    let head = |&text: &&'a str| {
        let worked = [Gap::Sign(" = "), Gap::Sign(": ")].into_iter().map(|gap| scan::split(text, gap));
        let columns = Some(scan::split(text, Gap::Wide)).filter(|cells| !cells.iter().all(|it| literal::is_value(it)));
        let head = worked.chain(columns).find(|pieces| pieces.len() > 1).map_or(text, |pieces| pieces[0]);
        (literal::is_value(head) || literal::notation(head).is_some()).then_some(head)
    };
    let Some(heads) = texts.iter().map(head).collect::<Option<Vec<_>>>().filter(|heads| *heads != texts) else {
        return texts;
    };
    let is_dropped = match heads.iter().zip(&texts).any(|(head, text)| head == text) {
        true => !choices.takes(Doubt::RowNotes),
        false => choices.takes(Doubt::Loose(Liberty::InputWorking)),
    };
    if is_dropped { heads } else { texts }
}

/// Where the round brackets start that end a text, after a space.
fn closing_brackets(text: &str) -> Option<usize> {
    let opener = |before: &str, rest: &str| (before.ends_with([' ', '\t']) && rest.starts_with('(')).then_some(1);
    let at = scan::find(text, opener).last()?.start;
    scan::within_brackets(&text[at..]).map(|_| at)
}

/// Results without quotes, less the notes that leave no doubt. A sign that the inputs use too may be part of the text.
pub(super) fn strip_from_texts<'a>(cells: &[Cell<'a>], inputs: &[&str]) -> Vec<Cell<'a>> {
    if cells.iter().any(|cell| cell.text.contains('\n')) {
        return cells.to_vec();
    }
    let is_used = |sign: &str| inputs.iter().any(|input| input.contains(sign));
    let is_far = |text: &str, at: usize| text[..at].ends_with("  ") || text[..at].ends_with('\t');
    let is_near = |cell: &Cell<'_>| closing_brackets(cell.text.trim()).is_some_and(|at| !is_far(cell.text.trim(), at));
    let (has_comment_signs, has_gaps) = (is_used("//") || is_used("#"), is_used("  "));
    let has_brackets = is_used("(") || cells.iter().all(is_near);
    let strip = |cell: &Cell<'a>| {
        let mut text = cell.text.trim();
        let uncommented = scan::without_comment(text);
        if !has_comment_signs || text[uncommented.len()..].starts_with("  ") {
            text = uncommented;
        }
        if let Some(at) = closing_brackets(text).filter(|&at| !has_brackets || is_far(text, at) && !has_gaps) {
            text = text[..at].trim_end();
        }
        let head = before_note(text);
        cell.with(if literal::is_literal(head) && note_of(text).starts_with(['<', '←']) { head } else { text })
    };
    cells.iter().map(strip).collect()
}

/// Takes the comments off the rows of results that have several, unless an input has their sign too.
pub(in crate::pasted) fn drop_row_notes(sheet: &mut Sheet, choices: &Choices) {
    let is_used = |sign: &&str| sheet.rows.iter().flat_map(|row| &row.inputs).any(|input| input.contains(sign));
    let signs = ["//", "<-", "←"].into_iter().filter(|sign| !is_used(sign)).collect_vec();
    let note = |line: &str| {
        let mut parts = signs.iter().filter_map(|sign| line.split_once(sign));
        let (row, _) =
            parts.find(|(row, words)| row.ends_with([' ', '\t']) && aside::has_two_words(words.split(' ')))?;
        Some(row.trim_end().len()).filter(|&end| end > 0)
    };
    for row in sheet.rows.iter_mut().filter(|row| row.output.contains('\n')) {
        if row.output.lines().any(|line| note(line).is_some()) && !choices.takes(Doubt::RowNotes) {
            row.output = row.output.lines().map(|line| &line[..note(line).unwrap_or(line.len())]).join("\n");
        }
    }
}

/// Results less what may be notes, though no mark says so, if this reading takes that liberty.
pub(super) fn strip_unmarked<'a>(cells: Vec<Cell<'a>>, choices: &Choices) -> Vec<Cell<'a>> {
    let strip = |liberty: Liberty, trim: fn(&str) -> Option<&str>| {
        let trimmed = |cell: &Cell<'a>| trim(cell.text.trim()).filter(|_| !cell.text.contains('\n'));
        let is_taken = cells.iter().any(|cell| trimmed(cell).is_some()) && choices.takes(Doubt::Loose(liberty));
        is_taken.then(|| cells.iter().map(|cell| cell.with(trimmed(cell).unwrap_or(cell.text))).collect())
    };
    let stripped = strip(Liberty::Working, after_working).or_else(|| strip(Liberty::ResultNotes, before_remark));
    stripped.or_else(|| strip(Liberty::Tails, before_tail)).unwrap_or(cells)
}

/// `3*4 = 12`.
fn after_working(text: &str) -> Option<&str> {
    let last = scan::find(text, |_, rest| rest.starts_with('=').then_some(1)).pop()?;
    Some(before_note(&text[last.end..])).filter(|result| literal::is_value(result))
}

/// `12 = 3*4`, `12 as it is even`, `12   3 4`, `12 [3, 4]` and `word (why)`.
fn before_remark(text: &str) -> Option<&str> {
    let gap = |_: &str, rest: &str| rest.starts_with([' ', '\t', '=']).then_some(1);
    let (head, rest) = text.split_at(scan::find(text, gap).first()?.start);
    let (head, rest) = (head.trim_end_matches([',', ':', ';']), rest.trim_start());
    let is_unlike =
        is_remark(rest) || rest.starts_with(['=', '(']) || scan::is_enclosed(rest) != scan::is_enclosed(head);
    let is_more = rest.chars().all(char::is_alphabetic) || text.contains(" or ");
    match scan::split(text, Gap::Wide)[..] {
        _ if !text.contains(char::is_alphanumeric) => None,
        [result, note] if !literal::is_literal(note) => Some(result),
        _ if literal::is_literal(head) && is_unlike && !is_more => Some(head),
        _ => closing_brackets(text).filter(|_| !literal::is_value(text)).map(|at| text[..at].trim_end()),
    }
}

/// `yes: 3*3`, `45°` and `1.414...`.
fn before_tail(text: &str) -> Option<&str> {
    let word = [": ", " - "].into_iter().find_map(|sign| text.split_once(sign)).map(|(word, _)| word);
    let number = text.trim_start_matches(['$', '£', '€', '~', '≈']);
    let number = number.trim_end_matches(|found: char| found.is_alphabetic() || "°%.…".contains(found));
    let is_measure = number != text && literal::is_number(number) && literal::notation(text).is_none();
    word.filter(|word| !word.contains(' ')).or(is_measure.then_some(number))
}
