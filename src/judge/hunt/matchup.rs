//! All that a hunt sees of a solution and its hole.

use std::time::{Duration, Instant};

use anyhow::Result;
use bstr::ByteSlice;

use super::overflow;
use crate::input::{Domain, Expected, Input};
use crate::judge::oracle::{Predicate, Reference, Solved};
use crate::judge::run::{BatchChecker, Cases, Halt, Runnable, Scan, ask_some};
use crate::judge::{Difference, Failure, Mishap, Suspicion, Verdict};
use crate::lang::build::cache::Cache;

pub(in crate::judge) struct Matchup<'a> {
    pub(in crate::judge) runnable: &'a Runnable,
    pub(in crate::judge) reference: &'a dyn Reference,
    pub(in crate::judge) domain: &'a dyn Domain,
    pub(in crate::judge) legal: Option<&'a Predicate>,
    /// Whether the domain is a guess.
    pub(in crate::judge) is_guess: bool,
    /// Whether an input that the reference fails on is taken not to be legal.
    pub(in crate::judge) may_abstain: bool,
    /// Nor is one legal whose result has a number above this.
    pub(in crate::judge) largest_result: Option<u64>,
    /// Nor one on which the solution gives a number above this, which the reference could not hold.
    pub(in crate::judge) largest_for_reference: Option<u64>,
    pub(in crate::judge) cases: &'a Cases,
    /// Keeps what a search finds, for the hole of this identity.
    pub(in crate::judge) memo: &'a Cache,
    pub(in crate::judge) identity: &'a str,
}

