//! The choice of a reading, the hunt and the rule for slow runs, on fakes. An input is a row of `#`,
//! and the answer is its length.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::Verdict;
use super::hunt::{Matchup, Plan, hunt_one_reading};
use super::oracle::Reference;
use super::reading::{Candidates, Chooser};
use super::run::{CaseResults, Cases, Terms};
use crate::course::{Case, Hole, Settings};
use crate::input::{Domain, Expected, Fails, Input, Tried};
use crate::lang::{Build, Builds, Program, Reading, Refusal, Request};
use crate::sandbox::{Allowance, End, Limits, Ran};

const NEVER: u64 = 1 << 40;

/// From a length to what it prints and the milliseconds that it claims to take.
type Fake = fn(usize) -> (usize, u64);

impl Program for Fake {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        let (output, time) = self(request.input.len());
        let time = Duration::from_millis(time);
        let ran = Ran { stdout: output.to_string().into(), time, ..Ran::nothing(End::Exit(0)) };
        Ok(if time > allowance.time { Ran::nothing(End::OutOfTime) } else { ran })
    }
}

impl Builds for std::vec::IntoIter<Fake> {
    fn next(&mut self) -> Result<Option<Build>> {
        Ok(Iterator::next(self).map(|fake| Build::program(fake, Reading::default())))
    }

    fn is_single(&self) -> bool {
        false
    }

    fn refusal(&self) -> Option<Refusal> {
        None
    }
}

struct Rows;

fn row(length: usize) -> Input {
    Input::text(vec![b'#'; length])
}

impl Reference for Rows {
    fn solve(&self, input: &Input) -> Result<Result<Expected>> {
        Ok(Ok(Expected::Text(input.size().to_string().into())))
    }
}

impl Domain for Rows {
    fn draw(&self, _: u64, number: u64) -> Result<Input> {
        Ok(row(number as usize * 37 % 400))
    }

    fn shrink(&self, input: &Input, _: usize, fails: &mut Fails<'_>) -> Result<()> {
        let mut trials = (0..input.size()).rev().map(|length| fails(&row(length)));
        trials.find(|trial| !matches!(trial, Ok(Tried::Fails))).transpose().map(drop)
    }
}

fn chosen(fakes: &[Fake], jobs: usize) -> CaseResults {
    let case = |length: usize| Case {
        name: length.to_string(),
        path: "rows".into(),
        line: None,
        input: row(length),
        expected: Rows.solve(&row(length)).unwrap().unwrap(),
    };
    let cases: Cases = (1..=8).map(case).map(Arc::new).collect();
    let time = Duration::from_secs(10);
    let limits = Limits { time, memory: 0, output: None, compile_time: time, compile_memory: 0 };
    let (hole, builds) = (&Hole::default(), Box::new(Vec::from(fakes).into_iter()));
    let candidates = Candidates::new(hole, &Settings::default(), Terms::new(hole, None, limits), |_| builds);
    Chooser::new(candidates, cases).choose(jobs).unwrap().ok().unwrap()
}

#[test]
fn the_first_reading_that_passes_is_chosen_or_else_the_nearest() {
    let [wrong, nearly, loops, slow]: [Fake; 4] = [|_| (0, 0), |n| (n % 8, 0), |n| (n, NEVER), |n| (n, 9000)];
    assert_eq!(chosen(&[wrong, loops, |n| (n, 0), |n| (n, 0)], 1).runnable.id.build, 2);
    assert_eq!(chosen(&[wrong, nearly, loops, nearly], 1).runnable.id.build, 1);
    assert!(chosen(&[nearly, slow], 1).is_clean());
}

#[test]
fn nothing_past_a_timeout_counts_on_any_number_of_cores() {
    let stalls: Fake = |n| {
        // The other cores get on to the later cases meanwhile.
        std::thread::sleep(Duration::from_millis(if n == 2 { 30 } else { 0 }));
        (n.min(2), if n == 2 { NEVER } else { 0 })
    };
    assert_eq!(chosen(&[stalls], 8).nearness(), chosen(&[stalls], 1).nearness());
    assert_eq!(chosen(&[stalls], 8).marks.len(), 2);
}

/// The verdict and size of what a hunt finds, the inputs that it tried, and whether it backed off.
fn hunted(fake: Fake, jobs: usize) -> (Option<(Verdict, usize)>, u64, bool) {
    let CaseResults { runnable, cases, .. } = &chosen(&[fake], 1);
    let plan = Plan { boards: Some(50), time: None, ..Plan::LONG };
    let matchup = Matchup {
        runnable,
        reference: &Rows,
        domain: &Rows,
        legal: None,
        is_guess: false,
        may_abstain: false,
        largest_result: None,
        largest_for_reference: None,
        memo: &Default::default(),
        identity: "",
        cases,
    };
    let (stats, found) = hunt_one_reading(&matchup, &plan, jobs).unwrap();
    let found = found.map(|found| (found.failure.verdict, found.failure.input.size()));
    (found, stats.boards, stats.backed_off_to.is_some())
}

#[test]
fn a_hunt_reports_the_first_failure_shrunk_on_any_number_of_cores() {
    assert_eq!(hunted(|n| (n, 0), 3), (None, 50, false));
    for jobs in [1, 7] {
        assert_eq!(hunted(|n| (n % 256, 0), jobs), (Some((Verdict::Wrong, 256)), 8, false));
    }
}

#[test]
fn a_cliff_in_time_is_a_timeout_and_a_slope_is_only_slow() {
    assert_eq!(hunted(|n| (n, if n > 200 { NEVER } else { 1 }), 1).0, Some((Verdict::Timeout, 201)));
    assert!(matches!(hunted(|n| (n, (n * n * n / 500) as u64), 1), (None, _, true)));
}
