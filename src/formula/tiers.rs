//! The first rows of a shelf of the bank, as a tree, so that a value that many entries share is tried once.

use std::ops::Range;

use super::ResultType;
use super::bank::Bank;
use super::index::digest;
use super::sieve::{OperandTree, run};
use super::want::Want;

/// Past so many rows, too few entries agree for a tree to pay.
const DEPTH: usize = 2;
/// So many rows are copied in the order of the tree. Few entries get further.
const COLUMNS: usize = 6;

#[derive(Default)]
pub(super) struct Tiers {
    /// For each row, the value of each node, or past the depth of each leaf.
    columns: [Vec<f64>; COLUMNS],
    /// Where each node's children start, and where they all end.
    children: [Vec<u32>; DEPTH],
    /// That of each leaf.
    entries: Vec<u32>,
}

impl Tiers {
    pub(super) fn new<'a>(entries: Range<u32>, values: impl Fn(u32) -> &'a [f64]) -> Tiers {
        let value = |entry: u32, row: usize| values(entry).get(row).copied().unwrap_or_default();
        // On the second row any order will do that brings like values together.
        let key = |entry| (value(entry, 0), digest(&[value(entry, 1)], ResultType::Integer) as u32, entry);
        let mut sorted = Vec::from_iter(entries.map(key));
        sorted.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        let (mut tiers, mut before) = (Tiers::default(), None);
        for (.., entry) in sorted {
            let is_shared = |&row: &usize| row < DEPTH && before.is_some_and(|it| value(it, row) == value(entry, row));
            for row in (0..COLUMNS).skip_while(is_shared) {
                if row < DEPTH {
                    tiers.children[row].push(tiers.columns[row + 1].len() as u32);
                }
                tiers.columns[row].push(value(entry, row));
            }
            tiers.entries.push(entry);
            before = Some(entry);
        }
        (0..DEPTH).for_each(|row| tiers.children[row].push(tiers.columns[row + 1].len() as u32));
        tiers
    }

    /// All of them, less some that the first row does not want.
    pub(super) fn roots(&self, want: Want) -> Range<u32> {
        let values = &self.columns[0];
        let Want::Within(least, most) = want else { return 0..values.len() as u32 };
        values.partition_point(|&it| it < least) as u32..values.partition_point(|&it| it <= most) as u32
    }

    pub(super) fn entry(&self, leaf: u32) -> u32 {
        self.entries[leaf as usize]
    }
}

impl OperandTree for Tiers {
    const DEPTH: usize = DEPTH;

    fn children(&self, row: usize) -> &[u32] {
        &self.children[row]
    }

    fn gather(&self, bank: &Bank<'_>, row: usize, nodes: &[u32], values: &mut Vec<f64>) {
        match (self.columns.get(row), run(nodes)) {
            (Some(column), Some(run)) => values.extend_from_slice(&column[run]),
            (Some(column), None) => values.extend(nodes.iter().map(|&node| column[node as usize])),
            (None, _) => values.extend(nodes.iter().map(|&node| bank.values(self.entry(node))[row])),
        }
    }
}
