//! Running what was built: plainly, or in batches through a process that stays warm.

mod patience;
pub(super) mod pool;
pub(super) mod program;
pub(super) mod warm;
mod worker;
