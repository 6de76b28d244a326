//! Where a name is bound and where it is used.

use std::collections::HashSet;

use super::code::{Code, Span};
use super::format::names_in;
use crate::pure::tokens::Kind;

/// The longest pattern that is looked through, in tokens.
const PATTERN: usize = 40;

/// The `let`, `for` or opening bar whose pattern holds the token at `at`.
pub(super) fn binder(code: &Code, at: usize) -> Option<usize> {
    let in_pattern = |at| {
        let punctuation = matches!(
            code.at(at),
            "mut" | "ref" | "&" | "," | ":" | "(" | ")" | "[" | "]"
        );
        punctuation
            || code.is_name(at)
            || matches!(code.at(at), "<" | ">") && code.partner(at) != at
    };
    let start = (0..at).rev().take(PATTERN).find(|&at| !in_pattern(at))?;
    let bar = code.at(start) == "|" && code.is(start, Kind::Open);
    (bar || matches!(code.at(start), "let" | "for")).then_some(start)
}

/// Where the names of a binder can be seen.
fn scope(code: &Code, binder: usize) -> Span {
    match code.at(binder) {
        "|" => binder..code.until(binder, &[",", ";"]),
        "let" if code.starts_statement(binder) => {
            code.until(binder, &[";"])..code.block(binder).end
        }
        _ => code.inside(code.until(binder, &["{"])),
    }
}

/// Whether the token is a name in its own right, and not a field, a method, a macro or a path.
fn is_variable(code: &Code, at: usize) -> bool {
    code.is_name(at)
        && !matches!(code.before(at), "." | "::")
        && !matches!(code.at(at + 1), "!" | "::")
}

/// The tokens that mention a variable, format strings included.
pub(super) fn mentions(code: &Code, name: &str, span: Span) -> impl Iterator<Item = usize> {
    span.filter(move |&at| match code.is(at, Kind::Literal) {
        true => names_in(code, at).contains(&name),
        false => code.at(at) == name && is_variable(code, at),
    })
}

/// The mentions that no binding within `span` shadows.
pub(super) fn uses(code: &Code, name: &str, span: Span) -> Vec<usize> {
    let mut shadows: Vec<Span> = Vec::new();
    let mut uses = Vec::new();
    for at in mentions(code, name, span) {
        shadows.retain(|shadow| at < shadow.end);
        if shadows.iter().all(|shadow| at < shadow.start) {
            match binder(code, at) {
                Some(binder) => shadows.push(scope(code, binder)),
                None => uses.push(at),
            }
        }
    }
    uses
}

/// Whether a name in `value` would mean something else at `place`, being bound again since `start`.
pub(super) fn captured(code: &Code, value: Span, start: usize, place: usize) -> bool {
    let names = variables(code, value);
    let rebound = (start..place).filter(|&at| names.contains(code.at(at)));
    rebound
        .filter_map(|at| binder(code, at))
        .any(|binder| scope(code, binder).contains(&place))
}

pub(super) fn variables(code: &Code, span: Span) -> HashSet<&str> {
    span.filter(|&at| is_variable(code, at))
        .map(|at| code.at(at))
        .collect()
}
