//! A hole's `legal` and `checker`: functions, in any language, that say yes or no.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};
use bstr::ByteSlice;
use itertools::Itertools;

use super::fault::{MOST_OUTPUT, chosen_or_fault, fault, fault_on};
use crate::course::settings::{Compare, HoleSettings};
use crate::course::{Case, Hole, Inputs, Solution};
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::judge::compare::Actual;
use crate::judge::reading::convention::{Channel, Convention};
use crate::judge::reading::sample::{arguments, spread};
use crate::judge::reading::{Candidates, Chooser};
use crate::judge::run::{CaseResults, Runnable, State, Terms};
use crate::judge::{Judge, Mishap, Verdict};
use crate::lang::Pool;
use crate::sandbox::{Allowance, End, Ran};

/// So many cases choose how it is called.
const SAMPLE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::judge) enum Question {
    IsLegal,
    IsRight,
}

impl Question {
    /// What the function is called in a message, and what it is a function of.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Question::IsLegal => ("`legal` function", "the input"),
            Question::IsRight => ("checker", "the input, the expected result and the actual one"),
        }
    }
}

/// How the input stands among its arguments.
#[derive(Clone, Copy)]
enum Packing {
    Spread,
    OneList,
}

impl Packing {
    fn pack(self, input: &Input, more: &[Value]) -> Input {
        let given = arguments(input).into_owned();
        let given = if let Packing::OneList = self { vec![Value::List(given)] } else { given };
        Input::values([given, more.to_vec()].concat())
    }
}

fn value_of(expected: &Expected) -> Value {
    expected.value().cloned().unwrap_or_else(|| Value::of_lines(&expected.text()))
}

fn yes() -> Expected {
    Expected::Values(vec![Value::Bool(true)])
}

pub(in crate::judge) struct Predicate {
    question: Question,
    solution: Solution,
    packing: Packing,
    runnable: Runnable,
    pool: Pool,
}

/// How it does as the solution of a hole whose every case says yes. Its arguments keep their order.
fn trial(question: Question, packing: Packing, solution: &Solution, judge: &Judge) -> Result<CaseResults> {
    let case = |case: Arc<Case>| {
        let results = vec![value_of(&case.expected); if question == Question::IsRight { 2 } else { 0 }];
        Arc::new(Case { input: packing.pack(&case.input, &results), expected: yes(), ..Case::clone(&case) })
    };
    let hole = Hole {
        inputs: Inputs::Values,
        cases: spread(&judge.hole.cases, SAMPLE).into_iter().map(case).collect(),
        settings: HoleSettings { compare: Some(Compare::Truthy), ..HoleSettings::default() },
        ..Hole::default()
    };
    let allows: fn(&Convention) -> bool = match judge.hole.inputs {
        Inputs::Values => |way| way.is_direct() && way.is_as_given_from(0),
        _ => |way| way.is_direct() && way.is_as_given_from(1),
    };
    let terms = Terms::new(&hole, None, judge.languages.limits());
    let candidates = Candidates::of(solution, &hole, &terms, &judge.languages).only(allows);
    let chosen = judge.first_choice(solution, &mut Chooser::new(candidates, hole.cases.into()), 1);
    let (name, wanted) = question.words();
    chosen_or_fault(&format!("{name}, which must be a function of {wanted},"), solution, chosen)
}

/// The reading that takes what it prints, if that is always a yes or a no. What such a function returns, or a shell's
/// status, only tells how the printing went.
fn as_printed(results: &CaseResults) -> Option<Runnable> {
    let printing = results.runnable.with_channel(Channel::Printed);
    let is_yes = |case: &Arc<Case>| {
        let request = printing.request(&case.input, State::Kept)?;
        let ran = printing.build.program.run(&request, printing.allowance(&case.expected)).ok()?;
        let Actual::Printed(printed) = printing.take(&ran.stdout, ran.end).0? else { return None };
        match &printed.trim_ascii().to_ascii_lowercase()[..] {
            b"1" | b"true" => Some(true),
            b"0" | b"false" => Some(false),
            _ => None,
        }
    };
    results.cases.iter().map(is_yes).collect::<Option<Vec<_>>>()?.contains(&true).then_some(printing)
}

