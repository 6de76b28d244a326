//! Which columns hold the inputs, the result, and notes.

use itertools::Itertools;

use super::Record;
use super::header::{is_formula, meaning};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{cells, scan};
use crate::text::{Flaw, count};

const ADVICE: &str = "name the columns `Input`, `Output` and `Notes` in a header, or write `->` before each result";

pub(super) struct CaseColumns {
    /// At least one.
    pub(super) inputs: Vec<usize>,
    pub(super) output: usize,
}

struct Column<'a> {
    at: usize,
    /// Empty without a header.
    name: &'a str,
    meaning: Option<Meaning>,
}

/// The columns of each case in a row. There are several where the header repeats itself.
pub(super) fn of(header: Option<&Record>, records: &[Record]) -> Result<Vec<CaseColumns>, Flaw> {
    let top = header.unwrap_or(&records[0]);
    let width = top.cells.len();
    let names = (0..width).map(|at| header.map_or("", |header| header.cell(at))).collect_vec();
    let repeats = |period: &usize| header.is_some() && names.chunks(*period).all_equal();
    let period = (2..=4).find(repeats).unwrap_or(width).min(width);
    let mut columns = (0..period).map(|at| Column { at, name: names[at], meaning: meaning(names[at]) }).collect_vec();
    if period > 2 {
        let has_input = columns.iter().any(|column| column.meaning == Some(Meaning::Input));
        let is_title = |column: &Column<'_>| {
            column.meaning == Some(Meaning::Title) && (has_input || counts_up(column.at, records))
        };
        let is_sign = |column: &Column<'_>| {
            header.is_some()
                && !column.name.contains(char::is_alphanumeric)
                && records.iter().all(|record| record.cell(column.at) == column.name)
        };
        columns.retain(|column| column.meaning != Some(Meaning::Note) && !is_title(column) && !is_sign(column));
    }
    let Some(place) = result_among(&columns, records) else {
        return Err(
            top.flaw(format!("it is not clear which of the {} is the result; {ADVICE}", count(period, "column")))
        );
    };
    let output = columns.remove(place).at;
    // After the result, or after a column that is all of the input, another name is as likely a step on the way.
    let follows_input = words::of(columns[0].name) == ["input"];
    for column in columns[1..].iter().filter(|column| column.meaning != Some(Meaning::Input)) {
        let other = match column.at > output && place > 0 {
            true => "a result",
            false if words::is_step(column.name) || follows_input && column.name.len() > 2 => "an input",
            false => continue,
        };
        return Err(top.flaw(format!("the column {} may be {other} or a note; {ADVICE}", scan::excerpt(column.name))));
    }
    let shifted =
        |by: usize| CaseColumns { inputs: columns.iter().map(|column| column.at + by).collect(), output: output + by };
    Ok((0..width).step_by(period).map(shifted).collect())
}

fn counts_up(at: usize, records: &[Record]) -> bool {
    records.iter().zip(1..).all(|(record, number)| record.cell(at).trim_matches(['#', '.']) == number.to_string())
}

/// The place of the result, if there is an input too.
fn result_among(columns: &[Column<'_>], records: &[Record]) -> Option<usize> {
    let named = columns.iter().positions(|column| column.meaning == Some(Meaning::Output)).collect_vec();
    let formulas = columns.iter().positions(|column| is_formula(column.name)).collect_vec();
    match (&named[..], &formulas[..], columns) {
        (_, _, [] | [_]) => None,
        (&[place], _, _) | ([], &[place], _) => Some(place),
        ([], _, [_, _]) => Some(1),
        ([], [], [inputs @ .., last]) => stands_apart(last, inputs, records).then_some(inputs.len()),
        _ => None,
    }
}

/// Whether the last column differs from the others, by its name or by what it holds.
fn stands_apart(last: &Column<'_>, others: &[Column<'_>], records: &[Record]) -> bool {
    let is_variable = |column: &Column<'_>| {
        column.name.chars().count() == 1 || column.meaning == Some(Meaning::Input) && column.name.len() > 5
    };
    let is_truth = |record: &Record| cells::is_truth(record.cell(last.at));
    let is_only_number = |record: &Record| {
        cells::is_number(record.cell(last.at)) && others.iter().all(|other| scan::is_enclosed(record.cell(other.at)))
    };
    others.iter().all(is_variable) && !is_variable(last)
        || records.iter().all(is_truth)
        || records.iter().all(is_only_number)
}