impl Matchup<'_> {
    pub(super) fn time_limit(&self) -> Duration {
        self.runnable.terms.limits.time
    }

    /// The reference's answer from a plain run. None if the input is not legal.
    pub(super) fn solve(&self, input: &Input) -> Result<Option<Expected>> {
        if self.legal.map(|legal| legal.allows(std::slice::from_ref(input))).transpose()? == Some(vec![false]) {
            return Ok(None);
        }
        match self.reference.solve(input)? {
            Err(_) if self.may_abstain => Ok(None),
            right => Ok(Some(right?).filter(|right| self.is_within_reach(right))),
        }
    }

    fn is_within_reach(&self, answer: &Expected) -> bool {
        self.largest_result.is_none_or(|largest| answer.magnitude() <= largest)
    }

    /// The reference's answers by the fastest way, up to the first that is slow. One that it fails on is skipped.
    pub(super) fn attempts(&self, inputs: &[Input], patience: Duration) -> Result<Vec<Solved>> {
        self.each_answer(inputs, patience, |_| Ok(Solved::Skipped))
    }

    /// As `attempts`, but a failure on a legal input is the hole's fault.
    pub(super) fn answers(&self, inputs: &[Input], patience: Duration) -> Result<Vec<Solved>> {
        if self.may_abstain {
            return self.attempts(inputs, patience);
        }
        self.each_answer(inputs, patience, |input| Ok(Solved::Expected(self.reference.solve(input)??)))
    }

    fn each_answer(
        &self,
        inputs: &[Input],
        patience: Duration,
        on_failure: impl Fn(&Input) -> Result<Solved>,
    ) -> Result<Vec<Solved>> {
        let allowed = self.legal.map_or_else(|| Ok(vec![true; inputs.len()]), |legal| legal.allows(inputs))?;
        let legal = inputs.iter().zip(allowed).map(|(input, is_allowed)| is_allowed.then_some(input)).collect();
        let each = |(solved, input)| match solved {
            Some(Solved::Skipped) => on_failure(input),
            Some(Solved::Expected(answer)) if !self.is_within_reach(&answer) => Ok(Solved::Skipped),
            solved => Ok(solved.unwrap_or(Solved::Skipped)),
        };
        ask_some(legal, |legal| self.reference.answers(legal, patience))?.into_iter().zip(inputs).map(each).collect()
    }

    /// A plain run of the solution, against one of the reference.
    pub(super) fn play(&self, input: &Input, time: Duration) -> Result<Option<Failure>> {
        let failure = self.solve(input)?.map_or(Ok(None), |right| self.runnable.play(input, &right, time))?;
        Ok(failure.filter(|failure| !self.skips(failure)))
    }

    /// Whether a failure only shows that the input is out of bounds.
    pub(super) fn skips(&self, failure: &Failure) -> bool {
        let endless = self.runnable.endless();
        match (&failure.mishap, &failure.difference) {
            _ if self.runnable.is_beyond_unary(&failure.input, &failure.right) => true,
            _ if failure.was_stopped() && endless.is_some_and(|list| list.is_past_the_cases(&failure.input)) => true,
            (Some(Mishap::Unfit(_)), _) => self.is_guess || endless.is_some(),
            (_, Some(Difference::Values(taken, _))) => self
                .largest_for_reference
                .is_some_and(|largest| Expected::Values(vec![taken.clone()]).magnitude() > largest),
            _ => false,
        }
    }

    /// Why a failure proves nothing, if it does not.
    pub(super) fn suspicion(&self, failure: &Failure) -> Option<Suspicion> {
        let Failure { input, earlier, verdict, .. } = failure;
        let is_a_case = |input: &Input| self.cases.iter().any(|case| case.input.text == input.text);
        match verdict {
            _ if earlier.iter().chain([input]).all(is_a_case) => None,
            _ if self.is_guess => Some(Suspicion::Guessed),
            Verdict::Timeout if input.arguments().is_some() && !self.is_small(input) => Some(Suspicion::Endless),
            Verdict::Wrong if self.has_reference_overflowed(failure) => Some(Suspicion::Overflow),
            _ => None,
        }
    }

    fn has_reference_overflowed(&self, failure: &Failure) -> bool {
        let [expected, actual] = [&failure.expected, &failure.actual].map(|text| text.to_str_lossy());
        let (of_reference, of_solution) = (self.reference.habits(), self.runnable.build.habits);
        overflow::explains((&expected, of_reference), (&actual, of_solution))
            || self.reference.divides_products() && overflow::may_hide(&failure.input, of_reference, of_solution)
    }

    pub(super) fn checker(&self) -> BatchChecker<'_> {
        let mut checker = BatchChecker::new(self.runnable);
        checker.skips = Box::new(|failure| self.skips(failure));
        checker
    }

    /// Checks inputs against the reference's answers for them, which may be fewer. A slow reference is a halt too.
    pub(super) fn scan(
        &self,
        checker: &mut BatchChecker<'_>,
        inputs: &[Input],
        solved: &[Solved],
        patience: Duration,
        until: Option<Instant>,
    ) -> Result<Scan> {
        let end = solved.iter().position(|solved| matches!(solved, Solved::Slow)).unwrap_or(solved.len());
        let answered = |at: usize| Some((at, (&inputs[at], solved[at].expected()?)));
        let (places, pairs): (Vec<usize>, Vec<_>) = (0..end).filter_map(answered).unzip();
        let scan = checker.scan(&pairs, patience, until)?;
        let mut done = places.get(scan.done).copied().unwrap_or(end);
        let mut skipped: Vec<usize> =
            (0..done).filter(|&at| answered(at).is_none()).chain(scan.skipped.iter().map(|&at| places[at])).collect();
        let halt = match scan.halt {
            None => (done == end && end < solved.len()).then_some(Halt::Slow),
            // The reference's answer must be a plain one as well.
            Some(Halt::Failed(failure)) => match self.solve(&failure.input)? {
                Some(answer) if answer == failure.right => Some(Halt::Failed(failure)),
                answer => {
                    skipped.extend(answer.is_none().then_some(done));
                    let again = answer.map_or(Ok(None), |it| self.runnable.play(&failure.input, &it, patience))?;
                    done += usize::from(again.is_none());
                    again.map(Halt::by)
                }
            },
            slow => slow,
        };
        Ok(Scan { done, skipped, has_excused: !scan.skipped.is_empty(), halt })
    }

    /// Whether some case is as large in every way, so that it may not be slow on this.
    pub(super) fn is_small(&self, input: &Input) -> bool {
        let extents = input.extents();
        let mut ordinary = self.cases.iter().rev().filter(|case| !case.is_extreme());
        ordinary.any(|case| extents.iter().zip(case.input.extents()).all(|(&own, theirs)| own <= theirs))
    }

    pub(super) fn largest_case(&self) -> usize {
        self.cases.iter().filter(|case| !case.is_extreme()).map(|case| case.input.size()).max().unwrap_or(0)
    }
}
