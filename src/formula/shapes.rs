//! The shapes that golfers use, made for a table: a packed literal, `K>>n*a&m`, a range, `a<n<b`, and a chain of
//! remainders around one large constant, such as `K%n%m` or `n*K%a%m`.

use std::ops::{BitOr, Range};

use itertools::{Itertools, chain, iproduct};
use num_bigint::BigUint;

use super::arithmetic::Counts;
use super::arithmetic::Operation::{self, *};
use super::bank::Bank;
use super::expression::Expression::{self, Digits, Number, Parameter};
use super::language::{Dialect, Operator};
use super::step::{Operand, Step, enclose};
use super::table::{GoalTable, Sense};
use super::want::SoughtOperand::{self, Left, Right};
use super::{EarlyEnd, ResultType};

/// The work of trying a key, where a value in a sieve is 1.
const KEY_WORK: u64 = 256;
/// So many keys that put the sample's true rows in a range are tried on the whole table.
const RANGE_KEYS: usize = 32;

const REMAINDERS: &[Operation] = &[Modulo, Remainder, FloatRemainder];
/// How a chain's constant meets the key, and on which side it stands.
const HEADS: [(&[Operation], SoughtOperand); 5] = [
    (REMAINDERS, Left),
    (&[FloorDivide, TruncatingDivide], Left),
    (REMAINDERS, Right),
    (&[Multiply], Right),
    (&[Xor], Right),
];
const CHAIN_KEYS: usize = 3;
/// The last modulus is the span of the results, or up to so much more.
const SPARE_SPAN: i64 = 2;
const MOST_MODULUS: i64 = 999;
const MOST_DIGITS: usize = 9;
/// So many constants make a task for one core.
const TASK: u32 = 1 << 20;

/// What a shape is made for, and from.
#[derive(Clone, Copy)]
pub(super) struct ShapeMaker<'a> {
    pub(super) bank: &'a Bank<'a>,
    pub(super) table: &'a GoalTable,
    pub(super) sense: Sense,
    pub(super) kind: ResultType,
}

