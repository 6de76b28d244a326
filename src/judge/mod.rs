//! Deciding verdicts. It prints nothing, and knows no language by name.

mod batch;
mod cases;
mod choice;
mod compare;
mod convention;
mod fault;
mod generator;
mod helper;
mod hole;
mod hunt;
mod judgement;
mod library;
mod marking;
mod miss;
pub(crate) mod parallel;
pub(crate) mod rank;
mod readings;
mod reference;
mod review;
mod round;
mod runnable;
mod sample;
mod shared;
mod shortlist;
mod stats;
#[cfg(test)]
mod tests;
pub(crate) mod trials;
mod watch;

pub(crate) use compare::{Difference, Spot};
pub(crate) use hole::{Judge, solve};
pub(crate) use hunt::Plan;
pub(crate) use judgement::{Failure, Finding, Judgement, Mishap, Origin, Verdict};
pub(crate) use round::{Event, Outcome, Round};
pub(crate) use shared::SharedRun;
pub(crate) use stats::HuntStats;
pub(crate) use watch::WatchHistory;
