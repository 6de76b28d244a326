//! From lines that are cut into cells to a sheet.

mod header;
mod roles;

use std::ops::RangeInclusive;

use itertools::Itertools;

pub(super) use self::header::{has_names_over_values, is_formula, is_header};
pub(super) use self::roles::period;
use super::block::{Block, Line};
use super::doubts::{Choices, Doubt, Liberty};
use super::sheet::{RawCase, Sheet, Skip};
use super::words::{self, Meaning};
use super::{aside, cells, scan};
use crate::text::{Flaw, count};

#[derive(Clone)]
pub(super) struct TableRow {
    pub(super) lines: RangeInclusive<usize>,
    pub(super) cells: Vec<String>,
}

impl TableRow {
    pub(super) fn new(lines: RangeInclusive<usize>, cells: &[&str]) -> TableRow {
        TableRow { lines, cells: cells.iter().map(|&cell| cell.to_owned()).collect() }
    }

    pub(super) fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(*self.lines.start(), cause)
    }

    /// Empty past the last.
    pub(super) fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }
}

/// There is at least one record.
pub(super) fn sheet(layout: &'static str, mut records: Vec<TableRow>, block: &Block) -> Result<Sheet, Flaw> {
    let headers = header::take(&mut records, &block.lines)?;
    let header = headers.first();
    let Some(first) = records.first() else { return Err(headers[0].flaw("there is a header, but no case below it")) };
    let width = header.unwrap_or(first).cells.len();
    let cases = roles::of(header, &records, block.choices)?;
    let mut rows = Vec::new();
    for record in &records {
        let length = record.cells.len();
        if length > width || length <= cases[0].results[0].max(cases[0].inputs[0]) {
            return Err(record.flaw(format!("this row has {}, but the table has {width}", count(length, "column"))));
        }
        let further = cases[1..].iter().filter(|case| !record.cell(case.results[0]).is_empty());
        rows.extend(cases[..1].iter().chain(further).map(|case| RawCase {
            lines: record.lines.clone(),
            inputs: case.inputs.iter().map(|&at| record.cell(at).to_owned()).collect(),
            output: case.results.iter().map(|&at| record.cell(at)).join(", "),
        }));
    }
    let input_name = header.map(|header| header.cells[cases[0].inputs[0]].clone());
    let skipped = headers.iter().map(|header| (*header.lines.start(), Skip::Header)).collect();
    Ok(Sheet { input_name, skipped, ..Sheet::new(layout, rows) })
}
