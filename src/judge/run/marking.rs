//! Running the cases under one reading.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use super::batch::{BatchChecker, Halt, OnMiss, Pair, Sign};
use super::{CaseResults, Cases, Mark, Runnable, State};
use crate::judge::{Failure, Verdict};
use crate::parallel;
use crate::sandbox::SEEDS;

/// A program's cases all run plainly unless there are more than this, or it starts slowly.
const FEW_FOR_A_PROGRAM: usize = 64;
/// A function answers each case afresh as well as in turn: so many in any event, and more while there is time.
const FEW_FOR_A_FUNCTION: usize = 32;
const AFRESH_TIME: Duration = Duration::from_secs(2);
/// Luck is no pass, so the cases run again until there have been so many calls, if that is done within this time.
/// The longer time is for a function that no hunt will call again.
const LEAST_CALLS: usize = 100;
const LONG_REPEATS: Duration = Duration::from_secs(2);
const BRIEF_REPEATS: Duration = Duration::from_millis(700);
const CHUNK: usize = 128;
/// After this long a case leaves the fast way, for a plain run with its whole time.
const PATIENCE: Duration = Duration::from_secs(1);
/// A crash that takes longer is not worth having again on every case.
const SLOW_DEATH: Duration = Duration::from_millis(500);
/// An extreme case that takes longer is left out, with those after it.
const EXTREME_TIME: Duration = Duration::from_secs(3);

/// Stops at a timeout, so that its time is paid once. So it does if the first two cases fail, one by a slow crash.
pub(in crate::judge) fn run_cases(runnable: &Runnable, cases: &Cases, jobs: usize) -> Result<CaseResults> {
    let results = Mutex::new(CaseResults::passing(runnable.clone(), cases.clone()));
    let marking = Marking { runnable, cases, time: runnable.terms.limits.time, results };
    let ordinary = cases.partition_point(|case| !case.is_extreme());
    let (program, started) = (&runnable.build.program, Instant::now());
    if runnable.is_function() {
        marking.function(ordinary)?;
    } else if (ordinary > FEW_FOR_A_PROGRAM || program.starts_slowly()) && program.clone().runner().is_fast() {
        marking.program(ordinary, jobs)?;
    } else {
        marking.plainly(0..ordinary, jobs)?;
    }
    if !runnable.is_function() && !runnable.terms.is_hunted {
        marking.repeat(&mut BatchChecker::new(runnable), ordinary, started)?;
    }
    // Each process has its own seed for hashing, and so its own order of a set.
    for _ in (0..SEEDS).take_while(|_| runnable.terms.tendencies.may_vary && marking.first_failure() == usize::MAX) {
        let round = Instant::now();
        marking.in_turn(&mut BatchChecker::new(runnable), &Vec::from_iter(0..ordinary.min(CHUNK)))?;
        if round.elapsed() > LONG_REPEATS {
            break;
        }
    }
    if marking.first_failure() == usize::MAX {
        marking.plainly(ordinary..cases.len(), jobs)?;
    } else {
        marking.results.lock().marks.truncate(ordinary);
    }
    Ok(marking.results.into_inner())
}

/// The results so far, shared among the cores.
struct Marking<'a> {
    runnable: &'a Runnable,
    cases: &'a Cases,
    time: Duration,
    results: Mutex<CaseResults>,
}

