//! The readings of one block: a layout cuts it into a sheet, and `cells` gives each column a type.

use std::cell::OnceCell;
use std::collections::HashMap;

use itertools::{Itertools, izip};

use super::block::Block;
use super::doubts::{self, Choices};
use super::sheet::{CellStyle, RawCase, Sheet};
use super::{Latitude, Outputs, Pasted, PastedCase, Readings, Wanted, aside, cells, layouts, scan, words};
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::text::{Flaw, with_final_newline};

const MOST_READINGS: usize = 8;

/// The arguments of each case, and the results that each allows.
type Values = (Vec<Vec<Value>>, Vec<Vec<Value>>);

/// `above` is how many lines of the text come before these.
pub(super) fn of_lines(lines: &[&str], above: usize, wanted: Wanted) -> Readings {
    // Most doubts are about cells, and leave the sheet as it is.
    let sure = OnceCell::<Sheet>::new();
    let cut = |choices: &Choices| {
        if let Some(sheet) = sure.get() {
            return Ok(sheet.clone());
        }
        let block = Block::new(lines, wanted, choices);
        let mut sheet = layouts::cut(&block)?;
        sheet.skipped.extend(aside::left_over(&block, &sheet)?);
        Ok(if choices.is_sure() { sure.get_or_init(|| sheet).clone() } else { sheet })
    };
    of_sheets(cut, above, wanted).map_err(|flaw| flaw.below(above))
}

/// Keeps the readings that are new, hold the lines of the first, and do none of an answer's work.
pub(super) fn of_sheets(cut: impl Fn(&Choices) -> Result<Sheet, Flaw>, above: usize, wanted: Wanted) -> Readings {
    let found = doubts::explore(|choices| typed(cut(choices)?, above, wanted, choices))?;
    let usual = found[0].0.clone();
    let mut readings: Vec<Pasted> = Vec::new();
    for (liberties, reading) in found {
        let is_echo = |case: &PastedCase| case.input.arguments().is_some() && case.input.text == *case.expected.text();
        let is_fair = |first: &Pasted| first.skipped == reading.skipped && !reading.cases.iter().all(is_echo);
        let is_new = readings.iter().all(|other| other.cases != reading.cases);
        if readings.len() < MOST_READINGS && is_new && readings.first().is_none_or(is_fair) {
            let is_plain = liberties.iter().all(|liberty| usual.contains(liberty));
            let latitude = if is_plain { Latitude::Plain } else { Latitude::Looser };
            readings.push(Pasted { latitude, liberties, ..reading });
        }
    }
    readings.sort_by_key(|reading| reading.latitude == Latitude::Looser);
    Ok(readings)
}

fn typed(mut sheet: Sheet, above: usize, wanted: Wanted, choices: &Choices) -> Result<Pasted, Flaw> {
    cells::drop_open_cases(&mut sheet);
    cells::drop_row_notes(&mut sheet, choices);
    let values = || Ok::<_, Flaw>((cells::arguments(&sheet, choices)?, cells::results(&sheet, choices)?));
    let mut pasted = match (wanted != Wanted::Texts).then(values).transpose()? {
        Some(values) if wanted != Wanted::Either || !is_lines_of_text(&sheet, &values) => as_values(&sheet, values),
        _ => as_texts(&sheet)?,
    };
    refuse_contradictions(&pasted.cases, above)?;
    pasted.cases.iter_mut().for_each(|case| case.line += above);
    let used = sheet.rows.iter().map(|row| &row.lines).chain(&sheet.understood).dedup();
    pasted.used = used.cloned().flatten().map(|line| line + above).sorted().collect();
    pasted.skipped = sheet.skipped.iter().map(|&(line, skip)| (line + above, skip)).sorted().collect();
    Ok(pasted)
}

/// Whether the inputs are boards or other lines without quotes, and each result is something to print.
fn is_lines_of_text(sheet: &Sheet, (arguments, results): &Values) -> bool {
    let has_lines = |(row, arguments): (&RawCase, &Vec<Value>)| match sheet.style {
        CellStyle::Json => arguments[0].as_text().is_some_and(|text| text.contains('\n')),
        _ => row.inputs[0].contains('\n') && !cells::is_literal(&row.inputs[0]),
    };
    let is_printed = |(row, alternatives): (&RawCase, &Vec<Value>)| match alternatives[..] {
        [Value::Text(_) | Value::Int(_) | Value::Float(_)] => true,
        [Value::List(_)] => !scan::is_enclosed(cells::before_note(row.output.trim_start_matches(['>', '<', '=']))),
        _ => false,
    };
    arguments.iter().all(|row| matches!(row[..], [Value::Text(_)]))
        && sheet.rows.iter().zip(arguments).any(has_lines)
        && sheet.rows.iter().zip(results).all(is_printed)
}

fn as_values(sheet: &Sheet, (arguments, results): Values) -> Pasted {
    // JSON is data, so its booleans are meant exactly.
    let are_truths = sheet.style != CellStyle::Json && results.iter().flatten().all(|it| matches!(it, Value::Bool(_)));
    let case = |(row, arguments, alternatives): (&RawCase, _, _)| PastedCase {
        line: *row.lines.start(),
        input: Input::values(arguments),
        expected: Expected::Values(alternatives),
    };
    let cases = izip!(&sheet.rows, arguments, results).map(case).collect();
    Pasted { outputs: if are_truths { Outputs::Truths } else { Outputs::Values }, ..Pasted::new(sheet.layout, cases) }
}

fn as_texts(sheet: &Sheet) -> Result<Pasted, Flaw> {
    let is_placeholder = |text: &str| words::is_empty(text) && !text.trim().is_empty();
    let bytes = |text: String| if is_placeholder(&text) { Vec::new() } else { with_final_newline(text.as_bytes()) };
    let case = |(row, output): (&RawCase, &str)| {
        let input = row.inputs.iter().map(|input| cells::unquoted(input)).join("\n");
        let [input, output] = [input, cells::unquoted(output)].map(bytes);
        PastedCase { line: *row.lines.start(), input: Input::text(input), expected: Expected::Text(output) }
    };
    Ok(Pasted::new(sheet.layout, sheet.rows.iter().zip(cells::printed(sheet)?).map(case).collect()))
}

/// One input with two results shows that something was misread, or that no answer could pass.
fn refuse_contradictions(cases: &[PastedCase], above: usize) -> Result<(), Flaw> {
    let mut firsts = HashMap::new();
    for case in cases {
        let first = firsts.entry(&case.input.text).or_insert(case);
        if first.expected != case.expected {
            let cause = format!("line {} has the same input, with another result", first.line + above);
            return Err(Flaw::new(case.line, format!("{cause}; if both are right, write them as `a or b`")));
        }
    }
    Ok(())
}
