//! Boards side by side, with `>` or only a gap between them.

use std::ops::Range;
use std::slice;

use itertools::Itertools;

use crate::pasted::block::{self, Block, Holds, Line};
use crate::pasted::scan::{self, Gap};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::{aside, cells, signs, table};
use crate::text::Flaw;

/// With more stripes of marks than this, a group is not boards side by side.
const MOST_STRIPES: usize = 120;

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let mut sheet = Sheet::new("boards side by side", Vec::new());
    let mut tall = Vec::new();
    for group in block::groups(&block.lines) {
        let group = match below_heading(group, &mut sheet) {
            [] => continue,
            [line]
                if !aside::may_be_data(line)
                    || !line.text.contains('>') && Pictures::of(slice::from_ref(line)).is_none() =>
            {
                continue;
            }
            group => group,
        };
        let Some(pictures) = Pictures::of(group).filter(|pictures| pictures.fit(block.holds)) else { return Ok(None) };
        let [input, output] = &pictures.boards[..] else {
            let cause = format!("{} boards stand side by side; keep the input and the result", pictures.boards.len());
            return if !pictures.has_one_sign() || group.len() == 1 {
                Ok(None)
            } else {
                Err(Flaw::new(group[0].number, cause))
            };
        };
        sheet.rows.push(RawCase::new(Line::joining(group).span(), input, output));
        tall.extend((group.len() > 1).then_some(pictures));
    }
    let is_sure = |pictures: &Pictures| block.holds == Holds::Boards || pictures.has_one_sign();
    let has_one_result = |pictures: &Pictures| !pictures.boards[1].contains('\n');
    let is_table = |side: usize| tall.iter().flat_map(|pictures| pictures.boards[side].lines()).all(may_be_cell);
    match tall.len() {
        0 => Ok(None),
        _ if tall.iter().all(is_sure) => Ok(Some(sheet)),
        2.. if tall.iter().all(has_one_result) => Ok(Some(sheet)),
        _ if is_table(0) || is_table(1) => Ok(None),
        2.. => Ok(Some(sheet)),
        1 => {
            let cause = "these lines may be one board or a case each; put one `->` in each case";
            Err(Flaw::new(*sheet.rows[0].lines.start(), cause))
        }
    }
}

/// Words, dates and values of one width line up as the rows of a board do.
fn may_be_cell(row: &str) -> bool {
    scan::is_enclosed(row) || row.chars().all(|mark| mark.is_alphanumeric() || " :/-,".contains(mark))
}

/// A group without its titles, header and rule.
fn below_heading<'a>(group: &'a [Line], sheet: &mut Sheet) -> &'a [Line] {
    let mut group = aside::below_titles(group);
    if let [header, rest @ ..] = group
        && table::is_header(&scan::split(&header.text, Gap::Wide))
    {
        sheet.skipped.push((header.number, "the header"));
        group = match rest {
            [rule, .., last] if rule.text.len() == last.text.len() && !rule.text.chars().all_equal() => rest,
            [rule, rows @ ..] if aside::is_rule(&rule.text) => rows,
            _ => rest,
        };
    }
    let is_title = |line: &&Line| {
        let is_words = aside::is_prose(&line.text) && (group.len() == 1 || aside::is_wordy(&line.text));
        is_words && scan::split(&line.text, Gap::Wide).len() == 1
    };
    &group[group.iter().take_while(is_title).count()..]
}

/// What a group shows, from left to right.
struct Pictures {
    /// At least two.
    boards: Vec<String>,
    /// Each has a line for every row that it is on.
    signs: Vec<String>,
}

impl Pictures {
    /// A gap of one column parts two pictures only beside a sign.
    fn of(group: &[Line]) -> Option<Pictures> {
        let picture = |columns: &Range<usize>| {
            let rows = group.iter().map(|line| scan::between(&line.text, columns));
            trimmed(&rows.collect_vec())
        };
        let stripes = Some(stripes(group)).filter(|stripes| stripes.len() <= MOST_STRIPES)?;
        let is_signs = |stripe: &Range<usize>| stripe.len() < 5 && picture(stripe).split_whitespace().all(is_sign);
        let (signs, marks): (Vec<_>, Vec<_>) = stripes.into_iter().partition(is_signs);
        let boards = marks
            .into_iter()
            .coalesce(|one, next| if next.start - one.end == 1 { Ok(one.start..next.end) } else { Err((one, next)) });
        let boards = boards.map(|columns| picture(&columns)).collect_vec();
        (boards.len() > 1).then(|| Pictures { boards, signs: signs.iter().map(picture).collect() })
    }

    fn has_one_sign(&self) -> bool {
        self.signs.len() + 1 == self.boards.len()
            && self.signs.iter().all(|sign| matches!(sign.as_str(), ">" | ">>" | ">>>"))
    }

    /// Whether these are boards, and not a table with a case a row. Proper arrows have a layout of their own.
    fn fit(&self, holds: Holds) -> bool {
        let [input, .., output] = &self.boards[..] else { return false };
        let is_number = |row: &str| cells::starts_with_value(row) && (!row.starts_with('0') || row.len() == 1);
        let is_rectangle = |board: &str| scan::is_rectangle(board.lines());
        let is_drawn = |board: &str| is_rectangle(board) && !board.lines().all(is_number);
        let is_one_line = !input.contains('\n') && !output.contains('\n') && self.signs.len() < 2;
        let is_known = holds == Holds::Boards && is_rectangle(input) && is_rectangle(output);
        match self.signs.first().filter(|sign| signs::has_arrow(sign)) {
            Some(arrows) => is_known && arrows.contains('\n') || is_one_line,
            None if self.has_one_sign() || is_one_line || is_known => true,
            None => is_drawn(input) && is_drawn(output) || is_rectangle(input) && !output.contains('\n'),
        }
    }
}

fn is_sign(word: &str) -> bool {
    matches!(word, ">" | ">>" | ">>>" | "=" | "|") || signs::is_arrow(word)
}

/// The runs of screen columns in which some line has a mark.
fn stripes(group: &[Line]) -> Vec<Range<usize>> {
    let is_inked = scan::inked(group.iter().map(|line| line.text.as_str()), char::is_whitespace);
    let columns = is_inked.into_iter().positions(|is_inked| is_inked).map(|column| column..column + 1);
    columns
        .coalesce(|one, next| if one.end == next.start { Ok(one.start..next.end) } else { Err((one, next)) })
        .collect()
}

/// What stands left and right of some screen columns, which are blank on all lines but `signed`.
pub(super) fn sides(lines: &[Line], signed: usize, gutter: &Range<usize>) -> Option<[String; 2]> {
    let is_clear = |line: &Line| line.number == signed || scan::between(&line.text, gutter).trim().is_empty();
    let side =
        |columns: Range<usize>| trimmed(&lines.iter().map(|line| scan::between(&line.text, &columns)).collect_vec());
    let fits = lines.iter().all(|line| is_clear(line) && !line.text.contains('\n'));
    fits.then(|| [side(0..gutter.start), side(gutter.end..usize::MAX)])
}

fn trimmed(rows: &[&str]) -> String {
    block::dedented(rows).iter().map(|row| row.trim_end()).join("\n").trim_matches('\n').to_owned()
}
