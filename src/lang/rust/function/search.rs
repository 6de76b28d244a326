//! Finds the signatures under which a function compiles, likeliest first, with few runs of rustc.
//!
//! One run checks a batch of guesses. The result is first left open, and guessed only if rustc cannot infer it. If the
//! first batches are not enough, each parameter is tried alone, with the others open, to rule out most of the rest.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;

use super::guess::{Choice, Guesser};
use super::shapes::Cost;
use super::signature::{Behaviour, Signature};
use super::types::{DISPLAY, ITERATOR, Type};
use crate::lang::{Demands, Diagnostic};

/// The sizes of the batches of parameters before each is tried alone, and of all after.
const FIRST_BATCHES: [usize; 2] = [8, 24];
const BATCH: usize = 64;
/// Once a signature is handed out, only an answer that it fails needs more. That is mostly a wrong one, which waits for
/// all that is left. So all of that is checked at once, and with only the results that cost no more than this.
const LATE_RESULT: Cost = 1;
/// Results are tried together if their costs are this close.
const NEAR: Cost = 3;
/// Once one signature compiles, those that cost this much more are not worth the wait.
const FAR: Cost = 24;
/// Each signature that is handed out adds this to those that differ from it only in their numbers.
const SAME_NESTING: Cost = 1;
/// The shapes of one parameter for which each number is tried alone.
const SHAPES_TO_NUMBER: usize = 3;

/// What rustc says of a source under one signature: that with its open places filled in, or the errors.
pub(super) type Fit = Result<Signature, Vec<Diagnostic>>;

/// Gives None if the source is refused whatever its type.
pub(super) type TypeCheck<'a> = dyn FnMut(&[Signature]) -> Result<Option<Vec<Fit>>> + 'a;

#[derive(Clone, Copy, PartialEq)]
enum GuessState {
    /// Only the parameters are guessed.
    NoResult,
    Untried,
    Compiles,
}

struct Guess {
    cost: Cost,
    signature: Signature,
    state: GuessState,
}

#[derive(Default)]
pub(super) struct SignatureSearch {
    guesser: Guesser,
    written: Signature,
    choices: Vec<Vec<Choice>>,
    queue: Vec<Guess>,
    tried: HashSet<Signature>,
    offered: Vec<Signature>,
    batches: usize,
    /// How many more signatures may be checked.
    budget: usize,
    most_cost: Cost,
    /// The signature that came closest to compiling, and its errors.
    pub(super) nearest: Option<(Signature, Vec<Diagnostic>)>,
}

impl SignatureSearch {
    pub(super) fn new(demands: &Demands, written: Signature, budget: usize) -> SignatureSearch {
        let guesser = Guesser::new(demands, written.parameters().count());
        let choices = guesser.choices(&written.parameters().cloned().collect_vec());
        let mut search = SignatureSearch { guesser, written, choices, budget, most_cost: Cost::MAX, ..Self::default() };
        search.guess_parameters();
        search
    }

    /// Of one signature that is given, and so only checked.
    pub(super) fn only(given: Signature) -> SignatureSearch {
        let queue = vec![Guess { cost: 0, signature: given, state: GuessState::Untried }];
        SignatureSearch { queue, ..SignatureSearch::new(&Demands::default(), Signature::default(), 1) }
    }

    pub(super) fn next(&mut self, check: &mut TypeCheck<'_>) -> Result<Option<Signature>> {
        loop {
            self.queue.retain(|guess| {
                let covers = |other: &Signature| match guess.state {
                    GuessState::NoResult => other.covers_parameters(&guess.signature),
                    _ => other.covers(&guess.signature),
                };
                let has_room = |first: &Signature| first.leaves_room_for(&guess.signature);
                let is_affordable = self.budget > 0 && guess.cost <= self.most_cost;
                (guess.state == GuessState::Compiles || is_affordable && self.offered.first().is_none_or(has_room))
                    && !self.offered.iter().any(covers)
            });
            self.queue.sort_by_key(|guess| guess.cost);
            let Some(&Guess { cost, state, .. }) = self.queue.first() else { return Ok(None) };
            match state {
                GuessState::Compiles => return Ok(Some(self.offer_first())),
                _ if !self.offered.is_empty() => {
                    self.try_batch(check, self.budget, |guess| guess.state != GuessState::Compiles)?
                }
                GuessState::Untried => {
                    self.try_batch(check, BATCH / 2, |guess| guess.state == state && guess.cost <= cost + NEAR)?
                }
                GuessState::NoResult => {
                    match FIRST_BATCHES.get(self.batches) {
                        None if self.batches == FIRST_BATCHES.len() && self.queue.len() > BATCH => {
                            self.rule_out(check)?
                        }
                        size => self.try_batch(check, *size.unwrap_or(&BATCH), |guess| guess.state == state)?,
                    }
                    self.batches += 1;
                }
            }
        }
    }

