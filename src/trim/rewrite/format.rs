//! The names inside format strings.

use std::ops::Range;

use super::code::Tokens;

/// The byte ranges between the braces of a format string. Any other token has none.
pub(super) fn fields(code: &Tokens, at: usize) -> Vec<Range<usize>> {
    let text = code.at(at);
    let in_macro = code.parent(at).is_some_and(|open| code.before(open) == "!" && code.at(open) == "(");
    let mut fields = Vec::new();
    if in_macro && text.starts_with(['"', 'r']) {
        let mut braces = text.match_indices(['{', '}']).peekable();
        while let Some((start, brace)) = braces.next() {
            if brace == "{" && braces.next_if_eq(&(start + 1, "{")).is_none() && !text[..start].ends_with("\\u") {
                fields.extend(braces.next().map(|(end, _)| start + 1..end));
            }
        }
    }
    fields
}

/// The byte ranges of the names that a format string captures, as in `{name:width$}`.
fn captures(code: &Tokens, at: usize) -> Vec<Range<usize>> {
    let text = code.at(at);
    let is_mark = |mark: char| mark != '_' && !mark.is_alphanumeric();
    let mut names = Vec::new();
    for field in fields(code, at) {
        let mut start = field.start;
        for (offset, mark) in text[field.start..=field.end].match_indices(is_mark) {
            let end = field.start + offset;
            let name = text[start..end].trim_start_matches(|mark: char| mark.is_ascii_digit());
            if !name.is_empty() && (start == field.start || mark == "$") {
                names.push(end - name.len()..end);
            }
            start = end + mark.len();
        }
    }
    names
}

pub(super) fn names_in(code: &Tokens, at: usize) -> Vec<&str> {
    captures(code, at).into_iter().map(|name| &code.at(at)[name]).collect()
}

/// A token that is the name `old`, or a format string that captures it, with `new` in its place.
pub(super) fn respell(code: &Tokens, at: usize, old: &str, new: &str) -> String {
    let mut text = code.at(at).to_owned();
    if text == old {
        return new.to_owned();
    }
    for name in captures(code, at).into_iter().rev() {
        if text[name.clone()] == *old {
            text.replace_range(name, new);
        }
    }
    text
}
