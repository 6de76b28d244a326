//! What a spreadsheet saves: CSV with commas or semicolons, and TSV.

use itertools::Itertools;

use super::{
    Block, Choices, Doubt, Flaw, Sheet, Skip, TableRow, TextKind, Wanted, aside, cells, scan, signs, table, words,
};
use crate::input::value::Value;
use crate::text::{is_fence, pattern};

const MOST_TITLES: usize = 3;
const THOUSANDS: [char; 4] = ['.', ' ', '\u{a0}', '\u{202f}'];

/// The cells of a text that falls evenly into columns. Only a header shows that of a file without the ending.
pub(in crate::pasted) fn records(text: &str, source: TextKind) -> Option<(u8, Vec<TableRow>)> {
    // The line by which Excel is told the separator.
    let above = usize::from(text.starts_with("sep="));
    let text = if above == 0 { text } else { text.split_once('\n')?.1 };
    let is_file = source == TextKind::Spreadsheet;
    let by = |separator: u8| {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.has_headers(false).flexible(is_file).delimiter(separator).from_reader(text.as_bytes());
        let mut records = Vec::new();
        for row in reader.records() {
            let row = row.ok().filter(|row| is_file || row.len() > 1)?;
            let (start, cells) = (row.position()?, row.iter().collect_vec());
            let blanks = text[usize::try_from(start.byte()).ok()?..].bytes().take_while(|&byte| byte == b'\n');
            let line = above + usize::try_from(start.line()).ok()? + blanks.count();
            let lines = line..=line + row.as_slice().matches('\n').count();
            records.extend((!row.as_slice().is_empty()).then(|| TableRow::new(lines, &cells)));
        }
        let records = evened(records)?;
        // A spreadsheet doubles the quotes in a cell, and cuts no list at its commas.
        let has_doubled = text.contains("\"\"");
        let is_cut = |cell: &str| cell.starts_with('[') && cell.len() > 1 && scan::balance(&scan::marks(cell)) > 0;
        let is_typed = |cell: &String| cell.starts_with(" \"") || cell.contains('"') && !has_doubled || is_cut(cell);
        let is_saved = !records.iter().flat_map(|record| &record.cells).any(is_typed)
            && !records.iter().all(|record| record.cells.iter().any(|cell| signs::has_arrow(cell)));
        let is_headed = text.starts_with('"') && table::is_header(&records.first()?.cells);
        (is_saved && (is_file || is_headed)).then_some((separator, records))
    };
    [b'\t', b';', b','].into_iter().find_map(by)
}

/// Rows of one width. A row of another must be a remark, or a title above a header.
fn evened(mut records: Vec<TableRow>) -> Option<Vec<TableRow>> {
    let width = records.iter().rev().map(|record| record.cells.len()).find(|&width| width > 1)?;
    let is_remark = |cell: &str| cell.trim().is_empty() || is_fence(cell.as_bytes()) || aside::is_comment(cell);
    records.retain(|record| record.cells.len() == width || !is_remark(&record.cells.concat()));
    let top = records.iter().position(|record| record.cells.len() == width)?;
    records[..top].iter_mut().for_each(|title| {
        title.cells = [title.cells.concat()].into_iter().pad_using(width, |_| String::new()).collect()
    });
    let is_even = records.iter().all(|record| record.cells.len() == width);
    (is_even && (top == 0 || header_place(&records) >= Some(top))).then_some(records)
}

pub(in crate::pasted) fn sheet(separator: u8, records: &[TableRow], choices: &Choices) -> Result<Sheet, Flaw> {
    let top = header_place(records);
    let (titles, records) = records.split_at(top.unwrap_or(0));
    let is_used = |at: &usize| records.iter().any(|record| !record.cells[*at].is_empty());
    let columns = (0..records[0].cells.len()).filter(is_used).collect_vec();
    let has_decimal_commas = has_decimal_commas(separator, records, choices);
    let is_padded = records.iter().all(|record| record.cells[1..].iter().all(|cell| cell.starts_with(' ')));
    let is_header = |row: &TableRow| top.is_some() && row.lines == records[0].lines;
    let cell = |row: &TableRow, cell: &String| match decimal(cell) {
        Some(number) if has_decimal_commas => number,
        _ if is_padded || cells::is_literal(cell) || is_header(row) => cell.trim().into(),
        _ if cell.trim() != cell && !cell.contains('\n') => Value::text(cell).to_string(),
        _ => cell.clone(),
    };
    let row = |row: &TableRow| TableRow {
        cells: columns.iter().map(|&at| cell(row, &row.cells[at])).collect(),
        ..row.clone()
    };
    let block = Block::new(&[], Wanted::Either, choices);
    let mut sheet = table::sheet("in a spreadsheet", records.iter().map(row).collect(), &block)?;
    sheet.skipped.extend(titles.iter().map(|title| (*title.lines.start(), Skip::Header)));
    Ok(sheet)
}

/// Where commas mark decimals, semicolons part the cells, and points or spaces part the thousands.
fn has_decimal_commas(separator: u8, records: &[TableRow], choices: &Choices) -> bool {
    let numbers = records.iter().flat_map(|row| &row.cells).filter(|cell| decimal(cell).is_some()).collect_vec();
    let has_any = |marks: &[char]| numbers.iter().any(|number| number.contains(marks));
    let (is_marked, has_semicolons) = (has_any(&[',', '\u{a0}', '\u{202f}']), separator == b';');
    let is_possible = is_marked || has_semicolons && has_any(&['.']);
    is_possible && (is_marked && has_semicolons) != choices.takes(Doubt::DecimalCommas)
}

/// One `n/a` or `Total` would make a text of every number in its column. An only input may be the empty text.
pub(in crate::pasted) fn refuse_gaps(Sheet { rows, .. }: &Sheet) -> Result<(), Flaw> {
    let width = rows[0].inputs.len();
    let is_summary = |cell: &str| pattern!(r"(?i)^(?:(?:grand |sub)?totals?|sum|average|mean):?$").is_match(cell);
    let is_gap = |cell: &str| if cell.is_empty() { width > 1 } else { words::is_no_result(cell) || is_summary(cell) };
    for column in 0..width {
        let numbers = rows.iter().filter(|row| cells::is_number(&row.inputs[column])).count();
        if let Some(row) = rows.iter().find(|row| 2 * numbers > rows.len() && is_gap(&row.inputs[column])) {
            let cause = format!("input {} is no number, but most in its column are", column + 1);
            return Err(Flaw::new(*row.lines.start(), format!("{cause}; fill it in, or delete the row")));
        }
    }
    Ok(())
}

/// Titles may stand above the header. Where only the values below it show it, a title is a row with one cell filled.
fn header_place(records: &[TableRow]) -> Option<usize> {
    let by_words = records.iter().take(MOST_TITLES + 1).position(|record| table::is_header(&record.cells));
    let is_title = |record: &&TableRow| record.cells[1..].iter().all(String::is_empty);
    let titles = records.iter().take(MOST_TITLES).take_while(is_title).count();
    by_words.or_else(|| table::has_names_over_values(&records[titles..]).then_some(titles))
}

/// `1.234,5` as `1234.5`.
fn decimal(cell: &str) -> Option<String> {
    let are_thousands = cell.split(',').next()?.split(THOUSANDS).skip(1).all(|group| group.len() == 3);
    Some(cell.replace(THOUSANDS, "").replace(',', ".")).filter(|number| are_thousands && cells::is_number(number))
}
