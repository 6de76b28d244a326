//! Telling a header from a case.

use itertools::Itertools;

use super::{Flaw, Line, Meaning, TableRow, aside, cells, scan, words};

/// Removes the header and its repeats, and returns them.
pub(super) fn take(records: &mut Vec<TableRow>, lines: &[Line]) -> Result<Vec<TableRow>, Flaw> {
    let first = &records[0];
    let truth = |name: &String| words::truth(name).filter(|_| words::names_only_a_truth(name));
    let has_truth = |record: &TableRow| words::truth(record.cell(1)).is_some();
    if first.cells.iter().filter_map(truth).unique().count() == 2 && !records[1..].iter().any(has_truth) {
        return Err(first.flaw("truthy and falsy cases stand side by side; put one list below the other"));
    }
    let is_underlined =
        aside::is_underlined(lines, *first.lines.end()) && !first.cells.iter().any(|cell| cells::is_value(cell));
    let is_headed = is_underlined || is_header(&first.cells) || has_names_over_values(records);
    let names = first.cells.clone();
    let headers = records.extract_if(.., |record| is_headed && record.cells == names).collect();
    let is_other =
        |record: &&TableRow| record.cells.iter().all(|name| meaning(name).is_some()) && is_header(&record.cells);
    let other = records.iter().find(is_other);
    other.map_or(Ok(headers), |other| Err(other.flaw("a new header starts here; read each table on its own")))
}

/// `a(n)` or `C(n, k)`.
pub(in crate::pasted) fn is_formula(name: &str) -> bool {
    let is_variable = |name: &str| name.trim().len() == 1 && name.contains(char::is_alphabetic);
    name.trim().strip_suffix(')').and_then(|name| name.split_once('(')).is_some_and(|(function, variables)| {
        !function.is_empty() && function.chars().all(char::is_alphanumeric) && variables.split(',').all(is_variable)
    })
}

/// What a column holds, by its name.
pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let mentions = |meaning| words::mentions(name, meaning);
    match words::meaning(name) {
        // One letter is a variable here.
        Some(_) if name.trim().len() == 1 => None,
        None if matches!(name.trim(), "#" | "No." | "no.") => Some(Meaning::Title),
        None if mentions(Meaning::Output) && !mentions(Meaning::Input) => Some(Meaning::Output),
        meaning => meaning,
    }
}

/// Whether the words alone show that cells are a header.
pub(in crate::pasted) fn is_header(cells: &[impl AsRef<str>]) -> bool {
    let names = cells.iter().map(|cell| cell.as_ref().trim()).collect_vec();
    let [first, .., last] = names[..] else { return false };
    let is_named = |name: &&str| words::meaning(name).is_some() && words::meaning(first) == Some(Meaning::Input);
    // Quotes make a value, except in `"input" -> "output"`.
    let is_value = |name: &str| cells::starts_with_value(name) && !is_named(&name);
    if names.iter().any(|name| name.contains('\n') || is_value(name)) {
        return false;
    }
    let is_output = |name: &str| name.len() > 1 && words::meaning(name) == Some(Meaning::Output);
    let has_input =
        names.iter().any(|name| words::meaning(name) == Some(Meaning::Input) || words::mentions(name, Meaning::Input));
    let is_variables = |name: &&str| !name.contains('(') && words::of(name).iter().all(|word| word.len() == 1);
    names[1..].iter().any(|name| is_output(name) != is_output(first) && (has_input || is_output(name)))
        || has_input && names[1..].iter().any(|name| words::mentions(name, Meaning::Output))
        || is_formula(last) && names[..names.len() - 1].iter().all(is_variables)
}

/// Words, perhaps in brackets or numbered, such as `[list], n` or `String 2`.
fn is_name(cell: &str) -> bool {
    let has_value = scan::split(cell, scan::COMMA).into_iter().any(cells::is_value);
    let is_plain = cell.chars().all(|found| found.is_alphanumeric() || " ,._-/#:()[]<>".contains(found));
    cell.trim_start_matches(['(', '[', '<', '#', ' ']).starts_with(char::is_alphabetic) && is_plain && !has_value
}

/// A header of unknown words shows by the values below it, by what it says, or by its capitals.
pub(in crate::pasted) fn has_names_over_values(records: &[TableRow]) -> bool {
    let [first, others @ ..] = records else { return false };
    let over_values = |&at: &usize| {
        let below = || others.iter().map(|other| other.cell(at));
        is_name(first.cell(at)) && below().all(cells::starts_with_value) && !below().all(words::is_empty)
    };
    let named = (0..first.cells.len()).filter(over_values).collect_vec();
    let is_known =
        |name: &String| name.len() > 2 && (words::has(words::THING, &name.to_lowercase()) || meaning(name).is_some());
    let are_names = first.cells.iter().all(|cell| is_name(cell) && !words::is_no_result(cell));
    let are_capitalised = first.cells.iter().all(|name| name.split([' ', '(']).next().is_some_and(aside::is_name));
    let is_input = words::meaning(first.cell(0)) == Some(Meaning::Input);
    let is_marked = are_capitalised || is_input;
    match named[..] {
        _ if others.is_empty() => false,
        [] => are_names && (are_capitalised && is_input || first.cells.iter().all(is_known)),
        // Over inputs that are values, a name is no case. A word among results may be one.
        [0, ..] => are_names || others.len() > 1 && !first.cells.iter().any(|cell| cells::is_value(cell)),
        [at] => is_known(&first.cells[at]) || are_names && (is_marked || first.cells.iter().any(is_known)),
        _ => are_names,
    }
}
