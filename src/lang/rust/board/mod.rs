//! Functions on a hole of boards or other text. One becomes a program that reads stdin, so it gets the fast path.

mod search;
mod signature;
mod wrapper;

pub(super) use search::Stages;
pub(super) use signature::Signature;
pub(super) use wrapper::Call;
