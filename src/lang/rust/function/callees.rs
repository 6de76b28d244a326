//! The ways to call a source: each of its functions, under each signature that the search finds.

use std::collections::VecDeque;

use anyhow::Result;

use super::head;
use super::search::{Fit, SignatureSearch};
use super::signature::Signature;
use super::wrapper::Callee;
use crate::lang::rust::checker::Checker;
use crate::lang::{Demands, Diagnostic};

/// How many signatures of a source may be checked, and how many each later edition or function gets in any case.
const MOST_CHECKED: usize = 900;
const LEAST_CHECKED: usize = 60;

pub(crate) struct Callees {
    /// None stands for a closure. The function in hand comes first.
    functions: VecDeque<Option<String>>,
    given: Option<Signature>,
    demands: Demands,
    search: Option<SignatureSearch>,
}

impl Callees {
    pub(crate) fn new(functions: Vec<Option<String>>, given: Option<Signature>, demands: &Demands) -> Callees {
        Callees { functions: functions.into(), given, demands: demands.clone(), search: None }
    }

    fn next_for(&mut self, function: Option<&str>, checker: &mut Checker) -> Result<Option<Signature>> {
        let source = checker.source.clone();
        let search = match (&mut self.search, &self.given) {
            (Some(search), _) => search,
            (none, Some(given)) => none.insert(SignatureSearch::only(given.clone())),
            (none, None) => {
                let Some(written) = head::written(&source, function, self.demands.kinds.arguments.len()) else {
                    return Ok(None);
                };
                let budget = MOST_CHECKED.saturating_sub(checker.checked).max(LEAST_CHECKED);
                none.insert(SignatureSearch::new(&self.demands, written, budget))
            }
        };
        let found = search.next(&mut |signatures| {
            let errors = checker.errors(signatures, |signature| signature.candidate(&source, function))?;
            let fit = |(signature, errors): (&Signature, Vec<Diagnostic>)| signature.fit(errors);
            Ok(errors.map(|errors| signatures.iter().zip(errors).map(fit).collect::<Vec<Fit>>()))
        })?;
        if let (None, Some((signature, errors))) = (&found, search.nearest.take()) {
            checker.refuse_as(&signature, errors);
        }
        Ok(found)
    }

    pub(in crate::lang::rust) fn next(&mut self, checker: &mut Checker) -> Result<Option<Callee>> {
        while let Some(function) = self.functions.front().cloned() {
            if let Some(signature) = self.next_for(function.as_deref(), checker)? {
                return Ok(Some(Callee { function, signature, demands: self.demands.clone() }));
            }
            self.functions.pop_front();
            self.search = None;
        }
        Ok(None)
    }
}
