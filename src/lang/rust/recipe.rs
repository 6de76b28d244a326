//! How a source becomes a program: its edition, its arithmetic, and what is called with which types.

use std::collections::HashSet;

use super::function::{Callee, Signature};
use super::outline::Outline;
use super::wrapped::Wrapped;
use crate::lang::settings::CodeSettings;
use crate::lang::{Demands, Note, Overflow, Reading, Refusal};

/// Newest first: the order in which they are tried.
pub(crate) const EDITIONS: [(&str, u16); 4] = [("2024", 2024), ("2021", 2021), ("2018", 2018), ("2015", 2015)];

const MAIN: &str = "fn main() {\n";
/// What stands before and after a function that is run as a program.
const AS_MAIN: [&str; 2] = ["fn main() { (const {{\n", "}})(); }"];

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) edition: u16,
    /// None if it is run as a program.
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

/// One program for recipes that differ only in their callees. If there are several, its errors keep their own lines.
pub(super) fn wrap_together(recipes: &[Recipe], source: &str) -> Wrapped {
    if let [only] = recipes {
        return only.wrap(source);
    }
    let callees = recipes.iter().flat_map(|recipe| &recipe.callee).enumerate();
    Wrapped::bare(
        &(callees.fold(MAIN.to_owned(), |code, (number, callee)| callee.after(&code, number, source).code) + "}"),
    )
}

/// The places among several recipes of those whose share of the program has an error. All shares are equally long.
pub(super) fn at_fault(recipes: &[Recipe], source: &str, refusal: &Refusal) -> HashSet<usize> {
    let share = (wrap_together(recipes, source).code.matches('\n').count() - 1) / recipes.len();
    let lines = refusal.diagnostics.iter().filter_map(|error| error.at?.0.checked_sub(2));
    lines.map(|line| line / share).filter(|&at| at < recipes.len()).collect()
}

impl Recipe {
    /// One under which the source has the types that these settings pin. A named function is looked for in the source.
    pub(crate) fn pinned(source: &str, settings: &CodeSettings, demands: &Demands) -> Recipe {
        let function = Outline::of(source).functions().into_iter().next().flatten();
        let signature = settings.signature.as_deref().and_then(|written| written.parse().ok());
        Recipe {
            edition: settings.edition.unwrap_or(EDITIONS[0].1),
            callee: signature.map(|signature| Callee { function, signature, demands: demands.clone() }),
            overflow: settings.overflow.unwrap_or(Overflow::Panic),
        }
    }

    pub(super) fn wrap(&self, source: &str) -> Wrapped {
        match (&self.callee, Outline::of(source).functions().first()) {
            (Some(callee), _) => callee.after(MAIN, 0, source).followed_by("}"),
            (None, Some(name)) => Wrapped::after(AS_MAIN[0], source, name.as_deref()).followed_by(AS_MAIN[1]),
            (None, None) => Wrapped::bare(source),
        }
    }

    pub(super) fn reading(&self) -> Reading {
        let Recipe { edition, overflow, .. } = *self;
        let signature = self.callee.as_ref().map(Callee::shown);
        let mut notes = self.callee.as_ref().map(|callee| callee.signature.notes()).unwrap_or_default();
        notes.extend((edition != EDITIONS[0].1).then(|| Note::Words(format!("edition {edition}"))));
        notes.extend((overflow == Overflow::Wrap).then(|| Note::Words("overflow wraps (as under rustc -O)".into())));
        let pinned =
            CodeSettings { signature, edition: Some(edition), overflow: Some(overflow), ..CodeSettings::default() };
        Reading { pinned, notes }
    }
}
