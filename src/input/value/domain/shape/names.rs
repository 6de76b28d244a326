//! What each name stands for, at one place in an input.

use num_bigint::BigInt;

use super::Bounds;

/// How far a name holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// A number's: to the end of the list's item that it is in, so that each pair has its own.
    Item,
    /// A length's.
    Input,
}

#[derive(Clone, Default)]
pub(crate) struct Names<'a, T = BigInt>(Vec<(&'a str, T, Scope)>);

impl<'a, T> Names<'a, T> {
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|known| known.0 == name).map(|known| &known.1)
    }

    pub(crate) fn set(&mut self, bounds: &'a Bounds, value: T, scope: Scope) {
        let Some(name) = &bounds.name else { return };
        match self.0.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 = value,
            None => self.0.push((name, value, scope)),
        }
    }

    /// A mark to come back to.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn forget_since(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub(crate) fn end_item_since(&mut self, count: usize) {
        self.0.extract_if(count.., |known| known.2 == Scope::Item).for_each(drop);
    }
}
