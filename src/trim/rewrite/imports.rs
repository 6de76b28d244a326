//! Adds a `use` where it pays, and drops one where it does not.

use super::code::{Span, Tokens};
use super::edit::Edit;

/// The most segments of a path that are worth importing from.
const SEGMENTS: usize = 3;
/// The most names of one `use` that are spelled out. Each costs a scan of the source.
const LEAVES: usize = 16;

pub(super) fn shorten(code: &Tokens, at: usize) -> Vec<Edit> {
    if code.at(at) == "use" {
        return replace(code, at);
    }
    let starts_path = code.at(at + 1) == "::" && !matches!(code.before(at), "::" | "use");
    // Only a module or an enum has anything to import with `*`.
    let is_enum = || (0..code.len()).any(|other| code.before(other) == "enum" && code.at(other) == code.at(at));
    if !starts_path || code.at(at) != "std" && !is_enum() {
        return Vec::new();
    }
    let ends = (1..=SEGMENTS).map(|segments| at + 2 * segments);
    let paths = ends.take_while(|&end| code.before(end) == "::").map(|end| at..end);
    let import = |path: Span| {
        let first = places(code, path.clone()).next()?.start == at;
        first.then(|| strip(code, path.clone()).and(0..0, &["use", &code.text(path), "*;"]))
    };
    paths.filter_map(import).collect()
}

/// A one-letter name for `usize`, the only long type that golf cannot avoid.
pub(super) fn alias(code: &Tokens) -> Option<Edit> {
    let letter = ('A'..='Z').map(String::from).find(|letter| !code.has(letter))?;
    let places = (0..code.len()).filter(|&at| code.at(at) == "usize");
    let edit = Edit::merge(places.map(|at| Edit::new(at..at + 1, &[&letter])));
    Some(edit.and(0..0, &["type", &letter, "=usize;"]))
}

/// Everywhere outside a `use` that a path begins with the tokens of `path`.
fn places(code: &Tokens, path: Span) -> impl Iterator<Item = Span> {
    let length = path.len();
    (0..code.len()).map(move |at| at..at + length).filter(move |place| {
        let imported = code.parent(place.start).is_some_and(|open| code.before(open) == "::" && code.at(open) == "{");
        code.words(place.clone()).eq(code.words(path.clone()))
            && !matches!(code.before(place.start), "::" | "." | "use")
            && !imported
    })
}

fn strip(code: &Tokens, path: Span) -> Edit {
    Edit::merge(places(code, path).map(|place| Edit::new(place, &[])))
}

/// A `use` dropped, spelled out wherever it served, or turned into a `*`.
fn replace(code: &Tokens, at: usize) -> Vec<Edit> {
    let end = code.until(at, &[";"]);
    let last = code.partner(end - 1);
    if code.before(last) != "::" || last < at + 3 {
        return Vec::new();
    }
    let (path, module) = (at + 1..last, last - 2);
    let leaves = if code.at(last) == "{" { code.list(last) } else { Vec::from_iter(Some(last..end)) };
    let spell_out = |leaf: Span| {
        let (name, full) = match code.at(leaf.start) {
            "self" => (module, code.text(path.start..module + 1)),
            _ => (leaf.end.max(1) - 1, code.text(path.clone()) + &code.text(leaf)),
        };
        let named = places(code, name..name + 1).filter(|_| code.is_name(name));
        Edit::merge(named.map(|place| Edit::new(place, &[&full])))
    };
    let spelled = Edit::merge(leaves.into_iter().take(LEAVES).map(spell_out)).and(at..end + 1, &[]);
    let star = Edit::merge([strip(code, path.clone()), strip(code, module..last)]);
    vec![spelled, star.and(last..end, &["*"]), Edit::new(last..end, &["*"])]
}
