//! Columns set apart by bars, tabs or spaces, perhaps under a header and a rule.

use itertools::Itertools;

use super::{ADVICE, Block, COMMA, Cut, Flaw, Gap, Line, Meaning, TableRow, aside, cells, scan, signs, table, words};

pub(super) const COLUMNS: &str = "in columns";
pub(super) const BARS: [char; 3] = ['|', '│', '║'];
/// Signs that part columns only if they part the header too.
const SIGNS: [Gap; 3] = [COMMA, Gap::Sign(";"), Gap::Sign(" / ")];
const MOST_COLUMNS: usize = 20;

/// The lines that may be rows. Before a header, `#` names a column of numbers or starts a comment.
fn rows(block: &Block, split: fn(&str) -> Vec<&str>) -> Vec<Line> {
    let mut rows = block.joined.iter().filter(|line| aside::may_be_data(line)).cloned().collect_vec();
    let mut above = block.joined.iter().take_while(|line| !aside::may_be_data(line));
    if let Some(header) = above.find(|line| !line.text.ends_with("):") && table::is_header(&split(&line.text))) {
        let names = split(&header.text);
        let is_column = names[0] == "#" && rows.first().is_some_and(|row| split(&row.text).len() == names.len());
        let rest = if is_column { &header.text } else { header.text.trim_start().trim_start_matches(['#', '/']) };
        rows.insert(0, header.with(&(" ".repeat(header.text.len() - rest.len()) + rest)));
    }
    rows
}

fn sheet(block: &Block, records: Vec<TableRow>) -> Cut {
    let is_named_row = |record: &&TableRow| {
        let name = record.cell(0);
        table::is_formula(name) || name.len() > 3 && words::meaning(name) == Some(Meaning::Output)
    };
    if let Some(row) = records[1..].iter().find(is_named_row).filter(|_| !table::is_header(&records[0].cells)) {
        return Err(row.flaw(format!("this names a row of results; {ADVICE}")));
    }
    let sheet = table::sheet(COLUMNS, records, block)?;
    // A cell that runs over several lines leaves blanks beside it, which would be read as empty values.
    let without_input = sheet.rows.iter().filter(|row| row.inputs.iter().all(String::is_empty)).nth(1);
    let is_hanging = |rows: &&[super::RawCase]| rows[1].inputs[0].is_empty() && cells::is_number(&rows[0].inputs[0]);
    let cause = "a blank cell may be empty, or continue the one above; write `\"\"`, or keep each case on one line";
    match without_input.or(sheet.rows.windows(2).find(is_hanging).map(|rows| &rows[1])) {
        Some(row) => Err(Flaw::new(*row.lines.start(), cause)),
        None => Ok(Some(sheet)),
    }
}

/// Tables side by side, under a header that repeats itself.
pub(super) fn repeated<'a>(block: &'a Block) -> Cut {
    let is_cell = |word: &&str| !matches!(word.trim_matches(BARS), "" | ":" | "=") && !signs::is_arrow(word);
    let cells = |text| scan::split(text, Gap::Space).into_iter().filter(is_cell).map(str::to_owned).collect();
    let record = |line: &'a Line| TableRow { lines: line.span(), cells: cells(&line.text) };
    let mut lines = block.joined.iter().filter(|line| aside::may_be_data(line));
    let Some(header) = lines.next().map(record) else { return Ok(None) };
    let Some(period) = table::period(&header.cells) else { return Ok(None) };
    let is_named = !header.cells.iter().any(|name| cells::is_value(name));
    let is_header = table::is_header(&header.cells[..period]);
    let is_row =
        |row: &TableRow| row.cells.len().is_multiple_of(period) && (is_header || cells::is_value(&row.cells.join(" ")));
    let records = [header].into_iter().chain(lines.map(record)).collect_vec();
    if is_named && records.len() > 1 && records[1..].iter().all(is_row) { sheet(block, records) } else { Ok(None) }
}

