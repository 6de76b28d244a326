//! A table with `|` between its columns, as in Markdown.

use itertools::Itertools;

use super::columns::{self, Rows};
use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, Gap};
use crate::pasted::sheet::Sheet;
use crate::pasted::table::{self, Record};
use crate::pasted::{aside, cells};
use crate::text::Flaw;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    if !block.lines.iter().any(|line| line.text.contains(BARS)) {
        return Ok(None);
    }
    let Rows { lines, underlined } = Rows::new(block, cells_of);
    let (barred, others): (Vec<&Line>, Vec<_>) = lines.iter().partition(|line| cells_of(&line.text).len() > 1);
    let is_row = |line: &&Line| !aside::is_prose(&line.text) || table::is_header(&scan::split(&line.text, Gap::Wide));
    let strays = others.into_iter().filter(is_row).count();
    if barred.len() <= strays {
        return Ok(None);
    }
    // Without a header, the bars may be strokes of a drawing or part of a text.
    let is_headed = underlined.is_some() || table::is_header(&cells_of(&barred[0].text));
    let holds_values = barred.iter().all(|line| cells_of(&line.text).into_iter().all(cells::is_value));
    let is_spaced = |line: &&Line| {
        line.text.contains(char::is_alphanumeric) && (line.text.contains(" |") || line.text.contains("| "))
    };
    if !(is_headed || holds_values || strays == 0 && barred.iter().all(is_spaced)) {
        return Ok(None);
    }
    if !is_headed {
        super::refuse_named_rows(barred[0].number, barred.iter().map(|line| cells_of(&line.text)[0]))?;
    }
    let unescaped = |cell: &str| cell.replace("\\|", "|").replace("<br>", "\n");
    let record =
        |line: &Line| Record { lines: line.span(), cells: cells_of(&line.text).into_iter().map(unescaped).collect() };
    columns::sheet("a table", barred.into_iter().map(record).collect_vec(), underlined).map(Some)
}

pub(super) const BARS: [char; 3] = ['|', '│', '║'];

fn cells_of(text: &str) -> Vec<&str> {
    let text = scan::without_comment(text).trim();
    let bar = |before: &str, rest: &str| {
        rest.chars().next().filter(|bar| BARS.contains(bar) && !before.ends_with('\\')).map(char::len_utf8)
    };
    match &scan::around(text, &scan::find(text, bar))[..] {
        ["", cells @ .., ""] if cells.len() > 1 => cells.to_vec(),
        cells => cells.to_vec(),
    }
}
