//! Telling a header from a case.

use itertools::Itertools;

use super::Record;
use crate::pasted::cells;
use crate::pasted::scan::{self, COMMA};
use crate::pasted::words::{self, Meaning};
use crate::text::Flaw;

/// Removes the header and its repeats, and returns them.
pub(super) fn take(records: &mut Vec<Record>, underlined: Option<usize>) -> Result<Vec<Record>, Flaw> {
    let first = &records[0];
    let truths =
        first.cells.iter().filter(|name| words::names_only_a_truth(name)).filter_map(|name| words::truth(name));
    if truths.unique().count() == 2 && !records[1..].iter().any(|record| words::truth(record.cell(1)).is_some()) {
        return Err(first.flaw("truthy and falsy cases stand side by side; put one list below the other"));
    }
    let is_underlined =
        underlined == Some(*first.lines.start()) && !first.cells.iter().any(|cell| cells::is_value(cell));
    let mut headers = Vec::new();
    if is_underlined || is_header(&first.cells) || has_names_over_values(records) {
        headers.push(records.remove(0));
    } else if may_be_names(records) {
        return Err(first.flaw("this may be a header or a case; put `# ` before a header, or quotes around texts"));
    }
    let meanings = |record: &Record| record.cells.iter().map(|name| meaning(name)).collect_vec();
    let is_repeat = |record: &mut Record| {
        headers.first().is_some_and(|header| header.cells == record.cells)
            || record.cells.iter().all(|name| meaning(name).is_some()) && is_header(&record.cells)
    };
    let repeats = records.extract_if(.., is_repeat).collect_vec();
    if let Some(other) = repeats.iter().find(|repeat| headers.first().map(meanings) != Some(meanings(repeat))) {
        return Err(other.flaw("a new header starts here; read each table on its own"));
    }
    headers.extend(repeats);
    Ok(headers)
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
    match words::meaning(name) {
        // One letter is a variable here.
        Some(_) if name.trim().len() == 1 => None,
        None if matches!(name.trim(), "#" | "No." | "no.") => Some(Meaning::Title),
        None if words::mentions(name, Meaning::Output) && !words::mentions(name, Meaning::Input) => {
            Some(Meaning::Output)
        }
        meaning => meaning,
    }
}

/// Whether the words alone show that cells are a header.
pub(in crate::pasted) fn is_header(cells: &[impl AsRef<str>]) -> bool {
    let names = cells.iter().map(|cell| cell.as_ref().trim()).collect_vec();
    let [first, .., last] = names[..] else { return false };
    let is_named = |name: &&str| words::meaning(name).is_some() && words::meaning(first) == Some(Meaning::Input);
    // Quotes make a value, except in `"input" -> "output"`.
    if names.iter().any(|name| name.contains('\n') || cells::starts_with_value(name) && !is_named(name)) {
        return false;
    }
    let is_output = |name: &str| name.len() > 1 && words::meaning(name) == Some(Meaning::Output);
    let has_input =
        names.iter().any(|name| words::meaning(name) == Some(Meaning::Input) || words::mentions(name, Meaning::Input));
    let is_variables = |name: &&str| !name.contains('(') && words::of(name).iter().all(|word| word.len() == 1);
    names[1..].iter().any(|name| is_output(name) != is_output(first) && (has_input || is_output(name)))
        || has_input && names[1..].iter().any(|name| words::mentions(name, Meaning::Output))
        || is_formula(last) && names[..names.len() - 1].iter().all(is_variables)
        || words::are_before_and_after(first, last)
}

/// Words, perhaps in brackets or numbered, such as `[list], n` or `String 2`.
fn is_name(cell: &str) -> bool {
    let has_value = scan::split(cell, COMMA).into_iter().any(cells::is_value);
    let is_plain = cell.chars().all(|found| found.is_alphanumeric() || " ,_-/#:()[]<>".contains(found));
    cell.trim_start_matches(['(', '[', '<', '#', ' ']).starts_with(char::is_alphabetic) && is_plain && !has_value
}

/// How many columns have a name at the top and only values below.
fn named_columns_of_values(first: &Record, others: &[Record]) -> usize {
    let holds_values = |at: &usize| {
        others.iter().all(|other| cells::starts_with_value(other.cell(*at)))
            && !others.iter().all(|other| words::is_empty(other.cell(*at)))
    };
    let are_names = first.cells.iter().all(|cell| is_name(cell) && !words::is_no_result(cell));
    (0..first.cells.len()).filter(|at| are_names && holds_values(at)).count()
}

fn has_names_over_values(records: &[Record]) -> bool {
    let [first, others @ ..] = records else { return false };
    let are_capitalised = first.cells.iter().all(|name| is_name(name) && is_capitalised(name));
    let is_input = words::meaning(first.cell(0)) == Some(Meaning::Input);
    match named_columns_of_values(first, others) {
        0 => are_capitalised && is_input && !others.is_empty(),
        1 => are_capitalised || is_input || first.cells.iter().any(|name| words::is_thing(name)),
        _ => true,
    }
}

/// Over columns of text, names show only by what they say or by their capitals.
fn may_be_names(records: &[Record]) -> bool {
    let [first, others @ ..] = records else { return false };
    let (input, last) = (first.cell(0), first.cells.len() - 1);
    let is_usual = input.len() > 2 && (words::is_thing(input) || meaning(input) == Some(Meaning::Input));
    let has_capitals = |at: usize| others.iter().any(|other| is_capitalised(other.cell(at)));
    let stands_out = others.len() > 1
        && first.cells.iter().all(|name| is_name(name) && is_capitalised(name))
        && !(0..=last).all(has_capitals)
        && input.len() != first.cell(last).len();
    let ends_over_values = is_name(first.cell(last))
        && (words::is_thing(first.cell(last)) || is_name(input))
        && others.iter().all(|other| cells::is_value(other.cell(last)));
    let has_literal = first.cells.iter().any(|cell| cells::is_literal(cell));
    !others.is_empty() && ends_over_values
        || !has_literal && (is_usual || stands_out || named_columns_of_values(first, others) > 0)
}

fn is_capitalised(name: &str) -> bool {
    let mut letters = name.chars();
    let is_small = |letter: char| letter.is_lowercase() || " ()".contains(letter);
    letters.next().is_some_and(char::is_uppercase)
        && name.len() > 2
        && letters.take_while(|&letter| letter != ' ').all(is_small)
}
