//! Trying a solution on the numbered inputs, on several cores.
//!
//! Of several failures the one with the lowest number counts, and every lower number is finished
//! first, so the result does not depend on the cores. Only a slow solution with a deadline gets its
//! inputs in another order.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use super::Hunted;
use super::afresh::Afresh;
use super::agenda::{Agenda, SLOW, Work};
use super::matchup::Matchup;
use super::patience::Patience;
use super::plan::Plan;
use super::slow;
use super::stats::HuntStats;
use super::supply::{EARLY, Supply};
use super::tally::Tally;
use crate::input::Input;
use crate::judge::oracle::Solved;
use crate::judge::run::{BatchChecker, Halt};
use crate::judge::{Failure, Finding, Origin};
use crate::parallel;
use crate::sandbox::interrupt::Interrupted;

/// A batch aims to take this long: enough to hide the cost of handing it over.
const BATCH_TIME: Duration = Duration::from_millis(8);
const LARGEST_BATCH: u64 = 1024;
/// How many slow boards are searched for a sign of being stuck.
const PROBES: usize = 2;

type Checkers<'a> = (BatchChecker<'a>, Afresh<'a>);

pub(super) struct Hunter<'a> {
    matchup: &'a Matchup<'a>,
    supply: &'a Supply<'a>,
    plan: &'a Plan<'a>,
    patience: Patience,
    agenda: Mutex<Agenda>,
    /// The first number not yet handed out, and the first that need not be tried.
    next: AtomicU64,
    end: AtomicU64,
    /// How many numbers have been dealt with, whether tried or found not to be legal.
    reached: AtomicU64,
    probes: AtomicUsize,
    tally: Mutex<Tally>,
    found: Mutex<Option<(u64, Finding)>>,
}

impl<'a> Hunter<'a> {
    pub(super) fn new(matchup: &'a Matchup<'a>, supply: &'a Supply<'a>, plan: &'a Plan<'a>, stats: HuntStats) -> Self {
        Hunter {
            matchup,
            supply,
            plan,
            patience: Patience::new(plan, matchup.time_limit()),
            agenda: Mutex::default(),
            next: AtomicU64::new(0),
            end: AtomicU64::new(plan.boards.unwrap_or(u64::MAX).min(matchup.domain.count().unwrap_or(u64::MAX))),
            reached: AtomicU64::new(0),
            probes: AtomicUsize::new(0),
            tally: Mutex::new(Tally::new(stats)),
            found: Mutex::default(),
        }
    }

    pub(super) fn run(self, jobs: usize) -> Result<Hunted> {
        let outcomes = parallel::on_each_core(jobs, || self.share().inspect_err(|_| self.end.store(0, Relaxed)));
        let (mut tally, agenda) = (self.tally.lock(), self.agenda.lock());
        for error in outcomes.into_iter().filter_map(Result::err) {
            tally.stats.was_interrupted = error.downcast::<Interrupted>().map(|_| true)?;
        }
        if let Some((number, finding)) = self.found.lock().take() {
            tally.end_at(number);
            return Ok((tally.stats.clone(), Some(finding)));
        }
        for &number in &agenda.retries {
            self.supply.input(number)?.inspect(|input| self.back_off(input));
        }
        tally.stats.distinct = tally.distinct();
        let Tally { stats, has_excused, .. } = &mut *tally;
        let passed_over = self.patience.has_passed_over().then_some(stats.largest.0);
        stats.backed_off_to = self.patience.ceiling().or(passed_over);
        stats.left_large_boards = agenda.large.keys().any(|&number| number < EARLY);
        let has_drawn_all = self.matchup.domain.count().is_some_and(|count| count <= self.reached.load(Relaxed));
        let has_tried_all = has_drawn_all && !*has_excused;
        stats.is_complete = has_tried_all && stats.backed_off_to.is_none() && !stats.was_interrupted;
        stats.short_of =
            self.plan.boards.filter(|&wanted| !stats.is_complete && !self.patience.has_time() && stats.boards < wanted);
        Ok((stats.clone(), None))
    }

    fn goes_on_at(&self, number: u64) -> bool {
        number < self.end.load(Relaxed) && (self.patience.has_time() || number < self.plan.least_boards)
    }

    /// One core's work.
    fn share(&self) -> Result<()> {
        let mut checker = (self.matchup.checker(), Afresh::new(self.matchup, self.plan));
        let mut count = 1;
        while let Some((work, number, patience)) = self.next_work() {
            let started = Instant::now();
            let (numbers, inputs) = match number {
                Some(number) => self.supplied(number..number + 1, |_, input| {
                    work == Work::Large || !self.patience.is_above_ceiling(input)
                })?,
                None => {
                    let first = self.next.fetch_add(count, Relaxed);
                    self.supplied(first..first + count, |number, input| self.takes_now(number, input))?
                }
            };
            let large = inputs.iter().filter(|input| self.patience.is_large(input)).count() as u32;
            let supplied = started.elapsed();
            self.batch(&mut checker, (work, patience), &numbers, &inputs)?;
            let took = started.elapsed();
            let mut agenda = self.agenda.lock();
            agenda.settle(work, patience, took);
            if large > 0 && self.plan.time.is_some() {
                agenda.is_slow = took - supplied > SLOW * large;
            }
            if work == Work::Fresh {
                // Until it is known to be quick on the first large inputs, a batch holds few of them.
                let most = LARGEST_BATCH.min(2 + self.next.load(Relaxed) / 8);
                count = if took < BATCH_TIME { (count * 2).min(most) } else { (count * 3 / 4).max(1) };
            }
        }
        Ok(())
    }

