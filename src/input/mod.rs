//! The pure layer: values and rules. Nothing here touches a disk or a process.

pub(crate) mod dice;
pub(crate) mod grid;
