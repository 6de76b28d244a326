//! Every short expression, kept once for each list of values that it gives on the rows.

use std::ops::Range;

use itertools::Itertools;

use super::arithmetic::{Operands, apply_each};
use super::expression::Expression;
use super::index::{Index, Slot, digest};
use super::language::{ATOM, Dialect, Operator, edges};
use super::tiers::Tiers;
use super::want::Want;
use super::{Halt, Row, Type};

/// Candidates that are computed together.
const BATCH: usize = 128;
/// The work of one candidate, where a value in a sieve is 1.
const CANDIDATE_WORK: u64 = 16;
/// A level has at least so many times the entries of all before it.
const LEAST_GROWTH: usize = 3;
const USUAL_GROWTH: usize = 6;
/// What an entry takes besides its values: itself, its tiers, and its place in a table that is growing.
const ENTRY_BYTES: usize = 136;
/// A longer name counts as this long, or constants alone would fill the lengths below it.
pub(super) const LONGEST_NAME: usize = 3;

#[derive(Clone, Copy)]
enum Node {
    Literal,
    Parameter(u8),
    Brackets(u32),
    Prefix(u8, u32),
    Infix(u8, u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    node: Node,
    length: u8,
    pub(super) precedence: u8,
    pub(super) kind: Type,
    pub(super) is_constant: bool,
    edges: [u8; 2],
}

/// The entries of one length and precedence.
struct Shelf {
    precedence: u8,
    entries: Range<u32>,
    roots: Range<u32>,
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
    pub(super) spend: &'a (dyn Fn(u64) -> Result<(), Halt> + Sync),
}

pub(super) struct Bank<'a> {
    pub(super) stock: Stock<'a>,
    pub(super) entries: Vec<Entry>,
    /// Those of each entry in turn.
    values: Vec<f64>,
    index: Index,
    /// By length, and then with the tightest first.
    shelves: Vec<Vec<Shelf>>,
    pub(super) tiers: Tiers,
}

