//! Which columns hold the inputs, the result, and notes.

use itertools::Itertools;

use super::header::{is_formula, meaning};
use super::{Choices, Doubt, Flaw, Liberty, Meaning, TableRow, cells, words};

/// Of one table among several side by side.
const MOST_COLUMNS: usize = 6;

/// At least one of each.
pub(super) struct CaseColumns {
    pub(super) inputs: Vec<usize>,
    pub(super) results: Vec<usize>,
}

/// The columns of each case in a row. There are several where the header repeats itself.
pub(super) fn of(header: Option<&TableRow>, records: &[TableRow], choices: &Choices) -> Result<Vec<CaseColumns>, Flaw> {
    let top = header.unwrap_or(&records[0]);
    let width = top.cells.len();
    let names = (0..width).map(|at| header.map_or("", |header| header.cell(at))).collect_vec();
    let period = header.and_then(|header| period(&header.cells)).unwrap_or(width);
    let means = |at: usize, meant: Meaning| meaning(names[at]) == Some(meant);
    let has_input = (0..period).any(|at| means(at, Meaning::Input));
    let is_aside = |at: usize| {
        let is_sign = !names[at].contains(char::is_alphanumeric) && records.iter().all(|row| row.cell(at) == names[at]);
        means(at, Meaning::Note) || means(at, Meaning::Title) && (has_input || counts_up(at, records)) || is_sign
    };
    let columns = (0..period).filter(|&at| period == 2 || !is_aside(at)).collect_vec();
    let mut results = columns.iter().copied().filter(|&at| means(at, Meaning::Output)).collect_vec();
    if results.is_empty() {
        results.extend(columns.iter().skip(1).filter(|&&at| is_formula(names[at])));
    }
    let mut inputs = columns.iter().copied().filter(|at| !results.contains(at)).collect_vec();
    let is_doubted = |doubt: Doubt| columns.len() > 2 && choices.takes(doubt);
    let has_notes = || is_doubted(Doubt::Loose(Liberty::NoteColumns));
    // After the result, another name is a note. After a column that is all of the input, it may be.
    let may_be_step = |at: usize| words::of(names[columns[0]]) == ["input"] && names[at].len() > 2;
    let is_step =
        |at: usize| words::has_any(words::STEP, names[at]) || may_be_step(at) && is_doubted(Doubt::MiddleColumns);
    if let Some(&result) = results.first() {
        let first = inputs.first().copied().unwrap_or(0);
        let is_note = |at: usize| at > result && result > first || is_step(at);
        inputs.retain(|&at| at == first || means(at, Meaning::Input) || !is_note(at));
        results.truncate(if results.len() > 1 && has_notes() { 1 } else { width });
    } else if let [_, .., last] = &columns[..] {
        // One name for the result, or results that are truths or missing, leave no doubt.
        let is_variable = |&at: &usize| names[at].chars().count() == 1 || means(at, Meaning::Input);
        let is_plain = columns.iter().rev().skip(1).all(is_variable) && !is_variable(last)
            || records.iter().all(|record| cells::is_truth(record.cell(*last)))
            || records.iter().all(|record| record.cell(*last).is_empty());
        let is_taken = |doubt: Doubt| !is_plain && is_doubted(doubt);
        if header.is_some() && is_taken(Doubt::Loose(Liberty::ResultsFirst)) {
            results.push(inputs.remove(0));
        } else {
            results = inputs.split_off(if is_taken(Doubt::MiddleColumns) { 1 } else { columns.len() - 1 });
            if !is_plain && has_notes() {
                results = inputs.split_off(inputs.len().max(2) - 1);
            }
            inputs.truncate(if is_taken(Doubt::Loose(Liberty::Working)) { 1 } else { width });
        }
    }
    if inputs.is_empty() || results.is_empty() {
        return Err(top.flaw("no column is clearly the input, and another the result; name them `Input` and `Output`"));
    }
    let shifted = |columns: &[usize], by: usize| columns.iter().map(|at| at + by).collect();
    let case = |by: usize| CaseColumns { inputs: shifted(&inputs, by), results: shifted(&results, by) };
    Ok((0..width).step_by(period).map(case).collect())
}

/// After how many names a header repeats itself.
pub(in crate::pasted) fn period(names: &[String]) -> Option<usize> {
    (2..=(names.len() / 2).min(MOST_COLUMNS)).find(|&period| names.chunks(period).all_equal())
}

fn counts_up(at: usize, records: &[TableRow]) -> bool {
    records.iter().zip(1..).all(|(record, number)| record.cell(at).trim_matches(['#', '.']) == number.to_string())
}
