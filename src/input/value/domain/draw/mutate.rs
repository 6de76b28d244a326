//! Small changes to a draft, some of them with parts of another.

use num_bigint::BigInt;
use num_traits::One;

use super::{Aim, Arrangement, DrawStyle, Drawer, Drawn};
use crate::input::dice::Dice;
use crate::input::value::domain::schema::{Draft, Scale, Schema, Series, transposed};
use crate::input::value::domain::shape::ten_to;

/// One change, at a place chosen by chance. The result needs fitting.
pub(crate) fn edit(schema: &Schema, draft: &mut Draft, other: &Draft, dice: &mut Dice) {
    match (schema, draft) {
        (Schema::Number(scale), Draft::Number(number)) => *number = changed(scale, number, other, dice),
        (Schema::Series(series), Draft::Many(items)) => {
            let (at, donor) = (dice.below(items.len()), dice.choose(other.items()).unwrap_or(other));
            match dice.below(5) {
                0 | 1 if at < items.len() => edit(&series.item, &mut items[at], donor, dice),
                2 if series.is_rectangle() => {
                    let mut columns = transposed(items);
                    reshape(&mut columns, &transposed(other.items()), dice);
                    *items = if dice.one_in(8) { columns } else { transposed(&columns) };
                }
                2 => refill(series, items, dice),
                3 if dice.one_in(2) => refill(series, items, dice),
                _ => reshape(items, other.items(), dice),
            }
        }
        (Schema::Tuple(parts), Draft::Many(items)) if !parts.is_empty() && items.len() == parts.len() => {
            let (at, from) = (dice.below(items.len()), dice.below(items.len()));
            let donor = other.items().get(at).unwrap_or(other);
            match dice.below(10) {
                0 if at != from => items[at] = items[from].clone(),
                1 if at != from => items.swap(at, from),
                2 if at != from => items[at] = donor.clone(),
                3 if at != from => {
                    let neighbour = items[from].clone();
                    edit(&parts[at], &mut items[at], &neighbour, dice);
                }
                _ => edit(&parts[at], &mut items[at], donor, dice),
            }
        }
        _ => {}
    }
}

fn changed(scale: &Scale, number: &BigInt, other: &Draft, dice: &mut Dice) -> BigInt {
    let step = &scale.grains[dice.below(scale.grains.len())] * dice.pick(&[1, -1]);
    let bits = number.bits() as usize;
    let changed = match dice.below(if scale.is_numeric() { 12 } else { 4 }) {
        0 => Some(number + step),
        1 => dice.choose(other.items()).unwrap_or(other).number().cloned(),
        4 => Some(number + step * dice.between(1, 10)),
        5 => Some(number * dice.pick(&[2, 2, 3, 10, -1])),
        6 => Some(number / dice.pick(&[2, 2, 3, 10])),
        7 => Some(number ^ (BigInt::one() << dice.below(bits + 1))),
        8 => Some(number + step * ten_to(dice.below(bits * 3 / 10 + 1) as u32)),
        9 => Some(number * 2 + step),
        _ => None,
    };
    let changed = changed.filter(|changed| scale.contains(changed));
    changed.unwrap_or_else(|| DrawStyle::for_argument(dice).draw(scale, &Drawn::default(), dice))
}

/// A stretch of a list: mostly one item or a few, sometimes much of it.
fn stretch(length: usize, dice: &mut Dice) -> std::ops::Range<usize> {
    let longest = dice.pick(&[1, 1, 3, length, length]);
    let count = dice.between(1, longest).min(length);
    let anywhere = dice.between(0, length - count);
    let start = dice.pick(&[0, length - count, anywhere, anywhere, anywhere]);
    start..start + count
}

/// Moves, copies or drops items without looking at them.
fn reshape(items: &mut Vec<Draft>, other: &[Draft], dice: &mut Dice) {
    let (part, place) = (stretch(items.len(), dice), dice.below(items.len() + 1));
    let borrowed = &other[stretch(other.len(), dice)];
    match dice.below(10) {
        0 | 1 => _ = items.drain(part),
        2 => {
            let copies = vec![&items[part.clone()]; dice.between(1, 3)].concat();
            items.splice(part.end..part.end, copies);
        }
        3 => _ = items.splice(place..place, items[part].to_vec()),
        4 => items[part].reverse(),
        5 if !part.is_empty() => {
            let with = place.min(items.len() - 1);
            items.swap(part.start, with);
        }
        6 => items.rotate_left(place),
        7 if !part.is_empty() => {
            let item = items[place.min(items.len() - 1)].clone();
            items[part].fill(item);
        }
        8 => _ = items.splice(part, borrowed.iter().cloned()),
        _ => _ = items.splice(place..place, borrowed.iter().cloned()),
    }
}

/// Brings in new items, or a new order.
fn refill(series: &Series, items: &mut Vec<Draft>, dice: &mut Dice) {
    let (part, place) = (stretch(items.len(), dice), dice.below(items.len() + 1));
    let fresh = |dice: &mut Dice| Drawer::new(Aim::Any, dice).part(&series.item, 6);
    match dice.below(8) {
        0 if let Some(phrase) = dice.choose(&series.phrases) => _ = items.splice(place..place, phrase.iter().cloned()),
        1 if let Some(arrangement) = Arrangement::any(series, dice) => arrangement.arrange(items, series, dice),
        2 => items[part].fill(fresh(dice)),
        3 if let Some(scale) = series.item.scale() => {
            let step = scale.unit() * dice.pick(&[1, -1, 2, -2]);
            items[part].iter_mut().filter_map(Draft::number_mut).for_each(|number| *number += &step);
        }
        6 if let (Some(scale), [Draft::Number(one), .., Draft::Number(other)]) =
            (series.item.scale(), &mut items[part.start..place.max(part.start)]) =>
        {
            // The total stays, which fools a sum that stands in for a comparison.
            let step = scale.unit() * dice.pick(&[1, -1, 2, -2]);
            (*one, *other) = (&*one + &step, &*other - &step);
        }
        4 => items.push(fresh(dice)),
        5 => items.insert(0, fresh(dice)),
        _ => items.insert(place, fresh(dice)),
    }
}
