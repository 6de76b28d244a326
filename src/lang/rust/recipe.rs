//! How a source becomes a program: its edition, its arithmetic, and what is called with which types.

use super::function::{Callee, Signature};
use super::shape::Shape;
use super::wrapped::Wrapped;
use crate::lang::settings::CodeSettings;
use crate::lang::{Demands, Overflow, Reading};

/// Newest first: the order in which they are tried.
pub(crate) const EDITIONS: [(&str, u16); 4] = [("2024", 2024), ("2021", 2021), ("2018", 2018), ("2015", 2015)];

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) edition: u16,
    /// None for a whole program.
    pub(super) callee: Option<Callee>,
    pub(super) overflow: Overflow,
}

/// Any other `signature` only picks among readings, and so carries no code.
pub(crate) fn is_rust_type(signature: &str) -> bool {
    signature.trim_start().starts_with("fn")
}

/// A `signature` that is a Rust type must be made of the listed types.
pub(crate) fn check_signature(written: &str) -> Result<(), String> {
    if is_rust_type(written) { written.parse::<Signature>().map(drop) } else { Ok(()) }
}

impl Recipe {
    /// One under which the source has the types that these settings pin. A named function is looked for in the source.
    pub(crate) fn pinned(source: &str, settings: &CodeSettings, demands: &Demands) -> Recipe {
        let function = Shape::of(source).functions().into_iter().next().flatten();
        let signature = settings.signature.as_deref().and_then(|written| written.parse().ok());
        Recipe {
            edition: settings.edition.unwrap_or(EDITIONS[0].1),
            callee: signature.map(|signature| Callee { function, signature, demands: demands.clone() }),
            overflow: settings.overflow.unwrap_or(Overflow::Panic),
        }
    }

    pub(super) fn wrap(&self, source: &str) -> Wrapped {
        self.callee.as_ref().map_or_else(|| Wrapped::bare(source), |callee| callee.program(source))
    }

    pub(super) fn reading(&self) -> Reading {
        let Recipe { edition, overflow, .. } = *self;
        let signature = self.callee.as_ref().map(Callee::shown);
        let mut notes = Vec::from_iter(signature.clone());
        notes.extend((edition != EDITIONS[0].1).then(|| format!("edition {edition}")));
        notes.extend((overflow == Overflow::Wrap).then(|| "overflow wraps (as under rustc -O)".to_owned()));
        let pinned =
            CodeSettings { signature, edition: Some(edition), overflow: Some(overflow), ..CodeSettings::default() };
        Reading { pinned, notes }
    }
}
