//! The ways to call a source: each of its functions, under each signature that the search finds and rustc accepts.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::search::{Fit, SignatureSearch};
use super::{Callee, Signature, head};
use crate::lang::rust::outline::Outline;
use crate::lang::rust::rustc::Rustc;
use crate::lang::{Demands, Refusal};

/// How many signatures of a source may be checked, and how many each later edition or function gets in any case.
const MOST_CHECKED: usize = 900;
const LEAST_CHECKED: usize = 60;
/// One run of rustc takes no more, so that it keeps within its limits on time and on messages.
const MOST_CANDIDATES: usize = 160;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(in crate::lang::rust) struct Callees {
    outline: Arc<Outline>,
    demands: Demands,
    /// The signature that the settings give.
    given: Option<Signature>,
    pub(in crate::lang::rust) edition: u16,
    /// What is left to call under that edition, the one in hand first. None stands for a closure.
    functions: VecDeque<Option<String>>,
    search: Option<SignatureSearch>,
    /// The signatures so far, under all editions.
    checked: usize,
}

impl Callees {
    pub(in crate::lang::rust) fn new(outline: Arc<Outline>, demands: Demands, given: Option<Signature>) -> Callees {
        Callees { outline, demands, given, ..Callees::default() }
    }

    pub(in crate::lang::rust) fn start(&mut self) {
        (self.functions, self.search) = (self.outline.functions.clone().into(), None);
    }

    /// There are no more until the next start.
    pub(in crate::lang::rust) fn stop(&mut self) {
        self.functions.clear();
    }

    /// `best` is the best reason so far why the source does not build.
    pub(in crate::lang::rust) fn next(&mut self, rustc: &Rustc, best: &mut Option<Refusal>) -> Result<Option<Callee>> {
        while let Some(function) = self.functions.front().cloned() {
            let name = function.as_deref();
            if let Some(mut search) = self.search.take().or_else(|| self.search_for(name)) {
                let found = search.next(&mut |signatures| self.check(signatures, name, rustc, best))?;
                let nearest = search.nearest.take().filter(|(_, errors)| !errors.is_empty());
                if let Some(signature) = found {
                    self.search = Some(search);
                    return Ok(Some(Callee { function, signature, demands: self.demands.clone() }));
                } else if let Some((signature, mut diagnostics)) = nearest {
                    diagnostics[0].message +=
                        &format!("\ncompiled as {signature}; if it has other types, name them with --signature");
                    Refusal { diagnostics, is_outright: false }.keep_if_better(best);
                }
            }
            self.functions.pop_front();
        }
        Ok(None)
    }

    fn search_for(&self, function: Option<&str>) -> Option<SignatureSearch> {
        self.given.clone().map(SignatureSearch::only).or_else(|| {
            let written = head::written(&self.outline, function, self.demands.kinds.arguments.len())?;
            let budget = MOST_CHECKED.saturating_sub(self.checked).max(LEAST_CHECKED);
            Some(SignatureSearch::new(&self.demands, written, budget))
        })
    }

    /// None if the source is refused whatever its type.
    fn check(
        &mut self,
        signatures: &[Signature],
        function: Option<&str>,
        rustc: &Rustc,
        best: &mut Option<Refusal>,
    ) -> Result<Option<Vec<Fit>>> {
        let mut fits = Vec::new();
        for some in signatures.chunks((MOST_BYTES / self.outline.source.len().max(1)).clamp(1, MOST_CANDIDATES)) {
            self.checked += some.len();
            tracing::info!("checking the types of {} signatures under edition {}", some.len(), self.edition);
            let candidates = Vec::from_iter(some.iter().map(|signature| signature.candidate(&self.outline, function)));
            match rustc.try_candidates(&candidates, self.edition) {
                Ok(errors) => fits.extend(some.iter().zip(errors).map(|(signature, errors)| signature.fit(errors))),
                Err(unbuilt) => {
                    unbuilt.refusal()?.keep_if_better(best);
                    return Ok(None);
                }
            }
        }
        Ok(Some(fits))
    }
}
