//! Guessing `inputs` from the cases.
//!
//! A guess keeps to what the cases show of sign, zero, emptiness, characters and form, since a step outside the puzzle
//! accuses a right answer. It reaches past their sizes, since that is where a shave breaks.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::shape::{Alphabet, CLASSES, Layout, Lengths, MOST_NESTING, Shape, is_sorted};
use crate::input::value::Value;

/// What so many samples have in common is taken for a rule.
const ENOUGH: usize = 4;
/// However short the cases are, an argument may be this long: past the 32 bits that a trick may keep it in.
const LEAST_REACH: usize = 40;
const MOST_CHOICES: usize = 40;
/// Limits that a puzzle or a language is likely to have: if a case is close below one, the guess ends there.
const CEILINGS: [u64; 10] =
    [100, 127, 255, 32_767, 65_535, (1 << 31) - 1, (1 << 32) - 1, 1 << 53, u64::MAX >> 1, u64::MAX];

pub(crate) fn guess(cases: &[&[Value]]) -> Result<Vec<Shape>, String> {
    let count = cases.first().ok_or("there are no cases")?.len();
    if cases.iter().any(|case| case.len() != count) {
        return Err("the cases differ in their number of arguments".into());
    }
    if count == 0 {
        return Err("the cases have no arguments".into());
    }
    let columns: Vec<Vec<&Value>> = (0..count).map(|at| cases.iter().map(|case| &case[at]).collect()).collect();
    let mut shapes: Vec<Shape> = columns.iter().map(|column| shape(column, 0)).collect();
    if let [Shape::OneOf(_)] = shapes[..] {
        return Err("the cases' arguments are not of one kind that `inputs` can describe".into());
    }
    name_equal_lengths(&mut shapes, &columns);
    Ok(shapes)
}

fn all<'a, T>(samples: &[&'a Value], view: impl Fn(&'a Value) -> Option<T>) -> Option<Vec<T>> {
    samples.iter().map(|sample| view(sample)).collect()
}

/// `depth` counts the lists around the samples, of which there is at least one.
fn shape(samples: &[&Value], depth: usize) -> Shape {
    let guessed = if let Some(numbers) = all(samples, |value| if let Value::Int(n) = value { Some(n) } else { None }) {
        Some(Shape::Int(ints(&numbers, depth)))
    } else if let Some(numbers) = all(samples, Value::as_float) {
        Some(Shape::Float(floats(&numbers)))
    } else if samples.iter().all(|value| matches!(value, Value::Bool(_))) {
        Some(Shape::Bool)
    } else if let Some(texts) = all(samples, Value::as_text) {
        text(samples, &texts, depth)
    } else {
        all(samples, Value::items).filter(|_| depth + 2 < MOST_NESTING).and_then(|lists| list(samples, &lists, depth))
    };
    guessed.unwrap_or_else(|| {
        let distinct = samples.iter().unique_by(|value| value.to_string());
        Shape::OneOf(distinct.take(MOST_CHOICES).map(|&value| value.clone()).collect())
    })
}

fn ints(numbers: &[&BigInt], depth: usize) -> RangeInclusive<BigInt> {
    let distinct: Vec<&BigInt> = numbers.iter().copied().sorted().dedup().collect();
    let (least, most) = (distinct[0].clone(), distinct[distinct.len() - 1].clone());
    // Bits, digits, dice: a few values, each seen again and again.
    let is_closed = (&most - &least).to_usize().is_some_and(|span| {
        let repeats = if most <= BigInt::one() || most == BigInt::from(9) { 2 } else { 6 };
        span < 10 && distinct.len() >= span.max(2) && numbers.len() >= repeats * (span + 1)
    });
    if is_closed {
        return least..=most;
    }
    let reach = past(&most.abs().max(least.abs()), depth);
    // Cases that start at 2 or 3 usually do so because the puzzle does.
    let starts_late = depth == 0 && distinct.len() > ENOUGH && least <= BigInt::from(3);
    match (least.is_negative(), most.is_negative()) {
        (true, true) if distinct.len() >= ENOUGH => -reach..=-BigInt::one(),
        (true, _) => (-&reach).min(least)..=reach,
        _ if least.is_zero() || starts_late => least..=reach,
        _ => BigInt::one()..=reach,
    }
}