    fn next_work(&self) -> Option<(Work, Option<u64>, Duration)> {
        let (second, has_failed) = (self.patience.second(), self.found.lock().is_some());
        let mut agenda = self.agenda.lock();
        // A lower number is not worth a long wait.
        let waits = !(has_failed && agenda.is_slow);
        let (work, number) = agenda.next(|work, number| match (work, number) {
            (_, None) => self.goes_on_at(self.next.load(Relaxed)),
            (Work::Retry, Some(number)) => !has_failed && second.is_some() && self.goes_on_at(number),
            (_, Some(number)) => waits && self.goes_on_at(number),
        })?;
        let patience = second.filter(|_| work == Work::Retry).unwrap_or(self.patience.first);
        agenda.reserve(work, patience);
        Some((work, number, patience))
    }

    fn supplied(&self, numbers: Range<u64>, keeps: impl Fn(u64, &Input) -> bool) -> Result<(Vec<u64>, Vec<Input>)> {
        let mut kept = (Vec::new(), Vec::new());
        for number in numbers.start..numbers.end.min(self.end.load(Relaxed)) {
            kept.extend(self.supply.input(number)?.filter(|input| keeps(number, input)).map(|input| (number, input)));
        }
        Ok(kept)
    }

    fn takes_now(&self, number: u64, input: &Input) -> bool {
        let may_wait = self.patience.is_large(input) && number >= self.plan.least_boards;
        self.fits(input) && !(may_wait && self.agenda.lock().puts_off(number, input.size()))
    }

    /// With a deadline, a board above the ceiling still gets a short try: it may be a cheap one.
    fn fits(&self, input: &Input) -> bool {
        let is_too_large = self.plan.time.is_none() && self.patience.is_above_ceiling(input);
        !(is_too_large || self.patience.is_like_a_slow_one(input)) || self.matchup.is_small(input)
    }

    fn batch(
        &self,
        checkers: &mut Checkers<'_>,
        (work, patience): (Work, Duration),
        numbers: &[u64],
        inputs: &[Input],
    ) -> Result<()> {
        let mut at = 0;
        while numbers.get(at).is_some_and(|&number| self.goes_on_at(number)) {
            // The hunt may have backed off since these were drawn.
            let fitting = inputs[at..].iter().take_while(|input| work == Work::Retry || self.fits(input)).count();
            if fitting == 0 {
                at += 1;
                continue;
            }
            let tried = &inputs[at..at + fitting];
            let solved = self.matchup.answers(tried, patience)?;
            let mut scan = self.matchup.scan(&mut checkers.0, tried, &solved, patience, self.patience.deadline)?;
            checkers.1.review(&mut scan, (&numbers[at..], tried, &solved), patience)?;
            let passed = (0..scan.done).filter(|at| !scan.skipped.contains(at)).map(|at| &tried[at]);
            self.count(numbers[at], passed);
            if scan.has_excused {
                self.tally.lock().has_excused = true;
            }
            self.tally.lock().stats.is_fast &= checkers.0.runner.is_fast();
            at += scan.done;
            self.reached.fetch_add(scan.done as u64, Relaxed);
            let failure = match scan.halt {
                None => continue,
                Some(Halt::Failed(failure)) => Some(*failure),
                Some(Halt::Slow) if numbers[at] >= self.end.load(Relaxed) => None,
                Some(Halt::Slow) => self.overran(checkers, work, numbers[at], &inputs[at], &solved[scan.done])?,
            };
            if let Some(failure) = failure {
                let (number, found) = (numbers[at], &mut *self.found.lock());
                if self.end.fetch_min(number, Relaxed) > number {
                    let shrunk_from = (failure.input != inputs[at]).then(|| inputs[at].clone());
                    *found = Some((number, Finding { shrunk_from, ..failure.found(Origin::Hunt(number + 1)) }));
                }
            }
            at += 1;
        }
        Ok(())
    }

    fn count<'i>(&self, first: u64, passed: impl Iterator<Item = &'i Input> + Clone) {
        let mut tally = self.tally.lock();
        tally.count(first, passed);
        (self.plan.progress)(tally.stats.boards);
    }

    /// An input that took too long is stuck, or gets a second try, or makes the hunt back off.
    fn overran(
        &self,
        checkers: &mut Checkers<'_>,
        work: Work,
        number: u64,
        input: &Input,
        solved: &Solved,
    ) -> Result<Option<Failure>> {
        if work == Work::Retry {
            self.back_off(input);
            return Ok(None);
        }
        if matches!(solved, Solved::Expected(_))
            && self.probes.fetch_add(1, Relaxed) < PROBES
            && let Some(failure) = slow::stuck_near(self.matchup, input)?
        {
            return Ok(Some(failure));
        }
        if self.matchup.is_small(input) {
            let failure = self.matchup.play(input, self.matchup.time_limit())?;
            self.count(number, failure.is_none().then_some(input).into_iter());
            return Ok(failure);
        }
        if input.arguments().is_some() {
            self.patience.pass_over(slow::least_slow(self.matchup, &mut checkers.0, input, self.patience.first)?);
        } else {
            self.patience.take_as_large(self.half(input));
        }
        match (self.plan.time, self.patience.second()) {
            (Some(_), _) => self.agenda.lock().retry_later(work, number, input.size(), self.patience.first),
            (None, Some(time)) => self.batch(checkers, (Work::Retry, time), &[number], std::slice::from_ref(input))?,
            (None, None) => self.back_off(input),
        }
        Ok(None)
    }

    fn back_off(&self, input: &Input) {
        if input.arguments().is_none() {
            self.patience.lower_ceiling(self.half(input));
        }
    }

    fn half(&self, input: &Input) -> usize {
        (input.size() / 2).max(self.matchup.largest_case())
    }
}
