//! A column in which each cell is one literal: a number, a truth, a text in quotes or a list in brackets.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigInt;

use super::{Cell, Choices, Doubt, Value, scan, words};
use crate::input::value::loose::{self, Backslash, LiteralSyntax};

/// As programs write words, and also `−1`, `1e9`, `1_000`, `TRUE` and `falsey`.
fn word(word: &str) -> Option<Value> {
    let is_any = |spellings: &[&str]| spellings.iter().any(|spelling| word.eq_ignore_ascii_case(spelling));
    if word.starts_with(char::is_alphabetic) {
        let truth = is_any(&["true", "truthy"]).then_some(true);
        let truth = truth.or(is_any(&["false", "falsy", "falsey"]).then_some(false));
        return truth.map(Value::Bool).or(is_any(&["null"]).then_some(Value::Null)).or_else(|| loose::word(word));
    }
    let mut number = word.strip_prefix(['−', '–', '¯']).map_or_else(|| word.to_owned(), |digits| format!("-{digits}"));
    if is_grouped(&number, '_') {
        number.retain(|found| found != '_');
    }
    match (loose::word(&number)?, number.split_once(['e', 'E'])) {
        (Value::Int(_), _) if number.ends_with('L') => None,
        (float, Some((digits, exponent))) => match (digits.parse::<BigInt>(), exponent.parse::<u8>()) {
            (Ok(digits), Ok(exponent)) => Some(Value::Int(digits * BigInt::from(10).pow(exponent.into()))),
            _ => Some(float),
        },
        (value, None) => Some(value),
    }
}

/// A number as it is written for people: `0xFF`, `0b101`, `10^9` or `1/2`.
pub(super) fn notation(text: &str) -> Option<Value> {
    let text = Some(text.trim()).filter(|text| text.len() < 100)?;
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(Value::Int(base.parse::<u32>().map(BigInt::from).ok()?.pow(exponent.parse::<u8>().ok()?.into())));
    }
    if let Some((above, below)) = text.split_once('/') {
        let (above, below) = (above.parse::<i32>().ok()?, below.parse::<u32>().ok().filter(|&below| below > 0)?);
        return Some(Value::Float(f64::from(above) / f64::from(below)));
    }
    let in_base = |(prefix, radix)| BigInt::parse_bytes(text.strip_prefix(prefix)?.as_bytes(), radix);
    [("0x", 16), ("0b", 2)].into_iter().find_map(in_base).map(Value::Int)
}

/// A word in brackets is text, unless it stands for something that no value can.
fn word_as_text(word: &str) -> Option<Value> {
    let is_gap = word.contains("..") || word.contains('…') || word.len() > 2 && words::is_no_result(word);
    let is_power = word.contains(['^', '*']) && word.starts_with(|first: char| first.is_ascii_digit());
    (!is_gap && !is_power).then(|| Value::text(word))
}

pub(super) fn read_one(text: &str) -> Option<Value> {
    loose::read_as(text, LiteralSyntax { word, backslash: Backslash::Escapes })
        .or_else(|| loose::read_as(text, LiteralSyntax { word, backslash: Backslash::Stays }))
}

pub(in crate::pasted) fn is_literal(text: &str) -> bool {
    read_one(text).is_some()
}

/// Whether a text is one or more literals, or digits.
pub(in crate::pasted) fn is_value(text: &str) -> bool {
    let gap = |_: &str, rest: &str| rest.starts_with([',', ';', ' ', '\t', '\n']).then_some(1);
    let items = scan::around(text, &scan::find(text, gap)).into_iter().filter(|item| !item.is_empty()).collect_vec();
    !items.is_empty() && items.into_iter().all(|item| is_digits(item) || is_literal(item))
}

pub(in crate::pasted) fn is_truth(text: &str) -> bool {
    matches!(word(text.trim()), Some(Value::Bool(_)))
}

pub(in crate::pasted) fn number(text: &str) -> Option<Value> {
    word(text.trim()).filter(Value::is_number)
}

