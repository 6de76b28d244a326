//! Does away with functions: inlined where they are called once, or else made closures.

use std::iter::successors;

use super::bindings::substitute;
use super::code::{Level, Span, Tokens};
use super::edit::Edit;
use super::scope::{captured, uses};

/// The most parameters, and uses of each, that are substituted. Each costs a scan of the body.
const MOST: usize = 24;

/// A `fn`, or a closure that a `let` names.
struct Helper {
    whole: Span,
    parameters: Vec<Span>,
    body: Span,
    calls: Vec<usize>,
}

fn helper(code: &Tokens, at: usize) -> Option<Helper> {
    let (open, body, end) = match [code.at(at), code.at(at + 2), code.at(at + 3)] {
        _ if !code.starts_statement(at) || code.at(at + 1) == "main" => return None,
        ["fn", "(", _] => {
            let brace = code.until(at, &["{", ";"]);
            let end = (code.at(brace) == "{").then(|| code.partner(brace) + 1)?;
            (at + 2, brace..end, end)
        }
        ["let", "=", "|"] => {
            let end = code.until(at, &[";"]);
            (at + 3, code.partner(at + 3) + 1..end, end + 1)
        }
        _ => return None,
    };
    let (name, block) = (code.at(at + 1), code.block(at));
    let mut calls = uses(code, name, end..block.end);
    if code.at(at) == "fn" {
        // A method is called in ways that are not looked for, and a closure cannot recurse.
        let method = code.parent(at).is_some_and(|open| code.at(open.wrapping_sub(2)) == "impl");
        if method || !uses(code, name, body.clone()).is_empty() {
            return None;
        }
        calls.splice(0..0, uses(code, name, block.start..at));
    }
    Some(Helper { whole: at..end, parameters: code.list(open), body, calls })
}

/// A parameter without its type.
fn pattern(code: &Tokens, parameter: &Span) -> Span {
    parameter.start..code.until(parameter.start, &[":", ","])
}

pub(super) fn inline(code: &Tokens, at: usize) -> Option<Edit> {
    let Helper { whole, parameters, body, calls } = helper(code, at)?;
    let [call] = calls[..] else {
        // With no `main`, the function that nothing calls is the solution.
        let unused = calls.is_empty() && code.onward(0).any(|at| code.at(at) == "main");
        return unused.then(|| Edit::new(whole, &[]));
    };
    let arguments = code.list(call + 1);
    let leaves = code.words(body.clone()).any(|word| matches!(word, "return" | "?"));
    if leaves || code.at(call + 1) != "(" || arguments.len() != parameters.len() || parameters.len() > MOST {
        return None;
    }
    let (mut edits, mut patterns, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (parameter, argument) in parameters.iter().zip(arguments) {
        let pattern = pattern(code, parameter);
        match pass(code, pattern.clone(), argument.clone(), body.clone()) {
            Some(edit) => edits.push(edit),
            None => {
                patterns.push(code.text(pattern));
                values.push(code.text(argument));
            }
        }
    }
    let mut text = Edit::merge(edits).render(code, body.clone());
    let mut level = code.loosest(body);
    if !patterns.is_empty() {
        text = format!("{{let({})=({});{text}}}", patterns.join(","), values.join(","));
        level = Level::Postfix;
    }
    Some(Edit::value(code, call..code.partner(call + 1) + 1, &text, level).and(whole, &[]))
}

/// Writes an argument in place of its parameter, if it is simple or needed only once.
fn pass(code: &Tokens, parameter: Span, argument: Span, body: Span) -> Option<Edit> {
    let name = (parameter.len() == 1).then(|| code.at(parameter.start))?;
    let places = uses(code, name, body.clone());
    let lent = argument.clone().find(|&at| !matches!(code.at(at), "&" | "mut"))?..argument.end;
    let hidden = |&place: &usize| captured(code, argument.clone(), body.start, place);
    let most = if lent.len() == 1 { MOST } else { 1 };
    if places.len() > most || places.iter().any(hidden) {
        return None;
    }
    let edits = places.into_iter().map(|at| {
        // A field, a method or an index needs no `&`.
        let value = if matches!(code.at(at + 1), "." | "[") { &lent } else { &argument };
        substitute(code, at, name, &code.text(value.clone()), code.loosest(value.clone()))
    });
    Some(Edit::merge(edits.collect::<Option<Vec<_>>>()?))
}

/// A `fn` as a closure, with and without its types: in the one function that calls it or, if it
/// is the solution, bare at the end.
pub(super) fn closure(code: &Tokens, at: usize) -> Vec<Edit> {
    let Some(helper) = helper(code, at).filter(|_| code.at(at) == "fn") else { return Vec::new() };
    let home = |call: &usize| successors(code.parent(*call), |&open| code.parent(open)).last();
    let (first, last) = (helper.calls.first().and_then(home), helper.calls.last().and_then(home));
    let (place, head, tail) = match first {
        _ if helper.calls.is_empty() => (code.len(), String::new(), ""),
        _ if code.parent(at).is_some() => (code.block(at).start, format!("let {}=", code.at(at + 1)), ";"),
        Some(open) if first == last => (open + 1, format!("let {}=", code.at(at + 1)), ";"),
        _ => return Vec::new(),
    };
    let untyped = helper.parameters.iter().map(|parameter| pattern(code, parameter)).collect();
    let edit = |parameters: &Vec<Span>| {
        let parameters: Vec<_> = parameters.iter().map(|span| code.text(span.clone())).collect();
        let closure = format!("{head}|{}|{}{tail}", parameters.join(","), code.text(helper.body.clone()));
        Edit::new(helper.whole.clone(), &[]).and(place..place, &[&closure])
    };
    vec![edit(&untyped), edit(&helper.parameters)]
}