    fn ask(&mut self, check: &mut TypeCheck<'_>, signatures: &[Signature]) -> Result<Vec<Fit>> {
        let fits = if self.budget > 0 { check(signatures)? } else { None };
        self.budget = if fits.is_some() { self.budget.saturating_sub(signatures.len()) } else { 0 };
        Ok(fits.unwrap_or_default())
    }

    fn offer_first(&mut self) -> Signature {
        let Guess { cost, signature, .. } = self.queue.remove(0);
        let nesting = Behaviour::of(signature.parameters()).nesting;
        self.most_cost = self.most_cost.min(cost + FAR);
        for guess in &mut self.queue {
            if Behaviour::of(guess.signature.parameters()).nesting == nesting {
                guess.cost += SAME_NESTING;
            }
        }
        self.offered.push(signature.clone());
        signature
    }

    fn guess_parameters(&mut self) {
        self.queue.retain(|guess| guess.state != GuessState::NoResult);
        let lists = self.guesser.lists(&self.choices).into_iter();
        // Last of all, rustc may know what no guess does.
        let lists = lists.chain([(Cost::MAX / 2, self.written.parameters().cloned().collect())]);
        let signatures = lists.map(|(cost, list)| (cost, self.written.taking(list))).unique_by(|guess| guess.1.clone());
        let untried = signatures.filter(|(_, signature)| !self.tried.contains(signature));
        self.queue.extend(untried.map(|(cost, signature)| Guess { cost, signature, state: GuessState::NoResult }));
    }

    fn try_batch(&mut self, check: &mut TypeCheck<'_>, size: usize, is_due: impl Fn(&Guess) -> bool) -> Result<()> {
        let mut batch = self.queue.extract_if(.., |guess| is_due(guess)).take(size).collect_vec();
        let is_unguessed = |guess: &mut Guess| guess.signature == self.written && guess.state == GuessState::NoResult;
        batch.extend(self.queue.extract_if(.., is_unguessed));
        let signatures = batch.iter().map(|guess| guess.signature.clone()).collect_vec();
        let fits = self.ask(check, &signatures)?;
        if signatures.contains(&self.written) && share_an_error(&fits) {
            // No type can mend it.
            self.budget = 0;
        }
        for (guess, fit) in batch.into_iter().zip(fits) {
            let mut add = |more: Cost, signature: Signature, state: GuessState| {
                self.queue.push(Guess { cost: guess.cost + more, signature, state });
            };
            let is_whole = guess.signature.parameters().all(Type::is_complete) || guess.signature == self.written;
            match (fit, guess.state) {
                (Ok(found), state) => {
                    let better = match &found.result {
                        Type::Open if state == GuessState::NoResult => {
                            vec![(0, Type::Leaf(DISPLAY)), (0, ITERATOR.of(Type::Open))]
                        }
                        _ if guess.signature.result.is_complete() => Vec::new(),
                        inferred => retyped(inferred, &self.guesser.instead_of_i32()),
                    };
                    // With a name for its result, it says all that the same parameters with an open one would.
                    let (vaguer, delay) = (found.returning(Type::Open), better.len().min(1));
                    for (more, result) in better {
                        add(more, found.returning(result), GuessState::Untried);
                    }
                    add(delay, found.clone(), GuessState::Compiles);
                    self.queue.retain(|other| {
                        other.state != GuessState::Compiles || other.signature != vaguer || found == vaguer
                    });
                }
                (Err(errors), GuessState::NoResult) if is_whole && errors.iter().all(needs_a_type) => {
                    let results = self.guesser.results(&guess.signature.parameters().collect_vec()).into_iter();
                    for (more, result) in results.filter(|&(more, _)| more <= LATE_RESULT || self.offered.is_empty()) {
                        add(more, guess.signature.returning(result), GuessState::Untried);
                    }
                }
                (Err(errors), _) => self.note(&guess.signature, errors),
            }
        }
        self.tried.extend(signatures);
        Ok(())
    }

