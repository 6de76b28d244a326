//! The hunt: numbered boards, shared out among the cores, until one fails or the budget ends.
//!
//! Of several failures the one with the lowest number counts, and every lower number is finished
//! first, so the result does not depend on the cores.

pub(crate) mod slow;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::{Examiner, Snag};
use super::generator::Supply;
use super::runnable::Player;
use super::{Coverage, Failure, Judge, Origin, parallel};
use crate::input::grid::Size;
use crate::input::grid::read::Board;
use crate::sandbox::interrupt::Interrupted;

/// A batch aims to take this long: enough to hide the cost of handing it over.
const BATCH_TIME: Duration = Duration::from_millis(8);
const LARGEST_BATCH: u64 = 1024;
/// How many slow boards are searched for a sign of being stuck.
const PROBES: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) seed: u64,
    pub(crate) boards: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// So many boards are tried even past the time, lest a slow starter pass on two or three.
    pub(crate) least_boards: u64,
    pub(crate) shrink_time: Duration,
    /// Whether a failing case is shrunk as a hunted board would be.
    pub(crate) shrinks_cases: bool,
    /// Boards to try first.
    pub(crate) suspects: &'a [Board],
    /// Told how many boards have passed.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Plan<'_> {
    pub(crate) const SEED: u64 = 1;
    pub(crate) const QUICK: Plan<'static> = Plan {
        seed: Plan::SEED,
        boards: Some(4000),
        time: Some(Duration::from_secs(2)),
        least_boards: 12,
        shrink_time: Duration::from_secs(3),
        shrinks_cases: false,
        suspects: &[],
        progress: &|_| (),
    };
    pub(crate) const LONG: Plan<'static> = Plan {
        boards: None,
        time: Some(Duration::from_secs(10)),
        least_boards: 0,
        shrink_time: Duration::from_secs(10),
        shrinks_cases: true,
        ..Plan::QUICK
    };
}

struct Hunt<'a> {
    judge: &'a Judge,
    player: &'a Player,
    plan: &'a Plan<'a>,
    supply: Supply<'a>,
    deadline: Option<Instant>,
    /// The first number not yet handed out, and the first that need not be tried.
    next: AtomicU64,
    end: AtomicU64,
    /// Boards with more cells than this are skipped.
    ceiling: AtomicUsize,
    probes: AtomicUsize,
    tally: Mutex<(Coverage, Option<(u64, Failure)>)>,
}

impl Judge {
    pub(crate) fn hunt(&self, player: &Player, plan: &Plan<'_>, jobs: usize) -> Result<(Coverage, Option<Failure>)> {
        let coverage = Coverage { seed: plan.seed, is_fast: true, ..Coverage::default() };
        for (tried, board) in plan.suspects.iter().enumerate() {
            if let Some(failure) = player.play(board, &self.solve(board)?, player.limits.time)? {
                return Ok((Coverage { boards: tried as u64 + 1, ..coverage }, Some(failure)));
            }
        }
        if plan.boards.is_none_or(|boards| boards > 50_000) {
            // Long enough to repay the optimised build for certain.
            player.program.spend(Duration::from_secs(1));
        }
        let hunt = Hunt {
            judge: self,
            player,
            plan,
            supply: self.supply(plan.seed)?,
            deadline: plan.time.map(|time| Instant::now() + time),
            next: AtomicU64::new(0),
            end: AtomicU64::new(plan.boards.unwrap_or(u64::MAX)),
            ceiling: AtomicUsize::new(usize::MAX),
            probes: AtomicUsize::new(0),
            tally: Mutex::new((coverage, None)),
        };
        let outcomes = parallel::on_each_core(jobs, || hunt.share().inspect_err(|_| hunt.end.store(0, Relaxed)));
        let (mut coverage, found) = hunt.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        for error in outcomes.into_iter().filter_map(Result::err) {
            coverage.was_interrupted = error.downcast::<Interrupted>().map(|_| true)?;
        }
        coverage.backed_off_to = Some(hunt.ceiling.into_inner()).filter(|&ceiling| ceiling < usize::MAX);
        let Some((number, failure)) = found else {
            let is_out_of_time = hunt.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            coverage.short_of = plan.boards.filter(|&wanted| is_out_of_time && coverage.boards < wanted);
            return Ok((coverage, None));
        };
        coverage.boards = coverage.boards.min(number) + 1;
        let failure = Failure { origin: Origin::Hunt(number + 1), ..failure };
        Ok((coverage, Some(self.shrink(player, failure, plan)?)))
    }
}

