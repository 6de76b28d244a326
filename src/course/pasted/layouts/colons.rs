//! A colon, or another sign that means much else, in place of an arrow. It must part most lines exactly once.

use itertools::Itertools;

use super::arrows;
use crate::course::pasted::block::{Block, Line};
use crate::course::pasted::scan::{self, Gap};
use crate::course::pasted::sheet::Sheet;
use crate::course::pasted::words::{self, Role};
use crate::course::pasted::{aside, cells, signs, table};
use crate::text::Flaw;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = block.joined.iter().filter(|line| aside::may_be_data(line)).collect_vec();
    let needed = lines.iter().filter(|line| !aside::is_prose(&line.text)).count() * 2 / 3;
    for sign in signs::WEAK {
        let pairs = lines.iter().filter_map(|line| sides(line, sign)).collect_vec();
        if pairs.len() < needed || !are_cases(&pairs, sign) {
            continue;
        }
        let names_results =
            |name: &str| table::is_formula(name) || name.len() > 3 && words::role(name) == Some(Role::Output);
        if let Some((name, _)) = pairs[1..].iter().find(|(name, _)| names_results(name)) {
            let cause = format!("{} names a row of results; write each case as `input -> output`", scan::excerpt(name));
            return Err(Flaw::new(lines[0].number, cause));
        }
        let find = |text: &str| if aside::is_title(text) { Vec::new() } else { signs::weak(text, sign) };
        return arrows::sheet(if sign == ":" { "colons" } else { "a sign before each result" }, block, &find);
    }
    Ok(None)
}

fn sides<'a>(line: &'a Line, sign: &str) -> Option<(&'a str, &'a str)> {
    let sides = scan::around(&line.text, &signs::weak(&line.text, sign)).into_iter().collect_tuple();
    sides.filter(|(_, right): &(&str, &str)| !right.is_empty())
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
