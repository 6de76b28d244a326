//! Cases that only line breaks mark: lines that alternate, a group of lines each, or two groups each.

use itertools::Itertools;

use crate::pasted::block::{self, Block, Holds, Line, is_board};
use crate::pasted::scan::{self, Gap};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::{aside, cells, table};
use crate::text::Flaw;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let groups = block::groups(&block.joined).into_iter().map(aside::below_titles);
    let mut groups = groups.filter(|group| group.iter().any(aside::may_be_data) || is_board(group)).collect_vec();
    if matches!(groups[..], [[intro], [_, _, ..], _, ..] if aside::is_wordy(&intro.text)) {
        groups.remove(0);
    }
    // A header of columns says that results stand beside their inputs, and not below them.
    if groups.iter().any(|group| table::is_header(&scan::split(&group[0].text, Gap::Wide))) {
        return Ok(None);
    }
    let is_header = |group: &[Line]| table::is_header(&group.iter().map(|line| &line.text).collect_vec());
    let header = if groups.first().is_some_and(|first| is_header(first)) { groups.remove(0) } else { &[] };
    let sheet = if groups.len() < 2 || groups.iter().all(|group| group.len() == 1) {
        alternating(&groups.concat().into_iter().filter(aside::may_be_data).collect_vec())
    } else {
        match (one_each(&groups, block.holds), two_each(&groups, block.holds)) {
            (Some(_), Some(_)) => {
                let cause = "each group of lines may be a case, or half of one; put `->` on a line before each result";
                return Err(Flaw::new(groups[0][0].number, cause));
            }
            (one, two) => one.or(two),
        }
    };
    Ok(sheet.map(|sheet| Sheet { skipped: header.iter().map(|line| (line.number, "the header")).collect(), ..sheet }))
}

/// What a line looks like. Inputs and results can be told apart where theirs differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Truth,
    Number,
    Quoted,
    /// By how many brackets open it.
    Bracketed(usize),
    SeveralValues,
    Bare,
}

fn look(line: &Line) -> Look {
    match cells::before_note(&line.text) {
        text if cells::is_truth(text) => Look::Truth,
        text if cells::is_number(text) => Look::Number,
        text if cells::is_literal(text) && text.starts_with(['[', '(', '{']) => {
            Look::Bracketed(text.chars().take_while(|found| "[({".contains(*found)).count())
        }
        text if cells::is_literal(text) && scan::is_enclosed(text) => Look::Quoted,
        text if cells::is_value(text) && text.contains([' ', ',']) => Look::SeveralValues,
        _ => Look::Bare,
    }
}

fn row((input, output): (&[Line], &[Line])) -> RawCase {
    RawCase::new(input[0].number..=output[output.len() - 1].last, block::text_of(input), block::text_of(output))
}

/// Unless inputs and results look different, the lines could as well be inputs alone.
fn alternating(lines: &[Line]) -> Option<Sheet> {
    let [inputs, outputs] = [0, 1].map(|start| lines.iter().skip(start).step_by(2).map(look).counts());
    let count = |looks: &std::collections::HashMap<Look, usize>, look: Look| looks.get(&look).copied().unwrap_or(0);
    let cases = lines.len() / 2;
    // A list without brackets looks like a number when it has one item.
    let numbers = [&inputs, &outputs].map(|looks| count(looks, Look::Number));
    let is_one_sided = numbers.contains(&cases) && numbers.iter().any(|&numbers| numbers * 3 <= cases);
    let is_told = is_one_sided || !inputs.keys().any(|look| outputs.contains_key(look));
    let are_cases = cases > 1 && lines.len().is_multiple_of(2) && is_told && count(&inputs, Look::Truth) < cases;
    are_cases.then(|| Sheet::new("alternating lines", lines.chunks(2).map(|pair| row(pair.split_at(1))).collect()))
}

