//! Lines that hold no case: titles, rules, comments and prose.

use std::collections::{BTreeMap, HashSet};

use super::block::{Block, Line};
use super::scan::{self, Gap};
use super::sheet::Sheet;
use super::words::{self, Meaning};
use super::{cells, signs, table};
use crate::text::Flaw;

type Test = fn(&str) -> bool;

const KINDS: [(Test, &str); 5] = [
    (is_rule, "a rule"),
    (is_ellipsis, "an ellipsis"),
    (is_comment, "a comment"),
    (is_title, "a title"),
    (is_explanation, "an explanation"),
];

pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |found: char| "-=_—–─━═".contains(found);
    let is_joint = |found: char| " \t+|:┼╋╬┬┴├┤┌┐└┘╪".contains(found);
    let strokes = text.chars().filter(|&found| is_stroke(found)).count();
    let is_drawn = strokes >= 2 && text.chars().all(|found| is_stroke(found) || is_joint(found));
    is_drawn || matches!(text.trim(), "***" | "* * *")
}

pub(super) fn is_ellipsis(text: &str) -> bool {
    let is_dots =
        |word: &str| matches!(word, ".." | "..." | "…" | "...." | "⋮" | "[...]" | "(...)" | "etc" | "etc." | "etc...");
    let is_sign = |word: &str| matches!(word, "|" | ":") || signs::is_arrow(word);
    text.split_whitespace().any(is_dots) && text.split_whitespace().all(|word| is_dots(word) || is_sign(word))
}

/// A row of `#` or `/` marks is no comment: one has words or numbers.
pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let after_hashes = text.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    let is_words = |rest: &&str| is_wordy(rest) && !signs::has_arrow(rest);
    let remark = ["//", "/*", "<!--"].iter().find_map(|sign| text.strip_prefix(sign));
    let remark = remark.or(after_hashes.filter(|rest| rest.starts_with(' ') || is_words(rest)));
    let remark = remark.or(text.strip_prefix("-- ").filter(is_words));
    remark.is_some_and(|remark| {
        let remark = remark.trim_start();
        remark.contains(char::is_alphanumeric) && !remark.starts_with('#') && signs::arrow("", remark).is_none()
    })
}

/// Whether a text starts as a sentence does, with two words.
pub(super) fn is_wordy(text: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_matches(|found: char| found.is_ascii_punctuation());
        word.chars().count() > 1 && word.chars().all(|found| found.is_alphabetic() || "'-’".contains(found))
    };
    text.trim_start().trim_start_matches(['(', '*', '_']).starts_with(char::is_alphabetic)
        && text.split_whitespace().filter(is_word).nth(1).is_some()
}

/// `Test case 3 (2 steps)`, `**Examples**` or `Edge cases:`.
pub(super) fn is_title(text: &str) -> bool {
    let name = text.trim().trim_matches(['*', '_', '#', '=', '-', ' ']);
    if !name.starts_with(char::is_alphabetic) || name.contains('\n') || signs::has_arrow(name) {
        return false;
    }
    let is_plain = !name.contains(['[', '"', '=']) && scan::split(name, Gap::Wide).len() == 1;
    is_plain && (name.ends_with(':') || words::starts_with(name, Meaning::Title) && is_name_of_cases(name))
}

/// After a word such as `test`, a title has only more such words, or a number and perhaps a remark.
fn is_name_of_cases(name: &str) -> bool {
    let (start, rest) = name.split_at(name.find(|found: char| found.is_ascii_digit()).unwrap_or(name.len()));
    let remark = rest.trim_start_matches(|found: char| found.is_ascii_digit() || ".:,-– ".contains(found));
    let is_remark = match remark {
        "" => !rest.contains(' '),
        _ => remark.starts_with('(') || !cells::is_value(remark) && !cells::is_named(remark),
    };
    let may_be_text = rest.is_empty() && (name.starts_with(char::is_lowercase) || name == "Test");
    words::meaning(start) == Some(Meaning::Title) && !start.contains(':') && is_remark && !may_be_text
}

/// Whether a rule is below a line, and not below most others too.
pub(super) fn is_underlined(lines: &[Line], line: &Line) -> bool {
    let [rule, rest @ ..] = &lines[line.last..] else { return false };
    let rules = || rest.iter().filter(|line| is_rule(&line.text)).count();
    is_rule(&rule.text) && rules() * 2 < rest.iter().filter(|line| may_be_data(line)).count()
}

/// What a line is, if it could be no case whatever the block holds.
fn kind(text: &str) -> Option<&'static str> {
    KINDS.into_iter().find(|(is_kind, _)| is_kind(text)).map(|(_, kind)| kind)
}

fn is_explanation(text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| words::meaning(label) == Some(Meaning::Note))
}

pub(super) fn may_be_data(line: &Line) -> bool {
    !line.is_blank() && kind(&line.text).is_none()
}

