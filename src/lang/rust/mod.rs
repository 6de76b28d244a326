//! All that caddie knows of Rust.

mod binary;
mod fast;
mod messages;
mod object;
mod rustc;
mod search;
mod shape;
pub(crate) mod signature;
pub(crate) mod tokens;
mod toolchain;
mod tricks;
mod wrapper;

pub(crate) use rustc::{Recipe, Rustc};
pub(super) use search::Search;

use super::settings::Solution;

pub(crate) const EXTENSION: &str = "rs";

pub(crate) fn is_rust(solution: &Solution) -> bool {
    solution.language.is_none() && solution.settings.command.is_none()
}
