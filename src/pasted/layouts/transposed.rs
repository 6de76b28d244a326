//! A table on its side: a row of inputs named `n`, and below it a row of results named `f(n)`.

use itertools::Itertools;

use super::ADVICE;
use super::bars::BARS;
use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, Gap};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, cells, table};
use crate::text::{Flaw, count};

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = block.lines.iter().filter(|line| aside::may_be_data(line));
    let lines = lines.skip_while(|line| aside::is_wordy(&line.text)).collect_vec();
    let mut rows = Vec::new();
    for pair in lines.chunks(2) {
        let Some((above, below)) = pair.iter().filter_map(|line| Named::new(line)).collect_tuple() else { break };
        if !table::is_header(&[above.name, below.name]) || words::meaning(above.name) == Some(Meaning::Output) {
            break;
        }
        // `Input: 1 2 3` over `Output: 1 4 9` may as well be one case of two lists. `labels` decides, if it is theirs.
        if !(table::is_formula(below.name) || above.has_cells && below.has_cells) {
            let cause = format!("this may be one case or several; {ADVICE}");
            return if pair[0].text.contains(BARS) { Err(Flaw::new(pair[0].number, cause)) } else { Ok(None) };
        }
        if above.values.len() != below.values.len() {
            let [inputs, results] = [count(above.values.len(), "input"), count(below.values.len(), "result")];
            return Err(Flaw::new(pair[1].number, format!("{results} stand below {inputs}; {ADVICE}")));
        }
        let case = |(input, output)| RawCase::new(pair[0].number..=pair[1].number, input, output);
        rows.extend(above.values.into_iter().zip(below.values).map(case));
    }
    Ok((!rows.is_empty()).then(|| Sheet::new("a table on its side", rows)))
}

/// A name, and then several values.
struct Named<'a> {
    name: &'a str,
    values: Vec<&'a str>,
    /// Whether bars part the values.
    has_cells: bool,
}

impl Named<'_> {
    fn new(line: &Line) -> Option<Named<'_>> {
        let is_edge = |found: char| found.is_whitespace() || BARS.contains(&found) || ":=".contains(found);
        let (name, rest) = line.text.trim_matches(is_edge).split_once(is_edge)?;
        let rest = rest.trim_start_matches(is_edge);
        let has_cells = rest.contains(BARS);
        let values = match has_cells {
            true => rest.split(BARS).map(str::trim).collect_vec(),
            false => scan::split(rest, if rest.contains(", ") { scan::COMMA } else { Gap::Space }),
        };
        let are_values = values.len() > 1 && values.iter().all(|value| has_cells || cells::is_literal(value));
        let is_name = name.starts_with(char::is_alphabetic) && !table::is_header(&[&[name], &values[..]].concat());
        (is_name && are_values).then_some(Named { name, values, has_cells })
    }
}
