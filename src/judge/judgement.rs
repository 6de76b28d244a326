//! What the judge found, as values for the report layer.

use std::path::PathBuf;
use std::time::Duration;

use super::compare::Difference;
use super::rules::Rule;
use super::run::ReadingId;
use super::{HuntStats, NoVerdict};
use crate::course::{Settings, Solution};
use crate::input::{Expected, Input};
use crate::lang::drivers::protocol::shows_a_function;
use crate::lang::{Note, Refusal};
use crate::sandbox::{End, Lack, Ran};
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Verdict {
    Pass,
    Wrong,
    Crash,
    Timeout,
    OutputLimit,
    CompileError,
    /// There is an input to look at, but no proof that the solution is at fault.
    Suspect,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::Wrong => "wrong",
            Verdict::Crash => "crash",
            Verdict::Timeout => "timeout",
            Verdict::OutputLimit => "output-limit",
            Verdict::CompileError => "compile-error",
            Verdict::Suspect => "suspect",
        }
    }
}

/// What came of judging a solution.
#[derive(Clone)]
pub(crate) enum Ruling {
    Judged(Box<Judgement>),
    Withheld(NoVerdict),
}

impl From<Judgement> for Ruling {
    fn from(judgement: Judgement) -> Ruling {
        Ruling::Judged(Box::new(judgement))
    }
}

impl Ruling {
    pub(crate) fn is_pass(&self) -> bool {
        matches!(self, Ruling::Judged(judgement) if judgement.verdict() == Verdict::Pass)
    }

    /// For a caller that cannot go on without a verdict.
    pub(crate) fn judgement(self) -> anyhow::Result<Judgement> {
        match self {
            Ruling::Judged(judgement) => Ok(*judgement),
            Ruling::Withheld(why) => anyhow::bail!("{why}"),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Judgement {
    /// Why it was not built. Then nothing else here is set.
    pub(crate) refusal: Option<Refusal>,
    /// Whether that is the hole's `forbid`.
    pub(super) is_forbidden: bool,
    /// The settings that would choose its reading, and in words what is unusual about that.
    pub(crate) pinned: Settings,
    pub(crate) notes: Vec<Note>,
    pub(crate) cases_run: usize,
    /// The cases left out after a timeout or slow crashes, or as too slow among the extremes.
    pub(crate) cases_not_run: usize,
    /// The names of the cases that it fails, smallest first.
    pub(crate) cases_failed: Vec<String>,
    /// Whether every case ended in an error, or in silence.
    pub(super) never_gives_a_result: bool,
    /// Whether no case could be handed to it, or no result of its be read. Then it has not been put to the test.
    pub(super) is_untried: bool,
    /// Whether it is a function whose stdin stays empty.
    pub(super) has_only_arguments: bool,
    /// Whether it fails so many that it was hardly written for this reading.
    pub(super) is_far_off: bool,
    /// Whether its reading converts an argument, finds the result in another place, or calls another function.
    pub(super) takes_liberties: bool,
    /// Whether it fails every case that was run after its first failure.
    pub(super) fails_only_the_largest: bool,
    pub(crate) hunt: Option<HuntStats>,
    pub(crate) finding: Option<Finding>,
    /// Which of the later readings of the tests it was judged on, if not the first.
    pub(crate) other_reading: Option<usize>,
    /// What was run, and in which reading, for a vote to take up.
    pub(super) chosen: Option<(Solution, ReadingId)>,
    /// By the clock, to build it, choose its reading and run the cases.
    pub(super) time_on_cases: Duration,
    /// The rule under which it would pass the cases that it fails.
    pub(super) would_pass_with: Option<Rule>,
    /// What may be why it fails.
    pub(crate) advice: Option<String>,
}

impl Judgement {
    pub(crate) fn refused(refusal: Refusal) -> Judgement {
        Judgement { refusal: Some(refusal), ..Judgement::default() }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.refusal, &self.finding) {
            _ if self.is_forbidden => Verdict::Wrong,
            (Some(_), _) => Verdict::CompileError,
            (_, Some(Finding { suspicion: Some(_), .. })) => Verdict::Suspect,
            (_, Some(finding)) => finding.failure.verdict,
            _ => Verdict::Pass,
        }
    }

    pub(super) fn passes_the_cases(&self) -> bool {
        self.refusal.is_none() && self.cases_failed.is_empty()
    }

    pub(crate) fn passes_no_case(&self) -> bool {
        self.cases_failed.len() == self.cases_run
    }

    /// The cases and hunted boards that it ran on, up to the first failure of the hunt.
    pub(crate) fn boards(&self) -> u64 {
        self.cases_run as u64 + self.hunt.as_ref().map_or(0, |hunt| hunt.boards)
    }
}

/// A run that did not pass.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    /// The input and its answer, as a case would hold them.
    pub(crate) input: Input,
    pub(crate) right: Expected,
    /// It is right on this input alone, and fails it after being called with these.
    pub(crate) earlier: Vec<Input>,
    /// It has also given the right result for this input.
    pub(crate) is_erratic: bool,
    /// For values, each call as it would be written, this one last. For a program, what it was given.
    pub(crate) calls: Vec<String>,
    /// The input, the answer and the result as the solution spells them, or for values as JSON.
    pub(crate) given: Vec<u8>,
    pub(crate) expected: Vec<u8>,
    pub(crate) actual: Vec<u8>,
    /// None if there was no result, or the right one before the run went past a limit.
    pub(crate) difference: Option<Difference>,
    pub(crate) mishap: Option<Mishap>,
    /// On stdout, by a function, and on stderr. Its result is not among it.
    pub(crate) printed: [Vec<u8>; 2],
    pub(crate) ran: Ran,
}

/// Why a call gave no result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mishap {
    Error(String),
    /// The input cannot be had in the solution's types.
    Unfit(String),
}

