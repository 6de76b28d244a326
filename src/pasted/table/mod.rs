//! From lines that are cut into cells to a sheet.

mod header;
mod roles;

use std::ops::RangeInclusive;

use itertools::Itertools;

pub(super) use self::header::{is_formula, is_header};
use super::sheet::{RawCase, Sheet};
use super::{cells, scan};
use crate::text::{Flaw, count};

pub(super) struct Record {
    pub(super) lines: RangeInclusive<usize>,
    pub(super) cells: Vec<String>,
}

impl Record {
    pub(super) fn new(lines: RangeInclusive<usize>, cells: &[&str]) -> Record {
        Record { lines, cells: cells.iter().map(|&cell| cell.to_owned()).collect() }
    }

    pub(super) fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(*self.lines.start(), cause)
    }

    /// Empty past the last.
    fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }
}

/// There is at least one record. `underlined` is the first one's line, if a rule is below it.
pub(super) fn sheet(layout: &'static str, mut records: Vec<Record>, underlined: Option<usize>) -> Result<Sheet, Flaw> {
    let headers = header::take(&mut records, underlined)?;
    let header = headers.first();
    let Some(first) = records.first() else { return Err(headers[0].flaw("there is a header, but no case below it")) };
    let width = header.unwrap_or(first).cells.len();
    let cases = roles::of(header, &records)?;
    let mut rows = Vec::new();
    for record in &records {
        let length = record.cells.len();
        if length > width || length <= cases[0].output.max(cases[0].inputs[0]) {
            return Err(record.flaw(format!("this row has {}, but the table has {width}", count(length, "column"))));
        }
        let further = cases[1..].iter().filter(|case| !record.cell(case.output).is_empty());
        rows.extend(cases[..1].iter().chain(further).map(|case| RawCase {
            lines: record.lines.clone(),
            inputs: case.inputs.iter().map(|&at| record.cell(at).to_owned()).collect(),
            output: record.cell(case.output).to_owned(),
        }));
    }
    refuse_boards(&rows)?;
    Ok(Sheet {
        input_name: header.map(|header| header.cells[cases[0].inputs[0]].clone()),
        skipped: headers.iter().map(|header| (*header.lines.start(), "the header")).collect(),
        ..Sheet::new(layout, rows)
    })
}

/// Boards side by side look like a case a row, but each group of rows is then a rectangle.
fn refuse_boards(rows: &[RawCase]) -> Result<(), Flaw> {
    let is_marks = |text: &str| {
        let is_number = cells::is_literal(text) && !text.bytes().all(|digit| b"01".contains(&digit));
        text.len() > 1 && !scan::is_enclosed(text) && !is_number
    };
    let is_board = |rows: &&[RawCase]| {
        let width = |text: &str| text.split_whitespace().count();
        let is_grid = |texts: Vec<&str>| {
            scan::is_rectangle(texts.iter().copied())
                || texts.iter().map(|text| width(text)).all_equal_value().is_ok_and(|width| width > 1)
        };
        rows.len() > 1
            && is_grid(rows.iter().map(|row| row.inputs[0].as_str()).collect())
            && is_grid(rows.iter().map(|row| row.output.as_str()).collect())
            && rows.iter().any(|row| is_marks(&row.inputs[0]) && is_marks(&row.output))
    };
    let groups = rows.chunk_by(|one, next| one.lines.end() + 1 == *next.lines.start()).collect_vec();
    if groups.len() > 1 && groups.iter().all(is_board) {
        let advice = "put one `->` in each case, or drop the blank lines";
        return Err(Flaw::new(
            *rows[0].lines.start(),
            format!("these lines may be one board or a case each; {advice}"),
        ));
    }
    Ok(())
}
