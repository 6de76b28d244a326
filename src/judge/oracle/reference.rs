//! The reference's answers.

use std::iter::zip;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use itertools::iproduct;

use super::fault::{MOST_OUTPUT, fault, fault_on, two_results, unclear};
use crate::course::{Case, Solution};
use crate::input::value::Value;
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

    fn divides_products(&self) -> bool {
        false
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

/// So many cases tell how a reference writes its texts and lists.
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
    /// A case that it passes, and another result that it is taken to give there.
    misread: Option<(Arc<Case>, Expected)>,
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
            misread: None,
        };
        let passed = results.cases.iter().zip(&results.marks).filter(|(_, mark)| mark.verdict == Verdict::Pass);
        let passed = Vec::from_iter(passed.map(|(case, _)| case.clone()).filter(|case| !case.is_extreme()));
        reference.learn(&passed)?;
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

    /// Takes the layout and the spelling that give most nearly what these cases have, or the first of several.
    fn learn(&mut self, cases: &[Arc<Case>]) -> Result<()> {
        let comparison = self.runnable.terms.comparison.clone();
        let length = |case: &Arc<Case>| case.expected.value().and_then(Value::items).map(<[Value]>::len);
        let has_text = |case: &Arc<Case>| case.expected.value().is_none_or(|value| value.as_text().is_some());
        let tells = |case: &&Arc<Case>| !comparison.is_by_truth() && (has_text(case) || length(case).is_some());
        let cases = Vec::from_iter(cases.iter().filter(tells).cloned());
        let longest = cases.iter().filter(|case| length(case) > Some(1)).max_by_key(|case| length(case));
        let sample = Vec::from_iter(spread(&cases, SAMPLE).into_iter().chain(longest.cloned()));
        let runs =
            self.runs(&Vec::from_iter(sample.iter().map(|case| &case.input)), self.runnable.terms.limits.time)?;
        // Short lists look alike in several layouts.
        let layouts = comparison.layouts().iter().filter(|_| longest.is_some() || !comparison.expects_lists());
        let spellings: &[Spelling] =
            if comparison.expects_lists() { &[Spelling::Usual] } else { &[Spelling::Usual, Spelling::Other] };
        let mut tried = Vec::new();
        for way in iproduct!(layouts.copied().map(Some).chain([None]), spellings.iter().copied()) {
            (self.runnable.terms.layout, self.spelling) = way;
            let given = Vec::from_iter(zip(&sample, &runs).map(|(case, ran)| self.answer(&case.input, ran.as_ref()?)));
            let distance = self.distance(&sample, &given);
            tried.push((distance, way, given));
            if distance == (0, 0) {
                break;
            }
        }
        let ((unlike, _), way, given) = tried.into_iter().min_by_key(|tried| tried.0).context("no way was tried")?;
        (self.runnable.terms.layout, self.spelling) = way;
        if unlike == 0 {
            return Ok(());
        }
        self.misread = zip(sample, given).filter_map(|(case, given)| Some((case, given?))).find(|(case, given)| {
            !self.passes_for(&case.input, given, &case.expected) && !self.passes_for(&case.input, &case.expected, given)
        });
        Ok(())
    }

    /// How many of these results are not those of their cases, and how far all are from being written the same.
    fn distance(&self, cases: &[Arc<Case>], given: &[Option<Expected>]) -> (usize, usize) {
        let each = |(case, given): (&Arc<Case>, &Option<Expected>)| match given {
            Some(given) if *given == case.expected => (0, 0),
            Some(given) => (
                usize::from(!self.passes_for(&case.input, &case.expected, given)),
                1 + given.text().len().abs_diff(case.expected.text().len()),
            ),
            None => (1, 0),
        };
        zip(cases, given).map(each).fold((0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1))
    }

    /// A solution passes a case if its result may mean the expected one. A reference's must mean nothing else.
    pub(in crate::judge) fn ensure_plain(&self) -> Result<()> {
        self.misread.as_ref().map_or(Ok(()), |(case, given)| Err(unclear(&self.solution, case, given)))
    }

    /// None for an input that has no form that it takes.
    fn runs(&self, inputs: &[&Input], time: Duration) -> Result<Vec<Option<Ran>>> {
        let requests = inputs.iter().map(|input| self.runnable.request(input, self.runnable.state())).collect();
        ask_some(requests, |requests| self.pool.run(requests, Allowance::new(time, MOST_OUTPUT)))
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

    fn divides_products(&self) -> bool {
        let code = &self.solution.source.code;
        code.contains(&b'*') && code.iter().any(|byte| b"/%".contains(byte))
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
        let solved = |(ran, input): (&Option<Ran>, &&Input)| match ran {
            Some(Ran { end: End::OutOfTime, .. }) => Solved::Slow,
            Some(ran) => self.answer(input, ran).map_or(Solved::Skipped, Solved::Expected),
            None => Solved::Skipped,
        };
        Ok(self.runs(inputs, time)?.iter().zip(inputs).map(solved).collect())
    }
}