/// A lone number often sets how long a program runs, so it grows less than a list's item does.
fn past(largest: &BigInt, depth: usize) -> BigInt {
    let reach = match largest.to_u32() {
        Some(small @ ..64) if depth == 0 => BigInt::from((small + small / 2).max(12)),
        _ => (largest * 2_u32).max(BigInt::from(20)),
    };
    let ceiling = CEILINGS.into_iter().map(BigInt::from).find(|ceiling| ceiling >= largest);
    ceiling.filter(|ceiling| *ceiling < reach).unwrap_or(reach)
}

fn floats(numbers: &[f64]) -> RangeInclusive<f64> {
    let least = numbers.iter().copied().fold(f64::MAX, f64::min);
    let largest = numbers.iter().map(|number| number.abs()).fold(0.0, f64::max);
    let reach = if largest <= 1.0 { 1.0 } else { (2.0 * largest).ceil().min(f64::MAX) };
    (if least < 0.0 { -reach } else { least.min(1.0) })..=reach
}

fn lengths(seen: impl IntoIterator<Item = usize>, depth: usize) -> Lengths {
    let seen: Vec<usize> = seen.into_iter().collect();
    let (least, most) = seen.iter().copied().minmax().into_option().unwrap_or((1, 1));
    if least == most && seen.len() >= ENOUGH {
        return Lengths::new(least, most);
    }
    let reach = if depth == 0 { (2 * most).max(LEAST_REACH) } else { most + (most / 2).max(3) };
    Lengths::new(least.min(1), reach)
}

fn text(samples: &[&Value], texts: &[&str], depth: usize) -> Option<Shape> {
    let distinct = texts.iter().unique().count();
    let are_names = texts.iter().any(|text| text.chars().count() > 1) && (3..=12).contains(&distinct);
    if are_names && texts.len() >= 3 * distinct {
        return None;
    }
    [Layout::Board, Layout::Words]
        .into_iter()
        .find_map(|layout| several_texts(samples, layout, depth))
        .or_else(|| Some(Shape::Text(lengths(texts.iter().map(|text| text.chars().count()), depth), alphabet(texts)?)))
}

fn several_texts(samples: &[&Value], layout: Layout, depth: usize) -> Option<Shape> {
    let groups = all(samples, |value| layout.split(value))?;
    let (texts, width) = (groups.concat(), |text: &&str| text.chars().count());
    let several = groups.iter().filter(|group| group.len() > 1).count();
    let is_even = groups.iter().all(|group| group.iter().map(width).all_equal());
    let alphabet = alphabet(&texts)?;
    let fits = match layout {
        Layout::Words => several > 0 && alphabet.position('\n').is_none(),
        Layout::Board => several > 0 && is_even,
        Layout::Rows => several > 1 && is_even && texts.iter().any(|text| width(text) > 1),
    };
    if !fits || texts.contains(&"") {
        return None;
    }
    let heights = groups.iter().map(Vec::len);
    let (height, width) = match layout {
        Layout::Words => (lengths(heights, depth + 1), lengths(texts.iter().map(width), depth + 1)),
        _ => sides(&groups.iter().map(|group| (group.len(), group.first().map(width))).collect_vec(), depth),
    };
    Some(Shape::Texts(layout, height, width, alphabet))
}

/// The heights and widths of rectangles. One without rows has no width.
fn sides(sizes: &[(usize, Option<usize>)], depth: usize) -> (Lengths, Lengths) {
    let height = lengths(sizes.iter().map(|size| size.0), depth + 1);
    let width = lengths(sizes.iter().filter_map(|size| size.1), depth + 1);
    let are_square = sizes.iter().all(|&(height, width)| width.is_none_or(|width| width == height));
    if depth == 0 && are_square && height.least < height.most && sizes.iter().filter(|size| size.0 > 1).count() >= 3 {
        let side = Lengths { name: Some('n'), ..height };
        return (side.clone(), side);
    }
    if depth == 0 && width.least == width.most {
        // A list of pairs is as long as any list.
        return (lengths(sizes.iter().map(|size| size.0), depth), width);
    }
    (height, width)
}

