//! What a search for a function's type works with: type checks of many candidates at once, and the best reason so far
//! why none would do.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::Result;

use super::rustc::Rustc;
use super::wrapped::Wrapped;
use crate::lang::{Diagnostic, Refusal};

/// One run of rustc takes no more, so that it keeps within its limits on time and on messages.
const MOST_CANDIDATES: usize = 160;
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Checker {
    pub(super) rustc: Arc<Rustc>,
    pub(super) source: String,
    pub(super) edition: u16,
    /// The candidates so far, under all editions.
    pub(super) checked: usize,
    /// An outright one, or else the one with the fewest errors.
    pub(super) refusal: Option<Refusal>,
}

impl Checker {
    /// The errors of each candidate. None if the source is refused whatever its type.
    pub(super) fn errors<T>(
        &mut self,
        candidates: &[T],
        wrap: impl Fn(&T) -> Wrapped,
    ) -> Result<Option<Vec<Vec<Diagnostic>>>> {
        let mut errors = Vec::new();
        for some in candidates.chunks((MOST_BYTES / self.source.len().max(1)).clamp(1, MOST_CANDIDATES)) {
            self.checked += some.len();
            tracing::info!("checking the types of {} signatures under edition {}", some.len(), self.edition);
            match self.rustc.try_candidates(&Vec::from_iter(some.iter().map(&wrap)), self.edition)? {
                Ok(found) => errors.extend(found),
                Err(refusal) => {
                    self.refuse(refusal);
                    return Ok(None);
                }
            }
        }
        Ok(Some(errors))
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        let is_better = |best: &Refusal| !best.is_outright && refusal.diagnostics.len() < best.diagnostics.len();
        if refusal.is_outright || self.refusal.as_ref().is_none_or(is_better) {
            self.refusal = Some(refusal);
        }
    }

    pub(super) fn refuse_as(&mut self, signature: &dyn Display, mut diagnostics: Vec<Diagnostic>) {
        if let Some(first) = diagnostics.first_mut() {
            first.message += &format!("\ncompiled as {signature}; if it has other types, name them with --signature");
            self.refuse(Refusal { diagnostics, is_outright: false });
        }
    }
}
