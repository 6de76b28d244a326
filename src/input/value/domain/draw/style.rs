//! Ways to draw one number. An argument keeps to one way, so that a list is all small, all huge or all alike.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::special;
use crate::input::dice::Dice;
use crate::input::value::domain::schema::Scale;
use DrawStyle::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrawStyle {
    /// Within so many steps of the simplest.
    Small(usize),
    Uniform,
    /// Every count of digits is as likely.
    AnySize,
    Ends,
    /// Close to the greatest.
    High,
    Landmarks,
    /// This landmark among small numbers.
    Landmark(usize),
    Constants,
    /// Multiples of a power of ten or two.
    Round,
    /// Squares, factorials, primes, repeated digits and their neighbours.
    Special,
    /// Only so many different numbers.
    Few(usize),
    /// One number, and another once in so many.
    Sparse(usize),
    /// Close to the number before.
    Walk,
    /// Made from what the input already holds: equal, opposite, a multiple, a sum, an index.
    Related,
    Mixed,
}

const FRESH: [DrawStyle; 11] =
    [Small(3), Small(12), Uniform, Uniform, AnySize, AnySize, Ends, Landmarks, Constants, Round, Special];
const FOR_ITEMS: [DrawStyle; 14] = [
    Small(1),
    Small(2),
    Small(5),
    Uniform,
    High,
    Few(2),
    Few(3),
    Few(5),
    Sparse(4),
    Sparse(16),
    Walk,
    Related,
    Mixed,
    Mixed,
];
const FOR_ARGUMENTS: [DrawStyle; 6] = [Small(40), Small(1000), High, Related, Related, Related];

/// What an input holds so far.
#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) numbers: Vec<BigInt>,
    pub(crate) lengths: Vec<usize>,
}

impl DrawStyle {
    pub(crate) fn for_items(dice: &mut Dice) -> DrawStyle {
        if dice.one_in(3) { dice.pick(&FRESH) } else { dice.pick(&FOR_ITEMS) }
    }

    pub(crate) fn for_argument(dice: &mut Dice) -> DrawStyle {
        if dice.one_in(3) { dice.pick(&FOR_ARGUMENTS) } else { dice.pick(&FRESH) }
    }

    /// A number of the scale. Where the style has none to offer, one of any size.
    pub(crate) fn draw(self, scale: &Scale, drawn: &Drawn, dice: &mut Dice) -> BigInt {
        let offered = self.offer(scale, drawn, dice).filter(|number| scale.contains(number));
        offered.unwrap_or_else(|| often_large(scale, dice))
    }

    fn offer(self, scale: &Scale, drawn: &Drawn, dice: &mut Dice) -> Option<BigInt> {
        let earlier = &drawn.numbers;
        Some(match self {
            Small(reach) => within(scale, &scale.origin, &(scale.unit() * reach), grain(scale, dice), dice),
            Uniform => uniform(scale, dice),
            AnySize => any_size(scale, dice),
            Ends => dice.pick(&[&scale.least, &scale.most, &scale.most, &scale.origin]).clone(),
            High => {
                let reach = if dice.one_in(2) { scale.unit() * 3 } else { (&scale.most - &scale.least) / 8 };
                within(scale, &scale.most, &reach, grain(scale, dice), dice)
            }
            Landmarks => dice.choose(&scale.landmarks)?.clone(),
            Landmark(index) if earlier.is_empty() || dice.one_in(2) => {
                scale.landmarks.get(index % scale.landmarks.len().max(1))?.clone()
            }
            Landmark(_) => Small(3).offer(scale, drawn, dice)?,
            Constants if scale.is_numeric() && dice.one_in(3) => {
                let factor = match dice.below(3) {
                    0 => dice.choose(&scale.constants)? / scale.unit(),
                    _ => dice.between(2, 12).into(),
                };
                dice.choose(&scale.constants)? * factor
            }
            Constants => dice.choose(&scale.constants)?.clone(),
            Special if scale.is_numeric() => {
                let size = often_large(scale, dice) / scale.unit();
                let nudge = dice.pick(&[0, 0, 0, 0, 1, -1]);
                (special::near(&size.abs(), dice) + nudge) * size.signum() * scale.unit()
            }
            Round if scale.is_numeric() => {
                let size = often_large(scale, dice) / scale.unit();
                let (base, places) =
                    dice.pick(&[(10, size.bits() * 3 / 10), (10, size.bits() * 3 / 10), (2, size.bits())]);
                let step = BigInt::from(base).pow(dice.between(1, (places as usize).saturating_sub(1)) as u32);
                size / &step * step * scale.unit()
            }
            Special | Round => dice.choose(&scale.landmarks)?.clone(),
            Few(count) if earlier.len() >= count => earlier[dice.below(count)].clone(),
            Sparse(odds) if !earlier.is_empty() && !dice.one_in(odds) => earlier[0].clone(),
            Walk if let Some(last) = earlier.last() => {
                within(scale, last, &(scale.unit() * 2), grain(scale, dice), dice)
            }
            Related if !(earlier.is_empty() && drawn.lengths.is_empty()) => related(scale, drawn, dice)?,
            Few(_) | Sparse(_) | Walk | Related | Mixed => dice.pick(&FRESH).offer(scale, drawn, dice)?,
        })
    }
}

