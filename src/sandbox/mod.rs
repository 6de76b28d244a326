//! One run under its limits, and the guards. It knows no language.

pub(crate) mod interrupt;
pub(crate) mod platform;
pub(crate) mod process;
pub(crate) mod supervise;