impl Predicate {
    pub(in crate::judge) fn new(question: Question, solution: &Solution, judge: &Judge) -> Result<Predicate> {
        let (packing, results) = [Packing::Spread, Packing::OneList]
            .into_iter()
            .map(|packing| (packing, trial(question, packing, solution, judge)))
            .take_while_inclusive(|(_, results)| !results.as_ref().is_ok_and(CaseResults::is_clean))
            .min_by_key(|(_, results)| (results.is_err(), results.as_ref().ok().map(CaseResults::nearness)))
            .expect("one is always tried");
        let (results, name) = (results?, question.words().0);
        if let Some(at) = results.failed().find(|&at| results.marks[at].verdict != Verdict::Wrong) {
            bail!(fault(name, solution, "on a case", &results.finding(at)?.failure.ran));
        }
        // A case may lie outside what is to be hunted.
        let rejects = !results.is_clean() && (question == Question::IsRight || results.count(Verdict::Pass) == 0);
        let Some(runnable) = as_printed(&results).or((!rejects).then_some(results.runnable)) else {
            let path = solution.path.display();
            bail!("{path}: the {name} rejects the cases themselves; this is the hole's fault, so mend it");
        };
        let pool = Pool::new(runnable.build.program.clone());
        Ok(Predicate { question, solution: solution.clone(), packing, runnable, pool })
    }

    /// For each input, whether it says yes, or the run that failed. It stops at one that is out of time.
    fn ask(&self, inputs: &[Input]) -> Result<Vec<Result<bool, Ran>>> {
        let request = |input| self.runnable.request(input, State::Kept);
        let requests = inputs.iter().map(request).collect::<Option<Vec<_>>>();
        let requests = requests.ok_or_else(|| anyhow!("{}: it cannot take an input", self.solution.path.display()))?;
        let allowance = Allowance::new(self.runnable.terms.limits.time, MOST_OUTPUT);
        let said = |(ran, input): (Ran, &Input)| {
            Ok(match self.runnable.take(&ran.stdout, ran.end) {
                (Some(actual), _) => Ok(self.runnable.difference(input, &yes(), &actual)?.is_none()),
                (_, Some(Mishap::Error(why) | Mishap::Unfit(why))) => Err(Ran { stderr: why.into_bytes(), ..ran }),
                _ => Err(ran),
            })
        };
        self.pool.run(&requests, allowance)?.into_iter().zip(inputs).map(said).collect()
    }

    fn fault(&self, input: &Input, ran: &Ran) -> Error {
        fault_on(self.question.words().0, &self.solution, input, ran)
    }

    pub(in crate::judge) fn allows(&self, inputs: &[Input]) -> Result<Vec<bool>> {
        let said = self.ask(&Vec::from_iter(inputs.iter().map(|input| self.packing.pack(input, &[]))))?;
        said.into_iter().zip(inputs).map(|(said, input)| said.map_err(|ran| self.fault(input, &ran))).collect()
    }

    pub(in crate::judge) fn drop_illegal(&self, inputs: &mut Vec<Input>) -> Result<()> {
        let mut allowed = self.allows(inputs)?.into_iter();
        inputs.retain(|_| allowed.next() == Some(true));
        Ok(())
    }

    /// Why the checker rejects a result, if it does. One that it cannot even examine is rejected, if it can examine
    /// the right one.
    pub(in crate::judge) fn rejection(
        &self,
        input: &Input,
        expected: &Expected,
        actual: Value,
    ) -> Result<Option<String>> {
        let ask =
            |actual| self.ask(&[self.packing.pack(input, &[value_of(expected), actual])]).map(|mut it| it.remove(0));
        let why = match ask(actual)? {
            Ok(true) => return Ok(None),
            Ok(false) => "the checker rejects it".to_owned(),
            Err(ran) if ran.end == End::OutOfTime => bail!(self.fault(input, &ran)),
            Err(ran) => format!("the checker fails on it: {}", ran.stderr.trim_ascii().as_bstr()),
        };
        let (path, shown) = (self.solution.path.display(), input.text.as_bstr());
        if !ask(value_of(expected))?.map_err(|ran| self.fault(input, &ran))? {
            bail!("{path}: the checker rejects the expected result for {shown}; this is the hole's fault, so mend it");
        }
        Ok(Some(why))
    }
}
