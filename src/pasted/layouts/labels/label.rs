//! Finding the labels of a block.

use crate::pasted::block::Line;
use crate::pasted::words::{self, Meaning};
use crate::pasted::{scan, signs, table};

/// A label is no longer than this, with its sign.
const MOST_BYTES: usize = 60;

pub(super) struct Label<'a> {
    pub(super) line: &'a Line,
    /// The line's place among all.
    pub(super) index: usize,
    pub(super) written: &'a str,
    /// Its words, in lower case and without any number.
    pub(super) name: String,
    pub(super) meaning: Option<Meaning>,
    /// What follows it on its line.
    pub(super) value: &'a str,
}

/// Cuts a line into a label and what follows it.
type Split = fn(&str) -> Option<(&str, &str)>;

/// Every label, in order. Those without punctuation count only if they are needed, and come in pairs.
pub(super) fn all(lines: &[Line]) -> Vec<Label<'_>> {
    let found = find(lines, punctuated);
    if count(&found, Meaning::Input) > 0 && count(&found, Meaning::Output) > 0 {
        return found;
    }
    // `Out 3` is a numbered label if something stands below it, and otherwise a label and its value.
    let splits: [Split; 2] = [
        |text| punctuated(text).or_else(|| alone(text)).or_else(|| before_value(text)),
        |text| punctuated(text).or_else(|| before_value(text)).or_else(|| alone(text)),
    ];
    let are_pairs = |labels: &Vec<Label<'_>>| {
        let ends = labels.iter().skip(1).map(|next| next.index).chain([lines.len()]);
        let is_filled = |(label, end): (&Label<'_>, usize)| {
            let has_lines = lines[end.min(label.index + 1)..end].iter().any(|line| !line.is_blank());
            label.meaning == Some(Meaning::Output) && (has_lines || !label.value.is_empty())
        };
        let outputs = count(labels, Meaning::Output);
        outputs == count(labels, Meaning::Input)
            && labels.iter().zip(ends).filter(|&pair| is_filled(pair)).count() * 2 > outputs
    };
    splits.into_iter().map(|split| find(lines, split)).find(are_pairs).unwrap_or(found)
}

pub(super) fn count(labels: &[Label<'_>], meaning: Meaning) -> usize {
    labels.iter().filter(|label| label.meaning == Some(meaning)).count()
}

fn find(lines: &[Line], split: Split) -> Vec<Label<'_>> {
    let mut labels = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut next = split(&line.text).filter(|&(name, rest)| !is_header(name, rest));
        // One line may hold an input, its result and a note.
        for _ in 0..3 {
            let Some((written, rest)) = next else { break };
            let meaning = words::meaning(written).or(table::is_formula(written).then_some(Meaning::Output));
            let later = later_label(rest).filter(|_| meaning != Some(Meaning::Note));
            let value = later.map_or(rest, |at| without_link(&rest[..at]));
            labels.push(Label { line, index, written, name: words::of(written).join(" "), meaning, value });
            next = later.and_then(|at| punctuated(&rest[at..]));
        }
    }
    // `I:` and `O:` are labels only as a pair. Alone, either is a variable.
    if !["i", "o"].iter().all(|letter| labels.iter().any(|label| label.name == *letter)) {
        labels.iter_mut().filter(|label| label.name.len() == 1).for_each(|label| label.meaning = None);
    }
    labels
}

/// `Input:   Output:`, with no values.
fn is_header(name: &str, rest: &str) -> bool {
    let has_values = rest.contains(|found: char| found.is_ascii_digit() || found == '"')
        || rest.split_once(':').is_some_and(|(_, last)| !last.trim().is_empty() && words::meaning(last).is_none());
    words::meaning(name) != Some(Meaning::Output) && !has_values && table::is_header(&[name, rest])
}

/// `Input:`, `n =`, `**Output:**`, `[Out]` or `Input ->`.
fn punctuated(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['*', '#', '-', '>', '_', '/', ' ', '\t']);
    if let Some((name, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) {
        let is_label =
            (2..MOST_BYTES).contains(&name.len()) && !name.contains(['"', '\'']) && words::meaning(name).is_some();
        return is_label.then(|| (name, rest.strip_prefix([':', '=']).unwrap_or(rest)));
    }
    let in_name = |found: char| found.is_alphanumeric() || " #()[]_*,".contains(found);
    let (name, rest) = text.split_at(text[..text.floor_char_boundary(MOST_BYTES)].find(|found| !in_name(found))?);
    let value = match signs::arrow("", rest) {
        Some(length) => matches!(words::of(name).concat().as_str(), "input" | "output").then(|| &rest[length..])?,
        None => rest.strip_prefix(":=").or_else(|| rest.strip_prefix([':', '=', '：']))?,
    };
    let after_bold = value.strip_prefix("**").filter(|rest| rest.is_empty() || rest.starts_with(' '));
    (name.starts_with(char::is_alphabetic) && words::of(name).len() <= 4).then_some((name, after_bold.unwrap_or(value)))
}

/// `Sample Input 1`, alone on its line.
fn alone(text: &str) -> Option<(&str, &str)> {
    let name = text.trim().trim_matches(['*', '#', '=', '-', '_', ' ']);
    let is_plain = name.chars().all(|found| found.is_alphanumeric() || " #".contains(found)) && !name.contains("  ");
    let numbers = name.split(' ').filter(|word| word.contains(|found: char| found.is_ascii_digit())).count();
    let is_label = is_plain
        && numbers < 2
        && name.len() > 1
        && words::meaning(name).is_some_and(|meaning| meaning != Meaning::Title);
    is_label.then_some((name, ""))
}

/// `Input`, with only spaces before its value.
fn before_value(text: &str) -> Option<(&str, &str)> {
    let is_label = |name: &str| matches!(name.to_lowercase().as_str(), "input" | "output" | "in" | "out" | "result");
    text.trim_start().split_once([' ', '\t']).filter(|(name, _)| is_label(name))
}

/// Where a label for a result or a note starts, later in a line.
fn later_label(text: &str) -> Option<usize> {
    let label = |before: &str, rest: &str| {
        let is_word = before.ends_with([' ', '\t', ',', ';'])
            && rest.starts_with(|first: char| first.is_alphabetic() || "[*".contains(first));
        let (name, _) = punctuated(is_word.then(|| &rest[..rest.floor_char_boundary(MOST_BYTES)])?)?;
        let has_meaning = |meaning| words::meaning(name) == Some(meaning) && words::starts_with(name, meaning);
        (name.trim().len() > 1 && (has_meaning(Meaning::Output) || has_meaning(Meaning::Note))).then_some(rest.len())
    };
    scan::find(text, label).first().map(|place| place.start)
}

/// A value without the comma, bar or arrow that leads on to the next label.
fn without_link(value: &str) -> &str {
    let value = value.trim_end();
    let value = match value.rsplit_once([' ', '\t']) {
        Some((value, link)) if link == "|" || signs::is_arrow(link) => value,
        _ => value,
    };
    value.trim_end().trim_end_matches([',', ';'])
}
