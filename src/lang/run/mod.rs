//! Running what was built: plainly, or in batches through a process that stays warm.

pub(super) mod binary;
mod patience;
mod pipes;
pub(super) mod pool;
pub(super) mod program;
pub(super) mod warm;
