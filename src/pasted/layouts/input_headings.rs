//! Inputs as headings, `n = 5` or `5:`, each with its result below.

use itertools::Itertools;

use crate::pasted::block::{self, Block, Line};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::{aside, cells};
use crate::text::Flaw;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let runs = block.joined.chunk_by(|one, next| input(one).is_some() == input(next).is_some()).collect_vec();
    let start = runs.iter().position(|run| input(&run[0]).is_some()).unwrap_or(runs.len());
    let is_led = runs[..start].concat().iter().any(|line| aside::may_be_data(line) && !aside::is_prose(&line.text));
    let case = |pair: &[&[Line]]| {
        let [headings, below] = pair else { return None };
        let output = *block::groups(below).first()?;
        let inputs = headings.iter().filter_map(input).join("\n");
        Some(RawCase::new(headings[0].number..=output.last()?.last, inputs, block::text_of(output)))
    };
    let rows: Option<Vec<RawCase>> = runs[start..].chunks(2).map(case).collect();
    let is_even = runs[start..].iter().step_by(2).map(|headings| headings.len()).all_equal();
    Ok(rows.filter(|rows| !rows.is_empty() && is_even && !is_led).map(|rows| Sheet::new("inputs as headings", rows)))
}

fn input(line: &Line) -> Option<&str> {
    let text = line.text.trim();
    match text.strip_suffix(':') {
        Some(text) => (cells::is_named(text) || cells::is_value(text)).then_some(text),
        None => (cells::is_named(text) && !aside::is_title(text)).then_some(text),
    }
}
