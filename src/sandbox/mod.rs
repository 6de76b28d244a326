//! One run under its limits, and the guards. It knows no language.

mod folder;
pub(crate) mod interrupt;
mod limits;
pub(crate) mod platform;
pub(crate) mod process;
mod ran;
pub(crate) mod supervise;

pub(crate) use folder::{Files, Folder};
pub(crate) use limits::{Allowance, Limits};
pub(crate) use platform::{Guards, Policy};
pub(crate) use process::Launch;
pub(crate) use ran::{End, Ran};
