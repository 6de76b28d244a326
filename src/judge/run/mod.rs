//! Running a solution under one reading, and marking what it gives.

mod batch;
mod confirm;
mod endless;
mod marking;
mod naming;
mod nearness;
mod plain;
mod result;
mod results;
mod runnable;

pub(super) use batch::{BatchChecker, Halt, OnMiss, Pair, Scan, ask_some};
pub(super) use endless::Endless;
pub(super) use marking::run_cases;
pub(super) use nearness::{Mark, Miss, Nearness};
pub(super) use plain::{OnStderr, Unhurried};
pub(super) use results::{CaseResults, Cases};
pub(super) use runnable::{ReadingId, Runnable, State, Terms};
