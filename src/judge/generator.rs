//! Where a hunt's boards come from, and smaller ones like them: the hole's rules, or its generator.

use anyhow::{Result, bail};

use super::readings::Place;
use super::runnable::Player;
use super::{Judge, reference};
use crate::course::Solution;
use crate::input::grid::draw::{Boards, Dice};
use crate::input::grid::read::Board;
use crate::input::grid::rules::Rules;
use crate::input::grid::shrink;
use crate::lang::End;
use crate::text::{decode_lines, with_final_newline};

/// The largest size that a generator is asked for.
const LARGEST: usize = 100;

/// Says whether a board still fails, or None to stop.
pub(crate) type Fails<'a> = dyn FnMut(&Board) -> Result<Option<bool>> + 'a;

pub(crate) enum Supply<'a> {
    Drawn(&'a Rules, Boards<'a>),
    Generated(&'a Solution, Box<Player>, u64),
}

impl Judge {
    pub(crate) fn supply(&self, seed: u64) -> Result<Supply<'_>> {
        match (&self.hole.rules, &self.hole.generator) {
            (Some(rules), _) => Ok(Supply::Drawn(rules, Boards::new(rules, seed))),
            (_, Some(generator)) => {
                let entrant = self.enter(generator);
                let found = self.player(&entrant, Place { number: 0, wraps: false });
                match found
                    .map_err(|error| anyhow::anyhow!("{}: the generator: {error:#}", generator.path.display()))?
                {
                    Some(player) => Ok(Supply::Generated(generator, Box::new(player), seed)),
                    None => Err(reference::does_not_build("generator", generator, &entrant.refusal())),
                }
            }
            _ => bail!("{} cannot be hunted", self.hole.name),
        }
    }
}

impl Supply<'_> {
    pub(crate) fn board(&self, number: u64) -> Result<Board> {
        match self {
            Supply::Drawn(rules, boards) => Ok((rules.finish)(boards.draft(number)).into()),
            Supply::Generated(generator, player, seed) => {
                let mut dice = Dice::new(*seed, number);
                // Varied from the start, for a solution that has time for only a few.
                let (least, most) =
                    [(2, 10), (LARGEST, LARGEST), (1, 3), (10, LARGEST), (1, 10), (5, 30)][(number % 6) as usize];
                generate(generator, player, dice.between(least, most), &mut dice)
            }
        }
    }

    /// Offers `fails` ever smaller boards, each of them legal. `effort` is how many that are
    /// unlike this board may pass in a row.
    pub(crate) fn shrink(&self, board: &Board, effort: usize, fails: &mut Fails<'_>) -> Result<()> {
        match (self, &board.grid) {
            (Supply::Drawn(rules, _), Some(grid)) => {
                let draft = (rules.draft)(grid.clone());
                shrink::shrink(draft, rules, effort, &mut |draft| fails(&(rules.finish)(draft.clone()).into()))
            }
            (Supply::Generated(generator, player, seed), _) => {
                let mut dice = Dice::new(*seed, u64::MAX);
                let (mut shortest, mut largest) = (board.text.len(), LARGEST);
                // A few seeds of each size until one fails, and then more seeds up to that size.
                for seeds in [3, effort.min(16)] {
                    let mut size = 1;
                    while size <= largest {
                        let mut all_longer = true;
                        for _ in 0..seeds {
                            let board = generate(generator, player, size, &mut dice)?;
                            if board.text.len() >= shortest {
                                continue;
                            }
                            all_longer = false;
                            match fails(&board)? {
                                None => return Ok(()),
                                Some(true) => (shortest, largest) = (board.text.len(), size),
                                Some(false) => {}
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
            _ => Ok(()),
        }
    }
}

fn generate(generator: &Solution, player: &Player, size: usize, dice: &mut Dice) -> Result<Board> {
    // The seed fits a signed 32-bit integer, whatever the generator's language.
    let arguments = [dice.below(1 << 31), size].map(|number| number.to_string());
    let ran = reference::run(&player.program, &arguments, b"", player.limits.time)?;
    if ran.end != End::Exit(0) {
        bail!(
            "{}",
            reference::fault("generator", generator, &format!("with the arguments {}", arguments.join(" ")), &ran)
        );
    }
    let text = decode_lines(&ran.stdout).map_err(|flaw| flaw.in_file(generator.path.display()))?;
    Ok(Board { text: with_final_newline(&text), grid: None })
}