/// A table with `|` between its columns, as in Markdown.
pub(super) fn barred(block: &Block) -> Cut {
    let rows = rows(block, between_bars);
    let (barred, others): (Vec<&Line>, Vec<_>) = rows.iter().partition(|line| between_bars(&line.text).len() > 1);
    let is_row = |line: &&&Line| !aside::is_prose(&line.text) || table::is_header(&scan::split(&line.text, Gap::Wide));
    let strays = others.iter().filter(is_row).count();
    let Some(first) = barred.first().filter(|_| barred.len() > strays) else { return Ok(None) };
    // Without a header, the bars may be strokes of a drawing or part of a text.
    let is_spaced = |text: &str| text.contains(char::is_alphanumeric) && (text.contains(" |") || text.contains("| "));
    let is_table = aside::is_underlined(&block.lines, first.last)
        || table::is_header(&between_bars(&first.text))
        || barred.iter().all(|line| between_bars(&line.text).into_iter().all(cells::is_value))
        || others.iter().all(|line| aside::is_prose(&line.text)) && barred.iter().all(|line| is_spaced(&line.text));
    let unescaped = |cell: &str| cell.replace("\\|", "|").replace("<br>", "\n");
    let cells = |text| between_bars(text).into_iter().map(unescaped).collect();
    let records = barred.iter().map(|line| TableRow { lines: line.span(), cells: cells(&line.text) });
    if is_table { sheet(block, records.collect()) } else { Ok(None) }
}

fn between_bars(text: &str) -> Vec<&str> {
    let text = scan::without_comment(text).trim();
    let bar = |rest: &str| rest.chars().next().filter(|bar| BARS.contains(bar)).map(char::len_utf8);
    match &scan::around(text, &scan::find(text, |before, rest| bar(rest).filter(|_| !before.ends_with('\\'))))[..] {
        ["", cells @ .., ""] if cells.len() > 1 => cells.to_vec(),
        cells => cells.to_vec(),
    }
}

pub(super) fn read(block: &Block) -> Cut {
    let lines = rows(block, names).into_iter().coalesce(unwrapped).collect_vec();
    let [first, others @ ..] = &lines[..] else { return Ok(None) };
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && !cells::is_value(name);
    let names = names(&first.text);
    let are_values = || !others.is_empty() && others.iter().all(|line| cells::starts_with_value(&line.text));
    let is_shown = aside::is_underlined(&block.lines, first.last) || names.iter().all(is_name) && are_values();
    match table::is_header(&names) || names.len() > 1 && is_shown {
        true => sheet(block, under_header(first, others)?),
        false => without_header(&lines).map_or(Ok(None), |records| sheet(block, records)),
    }
}

/// A long input pushes its result onto the next line, far to the right.
fn unwrapped(line: Line, next: Line) -> Result<Line, (Line, Line)> {
    let is_pushed = scan::indent(&next.text) > scan::indent(&line.text) + 4 && cells::starts_with_value(&next.text);
    match is_pushed && next.number == line.last + 1 && scan::is_enclosed(&line.text) && !scan::is_wide(&line.text) {
        true => Ok(Line { last: next.last, text: line.text + &next.text, ..line }),
        false => Err((line, next)),
    }
}

/// A row may stand in brackets, as in `[n, r],`.
fn without_frame(text: &str) -> &str {
    let text = scan::without_comment(text);
    scan::within_brackets(text.trim().trim_end_matches(',')).unwrap_or(text)
}

/// The cells of a header, which single spaces may part.
fn names(text: &str) -> Vec<&str> {
    let text = without_frame(text);
    let parted = [Gap::Wide].into_iter().chain(SIGNS).map(|gap| scan::split(text, gap)).find(|names| names.len() > 1);
    let words = scan::split(text, Gap::Space);
    let links = ["the", "and", "is", "are", "of", "expected", "sample", "example"];
    let is_phrase = words.len() > 4 || words.iter().any(|word| links.contains(&word.to_lowercase().as_str()));
    parted.unwrap_or(if is_phrase { vec![text] } else { words })
}