impl Hunt<'_> {
    fn tally(&self) -> MutexGuard<'_, (Coverage, Option<(u64, Failure)>)> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn goes_on_at(&self, number: u64) -> bool {
        let has_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        number < self.end.load(Relaxed) && (has_time || number < self.plan.least_boards)
    }

    /// How long a large board may take: no one board gets more than a quarter of the budget.
    fn patience(&self) -> Duration {
        let limit = self.player.limits.time;
        self.plan.time.map_or(limit, |time| (time / 4).max(Duration::from_millis(250)).min(limit))
    }

    /// The wait before a slow board is looked into.
    fn first_patience(&self) -> Duration {
        self.patience().min(Duration::from_secs(2))
    }

    /// One core's work.
    fn share(&self) -> Result<()> {
        let mut examiner = Examiner::new(self.judge, self.player)?;
        let mut count = 1;
        loop {
            let (first, started) = (self.next.fetch_add(count, Relaxed), Instant::now());
            if !self.goes_on_at(first) {
                return Ok(());
            }
            let (mut numbers, mut boards) = (Vec::new(), Vec::new());
            for number in first..(first + count).min(self.end.load(Relaxed)) {
                let board = self.supply.board(number)?;
                if board.cells() <= self.ceiling.load(Relaxed) {
                    numbers.push(number);
                    boards.push(board);
                }
            }
            self.batch(&mut examiner, &numbers, &boards)?;
            count =
                if started.elapsed() < BATCH_TIME { (count * 2).min(LARGEST_BATCH) } else { (count * 3 / 4).max(1) };
        }
    }

    fn batch(&self, examiner: &mut Examiner<'_>, numbers: &[u64], boards: &[Board]) -> Result<()> {
        let mut at = 0;
        while numbers.get(at).is_some_and(|&number| self.goes_on_at(number)) {
            // The ceiling may have come down since these were drawn.
            let fitting = boards[at..].iter().take_while(|board| board.cells() <= self.ceiling.load(Relaxed)).count();
            if fitting == 0 {
                at += 1;
                continue;
            }
            let (passed, snag) = examiner.scan(&boards[at..at + fitting], self.first_patience(), self.deadline)?;
            self.count(&boards[at..at + passed], examiner.runner.is_fast());
            at += passed;
            let failure = match snag {
                None => continue,
                Some(Snag::Failed(failure)) => Some(*failure),
                Some(Snag::Slow) if numbers[at] >= self.end.load(Relaxed) => None,
                Some(Snag::Slow) => self.slow(&boards[at])?,
            };
            if let Some(failure) = failure {
                let found = &mut self.tally().1;
                if self.end.fetch_min(numbers[at], Relaxed) > numbers[at] {
                    *found = Some((numbers[at], failure));
                }
            }
            at += 1;
        }
        Ok(())
    }

    fn count(&self, passed: &[Board], is_fast: bool) {
        let coverage = &mut self.tally().0;
        coverage.boards += passed.len() as u64;
        coverage.is_fast &= is_fast;
        let measure = |board: &Board| (board.cells(), board.grid.as_ref().map(|grid| grid.size()));
        let order = |&(cells, size): &(usize, Option<Size>)| (cells, size.map(|size| size.columns));
        coverage.largest = passed.iter().map(measure).chain([coverage.largest]).max_by_key(order).unwrap_or_default();
        (self.plan.progress)(coverage.boards);
    }

    /// A slow board is stuck, or passes given time, or makes the hunt back off.
    fn slow(&self, board: &Board) -> Result<Option<Failure>> {
        let (judge, limit) = (self.judge, self.player.limits.time);
        if self.probes.fetch_add(1, Relaxed) < PROBES
            && let Some(failure) = judge.stuck_near(self.player, &self.supply, board)?
        {
            return Ok(Some(failure));
        }
        let is_small = board.cells() <= judge.largest_case();
        if is_small || self.patience() > self.first_patience() {
            match self.player.play(board, &judge.solve(board)?, if is_small { limit } else { self.patience() })? {
                None => {
                    self.count(std::slice::from_ref(board), true);
                    return Ok(None);
                }
                Some(failure) if is_small || !failure.was_stopped() => return Ok(Some(failure)),
                Some(_) => {}
            }
        }
        self.ceiling.fetch_min((board.cells() / 2).max(judge.largest_case()), Relaxed);
        Ok(None)
    }
}
