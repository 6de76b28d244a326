//! Cases that are cut out of a block, but whose cells are still text.

use std::ops::RangeInclusive;

pub(super) struct Sheet {
    /// As the user is told it.
    pub(super) layout: &'static str,
    pub(super) rows: Vec<RawCase>,
    pub(super) spelling: Spelling,
    /// What a header calls the only column of inputs, such as `n, k`.
    pub(super) input_name: Option<String>,
    /// Lines that the layout knows to hold no case, and what they are.
    pub(super) skipped: Vec<(usize, &'static str)>,
    /// Lines outside the rows that were understood, such as headings.
    pub(super) understood: Vec<RangeInclusive<usize>>,
}

pub(super) struct RawCase {
    pub(super) lines: RangeInclusive<usize>,
    pub(super) inputs: Vec<String>,
    pub(super) output: String,
}

/// How the cells are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// In any way. An only input may hold several arguments.
    Free,
    /// Each input is an argument of a call.
    Code,
    /// Each cell is one value, in JSON.
    Json,
}

impl Sheet {
    pub(super) fn new(layout: &'static str, rows: Vec<RawCase>) -> Sheet {
        Sheet { layout, rows, spelling: Spelling::Free, input_name: None, skipped: Vec::new(), understood: Vec::new() }
    }
}

impl RawCase {
    pub(super) fn new(lines: RangeInclusive<usize>, input: impl Into<String>, output: impl Into<String>) -> RawCase {
        RawCase { lines, inputs: vec![input.into()], output: output.into() }
    }
}
