//! Shorter ways to print.

use itertools::Itertools;

use super::code::Tokens;
use super::edit::Edit;
use super::exits::{Body, ends_with, is_last};
use super::format::fields;
use super::scope::uses;
use super::tidy;

/// `"{}",x` as `"{x}"`, and `"{}",'a'` as `"a"`.
pub(super) fn capture_argument(code: &Tokens, at: usize) -> Option<Edit> {
    let text = code.at(at);
    let positional = fields(code, at).into_iter().filter(|field| text[field.start..].starts_with([':', '}']));
    let commas = std::iter::successors(Some(at + 1), |comma| Some(code.until(comma + 1, &[","])));
    positional.zip(commas.take_while(|&comma| code.at(comma) == ",")).find_map(|(field, comma)| {
        let argument = (code.until(comma + 1, &[","]) == comma + 2).then(|| code.at(comma + 1))?;
        let (head, tail) = text.split_at(field.start);
        let new = if code.is_name(comma + 1) {
            format!("{head}{argument}{tail}")
        } else {
            let quoted = argument.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
            let is_plain = field.is_empty() && text.starts_with('"') && !quoted.contains(['{', '}', '"']);
            is_plain.then(|| format!("{}{quoted}{}", &head[..head.len() - 1], &tail[1..]))?
        };
        Some(Edit::new(at..at + 1, &[&new]).and(comma..comma + 2, &[]))
    })
}

/// A `print!` and the next, of plain text, as one.
pub(super) fn join(code: &Tokens, at: usize) -> Option<Edit> {
    let next = code.partner(at + 2) + 2;
    let is_pair = code.words(at..at + 3).eq(["print", "!", "("])
        && code.words(next - 1..next + 3).eq([";", "print", "!", "("])
        && code.at(next + 4) == ")"
        && code.starts_statement(at);
    let (first, second) = (code.at(at + 3).strip_suffix('"')?, code.at(next + 3).strip_prefix('"')?);
    let is_plain = first.starts_with('"') && fields(code, next + 3).is_empty();
    (is_pair && is_plain).then(|| Edit::new(at + 3..at + 4, &[&[first, second].concat()]).and(next - 1..next + 5, &[]))
}

/// [`unbuffer`], where the string is sure to be printed once, and nothing else is printed.
pub(super) fn unbuffer_alone(code: &Tokens, at: usize) -> Vec<Edit> {
    let edits = unbuffer(code, at);
    let is_alone = || {
        let prints = |&at: &usize| matches!(code.at(at), "print" | "println" | "stdout" | "return" | "?" | "exit");
        let only = (0..code.len()).filter(prints).exactly_one().ok();
        let last = uses(code, code.at(at + 2), at + 10..code.block(at).end).pop();
        only.is_some_and(|print| code.parent(print) == code.parent(at) && last == Some(print + 3))
            && ends_with(code, at) == Some(Body::Function)
    };
    if edits.is_empty() || is_alone() { edits } else { Vec::new() }
}

/// Prints the pieces of a string as they come, where it is only built up to be printed.
pub(super) fn unbuffer(code: &Tokens, at: usize) -> Vec<Edit> {
    let name = code.at(at + 2);
    if !code.words(at..at + 10).eq(["let", "mut", name, "=", "String", "::", "new", "(", ")", ";"]) {
        return Vec::new();
    }
    let whole = format!("\"{{{name}}}\"");
    let print = |at: usize| match [code.at(at - 3), code.at(at), code.at(at + 1), code.at(at + 2), code.at(at + 3)] {
        [_, _, ".", "push" | "push_str", _] => Some(Edit::new(at..at + 4, &["print!(\"{}\","])),
        [_, _, "+=", "&", "format"] => Some(Edit::new(at..at + 4, &["print"])),
        [_, _, "+=", ..] => {
            let end = code.until(at, &[";", ","]);
            Some(Edit::new(at..at + 2, &["print!(\"{}\","]).and(end..end, &[")"]))
        }
        [write @ ("write" | "writeln"), _, ",", ..] => {
            Some(Edit::new(at - 3..at + 2, &[&write.replace("write", "print"), "!("]))
        }
        ["println", text, ")", ..] if text == whole => Some(Edit::new(at..at + 1, &[])),
        ["print", text, ")", ..] if text == whole => Some(Edit::new(at - 3..at + 2, &[])),
        _ => None,
    };
    let edits: Option<Vec<_>> = uses(code, name, at + 10..code.block(at).end).into_iter().map(print).collect();
    edits.map_or_else(Vec::new, |edits| tidy::stages(code, Edit::merge(edits).and(at..at + 10, &[])))
}

/// `println!` as `print!`, with the newline in the string or, as the last may go, without it.
pub(super) fn print(code: &Tokens, at: usize) -> Vec<Edit> {
    if code.at(at) != "println" || code.at(at + 1) != "!" {
        return Vec::new();
    }
    let bare = Edit::new(at..at + 1, &["print"]);
    let ended =
        code.at(at + 3).strip_suffix('"').map(|text| bare.clone().and(at + 3..at + 4, &[&format!("{text}\n\"")]));
    let end = code.partner(at + 2) + 1;
    let is_final = is_last(code, end) && ends_with(code, at) == Some(Body::Function) || code.at(end + 1) == "return";
    is_final.then_some(bare).into_iter().chain(ended).collect()
}