pub(in crate::pasted) fn is_number(text: &str) -> bool {
    number(text).is_some()
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text between quotes, if that is all there is.
pub(super) fn quoted(text: &str) -> Option<String> {
    if let Some(Value::Text(text)) = read_one(text) { Some(text) } else { None }
}

pub(in crate::pasted) fn unquoted(text: &str) -> String {
    quoted(text).unwrap_or_else(|| text.to_owned())
}

/// None if the cells are something else.
pub(super) fn read(cells: &[Cell<'_>], choices: &Choices) -> Option<Vec<Value>> {
    let all = |word, backslash| -> Option<Vec<Value>> {
        cells.iter().map(|cell| loose::read_as(cell.text, LiteralSyntax { word, backslash })).collect()
    };
    if is_bracket_puzzle(cells) {
        return None;
    }
    // One backslash that escapes nothing shows that none does.
    if let Some(mut values) = all(word, Backslash::Escapes).or_else(|| all(word, Backslash::Stays)) {
        let has_braces = |cell: &Cell<'_>| cell.text.contains('{') && cell.text.contains(char::is_alphanumeric);
        if cells.iter().any(has_braces) && !cells.iter().any(|cell| cell.text.contains([':', '>'])) {
            values.iter_mut().for_each(braces_as_lists);
        }
        columns_as_matrices(cells, &mut values);
        return Some(values);
    }
    if let Some(numbers) = thousands(cells, choices) {
        return Some(numbers);
    }
    if cells.iter().all(|cell| is_digits(cell.text.trim()) || is_number(cell.text)) {
        return Some(cells.iter().map(|cell| Value::text(cell.text.trim())).collect());
    }
    if !are_lists_of_words(cells) {
        return None;
    }
    let mixed = all(|text| word(text).or_else(|| word_as_text(text)), Backslash::Escapes);
    mixed.filter(|values| keep_their_places(values)).or_else(|| all(word_as_text, Backslash::Escapes))
}

/// Brackets with nothing in them, unless they are the usual way to write empty lists.
fn is_bracket_puzzle(cells: &[Cell<'_>]) -> bool {
    let is_brackets = |cell: &Cell<'_>| cell.text.chars().all(|found| "()[]{} ".contains(found));
    let is_odd = |cell: &Cell<'_>| ["(", ")", "][", "{{"].iter().any(|marks| cell.text.contains(marks));
    cells.iter().all(is_brackets) && cells.iter().any(is_odd)
}

/// Where braces hold lists, `{}` is the empty one.
fn braces_as_lists(value: &mut Value) {
    match value {
        Value::Map(_) => *value = Value::List(Vec::new()),
        Value::List(items) => items.iter_mut().for_each(braces_as_lists),
        _ => {}
    }
}

/// Where semicolons end rows, `[1; 2]` is a matrix of one column and `[1 2]` is one of one row.
fn columns_as_matrices(cells: &[Cell<'_>], values: &mut [Value]) {
    let has_rows = |cell: &Cell<'_>| scan::marks(cell.text).iter().any(|mark| mark.found == ';' && mark.depth == 1);
    let is_nested = |value: &Value| value.items().is_some_and(|items| items.iter().any(|item| item.items().is_some()));
    if !cells.iter().zip(&*values).any(|(cell, value)| cell.text.contains(';') && is_nested(value) && has_rows(cell)) {
        return;
    }
    for (cell, value) in cells.iter().zip(values).filter(|(_, value)| !is_nested(value)) {
        let Some(items) = value.items() else { continue };
        let width = if has_rows(cell) { 1 } else { items.len().max(1) };
        *value = Value::List(items.chunks(width).map(|row| Value::List(row.to_vec())).collect());
    }
}

/// `[a, b]` is a list, but `[a-z]` and `(a + b)` are more likely text.
fn are_lists_of_words(cells: &[Cell<'_>]) -> bool {
    let is_list = |text: &str| scan::is_enclosed(text) && !text.contains(char::is_control) || text.contains(",\n");
    let is_parted = |text: &str| text.contains(',') || text.starts_with('[') && text.contains(' ');
    let has_items = |text: &str| text.contains(|found: char| !"()[]{}<>+-., ".contains(found));
    let texts = || cells.iter().map(|cell| cell.text.trim());
    texts().all(is_list) && texts().any(|text| is_parted(text) && has_items(text))
}

/// Whether texts and numbers never share a place in their lists, as in pairs of a letter and a count.
fn keep_their_places(values: &[Value]) -> bool {
    fn visit(value: &Value, place: (usize, usize), seen: &mut HashMap<(usize, usize), bool>) -> bool {
        let is_text = value.as_text().is_some();
        match value.items() {
            Some(items) => items.iter().enumerate().all(|(at, item)| visit(item, (place.0 + 1, at), seen)),
            None => *seen.entry(place).or_insert(is_text) == is_text,
        }
    }
    let mut seen = HashMap::new();
    values.iter().all(|value| visit(value, (0, 0), &mut seen) && !value.to_string().contains("\"0"))
}

/// `1,234,567`, with this separator.
pub(super) fn is_grouped(text: &str, separator: char) -> bool {
    let whole = text.trim_start_matches('-').split('.').next().unwrap_or_default();
    whole.split_once(separator).is_some_and(|(first, rest)| {
        let is_group = |group: &str| group.len() == 3 && is_digits(group);
        is_digits(first) && first.len() <= 3 && !first.starts_with('0') && rest.split(separator).all(is_group)
    })
}

/// Numbers with their thousands set apart, which lists of three-digit numbers resemble.
fn thousands(cells: &[Cell<'_>], choices: &Choices) -> Option<Vec<Value>> {
    let others = cells.iter().filter(|cell| !is_number(cell.text)).collect_vec();
    let fits = |separator: &char| others.iter().all(|cell| is_grouped(cell.text.trim(), *separator));
    let separator = [',', ' '].into_iter().find(fits)?;
    let has_zero = others.iter().any(|cell| cell.text.contains(&format!("{separator}0")));
    let are_numbers = has_zero || (others.len() < cells.len()) != choices.takes(Doubt::Thousands);
    cells.iter().map(|cell| word(&cell.text.trim().replace(separator, "")).filter(|_| are_numbers)).collect()
}
