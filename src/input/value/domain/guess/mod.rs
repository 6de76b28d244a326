//! Guessing `inputs` from the cases.
//!
//! A guess keeps to what all the cases share, since a step outside the puzzle accuses a right answer. It reaches past
//! their sizes, since that is where a shave breaks, and further the longer the hunt goes on.

mod format;
mod ranges;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::shape::{Alphabet, Bounds, CLASSES, MOST_NESTING, Property, Shape, TextLayout};
use crate::input::value::Value;

/// For so many inputs a guess stays as it is. It then reaches twice as far each time that their count doubles.
pub(super) const NEAR_THE_CASES: u64 = 2000;
pub(super) const MOST_DOUBLINGS: u32 = 10;
/// What so many samples have in common is taken for a rule.
const ENOUGH: usize = 4;
/// However short the cases are, an argument may be this long: past the 32 bits that a trick may keep it in.
const LEAST_REACH: usize = 40;
const MOST_CHOICES: usize = 40;
/// The evidence that makes a property a rule: a pair gives 2 and a longer list 3. Words often have one by chance.
const EVIDENCE: usize = 8;
const EVIDENCE_IN_TEXTS: usize = 15;
/// Limits that a puzzle or a language is likely to have: if a case is close below one, the guess ends there.
const CEILINGS: [u64; 10] =
    [100, 127, 255, 32_767, 65_535, (1 << 31) - 1, (1 << 32) - 1, 1 << 53, u64::MAX >> 1, u64::MAX];

/// How often it has widened when so many inputs have been drawn.
pub(super) fn doublings(drawn: u64) -> u32 {
    (drawn / NEAR_THE_CASES).checked_ilog2().map_or(0, |times| times + 1).min(MOST_DOUBLINGS)
}

pub(crate) fn guess(cases: &[&[Value]]) -> Result<Vec<Shape>, String> {
    widened(cases, 0)
}

pub(super) fn widened(cases: &[impl AsRef<[Value]>], doublings: u32) -> Result<Vec<Shape>, String> {
    let cases = cases.iter().map(AsRef::as_ref).collect_vec();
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
    ranges::widen_and_relate(&mut shapes, &columns, 1 << doublings);
    // Only now is it known which matrices are square.
    let of_squares = [Property::Symmetric, Property::ZeroDiagonal];
    Ok(shapes.into_iter().zip(&columns).map(|(shape, column)| with_shared(shape, &of_squares, column)).collect())
}

/// The shape, with those of the properties that all the samples have, if they are enough to show it.
fn with_shared(shape: Shape, properties: &[Property], samples: &[&Value]) -> Shape {
    let lists = samples.iter().map(|sample| sample.parts()).collect_vec();
    let evidence = |property: Property, items: &[Value]| {
        // People write `[1,2,3]` for any list, so only one with uneven steps is a sign.
        let mut steps =
            items.iter().map_while(Value::as_float).tuple_windows().map(|(one, next)| next - one).peekable();
        match property {
            Property::Balanced => {
                5 * usize::from(items.iter().any(|item| matches!(item.as_text(), Some("(" | "[" | "{" | "<"))))
            }
            _ if items.len() > 2 && steps.peek().is_some() && steps.all_equal() || items.iter().all_equal() => 0,
            _ => items.len().min(3),
        }
    };
    let enough = if let Shape::Text(..) = shape { EVIDENCE_IN_TEXTS } else { EVIDENCE };
    let is_shared = |&&property: &&Property| {
        lists.iter().all(|items| property.holds_for(items))
            && lists.iter().map(|items| evidence(property, items)).sum::<usize>() >= enough
    };
    properties.iter().filter(is_shared).fold(shape, |shape, &property| shape.clone().with(property).unwrap_or(shape))
}

fn all<'a, T>(samples: &[&'a Value], view: impl Fn(&'a Value) -> Option<T>) -> Option<Vec<T>> {
    samples.iter().map(|sample| view(sample)).collect()
}

