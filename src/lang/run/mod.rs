//! Running what was built: plainly, or in batches through a process that stays warm.

pub(super) mod binary;
mod patience;
mod pipes;
pub(super) mod pool;
pub(super) mod program;
mod supervisor;
pub(super) mod warm;
pub(super) mod worker;
