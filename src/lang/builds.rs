//! The language seam: the ways in which a source builds.

use std::sync::Arc;

use anyhow::Result;

use super::diagnostic::Refusal;
use super::program::Program;
use super::settings::Settings;
use crate::input::grid::Size;

/// What the hole says about the types that a function may have.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demands {
    pub(crate) size: Option<Size>,
    /// Whether the answers look like numbers. This only orders the search.
    pub(crate) number: bool,
}

/// How a solution was taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The settings that would choose it.
    pub(crate) pinned: Settings,
    /// Where it is not the usual, in words.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Build {
    pub(crate) program: Arc<dyn Program>,
    pub(crate) reading: Reading,
}

pub(crate) trait Builds: Send {
    /// The likeliest comes first.
    fn next(&mut self) -> Result<Option<Build>>;

    /// Whether there can be only one.
    fn is_single(&self) -> bool;

    /// Why there was none.
    fn refusal(&self) -> Option<Refusal>;

    /// The build with this number again, with arithmetic that wraps.
    fn wrapping(&self, _number: usize) -> Result<Option<Build>> {
        Ok(None)
    }

    /// What to tell the golfer if it fails.
    fn advice(&self) -> Option<&'static str> {
        None
    }
}
