//! One run on one input, to be shown and not judged.

use anyhow::{Result, ensure};

use super::compare::Actual;
use super::reading::convention::Convention;
use super::reading::{first_with_results, sample};
use super::run::Runnable;
use super::{Judge, Mishap, Ruling};
use crate::course::{Hole, Inputs, Solution};
use crate::input::Input;
use crate::input::value::Value;
use crate::lang::Note;
use crate::sandbox::Ran;
use crate::text::with_final_newline;

pub(crate) struct Shown {
    /// The call, or what a program was given, if that is not the input as it stands.
    pub(crate) call: Option<String>,
    pub(crate) notes: Vec<Note>,
    pub(crate) result: Vec<u8>,
    /// What a function printed besides its result.
    pub(crate) printed: Vec<u8>,
    pub(crate) mishap: Option<Mishap>,
    pub(crate) ran: Ran,
    pub(crate) has_failed: bool,
}

impl Judge {
    /// In the reading that comes nearest to the cases. `input` reads it for the hole that the solution takes them to be.
    pub(crate) fn run_once(
        &self,
        solution: &Solution,
        input: &dyn Fn(&Hole) -> Result<Input>,
        jobs: usize,
    ) -> Result<Result<Shown, Ruling>> {
        if self.hole.cases.is_empty() {
            return self.run_unguided(solution, input);
        }
        let judgement = match self.judge(solution, None, jobs)? {
            Ruling::Judged(judgement) if judgement.refusal.is_none() => *judgement,
            ruling => return Ok(Err(ruling)),
        };
        let judge = self.behind(&judgement);
        let (input, runnable) = (input(&judge.hole)?, judge.resume(&judgement, None)?.results.runnable);
        let count = |input: &Input| sample::arguments(input).len();
        let example = &judge.hole.cases[0].input;
        ensure!(
            judge.hole.cases.iter().any(|case| count(&case.input) == count(&input)),
            "no case has that many arguments; give them as in `{}`",
            String::from_utf8_lossy(&example.text)
        );
        let ran = runnable.once(&input)?;
        let has_failed = !runnable.ends_well(&ran) && !runnable.always_ends_badly();
        Ok(Ok(Shown { has_failed, ..show(&runnable, &judge.hole, &input, ran) }))
    }

    /// A function is given the input as arguments if it can be, and a program is given it as it stands.
    fn run_unguided(
        &self,
        solution: &Solution,
        input: &dyn Fn(&Hole) -> Result<Input>,
    ) -> Result<Result<Shown, Ruling>> {
        let (text, values) = (input(&self.hole)?, input(&Hole { inputs: Inputs::Values, ..self.hole.clone() }).ok());
        let as_one = Some(Input::values(sample::arguments(&text).into_owned()));
        let [is_call, is_run]: [fn(&Convention) -> bool; 2] = [|way| way.style.is_call(), |way| !way.style.is_call()];
        let mut ways =
            [(values.clone(), is_call), (as_one.clone(), is_call), (Some(text), is_run), (values.or(as_one), is_run)];
        // Only values go on a command line, so they then come before the text.
        if solution.code().tendencies().reads_arguments {
            ways.swap(2, 3);
        }
        let (mut failed, mut refusal) = (None, None);
        for (input, allows) in ways.into_iter().filter_map(|(input, allows)| Some((input?, allows))) {
            let judge = Judge::new(self.hole.with_unsolved(vec![input.clone()]), self.languages.clone());
            match first_with_results(&judge, solution, allows)? {
                Ok((runnable, mut runs)) => {
                    let shown = show(&runnable, &judge.hole, &input, runs.remove(0));
                    let is_unfit = matches!(shown.mishap, Some(Mishap::Unfit(_)));
                    if !shown.has_failed && !shown.result.trim_ascii().is_empty()
                        || runnable.is_function() && !is_unfit
                        || shown.ran.was_stopped()
                    {
                        return Ok(Ok(shown));
                    }
                    failed.get_or_insert(shown);
                }
                Err(ruling) => drop(refusal.get_or_insert(ruling)),
            }
        }
        Ok(failed.ok_or_else(|| refusal.expect("a text is always tried")))
    }
}

fn show(runnable: &Runnable, hole: &Hole, input: &Input, ran: Ran) -> Shown {
    let (actual, mishap) = runnable.take(&ran.stdout, ran.end);
    let result = match actual {
        None => Vec::new(),
        Some(Actual::Printed(printed)) => printed.to_vec(),
        Some(Actual::Value(value, _)) => {
            let like = Value::text(String::from_utf8_lossy(&hole.cases[hole.cases.len() - 1].expected.text()));
            let is_typed = input.arguments().is_some();
            let text = match if is_typed { value } else { runnable.coercion().conform(&value, &like) } {
                Value::Text(text) if !is_typed || text.contains('\n') => text,
                value => value.to_string(),
            };
            with_final_newline(text.as_bytes())
        }
    };
    let (call, notes, printed) = (runnable.written(input), runnable.notes(), runnable.printed_besides(&ran.stdout));
    Shown { call, notes, result, printed, mishap, has_failed: !runnable.ends_well(&ran), ran }
}