impl Failure {
    /// With no more known than what was printed.
    pub(super) fn of(verdict: Verdict, input: &Input, right: &Expected, ran: Ran) -> Failure {
        Failure {
            verdict,
            input: input.clone(),
            right: right.clone(),
            earlier: Vec::new(),
            is_erratic: false,
            calls: Vec::new(),
            given: input.text.clone(),
            expected: right.text().into_owned(),
            actual: ran.stdout.clone(),
            difference: None,
            mishap: None,
            printed: Default::default(),
            ran,
        }
    }

    /// Two results for one call, one of them wrong, is wrong.
    pub(super) fn erratic(mut self) -> Failure {
        self.calls.drain(..self.calls.len().saturating_sub(1));
        Failure { verdict: Verdict::Wrong, is_erratic: true, earlier: Vec::new(), ..self }
    }

    /// Whether one plain run of its input shows it again.
    pub(super) fn is_repeatable(&self) -> bool {
        self.earlier.is_empty() && !self.is_erratic
    }

    /// How its result shows, if that is of a type that caddie does not know. NaN and a function are just wrong.
    pub(super) fn opaque_result(&self) -> Option<&str> {
        let Some(Difference::Values(taken, _)) = &self.difference else { return None };
        let is_no_number = |shown: &str| pattern!(r"(?i)^-? ?(?:nan?|inf|infinity|\d+/+0)$").is_match(shown);
        let is_opaque = |shown: &&str| !is_no_number(shown) && !shows_a_function(shown);
        taken.part_without_json().filter(is_opaque).filter(|_| self.printed[0].is_empty())
    }

    /// What it used up, unless it went on to give a wrong result.
    pub(super) fn lack(&self) -> Option<Lack> {
        self.ran.lack().filter(|_| self.verdict != Verdict::Wrong)
    }

    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.ran.end, End::OutOfTime | End::Abandoned)
    }

    pub(super) fn found(self, origin: Origin) -> Finding {
        Finding { failure: self, origin, shrunk_from: None, suspicion: None }
    }
}

/// A failure, and how it was come by.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) failure: Failure,
    pub(crate) origin: Origin,
    /// The input as it was found, if it has been shrunk.
    pub(crate) shrunk_from: Option<Input>,
    pub(crate) suspicion: Option<Suspicion>,
}

/// Why a failure proves nothing.
#[derive(Clone, Debug)]
pub(crate) enum Suspicion {
    /// The input was guessed, and may be illegal.
    Guessed,
    /// It passes none of a few pasted lines, which may be no tests. This is the number of their reading.
    SlightTests(usize),
    /// There is no reference, and the last version that passed gives another result.
    Changed,
    /// It does not end on values whose neighbours are quick, but it might in time.
    Endless,
    /// The reference's result is the solution's with bits lost, which a challenge seldom asks for.
    Overflow,
    /// There is no reference, and the other answers agree on another result.
    Outvoted(Ballots),
    /// Most answers agree with this one, against the reference.
    ReferenceOutvoted(Ballots),
}

#[derive(Clone, Debug)]
pub(crate) struct Ballots {
    pub(crate) agreeing: Vec<PathBuf>,
    pub(crate) voters: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// Its file, and its line if the file holds many.
    Case(String),
    /// The input's number in the hunt, from 1.
    Hunt(u64),
    /// The input broke an earlier version of the solution, or was put to all the answers in a vote.
    Earlier,
}
