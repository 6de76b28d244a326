//! An input as the engine sees it: numbers in lists. A character, a boolean and a choice are each a number.

use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Draft {
    Number(BigInt),
    Many(Vec<Draft>),
}

impl Draft {
    pub(super) fn number(&self) -> Option<&BigInt> {
        if let Draft::Number(number) = self { Some(number) } else { None }
    }

    /// A number has none.
    pub(super) fn items(&self) -> &[Draft] {
        if let Draft::Many(items) = self { items } else { &[] }
    }

    /// Its numbers and lists, itself included.
    pub(super) fn size(&self) -> usize {
        1 + self.items().iter().map(Draft::size).sum::<usize>()
    }

    /// In reading order.
    pub(super) fn numbers_mut(&mut self) -> Vec<&mut BigInt> {
        fn gather<'a>(draft: &'a mut Draft, numbers: &mut Vec<&'a mut BigInt>) {
            match draft {
                Draft::Number(number) => numbers.push(number),
                Draft::Many(items) => items.iter_mut().for_each(|item| gather(item, numbers)),
            }
        }
        let mut numbers = Vec::new();
        gather(self, &mut numbers);
        numbers
    }
}

/// The columns of rows, as many as the first has items.
pub(super) fn transposed(rows: &[Draft]) -> Vec<Draft> {
    let column = |at| Draft::Many(rows.iter().filter_map(|row| row.items().get(at).cloned()).collect());
    (0..rows.first().map_or(0, |row| row.items().len())).map(column).collect()
}
