//! The reference: its review of the cases, and its answers. Its failures are the hole's fault, so
//! they are errors and never verdicts.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::runnable::Player;
use super::verdict::Verdict;
use super::{Card, Failure, Judge, Origin};
use crate::course::{Reference, Solution};
use crate::input::grid::read::Board;
use crate::lang::{Allowance, End, Program, Ran, Refusal, Runner, Stop};
use crate::sandbox::interrupt;
use crate::text::with_final_newline;

/// The most that a reference or a generator may print, as there is nothing to scale it to.
const MOST_OUTPUT: usize = 32 << 20;

pub(crate) struct Review {
    /// The cases whose output the reference does not give.
    disputed: Vec<usize>,
    /// For a hole's own reference.
    card: Option<Card>,
    /// A golfed reference may end every run with a panic. Only then is such an end no failure.
    always_ends_badly: bool,
}

impl Judge {
    fn review(&self, jobs: usize) -> Result<&Review> {
        let review = self.review.get_or_init(|| self.make_review(jobs).map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        review.as_ref().map_err(|message| anyhow!("{message}"))
    }

    fn make_review(&self, jobs: usize) -> Result<Review> {
        let cases = &self.hole.cases;
        let all: Vec<usize> = (0..cases.len()).collect();
        let Some(Reference::Own(solution)) = &self.hole.reference else {
            let disputed = all.into_iter().filter(|&case| self.built_in_dispute(case).is_some()).collect();
            return Ok(Review { disputed, card: None, always_ends_badly: false });
        };
        let settled = self
            .settle(&self.enter(solution), &all, jobs)
            .with_context(|| format!("{}: the reference", solution.path.display()))?;
        let card = settled.map_err(|refusal| does_not_build("reference", solution, &refusal))?;
        if let Some(case) = card.failed().find(|&case| card.verdict(case) != Some(Verdict::Wrong)) {
            let failure = self.failure_on(&card, case)?;
            if failure.ran.stdout.is_empty() || failure.verdict != Verdict::Crash {
                bail!("{}", fault("reference", solution, &format!("on {}", cases[case].path.display()), &failure.ran));
            }
        }
        let mut always_ends_badly = false;
        for case in all.iter().filter(|&&case| card.verdict(case) == Some(Verdict::Pass)).take(3) {
            let player = &card.player;
            always_ends_badly =
                run(&player.program, &[], &player.input(&cases[*case].board), player.limits.time)?.end != End::Exit(0);
            if !always_ends_badly {
                break;
            }
        }
        Ok(Review { disputed: card.failed().collect(), card: Some(card), always_ends_badly })
    }

    fn built_in_dispute(&self, index: usize) -> Option<Failure> {
        let case = &self.hole.cases[index];
        let stdout = (self.hole.puzzle()?.solve)(case.board.grid.as_ref()?);
        (!self.hole.compare.accepts(&case.output, &stdout)).then(|| Failure {
            verdict: Verdict::Wrong,
            origin: Origin::Case(case.path.clone()),
            shrunk_from: None,
            board: case.board.clone(),
            answer: case.output.clone(),
            input: case.board.text.clone(),
            expected: case.output.clone(),
            ran: Ran { stdout, ..Ran::nothing(End::Exit(0)) },
        })
    }

    /// How the reference's answer differs from a case's output, if it does.
    pub(crate) fn dispute(&self, case: usize, jobs: usize) -> Result<Option<Failure>> {
        let review = self.review(jobs)?;
        match &review.card {
            _ if review.disputed.binary_search(&case).is_err() => Ok(None),
            Some(card) => self.failure_on(card, case).map(Some),
            None => Ok(self.built_in_dispute(case)),
        }
    }

    /// A disputed case is left out, so that no golfer is blamed for it.
    pub(crate) fn cases_for_solutions(&self, jobs: usize) -> Result<Vec<usize>> {
        let disputed = &self.review(jobs)?.disputed;
        let is_fair =
            |case: &usize| self.hole.covers(&self.hole.cases[*case].board) && disputed.binary_search(case).is_err();
        Ok((0..self.hole.cases.len()).filter(is_fair).collect())
    }

    /// The reference's answer, from a plain run.
    pub(crate) fn solve(&self, board: &Board) -> Result<Vec<u8>> {
        let solution = match (&self.hole.reference, &board.grid) {
            (Some(Reference::BuiltIn(puzzle)), Some(grid)) => return Ok((puzzle.solve)(grid)),
            (Some(Reference::Own(solution)), _) => solution,
            _ => bail!(
                "{} has no reference; name one in {}",
                self.hole.name,
                self.hole.folder.join("hole.toml").display()
            ),
        };
        let review = self.review(1)?;
        let player = &review.card.as_ref().context("the reference was never built")?.player;
        let ran = run(&player.program, &[], &player.input(board), player.limits.time)?;
        let is_on_purpose =
            review.always_ends_badly && matches!(ran.end, End::Exit(_) | End::Signal(_)) && !ran.stdout.is_empty();
        if ran.end != End::Exit(0) && !is_on_purpose {
            let input = String::from_utf8_lossy(&board.text[..board.text.len().min(400)]);
            bail!("{}\nthe input:\n{}", fault("reference", solution, "on this input", &ran), input.trim_end());
        }
        Ok(with_final_newline(&ran.stdout))
    }

    pub(crate) fn oracle(&self) -> Result<Oracle<'_>> {
        let review = self.review(1)?;
        let own = review.card.as_ref().map(|card| (&card.player, Runner::new(&card.player.program)));
        Ok(Oracle { judge: self, own, always_ends_badly: review.always_ends_badly })
    }
}

