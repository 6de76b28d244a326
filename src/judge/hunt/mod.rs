//! The hunt: numbered boards, shared out among the cores, until one fails or the budget ends.
//!
//! Of several failures the one with the lowest number counts, and every lower number is finished
//! first, so the result does not depend on the cores.

mod matchup;
mod plan;
mod shrink;
mod slow;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Mutex, RwLock};

pub(super) use matchup::Matchup;
pub(crate) use plan::Plan;
pub(super) use shrink::shrink;

use super::batch::{BatchChecker, Snag};
use super::judgement::{Failure, Finding, HuntStats, Origin};
use super::parallel;
use super::reference::Solved;
use crate::input::Input;
use crate::input::grid::Size;
use crate::sandbox::interrupt::Interrupted;

/// A batch aims to take this long: enough to hide the cost of handing it over.
const BATCH_TIME: Duration = Duration::from_millis(8);
const LARGEST_BATCH: u64 = 1024;
/// How many slow boards are searched for a sign of being stuck.
const PROBES: usize = 2;

struct Hunt<'a> {
    matchup: &'a Matchup<'a>,
    largest_case: usize,
    plan: &'a Plan<'a>,
    deadline: Option<Instant>,
    /// The first number not yet handed out, and the first that need not be tried.
    next: AtomicU64,
    end: AtomicU64,
    /// Boards with more cells than this are skipped.
    ceiling: AtomicUsize,
    /// The extents of values that proved slow. Those half as large in every way are skipped.
    too_slow: RwLock<Vec<Vec<u64>>>,
    probes: AtomicUsize,
    tally: Mutex<(HuntStats, Option<(u64, Finding)>)>,
}

pub(super) fn hunt(matchup: &Matchup<'_>, plan: &Plan<'_>, jobs: usize) -> Result<(HuntStats, Option<Finding>)> {
    let stats = HuntStats { seed: plan.seed, is_fast: true, is_guess: matchup.is_guess, ..HuntStats::default() };
    for (tried, board) in plan.earlier.iter().enumerate() {
        if let Some(failure) = matchup.play(board, matchup.time_limit())? {
            return Ok((HuntStats { boards: tried as u64 + 1, ..stats }, Some(failure.found(Origin::EarlierVersion))));
        }
    }
    if plan.boards.is_none_or(|boards| boards > 50_000) {
        matchup.runnable.build.program.expect_long_use();
    }
    let hunt = Hunt {
        matchup,
        largest_case: matchup.largest_case(),
        plan,
        deadline: plan.time.map(|time| Instant::now() + time),
        next: AtomicU64::new(0),
        end: AtomicU64::new(plan.boards.unwrap_or(u64::MAX)),
        ceiling: AtomicUsize::new(usize::MAX),
        too_slow: RwLock::default(),
        probes: AtomicUsize::new(0),
        tally: Mutex::new((stats, None)),
    };
    let outcomes = parallel::on_each_core(jobs, || hunt.share().inspect_err(|_| hunt.end.store(0, Relaxed)));
    let (mut stats, found) = hunt.tally.into_inner();
    for error in outcomes.into_iter().filter_map(Result::err) {
        stats.was_interrupted = error.downcast::<Interrupted>().map(|_| true)?;
    }
    stats.backed_off_to =
        Some(hunt.ceiling.into_inner())
            .filter(|&ceiling| ceiling < usize::MAX)
            .or((!hunt.too_slow.read().is_empty()).then_some(stats.largest.0));
    let Some((number, finding)) = found else {
        let is_out_of_time = hunt.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        stats.short_of = plan.boards.filter(|&wanted| is_out_of_time && stats.boards < wanted);
        return Ok((stats, None));
    };
    stats.boards = stats.boards.min(number) + 1;
    Ok((stats, Some(shrink(matchup, finding, plan.shrink_time)?)))
}

