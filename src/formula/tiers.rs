//! The bank's first rows as a tree, so that a value that many entries share is tried once.

use std::ops::Range;

use super::Type;
use super::bank::Bank;
use super::index::digest;
use super::sieve::{Candidates, run};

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
    /// Returns the roots of these entries. `values` has so many `rows` for each entry of the bank.
    pub(super) fn add(&mut self, entries: Range<u32>, values: &[f64], rows: usize) -> Range<u32> {
        let value = |entry: u32, row: usize| values[entry as usize * rows + row.min(rows - 1)];
        // On the second row any order will do that brings like values together.
        let key = |entry| (value(entry, 0), digest(&[value(entry, 1)], Type::Integer) as u32, entry);
        let mut sorted = Vec::from_iter(entries.map(key));
        sorted.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        let (start, mut before) = (self.columns[0].len() as u32, None);
        self.children.iter_mut().for_each(|starts| _ = starts.pop());
        for (.., entry) in sorted {
            let is_shared = |&row: &usize| row < DEPTH && before.is_some_and(|it| value(it, row) == value(entry, row));
            for row in (0..COLUMNS).skip_while(is_shared) {
                if row < DEPTH {
                    self.children[row].push(self.columns[row + 1].len() as u32);
                }
                self.columns[row].push(value(entry, row));
            }
            self.entries.push(entry);
            before = Some(entry);
        }
        (0..DEPTH).for_each(|row| self.children[row].push(self.columns[row + 1].len() as u32));
        start..self.columns[0].len() as u32
    }

    /// Those of one shelf's roots that lie within a range.
    pub(super) fn narrow(&self, roots: &Range<u32>, least: f64, most: f64) -> Range<u32> {
        let values = &self.columns[0][roots.start as usize..roots.end as usize];
        let [start, end] = [values.partition_point(|&it| it < least), values.partition_point(|&it| it <= most)];
        roots.start + start as u32..roots.start + end as u32
    }

    pub(super) fn entry(&self, leaf: u32) -> u32 {
        self.entries[leaf as usize]
    }
}

impl Candidates for Bank<'_> {
    const DEPTH: usize = DEPTH;

    fn children(&self, row: usize) -> &[u32] {
        &self.tiers.children[row]
    }

    fn gather(&self, row: usize, nodes: &[u32], values: &mut Vec<f64>) {
        match (self.tiers.columns.get(row), run(nodes)) {
            (Some(column), Some(run)) => values.extend_from_slice(&column[run]),
            (Some(column), None) => values.extend(nodes.iter().map(|&node| column[node as usize])),
            (None, _) => values.extend(nodes.iter().map(|&node| self.values(self.tiers.entry(node))[row])),
        }
    }
}
