//! Finding the labels of a block, and what stands under each.

use itertools::Itertools;

use super::super::{Line, Meaning, aside, block, cells, scan, signs, table, words};

/// A label is no longer than this, with its sign.
const MOST_BYTES: usize = 60;

/// A label, and what follows it on its line.
pub(super) type Parts<'a> = (&'a str, &'a str);

pub(super) struct Label<'a> {
    pub(super) line: &'a Line,
    pub(super) name: &'a str,
    pub(super) meaning: Meaning,
    /// What follows it on its line, and the lines up to the next label.
    value: &'a str,
    pub(super) below: &'a [Line],
}

/// Every label, in order. One line may hold an input, its result and a note.
pub(super) fn all<'a>(lines: &'a [Line], split: &dyn Fn(&'a str) -> Option<(Parts<'a>, Meaning)>) -> Vec<Label<'a>> {
    let (mut labels, mut places) = (Vec::<Label<'a>>::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        // What stands before a later label is an input, though it has no label of its own.
        let first = split(&line.text).or_else(|| later_label(&line.text).map(|_| (("", &*line.text), Meaning::Input)));
        let mut next = first.filter(|&((name, rest), _)| !is_header(name, rest));
        for _ in 0..3 {
            let Some(((name, rest), meaning)) = next else { break };
            let later = later_label(rest).filter(|_| meaning != Meaning::Note);
            let value = later.map_or(rest, |at| without_link(&rest[..at]));
            labels.push(Label { line, name, meaning, value, below: &[] });
            places.push(at);
            next = later.and_then(|at| split(&rest[at..]));
        }
    }
    for (label, (at, end)) in labels.iter_mut().zip(places.into_iter().chain([lines.len()]).tuple_windows()) {
        label.below = match &lines[end.min(at + 1)..end] {
            [rule, rest @ ..] if aside::is_rule(&rule.text) && !label.line.text.contains(':') => rest,
            below => below,
        };
    }
    labels
}

impl<'a> Label<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.value.trim().is_empty() && self.below.iter().all(Line::is_blank)
    }

    /// An input runs up to the next label.
    pub(super) fn input(&self) -> String {
        self.text(block::trimmed(self.below))
    }

    /// A result ends at a blank line or a title, and a value also at a remark. Also gives its last line, and the rest.
    pub(super) fn output(&self) -> (String, usize, &'a [Line]) {
        let is_title = |line: &Line| aside::is_title(&line.text) && words::starts_with(&line.text, Meaning::Title);
        let (lines, first, start) = match (self.value.trim(), block::trimmed(self.below)) {
            ("", lines @ [first, ..]) if !is_title(first) => (lines, first.text.as_str(), 1),
            (inline, _) => (self.below, inline, 0),
        };
        let is_value = cells::starts_with_value(first);
        // Beside its label, a result goes on only in rows that are indented past the label's start.
        let least_indent = if start == 1 { 0 } else { self.column().saturating_sub(self.name.len() + 3) + 1 };
        let ends = |line: &Line| {
            let is_remark = aside::is_comment(&line.text) || aside::is_title(&line.text) || aside::is_wordy(&line.text);
            line.is_blank() || is_title(line) || scan::indent(&line.text) < least_indent || is_value && is_remark
        };
        let (own, rest) = lines.split_at(start + lines[start..].iter().take_while(|line| !ends(line)).count());
        (self.text(own), own.last().unwrap_or(self.line).last, rest)
    }

    /// The screen column at which a value that ends the label's line starts.
    fn column(&self) -> usize {
        scan::width(self.line.text.strip_suffix(self.value.trim_start()).unwrap_or_default())
    }

    /// Rows below a value that stands beside its label keep their place relative to it.
    fn text(&self, lines: &[Line]) -> String {
        if self.value.trim().is_empty() {
            return block::text_of(lines);
        }
        let indents = lines.iter().filter(|line| !line.is_blank()).map(|line| scan::indent(&line.text));
        let margin = indents.min().unwrap_or(0).min(self.column());
        let first = " ".repeat(if margin > 0 { self.column() - margin } else { 0 }) + self.value.trim();
        [first.as_str()].into_iter().chain(lines.iter().map(|line| scan::cut(&line.text, margin).1)).join("\n")
    }
}

