//! Goes through the items of a list, where an index only serves to fetch them.

use super::code::{Level, Span, Tokens};
use super::edit::Edit;
use super::scope::{binder, uses};

/// Methods whose closure is the last to see each index.
const CONSUMING: [&str; 7] = ["map", "flat_map", "filter_map", "fold", "all", "any", "for_each"];

/// `0..a.len()` as `a.iter()`, `a.iter().zip(b)` or `a.windows(2)`.
pub(super) fn items(code: &Tokens, at: usize) -> Vec<Edit> {
    let Some((range, pattern, body)) = over_indexes(code, at) else { return Vec::new() };
    let (list, index) = (code.at(at + 2), code.at(pattern));
    let is_plain = |fetch: &Span| uses(code, code.at(fetch.start), body.clone()).contains(&fetch.start);
    let fetch = |&at: &usize| code.parent(at).map(|open| open.max(1) - 1..code.partner(open) + 1).filter(is_plain);
    let Some(fetches) = uses(code, index, body.clone()).iter().map(fetch).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    // Each of `reads` is a fetch, and what takes its place.
    let edit = |iterator: String, names: &str, reads: &[(String, String)]| {
        let edits = fetches.iter().map(|fetch| {
            let (_, new) = reads.iter().find(|(old, _)| *old == code.text(fetch.clone()))?;
            let level = if new.starts_with('*') { Level::Prefix } else { Level::Postfix };
            Some(Edit::value(code, fetch.clone(), new, level))
        });
        let edit = Edit::merge(edits.collect::<Option<Vec<_>>>()?).and(pattern..pattern + 1, &[names]);
        Some(edit.and(range.clone(), &[&iterator]))
    };
    let read = |list: &str, offset: &str, new: &str| (format!("{list}[{index}{offset}]"), new.to_owned());
    let window = |offsets: [&str; 2]| [0, 1].map(|at| read(list, offsets[at], &format!("{index}[{at}]")));
    match [code.at(at), code.at(at + 7)] {
        ["1", ")" | "{"] => return Vec::from_iter(edit(format!("{list}.windows(2)"), index, &window(["-1", ""]))),
        ["0", "-"] => return Vec::from_iter(edit(format!("{list}.windows(2)"), index, &window(["", "+1"]))),
        ["0", _] => {}
        _ => return Vec::new(),
    }
    let starred = [read(list, "", &format!("*{index}"))];
    let mut edits = Vec::from(["", "&mut "].map(|lent| edit(format!("{lent}{list}"), index, &starred)));
    edits.extend(["", "&"].map(|by| edit(format!("{list}.iter()"), &format!("{by}{index}"), &[read(list, "", index)])));
    // `zip` stops with the shorter list, so the second must have been fetched from in every round.
    let certain = body.clone().find(|&at| matches!(code.at(at), "{" | "&&" | "||" | "|")).unwrap_or(body.end);
    let second = fetches.iter().find(|fetch| code.at(fetch.start) != list).filter(|fetch| fetch.start < certain);
    let free = ('a'..='z').map(String::from).find(|letter| !code.has(letter));
    if let (Some(second), Some(item)) = (second.map(|fetch| code.at(fetch.start)), free)
        && uses(code, second, body).iter().all(|&at| fetches.iter().any(|fetch| fetch.start == at))
    {
        for (lent, by) in [("", ""), ("&", ""), ("", "&"), ("&", "&")] {
            let reads = [read(list, "", index), read(second, "", &item)];
            let names = format!("({by}{index},{by}{item})");
            edits.push(edit(format!("{list}.iter().zip({lent}{second})"), &names, &reads));
        }
    }
    edits.into_iter().flatten().collect()
}

/// A range up to the length of a list, or to one less, then the name of its index, and where that is used.
fn over_indexes(code: &Tokens, at: usize) -> Option<(Span, usize, Span)> {
    code.words(at + 1..at + 7).eq(["..", code.at(at + 2), ".", "len", "(", ")"]).then_some(())?;
    let end = if code.words(at + 7..at + 9).eq(["-", "1"]) { at + 9 } else { at + 7 };
    let (method, close) = (code.at(end + 2), code.partner(end + 3));
    let is_consumed = CONSUMING.contains(&method) || method == "filter" && code.at(close + 2) == "count";
    let (range, pattern, body) = match [code.before(at), code.at(end), code.at(end + 1)] {
        ["in", "{", _] => (at..end, at.checked_sub(2)?, code.inside(end)),
        ["(", ")", "."] if is_consumed && !code.follows_operand(at - 1) => {
            let bar = code.partner(code.until(end + 4, &["|"]));
            (at - 1..end + 1, bar - 1, bar + 1 + usize::from(code.at(bar + 1) == "{")..close)
        }
        _ => return None,
    };
    (code.is_name(pattern) && binder(code, pattern).is_some()).then_some((range, pattern, body))
}
