//! All that caddie knows of Rust.

mod arithmetic;
mod board;
mod call;
mod checker;
mod fast;
mod messages;
mod object;
mod rustc;
mod search;
mod shape;
pub(crate) mod tokens;
mod toolchain;
mod tricks;
mod typed;
mod wrapped;

pub(crate) use arithmetic::{Arithmetic, Family};
pub(crate) use call::{Recipe, check_signature};
pub(crate) use rustc::Rustc;
pub(super) use search::Search;

use super::settings::Solution;

pub(crate) const EXTENSION: &str = "rs";

pub(crate) fn is_rust(solution: &Solution) -> bool {
    solution.language.is_none() && solution.settings.command.is_none()
}
