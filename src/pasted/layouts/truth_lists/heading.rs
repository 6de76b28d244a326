//! Which lines are headings, and the truth that each stands for.

use itertools::Itertools;

use crate::pasted::block::Line;
use crate::pasted::scan::{self, Gap};
use crate::pasted::{aside, cells, signs, words};

/// Each heading's place among the lines, and its truth. There are none, or some of each truth.
pub(super) fn all(lines: &[Line]) -> Vec<(usize, bool)> {
    let has_both = |found: &[(usize, bool)]| !found.iter().map(|(_, truth)| truth).all_equal();
    let mut found = lines.iter().enumerate().filter_map(|(at, line)| Some((at, truth(&line.text)?))).collect_vec();
    if !has_both(&found) {
        return claim_and_denial(lines);
    }
    // Those most like headings win, so that a case `yes` or a comment `# not valid in base 2` is none.
    let preferences: [fn(&str) -> bool; 3] =
        [is_marked, |text| !aside::is_comment(text), |text| words::names_only_a_truth(parts(text).0)];
    for is_preferred in preferences {
        let is_kept = |text: &str| is_preferred(text) || words::has_jargon(text) && words::of(text).len() < 4;
        let kept = found.iter().copied().filter(|&(at, _)| is_kept(&lines[at].text)).collect_vec();
        if has_both(&kept) {
            found = kept;
        }
    }
    found
}

/// A heading's name, and what follows it on its line.
pub(super) fn parts(text: &str) -> (&str, &str) {
    let (name, rest) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    (name, rest.trim_start_matches("**").trim())
}

fn is_marked(text: &str) -> bool {
    text.contains(':') || text.trim_start().starts_with(['#', '/', '*', '=', '-'])
}

fn truth(text: &str) -> Option<bool> {
    let (name, rest) = parts(text);
    // Brackets may hold a remark, or the truth itself: `Truthy (2 cases)`, `Primes (truthy)`.
    let main = name.split('(').next().unwrap_or(name);
    let has_values = main.contains(|found: char| found.is_ascii_digit() || "[{\"'".contains(found));
    let is_row = signs::has_arrow(main) || scan::split(main.trim_matches(['#', '/']), Gap::Wide).len() > 1;
    let is_heading = words::names_only_a_truth(main) || is_marked(text) && rest.is_empty() || words::has_jargon(main);
    words::truth(main).or_else(|| words::truth(name)).filter(|_| is_heading && !has_values && !is_row)
}

/// Just two headings, such as `Prime:` and `Not prime:`.
fn claim_and_denial(lines: &[Line]) -> Vec<(usize, bool)> {
    let is_heading = |line: &Line| {
        let (name, rest) = parts(&line.text);
        let is_title = aside::is_title(&line.text) || aside::is_comment(&line.text) || cells::is_value(rest);
        is_marked(&line.text) && is_title && words::of(name).len() < 5 && words::meaning(name).is_none()
    };
    let denies = |denial: usize, claim: usize| words::denies(parts(&lines[denial].text).0, parts(&lines[claim].text).0);
    match lines.iter().positions(is_heading).collect_tuple() {
        Some((one, other)) if denies(other, one) => vec![(one, true), (other, false)],
        Some((one, other)) if denies(one, other) => vec![(one, false), (other, true)],
        _ => Vec::new(),
    }
}
