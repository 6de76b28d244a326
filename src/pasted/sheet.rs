//! Cases that are cut out of a block, but whose cells are still text.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::scan;

#[derive(Clone)]
pub(super) struct Sheet {
    /// As the user is told it, after "read 3 cases".
    pub(super) layout: &'static str,
    pub(super) rows: Vec<RawCase>,
    pub(super) style: CellStyle,
    /// What a header calls the only column of inputs, such as `n, k`.
    pub(super) input_name: Option<String>,
    /// Lines that the layout knows to hold no case.
    pub(super) skipped: Vec<(usize, Skip)>,
    /// Lines outside the rows that were understood, such as headings.
    pub(super) understood: Vec<RangeInclusive<usize>>,
}

#[derive(Clone)]
pub(super) struct RawCase {
    pub(super) lines: RangeInclusive<usize>,
    pub(super) inputs: Vec<String>,
    pub(super) output: String,
}

/// How the cells are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellStyle {
    /// In any way. An only input may hold several arguments.
    Free,
    /// Each input is an argument of a call.
    Code,
    /// Each cell is one value, in JSON.
    Json,
}

/// What a line that gives no case was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Skip {
    Header,
    OpenCase,
    Elsewhere,
    /// Prose, titles, rules, comments and the like.
    Text,
}

impl Sheet {
    pub(super) fn new(layout: &'static str, rows: Vec<RawCase>) -> Sheet {
        Sheet { layout, rows, style: CellStyle::Free, input_name: None, skipped: Vec::new(), understood: Vec::new() }
    }

    /// An indent belongs to the page if every block of lines has just that one, or if it is Markdown's four spaces.
    pub(super) fn drop_indents(&mut self) {
        let cells = self.rows.iter_mut().flat_map(|row| row.inputs.iter_mut().chain([&mut row.output]));
        let cells = cells.filter(|cell| cell.contains('\n') || cell.starts_with([' ', '\t'])).collect_vec();
        let indent = |cell: &&mut String| cell.lines().filter(|line| !line.trim().is_empty()).map(scan::indent).min();
        let shared = match cells.iter().filter_map(indent).minmax().into_option() {
            Some((least, most)) if least == most => least,
            Some((4.., _)) => 4,
            _ => 0,
        };
        for cell in cells {
            *cell = cell.lines().map(|line| &line[shared.min(scan::indent(line))..]).join("\n");
        }
    }
}

impl RawCase {
    pub(super) fn new(lines: RangeInclusive<usize>, input: impl Into<String>, output: impl Into<String>) -> RawCase {
        RawCase { lines, inputs: vec![input.into()], output: output.into() }
    }
}
