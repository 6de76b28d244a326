//! The signs that stand between an input and its result.

use std::ops::Range;

use super::{cells, scan};

const ARROWS: &str = "→➞⇒⟶⟹➔➜➝➙➛➡⮕↦⟼⇨⇾↔⇔⟷";
const SHAFTS: [char; 6] = ['-', '=', '–', '—', '−', '~'];

/// Where an arrow is, and how deep in brackets.
type Arrow = (Range<usize>, i32);

/// The length of the arrow with which `rest` starts, such as `->`, `==>`, `<=>` or `→`.
pub(super) fn arrow(before: &str, rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    if ARROWS.contains(first) {
        return Some(rest.len() - rest[first.len_utf8()..].trim_start_matches('\u{fe0f}').len());
    }
    let shaft = rest.strip_prefix('<').unwrap_or(rest);
    // A shaft is of one stroke, so that the `-` of a board's last cell is not part of `=>`.
    let stroke = shaft.chars().next().filter(|stroke| SHAFTS.contains(stroke))?;
    if first == stroke && before.ends_with(stroke) {
        return None;
    }
    let after = shaft.trim_start_matches(stroke).strip_prefix('>')?;
    Some(rest.len() - after.len())
}

pub(super) fn is_arrow(word: &str) -> bool {
    arrow("", word) == Some(word.len())
}

/// `becomes`, or an arrow that points down, on a line of its own.
pub(super) fn is_spelled_arrow(line: &str) -> bool {
    ["becomes", "yields", "turns into", "should become", "↓", "⇓"].contains(&line.trim().trim_end_matches([':', '.']))
}

/// Every arrow outside quotes.
pub(super) fn arrows(text: &str) -> Vec<Arrow> {
    let mut found: Vec<Arrow> = Vec::new();
    for scan::OuterChar { at, depth, .. } in scan::marks(text) {
        if found.last().is_none_or(|(last, _)| last.end <= at) {
            found.extend(arrow(&text[..at], &text[at..]).map(|length| (at..at + length, depth)));
        }
    }
    found
}

pub(super) fn has_arrow(text: &str) -> bool {
    !arrows(text).is_empty()
}

pub(super) fn is_spaced(text: &str, place: &Range<usize>) -> bool {
    let is_edge = |next: Option<char>| next.is_none_or(char::is_whitespace);
    is_edge(text[..place.start].chars().next_back()) && is_edge(text[place.end..].chars().next())
}

/// The arrows of a line that are most likely to part its cells, in a block whose usual arrow is `usual`.
pub(super) fn parting_arrows(text: &str, usual: &str) -> Vec<Range<usize>> {
    let mut found = arrows(text);
    if found.is_empty() && !cells::is_value(text) && !cells::is_named(text) {
        // A stray quote on each side hides the arrow.
        let places = text.match_indices(usual).map(|(at, _)| at..at + usual.len());
        return places.filter(|place| is_spaced(text, place)).collect();
    }
    let end = scan::without_comment(text).len();
    let preferences: [&dyn Fn(&Arrow) -> bool; 4] = [
        &|(place, _)| place.start < end,
        &|(place, _)| is_spaced(text, place),
        &|(place, _)| text[place.clone()] == *usual,
        &|(_, depth)| *depth == 0,
    ];
    for is_preferred in preferences {
        if found.iter().any(is_preferred) {
            found.retain(is_preferred);
        }
    }
    found.into_iter().map(|(place, _)| place).collect()
}

/// Signs that mean much else, so they part a case only in a block without arrows. The likeliest come first.
const WEAK: &str = "should return|should output|should give|should be|returns|outputs|gives|yields|becomes|\
    ===|==|::|:|=|>>>|>>|>|-";

pub(super) fn all_weak() -> impl Iterator<Item = &'static str> {
    WEAK.split('|')
}

/// Where a weak sign stands, with space around it. A colon needs none before it, and none at all beside a bracket.
pub(super) fn weak(text: &str, sign: &str) -> Vec<Range<usize>> {
    let length = |before: &str, rest: &str| {
        let after = rest.strip_prefix(sign)?;
        let is_open_after = after.is_empty() || after.starts_with(char::is_whitespace);
        let is_open_before = before.is_empty() || before.ends_with(char::is_whitespace);
        let is_by_bracket = before.ends_with([']', '"']) || after.starts_with(['[', '"']);
        let counts = if sign == ":" { is_open_after || is_by_bracket } else { is_open_before && is_open_after };
        counts.then_some(sign.len())
    };
    if text.contains(sign) { scan::find(scan::without_comment(text), length) } else { Vec::new() }
}
