//! How long a hunt goes on, and what it does first.

use std::time::Duration;

use crate::input::Input;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) seed: u64,
    pub(crate) boards: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// So many boards are tried even past the time, lest a slow starter pass on two or three.
    pub(crate) least_boards: u64,
    pub(crate) shrink_time: Duration,
    /// Whether it only sifts candidates, and so blames nobody for a failure.
    pub(crate) only_sifts: bool,
    /// Whether a failing case is shrunk as a hunted board would be.
    pub(crate) shrinks_cases: bool,
    /// Whether to hunt even where the legal inputs must be guessed.
    pub(crate) guesses: bool,
    /// Inputs to try first, and plainly: those that broke earlier versions, or that a vote has decided.
    pub(crate) earlier: &'a [Input],
    /// For one run, in place of the usual.
    pub(crate) time_limit: Option<Duration>,
    /// Told how many boards have passed.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Plan<'_> {
    pub(crate) const SEED: u64 = 1;
    pub(crate) const QUICK: Plan<'static> = Plan {
        seed: Plan::SEED,
        boards: Some(4000),
        time: Some(Duration::from_secs(2)),
        least_boards: 12,
        shrink_time: Duration::from_secs(3),
        only_sifts: false,
        shrinks_cases: false,
        guesses: false,
        earlier: &[],
        time_limit: None,
        progress: &|_| (),
    };
    /// For each answer of a thread, which may have dozens.
    pub(crate) const VOTE: Plan<'static> =
        Plan { time: Some(Duration::from_secs(1)), shrink_time: Duration::from_secs(2), guesses: true, ..Plan::QUICK };
    pub(crate) const LONG: Plan<'static> = Plan {
        boards: None,
        time: Some(Duration::from_secs(10)),
        least_boards: 0,
        shrink_time: Duration::from_secs(10),
        shrinks_cases: true,
        guesses: true,
        ..Plan::QUICK
    };
}
