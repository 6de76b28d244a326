//! Trying many operands in one place of an expression, a row at a time, with vector instructions.

use std::ops::Range;

use multiversion::multiversion;

use super::arithmetic::{Operands, apply_each};
use super::bank::Bank;
use super::step::Step;
use super::want::{SoughtOperand, Want};

/// The work of starting on a row, where each of its values is 1.
const ROW_WORK: u64 = 16;
const UNSEEN: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// A tree of operands. In its first tiers, a node stands for all that agree up to that row.
pub(super) trait OperandTree {
    const DEPTH: usize;
    /// Where those of each node on a row start, and where they all end.
    fn children(&self, row: usize) -> &[u32];
    /// Adds the value on a row of each of these nodes.
    fn gather(&self, bank: &Bank<'_>, row: usize, nodes: &[u32], values: &mut Vec<f64>);
}

/// Each number as a literal.
pub(super) struct LiteralBank;

impl OperandTree for LiteralBank {
    const DEPTH: usize = 0;

    fn children(&self, _: usize) -> &[u32] {
        &[]
    }

    fn gather(&self, _: &Bank<'_>, _: usize, nodes: &[u32], values: &mut Vec<f64>) {
        values.extend(nodes.iter().map(|&node| f64::from(node)));
    }
}

#[derive(Default)]
pub(super) struct Sieve {
    /// Those that have passed so far.
    pub(super) nodes: Vec<u32>,
    spare_nodes: Vec<u32>,
    values: Vec<f64>,
    spare_values: Vec<f64>,
    /// Where wants are relative, each node's highest value below and lowest above, or its two values.
    seen: Vec<[f64; 2]>,
    spare_seen: Vec<[f64; 2]>,
}

impl Sieve {
    /// Leaves in `nodes` the leaves under `roots` that the steps, outermost first, turn into what is wanted.
    /// Returns the work that it took.
    pub(super) fn sift<C: OperandTree>(
        &mut self,
        candidates: &C,
        roots: Range<u32>,
        (bank, steps): (&Bank<'_>, &[Step<'_>]),
        wants: &[Want],
    ) -> u64 {
        let is_relative = wants.iter().any(|want| want.is_relative());
        self.nodes.clear();
        self.nodes.extend(roots);
        self.seen.clear();
        self.seen.resize(if is_relative { self.nodes.len() } else { 0 }, UNSEEN);
        let mut work = 0;
        for row in 0..wants.len().max(C::DEPTH) {
            if let Some(&want) = wants.get(row).filter(|want| !matches!(want, Want::Anything)) {
                work += self.nodes.len() as u64 + ROW_WORK;
                self.values.clear();
                candidates.gather(bank, row, &self.nodes, &mut self.values);
                steps.iter().rev().for_each(|step| self.take(step, bank, row));
                if is_relative { self.relate(want) } else { retain(&mut self.nodes, &self.values, want) }
            }
            if self.nodes.is_empty() {
                break;
            }
            if row < C::DEPTH {
                self.descend(candidates.children(row));
            }
        }
        work
    }

    fn take(&mut self, step: &Step<'_>, bank: &Bank<'_>, row: usize) {
        let (numbers, operation) = (bank.stock.dialect.numbers, step.operator.operation);
        let known = step.known(bank).on(row);
        if let Some(operation) = if step.hole == SoughtOperand::Left { Some(operation) } else { operation.mirror() } {
            return apply_each(numbers, operation, &mut self.values, Operands::Same(known));
        }
        std::mem::swap(&mut self.values, &mut self.spare_values);
        self.values.clear();
        self.values.resize(self.spare_values.len(), known);
        apply_each(numbers, operation, &mut self.values, Operands::Each(&self.spare_values));
    }

    /// Replaces each node by its children.
    fn descend(&mut self, starts: &[u32]) {
        if let Some(run) = run(&self.nodes).filter(|_| self.seen.is_empty()) {
            self.nodes.clear();
            return self.nodes.extend(starts[run.start]..starts[run.end]);
        }
        std::mem::swap(&mut self.nodes, &mut self.spare_nodes);
        std::mem::swap(&mut self.seen, &mut self.spare_seen);
        let children = self.spare_nodes.iter().map(|&node| starts[node as usize]..starts[node as usize + 1]);
        // First each is the step from the one before, so that no branch depends on how many children a node has.
        let count = children.clone().map(|range| range.len()).sum();
        self.nodes.clear();
        self.nodes.resize(count, 1);
        let (mut at, mut last) = (0, 0);
        for range in children.clone() {
            self.nodes[at] = range.start - last;
            (at, last) = (at + range.len(), range.end - 1);
        }
        let mut node = 0;
        for step in &mut self.nodes {
            node += *step;
            *step = node;
        }
        self.seen.clear();
        self.spare_seen.iter().zip(children).for_each(|(&seen, range)| self.seen.extend(range.map(|_| seen)));
    }

    /// Keeps the nodes whose values stand rightly to those of earlier rows.
    fn relate(&mut self, want: Want) {
        let higher = |one: f64, other: f64| if one > other { one } else { other };
        let lower = |one: f64, other: f64| if one < other { one } else { other };
        match want {
            Want::Below(most) => {
                self.keep(|value, [low, high]| ((value <= most) & (value < high), [higher(value, low), high]))
            }
            Want::Above(least) => {
                self.keep(|value, [low, high]| ((value >= least) & (value > low), [low, lower(value, high)]))
            }
            Want::OneOfTwo(own) => self.keep(|value, mut seen| {
                let before = std::mem::replace(&mut seen[own], value);
                ((before.is_infinite() | (before == value)) & (value != seen[1 - own]), seen)
            }),
            _ => {}
        }
    }

    fn keep(&mut self, judge: impl Fn(f64, [f64; 2]) -> (bool, [f64; 2])) {
        let (mut kept, nodes, all_seen) = (0, &mut self.nodes[..], &mut self.seen[..]);
        for (at, &value) in self.values.iter().enumerate() {
            let (passes, seen) = judge(value, all_seen[at]);
            (nodes[kept], all_seen[kept]) = (nodes[at], seen);
            kept += usize::from(passes);
        }
        self.nodes.truncate(kept);
        self.seen.truncate(kept);
    }
}

/// The range that some nodes fill, if they are consecutive. They are always in order.
pub(super) fn run(nodes: &[u32]) -> Option<Range<usize>> {
    Some(*nodes.first()? as usize..*nodes.last()? as usize + 1).filter(|run| run.len() == nodes.len())
}

/// Keeps the nodes whose values are wanted.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn retain(nodes: &mut Vec<u32>, values: &[f64], want: Want) {
    let (Want::Within(least, most) | Want::Outside(least, most)) = want else { return nodes.clear() };
    let is_inverse = matches!(want, Want::Outside(..));
    let mut kept = 0;
    for (block, values) in values.chunks(64).enumerate() {
        let mut passed = 0u64;
        for (at, &value) in values.iter().enumerate() {
            passed |= u64::from(((least <= value) & (value <= most) != is_inverse) & !value.is_nan()) << at;
        }
        if passed.count_ones() as usize == values.len() && kept == block * 64 {
            kept += values.len();
            continue;
        }
        while passed != 0 {
            nodes[kept] = nodes[block * 64 + passed.trailing_zeros() as usize];
            (kept, passed) = (kept + 1, passed & (passed - 1));
        }
    }
    nodes.truncate(kept);
}
