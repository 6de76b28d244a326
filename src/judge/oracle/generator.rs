//! The inputs that a hole's generator prints.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::fault::{MOST_OUTPUT, does_not_build, fault};
use crate::course::{Hole, Solution};
use crate::input::dice::Dice;
use crate::input::value::domain::{Typed, guess};
use crate::input::{Domain, Fails, Input, Tried, shrink};
use crate::lang::{Demands, Languages, Pool, Program, Refusal, Request};
use crate::sandbox::{Allowance, End};
use crate::text::{decode_lines, with_final_newline};

/// The largest size that a generator is asked for.
const LARGEST: usize = 100;

pub(super) struct Generator<'a> {
    hole: &'a Hole,
    solution: &'a Solution,
    program: Arc<dyn Program>,
    pool: Pool,
    allowance: Allowance,
}

impl<'a> Generator<'a> {
    pub(super) fn new(solution: &'a Solution, hole: &'a Hole, languages: &Languages) -> Result<Generator<'a>> {
        if let Some(missing) = languages.lacks(&solution.code()) {
            bail!("{}: the generator: {missing}", solution.path.display());
        }
        let mut builds = languages.builds(&solution.code(), Demands::default());
        let built = builds.next().map_err(|error| anyhow!("{}: the generator: {error:#}", solution.path.display()))?;
        let Some(program) = built.filter(|build| build.function.is_none()).map(|build| build.program) else {
            let refusal =
                builds.refusal().unwrap_or_else(|| Refusal::outright(None, "it must be a whole program".to_owned()));
            return Err(does_not_build("generator", solution, &refusal));
        };
        let allowance = Allowance::new(languages.limits().time, MOST_OUTPUT);
        Ok(Generator { hole, solution, pool: Pool::new(program.clone()), program, allowance })
    }

    fn generate(&self, size: usize, dice: &mut Dice) -> Result<Input> {
        // The seed fits a signed 32-bit integer, whatever the generator's language.
        let arguments = [dice.below(1 << 31), size].map(|number| number.to_string()).to_vec();
        let (when, request) =
            (format!("with the arguments {}", arguments.join(" ")), Request { arguments, ..Request::default() });
        let fast =
            self.pool.run(std::slice::from_ref(&request), self.allowance)?.pop().filter(|ran| ran.end == End::Exit(0));
        let ran = fast.map_or_else(|| self.program.run(&request, self.allowance), Ok)?;
        ensure!(ran.end == End::Exit(0), fault("generator", self.solution, &when, &ran));
        let input = decode_lines(&ran.stdout).and_then(|text| self.hole.input(&with_final_newline(&text)));
        input.map_err(|flaw| flaw.in_file(format_args!("{}: what it printed {when}", self.solution.path.display())))
    }
}

impl Domain for Generator<'_> {
    fn draw(&self, seed: u64, number: u64) -> Result<Input> {
        let mut dice = Dice::new(seed, number);
        // Varied from the start, for a solution that has time for only a few.
        let (least, most) =
            [(2, 10), (LARGEST, LARGEST), (1, 3), (10, LARGEST), (1, 10), (5, 30)][(number % 6) as usize];
        self.generate(dice.between(least, most), &mut dice)
    }

    /// Only with a `legal` function to check it may the text be edited.
    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let smallest = self.ask_for_smaller(input, effort, fails)?;
        match smallest.arguments() {
            _ if self.hole.legal.is_none() => Ok(()),
            Some(values) => guess(&[values])
                .and_then(|shapes| Typed::new(shapes, Vec::new(), &[]))
                .map_or(Ok(()), |typed| typed.shrink(&smallest, effort, fails)),
            None => shrink::text::shrink(&smallest.text, fails),
        }
    }
}

impl Generator<'_> {
    /// The smallest that fails: a few seeds of each size until one does, and then more seeds up to that size.
    fn ask_for_smaller(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<Input> {
        let mut dice = Dice::new(1, u64::MAX);
        let (mut smallest, mut largest) = (input.clone(), LARGEST);
        for seeds in [3, effort.min(16)] {
            let mut size = 1;
            while size <= largest {
                let mut all_longer = true;
                for _ in 0..seeds {
                    let input = self.generate(size, &mut dice)?;
                    if input.size() < smallest.size() {
                        all_longer = false;
                        match fails(&input)? {
                            Tried::Stop => return Ok(smallest),
                            Tried::Fails => (smallest, largest) = (input, size),
                            Tried::Passes => {}
                        }
                    }
                }
                if all_longer && seeds > 3 {
                    break;
                }
                size += 1 + size / 8;
            }
        }
        Ok(smallest)
    }
}
