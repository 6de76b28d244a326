//! One run under its limits, and the guards. It knows no language. `src/manual/limits.md` says what is promised.

mod cage;
mod folder;
mod inherited;
pub(crate) mod interrupt;
mod limits;
mod litter;
mod output;
pub(crate) mod platform;
pub(crate) mod process;
mod ran;
mod scratch;
mod shortage;
pub(crate) mod supervise;

pub(crate) use cage::{Cage, SEEDS};
pub(crate) use folder::{Files, Folder};
pub(crate) use inherited::settle;
pub(crate) use limits::{Allowance, Limits, MOST_SCRATCH};
pub(crate) use platform::{Guards, Policy};
pub(crate) use process::Launch;
pub(crate) use ran::{End, Lack, Ran};
pub(crate) use shortage::is_anything_short;