/// One thread's source of answers, on the fast path where the reference can take it.
pub(crate) struct Oracle<'a> {
    judge: &'a Judge,
    own: Option<(&'a Player, Runner<'a>)>,
    always_ends_badly: bool,
}

impl Oracle<'_> {
    pub(crate) fn answers(&mut self, boards: &[Board]) -> Result<Vec<Vec<u8>>> {
        let Some((player, runner)) = &mut self.own else {
            return boards.iter().map(|board| self.judge.solve(board)).collect();
        };
        let inputs: Vec<_> = boards.iter().map(|board| player.input(board)).collect();
        let mut answers = Vec::with_capacity(boards.len());
        while answers.len() < boards.len() {
            let allowance = Allowance { time: player.limits.time, output: 128 << 10, until: None };
            let fast = runner.answer(&inputs[answers.len()..], allowance)?;
            for (output, is_clean) in fast.iter() {
                let is_sound = is_clean || self.always_ends_badly && !output.is_empty();
                answers.push(if is_sound {
                    with_final_newline(output)
                } else {
                    self.judge.solve(&boards[answers.len()])?
                });
            }
            if fast.stop != Stop::Paused {
                answers.push(self.judge.solve(&boards[answers.len()])?);
            }
        }
        Ok(answers)
    }
}

pub(crate) fn run(program: &Program, arguments: &[String], input: &[u8], time: Duration) -> Result<Ran> {
    program.run(arguments, input, Allowance { time, output: MOST_OUTPUT, until: None })
}

pub(crate) fn fault(role: &str, solution: &Solution, when: &str, ran: &Ran) -> String {
    let said = String::from_utf8_lossy(&ran.stderr);
    let said = if said.trim().is_empty() { String::new() } else { format!("\n{}", said.trim()) };
    format!("{}: the {role} {} {when}; this is the hole's fault, so mend it{said}", solution.path.display(), ran.end)
}

pub(crate) fn does_not_build(role: &str, solution: &Solution, refusal: &Refusal) -> anyhow::Error {
    let errors: Vec<String> = refusal.diagnostics.iter().take(3).map(|error| error.line(&solution.path)).collect();
    anyhow!(
        "{}: the {role} does not build; this is the hole's fault, so mend it\n{}",
        solution.path.display(),
        errors.join("\n")
    )
}
