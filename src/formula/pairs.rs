//! The candidates for a bank: one operator on each pair of its entries that have two given lengths.

use std::ops::Range;

use super::arithmetic::{Operands, apply_each};
use super::bank::{Bank, Banked, Node};
use super::language::{Operator, edges};

/// So many pairs are computed together.
const BATCH: usize = 128;

/// Entries, with the values of each in turn.
#[derive(Default)]
pub(super) struct EntryBatch {
    pub(super) entries: Vec<Banked>,
    pub(super) values: Vec<f64>,
    pub(super) digests: Vec<u64>,
}

pub(super) struct Pairs<'a> {
    /// With its place among the dialect's.
    pub(super) operator: (u8, &'a Operator),
    /// A prefix has one, which is no entry.
    pub(super) lefts: Range<u32>,
    pub(super) rights: Range<u32>,
    pub(super) length: u8,
    /// Those that the operator must need around it.
    pub(super) spaces: usize,
}

impl Pairs<'_> {
    pub(super) fn count(&self) -> usize {
        self.lefts.len() * self.rights.len()
    }

    /// Those among some of the pairs that the bank lacks.
    pub(super) fn news(&self, bank: &Bank<'_>, numbers: Range<usize>) -> EntryBatch {
        let ((_, operator), dialect) = (self.operator, bank.stock.dialect);
        let (mut kept, mut batch, mut rights) = (EntryBatch::default(), EntryBatch::default(), Vec::new());
        let mirrors = dialect.may_swap(operator, operator.operands[1]) && self.spaces == 0;
        for number in numbers.clone() {
            let left = self.lefts.start + (number / self.rights.len()) as u32;
            let right = self.rights.start + (number % self.rights.len()) as u32;
            let first = operator.from.is_none().then(|| bank.entries[left as usize]);
            let is_twin = mirrors && right > left && first.is_some_and(|it| it.precedence >= operator.operands[1]);
            if !is_twin && let Some(entry) = self.entry(bank, first.map(|first| (left, first)), right) {
                batch.entries.push(entry);
                rights.extend_from_slice(bank.values(right));
                match operator.from {
                    Some(from) => batch.values.resize(rights.len(), from),
                    None => batch.values.extend_from_slice(bank.values(left)),
                }
            }
            if batch.entries.len() == BATCH || number + 1 == numbers.end {
                apply_each(dialect.numbers, operator.operation, &mut batch.values, Operands::Each(&rights));
                bank.keep_new(&mut batch, &mut kept);
                rights.clear();
            }
        }
        kept
    }

    /// None if the pair needs other spaces, or would not compile.
    fn entry(&self, bank: &Bank<'_>, left: Option<(u32, Banked)>, right: u32) -> Option<Banked> {
        let ((number, operator), dialect) = (self.operator, bank.stock.dialect);
        let (first, second, sign) = (left.map(|(_, first)| first), bank.entries[right as usize], edges(operator.sign));
        let space = |before, after| usize::from(dialect.language.parts(before, after));
        let spaces = first.map_or(0, |first| space(first.edges[1], sign[0])) + space(sign[1], second.edges[0]);
        let constants = || [left.and_then(|(left, _)| bank.constant(left)), bank.constant(right)];
        let is_sound = spaces == self.spaces
            && first.is_none_or(|first| first.kind == second.kind)
            && dialect.compiles(dialect.numbers, operator.operation, constants());
        Some(Banked {
            node: left.map_or(Node::Prefix(number, right), |(left, _)| Node::Infix(number, left, right)),
            length: self.length,
            precedence: operator.precedence,
            kind: dialect.gives(operator, second.kind).filter(|_| is_sound)?,
            is_constant: second.is_constant && first.is_none_or(|first| first.is_constant),
            edges: [first.map_or(sign[0], |first| first.edges[0]), second.edges[1]],
        })
    }
}
