//! Every short expression, kept once for each list of values that it gives on the rows.

use std::ops::Range;

use itertools::izip;

use super::expression::Expression;
use super::index::{Index, Slot, digest};
use super::language::{ATOM, Dialect, edges};
use super::pairs::{EntryBatch, Pairs};
use super::tiers::Tiers;
use super::{EarlyEnd, ResultType, Row};
use crate::parallel;

/// So many pairs make a task for one core, and each core gets so many tasks before their finds are added.
const TASK: usize = 2048;
const TASKS: usize = 16;
/// The work of one candidate, where a value in a sieve is 1.
const CANDIDATE_WORK: u64 = 10;
/// A level makes the bank about so many times as large. One that would not fit is not begun.
const GROWTH: usize = 5;
/// What an entry takes besides its values: itself, its tiers, and its place in a table that is growing.
const ENTRY_BYTES: usize = 136;
/// A longer name counts as this long, or constants alone would fill the lengths below it.
pub(super) const LONGEST_NAME: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Node {
    Literal,
    Parameter(u8),
    Brackets(u32),
    Prefix(u8, u32),
    Infix(u8, u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Banked {
    pub(super) node: Node,
    pub(super) length: u8,
    pub(super) precedence: u8,
    pub(super) kind: ResultType,
    pub(super) is_constant: bool,
    pub(super) edges: [u8; 2],
}

/// The entries of one length and precedence.
pub(super) struct Shelf {
    precedence: u8,
    entries: Range<u32>,
    pub(super) tiers: Tiers,
}

/// What a bank is made from.
#[derive(Clone, Copy)]
pub(super) struct Stock<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) rows: &'a [Row],
    pub(super) names: &'a [&'a str],
    /// In order.
    pub(super) literals: &'a [u64],
    pub(super) memory: u64,
    pub(super) jobs: usize,
    pub(super) spend: &'a (dyn Fn(u64) -> Result<(), EarlyEnd> + Sync),
}

pub(super) struct Bank<'a> {
    pub(super) stock: Stock<'a>,
    pub(super) entries: Vec<Banked>,
    /// Those of each entry in turn.
    values: Vec<f64>,
    index: Index,
    /// By length, and then with the tightest first.
    shelves: Vec<Vec<Shelf>>,
}

impl<'a> Bank<'a> {
    pub(super) fn new(stock: Stock<'a>) -> Bank<'a> {
        let (entries, values, index) = Default::default();
        Bank { stock, entries, values, index, shelves: vec![Vec::new()] }
    }

    /// Up to this length, or as far as the memory allows.
    pub(super) fn grown(mut self, longest: usize) -> Result<Bank<'a>, EarlyEnd> {
        while self.longest() < longest && self.entries.len() * GROWTH < self.room() {
            match self.add_level() {
                // What it has of that level is on no shelf, and is too long for any look-up.
                Err(EarlyEnd::Memory) => break,
                other => other?,
            }
        }
        Ok(self)
    }

    fn room(&self) -> usize {
        (self.stock.memory as usize / (ENTRY_BYTES + 8 * self.stock.rows.len())).min(i32::MAX as usize)
    }

    pub(super) fn longest(&self) -> usize {
        self.shelves.len() - 1
    }

    pub(super) fn values(&self, entry: u32) -> &[f64] {
        &self.values[entry as usize * self.stock.rows.len()..][..self.stock.rows.len()]
    }

    pub(super) fn constant(&self, entry: u32) -> Option<f64> {
        self.entries[entry as usize].is_constant.then(|| self.values(entry)[0])
    }

    pub(super) fn shelves(&self, length: usize, precedences: Range<u8>) -> impl Iterator<Item = &Shelf> {
        self.shelves[length].iter().filter(move |shelf| precedences.contains(&shelf.precedence))
    }

    /// The entries of a length that bind at least so tightly.
    pub(super) fn operands(&self, length: usize, precedence: u8) -> Range<u32> {
        let each = self.shelves(length, precedence..ATOM + 1).map(|shelf| shelf.entries.clone());
        each.reduce(|all, next| all.start..next.end).unwrap_or_default()
    }

    /// An entry with these values that is no longer, and binds no less tightly.
    pub(super) fn find(&self, values: &[f64], kind: ResultType, length: usize, precedence: u8) -> Option<u32> {
        self.index.find(digest(values, kind), length, precedence)
    }

    pub(super) fn expression(&self, entry: u32) -> Expression {
        let operator = |number: u8| self.stock.dialect.operators[usize::from(number)];
        match self.entries[entry as usize].node {
            Node::Literal => Expression::Number(self.values(entry)[0]),
            Node::Parameter(number) => Expression::Parameter(number.into()),
            Node::Brackets(inner) => self.expression(inner),
            Node::Prefix(sign, right) => Expression::Applied(operator(sign), None, self.expression(right).into()),
            Node::Infix(sign, left, right) => self.expression(left).then(&operator(sign), self.expression(right)),
        }
    }

