//! Fresh drafts: their sizes, the ways to fill them, and all the tiny ones.

mod pattern;
mod sizes;
mod tiny;

pub(super) use pattern::{Pattern, sprinkle};
pub(super) use sizes::{SizeClass, spot};
pub(super) use tiny::TinyBoards;
