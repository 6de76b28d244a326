//! The reference's answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::fault::{MOST_OUTPUT, fault, fault_on, two_results};
use crate::course::{Case, Solution};
use crate::input::{Expected, Input};
use crate::judge::compare::{Actual, Coercion, Rounding, Spelling};
use crate::judge::reading::sample::{rounding, spread};
use crate::judge::run::{CaseResults, Runnable, State, ask_some};
use crate::judge::{Mishap, Verdict};
use crate::lang::{Habits, Pool};
use crate::puzzles::Puzzle;
use crate::sandbox::{Allowance, End, Ran};

#[derive(Clone)]
pub(in crate::judge) enum Solved {
    Expected(Expected),
    /// The input is not legal, or the reference fails on it.
    Skipped,
    /// The reference took longer than the patience allowed.
    Slow,
}

impl Solved {
    pub(in crate::judge) fn expected(&self) -> Option<&Expected> {
        if let Solved::Expected(answer) = self { Some(answer) } else { None }
    }
}

pub(in crate::judge) trait Reference: Send + Sync {
    /// From a plain run. The inner error is that the reference fails on this input.
    fn solve(&self, input: &Input) -> Result<Result<Expected>>;

    fn habits(&self) -> Habits {
        Habits::default()
    }

    /// It is an error if it does not give this result again.
    fn ensure_steady(&self, _input: &Input, _right: &Expected) -> Result<()> {
        Ok(())
    }

    /// By the fastest way that there is, up to the first that is slow.
    fn answers(&self, inputs: &[&Input], _patience: Duration) -> Result<Vec<Solved>> {
        inputs.iter().map(|input| Ok(Solved::Expected(self.solve(input)??))).collect()
    }
}

impl Reference for &Puzzle {
    fn solve(&self, input: &Input) -> Result<Result<Expected>> {
        input.grid().map(self.solve).map(Expected::Text).map(Ok).context("a built-in hole takes boards")
    }
}

/// So many cases tell how a reference spells its texts.
const SAMPLE: usize = 16;
/// An input that a solution fails is put to the reference so many times more, or for so long.
const MOST_RETRIES: usize = 8;
const RETRY_TIME: Duration = Duration::from_millis(200);

pub(in crate::judge) struct OwnReference {
    solution: Solution,
    runnable: Runnable,
    pool: Pool,
    spelling: Spelling,
    rounding: Rounding,
}

impl OwnReference {
    pub(in crate::judge) fn new(solution: &Solution, results: &CaseResults) -> Result<OwnReference> {
        if let Some(at) = results.failed().find(|&at| results.marks[at].verdict != Verdict::Wrong) {
            let failure = results.finding(at)?.failure;
            if failure.ran.stdout.is_empty() || failure.difference.is_none() || failure.verdict != Verdict::Crash {
                bail!(fault("reference", solution, &format!("on {}", results.cases[at].place()), &failure.ran));
            }
        }
        let mut reference = OwnReference {
            solution: solution.clone(),
            runnable: results.runnable.clone(),
            pool: Pool::new(results.runnable.build.program.clone()),
            spelling: Spelling::Usual,
            rounding: rounding(&results.cases),
        };
        let passed = results.cases.iter().zip(&results.marks).filter(|(_, mark)| mark.verdict == Verdict::Pass);
        let has_text = |case: &&Arc<Case>| case.expected.value().is_none_or(|value| value.as_text().is_some());
        let texts =
            Vec::from_iter(passed.map(|(case, _)| case).filter(has_text).filter(|case| !case.is_extreme()).cloned());
        if reference.runnable.is_function() || reference.runnable.coercion().uses_literals {
            let sample = spread(&texts, SAMPLE);
            let usual = reference.distance(&sample)?;
            reference.spelling = Spelling::Other;
            if usual == 0 || usual <= reference.distance(&sample)? {
                reference.spelling = Spelling::Usual;
            }
        }
        Ok(reference)
    }