/// The characters seen, and the rest of a class unless its few members come again and again, as `ACGT` do.
fn alphabet(texts: &[&str]) -> Option<Alphabet> {
    let mut counts = BTreeMap::<char, usize>::new();
    texts.iter().flat_map(|text| text.chars()).for_each(|letter| *counts.entry(letter).or_default() += 1);
    let mut letters: Vec<char> = counts.keys().copied().collect();
    for class in CLASSES {
        let (seen, uses): (String, Vec<usize>) = counts.range(class.clone()).unzip();
        let are_placeholders = ["abc", "abcd", "abcde"].contains(&seen.to_lowercase().as_str());
        let is_closed = seen.len() <= 8 && uses.iter().sum::<usize>() >= 4 * seen.len() && !are_placeholders;
        if !is_closed && !["01", "0", "1"].contains(&seen.as_str()) {
            letters.extend(class.filter(|&letter| letter != '0'));
        }
    }
    if counts.keys().filter(|letter| letter.is_ascii_punctuation()).count() >= 12 && counts.len() >= 40 {
        letters.extend('!'..='~');
    }
    Alphabet::new(letters)
}

fn list(samples: &[&Value], lists: &[&[Value]], depth: usize) -> Option<Shape> {
    let items: Vec<&Value> = lists.iter().copied().flatten().collect();
    let kind =
        |value: &Value| std::mem::discriminant(if value.as_float().is_some() { &Value::Float(0.0) } else { value });
    if items.is_empty() {
        return None;
    }
    if lists.iter().map(|list| list.iter().map(kind).collect_vec()).all_equal()
        && !items.iter().map(|item| kind(item)).all_equal()
    {
        let part = |at| shape(&lists.iter().map(|list| &list[at]).collect_vec(), depth + 1);
        return Some(Shape::Tuple((0..lists[0].len()).map(part).collect()));
    }
    if let Some(rectangle) = several_texts(samples, Layout::Rows, depth).or_else(|| matrix(lists, &items, depth)) {
        return Some(rectangle);
    }
    let (lengths, item) = (lengths(lists.iter().map(|list| list.len()), depth), Box::new(shape(&items, depth + 1)));
    // People write `[1,2,3]` for any list, so only a list with uneven steps is a sign.
    let steps =
        |list: &[Value]| list.iter().filter_map(Value::as_float).tuple_windows().map(|(a, b)| b - a).all_equal();
    let is_rule =
        lists.iter().all(|list| is_sorted(list)) && lists.iter().filter(|list| !steps(list)).count() >= ENOUGH;
    Some(if is_rule { Shape::Sorted(lengths, item) } else { Shape::List(lengths, item) })
}

fn matrix(lists: &[&[Value]], rows: &[&Value], depth: usize) -> Option<Shape> {
    let width = |row: &Value| row.items().map(<[Value]>::len);
    let is_even = lists.iter().all(|list| list.iter().map(width).all_equal());
    all(rows, width).filter(|_| is_even && lists.iter().any(|list| list.len() > 1))?;
    let (Shape::List(_, item) | Shape::Sorted(_, item)) = shape(rows, depth + 1) else { return None };
    let (height, width) =
        sides(&lists.iter().map(|list| (list.len(), list.first().and_then(width))).collect_vec(), depth);
    Some(Shape::Matrix(height, width, item))
}

/// Arguments that are equally long in every case get one name for their lengths.
fn name_equal_lengths(shapes: &mut [Shape], columns: &[Vec<&Value>]) {
    let length = |value: &Value| value.items().map(<[Value]>::len).or(value.as_text().map(|text| text.chars().count()));
    let mut groups = BTreeMap::<Vec<usize>, Vec<&mut Lengths>>::new();
    for (shape, column) in shapes.iter_mut().zip(columns) {
        if let Shape::Text(lengths, _) | Shape::List(lengths, _) | Shape::Sorted(lengths, _) = shape
            && let Some(seen) = all(column, length).filter(|seen| seen.len() >= 3 && lengths.least < lengths.most)
        {
            groups.entry(seen).or_default().push(lengths);
        }
    }
    for (group, name) in groups.into_values().filter(|group| group.len() > 1).zip('k'..='m') {
        group.into_iter().for_each(|lengths| lengths.name = Some(name));
    }
    // Two square matrices need not be of one size.
    let mut squares: Vec<&Vec<&Value>> = Vec::new();
    for (shape, column) in shapes.iter_mut().zip(columns) {
        if let Shape::Matrix(height, width, _) | Shape::Texts(_, height, width, _) = shape
            && height.name.is_some()
        {
            squares.push(column);
            let first = squares.iter().position(|other| all(other, length) == all(column, length));
            height.name = first.and_then(|first| ('n'..='z').nth(first));
            width.name = height.name;
        }
    }
}
