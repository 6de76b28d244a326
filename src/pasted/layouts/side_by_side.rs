//! Boards side by side, with `>` or only a gap between them.

use std::ops::Range;

use itertools::Itertools;

use super::{Block, Cut, Doubt, Gap, Line, RawCase, Sheet, Skip, Wanted, aside, block, cells, scan, signs, table};

pub(super) const BOARDS: &str = "as boards side by side";
const POINTERS: [&str; 3] = [">", ">>", ">>>"];
/// With more stripes of marks than this, a group is not boards side by side.
const MOST_STRIPES: usize = 120;

pub(super) fn read(block: &Block) -> Cut {
    let mut sheet = Sheet::new(BOARDS, Vec::new());
    let mut tall = Vec::new();
    for group in block::groups(&block.lines) {
        let group = below_heading(group, &mut sheet);
        match (group, LineHalves::of(group)) {
            ([], _) => {}
            ([line], pair) if !aside::may_be_data(line) || pair.is_none() && !line.text.contains('>') => {}
            (_, Some(pair)) if pair.fits(block.wanted) => {
                sheet.rows.push(RawCase::new(Line::joining(group).span(), &pair.input, &pair.output));
                tall.extend((group.len() > 1).then_some(pair));
            }
            _ => return Ok(None),
        }
    }
    // Words, dates and values of one width line up as the rows of a board do.
    let is_cell =
        |row: &str| scan::is_enclosed(row) || row.chars().all(|at| at.is_alphanumeric() || " :/-,".contains(at));
    let are_cells = |side: fn(&LineHalves) -> &str| tall.iter().flat_map(|pair| side(pair).lines()).all(is_cell);
    let is_table = are_cells(|pair| &pair.input) || are_cells(|pair| &pair.output);
    let is_likely = tall.len() > 1 && (!is_table || tall.iter().all(|pair| !pair.output.contains('\n')));
    let is_sure = block.wanted == Wanted::Texts || tall.iter().all(|pair| POINTERS.contains(&&*pair.sign)) || is_likely;
    let is_possible = tall.len() > 1 || !is_table;
    Ok((!tall.is_empty() && (is_sure || is_possible && block.choices.takes(Doubt::Rows))).then_some(sheet))
}

/// A group without its titles, header and rule.
fn below_heading<'a>(group: &'a [Line], sheet: &mut Sheet) -> &'a [Line] {
    let group = aside::below_titles(group);
    let is_header = |line: &Line| table::is_header(&scan::split(&line.text, Gap::Wide));
    let Some((header, rest)) = group.split_first().filter(|(top, _)| is_header(top)) else { return group };
    sheet.skipped.push((header.number, Skip::Header));
    &rest[rest.iter().take(1).filter(|line| aside::is_rule(&line.text) && line.text.chars().all_equal()).count()..]
}

struct LineHalves {
    input: String,
    output: String,
    /// It has a line for every row that it is on, and may be empty.
    sign: String,
}

impl LineHalves {
    /// A gap of one column parts two pictures only beside a sign.
    fn of(group: &[Line]) -> Option<LineHalves> {
        let columns = group.iter().flat_map(|line| scan::inked(&line.text)).sorted().dedup().map(|at| at..at + 1);
        let stripes = Some(merged(&columns.collect_vec(), 0)).filter(|all| all.len() <= MOST_STRIPES)?;
        let is_sign = |word: &str| POINTERS.contains(&word) || matches!(word, "=" | "|") || signs::is_arrow(word);
        let is_signs =
            |stripe: &Range<usize>| stripe.len() < 5 && picture(group, stripe).split_whitespace().all(is_sign);
        let (signs, marks): (Vec<_>, Vec<_>) = stripes.into_iter().partition(is_signs);
        let (input, output) = merged(&marks, 1).iter().map(|columns| picture(group, columns)).collect_tuple()?;
        Some(LineHalves { input, output, sign: signs.iter().map(|columns| picture(group, columns)).join("\n") })
    }

    /// Whether these are boards, and not a table with a case a row. Proper arrows have a layout of their own.
    fn fits(&self, wanted: Wanted) -> bool {
        let LineHalves { input, output, sign } = self;
        let is_number = |row: &str| cells::starts_with_value(row) && (!row.starts_with('0') || row.len() == 1);
        let is_rectangle = |board: &str| scan::is_rectangle(board.lines());
        let is_drawn =
            |board: &str| is_rectangle(board) && !board.lines().all(is_number) || scan::is_matrix(board.lines());
        let is_one_line = !input.contains('\n') && !output.contains('\n') && !sign.contains('\n');
        let is_known = wanted == Wanted::Texts && is_rectangle(input) && is_rectangle(output);
        let look_so = is_drawn(input) && is_drawn(output) || is_rectangle(input) && !output.contains('\n');
        match signs::has_arrow(sign) {
            true => is_one_line || is_known && sign.contains('\n'),
            false => is_one_line || is_known || POINTERS.contains(&&**sign) || look_so,
        }
    }
}

/// Stripes of screen columns, with those as one that are `gap` apart.
fn merged(stripes: &[Range<usize>], gap: usize) -> Vec<Range<usize>> {
    stripes.chunk_by(|one, next| one.end + gap == next.start).map(|run| run[0].start..run[run.len() - 1].end).collect()
}

/// What some lines show within some screen columns.
pub(super) fn picture(lines: &[Line], columns: &Range<usize>) -> String {
    let rows = lines.iter().map(|line| scan::between(&line.text, columns)).collect_vec();
    block::dedented(&rows).iter().map(|row| row.trim_end()).join("\n").trim_matches('\n').to_owned()
}