impl<'a> ShapeMaker<'a> {
    fn dialect(self) -> &'a Dialect {
        self.bank.stock.dialect
    }

    fn length(self, expression: &Expression) -> usize {
        expression.text(self.dialect(), self.bank.stock.names).len()
    }

    /// One right result for each row.
    fn results(self) -> Vec<i64> {
        self.table.rows.iter().map(|row| self.table.goal(row, self.sense).least()).collect()
    }

    /// The entries whose values tell the sample's goals apart, shortest first.
    fn keys(self) -> impl Iterator<Item = u32> {
        let pairs = self.table.sample().iter().enumerate().array_combinations();
        let unlike =
            pairs.filter(|[one, other]| one.1.goal != other.1.goal).map(|pair| pair.map(|it| it.0)).collect_vec();
        (0..self.bank.entries.len() as u32).filter(move |&entry| {
            let values = self.bank.values(entry);
            self.bank.entries[entry as usize].kind == ResultType::Integer
                && unlike.iter().all(|&[one, other]| values[one] != values[other])
        })
    }

    fn join(self, left: Expression, operation: Operation, right: Expression) -> Option<Expression> {
        Some(left.then(self.dialect().infix(&[operation])?, right))
    }

    fn plus(self, expression: Expression, number: i64) -> Option<Expression> {
        let operation = if number < 0 { Subtract } else { Add };
        if number == 0 { Some(expression) } else { self.join(expression, operation, Number(number.abs() as f64)) }
    }

    /// The parameters as the digits of one number, from 0.
    fn numbering(self) -> Option<Expression> {
        let (mut key, mut least) = (None, 0i64);
        for number in 0..self.bank.stock.names.len() {
            let (low, high) = self.table.rows.iter().map(|row| row.inputs[number]).minmax().into_option()?;
            let span = high - low + 1;
            least = least.checked_mul(span)?.checked_add(low)?;
            key = Some(match key {
                Some(key) => self.join(self.join(key, Multiply, Number(span as f64))?, Add, Parameter(number))?,
                None => Parameter(number),
            });
        }
        self.plus(key?, -least)
    }

    /// The shortest that is below the bound.
    pub(super) fn packed(self, mut bound: usize) -> Result<Option<Expression>, EarlyEnd> {
        let results = self.results();
        let least = results.iter().copied().min().unwrap_or(0);
        let shared = results.iter().fold(-1, |all, one| all & one);
        // The bits that all results share are put back by `|`, or else the least result by `+`.
        let bases = [(Or, shared), (Add, least), (Add, 0)].into_iter().dedup();
        let bases = bases.filter(|&(how, base)| if how == Or { base > 0 && least >= 0 } else { base <= least });
        let rests = |base: i64| results.iter().map(move |result| result - base);
        let bases = bases.map(|(how, base)| (how, base, rests(base).collect_vec(), rests(base).fold(0, i64::bitor)));
        let bases = bases.collect_vec();
        let mut best = None;
        for key in self.numbering().into_iter().chain(self.keys().map(|entry| self.bank.expression(entry))) {
            (self.bank.stock.spend)(KEY_WORK)?;
            for &(how, base, ref rests, mask) in &bases {
                let width = (64 - mask.leading_zeros()).saturating_sub(mask.trailing_zeros());
                let spaced = self.join(key.clone(), Multiply, Number(width.into())).filter(|_| width > 1);
                let field = |key: &Expression, mask| self.field(key, rests, mask, bound);
                // Where no literal holds the table, each bit of the results gets its own.
                let bit_by_bit = || {
                    let fields = (0..63).map(|bit| mask & 1 << bit).filter(|&bit| bit != 0).map(|bit| field(&key, bit));
                    fields.reduce(|all, one| self.join(all?, Or, one?))?
                };
                let found = field(&key, mask).or_else(|| field(&spaced?, mask)).or_else(bit_by_bit);
                let found = found.and_then(|found| match (self.kind, how) {
                    (ResultType::Bool, _) => self.join(found, Greater, Number(0.0)),
                    (_, Or) => self.join(found, Or, Number(base as f64)),
                    _ => self.plus(found, base),
                });
                if let Some(found) = found.filter(|found| self.length(found) < bound) {
                    (bound, best) = (self.length(&found), Some(found));
                }
            }
        }
        Ok(best)
    }

    /// `K>>key&mask`, if some `K` gives the masked results. Rows may share bits where they agree.
    fn field(self, key: &Expression, results: &[i64], mask: i64, bound: usize) -> Option<Expression> {
        let Dialect { numbers, integer, .. } = *self.dialect();
        let mut bits = Vec::new();
        for (row, result) in self.table.rows.iter().zip(results) {
            let count = key.value(self.dialect(), &row.inputs);
            let count = if numbers.counts == Counts::Masked && !count.is_nan() { numbers.count(count) } else { count };
            let end = count + f64::from(64 - mask.leading_zeros());
            (count >= 0.0 && end <= integer.packs.min(bound.saturating_mul(4)) as f64).then_some(())?;
            bits.resize(bits.len().max(end as usize), None);
            for bit in (0..end as usize - count as usize).filter(|bit| mask >> bit & 1 == 1) {
                let is_set = result >> bit & 1 == 1;
                (*bits[count as usize + bit].get_or_insert(is_set) == is_set).then_some(())?;
            }
        }
        let mut packed = BigUint::ZERO;
        bits.iter().positions(|bit| *bit == Some(true)).for_each(|at| packed.set_bit(at as u64, true));
        // Where a literal's size gives its type, a long shift would overrun a small one.
        if numbers.counts == Counts::Small && bits.len() as u32 > numbers.bits && packed.bits() < numbers.bits.into() {
            return None;
        }
        let digits = [format!("{packed}"), format!("{packed:#x}")].into_iter().min_by_key(String::len)?;
        let is_untied = self.kind == ResultType::Bool && integer.name != self.dialect().untied().name;
        let literal = Digits(digits + if is_untied { &integer.name } else { "" });
        self.join(self.join(literal, ShiftRight, key.clone())?, And, Number(mask as f64))
    }

    /// `a<key<b`, where the language chains comparisons.
    pub(super) fn between(self) -> Option<Expression> {
        let less = self.dialect().infix(&[Less]).filter(|_| self.dialect().language.chains_comparisons)?;
        let chained = Operator { operands: [less.precedence, less.operands[1]], ..*less };
        let results = &Some(self.results()).filter(|results| results.iter().all(|result| matches!(result, 0 | 1)))?;
        let sample = &results[..self.table.sample().len()];
        let keys = self.keys().filter(|&entry| true_range(sample, |row| self.bank.values(entry)[row]).is_some());
        let around = |entry| {
            let key = self.bank.expression(entry);
            let (least, most) = true_range(results, |row| key.value(self.dialect(), &self.table.rows[row].inputs))?;
            Some(Number(least - 1.0).then(less, key).then(&chained, Number(most + 1.0)))
        };
        keys.take(RANGE_KEYS).filter_map(around).min_by_key(|found| self.length(found))
    }

    /// Every chain of this length: its steps, outermost first, and the constants to try in their hole.
    pub(super) fn chains(self, length: usize) -> Vec<(Vec<Step<'a>>, Range<u32>)> {
        let step = |operations: &[Operation], known: i64| {
            let operator = self.dialect().infix(operations)?;
            Some(Step { operator, hole: Left, known: Operand::Number(known as f64) })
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
            let keys = self.keys().filter(|key| hole == Right || is_divisor(key)).take(CHAIN_KEYS).collect_vec();
            for (key, (ending, modulus)) in iproduct!(keys, &endings) {
                let head = Step { operator, hole, known: Operand::Banked(key) };
                let chain = |first: Option<i64>| {
                    let inner = first.and_then(|first| step(REMAINDERS, first));
                    chain!(ending.iter().copied(), inner, [head]).collect_vec()
                };
                let around_a_digit =
                    [None, Some(1)].map(|first| self.length(&enclose(Number(1.0), &chain(first), self.bank)));
                for first in [None].into_iter().chain((modulus + 1..=MOST_MODULUS).map(Some)) {
                    let shortest = first.map_or(around_a_digit[0], |first| around_a_digit[1] + first.ilog10() as usize);
                    let Some(more_digits) = length.checked_sub(shortest) else { break };
                    let sizes = self.bank.values(key).iter().map(|value| value.abs() as u64);
                    // Past this, constants only repeat what smaller ones gave.
                    let period = match (operator.operation, hole) {
                        (Multiply | Xor, _) => first.unwrap_or(*modulus) as u64,
                        (_, Right) => sizes.max().unwrap_or(0),
                        (FloorDivide | TruncatingDivide, _) => u64::MAX,
                        _ => sizes.fold(1, |all, size| (all / gcd(all, size)).saturating_mul(size.max(1))),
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

/// The least and the greatest value of the rows whose result is 1, if no other row's lies between them.
fn true_range(results: &[i64], value: impl Fn(usize) -> f64) -> Option<(f64, f64)> {
    let values = |side| results.iter().positions(move |&result| result == side).map(&value);
    let (least, most) = values(1).minmax().into_option()?;
    (values(0).all(|no| no < least || most < no) && values(1).all(f64::is_finite)).then_some((least, most))
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
