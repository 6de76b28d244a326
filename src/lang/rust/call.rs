//! How a source becomes a program: its edition, its arithmetic, and what is called with which types.

use super::shape::Shape;
use super::wrapped::Wrapped;
use super::{board, typed};
use crate::lang::settings::EDITIONS;
use crate::lang::{Demands, Overflow, Reading, Settings};

#[derive(Clone)]
pub(super) enum Call {
    /// It is a whole program.
    Main,
    Board(board::Call),
    Typed(typed::Call),
}

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) edition: u16,
    pub(super) call: Call,
    pub(super) overflow: Overflow,
}

/// Whether a setting names a type that a function may have, on one kind of hole or the other.
pub(crate) fn check_signature(written: &str) -> Result<(), String> {
    written.parse::<board::Signature>().map(drop).or_else(|_| written.parse::<typed::Signature>().map(drop))
}

impl Recipe {
    /// One under which the source has the types that these settings pin. A named function is looked for in the source.
    pub(crate) fn pinned(source: &str, settings: &Settings, demands: &Demands) -> Recipe {
        let function = Shape::of(source).functions().into_iter().next().flatten();
        let written = settings.signature.as_deref().unwrap_or_default();
        let call = match (written.parse(), written.parse()) {
            (Ok(signature), _) if !(demands.input == crate::lang::InputForm::Values) => {
                Call::Board(board::Call { function, signature })
            }
            (_, Ok(signature)) => {
                Call::Typed(typed::Call { function, signature, wanted: demands.kinds.result.clone() })
            }
            _ => Call::Main,
        };
        let edition = settings.edition.unwrap_or(EDITIONS[0].1);
        Recipe { edition, call, overflow: settings.overflow.unwrap_or(Overflow::Panic) }
    }

    pub(super) fn wrap(&self, source: &str) -> Wrapped {
        match &self.call {
            Call::Main => Wrapped::bare(source),
            Call::Board(call) => call.program(source),
            Call::Typed(call) => call.program(source),
        }
    }

    pub(super) fn reading(&self) -> Reading {
        let (signature, manner) = match &self.call {
            Call::Main => (None, ""),
            Call::Board(call) => (Some(call.signature.to_string()), if call.prints() { " that prints" } else { "" }),
            Call::Typed(call) => (Some(call.signature.to_string()), ""),
        };
        let Recipe { edition, overflow, .. } = *self;
        let mut notes = Vec::from_iter(signature.as_ref().map(|signature| format!("{signature}{manner}")));
        notes.extend((edition != EDITIONS[0].1).then(|| format!("edition {edition}")));
        notes.extend((overflow == Overflow::Wrap).then(|| "overflow wraps (as under rustc -O)".to_owned()));
        let pinned = Settings { signature, edition: Some(edition), overflow: Some(overflow), ..Settings::default() };
        Reading { pinned, notes }
    }
}