impl<'a> Bank<'a> {
    pub(super) fn new(stock: Stock<'a>) -> Bank<'a> {
        let (entries, values, index, tiers) = Default::default();
        Bank { stock, entries, values, index, shelves: vec![Vec::new()], tiers }
    }

    /// Up to this length, or as far as the memory allows.
    pub(super) fn grown(mut self, longest: usize) -> Result<Bank<'a>, Halt> {
        while self.longest() < longest && self.entries.len() * LEAST_GROWTH < self.room() {
            match self.add_level() {
                // What it has of that level is on no shelf, and is too long for any look-up.
                Err(Halt::Memory) => break,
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

    fn shelves(&self, length: usize, precedences: Range<u8>) -> impl Iterator<Item = &Shelf> {
        self.shelves[length].iter().filter(move |shelf| precedences.contains(&shelf.precedence))
    }

    /// The entries of a length that bind at least so tightly.
    pub(super) fn operands(&self, length: usize, precedence: u8) -> Range<u32> {
        let each = self.shelves(length, precedence..ATOM + 1).map(|shelf| shelf.entries.clone());
        each.reduce(|all, next| all.start..next.end).unwrap_or_default()
    }

    /// Where such entries start in the tiers, less some that the first row does not want.
    pub(super) fn roots(&self, length: usize, precedences: Range<u8>, want: Want) -> impl Iterator<Item = Range<u32>> {
        let each = self.shelves(length, precedences).map(move |shelf| match want {
            Want::Within(least, most) => self.tiers.narrow(&shelf.roots, least, most),
            _ => shelf.roots.clone(),
        });
        each.coalesce(|one, next| if one.end == next.start { Ok(one.start..next.end) } else { Err((one, next)) })
    }

    /// An entry with these values that is no longer, and binds no less tightly.
    pub(super) fn find(&self, values: &[f64], kind: Type, length: usize, precedence: u8) -> Option<u32> {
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

    /// Adds those that have a value on every row, and that no entry can stand for.
    fn add(&mut self, entries: &[Entry], values: &[f64]) {
        let each = || entries.iter().zip(values.chunks(self.stock.rows.len()));
        let digests = Vec::from_iter(each().map(|(entry, values)| digest(values, entry.kind)));
        let needed = self.entries.len() + entries.len();
        self.index.reserve(needed + 1, (needed * LEAST_GROWTH).min(self.room()));
        self.index.warm(&digests);
        for ((&entry, values), digest) in each().zip(digests) {
            let slot =
                Slot { digest, entry: self.entries.len() as u32, length: entry.length, precedence: entry.precedence };
            if !values.iter().fold(false, |seen, value| seen | value.is_nan()) && self.index.insert(slot) {
                self.entries.push(entry);
                self.values.extend_from_slice(values);
            }
        }
    }

    /// The tightest operators come first, so no entry is ever bettered by a later one of its length.
    fn add_level(&mut self) -> Result<(), Halt> {
        let (length, mut start) = (self.shelves.len(), self.entries.len() as u32);
        let expected = (self.entries.len() * USUAL_GROWTH).min(self.room());
        self.index.reserve(expected + 1, expected);
        self.add_atoms(length);
        for (number, operator) in (0..).zip(&self.stock.dialect.operators) {
            for spaces in 0..=2 {
                let Some(rest) = length.checked_sub(operator.sign.len() + spaces) else { continue };
                for left in if operator.from.is_some() { 0..rest.min(1) } else { 1..rest } {
                    self.add_results((number, operator), [left, rest - left], spaces)?;
                }
            }
        }
        let mut shelves = Vec::new();
        for alike in self.entries[start as usize..].chunk_by(|one, other| one.precedence == other.precedence) {
            let entries = start..start + alike.len() as u32;
            start = entries.end;
            let roots = self.tiers.add(entries.clone(), &self.values, self.stock.rows.len());
            shelves.push(Shelf { precedence: alike[0].precedence, entries, roots });
        }
        self.shelves.push(shelves);
        Ok(())
    }

    fn add_atoms(&mut self, length: usize) {
        let Stock { rows, names, .. } = self.stock;
        let atom = |node, is_constant, edges| Entry {
            node,
            length: length as u8,
            precedence: ATOM,
            kind: Type::Integer,
            is_constant,
            edges,
        };
        for (number, name) in names.iter().enumerate().filter(|(_, name)| name.len().min(LONGEST_NAME) == length) {
            let values = Vec::from_iter(rows.iter().map(|row| row.inputs[number] as f64));
            self.add(&[atom(Node::Parameter(number as u8), false, edges(name))], &values);
        }
        for literal in self.literals(length) {
            self.add(&[atom(Node::Literal, true, edges(&literal.to_string()))], &vec![literal; rows.len()]);
        }
        let mut values = Vec::new();
        for inner in self.operands(length.saturating_sub(2), 0) {
            let Entry { kind, is_constant, .. } = self.entries[inner as usize];
            self.values(inner).clone_into(&mut values);
            self.add(&[Entry { kind, ..atom(Node::Brackets(inner), is_constant, *b"()") }], &values);
        }
    }

    /// Of one operator, on operands of these lengths that need so many spaces.
    fn add_results(
        &mut self,
        (number, operator): (u8, &Operator),
        lengths: [usize; 2],
        spaces: usize,
    ) -> Result<(), Halt> {
        let (dialect, sign) = (self.stock.dialect, edges(operator.sign));
        let space = |before, after| usize::from(dialect.language.parts(before, after));
        let length = (lengths[0] + operator.sign.len() + spaces + lengths[1]) as u8;
        let lefts = if operator.from.is_some() { 0..1 } else { self.operands(lengths[0], operator.operands[0]) };
        let rights = self.operands(lengths[1], operator.operands[1]);
        let mut batch = Batch::default();
        for left in lefts {
            let first = operator.from.is_none().then(|| self.entries[left as usize]);
            let Some(space_after) = spaces.checked_sub(first.map_or(0, |first| space(first.edges[1], sign[0]))) else {
                continue;
            };
            let may_swap = first.is_some_and(|first| dialect.may_swap(operator, first.precedence)) && spaces == 0;
            for right in rights.start..if may_swap { rights.end.min(left + 1) } else { rights.end } {
                let second = self.entries[right as usize];
                if space(sign[1], second.edges[0]) != space_after || first.is_some_and(|it| it.kind != second.kind) {
                    continue;
                }
                let Some(kind) = dialect.gives(operator, second.kind) else { continue };
                let constant = |entry: Entry, at| entry.is_constant.then(|| self.values(at)[0]);
                let constants = [first.and_then(|first| constant(first, left)), constant(second, right)];
                if !dialect.compiles(dialect.numbers, operator.operation, constants) {
                    continue;
                }
                batch.entries.push(Entry {
                    node: if first.is_some() { Node::Infix(number, left, right) } else { Node::Prefix(number, right) },
                    length,
                    precedence: operator.precedence,
                    kind,
                    is_constant: second.is_constant && first.is_none_or(|first| first.is_constant),
                    edges: [first.map_or(sign[0], |first| first.edges[0]), second.edges[1]],
                });
                batch.rights.extend_from_slice(self.values(right));
                match operator.from {
                    Some(from) => batch.lefts.resize(batch.rights.len(), from),
                    None => batch.lefts.extend_from_slice(self.values(left)),
                }
                if batch.entries.len() == BATCH {
                    self.add_batch(operator, &mut batch)?;
                }
            }
        }
        self.add_batch(operator, &mut batch)
    }

    fn add_batch(&mut self, operator: &Operator, Batch { entries, lefts, rights }: &mut Batch) -> Result<(), Halt> {
        (self.stock.spend)(entries.len() as u64 * CANDIDATE_WORK)?;
        apply_each(self.stock.dialect.numbers, operator.operation, lefts, Operands::Each(rights));
        self.add(entries, lefts);
        entries.clear();
        lefts.clear();
        rights.clear();
        if self.entries.len() > self.room() { Err(Halt::Memory) } else { Ok(()) }
    }
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    lefts: Vec<f64>,
    rights: Vec<f64>,
}
