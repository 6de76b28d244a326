//! An input as the engine sees it: numbers in lists. A character, a boolean and a choice are each a number.

use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Draft {
    Number(BigInt),
    Many(Vec<Draft>),
}

impl Draft {
    pub(crate) fn number(&self) -> Option<&BigInt> {
        if let Draft::Number(number) = self { Some(number) } else { None }
    }

    /// A number has none.
    pub(crate) fn items(&self) -> &[Draft] {
        if let Draft::Many(items) = self { items } else { &[] }
    }

    /// Its numbers and lists, itself included.
    pub(crate) fn size(&self) -> usize {
        1 + self.items().iter().map(Draft::size).sum::<usize>()
    }

    pub(crate) fn list_mut(&mut self) -> Option<&mut Vec<Draft>> {
        if let Draft::Many(items) = self { Some(items) } else { None }
    }

    pub(crate) fn number_mut(&mut self) -> Option<&mut BigInt> {
        if let Draft::Number(number) = self { Some(number) } else { None }
    }
}

/// The columns of rows, as many as the first has items.
pub(crate) fn transposed(rows: &[Draft]) -> Vec<Draft> {
    let column = |at| Draft::Many(rows.iter().filter_map(|row| row.items().get(at).cloned()).collect());
    (0..rows.first().map_or(0, |row| row.items().len())).map(column).collect()
}