impl Marking<'_> {
    fn is_open(&self, at: usize) -> bool {
        self.results.lock().marks.get(at).is_some_and(|mark| mark.verdict == Verdict::Pass)
    }

    fn first_failure(&self) -> usize {
        self.results.lock().first.as_ref().map_or(usize::MAX, |(at, _)| *at)
    }

    fn record(&self, at: usize, failure: Option<Failure>) {
        let (Some(failure), CaseResults { marks, first, .. }) = (failure, &mut *self.results.lock()) else { return };
        // What other cores do past a timeout is dropped, so that their number changes nothing.
        let Some(mark) = marks.get_mut(at) else { return };
        *mark = Mark::of(self.runnable, &failure);
        if failure.verdict == Verdict::Timeout {
            marks.truncate(at + usize::from(!self.cases[at].is_extreme()));
        }
        let is_slow_death = failure.verdict != Verdict::Wrong && failure.ran.time > SLOW_DEATH;
        if is_slow_death && at < 2 && marks.iter().take(2).all(|mark| mark.verdict != Verdict::Pass) {
            marks.truncate(2);
        }
        first.take_if(|(first, _)| *first >= marks.len());
        if at < marks.len() && first.as_ref().is_none_or(|(first, _)| at < *first) {
            *first = Some((at, failure));
        }
    }

    fn plainly(&self, places: std::ops::Range<usize>, jobs: usize) -> Result<()> {
        parallel::for_each(jobs, places.len(), &|turn| {
            let (at, case) = (places.start + turn, &self.cases[places.start + turn]);
            let time = if case.is_extreme() { self.time.min(EXTREME_TIME) } else { self.time };
            let played = self.is_open(at).then(|| self.runnable.play(&case.input, &case.expected, time));
            self.record(at, played.transpose()?.flatten());
            Ok(())
        })
    }

    /// Returns the places that had a plain run for being slow. With state kept, a function stops at its first failure.
    fn in_turn(&self, checker: &mut BatchChecker<'_>, places: &[usize]) -> Result<Vec<usize>> {
        let pairs: Vec<Pair<'_>> = places.iter().map(|&at| (&self.cases[at].input, &self.cases[at].expected)).collect();
        let (patience, mut next, mut size, mut slow) = (self.time.min(PATIENCE), 0, 2, Vec::new());
        while next < places.len() && self.is_open(places[next]) {
            let is_after_a_failure = self.first_failure() < places[next];
            if self.runnable.is_function() && checker.state == State::Kept && self.first_failure() < usize::MAX {
                break;
            } else if is_after_a_failure && (self.runnable.is_function() || self.runnable.build.program.starts_slowly())
            {
                checker.on_miss = OnMiss::Count;
            }
            let scan = checker.scan(&pairs[next..places.len().min(next + size)], patience, None)?;
            // A batch that fails is answered in vain from there on, so the next is only as long as that one lasted.
            size = if scan.halt.is_some() { scan.done + 1 } else { (3 * size).min(8 * CHUNK) };
            next += scan.done;
            let failure = match scan.halt {
                None => continue,
                Some(Halt::Failed(failure)) => Some(*failure),
                Some(Halt::Slow) => {
                    slow.push(places[next]);
                    checker.confirm(&pairs[..=next], self.time, Sign::Overran(patience))?
                }
            };
            self.record(places[next], failure);
            next += 1;
        }
        Ok(slow)
    }

    /// Runs cases that have all passed again, unless their time since `started` shows that it is not quick.
    fn repeat(&self, checker: &mut BatchChecker<'_>, count: usize, started: Instant) -> Result<()> {
        let time =
            if self.runnable.is_function() && !self.runnable.terms.is_hunted { LONG_REPEATS } else { BRIEF_REPEATS };
        let (once, places) = (started.elapsed(), Vec::from_iter(0..count));
        for _ in 1..LEAST_CALLS.div_ceil(count.max(1)) {
            if self.first_failure() == usize::MAX && started.elapsed() + once < time {
                self.in_turn(checker, &places)?;
            }
        }
        Ok(())
    }

    /// In one process, as it must be reusable, and then afresh, as it must not need an earlier call.
    fn function(&self, count: usize) -> Result<()> {
        let (mut checker, mut slow, started) = (BatchChecker::new(self.runnable), Vec::new(), Instant::now());
        if checker.state == State::Kept {
            slow = self.in_turn(&mut checker, &Vec::from_iter((0..count).chain((0..count).take(1))))?;
            self.repeat(&mut checker, count, started)?;
        }
        // Those that have been seen to pass go last, spread out, and may be left.
        let seen = if checker.state == State::Kept { count.min(self.first_failure()) } else { 0 };
        let (mut checker, is_due) = (checker.afresh(), |at: &usize| self.is_open(*at) && !slow.contains(at));
        self.in_turn(&mut checker, &Vec::from_iter((seen..count).filter(is_due)))?;
        let (stride, until) = (seen.div_ceil(FEW_FOR_A_FUNCTION), Instant::now() + AFRESH_TIME);
        let goes_on = |&first: &usize| self.runnable.may_keep_state() && (first == 0 || Instant::now() < until);
        for first in (0..stride).take_while(goes_on) {
            self.in_turn(&mut checker, &Vec::from_iter((first..seen).step_by(stride).filter(is_due)))?;
        }
        if !self.runnable.terms.is_reusable {
            self.repeat(&mut checker, count, started)?;
        }
        Ok(())
    }

    fn program(&self, count: usize, jobs: usize) -> Result<()> {
        // One plain run shows that the fast way is not all that works.
        self.plainly(0..count.min(1), jobs)?;
        let chunks = AtomicUsize::new(1);
        let share = || {
            let mut checker = BatchChecker::new(self.runnable);
            while let start = chunks.fetch_add(CHUNK, Relaxed)
                && start < count
            {
                self.in_turn(&mut checker, &Vec::from_iter(start..count.min(start + CHUNK)))?;
            }
            Ok(())
        };
        parallel::on_each_core(jobs.min(count.div_ceil(CHUNK)), share).into_iter().collect()
    }
}
