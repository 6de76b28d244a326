//! The drivers that call functions, each in its own language, and what caddie says to them.

pub(crate) mod helpers;
pub(crate) mod protocol;