/// Words, which could be a case only where cases are text without quotes.
pub(super) fn is_prose(text: &str) -> bool {
    let has_values = text.contains(|found: char| found.is_ascii_digit() || "[{\"=".contains(found));
    let start = text.trim_start().trim_start_matches(['(', '*', '_']);
    let is_sentence = is_wordy(text) && words::of(text).len() > 2 && !text.contains("= [");
    let is_name = !has_values && start.starts_with(char::is_alphabetic) && !cells::is_literal(text);
    !signs::has_arrow(text) && (is_name || is_sentence || words::starts_with(text, Meaning::Note))
}

/// A header whose columns are not parted as the cases are.
fn header(text: &str) -> Option<&'static str> {
    let is_header = |names: Vec<&str>| words::meaning(names[0]) == Some(Meaning::Input) && table::is_header(&names);
    [Gap::Wide, Gap::Space, Gap::Sign("|")]
        .into_iter()
        .any(|gap| is_header(scan::split(text, gap)))
        .then_some("the header")
}

/// A few words and numbers, such as `Board 2`, which are no case among drawings.
fn is_caption(text: &str) -> bool {
    let has_word = text
        .as_bytes()
        .windows(3)
        .any(|letters| letters.iter().all(u8::is_ascii_lowercase) && letters[0] != letters[1]);
    has_word && !signs::has_arrow(text) && !text.contains([':', '=', '[']) && scan::split(text, Gap::Wide).len() == 1
}

/// The lines of a group after its titles and comments.
pub(super) fn below_titles(group: &[Line]) -> &[Line] {
    let titles = group.iter().take_while(|line| is_title(&line.text) || is_comment(&line.text)).count();
    let is_underline = |line: &Line| is_rule(&line.text) && line.text.len() == group[titles - 1].text.len();
    let is_underlined = titles > 0
        && group.get(titles).is_some_and(is_underline)
        && group.get(titles + 1).is_none_or(|next| next.text.len() != group[titles].text.len());
    &group[titles + usize::from(is_underlined)..]
}

/// Names each line that the sheet does not use, and refuses one that may be a case or part of one.
pub(super) fn left_over(block: &Block, sheet: &Sheet) -> Result<Vec<(usize, String)>, Flaw> {
    // Indexed by line number, with one to spare at each end.
    let mut is_in_row = vec![false; block.lines.len() + 2];
    sheet.rows.iter().for_each(|row| is_in_row[row.lines.clone()].fill(true));
    let understood: HashSet<usize> = sheet.understood.iter().cloned().flatten().collect();
    let mut skipped: BTreeMap<usize, &str> = sheet.skipped.iter().copied().collect();
    skipped.extend(block.fences.iter().map(|&line| (line, "a fence")));

    let is_words = |cell: &String| {
        cell.trim_start().starts_with(char::is_alphabetic) && !cells::starts_with_value(cell) && !cells::is_named(cell)
    };
    let inputs_are_words = sheet.rows.iter().flat_map(|row| &row.inputs).any(is_words);
    let has_one_mark_inputs =
        sheet.rows.iter().any(|row| matches!(&row.inputs[..], [input] if input.len() == 1 && !cells::is_value(input)));
    let results_are_words = sheet.rows.iter().any(|row| is_words(&row.output));
    let is_drawn = |cell: &String| cell.contains('\n') && !cells::is_value(cell);
    let drawings: HashSet<char> = sheet
        .rows
        .iter()
        .flat_map(|row| row.inputs.iter().chain([&row.output]))
        .filter(|cell| is_drawn(cell))
        .flat_map(|cell| cell.chars())
        .collect();
    for &Line { number, ref text, .. } in &block.lines {
        if is_in_row[number] || text.trim().is_empty() || understood.contains(&number) || skipped.contains_key(&number)
        {
            continue;
        }
        let (follows_case, leads_case) = (is_in_row[number - 1], is_in_row[number + 1]);
        let is_underline = leads_case && (understood.contains(&(number - 1)) || skipped.contains_key(&(number - 1)));
        let may_be_row =
            (follows_case || leads_case) && !is_underline && text.trim().chars().all(|mark| drawings.contains(&mark));
        let may_be_words = inputs_are_words && (follows_case || leads_case || scan::split(text, Gap::Wide).len() > 1)
            || results_are_words && follows_case;
        let is_marked_value =
            has_one_mark_inputs && is_comment(text) && cells::is_value(text.trim_start_matches(['#', '/', ' ']));
        let is_caption = !drawings.is_empty() && !follows_case && is_caption(text);
        let is_remark = (is_prose(text) || is_caption) && (!may_be_words || text.trim_start().starts_with('('));
        let Some(kind) =
            kind(text).or(header(text)).or(is_remark.then_some("prose")).filter(|_| !may_be_row && !is_marked_value)
        else {
            let cause = format!("may be a case or part of one, but does not fit the layout ({})", sheet.layout);
            let advice = "write it like the others, or put `# ` before it";
            return Err(Flaw::new(number, format!("{} {cause}; {advice}", scan::excerpt(text))));
        };
        skipped.insert(number, kind);
    }
    Ok(skipped.into_iter().map(|(line, kind)| (line, kind.to_owned())).collect())
}