/// What follows the label of an input or a result, if a line starts with one.
pub(in crate::pasted) fn label_on(text: &str) -> Option<&str> {
    let (name, value) = punctuated(text).or_else(|| alone(text))?;
    (name.trim().len() > 1 && matches!(words::meaning(name)?, Meaning::Input | Meaning::Output)).then(|| value.trim())
}

/// `Input:   Output:`, with no values.
fn is_header(name: &str, rest: &str) -> bool {
    let has_values = rest.contains(|found: char| found.is_ascii_digit() || found == '"')
        || rest.split_once(':').is_some_and(|(_, last)| !last.trim().is_empty() && words::meaning(last).is_none());
    words::meaning(name) != Some(Meaning::Output) && !has_values && table::is_header(&[name, rest])
}

/// `Input:`, `n =`, `**Output:**`, `[Out]` or `Input ->`.
pub(super) fn punctuated(text: &str) -> Option<Parts<'_>> {
    let text = text.trim_start_matches(['*', '#', '-', '>', '_', '/', ' ', '\t']);
    if let Some((name, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) {
        let is_word = (2..MOST_BYTES).contains(&name.len()) && !name.contains(['"', '\'', ',']);
        return words::meaning(name).filter(|_| is_word).map(|_| (name, rest.strip_prefix([':', '=']).unwrap_or(rest)));
    }
    let in_name = |found: char| found.is_alphanumeric() || " #()[]_*,+×·⊕⊗".contains(found);
    let (name, rest) = text.split_at(text[..text.floor_char_boundary(MOST_BYTES)].find(|found| !in_name(found))?);
    let value = match signs::arrow("", rest) {
        Some(length) => matches!(words::of(name).concat().as_str(), "input" | "output").then(|| &rest[length..])?,
        None => rest.strip_prefix(":=").or_else(|| rest.strip_prefix([':', '=', '：']))?,
    };
    let after_bold = value.strip_prefix("**").filter(|rest| rest.is_empty() || rest.starts_with(' '));
    (name.starts_with(char::is_alphabetic) && words::of(name).len() <= 4).then_some((name, after_bold.unwrap_or(value)))
}

/// `Sample Input 1`, alone on its line.
pub(super) fn alone(text: &str) -> Option<Parts<'_>> {
    let name = text.trim().trim_matches(['*', '#', '=', '-', '_', ' ']);
    let is_plain = name.chars().all(|found| found.is_alphanumeric() || " #".contains(found)) && !name.contains("  ");
    let numbers = name.split(' ').filter(|word| word.contains(char::is_numeric)).count();
    (is_plain && numbers < 2 && name.len() > 1 && words::meaning(name)? != Meaning::Title).then_some((name, ""))
}

/// `Input`, with only spaces before its value.
pub(super) fn before_value(text: &str) -> Option<Parts<'_>> {
    let is_label = |name: &str| matches!(name.to_lowercase().as_str(), "input" | "output" | "in" | "out" | "result");
    text.trim_start().split_once([' ', '\t']).filter(|(name, _)| is_label(name))
}

/// Where a label for a result or a note starts, later in a line.
fn later_label(text: &str) -> Option<usize> {
    let label = |before: &str, rest: &str| {
        let is_word = rest.starts_with(|first: char| first.is_alphabetic() || "[*".contains(first));
        let is_word = is_word && before.ends_with([' ', '\t', ',', ';']) && !before.trim_end().is_empty();
        let (name, _) = punctuated(is_word.then(|| &rest[..rest.floor_char_boundary(MOST_BYTES)])?)?;
        let means = |meaning| words::meaning(name) == Some(meaning) && words::starts_with(name, meaning);
        (name.trim().len() > 1 && (means(Meaning::Output) || means(Meaning::Note))).then_some(rest.len())
    };
    scan::find(text, label).first().map(|place| place.start)
}

/// A value without the comma, bar or arrow that leads on to the next label.
fn without_link(value: &str) -> &str {
    let linked = value.trim_end().rsplit_once([' ', '\t']).filter(|(_, link)| *link == "|" || signs::is_arrow(link));
    linked.map_or(value, |(value, _)| value).trim_end().trim_end_matches([',', ';'])
}
