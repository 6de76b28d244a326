//! A colon, or another sign that means much else, in place of an arrow. It must part the cases of most lines.

use itertools::Itertools;

use super::arrows;
use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, Gap};
use crate::pasted::sheet::Sheet;
use crate::pasted::{aside, cells, signs};
use crate::text::Flaw;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = block.joined.iter().filter(|line| aside::may_be_data(line)).collect_vec();
    let needed = lines.iter().filter(|line| !aside::is_prose(&line.text)).count() * 2 / 3;
    for sign in signs::WEAK {
        let pairs = lines.iter().flat_map(|line| sides(line, sign)).collect_vec();
        if pairs.len() < needed || !are_cases(&pairs, sign) {
            continue;
        }
        super::refuse_named_rows(lines[0].number, pairs.iter().map(|&(name, _)| name))?;
        let find = |text: &str| if aside::is_title(text) { Vec::new() } else { signs::weak(text, sign) };
        return arrows::sheet(if sign == ":" { "colons" } else { "a sign before each result" }, block, &find);
    }
    Ok(None)
}

/// Each input on a line, with its result. There are several only if all are literals, with a gap after each result.
fn sides<'a>(line: &'a Line, sign: &str) -> Vec<(&'a str, &'a str)> {
    let parts = scan::around(&line.text, &signs::weak(&line.text, sign));
    let sides = match parts[..] {
        [input, result] => return Vec::from_iter((!result.is_empty()).then_some((input, result))),
        _ => parts.iter().flat_map(|part| scan::split(part, Gap::Wide)).collect_vec(),
    };
    let are_cases = sides.len() == 2 * (parts.len() - 1) && sides.iter().all(|side| cells::is_literal(side));
    sides.into_iter().filter(|_| are_cases).tuples().collect()
}

/// They are not if the same names recur on the left, or if the sign is an operator within a column.
fn are_cases(pairs: &[(&str, &str)], sign: &str) -> bool {
    let Some((first, _)) = pairs.first() else { return false };
    let are_names =
        !cells::is_value(first) && pairs.iter().map(|(left, _)| left).unique().count() * 2 <= pairs.len().max(2);
    let has_columns = |&(left, right): &(&str, &str)| {
        [left, right].iter().any(|side| {
            scan::split(side, Gap::Wide).len() > 1 && !(cells::starts_with_value(side) && side.ends_with(')'))
        })
    };
    let is_operator = matches!(sign, "-" | ">" | "=" | "==") && pairs.iter().any(has_columns);
    !are_names && !is_operator
}
