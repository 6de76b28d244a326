//! How a source becomes a program: its edition, its arithmetic, and what is called with which types.

use super::function::{Callee, Signature};
use super::outline::Outline;
use super::wrapped::Wrapped;
use crate::lang::settings::CodeSettings;
use crate::lang::{Demands, Note, Overflow, Reading};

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
pub(super) fn wrap_together(recipes: &[Recipe], outline: &Outline) -> Wrapped {
    if let [only] = recipes {
        return only.wrap(outline);
    }
    let callees = recipes.iter().flat_map(|recipe| &recipe.callee).enumerate();
    let code = callees.fold(MAIN.to_owned(), |code, (number, callee)| callee.after(&code, number, outline).code);
    Wrapped::bare(&(code + "}"))
}

impl Recipe {
    /// One under which the source has the types that these settings pin. A named function is looked for in the source.
    pub(crate) fn pinned(source: &str, settings: &CodeSettings, demands: &Demands) -> Recipe {
        let function = Outline::of(source).functions.into_iter().next().flatten();
        let signature = settings.signature.as_deref().and_then(|written| written.parse().ok());
        Recipe {
            edition: settings.edition.unwrap_or(EDITIONS[0].1),
            callee: signature.map(|signature| Callee { function, signature, demands: demands.clone() }),
            overflow: settings.overflow.unwrap_or(Overflow::Panic),
        }
    }

    pub(super) fn wrap(&self, outline: &Outline) -> Wrapped {
        match (&self.callee, outline.functions.first()) {
            (Some(callee), _) => callee.after(MAIN, 0, outline).followed_by("}"),
            (None, Some(name)) => Wrapped::after(AS_MAIN[0], outline, name.as_deref()).followed_by(AS_MAIN[1]),
            (None, None) => Wrapped::bare(&outline.source),
        }
    }

    pub(super) fn reading(&self, outline: &Outline) -> Reading {
        let Recipe { edition, overflow, .. } = *self;
        let signature = self.callee.as_ref().map(Callee::shown);
        let mut notes = self.callee.as_ref().map(|callee| callee.signature.notes()).unwrap_or_default();
        notes.extend((edition != EDITIONS[0].1).then(|| Note::Words(format!("edition {edition}"))));
        notes.extend((overflow == Overflow::Wrap).then(|| Note::Words("overflow wraps (as under rustc -O)".into())));
        let name = self.callee.as_ref().and_then(|callee| callee.function.as_ref());
        notes.extend(name.filter(|_| outline.functions.len() > 1).map(|name| Note::Words(format!("calls {name}"))));
        let pinned =
            CodeSettings { signature, edition: Some(edition), overflow: Some(overflow), ..CodeSettings::default() };
        Reading { pinned, notes }
    }
}
