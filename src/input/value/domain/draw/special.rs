//! Numbers with a property: squares, powers, factorials, primes, patterns of digits.

use num_bigint::BigInt;
use num_traits::One;

use crate::input::dice::Dice;

/// Looking for a larger prime would take longer than thousands of other inputs.
const MOST_PRIME_BITS: u64 = 128;

/// A number with some property, about as large as `size` and seldom larger.
pub(crate) fn near(size: &BigInt, dice: &mut Dice) -> BigInt {
    let grow = |step: &mut dyn FnMut(&BigInt) -> BigInt| {
        let numbers =
            std::iter::successors(Some(BigInt::one()), |number| Some(step(number)).filter(|next| next <= size));
        numbers.last().unwrap_or_default()
    };
    match dice.below(10) {
        0 => size.sqrt().pow(2),
        1 => {
            let power = dice.between(3, 6) as u32;
            size.nth_root(power).pow(power)
        }
        2 => {
            let base = dice.between(2, 16);
            grow(&mut |power| power * base)
        }
        3 => grow(&mut |product| product * dice.pick(&[2, 2, 3, 3, 5, 7, 11, 13])),
        4 => {
            let mut factor = 1;
            grow(&mut |factorial| {
                factor += 1;
                factorial * factor
            })
        }
        5 => {
            let mut before = BigInt::one();
            grow(&mut |fibonacci| fibonacci + std::mem::replace(&mut before, fibonacci.clone()))
        }
        6 => size.sqrt() * (size.sqrt() + 1) / dice.between(1, 2),
        7 => prime_up_to(size),
        8 => {
            let factor = prime_up_to(&size.sqrt());
            prime_up_to(&(&factor - dice.below(2))) * factor
        }
        _ => patterned_digits(size, dice),
    }
}

/// In base two or ten: a palindrome, or a number of only two digits, often 0 or the greatest.
fn patterned_digits(size: &BigInt, dice: &mut Dice) -> BigInt {
    let radix = dice.pick(&[2, 10, 10]);
    let (sign, mut digits) = size.to_radix_be(radix.into());
    let palette = [(); 2].map(|()| {
        let any = dice.below(radix.into()) as u8;
        dice.pick(&[0, radix - 1, any, any])
    });
    let (is_palindrome, odds) = (dice.one_in(3), dice.pick(&[1, 2, 8]));
    for at in 0..digits.len() {
        let mirror = digits[at.min(digits.len() - 1 - at)];
        digits[at] = if is_palindrome { mirror } else { palette[usize::from(dice.one_in(odds))] };
    }
    BigInt::from_radix_be(sign, &digits, radix.into()).unwrap_or_default()
}

/// The greatest number up to `most` that passes Fermat's test. One that only poses as a prime is as good an input.
pub(crate) fn prime_up_to(most: &BigInt) -> BigInt {
    let (mut number, two) = (most.clone(), BigInt::from(2));
    while number > two && number.bits() <= MOST_PRIME_BITS && !(number.bit(0) && passes_fermat(&number)) {
        number -= 1;
    }
    number
}

fn passes_fermat(number: &BigInt) -> bool {
    let Ok(small) = u32::try_from(number) else { return BigInt::from(2).modpow(number, number) == 2.into() };
    // `modpow` takes longer to set up than a small call takes to answer.
    let step = |power: u64, bit: u32| ((power * power % u64::from(small)) << (small >> bit & 1)) % u64::from(small);
    (0..=small.ilog2()).rev().fold(1, step) == 2
}
