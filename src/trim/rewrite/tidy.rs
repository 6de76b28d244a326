//! Follows an edit with the plainest rewrites, since many save nothing until those are done.

use super::code::Tokens;
use super::edit::Edit;
use super::{bindings, literals, needless, operators, printing};

/// The edit with its own code tidied, and again with the `let` that it begins with inlined.
pub(super) fn stages(code: &Tokens, edit: Edit) -> Vec<Edit> {
    let apply = |code: &Tokens, edit| Tokens::read(&code.with(&[edit]), code.edition);
    let span = edit.span();
    let next = |new: &Tokens| {
        let end = (new.len() + span.end).saturating_sub(code.len());
        let mut edits = (span.start..end).flat_map(|at| match new.at(at) {
            "(" | "{" => needless::punctuation(new, at),
            "!" => operators::negation(new, at),
            _ => literals::fold(new, at).or_else(|| printing::capture_argument(new, at)),
        });
        edits.find(|edit| edit.saving(new) > 0)
    };
    let tidied = std::iter::successors(apply(code, edit), |new| apply(new, next(new)?)).last();
    let inlined = tidied.as_ref().and_then(|new| apply(new, bindings::inline(new, span.start).pop()?));
    let as_edit = |new: Tokens| {
        let is_shared = |back: &usize| code.at(code.len() - back) == new.at(new.len() - back);
        let shared = (1..=code.len().min(new.len()).saturating_sub(span.start)).take_while(is_shared).count();
        Edit::new(span.start..code.len() - shared, &[&new.text(span.start..new.len() - shared)])
    };
    tidied.into_iter().chain(inlined).map(as_edit).collect()
}