    /// Tries each shape of each parameter alone, and then each number.
    fn rule_out(&mut self, check: &mut TypeCheck<'_>) -> Result<()> {
        self.try_alone(check, |choices| choices.iter().map(|choice| choice.shape.clone()).collect())?;
        if self.choices.len() > 1 && self.choices.iter().all(|choices| !choices.is_empty()) {
            self.try_alone(check, |choices| {
                let likely = choices.iter().map(|choice| &choice.shape).unique().take(SHAPES_TO_NUMBER).collect_vec();
                let numbered =
                    choices.iter().filter(|choice| choice.number.is_some() && likely.contains(&&choice.shape));
                numbered.map(Choice::filled).collect()
            })?;
        }
        self.guess_parameters();
        Ok(())
    }

    fn try_alone(&mut self, check: &mut TypeCheck<'_>, types: impl Fn(&[Choice]) -> Vec<Type>) -> Result<()> {
        let alone = |at: usize, guessed: &Type| {
            let parameters = self.written.parameters().enumerate();
            self.written.taking(parameters.map(|(other, written)| if other == at { guessed } else { written }.clone()))
        };
        let each = self.choices.iter().enumerate();
        let trials =
            each.flat_map(|(at, choices)| types(choices).into_iter().unique().map(move |guessed| (at, guessed)));
        let trials = trials.take(self.budget / 2).collect_vec();
        let signatures = trials.iter().map(|(at, guessed)| alone(*at, guessed)).collect_vec();
        for ((at, guessed), fit) in trials.into_iter().zip(self.ask(check, &signatures)?) {
            if fit.is_err_and(|errors| !errors.iter().all(needs_a_type)) {
                self.choices[at].retain(|choice| choice.shape != guessed && choice.filled() != guessed);
            }
        }
        Ok(())
    }

    /// The nearest has the fewest errors, and then the latest. Errors under no guess at all are the source's own.
    fn note(&mut self, signature: &Signature, errors: Vec<Diagnostic>) {
        let distance = |signature: &Signature, errors: &[Diagnostic]| {
            let is_own = *signature == self.written && !errors.iter().all(needs_a_type);
            (!is_own, errors.len(), std::cmp::Reverse(errors.first().map(|error| error.at)))
        };
        if self.nearest.as_ref().is_none_or(|best| distance(signature, &errors) < distance(&best.0, &best.1)) {
            self.nearest = Some((signature.clone(), errors));
        }
    }
}

/// Whether it only says that a type was left open.
fn needs_a_type(error: &Diagnostic) -> bool {
    matches!(error.code.as_deref(), Some("E0282" | "E0283" | "E0284" | "E0641" | "E0689" | "E0790"))
}

fn share_an_error(fits: &[Fit]) -> bool {
    let Some(Err(first)) = fits.first() else { return false };
    let is_shared = |error| fits.iter().all(|fit| matches!(fit, Err(errors) if errors.contains(error)));
    first.iter().any(|error| !needs_a_type(error) && is_shared(error))
}

/// An inferred result with each of these numbers in place of `i32`, if it has that.
fn retyped(inferred: &Type, numbers: &[(Cost, &'static str)]) -> Vec<(Cost, Type)> {
    let with = |number| inferred.replace(&|part| (*part == Type::Leaf("i32")).then_some(Type::Leaf(number)));
    numbers.iter().map(|&(cost, number)| (cost, with(number))).filter(|(_, result)| result != inferred).collect()
}
