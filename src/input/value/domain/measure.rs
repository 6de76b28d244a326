//! Ways in which values can be extreme. A bound that is too low shows where one of them is.

use itertools::Itertools;

use crate::input::value::Value;

/// Only the order of measures matters, so a number is given by the bits of a float, which hold any size.
pub(super) fn of(value: &Value) -> [i64; 11] {
    let mut numbers = Vec::new();
    flatten(value, &mut numbers);
    let run = |goes_on: fn(&f64, &f64) -> bool| numbers.chunk_by(goes_on).map(<[f64]>::len).max().unwrap_or(0) as i64;
    let sorted: Vec<f64> = numbers.iter().copied().sorted_by(f64::total_cmp).collect();
    let copies = sorted.chunk_by(|one, other| one == other).map(<[f64]>::len);
    let turns = numbers.iter().dedup().tuple_windows().filter(|(one, two, three)| (one < two) != (two < three));
    let total: f64 = numbers.iter().sum();
    [
        ordered(total),
        ordered(-total),
        ordered(sorted.last().copied().unwrap_or(0.0)),
        numbers.len() as i64,
        copies.clone().count() as i64,
        copies.max().unwrap_or(0) as i64,
        run(|one, next| one == next),
        run(|one, next| one < next),
        run(|one, next| one > next),
        turns.count() as i64,
        value.as_text().map_or(0, deepest_brackets),
    ]
}

fn flatten(value: &Value, numbers: &mut Vec<f64>) {
    match value {
        Value::Null => {}
        Value::Bool(truth) => numbers.push(f64::from(*truth)),
        Value::Int(number) if number.bits() > 1000 => numbers.push(1e301 * (number.bits() as f64)),
        Value::Int(_) | Value::Float(_) => numbers.extend(value.as_float()),
        Value::Text(text) => numbers.extend(text.chars().map(|letter| f64::from(letter as u32))),
        Value::List(items) => items.iter().for_each(|item| flatten(item, numbers)),
        Value::Map(entries) => entries.values().for_each(|item| flatten(item, numbers)),
    }
}

fn ordered(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}

fn deepest_brackets(text: &str) -> i64 {
    let depths = text.chars().scan(0, |depth, letter| {
        *depth += i64::from("([{<".contains(letter)) - i64::from(")]}>".contains(letter));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