    pub(super) fn literals(&self, length: usize) -> impl Iterator<Item = f64> + use<'a> {
        let Stock { literals, dialect, .. } = self.stock;
        let up_to = |length| literals.partition_point(|literal| literal.checked_ilog10().unwrap_or(0) < length as u32);
        let all = literals[up_to(length - 1)..up_to(length)].iter().map(|&literal| literal as f64);
        all.filter(|&literal| dialect.numbers.holds(literal))
    }

    /// Whether a number can be written in fewer bytes than any two others with a sign between them.
    pub(super) fn is_short_literal(&self, number: f64) -> bool {
        (0.0..100.0).contains(&number)
            && number.fract() == 0.0
            && self.stock.literals.binary_search(&(number as u64)).is_ok()
    }

    /// Empties a batch, and keeps those that have a value on every row and that no entry can stand for.
    pub(super) fn keep_new(&self, batch: &mut EntryBatch, kept: &mut EntryBatch) {
        let all_values = batch.values.chunks(self.stock.rows.len());
        batch.digests.extend(all_values.clone().zip(&batch.entries).map(|(values, entry)| digest(values, entry.kind)));
        self.index.warm(&batch.digests);
        for (entry, values, digest) in izip!(batch.entries.drain(..), all_values, batch.digests.drain(..)) {
            let has_error = || values.iter().fold(false, |seen, value| seen | value.is_nan());
            if self.index.find(digest, usize::MAX, entry.precedence).is_none() && !has_error() {
                kept.entries.push(entry);
                kept.values.extend_from_slice(values);
                kept.digests.push(digest);
            }
        }
        batch.values.clear();
    }

    fn add(&mut self, batch: &EntryBatch) -> Result<(), EarlyEnd> {
        let needed = self.entries.len() + batch.entries.len();
        self.index.reserve(needed + 1, (needed * 2).min(self.room()));
        self.index.warm(&batch.digests);
        let all_values = batch.values.chunks(self.stock.rows.len());
        for (&entry, values, &digest) in izip!(&batch.entries, all_values, &batch.digests) {
            let Banked { length, precedence, .. } = entry;
            if self.index.insert(Slot { digest, entry: self.entries.len() as u32, length, precedence }) {
                self.entries.push(entry);
                self.values.extend_from_slice(values);
            }
        }
        if self.entries.len() > self.room() { Err(EarlyEnd::Memory) } else { Ok(()) }
    }

    /// The tightest operators come first, so no entry is ever bettered by a later one of its length.
    fn add_level(&mut self) -> Result<(), EarlyEnd> {
        let (length, mut start) = (self.shelves.len(), self.entries.len() as u32);
        let expected = (self.entries.len() * (GROWTH + 1)).min(self.room());
        self.index.reserve(expected + 1, expected);
        self.add(&self.atoms(length))?;
        for (number, operator) in (0..).zip(&self.stock.dialect.operators) {
            for spaces in 0..=2 {
                let Some(rest) = length.checked_sub(operator.sign.len() + spaces) else { continue };
                for left in if operator.from.is_some() { 0..rest.min(1) } else { 1..rest } {
                    let lefts = if left == 0 { 0..1 } else { self.operands(left, operator.operands[0]) };
                    let rights = self.operands(rest - left, operator.operands[1]);
                    let pairs = Pairs { operator: (number, operator), lefts, rights, length: length as u8, spaces };
                    self.add_pairs(&pairs)?;
                }
            }
        }
        let alike = self.entries[start as usize..].chunk_by(|one, other| one.precedence == other.precedence);
        let mut ranges = Vec::from_iter(alike.map(|alike| {
            start += alike.len() as u32;
            start - alike.len() as u32..start
        }));
        // The largest first, so that the cores end together.
        ranges.sort_by_key(|range| std::cmp::Reverse(range.len()));
        let jobs = self.stock.jobs.min(ranges.iter().map(Range::len).sum::<usize>() / TASK);
        let mut shelves = parallel::map(jobs, ranges.len(), |at| {
            let (entries, tiers) = (ranges[at].clone(), Tiers::new(ranges[at].clone(), |entry| self.values(entry)));
            Shelf { precedence: self.entries[entries.start as usize].precedence, entries, tiers }
        });
        shelves.sort_by_key(|shelf| shelf.entries.start);
        self.shelves.push(shelves);
        Ok(())
    }

    fn atoms(&self, length: usize) -> EntryBatch {
        let Stock { rows, names, .. } = self.stock;
        let (mut batch, mut kept) = (EntryBatch::default(), EntryBatch::default());
        let mut add = |node, kind, is_constant, edges, values: &[f64]| {
            batch.entries.push(Banked { node, length: length as u8, precedence: ATOM, kind, is_constant, edges });
            batch.values.extend_from_slice(values);
        };
        for (number, name) in names.iter().enumerate().filter(|(_, name)| name.len().min(LONGEST_NAME) == length) {
            let values = Vec::from_iter(rows.iter().map(|row| row.inputs[number] as f64));
            add(Node::Parameter(number as u8), ResultType::Integer, false, edges(name), &values);
        }
        for literal in self.literals(length) {
            add(Node::Literal, ResultType::Integer, true, edges(&literal.to_string()), &vec![literal; rows.len()]);
        }
        for inner in self.operands(length.saturating_sub(2), 0) {
            let Banked { kind, is_constant, .. } = self.entries[inner as usize];
            add(Node::Brackets(inner), kind, is_constant, *b"()", self.values(inner));
        }
        self.keep_new(&mut batch, &mut kept);
        kept
    }

    fn add_pairs(&mut self, pairs: &Pairs<'_>) -> Result<(), EarlyEnd> {
        let tasks = (0..pairs.count()).step_by(TASK).map(|start| start..pairs.count().min(start + TASK));
        for tasks in Vec::from_iter(tasks).chunks(TASKS * self.stock.jobs) {
            (self.stock.spend)(tasks.iter().map(Range::len).sum::<usize>() as u64 * CANDIDATE_WORK)?;
            let batches = parallel::map(self.stock.jobs, tasks.len(), |at| pairs.news(self, tasks[at].clone()));
            batches.iter().try_for_each(|batch| self.add(batch))?;
        }
        Ok(())
    }
}
