//! Where a name is bound, used and changed.

use std::collections::HashSet;
use std::iter::successors;

use super::code::{Level, Span, Tokens};
use super::format::names_in;
use crate::lang::rust::tokens::TokenKind;

/// The longest pattern that is looked through, in tokens.
const PATTERN: usize = 40;
const RESIZING: &str = "push pop insert remove extend clear truncate retain drain dedup resize append \
    push_str push_back push_front pop_back pop_front extend_from_slice swap_remove split_off entry next nth take";
const CHANGING: &str = "swap sort sort_by sort_by_key sort_unstable reverse fill rotate_left rotate_right iter_mut \
    get_mut last_mut copy_from_slice";

/// The `let`, `for` or opening bar whose pattern holds the token at `at`.
pub(super) fn binder(code: &Tokens, at: usize) -> Option<usize> {
    let in_pattern = |at| {
        let punctuation = matches!(code.at(at), "mut" | "ref" | "&" | "," | ":" | "(" | ")" | "[" | "]");
        punctuation || code.is_name(at) || matches!(code.at(at), "<" | ">") && code.partner(at) != at
    };
    let start = (0..at).rev().take(PATTERN).find(|&at| !in_pattern(at))?;
    let bar = code.at(start) == "|" && code.is(start, TokenKind::Open);
    (bar || matches!(code.at(start), "let" | "for")).then_some(start)
}

/// The name in a pattern that a variable refers to. None if an arm of a `match` may have bound it since.
pub(super) fn binding(code: &Tokens, variable: Span) -> Option<usize> {
    let at = (variable.len() == 1).then_some(variable.start)?;
    let mut earlier = (0..at).rev().filter(|&other| code.at(other) == code.at(at));
    let is_in_arm = |other| {
        successors(Some(other), |&at| code.parent(at)).any(|at| code.at(code.until(at, &["=>", ",", ";", "{"])) == "=>")
    };
    let binds = |other| binder(code, other).is_some_and(|binder| scope(code, binder).contains(&at));
    earlier.find(|&other| binds(other) || is_in_arm(other)).filter(|&other| binds(other))
}

/// Where the names of a binder can be seen.
fn scope(code: &Tokens, binder: usize) -> Span {
    match code.at(binder) {
        "|" => binder..code.until(binder, &[",", ";"]),
        "let" if code.starts_statement(binder) => code.until(binder, &[";"])..code.block(binder).end,
        _ => code.inside(code.until(binder, &["{"])),
    }
}

/// Whether the token is a name in its own right, and not a field, a method, a macro or a path.
fn is_variable(code: &Tokens, at: usize) -> bool {
    code.is_name(at) && !matches!(code.before(at), "." | "::") && !matches!(code.at(at + 1), "!" | "::")
}

/// The tokens that mention a variable, format strings included.
fn mentions(code: &Tokens, name: &str, span: Span) -> impl Iterator<Item = usize> {
    span.filter(move |&at| match code.is(at, TokenKind::Literal) {
        true => names_in(code, at).contains(&name),
        false => code.at(at) == name && is_variable(code, at),
    })
}

/// The mentions that no binding within `span` shadows.
pub(super) fn uses(code: &Tokens, name: &str, span: Span) -> Vec<usize> {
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
pub(super) fn captured(code: &Tokens, value: Span, start: usize, place: usize) -> bool {
    let names = variables(code, value);
    let rebound = (start..place).filter(|&at| names.contains(code.at(at)));
    rebound.filter_map(|at| binder(code, at)).any(|binder| scope(code, binder).contains(&place))
}

/// Whether an expression seems to have the same value after `gap` as before it. Moving one that
/// does not could lower a loop bound unnoticed, as in `let n=v.len();v.pop();for _ in 0..n`.
pub(super) fn keeps_value(code: &Tokens, value: Span, gap: Span) -> bool {
    let names = variables(code, value.clone());
    let is_length = code.text(value.clone()).ends_with(".len()");
    // A loop that is under way comes round again, so all of it lies in between.
    let repeated = gap.clone().find_map(|at| {
        let keyword = matches!(code.at(at), "for" | "while" | "loop").then(|| code.at(at))?;
        let body = code.inside(code.until(at, &["{"]));
        (gap.end < body.end && (keyword == "while" || body.start <= gap.end)).then_some(body.end)
    });
    let end = repeated.unwrap_or(gap.end);
    let changes = |at: usize| {
        let next = code.onward(at + 1).find(|&at| code.at(at) != "[").unwrap_or(at);
        let assigned = code.level(next) == Some(Level::Assign) && !(is_length && next > at + 1);
        let is_lent = code.before(at) == "mut" && code.at(at.wrapping_sub(2)) == "&";
        let resized = calls(code, next, RESIZING) || !is_length && (is_lent || calls(code, next, CHANGING));
        (assigned || resized) && (is_lent || code.until(next, &[";"]) <= end)
    };
    let changed = (gap.start..end).any(|at| names.contains(code.at(at)) && changes(at));
    !changed && !captured(code, value, gap.start, gap.end)
}

fn calls(code: &Tokens, dot: usize, methods: &str) -> bool {
    code.at(dot) == "." && methods.split(' ').any(|name| name == code.at(dot + 1))
}

/// Whether an expression seems to change something, so that it matters when and how often it runs.
pub(super) fn has_effect(code: &Tokens, mut value: Span) -> bool {
    let acts = |at| match code.at(at) {
        "mut" | "print" | "println" => true,
        "=" => binder(code, at).is_none(),
        word => word.ends_with('=') && code.level(at) == Some(Level::Assign),
    };
    value.any(|at| calls(code, at, RESIZING) || calls(code, at, CHANGING) || acts(at))
}

pub(super) fn variables(code: &Tokens, span: Span) -> HashSet<&str> {
    span.filter(|&at| is_variable(code, at)).map(|at| code.at(at)).collect()
}