    /// Whether two results are the same by the hole's rules. A checker may ignore what was expected, so it sees both.
    pub(super) fn is_same(&self, input: &Input, one: &Expected, other: &Expected) -> bool {
        let has_checker = self.runnable.terms.comparison.checker.is_some();
        self.passes_for(input, one, other) && (!has_checker || self.passes_for(input, other, one))
    }

    fn passes_for(&self, input: &Input, one: &Expected, other: &Expected) -> bool {
        let (comparison, coercion) =
            (&self.runnable.terms.comparison, Coercion { rounding: self.rounding, ..Coercion::default() });
        let is_accepted = |result: &Actual<'_>| comparison.accepts(input, one, result, coercion);
        !comparison.is_by_truth() && Actual::all_of(other).first().is_some_and(is_accepted)
            || one.text() == other.text()
    }

    /// How far its answers are from those that the cases have.
    fn distance(&self, cases: &[Arc<Case>]) -> Result<usize> {
        let solved =
            self.answers(&Vec::from_iter(cases.iter().map(|case| &case.input)), self.runnable.terms.limits.time)?;
        let each = |(solved, case): (&Solved, &Arc<Case>)| match solved {
            Solved::Expected(answer) if *answer != case.expected => {
                1 + answer.text().len().abs_diff(case.expected.text().len())
            }
            _ => 0,
        };
        Ok(solved.iter().zip(cases).map(each).sum())
    }

    pub(super) fn answer_or_fault(&self, input: &Input, mut ran: Ran) -> Result<Expected> {
        self.answer(input, &ran).ok_or_else(|| {
            if let (_, Some(Mishap::Error(why) | Mishap::Unfit(why))) = self.runnable.take(&ran.stdout, ran.end) {
                ran.stderr = why.into_bytes();
            }
            fault_on("reference", &self.solution, input, &ran)
        })
    }

    fn answer(&self, input: &Input, ran: &Ran) -> Option<Expected> {
        let (actual, mishap) = self.runnable.take(&ran.stdout, ran.end);
        // A golfed reference may end every run with an error. Only then is such an end no failure.
        let is_on_purpose = || {
            let is_its_result = self.runnable.id.convention.has_other_place() || self.runnable.always_ends_badly();
            !ran.was_stopped() && is_its_result
        };
        let actual = actual.filter(|_| self.runnable.ends_normally(ran) && mishap.is_none() || is_on_purpose())?;
        self.runnable.answer(input, &actual, self.spelling)
    }
}

impl Reference for OwnReference {
    fn habits(&self) -> Habits {
        self.runnable.build.habits
    }

    /// In fresh processes, as the order of a set may be the same throughout one.
    fn ensure_steady(&self, input: &Input, right: &Expected) -> Result<()> {
        let start = Instant::now();
        for _ in (0..MOST_RETRIES).take_while(|&done| done == 0 || start.elapsed() < RETRY_TIME) {
            let Ok(again) = self.solve(input)? else { break };
            ensure!(self.is_same(input, right, &again), two_results(&self.solution, input, [right, &again]));
        }
        Ok(())
    }

    fn solve(&self, input: &Input) -> Result<Result<Expected>> {
        let allowance = Allowance::new(self.runnable.terms.limits.time, MOST_OUTPUT);
        let run = |request| self.runnable.build.program.run(&request, allowance);
        let ran = self.runnable.request(input, State::Kept).map_or(Ok(Ran::nothing(End::Exit(0))), run)?;
        Ok(self.answer_or_fault(input, ran))
    }

    fn answers(&self, inputs: &[&Input], time: Duration) -> Result<Vec<Solved>> {
        let requests = inputs.iter().map(|input| self.runnable.request(input, self.runnable.state())).collect();
        let runs = ask_some(requests, |requests| self.pool.run(requests, Allowance::new(time, MOST_OUTPUT)))?;
        let solved = |(ran, input): (&Option<Ran>, &&Input)| match ran {
            Some(Ran { end: End::OutOfTime, .. }) => Solved::Slow,
            Some(ran) => self.answer(input, ran).map_or(Solved::Skipped, Solved::Expected),
            None => Solved::Skipped,
        };
        Ok(runs.iter().zip(inputs).map(solved).collect())
    }
}
