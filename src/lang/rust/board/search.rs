//! Finds the signatures under which a function on boards compiles, most likely first.
//!
//! The popular signatures get one type check. After them, one check finds the arguments that fit,
//! with the result left open, and further checks find the results for those.

use std::collections::VecDeque;

use anyhow::Result;

use super::signature::{Answer, Signature, Yields};
use super::wrapper::Call;
use crate::input::grid::Size;
use crate::lang::rust::call;
use crate::lang::rust::checker::{Checker, Finder};
use crate::lang::{Demands, Diagnostic};

/// The arguments for which results are tried.
const MOST_ARGUMENTS: usize = 16;
/// Of the number types that fit one argument, this many are built.
const MOST_NUMBERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Popular,
    FirstArgument,
    OtherArguments,
    UnlikelyAnswers,
    Done,
}

pub(crate) struct Stages {
    /// None stands for a closure.
    functions: Vec<Option<String>>,
    given: Option<Signature>,
    size: Option<Size>,
    /// What the answers look like, and then the other.
    yields: [Yields; 2],
    stage: Stage,
    /// The calls whose argument fits.
    open: Vec<Call>,
    pending: VecDeque<Call>,
    offered: Vec<Call>,
}

impl Finder for Stages {
    fn next(&mut self, checker: &mut Checker) -> Result<Option<call::Call>> {
        while self.pending.is_empty() && self.stage != Stage::Done {
            self.search(checker)?;
        }
        Ok(self.pending.pop_front().map(call::Call::Board))
    }
}

impl Stages {
    pub(crate) fn new(functions: Vec<Option<String>>, given: Option<Signature>, demands: &Demands) -> Stages {
        let yields = if demands.kinds.result == crate::input::value::kind::Kind::Int {
            [Yields::Number, Yields::Board]
        } else {
            [Yields::Board, Yields::Number]
        };
        let (open, pending, offered) = Default::default();
        Stages { functions, given, size: demands.size(), yields, stage: Stage::Popular, open, pending, offered }
    }

    fn calls(&self, signatures: &[Signature]) -> Vec<Call> {
        let each = |function: Option<String>| {
            signatures.iter().map(move |signature| Call { function: function.clone(), signature: signature.clone() })
        };
        self.functions.iter().cloned().flat_map(each).collect()
    }

    /// Takes the next stage, and queues what it finds.
    fn search(&mut self, checker: &mut Checker) -> Result<()> {
        let (size, [likely, unlikely]) = (self.size, self.yields);
        let answers = |open: &[Call], yields: Yields| -> Vec<Call> {
            let each = |call: &Call| {
                let function = call.function.clone();
                call.signature
                    .answers(yields, size)
                    .into_iter()
                    .map(move |signature| Call { function: function.clone(), signature })
            };
            open.iter().take(MOST_ARGUMENTS).flat_map(each).collect()
        };
        let (calls, next) = match (self.stage, &self.given) {
            (_, Some(given)) => (self.calls(&given.uses()), Stage::Done),
            (Stage::Popular, _) => (self.calls(&Signature::popular(size)), Stage::FirstArgument),
            (Stage::FirstArgument, _) => {
                self.open = self.check(checker, self.calls(&Signature::open(size)))?;
                (answers(&self.open[..self.open.len().min(1)], likely), Stage::OtherArguments)
            }
            (Stage::OtherArguments, _) => {
                (answers(self.open.get(1..).unwrap_or_default(), likely), Stage::UnlikelyAnswers)
            }
            _ => (
                if self.offered.iter().all(|call| call.signature.answer == Answer::Shown) {
                    answers(&self.open, unlikely)
                } else {
                    Vec::new()
                },
                Stage::Done,
            ),
        };
        self.stage = if self.stage == Stage::Done { Stage::Done } else { next };
        // The first fit of every argument goes before the second fit of any.
        let mut found = Vec::new();
        for call in self.check(checker, calls)? {
            let siblings = self
                .offered
                .iter()
                .filter(|other| other.function == call.function && other.signature.takes_like(&call.signature));
            let is_number = |call: &Call| matches!(call.signature.answer, Answer::Number(_));
            let has_enough =
                is_number(&call) && siblings.clone().filter(|other| is_number(other)).count() >= MOST_NUMBERS;
            let is_alike = |other: &Call| other.function == call.function && other.signature.acts_like(&call.signature);
            if !has_enough && !self.offered.iter().any(is_alike) {
                found.push((siblings.count(), call.clone()));
                self.offered.push(call);
            }
        }
        found.sort_by_key(|&(rank, _)| rank);
        self.pending.extend(found.into_iter().map(|(_, call)| call));
        Ok(())
    }

    /// The calls that type-check, or that might once their result is known.
    fn check(&mut self, checker: &mut Checker, calls: Vec<Call>) -> Result<Vec<Call>> {
        let source = checker.source.clone();
        let Some(errors) = checker.errors(&calls, |call| call.candidate(&source))? else {
            self.stage = Stage::Done;
            return Ok(Vec::new());
        };
        let mut fitting = Vec::new();
        for (call, diagnostics) in calls.into_iter().zip(errors) {
            let needs_a_type = |error: &Diagnostic| matches!(error.code.as_deref(), Some("E0282" | "E0283" | "E0284"));
            if diagnostics.iter().all(|error| call.signature.answer == Answer::Unknown && needs_a_type(error)) {
                fitting.push(call);
            } else if call.signature.answer == Answer::Unknown || self.given.is_some() || !self.open.is_empty() {
                checker.refuse_as(&call.signature, diagnostics);
            }
        }
        Ok(fitting)
    }
}
