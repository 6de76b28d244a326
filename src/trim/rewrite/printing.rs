//! Shorter ways to print.

use super::code::Code;
use super::edit::Edit;
use super::exits::{Body, ends_with, is_last};
use super::format::fields;
use super::scope::uses;

/// `"{}",x` as `"{x}"`.
pub(super) fn capture_argument(code: &Code, at: usize) -> Vec<Edit> {
    let text = code.at(at);
    let mut positional = fields(code, at);
    positional.retain(|field| text[field.start..].starts_with([':', '}']));
    let mut edits = Vec::new();
    let mut comma = at + 1;
    for field in positional {
        if code.at(comma) != "," {
            break;
        }
        let end = code.until(comma + 1, &[","]);
        if end == comma + 2 && code.is_name(comma + 1) {
            let (head, tail) = text.split_at(field.start);
            let text = format!("{head}{}{tail}", code.at(comma + 1));
            edits.push(Edit::new(at..at + 1, &[&text]).and(comma..end, &[]));
            break;
        }
        comma = end;
    }
    edits
}

/// Prints the pieces of a string as they come, where it is only built up to be printed.
pub(super) fn unbuffer(code: &Code, at: usize) -> Option<Edit> {
    let name = code.at(at + 2);
    if !code.words(at..at + 10).eq(["let", "mut", name, "=", "String", "::", "new", "(", ")", ";"]) {
        return None;
    }
    let whole = format!("\"{{{name}}}\"");
    let print = |at: usize| match [code.at(at), code.at(at + 1), code.at(at + 2)] {
        [_, ".", "push"] => Some(match code.at(at + 4).strip_prefix('\'').and_then(|text| text.strip_suffix('\'')) {
            Some(mark) => Edit::new(at..at + 5, &["print!(", &format!("\"{mark}\"")]),
            None => Edit::new(at..at + 4, &["print!(\"{}\","]),
        }),
        [_, "+=", _] => {
            let end = code.until(at, &[";"]);
            Some(Edit::new(at..at + 2, &["print!(\"{}\","]).and(end..end, &[")"]))
        }
        [text, ")", _] if text == whole => Some(match code.at(at - 3) {
            "println" => Edit::new(at..at + 1, &[]),
            _ => Edit::new(at - 3..at + 2, &[]),
        }),
        _ => None,
    };
    let edits: Option<Vec<_>> = uses(code, name, at + 10..code.block(at).end).into_iter().map(print).collect();
    Some(Edit::merge(edits?).and(at..at + 10, &[]))
}

/// `println!` as `print!`, with the newline in the string or, as the last may go, without it.
pub(super) fn print(code: &Code, at: usize) -> Vec<Edit> {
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