/// Whole numbers are the likeliest floats, as they make ties.
fn grain<'a>(scale: &'a Scale, dice: &mut Dice) -> &'a BigInt {
    if scale.grains.len() == 1 || dice.one_in(4) { scale.unit() } else { &scale.grains[dice.below(scale.grains.len())] }
}

/// From 0 to `most`, both included.
fn up_to(most: &BigInt, dice: &mut Dice) -> BigInt {
    if let Ok(small) = u32::try_from(most) {
        return dice.below(small as usize + 1).into();
    }
    let random = (0..most.bits() / 30 + 2).fold(BigInt::ZERO, |bits, _| (bits << 30) + dice.below(1 << 30));
    random % (most + 1)
}

/// A multiple of `grain` if it can be, in the scale and within `reach` of `centre`.
fn within(scale: &Scale, centre: &BigInt, reach: &BigInt, grain: &BigInt, dice: &mut Dice) -> BigInt {
    let (mut least, mut most) = (centre - reach, centre + reach);
    scale.confine(&mut least);
    scale.confine(&mut most);
    let number = up_to(&(most - &least), dice) + least;
    if grain.is_one() {
        return number;
    }
    let rounded = (&number + grain / 2 * number.signum()) / grain * grain;
    if scale.contains(&rounded) { rounded } else { number }
}

fn uniform(scale: &Scale, dice: &mut Dice) -> BigInt {
    within(scale, &scale.least, &(&scale.most - &scale.least), grain(scale, dice), dice)
}

fn any_size(scale: &Scale, dice: &mut Dice) -> BigInt {
    let (grain, bits) = (grain(scale, dice), (&scale.most - &scale.least).bits() as usize);
    let reach = BigInt::one() << dice.between((grain.bits() as usize).min(bits), bits);
    within(scale, &scale.origin, &reach, grain, dice)
}

fn often_large(scale: &Scale, dice: &mut Dice) -> BigInt {
    if dice.one_in(2) { any_size(scale, dice) } else { uniform(scale, dice) }
}

fn related(scale: &Scale, drawn: &Drawn, dice: &mut Dice) -> Option<BigInt> {
    if scale.is_numeric()
        && let Some(&length) = dice.choose(&drawn.lengths).filter(|_| drawn.numbers.is_empty() || dice.one_in(3))
    {
        let (index, multiple) = (dice.below(length + 1), length * dice.between(2, 3));
        let choices = [index, index, index, length.saturating_sub(1), length, length + 1, multiple];
        return Some(scale.unit() * dice.pick(&choices));
    }
    let (one, other) = (dice.choose(&drawn.numbers)?, dice.choose(&drawn.numbers)?);
    Some(match dice.below(13) {
        0 => one + scale.unit(),
        1 => one - scale.unit(),
        2 => -one,
        3 => one * dice.between(2, 5),
        4 => one / dice.between(2, 5),
        5 => one + other,
        6 => (one - other).abs(),
        7 => one * other / scale.unit(),
        8 => drawn.numbers.iter().take(64).sum(),
        // The golden ratio, which takes Euclid's algorithm the most steps.
        9 => (one + (one * one * 5_u32).sqrt() + 1) / 2,
        _ => one.clone(),
    })
}