impl Hunt<'_> {
    fn goes_on_at(&self, number: u64) -> bool {
        let has_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        number < self.end.load(Relaxed) && (has_time || number < self.plan.least_boards)
    }

    /// How long a large board may take: no one board gets more than a quarter of the budget.
    fn patience(&self) -> Duration {
        let limit = self.matchup.time_limit();
        self.plan.time.map_or(limit, |time| (time / 4).max(Duration::from_millis(250)).min(limit))
    }

    /// The wait before a slow board is looked into.
    fn first_patience(&self) -> Duration {
        self.patience().min(Duration::from_secs(2))
    }

    fn fits(&self, input: &Input) -> bool {
        let is_like = |slow: &Vec<u64>| input.extents().iter().zip(slow).all(|(own, slow)| *own >= slow / 2);
        input.size() <= self.ceiling.load(Relaxed)
            && (!self.too_slow.read().iter().any(is_like) || self.matchup.is_small(input))
    }

    /// One core's work.
    fn share(&self) -> Result<()> {
        let mut checker = self.matchup.checker();
        let mut count = 1;
        loop {
            let (first, started) = (self.next.fetch_add(count, Relaxed), Instant::now());
            if !self.goes_on_at(first) {
                return Ok(());
            }
            let (mut numbers, mut boards) = (Vec::new(), Vec::new());
            for number in first..(first + count).min(self.end.load(Relaxed)) {
                let board = self.matchup.domain.draw(self.plan.seed, number)?;
                if self.fits(&board) {
                    numbers.push(number);
                    boards.push(board);
                }
            }
            self.batch(&mut checker, &numbers, &boards)?;
            count =
                if started.elapsed() < BATCH_TIME { (count * 2).min(LARGEST_BATCH) } else { (count * 3 / 4).max(1) };
        }
    }

    fn batch(&self, checker: &mut BatchChecker<'_>, numbers: &[u64], boards: &[Input]) -> Result<()> {
        let mut at = 0;
        while numbers.get(at).is_some_and(|&number| self.goes_on_at(number)) {
            // The ceiling may have come down since these were drawn.
            let fitting = boards[at..].iter().take_while(|board| self.fits(board)).count();
            if fitting == 0 {
                at += 1;
                continue;
            }
            let inputs = &boards[at..at + fitting];
            let solved = self.matchup.answers(inputs, self.first_patience())?;
            let scan = self.matchup.scan(checker, inputs, &solved, self.first_patience(), self.deadline)?;
            self.count((0..scan.done).filter(|at| !scan.skipped.contains(at)).map(|at| &inputs[at]));
            self.tally.lock().0.is_fast &= checker.runner.is_fast();
            at += scan.done;
            let failure = match scan.snag {
                None => continue,
                Some(Snag::Failed(failure)) => Some(*failure),
                Some(Snag::Slow) if numbers[at] >= self.end.load(Relaxed) => None,
                Some(Snag::Slow)
                    if matches!(solved[scan.done], Solved::Slow) && !self.matchup.is_small(&boards[at]) =>
                {
                    self.back_off(&boards[at])
                }
                Some(Snag::Slow) => self.slow(&boards[at])?,
            };
            if let Some(failure) = failure {
                let found = &mut self.tally.lock().1;
                if self.end.fetch_min(numbers[at], Relaxed) > numbers[at] {
                    let shrunk_from = (failure.input != boards[at]).then(|| boards[at].size());
                    *found =
                        Some((numbers[at], Finding { shrunk_from, ..failure.found(Origin::Hunt(numbers[at] + 1)) }));
                }
            }
            at += 1;
        }
        Ok(())
    }

    fn count<'i>(&self, passed: impl Iterator<Item = &'i Input> + Clone) {
        let stats = &mut self.tally.lock().0;
        stats.boards += passed.clone().count() as u64;
        let measure = |board: &Input| (board.size(), board.grid().map(|grid| grid.size()));
        let order = |&(cells, size): &(usize, Option<Size>)| (cells, size.map(|size| size.columns));
        stats.largest = passed.map(measure).chain([stats.largest]).max_by_key(order).unwrap_or_default();
        (self.plan.progress)(stats.boards);
    }

    /// A slow board is stuck, or passes given time, or makes the hunt back off.
    fn slow(&self, board: &Input) -> Result<Option<Failure>> {
        let limit = self.matchup.time_limit();
        if self.probes.fetch_add(1, Relaxed) < PROBES
            && let Some(failure) = slow::stuck_near(self.matchup, board)?
        {
            return Ok(Some(failure));
        }
        let is_small = self.matchup.is_small(board);
        if is_small || self.patience() > self.first_patience() {
            match self.matchup.play(board, if is_small { limit } else { self.patience() })? {
                None => {
                    self.count([board].into_iter());
                    return Ok(None);
                }
                Some(failure) if is_small || !failure.was_stopped() => return Ok(Some(failure)),
                Some(_) => {}
            }
        }
        Ok(self.back_off(board))
    }

    fn back_off(&self, input: &Input) -> Option<Failure> {
        match input.arguments() {
            Some(_) => self.too_slow.write().push(input.extents()),
            None => drop(self.ceiling.fetch_min((input.size() / 2).max(self.largest_case), Relaxed)),
        }
        None
    }
}
