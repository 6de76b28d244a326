//! Test cases as a challenge posts them. `README.md` here lists what is read.
//!
//! A layout cuts the `block` into the rows of a `sheet`, `cells` gives each column one type, and every line that is
//! left over must be an `aside`. A step that sees two readings refuses: nothing is worse than a silent misreading.

mod aside;
mod block;
mod cells;
mod kinds;
mod layouts;
mod scan;
mod sheet;
mod signs;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;

use itertools::{Itertools, izip};

use self::block::{Block, Holds};
use self::cells::{Cell, Results};
use self::sheet::{RawCase, Sheet, Spelling};
use crate::input::value::{MOST_DIGITS, Value};
use crate::input::{Expected, Input};
use crate::text::{Flaw, count, with_final_newline};

/// The types of so many arguments are named.
const MOST_NAMED: usize = 8;

/// The form of case that the hole takes, if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Either,
    Values,
    /// Boards or other text.
    Texts,
}

pub(crate) struct Pasted {
    /// What was understood, in a few words: the layout and each column's type.
    pub(crate) layout: String,
    /// At least one. All are values, or all are text.
    pub(crate) cases: Vec<PastedCase>,
    /// Each line that holds no case, and what it was taken for.
    pub(crate) skipped: Vec<(usize, String)>,
    pub(crate) outputs: Outputs,
}

impl Pasted {
    /// For the user: how the cases were read, then a line for each run of lines that was skipped.
    pub(crate) fn understood(&self) -> Vec<String> {
        let runs = self.skipped.chunk_by(|(line, why), next| (line + 1, why) == (next.0, &next.1));
        let skipped = runs.map(|run| match (&run[0], &run[run.len() - 1]) {
            ((first, why), (last, _)) if first == last => format!("skipped line {first}: {why}"),
            ((first, why), (last, _)) => format!("skipped lines {first} to {last}: {why}"),
        });
        [format!("read {} as {}", count(self.cases.len(), "case"), self.layout)].into_iter().chain(skipped).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outputs {
    Values,
    /// All are truthy or falsy, given as booleans. The hole should compare as `truthy`.
    Truths,
}

pub(crate) struct PastedCase {
    pub(crate) line: usize,
    pub(crate) input: Input,
    pub(crate) expected: Expected,
}

pub(crate) fn read(text: &str, wanted: Wanted) -> Result<Pasted, Flaw> {
    let block = Block::new(text, if wanted == Wanted::Texts { Holds::Boards } else { Holds::Anything });
    let sheet = layouts::cut(&block)?;
    let skipped = aside::left_over(&block, &sheet)?;
    let pasted = if wanted == Wanted::Texts {
        as_texts(&sheet)?
    } else {
        refuse_long_numbers(&block)?;
        let (arguments, results) = (cells::arguments(&sheet)?, cells::results(&sheet)?);
        let is_text = wanted == Wanted::Either && is_lines_of_text(&sheet, &arguments, &results);
        if is_text { as_texts(&sheet)? } else { as_values(&sheet, arguments, results) }
    };
    refuse_contradictions(&pasted.cases)?;
    Ok(Pasted { skipped, ..pasted })
}

/// Past the limit, a number would be taken for text.
fn refuse_long_numbers(block: &Block) -> Result<(), Flaw> {
    let is_long = |digits: &str| digits.len() > MOST_DIGITS;
    match block.lines.iter().find(|line| line.text.split(|found: char| !found.is_ascii_digit()).any(is_long)) {
        Some(line) => {
            Err(Flaw::new(line.number, format!("a number is over the limit of {}", count(MOST_DIGITS, "digit"))))
        }
        None => Ok(()),
    }
}

/// Whether the inputs are boards or other lines without quotes, and each result is something to print.
fn is_lines_of_text(sheet: &Sheet, arguments: &[Vec<Value>], results: &Results<'_>) -> bool {
    let has_lines = |(row, arguments): (&RawCase, &Vec<Value>)| match sheet.spelling {
        Spelling::Json => arguments[0].as_text().is_some_and(|text| text.contains('\n')),
        _ => row.inputs[0].contains('\n') && !cells::is_literal(&row.inputs[0]),
    };
    let is_printed = |(alternatives, cell): (&Vec<Value>, &Cell<'_>)| match alternatives[..] {
        [Value::Text(_) | Value::Int(_) | Value::Float(_)] => true,
        [Value::List(_)] => !scan::is_enclosed(cell.text),
        _ => false,
    };
    arguments.iter().all(|row| matches!(row[..], [Value::Text(_)]))
        && sheet.rows.iter().zip(arguments).any(has_lines)
        && results.alternatives.iter().zip(&results.written).all(is_printed)
}

fn as_values(sheet: &Sheet, arguments: Vec<Vec<Value>>, results: Results<'_>) -> Pasted {
    let all_results = || results.alternatives.iter().flatten();
    // JSON is data, so its booleans are meant exactly.
    let are_truths = sheet.spelling != Spelling::Json && all_results().all(|result| matches!(result, Value::Bool(_)));
    let width = arguments.iter().map(Vec::len).max().unwrap_or(0);
    let inputs =
        match (0..width.min(MOST_NAMED)).map(|at| kinds::of(arguments.iter().filter_map(|row| row.get(at)))).join(", ")
        {
            _ if width == 0 => "no input".to_owned(),
            first if width > MOST_NAMED => first + ", …",
            all => all,
        };
    let result = if are_truths { "truthy or falsy".to_owned() } else { kinds::of(all_results()) };
    let has_notes = sheet.rows.iter().zip(&results.written).any(|(row, cell)| {
        cell.text.trim() != row.output.trim().trim_end_matches([',', ';']) && cell.text != row.output
    });
    let notes = if has_notes { ", without the notes after results" } else { "" };
    let case = |(row, arguments, alternatives): (&RawCase, _, _)| PastedCase {
        line: *row.lines.start(),
        input: Input::values(arguments),
        expected: Expected::Values(alternatives),
    };
    Pasted {
        layout: format!("{}{notes}: {inputs} -> {result}", sheet.layout),
        cases: izip!(&sheet.rows, arguments, results.alternatives).map(case).collect(),
        skipped: Vec::new(),
        outputs: if are_truths { Outputs::Truths } else { Outputs::Values },
    }
}

fn as_texts(sheet: &Sheet) -> Result<Pasted, Flaw> {
    let case = |(row, output): (&RawCase, &str)| PastedCase {
        line: *row.lines.start(),
        input: Input::text(with_final_newline(
            row.inputs.iter().map(|input| cells::unquoted(input)).join("\n").as_bytes(),
        )),
        expected: Expected::Text(with_final_newline(cells::unquoted(output).as_bytes())),
    };
    Ok(Pasted {
        layout: format!("{}: lines of text", sheet.layout),
        cases: sheet.rows.iter().zip(cells::printed(sheet)?).map(case).collect(),
        skipped: Vec::new(),
        outputs: Outputs::Values,
    })
}

/// One input with two results shows that something was misread, or that no answer could pass.
fn refuse_contradictions(cases: &[PastedCase]) -> Result<(), Flaw> {
    let mut firsts = HashMap::new();
    for case in cases {
        let first = firsts.entry(&case.input.text).or_insert(case);
        if first.expected != case.expected {
            let advice = "if both are right, write them as `a or b`";
            return Err(Flaw::new(
                case.line,
                format!("line {} has the same input, with another result; {advice}", first.line),
            ));
        }
    }
    Ok(())
}