/// A group is a case. Its first line is the input, or its last is the result.
fn one_each(groups: &[&[Line]], holds: Holds) -> Option<Sheet> {
    let sheet = |input_length: fn(&[Line]) -> usize| {
        Some(Sheet::new(
            "groups of lines",
            groups.iter().map(|group| row(group.split_at(input_length(group)))).collect(),
        ))
    };
    if groups.iter().any(|group| group.len() < 2) {
        return None;
    }
    if groups.iter().all(|group| group.len() == 2) {
        let is_marks = |text: &str| holds == Holds::Boards || !aside::is_prose(text) && !scan::is_enclosed(text);
        let may_be_boards = groups.iter().all(|group| is_board(group) && is_marks(&group[0].text));
        return if may_be_boards { None } else { sheet(|_| 1) };
    }
    let is_even = groups.iter().map(|group| group.len()).all_equal();
    let first_stands_apart = groups.iter().all(|group| stands_apart(group.split_first()));
    let last_stands_apart = groups.iter().all(|group| stands_apart(group.split_last()));
    let is_short = |group: &&[Line]| scan::split(&group[0].text, Gap::Space).len() < 4;
    match (first_stands_apart, last_stands_apart) {
        (true, false) if is_even && groups.iter().all(|group| is_matrix(&group[1..])) => None,
        _ if is_even && are_arguments(groups) => sheet(|group| group.len() - 1),
        (false, true) => sheet(|group| group.len() - 1),
        (true, true) if is_even => sheet(|group| group.len() - 1),
        (true, false) if groups.iter().all(is_short) => sheet(|_| 1),
        _ => None,
    }
}

/// Whether a line is a value, and unlike the rest of its group.
fn stands_apart(parts: Option<(&Line, &[Line])>) -> bool {
    parts.is_some_and(|(one, rest)| {
        let is_narrower = look(one) == Look::Number && is_board(rest) && rest[0].text.len() != one.text.len();
        look(one) != Look::Bare && (rest.len() == 1 || is_narrower || rest.iter().any(|other| look(other) != look(one)))
    })
}

/// Rows of as many values each.
fn is_matrix(lines: &[Line]) -> bool {
    let width = |line: &Line| line.text.split([' ', ',']).filter(|item| !item.is_empty()).count();
    lines.iter().all(|line| matches!(look(line), Look::Bracketed(_) | Look::SeveralValues))
        && lines.iter().map(width).all_equal()
}

/// A few literals in each group, which are not the rows of one value.
fn are_arguments(groups: &[&[Line]]) -> bool {
    let is_literal = |line: &Line| !matches!(look(line), Look::Bare | Look::SeveralValues);
    groups.iter().all(|group| group.len() <= 4 && group.iter().all(is_literal))
        && !groups.iter().all(|group| is_board(group) || is_matrix(group))
}

/// A group is an input, and the next is its result.
fn two_each(groups: &[&[Line]], holds: Holds) -> Option<Sheet> {
    let pairs = groups.len().is_multiple_of(2).then(|| groups.iter().copied().tuples::<(_, _)>().collect_vec())?;
    let is_value = |group: &[Line]| matches!(group, [line] if look(line) != Look::Bare);
    let is_marks = |group: &[Line]| {
        (group.len() == 1 || is_board(group))
            && !group.iter().any(|line| aside::is_wordy(&line.text) || scan::is_enclosed(&line.text))
    };
    let size = |group: &[Line]| (group.len(), group[0].text.len());
    // Boards of one size could all be inputs, but not when the sizes change two by two.
    let are_twins = pairs.iter().all(|(input, output)| is_marks(input) && size(input) == size(output))
        && (holds == Holds::Boards || !pairs.iter().map(|(input, _)| input.len()).all_equal());
    let one_side_is_values =
        pairs.iter().all(|(input, _)| is_value(input)) || pairs.iter().all(|(_, output)| is_value(output));
    let is_told = one_side_is_values && (pairs.len() > 1 || holds == Holds::Boards);
    (are_twins || is_told).then(|| Sheet::new("alternating groups of lines", pairs.into_iter().map(row).collect()))
}