/// `depth` counts the lists around the samples, of which there is at least one.
fn shape(samples: &[&Value], depth: usize) -> Shape {
    let guessed = if let Some(numbers) = all(samples, Value::as_int) {
        let (least, most) = ints(&numbers, depth).into_inner();
        Some(Shape::Int(Bounds::new(least, most)))
    } else if let Some(numbers) = all(samples, Value::as_float) {
        Some(Shape::Float(floats(&numbers)))
    } else if samples.iter().all(|value| matches!(value, Value::Bool(_))) {
        Some(Shape::Bool)
    } else if let Some(texts) = all(samples, Value::as_text) {
        text(samples, &texts, depth)
    } else {
        all(samples, Value::items).filter(|_| depth + 2 < MOST_NESTING).and_then(|lists| list(samples, &lists, depth))
    };
    let properties = [Property::Balanced, Property::Distinct, Property::Ascending, Property::Descending];
    guessed.map(|shape| with_shared(shape, &properties, samples)).unwrap_or_else(|| {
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
    // Cases that start at 2, 3 or 10 usually do so because the puzzle does.
    let starts_late = depth == 0 && distinct.len() > ENOUGH && matches!(least.to_u8(), Some(..=3 | 10));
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

fn lengths(seen: impl IntoIterator<Item = usize>, depth: usize) -> Bounds {
    let seen: Vec<usize> = seen.into_iter().collect();
    let (least, most) = seen.iter().copied().minmax().into_option().unwrap_or((1, 1));
    if least == most && seen.len() >= ENOUGH {
        return Bounds::new(least, most);
    }
    let reach = if depth == 0 { (2 * most).max(LEAST_REACH) } else { most + (most / 2).max(3) };
    Bounds::new(least.min(1), reach)
}

fn text(samples: &[&Value], texts: &[&str], depth: usize) -> Option<Shape> {
    let distinct = texts.iter().unique().count();
    let are_names = texts.iter().any(|text| text.chars().count() > 1) && (3..=12).contains(&distinct);
    if are_names && texts.len() >= 3 * distinct {
        return None;
    }
    several_texts(samples, TextLayout::Board, depth)
        .or_else(|| format::shared(texts).map(|regex| Shape::Like(regex.into())))
        .or_else(|| several_texts(samples, TextLayout::Words, depth))
        .or_else(|| Some(Shape::Text(lengths(texts.iter().map(|text| text.chars().count()), depth), alphabet(texts)?)))
}

fn several_texts(samples: &[&Value], layout: TextLayout, depth: usize) -> Option<Shape> {
    let groups = all(samples, |value| layout.split(value))?;
    let (texts, width) = (groups.concat(), |text: &&str| text.chars().count());
    let several = groups.iter().filter(|group| group.len() > 1).count();
    let is_even = groups.iter().all(|group| group.iter().map(width).all_equal());
    let alphabet = alphabet(&texts)?;
    let fits = match layout {
        TextLayout::Words => several > 0 && alphabet.position('\n').is_none(),
        TextLayout::Board => several > 0 && is_even,
        TextLayout::Rows => several > 1 && is_even && texts.iter().any(|text| width(text) > 1),
    };
    if !fits || texts.contains(&"") {
        return None;
    }
    let heights = groups.iter().map(Vec::len);
    let (height, width) = match layout {
        TextLayout::Words => (lengths(heights, depth + 1), lengths(texts.iter().map(width), depth + 1)),
        _ => sides(&groups.iter().map(|group| (group.len(), group.first().map(width))).collect_vec(), depth),
    };
    Some(Shape::Texts(layout, height, width, alphabet))
}

/// The heights and widths of rectangles. One without rows has no width.
fn sides(sizes: &[(usize, Option<usize>)], depth: usize) -> (Bounds, Bounds) {
    let width = lengths(sizes.iter().filter_map(|size| size.1), depth + 1);
    // A list of pairs is as long as any list.
    let height_depth = if depth == 0 && width.least == width.most { 0 } else { depth + 1 };
    (lengths(sizes.iter().map(|size| size.0), height_depth), width)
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
    let kinds = lists.iter().map(|list| list.iter().map(kind).collect_vec()).all_equal_value();
    if let Ok(kinds) = kinds
        && (!kinds.iter().all_equal() || (lists.len() >= ENOUGH && kinds.len() <= 4 && differ_in_size(lists)))
    {
        let part = |at| shape(&lists.iter().map(|list| &list[at]).collect_vec(), depth + 1);
        return Some(Shape::Tuple((0..lists[0].len()).map(part).collect()));
    }
    let plain = || Shape::List(lengths(lists.iter().map(|list| list.len()), depth), Box::new(shape(&items, depth + 1)));
    Some(several_texts(samples, TextLayout::Rows, depth).or_else(|| matrix(lists, &items, depth)).unwrap_or_else(plain))
}

/// Whether the numbers at one place of equally long lists are far larger than those at another, as a year is.
fn differ_in_size(lists: &[&[Value]]) -> bool {
    let largest = |at: usize| lists.iter().filter_map(|list| list[at].as_float()).map(f64::abs).fold(1.0, f64::max);
    (0..lists[0].len()).map(largest).minmax().into_option().is_some_and(|(least, most)| most > 8.0 * least)
}

fn matrix(lists: &[&[Value]], rows: &[&Value], depth: usize) -> Option<Shape> {
    let width_of = |row: &Value| row.items().map(<[Value]>::len);
    let is_even = lists.iter().all(|list| list.iter().map(width_of).all_equal());
    all(rows, width_of).filter(|_| is_even && lists.iter().any(|list| list.len() > 1))?;
    let (height, width) =
        sides(&lists.iter().map(|list| (list.len(), list.first().and_then(width_of))).collect_vec(), depth);
    let row = match shape(rows, depth + 1) {
        // Rows that are always as long keep their properties, as edges and intervals have them.
        Shape::With(_, row) if !rows.iter().map(|row| width_of(row)).all_equal() => *row,
        row => row,
    };
    if let Shape::List(_, item) = row { Some(Shape::Matrix(height, width, item)) } else { None }
}