fn under_header(header: &Line, lines: &[Line]) -> Result<Vec<TableRow>, Flaw> {
    // In `n k   result`, each variable has a column, however the numbers below are aligned.
    let words = scan::split(without_frame(&header.text), Gap::Space);
    let has_a_value_a_word = |line: &Line| {
        let cells = scan::split(scan::without_comment(&line.text), Gap::Space);
        cells.len() == words.len() && cells.into_iter().all(cells::is_literal)
    };
    let are_variables = words.iter().rev().skip(1).all(|word| word.len() < 3);
    let names = if are_variables && lines.iter().all(has_a_value_a_word) { words } else { names(&header.text) };
    let sign = SIGNS.into_iter().find(|&sign| scan::split(without_frame(&header.text), sign) == names);
    let start = |name: &&str| scan::width(&header.text[..name.as_ptr().addr() - header.text.as_ptr().addr()]);
    let starts = names.iter().take(MOST_COLUMNS).skip(1).map(start).collect_vec();
    let mut records = vec![TableRow::new(header.span(), &names)];
    for line in lines {
        let text = if sign.is_some() { without_frame(&line.text) } else { scan::without_comment(&line.text) };
        let fitting = |gap: Gap| Some(scan::split(text, gap)).filter(|cells| cells.len() == names.len());
        let by_tabs = || Some(text.split('\t').map(str::trim).collect_vec()).filter(|cells| cells.len() == names.len());
        // A row may lack its last cells, or end in a note.
        let loosely = || match &scan::split(text, Gap::Wide)[..] {
            cells @ [_, _, ..] if cells.len() < names.len() => Some(cells.to_vec()),
            [cells @ .., note] if cells.len() == names.len() && is_note(note) => Some(cells.to_vec()),
            _ => None,
        };
        let by_spaces = || {
            let cells = fitting(Gap::Wide).or_else(by_tabs).or_else(|| aligned(text, &starts));
            cells.or_else(|| fitting(Gap::Space)).or_else(loosely)
        };
        let unfit = || line.flaw("does not fall into the header's columns; put `->` before each result");
        records.push(TableRow::new(line.span(), &sign.map_or_else(by_spaces, fitting).ok_or_else(unfit)?));
    }
    Ok(records)
}

/// The cells that start right below the header's names, though some may be blank.
fn aligned<'a>(text: &'a str, starts: &[usize]) -> Option<Vec<&'a str>> {
    let cuts = starts.iter().map(|&column| scan::cut(text, column).0.len()).collect_vec();
    let is_edge =
        |&at: &usize| at == text.len() || text[..at].ends_with([' ', '\t']) && !text[at..].starts_with([' ', '\t']);
    let cells = scan::around(text, &cuts.iter().map(|&at| at..at).collect_vec());
    let is_whole = |cell: &&str| scan::balance(&scan::marks(cell)) == 0 && cell.matches('"').count().is_multiple_of(2);
    let is_all_in_first = cells[1..].iter().all(|cell| cell.is_empty()) && !cells::is_literal(cells[0]);
    let fits = cuts.iter().all(is_edge) && cells.iter().all(is_whole) && !text.contains('\n') && !is_all_in_first;
    fits.then_some(cells)
}

fn is_note(cell: &str) -> bool {
    cell.starts_with(['(', '#', '<']) && !cells::is_value(cell) || aside::is_wordy(cell)
}

/// Every line has the same number of cells. Single spaces part only two, of which one is a value.
fn without_header(lines: &[Line]) -> Option<Vec<TableRow>> {
    let texts = lines.iter().map(|line| scan::without_comment(&line.text)).collect_vec();
    let parts_all = |&gap: &Gap| texts.len() > 2 && texts.iter().all(|text| scan::split(text, gap).len() == 2);
    let has_gaps = texts.iter().any(|text| scan::is_wide(text));
    let gap = SIGNS.into_iter().find(parts_all).filter(|_| !has_gaps).unwrap_or(Gap::Wide);
    let gap = if texts.iter().all(|text| text.trim().contains('\t')) { Gap::Sign("\t") } else { gap };
    let ends_row = |first, last: &str| {
        cells::is_truth(last) || !cells::is_value(first) && !last.ends_with('.') && cells::is_number(last)
    };
    let mut records = Vec::new();
    for (line, text) in lines.iter().zip(texts) {
        let wide = scan::split(text, gap).into_iter().filter(|cell| !cell.is_empty()).collect_vec();
        let narrow = scan::split(text, Gap::Space);
        let cells = match (&wide[..], &narrow[..]) {
            ([_, result, note], _) if is_note(note) && (cells::is_value(result) || !aside::is_wordy(note)) => {
                &wide[..2]
            }
            ([_, _, ..], _) => &wide,
            (_, [input, output]) if has_gaps || cells::is_value(input) || cells::is_value(output) => &narrow,
            (_, [first, .., last]) if ends_row(first, last) => &[text.trim().strip_suffix(last)?.trim(), last][..],
            _ if aside::is_prose(text) => continue,
            _ => return None,
        };
        records.push(TableRow::new(line.span(), cells));
    }
    let is_even = records.iter().map(|record| record.cells.len()).all_equal();
    (is_even && records.len() > usize::from(!has_gaps)).then_some(records)
}
