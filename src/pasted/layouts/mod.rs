//! The ways in which cases are laid out, one a file.

mod arrows;
mod bars;
mod calls;
mod colons;
mod columns;
mod groups;
mod input_headings;
mod json;
mod labels;
mod prompts;
mod repeated_header;
mod side_by_side;
mod stacked;
mod transposed;
mod truth_lists;

use itertools::Itertools;

use super::block::{Block, Line};
use super::sheet::Sheet;
use super::words::{self, Meaning};
use super::{aside, scan, table};
use crate::text::Flaw;

/// None if the block is not laid out this way, and a flaw if it is but cannot be read.
type Layout = fn(&Block) -> Result<Option<Sheet>, Flaw>;

/// These have signs of their own. One that could hold another as its values comes before it.
const MARKED: [Layout; 12] = [
    json::read,
    transposed::read,
    labels::known,
    truth_lists::read,
    calls::read,
    prompts::read,
    side_by_side::read,
    arrows::read,
    bars::read,
    labels::alternating,
    input_headings::read,
    colons::read,
];

const ADVICE: &str = "write each case as `input -> output`";

pub(super) fn cut(block: &Block) -> Result<Sheet, Flaw> {
    repeated_header::read(block, one_table)
}

fn one_table(block: &Block) -> Result<Sheet, Flaw> {
    MARKED.iter().find_map(|layout| layout(block).transpose()).unwrap_or_else(|| by_white_space(block))
}

/// Where only white space marks the cases, a layout must fit the whole block, and no other may.
fn by_white_space(block: &Block) -> Result<Sheet, Flaw> {
    let fitting = |layout: Layout| match layout(block)? {
        Some(sheet) => aside::left_over(block, &sheet).map(|_| Some(sheet)),
        None => Ok(None),
    };
    let sheet = match (fitting(columns::read), fitting(groups::read)) {
        (Ok(Some(headed)), _) if headed.input_name.is_some() => return Ok(headed),
        (Ok(Some(one)), Ok(Some(other))) => {
            let cause = format!("the cases may be {} or {}; {ADVICE}", one.layout, other.layout);
            return Err(Flaw::new(*one.rows[0].lines.start(), cause));
        }
        (Ok(Some(sheet)), _) | (_, Ok(Some(sheet))) => sheet,
        (_, Err(flaw)) | (Err(flaw), _) => return Err(flaw),
        _ => return Err(unread(block)),
    };
    match heading_of_inputs(block) {
        Some(line) => Err(Flaw::new(
            line.number,
            format!("{} may be the result of all below it; {ADVICE}", scan::excerpt(&line.text)),
        )),
        None => Ok(sheet),
    }
}

/// A lone `Truthy:`, or the first of several titles such as `Even:` and `Odd:`.
fn heading_of_inputs(block: &Block) -> Option<&Line> {
    let titles =
        block.lines.iter().filter(|line| aside::is_title(&line.text) || aside::is_comment(&line.text)).collect_vec();
    let is_class = |line: &&&Line| aside::is_title(&line.text) && !words::mentions(&line.text, Meaning::Title);
    let classes = titles.iter().filter(is_class).next_tuple().map(|(first, _)| first);
    titles.iter().find(|line| words::names_only_a_truth(&line.text)).or(classes).copied()
}

/// Refuses a table whose first column holds the names of its rows.
fn refuse_named_rows<'a>(line: usize, firsts: impl Iterator<Item = &'a str>) -> Result<(), Flaw> {
    let names_results =
        |name: &&str| table::is_formula(name) || name.len() > 3 && words::meaning(name) == Some(Meaning::Output);
    match firsts.skip(1).find(names_results) {
        Some(name) => Err(Flaw::new(line, format!("{} names a row of results; {ADVICE}", scan::excerpt(name)))),
        None => Ok(()),
    }
}

fn unread(block: &Block) -> Flaw {
    match block.lines.iter().find(|line| aside::may_be_data(line)) {
        Some(line) => Flaw::new(
            line.number,
            format!("nothing tells an input from its result in {}; {ADVICE}", scan::excerpt(&line.text)),
        ),
        None => Flaw::new(1, format!("there are no cases; {ADVICE}")),
    }
}
