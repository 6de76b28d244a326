//! A column of lists without brackets.

use itertools::Itertools;

use super::{COMMA, Cell, Choices, Doubt, Gap, Side, Value, literal, scan};

const SPACED_COMMA: Gap = Gap::Sign(", ");

/// The pieces of each cell.
type Pieces<'a> = Vec<Vec<Cell<'a>>>;

/// Literals, or lists of them without brackets. None if the cells are text without quotes.
pub(super) fn read(cells: &[Cell<'_>], side: Side, choices: &Choices) -> Option<Vec<Value>> {
    if let Some(values) = literal::read(cells, choices) {
        return Some(values);
    }
    // Among lists of numbers, `[]`, `false` and a lone `-1` stand for themselves.
    let has_signs = cells.iter().any(|cell| cell.text.contains('-') && cell.text.trim() != "-1");
    let has_numbers = cells.iter().any(|cell| cell.text.contains(|found: char| found.is_ascii_digit()));
    let is_whole = |cell: &Cell<'_>| match cell.text.trim() {
        "[]" | "nothing" | "empty" => has_numbers,
        "-1" => !has_signs,
        text => has_numbers && (matches!(text, "None" | "null") || literal::is_truth(text)),
    };
    let others = cells.iter().copied().filter(|cell| !is_whole(cell)).collect_vec();
    let bracketed = || literal::read(&others, choices).filter(|lists| lists.iter().all(|list| list.items().is_some()));
    let mut lists = bracketed().or_else(|| without_brackets(&others, side, choices))?.into_iter();
    let whole = |cell: &Cell<'_>| literal::read_one(cell.text).unwrap_or(Value::List(Vec::new()));
    cells.iter().map(|cell| if is_whole(cell) { Some(whole(cell)) } else { lists.next() }).collect()
}

fn without_brackets(cells: &[Cell<'_>], side: Side, choices: &Choices) -> Option<Vec<Value>> {
    let (gap, rows) = split(cells).filter(|(gap, rows)| are_lists(*gap, rows))?;
    let items = rows.concat();
    let long = rows.iter().filter(|row| row.len() > 1).count();
    let is_word = |item: &Cell<'_>| item.text.chars().all(char::is_alphanumeric);
    let are_words = [COMMA, SPACED_COMMA].contains(&gap) && items.iter().all(is_word) && long * 2 > rows.len().max(2);
    let words = || are_words.then(|| items.iter().map(|item| Value::text(item.text)).collect());
    let mut values = read(&items, side, choices).or_else(words)?.into_iter();
    let are_lone = side == Side::Results && long < rows.len() && choices.takes(Doubt::LoneItems);
    let value = |row: &Vec<Cell<'_>>| match row.len() {
        1 if are_lone => values.next(),
        length => Some(Value::List(values.by_ref().take(length).collect())),
    };
    rows.iter().map(value).collect()
}

/// Ragged lines of numbers are more likely a drawing, or a program's input, than a list of lists.
fn are_lists(gap: Gap, rows: &Pieces<'_>) -> bool {
    let length = |item: &Cell<'_>| scan::split(item.text, Gap::Space).len();
    let is_regular = match gap {
        Gap::Line => rows.iter().all(|row| row.iter().map(length).all_equal()),
        COMMA | SPACED_COMMA => rows.iter().flatten().map(length).all_equal(),
        Gap::Sign(" / ") => false,
        _ => true,
    };
    is_regular && rows.iter().flatten().all(|item| !item.text.is_empty())
}

/// Cuts each cell at the outermost gap that the column has.
pub(super) fn split<'a>(cells: &[Cell<'a>]) -> Option<(Gap, Pieces<'a>)> {
    let cut = |gap: Gap| {
        let rows = cells.iter().map(|cell| pieces(*cell, gap)).collect_vec();
        rows.iter().any(|row| row.len() > 1).then_some((gap, rows))
    };
    // These also occur by chance, so they count only if every cell has as many.
    let evenly = |gap: Gap| cut(gap).filter(|(_, rows)| rows.iter().map(Vec::len).all_equal());
    let is_fraction = |cell: &Cell<'_>| cell.text.split(" / ").all(literal::is_number);
    let slash = Some(Gap::Sign(" / ")).filter(|_| !cells.iter().all(is_fraction));
    // A long list goes on after a comma.
    let is_wrapped = |cell: &Cell<'_>| cell.text.matches(",\n").count() == cell.text.matches('\n').count();
    let lines = Some(Gap::Line).filter(|_| !cells.iter().all(is_wrapped));
    let outer = lines.into_iter().chain([Gap::Sign(";"), Gap::Sign(" | ")]).find_map(cut);
    let even = || slash.into_iter().chain([Gap::Sign(" and "), Gap::Wide, SPACED_COMMA]).find_map(evenly);
    // Some cases may part their numbers by spaces, and others by commas.
    let numbers = |cell: &Cell<'a>| {
        let mut ways = [Gap::Space, COMMA].into_iter().map(|gap| pieces(*cell, gap));
        ways.find(|row| row.iter().all(|piece| literal::is_number(piece.text)))
    };
    let spaced =
        || cut(Gap::Space).map(|(gap, rows)| (gap, cells.iter().map(numbers).collect::<Option<_>>().unwrap_or(rows)));
    outer.or_else(even).or_else(|| cut(SPACED_COMMA).and(cut(COMMA))).or_else(spaced).or_else(|| cut(COMMA))
}

fn pieces(cell: Cell<'_>, gap: Gap) -> Vec<Cell<'_>> {
    let text = cell.text.trim().trim_end_matches(|last| matches!((gap, last), (Gap::Sign("," | ";"), ',' | ';')));
    let piece = |text| cell.with(str::trim_end_matches(text, |last| gap == Gap::Line && last == ','));
    scan::split(text, gap).into_iter().map(piece).collect()
}
