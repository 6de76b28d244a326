//! Columns set apart by tabs or spaces, perhaps under a header and a rule.

use itertools::Itertools;

use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::table::{self, Record};
use crate::pasted::{aside, cells};
use crate::text::{Flaw, count};

/// Signs that part columns only if they part the header too.
const SIGNS: [Gap; 3] = [COMMA, Gap::Sign(";"), Gap::Sign(" / ")];
const MOST_COLUMNS: usize = 20;

/// The lines that may be rows of a table.
pub(super) struct Rows {
    pub(super) lines: Vec<Line>,
    /// The first row's line, if a rule is below it.
    pub(super) underlined: Option<usize>,
}

impl Rows {
    pub(super) fn new(block: &Block, split: fn(&str) -> Vec<&str>) -> Rows {
        let first_width = block.joined.iter().find(|line| aside::may_be_data(line)).map(|line| split(&line.text).len());
        let mut lines = Vec::new();
        for line in &block.joined {
            if aside::may_be_data(line) {
                lines.push(line.clone());
            } else if lines.is_empty() && !line.text.ends_with("):") && table::is_header(&split(&line.text)) {
                // Before a header, `#` names a column of numbers or starts a comment.
                let names = line.text.trim_start().trim_start_matches(['#', '/']);
                let is_column = split(&line.text)[0] == "#" && first_width == Some(split(&line.text).len());
                lines.push(if is_column {
                    line.clone()
                } else {
                    line.with(&(" ".repeat(line.text.len() - names.len()) + names))
                });
            }
        }
        let is_underlined = |line: &&Line| aside::is_underlined(&block.lines, line);
        let underlined =
            lines.iter().find(|line| split(&line.text).len() > 1).filter(is_underlined).map(|line| line.number);
        Rows { lines, underlined }
    }
}

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let Rows { lines, underlined } = Rows::new(block, names);
    let lines = lines.into_iter().coalesce(unwrapped).collect_vec();
    let is_header = |line: &Line| table::is_header(&names(&line.text)) || underlined == Some(line.number);
    let start = lines.iter().take_while(|line| !is_header(line) && is_sentence(&line.text)).count();
    let [first, others @ ..] = &lines[start..] else { return Ok(None) };
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && !cells::is_value(name);
    let has_names_over_values = is_wide(&first.text)
        && names(&first.text).iter().all(is_name)
        && others.iter().all(|line| cells::is_value(scan::without_comment(&line.text)));
    let records = match is_header(first) || has_names_over_values {
        true => Some(under_header(first, others)?),
        false => without_header(&lines[start..]),
    };
    records.map(|records| sheet("columns", records, underlined)).transpose()
}

/// A cell that runs over several lines leaves blanks beside it, which would be read as empty values.
pub(super) fn sheet(layout: &'static str, records: Vec<Record>, underlined: Option<usize>) -> Result<Sheet, Flaw> {
    let sheet = table::sheet(layout, records, underlined)?;
    let without_input = sheet.rows.iter().filter(|row| row.inputs.iter().all(String::is_empty)).nth(1);
    let without_output = sheet.rows.iter().filter(|row| row.output.is_empty()).nth(1);
    let is_hanging =
        |(above, row): &(&RawCase, &RawCase)| row.inputs[0].is_empty() && cells::is_number(&above.inputs[0]);
    let hanging = sheet.rows.iter().tuple_windows().find(is_hanging).map(|(_, row)| row);
    if let Some(row) = without_input.or(without_output).or(hanging) {
        let advice = "write `\"\"` or `[]`, or keep each case on one line";
        return Err(Flaw::new(
            *row.lines.start(),
            format!("a blank cell may be empty, or continue the one above; {advice}"),
        ));
    }
    Ok(sheet)
}

/// A long input pushes its result onto the next line, far to the right.
fn unwrapped(line: Line, next: Line) -> Result<Line, (Line, Line)> {
    let is_long_input = scan::is_enclosed(&line.text) && !is_wide(&line.text) && cells::is_value(&line.text);
    let is_pushed = scan::indent(&next.text) > scan::indent(&line.text) + 4 && cells::starts_with_value(&next.text);
    match is_long_input && is_pushed && next.number == line.last + 1 {
        true => Ok(Line { last: next.last, text: line.text + &next.text, ..line }),
        false => Err((line, next)),
    }
}

fn is_wide(text: &str) -> bool {
    scan::split(text, Gap::Wide).len() > 1
}

pub(super) fn is_sentence(text: &str) -> bool {
    aside::is_prose(text) && aside::is_wordy(text) && !is_wide(text)
}

/// The cells of a header, which single spaces may part.
fn names(text: &str) -> Vec<&str> {
    let text = scan::without_comment(text);
    let parted = [Gap::Wide].into_iter().chain(SIGNS).map(|gap| scan::split(text, gap)).find(|names| names.len() > 1);
    let words = scan::split(text, Gap::Space);
    let links = ["the", "and", "is", "are", "of", "expected", "sample", "example"];
    let is_phrase = words.len() > 4 || words.iter().any(|word| links.contains(&word.to_lowercase().as_str()));
    parted.unwrap_or(if is_phrase { vec![text] } else { words })
}

