//! Chains of remainders around one large constant, such as `K%n%m` and `n*K%a%m`.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::ResultType;
use super::arithmetic::Operation;
use super::arithmetic::Operation::*;
use super::expression::Expression::Number;
use super::packing::Mould;
use super::step::{Operand, Step};
use super::want::SoughtOperand;

const REMAINDERS: &[Operation] = &[Modulo, Remainder, FloatRemainder];
/// How the constant meets the key, and on which side it stands.
const HEADS: [(&[Operation], SoughtOperand); 5] = [
    (REMAINDERS, SoughtOperand::Left),
    (&[FloorDivide, TruncatingDivide], SoughtOperand::Left),
    (REMAINDERS, SoughtOperand::Right),
    (&[Multiply], SoughtOperand::Right),
    (&[Xor], SoughtOperand::Right),
];
const KEYS: usize = 3;
/// The last modulus is the span of the results, or up to so much more.
const SPARE_SPAN: i64 = 2;
const MOST_MODULUS: i64 = 999;
const MOST_DIGITS: usize = 9;
/// So many constants make a task for one core.
const TASK: u32 = 1 << 20;

/// Steps, outermost first, and the constants to try in their hole.
pub(super) type Try<'a> = (Vec<Step<'a>>, Range<u32>);

impl<'a> Mould<'a> {
    /// Every chain of this length.
    pub(super) fn chains(self, length: usize) -> Vec<Try<'a>> {
        let step = |operations: &[Operation], known: i64| {
            Some(Step {
                operator: self.dialect().infix(operations)?,
                hole: SoughtOperand::Left,
                known: Operand::Number(known as f64),
            })
        };
        let (least, most) = self.results().into_iter().minmax().into_option().unwrap_or_default();
        let mut endings = Vec::new();
        for (base, spare) in iproduct!([0, least].into_iter().unique().filter(|&base| base <= least), 0..=SPARE_SPAN) {
            let last = match self.kind {
                ResultType::Bool => Some(step(&[Greater], 0)),
                ResultType::Integer => (base != 0).then(|| step(&[if base < 0 { Subtract } else { Add }], base.abs())),
            };
            let modulus = most - base + 1 + spare;
            let ending = last.into_iter().chain([step(REMAINDERS, modulus)]).collect::<Option<Vec<_>>>();
            endings.extend(ending.filter(|_| modulus <= MOST_MODULUS).map(|ending| (ending, modulus)));
        }
        let mut tries = Vec::new();
        for (operations, hole) in HEADS {
            let Some(operator) = self.dialect().infix(operations) else { continue };
            let is_divisor = |&key: &u32| self.bank.values(key).iter().all(|value| value.abs() as i64 > most - least);
            let keys =
                self.keys().filter(|key| hole == SoughtOperand::Right || is_divisor(key)).take(KEYS).collect_vec();
            for (key, (ending, modulus)) in iproduct!(keys, &endings) {
                let chain = |first: Option<i64>| {
                    let inner = first.and_then(|first| step(REMAINDERS, first)).into_iter();
                    ending
                        .iter()
                        .copied()
                        .chain(inner)
                        .chain([Step { operator, hole, known: Operand::Banked(key) }])
                        .collect_vec()
                };
                let around_a_digit = [None, Some(1)].map(|first| {
                    self.length(
                        &chain(first).iter().rev().fold(Number(1.0), |inner, step| step.around(self.bank, inner)),
                    )
                });
                for first in [None].into_iter().chain((modulus + 1..=MOST_MODULUS).map(Some)) {
                    let shortest = first.map_or(around_a_digit[0], |first| around_a_digit[1] + first.ilog10() as usize);
                    let Some(more_digits) = length.checked_sub(shortest) else { break };
                    let sizes = self.bank.values(key).iter().map(|value| value.abs() as u64);
                    // Past this, constants only repeat what smaller ones gave.
                    let period = match (operator.operation, hole) {
                        (Multiply | Xor, _) => first.unwrap_or(*modulus) as u64,
                        (_, SoughtOperand::Right) => sizes.max().unwrap_or(0),
                        (FloorDivide | TruncatingDivide, _) => u64::MAX,
                        _ => sizes.fold(1, least_multiple),
                    };
                    let power = |digits: usize| 10u64.pow(digits.min(MOST_DIGITS) as u32);
                    let end = power(more_digits + 1).min(period).min(self.dialect().numbers.range()[1] as u64) as u32;
                    let starts = (power(more_digits) as u32..end).step_by(TASK as usize);
                    tries.extend(starts.map(|start| (chain(first), start..end.min(start + TASK))));
                }
            }
        }
        tries
    }
}

fn least_multiple(one: u64, other: u64) -> u64 {
    let (mut divisor, mut rest) = (one, other);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other.max(1))
}
