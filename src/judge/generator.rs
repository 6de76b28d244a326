//! The inputs that a hole's generator prints.

use anyhow::{Result, anyhow, ensure};

use super::readings::{ReadingId, Readings};
use super::reference::{does_not_build, fault, run};
use super::runnable::Runnable;
use crate::input::dice::Dice;
use crate::input::{Domain, Fails, Input, Trial};
use crate::lang::{Request, Solution};
use crate::sandbox::End;
use crate::text::{decode_lines, with_final_newline};

/// The largest size that a generator is asked for.
const LARGEST: usize = 100;

pub(super) struct Generator<'a> {
    solution: &'a Solution,
    runnable: Runnable,
}

impl<'a> Generator<'a> {
    pub(super) fn new(solution: &'a Solution, readings: &Readings) -> Result<Generator<'a>> {
        let found = readings
            .get(ReadingId::nth(0))
            .map_err(|error| anyhow!("{}: the generator: {error:#}", solution.path.display()))?;
        Ok(Generator {
            solution,
            runnable: found.ok_or_else(|| does_not_build("generator", solution, &readings.refusal()))?,
        })
    }

    fn generate(&self, size: usize, dice: &mut Dice) -> Result<Input> {
        // The seed fits a signed 32-bit integer, whatever the generator's language.
        let arguments = [dice.below(1 << 31), size].map(|number| number.to_string()).to_vec();
        let when = format!("with the arguments {}", arguments.join(" "));
        let ran = run(&self.runnable, &Request { arguments, ..Request::default() })?;
        ensure!(ran.end == End::Exit(0), "{}", fault("generator", self.solution, &when, &ran));
        let text = decode_lines(&ran.stdout).map_err(|flaw| flaw.in_file(self.solution.path.display()))?;
        Ok(Input::text(with_final_newline(&text)))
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

    /// A few seeds of each size until one fails, and then more seeds up to that size.
    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        let mut dice = Dice::new(1, u64::MAX);
        let (mut shortest, mut largest) = (input.size(), LARGEST);
        for seeds in [3, effort.min(16)] {
            let mut size = 1;
            while size <= largest {
                let mut all_longer = true;
                for _ in 0..seeds {
                    let input = self.generate(size, &mut dice)?;
                    if input.size() < shortest {
                        all_longer = false;
                        match fails(&input)? {
                            Trial::Stop => return Ok(()),
                            Trial::Fails => (shortest, largest) = (input.size(), size),
                            Trial::Passes => {}
                        }
                    }
                }
                if all_longer && seeds > 3 {
                    break;
                }
                size += 1 + size / 8;
            }
        }
        Ok(())
    }
}
