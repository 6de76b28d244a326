//! A table on its side: a row of inputs named `n`, and below it a row of results named `f(n)`.

use itertools::Itertools;

use super::columns::BARS;
use super::{ADVICE, Block, COMMA, Cut, Gap, Line, Meaning, RawCase, Sheet, aside, cells, scan, table, words};

pub(super) fn read(block: &Block) -> Cut {
    let mut rows = Vec::new();
    for (above, below) in block.lines.iter().filter(|line| aside::may_be_data(line)).tuples() {
        let Some(((input, inputs), (output, outputs))) = named_row(above).zip(named_row(below)) else { break };
        // `Input: 1 2 3` over `Output: 1 4 9` is more likely one case of two lists.
        let are_rows = table::is_formula(output) || below.text.contains(BARS);
        if !are_rows || !table::is_header(&[input, output]) || words::meaning(input) == Some(Meaning::Output) {
            break;
        }
        if inputs.len() != outputs.len() {
            return Err(below.flaw(format!("has not as many results as there are inputs above; {ADVICE}")));
        }
        let case = |(input, output)| RawCase::new(above.number..=below.number, input, output);
        rows.extend(inputs.into_iter().zip(outputs).map(case));
    }
    Ok((!rows.is_empty()).then(|| Sheet::new("in a table on its side", rows)))
}

/// A name, and then several values.
fn named_row(line: &Line) -> Option<(&str, Vec<&str>)> {
    let is_edge = |found: char| found.is_whitespace() || BARS.contains(&found) || ":=".contains(found);
    let (name, rest) = line.text.trim_matches(is_edge).split_once(is_edge)?;
    let values = match rest.trim_start_matches(is_edge) {
        rest if rest.contains(BARS) => rest.split(BARS).map(str::trim).collect_vec(),
        rest => scan::split(rest, if rest.contains(", ") { COMMA } else { Gap::Space }),
    };
    let are_values = values.len() > 1 && (rest.contains(BARS) || values.iter().all(|value| cells::is_literal(value)));
    let is_name = name.starts_with(char::is_alphabetic) && !table::is_header(&[&[name], &values[..]].concat());
    (is_name && are_values).then_some((name, values))
}
