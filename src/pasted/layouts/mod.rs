//! The ways in which cases are laid out.

mod arrows;
mod calls;
mod columns;
mod groups;
mod input_headings;
mod json;
mod labels;
pub(super) mod sentences;
mod side_by_side;
pub(super) mod spreadsheet;
mod stacked;
mod transposed;
mod truth_lists;

use itertools::Itertools;

pub(super) use self::arrows::ARROWS;
pub(super) use self::input_headings::input_in_title;
pub(super) use self::labels::label_on;
pub(super) use self::truth_lists::LISTS;
use super::block::{self, Block, Line};
use super::doubts::{Choices, Doubt, Liberty};
use super::scan::{self, COMMA, Gap};
use super::sheet::{CellStyle, RawCase, Sheet, Skip};
use super::table::{self, TableRow};
use super::words::{self, Meaning};
use super::{TextKind, Wanted, aside, cells, signs};
use crate::text::Flaw;

/// None if the block is not laid out this way, and a flaw if it is but cannot be read.
type Cut = Result<Option<Sheet>, Flaw>;

/// These have signs of their own. One that could hold another as its values comes before it.
const MARKED: [fn(&Block) -> Cut; 15] = [
    json::read,
    columns::repeated,
    transposed::read,
    labels::known,
    truth_lists::under_truths,
    truth_lists::under_results,
    calls::read,
    input_headings::typed,
    input_headings::commands,
    side_by_side::read,
    arrows::read,
    columns::barred,
    labels::alternating,
    input_headings::named,
    arrows::weak,
];

/// Much else than cases is laid out in these ways.
pub(super) const UNMARKED: [&str; 5] =
    [columns::COLUMNS, sentences::SENTENCES, groups::GROUPS, arrows::SIGNS, side_by_side::BOARDS];

const ADVICE: &str = "write each case as `input -> output`";

pub(super) fn cut(block: &Block) -> Result<Sheet, Flaw> {
    MARKED.iter().find_map(|layout| layout(block).transpose()).unwrap_or_else(|| by_white_space(block))
}

/// Where only white space marks the cases, a layout must fit the whole block.
fn by_white_space(block: &Block) -> Result<Sheet, Flaw> {
    let fitting = |layout: fn(&Block) -> Cut| match layout(block)? {
        Some(sheet) => aside::left_over(block, &sheet).map(|_| Some(sheet)),
        None => Ok(None),
    };
    let sheet = match (fitting(columns::read), fitting(groups::read)) {
        (Ok(Some(headed)), _) if headed.input_name.is_some() => return Ok(headed),
        (Ok(Some(columns)), Ok(Some(_))) if block.choices.takes(Doubt::Rows) => columns,
        (_, Ok(Some(sheet))) | (Ok(Some(sheet)), _) => sheet,
        _ if let Ok(Some(sheet)) = fitting(input_headings::bare) => sheet,
        (one, other) => return Err(other.and(one).err().unwrap_or_else(|| unread(block))),
    };
    // A lone `Truthy:`, or the first of several titles such as `Even:` and `Odd:`.
    let titles = || block.lines.iter().filter(|line| aside::is_title(&line.text) || aside::is_comment(&line.text));
    let is_class = |line: &&Line| aside::is_title(&line.text) && !words::mentions(&line.text, Meaning::Title);
    let class = titles().filter(is_class).next_tuple().map(|(first, _)| first);
    let heading = titles().find(|line| words::names_only_a_truth(&line.text)).or(class);
    heading.map_or(Ok(sheet), |line| Err(line.flaw(format!("may be the result of all below it; {ADVICE}"))))
}

fn unread(block: &Block) -> Flaw {
    let data = block.lines.iter().filter(|line| aside::may_be_data(line));
    let line = data.min_by_key(|line| aside::is_prose(&line.text));
    line.map_or_else(no_cases, |line| line.flaw(format!("has nothing that tells an input from its result; {ADVICE}")))
}

pub(super) fn no_cases() -> Flaw {
    Flaw::new(1, format!("there are no cases; {ADVICE}, or give --output if this is all that an answer prints"))
}
