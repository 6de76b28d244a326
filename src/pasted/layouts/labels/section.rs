//! What stands between one label and the next.

use itertools::Itertools;

use super::label::Label;
use crate::pasted::block::{self, Line};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, cells, scan};
use crate::text::Flaw;

pub(super) struct Section<'a> {
    pub(super) label: Label<'a>,
    pub(super) below: &'a [Line],
}

/// A result, and the lines of its section that are no part of it.
pub(super) struct Output<'a> {
    pub(super) text: String,
    pub(super) last_line: usize,
    pub(super) rest: &'a [Line],
}

pub(super) fn all<'a>(lines: &'a [Line], labels: Vec<Label<'a>>) -> Vec<Section<'a>> {
    let ends = labels.iter().skip(1).map(|next| next.index).chain([lines.len()]).collect_vec();
    let section = |(label, end): (Label<'a>, usize)| {
        let heading = &label.line.text;
        let below = match &lines[end.min(label.index + 1)..end] {
            [rule, rest @ ..]
                if aside::is_rule(&rule.text) && rule.text.len() == heading.len() && !heading.contains(':') =>
            {
                rest
            }
            below => below,
        };
        Section { label, below }
    };
    labels.into_iter().zip(ends).map(section).collect()
}

impl<'a> Section<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.inline().is_empty() && self.below.iter().all(Line::is_blank)
    }

    /// An input runs up to the next label.
    pub(super) fn input(&self) -> String {
        let text = self.text(self.trimmed());
        // In `a = 1, b = 2`, the label is only the first of the names.
        let named = format!("{} = {text}", self.label.written);
        if self.label.meaning.is_none() && !cells::is_value(&text) && cells::is_named(&named) { named } else { text }
    }

    /// A result ends at a blank line or a title, and a value also at a remark.
    pub(super) fn output(&self) -> Result<Output<'a>, Flaw> {
        let (lines, first, start) = match (self.inline(), self.trimmed()) {
            ("", lines @ [first, ..]) if !is_next_title(first) => (lines, first.text.as_str(), 1),
            (inline, _) => (self.below, inline, 0),
        };
        let is_value = cells::starts_with_value(first);
        // Beside its label, a result goes on only in rows that are indented past the label's start.
        let least_indent = if start == 1 { 0 } else { self.column().saturating_sub(self.label.written.len() + 3) + 1 };
        let belongs = |line: &&Line| {
            let is_remark = aside::is_comment(&line.text) || aside::is_title(&line.text) || aside::is_wordy(&line.text);
            !(line.is_blank()
                || is_next_title(line)
                || scan::indent(&line.text) < least_indent
                || is_value && is_remark)
        };
        let (own, rest) = lines.split_at(start + lines[start..].iter().take_while(belongs).count());
        let text = self.text(own);
        match rest.iter().find(|line| aside::may_be_data(line)) {
            Some(more) if own.len() > 1 && aside::is_wordy(&text) => {
                Err(Flaw::new(more.number, "this may be more of the output above, or a note; put `# ` before a note"))
            }
            _ => Ok(Output { text, last_line: own.last().unwrap_or(self.label.line).last, rest }),
        }
    }

    fn inline(&self) -> &'a str {
        self.label.value.trim()
    }

    /// The screen column at which a value that ends the label's line starts.
    fn column(&self) -> usize {
        scan::width(self.label.line.text.strip_suffix(self.label.value.trim_start()).unwrap_or_default())
    }

    fn trimmed(&self) -> &'a [Line] {
        let start = self.below.iter().take_while(|line| line.is_blank()).count();
        let end = self.below.iter().rposition(|line| !line.is_blank()).map_or(start, |last| last + 1);
        &self.below[start..end]
    }

    /// Rows below a value that stands beside its label keep their place relative to it.
    fn text(&self, lines: &[Line]) -> String {
        if self.inline().is_empty() {
            return block::text_of(lines);
        }
        let indents = lines.iter().filter(|line| !line.is_blank()).map(|line| scan::indent(&line.text));
        let margin = indents.min().unwrap_or(0).min(self.column());
        let first = " ".repeat(if margin > 0 { self.column() - margin } else { 0 }) + self.inline();
        [first.as_str()].into_iter().chain(lines.iter().map(|line| scan::cut(&line.text, margin).1)).join("\n")
    }
}

fn is_next_title(line: &Line) -> bool {
    aside::is_title(&line.text) && words::starts_with(&line.text, Meaning::Title)
}
