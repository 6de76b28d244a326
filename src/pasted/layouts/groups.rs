//! Cases that only line breaks mark: lines that alternate, a group of lines each, or two groups each.

use itertools::Itertools;

use super::block::is_board;
use super::{Block, Cut, Doubt, Gap, Line, RawCase, Sheet, Skip, Wanted, aside, block, cells, scan, table};

pub(super) const GROUPS: &str = "with each result below its input";

pub(super) fn read(block: &Block) -> Cut {
    let groups = block::groups(&block.joined).into_iter().map(aside::below_titles);
    let mut groups = groups.filter(|group| group.iter().any(aside::may_be_data) || is_board(group)).collect_vec();
    // A header of columns says that results stand beside their inputs, and not below them.
    if groups.is_empty() || groups.iter().any(|group| table::is_header(&scan::split(&group[0].text, Gap::Wide))) {
        return Ok(None);
    }
    let is_headed = table::is_header(&groups[0].iter().map(|line| &line.text).collect_vec());
    let header = if is_headed { groups.remove(0) } else { &[] };
    let rows = if groups.len() < 2 || groups.iter().all(|group| group.len() == 1) {
        alternating(&groups.concat().into_iter().filter(aside::may_be_data).collect_vec())
    } else {
        block.choices.either(Doubt::Halves, one_each(&groups, block), two_each(&groups, block.wanted))
    };
    let skipped = header.iter().map(|line| (line.number, Skip::Header)).collect();
    Ok(rows.map(|rows| Sheet { skipped, ..Sheet::new(GROUPS, rows) }))
}

/// Inputs and results can be told apart where their looks differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Truth,
    Number,
    /// In quotes, or after so many opening brackets.
    Enclosed(usize),
    SeveralValues,
    Named,
    Words,
    Marks,
}

fn look(line: &Line) -> Look {
    match cells::before_note(&line.text) {
        text if cells::is_truth(text) => Look::Truth,
        text if cells::is_number(text) => Look::Number,
        text if cells::is_literal(text) => Look::Enclosed(text.chars().take_while(|&at| "[({".contains(at)).count()),
        text if cells::is_value(text) && text.contains([' ', ',']) => Look::SeveralValues,
        text if cells::is_named(text) => Look::Named,
        text if text.contains(char::is_alphanumeric) => Look::Words,
        _ => Look::Marks,
    }
}

fn row((input, output): (&[Line], &[Line])) -> RawCase {
    RawCase::new(input[0].number..=output[output.len() - 1].last, block::text_of(input), block::text_of(output))
}

/// Unless inputs and results look different, the lines could as well be inputs alone.
fn alternating(lines: &[Line]) -> Option<Vec<RawCase>> {
    let [inputs, outputs] = [0, 1].map(|start| lines.iter().skip(start).step_by(2).map(look).counts());
    let cases = lines.len() / 2;
    // A list without brackets looks like a number when it has one item.
    let numbers = [&inputs, &outputs].map(|looks| looks.get(&Look::Number).copied().unwrap_or(0));
    let is_one_sided = numbers.contains(&cases) && numbers.iter().any(|&numbers| numbers * 3 <= cases);
    let is_told = is_one_sided || !inputs.keys().any(|look| outputs.contains_key(look));
    let are_cases = cases > 1 && lines.len().is_multiple_of(2) && is_told && inputs.get(&Look::Truth) != Some(&cases);
    are_cases.then(|| lines.chunks(2).map(|pair| row(pair.split_at(1))).collect())
}

/// A group is a case. Its last line is the result, or its first is the input.
fn one_each(groups: &[&[Line]], block: &Block) -> Option<Vec<RawCase>> {
    let all = |holds: &dyn Fn(&[Line]) -> bool| groups.iter().all(|group| group.len() > 1 && holds(group));
    let cut =
        |inputs: fn(usize) -> usize| groups.iter().map(|lines| row(lines.split_at(inputs(lines.len())))).collect();
    if all(&|group| group.len() == 2) {
        // Two rows of one width may be a board, unless they are words or lists.
        let is_row = |text: &str| !aside::is_prose(text) && !scan::is_enclosed(text) && !text.contains([' ', ',']);
        let may_be_boards = all(&|group| is_board(group) && (block.wanted == Wanted::Texts || is_row(&group[0].text)));
        return (!may_be_boards).then(|| cut(|_| 1));
    }
    let is_literal = |line: &Line| matches!(look(line), Look::Truth | Look::Number | Look::Enclosed(_));
    let is_even = all(&|group| group.len() == groups[0].len() && group.len() <= 4 && group.iter().all(is_literal));
    let are_rows = all(&|group| group.iter().map(look).all_equal_value().is_ok_and(|look| look != Look::Number));
    let is_last = is_even && !are_rows && !all(&is_board) || all(&|group| stands_apart(group.split_last()));
    let is_first = all(&|group| stands_apart(group.split_first()));
    block.choices.either(Doubt::Ends, is_last.then(|| cut(|lines| lines - 1)), is_first.then(|| cut(|_| 1)))
}

/// Whether a line is unlike the rest of its group, and a value or the only one with words.
fn stands_apart(parts: Option<(&Line, &[Line])>) -> bool {
    parts.is_some_and(|(one, rest)| match look(one) {
        Look::Marks => false,
        _ if is_board(rest) && rest[0].text.len() != one.text.len() => true,
        Look::Words if aside::is_wordy(&one.text) && !one.text.contains(char::is_numeric) => false,
        Look::Words => rest.iter().all(|other| look(other) != Look::Words) && look(&rest[0]) == Look::Marks,
        own => rest.len() == 1 || rest.iter().any(|other| look(other) != own),
    })
}

/// A group is an input, and the next is its result.
fn two_each(groups: &[&[Line]], wanted: Wanted) -> Option<Vec<RawCase>> {
    let pairs = groups.len().is_multiple_of(2).then(|| groups.iter().copied().tuples::<(_, _)>().collect_vec())?;
    let is_marks = |line: &Line| !aside::is_wordy(&line.text) && !scan::is_enclosed(&line.text);
    let size = |group: &[Line]| (group.len(), group[0].text.len());
    // Boards of one size could all be inputs, but not when the sizes change two by two.
    let are_twins = pairs.iter().all(|(input, output)| size(input) == size(output) && input.iter().all(is_marks))
        && (wanted == Wanted::Texts || !pairs.iter().map(|(input, _)| input.len()).all_equal());
    let is_one_sided = pairs.iter().all(|pair| pair.0.len() == 1) || pairs.iter().all(|pair| pair.1.len() == 1);
    let is_told = is_one_sided && (pairs.len() > 1 || wanted == Wanted::Texts);
    (are_twins || is_told).then(|| pairs.into_iter().map(row).collect())
}
