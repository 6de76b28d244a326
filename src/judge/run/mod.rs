//! Running a solution under one reading, and marking what it gives.

mod batch;
mod marking;
mod nearness;
mod results;
mod runnable;

pub(super) use batch::{BatchChecker, Doubt, Halt, Scan};
pub(super) use marking::run_cases;
pub(super) use nearness::{Mark, Miss, Nearness};
pub(super) use results::{CaseResults, Cases};
pub(super) use runnable::{ReadingId, Runnable, State, Terms};
