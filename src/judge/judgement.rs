//! What the judge found, as values for the report layer.

use std::path::PathBuf;

use super::verdict::Verdict;
use crate::input::grid::Size;
use crate::input::grid::read::Board;
use crate::input::grid::rules::Zero;
use crate::lang::{End, Ran, Recipe, Refusal};

#[derive(Default)]
pub(crate) struct Judgement {
    /// Why it was not built. Then nothing else here is set.
    pub(crate) refusal: Option<Refusal>,
    pub(crate) reading: Reading,
    pub(crate) cases_run: usize,
    /// The cases left out after a timeout.
    pub(crate) cases_not_run: usize,
    /// The names of the cases that it fails, smallest first.
    pub(crate) cases_failed: Vec<String>,
    pub(crate) coverage: Option<Coverage>,
    pub(crate) failure: Option<Failure>,
    /// It looks at its own name or arguments, which may be why it fails.
    pub(crate) reads_its_name: bool,
}

impl Judgement {
    pub(crate) fn refused(refusal: Refusal) -> Judgement {
        Judgement { refusal: Some(refusal), ..Judgement::default() }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.refusal, &self.failure) {
            (Some(_), _) => Verdict::CompileError,
            (_, Some(failure)) => failure.verdict,
            _ => Verdict::Pass,
        }
    }

    /// The cases and hunted boards that it ran on, up to the first failure of the hunt.
    pub(crate) fn boards(&self) -> u64 {
        self.cases_run as u64 + self.coverage.as_ref().map_or(0, |coverage| coverage.boards)
    }
}

/// How a solution was taken: the settings that were given or detected.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// None for another language.
    pub(crate) recipe: Option<Recipe>,
    /// None for a hole with no zero.
    pub(crate) zero: Option<Zero>,
}

/// What a hunt tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    pub(crate) boards: u64,
    pub(crate) seed: u64,
    /// The cells, or bytes, of the largest board, and its size if it is a grid.
    pub(crate) largest: (usize, Option<Size>),
    /// The most cells that a board could have, once larger ones proved too slow.
    pub(crate) backed_off_to: Option<usize>,
    /// The count that was wanted, if time ran out first.
    pub(crate) short_of: Option<u64>,
    pub(crate) was_interrupted: bool,
    /// Whether the fast path served to the end.
    pub(crate) is_fast: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Case(PathBuf),
    /// The board's number in the hunt, from 1.
    Hunt(u64),
    /// It broke an earlier version.
    Suspect,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) origin: Origin,
    /// The cells that the board had, if it has been shrunk.
    pub(crate) shrunk_from: Option<usize>,
    /// The board and its answer, as a case would hold them.
    pub(crate) board: Board,
    pub(crate) answer: Vec<u8>,
    /// The same two, as the solution spells them.
    pub(crate) input: Vec<u8>,
    pub(crate) expected: Vec<u8>,
    pub(crate) ran: Ran,
}

impl Failure {
    /// Whether `rustc -O`, which drops these checks, might have let it go on.
    pub(crate) fn is_by_overflow(&self) -> bool {
        self.ran.complains_of(&["with overflow", "unsafe precondition"])
    }

    pub(crate) fn was_stopped(&self) -> bool {
        matches!(self.ran.end, End::OutOfTime | End::Abandoned)
    }
}
