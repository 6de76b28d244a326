//! What an edit must satisfy to be kept, and the record of those that did and did not.

use anyhow::Result;

use super::rewrite::{Basis, Edit, Tokens};
use crate::lang::rust::{Arithmetic, Family};

/// What the search needs of a judge.
pub(crate) trait Referee: Sync {
    /// None if the source does not compile.
    fn arithmetic(&self, source: &str) -> Result<Option<Arithmetic>>;
    /// The two types that a source with [`Arithmetic::asking`] asks for. None if a table cannot be trusted.
    fn types(&self, _source: &str) -> Option<[String; 2]> {
        None
    }
    fn legal(&self) -> Legal {
        Legal::default()
    }
    /// Whether a hunt is strong enough to judge a rewrite that rests on the hole's inputs.
    fn has_strong_hunt(&self) -> bool;
    /// Whether the source builds, and passes the cases and as much of a hunt as a rewrite on this basis needs.
    fn passes(&self, source: &str, basis: Basis) -> Result<bool>;
    /// Whether time is up or the user has interrupted.
    fn stopped(&self) -> bool;
    /// Hears of each step as it is taken.
    fn kept(&self, step: &Shave);
}

/// The values that a hole gives, where they are few.
#[derive(Default)]
pub(crate) struct Legal {
    /// The bytes of a board's text.
    pub(crate) marks: Vec<u8>,
    /// Those of all the arguments together, since a function may take them in any order.
    pub(crate) arguments: Option<Vec<i128>>,
}

/// A source that passed, and how it came from the one before.
#[derive(Clone, Debug)]
pub(crate) struct Shave {
    pub(crate) rewrite: &'static str,
    pub(crate) saved: usize,
    pub(crate) source: String,
}

/// How many single edits were turned down, and why.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Refusals {
    pub(crate) do_not_compile: usize,
    pub(crate) change_types: usize,
    pub(crate) fail: usize,
}

/// A source, and what one rewrite's edits of it must keep.
pub(super) struct Base {
    pub(super) rewrite: &'static str,
    pub(super) code: Tokens,
    pub(super) arithmetic: Arithmetic,
    pub(super) basis: Basis,
}

impl Base {
    pub(super) fn allows(&self, edits: &[Edit], after: &Arithmetic) -> bool {
        // rustc has named a formula's types, with no other edit made.
        let is_typed = matches!(self.basis, Basis::Table | Basis::LegalTable) && edits.len() == 1;
        let mut ordered = after.newly_ordered(&self.arithmetic);
        (is_typed || after.keeps_types(&self.arithmetic))
            && match self.basis {
                Basis::Unsigned => ordered.all(|scalar| scalar.family == Family::Unsigned),
                Basis::Marks => ordered
                    .all(|scalar| matches!((scalar.family, scalar.bits), (Family::Char, _) | (Family::Unsigned, 8))),
                _ => true,
            }
    }
}
