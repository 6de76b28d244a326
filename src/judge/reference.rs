//! The reference's answers. Its failures are the hole's fault, so they are errors and never verdicts.

use anyhow::{Context, Result, anyhow, bail};
use bstr::ByteSlice;

use super::cases::CaseResults;
use super::judgement::Verdict;
use super::runnable::Runnable;
use crate::input::{Answer, Input};
use crate::lang::{Refusal, Request, Solution, Stop};
use crate::puzzles::Puzzle;
use crate::sandbox::{Allowance, End, Ran};
use crate::text::with_final_newline;

/// The most that a reference or a generator may print, as there is nothing to scale it to.
const MOST_OUTPUT: usize = 32 << 20;

/// One thread's source of answers.
pub(super) type Oracle<'a> = Box<dyn FnMut(&[Input]) -> Result<Vec<Answer>> + 'a>;

pub(super) trait Reference: Send + Sync {
    /// From a plain run.
    fn solve(&self, input: &Input) -> Result<Answer>;

    /// By the fastest way that there is.
    fn oracle(&self) -> Oracle<'_> {
        Box::new(|inputs| inputs.iter().map(|input| self.solve(input)).collect())
    }
}

impl Reference for &Puzzle {
    fn solve(&self, input: &Input) -> Result<Answer> {
        input.grid().map(self.solve).context("a built-in hole takes boards")
    }
}

pub(super) struct OwnReference {
    solution: Solution,
    runnable: Runnable,
    /// A golfed reference may end every run with a panic. Only then is such an end no failure.
    always_ends_badly: bool,
}

impl OwnReference {
    pub(super) fn new(solution: &Solution, results: &CaseResults) -> Result<OwnReference> {
        if let Some(at) = results.failed().find(|&at| results.marks[at].verdict != Verdict::Wrong) {
            let failure = results.finding(at)?.failure;
            if failure.ran.stdout.is_empty() || failure.verdict != Verdict::Crash {
                bail!(
                    "{}",
                    fault("reference", solution, &format!("on {}", results.cases[at].path.display()), &failure.ran)
                );
            }
        }
        let (runnable, mut always_ends_badly) = (results.runnable.clone(), false);
        for (case, _) in
            results.cases.iter().zip(&results.marks).filter(|(_, mark)| mark.verdict == Verdict::Pass).take(3)
        {
            always_ends_badly = run(&runnable, &runnable.request(&case.input))?.end != End::Exit(0);
            if !always_ends_badly {
                break;
            }
        }
        Ok(OwnReference { solution: solution.clone(), runnable, always_ends_badly })
    }
}

impl Reference for OwnReference {
    fn solve(&self, input: &Input) -> Result<Answer> {
        let ran = run(&self.runnable, &self.runnable.request(input))?;
        let is_on_purpose =
            self.always_ends_badly && matches!(ran.end, End::Exit(_) | End::Signal(_)) && !ran.stdout.is_empty();
        if ran.end != End::Exit(0) && !is_on_purpose {
            let input = input.text[..input.text.len().min(400)].trim_ascii_end().as_bstr();
            bail!("{}\nthe input:\n{input}", fault("reference", &self.solution, "on this input", &ran));
        }
        Ok(with_final_newline(&ran.stdout))
    }

    fn oracle(&self) -> Oracle<'_> {
        let mut runner = self.runnable.program.runner();
        let allowance = Allowance { time: self.runnable.limits.time, output: 128 << 10, until: None };
        Box::new(move |inputs| {
            let requests: Vec<_> = inputs.iter().map(|input| self.runnable.request(input)).collect();
            let mut answers = Vec::with_capacity(inputs.len());
            while answers.len() < inputs.len() {
                let fast = runner.answer(&requests[answers.len()..], allowance)?;
                for (output, is_clean) in fast.iter() {
                    let is_sound = is_clean || self.always_ends_badly && !output.is_empty();
                    answers.push(if is_sound {
                        with_final_newline(output)
                    } else {
                        self.solve(&inputs[answers.len()])?
                    });
                }
                if fast.stop != Stop::Paused {
                    answers.push(self.solve(&inputs[answers.len()])?);
                }
            }
            Ok(answers)
        })
    }
}

pub(super) fn run(runnable: &Runnable, request: &Request<'_>) -> Result<Ran> {
    runnable.program.run(request, Allowance { time: runnable.limits.time, output: MOST_OUTPUT, until: None })
}

pub(super) fn fault(role: &str, solution: &Solution, when: &str, ran: &Ran) -> String {
    let said = ran.stderr.to_str_lossy();
    let said = if said.trim().is_empty() { String::new() } else { format!("\n{}", said.trim()) };
    format!("{}: the {role} {} {when}; this is the hole's fault, so mend it{said}", solution.path.display(), ran.end)
}

pub(super) fn does_not_build(role: &str, solution: &Solution, refusal: &Refusal) -> anyhow::Error {
    let errors: Vec<String> = refusal.diagnostics.iter().take(3).map(|error| error.line(&solution.path)).collect();
    anyhow!(
        "{}: the {role} does not build; this is the hole's fault, so mend it\n{}",
        solution.path.display(),
        errors.join("\n")
    )
}
