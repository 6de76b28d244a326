//! Formulas that are worked out rather than searched for: a table packed in a literal, `K>>n*a&m`, and `a<n<b`.

use std::ops::BitOr;

use itertools::Itertools;
use num_bigint::BigUint;

use super::arithmetic::Operation::*;
use super::arithmetic::{Counts, Operation};
use super::bank::Bank;
use super::expression::Expression::{self, Digits, Number, Parameter};
use super::language::{Dialect, Operator};
use super::table::{GoalTable, Sense};
use super::{EarlyEnd, Goal, ResultType};

/// The work of trying a key, where a value in a sieve is 1.
const KEY_WORK: u64 = 256;
/// So many keys that put the sample's true rows in a range are tried on the whole table.
const RANGE_KEYS: usize = 32;

/// What a shape is made for, and from.
#[derive(Clone, Copy)]
pub(super) struct Mould<'a> {
    pub(super) bank: &'a Bank<'a>,
    pub(super) table: &'a GoalTable,
    pub(super) sense: Sense,
    pub(super) kind: ResultType,
}

impl<'a> Mould<'a> {
    pub(super) fn dialect(self) -> &'a Dialect {
        self.bank.stock.dialect
    }

    pub(super) fn length(self, expression: &Expression) -> usize {
        expression.text(self.dialect(), self.bank.stock.names).len()
    }

    /// One right result for each row.
    pub(super) fn results(self) -> Vec<i64> {
        self.table.rows.iter().map(|row| self.table.goal(row, self.sense).least()).collect()
    }

    /// The entries whose values tell the sample's goals apart, shortest first.
    pub(super) fn keys(self) -> impl Iterator<Item = u32> {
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
            least = least.checked_mul(high - low + 1)?.checked_add(low)?;
            key = Some(match key {
                Some(key) => {
                    self.join(self.join(key, Multiply, Number((high - low + 1) as f64))?, Add, Parameter(number))?
                }
                None => Parameter(number),
            });
        }
        self.plus(key?, -least)
    }

    /// The shortest that is below the bound.
    pub(super) fn packed(self, mut bound: usize) -> Result<Option<Expression>, EarlyEnd> {
        let results = self.results();
        let (least, shared) =
            (results.iter().copied().min().unwrap_or(0), results.iter().fold(-1, |all, one| all & one));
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
        (numbers.counts != Counts::Small
            || bits.len() <= numbers.bits as usize
            || packed.bits() >= numbers.bits.into())
        .then_some(())?;
        let digits = [format!("{packed}"), format!("{packed:#x}")].into_iter().min_by_key(String::len)?;
        let is_untied = self.kind == ResultType::Bool && integer.name != self.dialect().untied().name;
        let literal = Digits(digits + if is_untied { &integer.name } else { "" });
        self.join(self.join(literal, ShiftRight, key.clone())?, And, Number(mask as f64))
    }

    /// `a<key<b`, where the language chains comparisons.
    pub(super) fn between(self) -> Option<Expression> {
        let less = self.dialect().infix(&[Less]).filter(|_| self.dialect().language.chains_comparisons)?;
        let is_yes = |goal: &Goal| goal.least() == 1;
        let rows = self.table.rows.iter().map(|row| (row, self.table.goal(row, self.sense))).collect_vec();
        rows.iter().all(|(_, goal)| matches!(goal.least(), 0 | 1)).then_some(())?;
        let around = |key: Expression| {
            let values = |side| rows.iter().filter(move |(_, goal)| is_yes(goal) == side).map(|(row, _)| row);
            let value = |row: &&super::Row| key.value(self.dialect(), &row.inputs);
            let (least, most) = values(true).map(value).minmax().into_option()?;
            values(false).map(value).all(|no| no < least || most < no).then_some(())?;
            values(true).map(value).all(f64::is_finite).then_some(())?;
            let chained = Operator { operands: [less.precedence, less.operands[1]], ..*less };
            Some(Number(least - 1.0).then(less, key).then(&chained, Number(most + 1.0)))
        };
        let is_parted = |&entry: &u32| {
            let values = |side| self.bank.values(entry).iter().zip(&rows).filter(move |(_, it)| is_yes(it.1) == side);
            let ends = values(true).map(|(value, _)| value).minmax().into_option();
            ends.is_some_and(|(least, most)| values(false).all(|(no, _)| no < least || most < no))
        };
        let found =
            self.keys().filter(is_parted).take(RANGE_KEYS).filter_map(|entry| around(self.bank.expression(entry)));
        found.min_by_key(|found| self.length(found))
    }
}