fn under_header(header: &Line, lines: &[Line]) -> Result<Vec<Record>, Flaw> {
    // In `n k   result`, each variable has a column, however the numbers below are aligned.
    let words = scan::split(scan::without_comment(&header.text), Gap::Space);
    let has_a_value_a_word = |line: &Line| {
        let cells = scan::split(scan::without_comment(&line.text), Gap::Space);
        cells.len() == words.len() && cells.into_iter().all(cells::is_literal)
    };
    let are_variables = words.iter().rev().skip(1).all(|word| word.len() < 3);
    let names = if are_variables && lines.iter().all(has_a_value_a_word) { words } else { names(&header.text) };
    let sign = SIGNS.into_iter().find(|&sign| scan::split(&header.text, sign) == names);
    let starts = starts_of(&names, &header.text);
    let mut records = vec![Record::new(header.span(), &names)];
    for line in lines {
        let text = scan::without_comment(&line.text);
        let fitting = |gap: Gap| Some(scan::split(text, gap)).filter(|cells| cells.len() == names.len());
        if is_sentence(text)
            && !text.contains(|found: char| found.is_ascii_digit())
            && fitting(sign.unwrap_or(Gap::Space)).is_none()
        {
            continue;
        }
        let after_tab = || {
            text.strip_prefix('\t')
                .filter(|_| header.text.contains('\t') && starts.len() == 1)
                .map(|cell| vec!["", cell])
        };
        let by_spaces = || {
            let cells = fitting(Gap::Wide)
                .or_else(after_tab)
                .or_else(|| aligned(text, &starts))
                .or_else(|| fitting(Gap::Space));
            cells.or_else(|| give_or_take_a_note(text, names.len()))
        };
        let Some(cells) = sign.map_or_else(by_spaces, fitting) else {
            let (text, columns) = (scan::excerpt(text), count(names.len(), "column"));
            let cause = format!("{text} does not fall into the header's {columns}; put `->` before each result");
            return Err(Flaw::new(line.number, cause));
        };
        records.push(Record::new(line.span(), &cells));
    }
    Ok(records)
}

/// The screen column of each name after the first.
fn starts_of(names: &[&str], header: &str) -> Vec<usize> {
    let mut end = 0;
    let start = |name: &&str| {
        let start = end + header[end..].find(name).unwrap_or(0);
        end = start + name.len();
        scan::width(&header[..start])
    };
    names.iter().take(MOST_COLUMNS).map(start).skip(1).collect()
}

/// The cells that start right below the header's names, though some may be blank.
fn aligned<'a>(text: &'a str, starts: &[usize]) -> Option<Vec<&'a str>> {
    let cuts = starts.iter().map(|&column| scan::cut(text, column).0.len()).collect_vec();
    let is_edge =
        |&at: &usize| at == text.len() || text[..at].ends_with([' ', '\t']) && !text[at..].starts_with([' ', '\t']);
    let cells = scan::around(text, &cuts.iter().map(|&at| at..at).collect_vec());
    let is_whole = |cell: &&str| scan::balance(&scan::marks(cell)) == 0 && cell.matches('"').count().is_multiple_of(2);
    let is_all_in_first = cells[1..].iter().all(|cell| cell.is_empty()) && !cells::is_literal(cells[0]);
    (cuts.iter().all(is_edge) && cells.iter().all(is_whole) && !text.contains('\n') && !is_all_in_first)
        .then_some(cells)
}

/// A row that lacks its last cells, or has one more that is a remark.
fn give_or_take_a_note(text: &str, width: usize) -> Option<Vec<&str>> {
    match &scan::split(text, Gap::Wide)[..] {
        cells @ [_, _, ..] if cells.len() < width => Some(cells.to_vec()),
        [cells @ .., note] if cells.len() == width && is_note(note, cells[width - 1]) => Some(cells.to_vec()),
        _ => None,
    }
}

fn is_note(cell: &str, before: &str) -> bool {
    cell.starts_with(['(', '#', '<']) && !cells::is_value(cell) || aside::is_wordy(cell) && cells::is_value(before)
}

/// Every line has the same number of cells. Single spaces part only two, of which one is a value.
fn without_header(lines: &[Line]) -> Option<Vec<Record>> {
    let texts = lines.iter().map(|line| scan::without_comment(&line.text)).collect_vec();
    let gap = if texts.iter().all(|text| text.trim().contains('\t')) { Gap::Sign("\t") } else { Gap::Wide };
    let has_gaps = texts.iter().any(|text| is_wide(text));
    let mut records = Vec::new();
    for (line, text) in lines.iter().zip(texts) {
        let wide = scan::split(text, gap).into_iter().filter(|cell| !cell.is_empty()).collect_vec();
        let narrow = scan::split(text, Gap::Space);
        let cells = match (&wide[..], &narrow[..]) {
            ([_, _, note], _) if is_note(note, "") => &wide[..2],
            ([_, _, ..], _) => &wide,
            (_, [input, output]) if has_gaps || cells::is_value(input) || cells::is_value(output) => &narrow,
            _ if aside::is_prose(text) => continue,
            _ => return None,
        };
        records.push(Record::new(line.span(), cells));
    }
    let is_even = records.iter().map(|record| record.cells.len()).all_equal();
    (is_even && records.len() > usize::from(!has_gaps)).then_some(records)
}
