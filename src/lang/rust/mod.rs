//! All that caddie knows of Rust.
//!
//! `search.rs` finds each way in which a source builds: an edition and, for a function, a signature from `function/`.
//! `rustc.rs` links a function to its driver, and a program to the fast path's `worker/`.

mod arithmetic;
mod fast;
mod function;
mod messages;
mod object;
mod outline;
mod recipe;
mod rustc;
mod search;
pub(crate) mod tokens;
mod toolchain;
mod tricks;
mod wrapped;

pub(crate) use arithmetic::{Arithmetic, Family};
pub(super) use function::Binding;
pub(crate) use recipe::{EDITIONS, Recipe, check_signature, is_rust_type};
pub(crate) use rustc::Rustc;
pub(super) use search::RustBuilds;

use super::Code;

pub(crate) const EXTENSION: &str = "rs";

pub(crate) fn is_rust(solution: &Code) -> bool {
    solution.language.is_none() && solution.settings.command.is_none()
}
