//! A case in each sentence: `For v = [4, 9], the result should be 9.` The last value is the result.

use itertools::Itertools;

use super::{Gap, RawCase, Sheet, aside, cells, scan, words};

pub(super) const SENTENCES: &str = "in sentences";

/// There are several such sentences, and they are worded alike.
pub(in crate::pasted) fn read(lines: &[&str]) -> Option<Sheet> {
    let found = lines.iter().zip(1..).filter_map(|(text, line)| case(text, line)).collect_vec();
    let is_alike = found.iter().map(|(link, case)| (link, case.inputs.len())).all_equal();
    (found.len() > 1 && is_alike).then(|| Sheet::new(SENTENCES, found.into_iter().map(|(_, case)| case).collect()))
}

/// What all the sentences must share, and the case. That is the words that lead to the result, and whatever is neither
/// a word nor a literal, as it may be an input.
fn case(text: &str, line: usize) -> Option<(Vec<String>, RawCase)> {
    let text = text.replace('`', "");
    let tokens = scan::split(&text, Gap::Sign(" ")).into_iter().map(|token| token.trim_end_matches([',', '.', ';']));
    let tokens = tokens.map(|token| token.rsplit_once('=').map_or(token, |(_, value)| value)).collect_vec();
    let values = tokens.iter().positions(|token| cells::is_literal(token)).collect_vec();
    let [inputs @ .., last_input, result] = &values[..] else { return None };
    let link = tokens[last_input + 1..*result].join(" ");
    let inputs = inputs.iter().chain([last_input]).map(|&at| tokens[at].to_owned()).collect();
    let odd = tokens.iter().filter(|token| !aside::is_word(token) && !cells::is_literal(token));
    let shared = words::of(&link).into_iter().chain(odd.map(|&token| token.to_owned())).collect();
    (result + 1 == tokens.len() && words::has_any(words::LINK, &link))
        .then(|| (shared, RawCase { lines: line..=line, inputs, output: tokens[*result].to_owned() }))
}
