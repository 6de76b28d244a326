//! Tables side by side, under a header that repeats itself. Each is cut out and read on its own.

use std::ops::Range;

use itertools::Itertools;

use super::ADVICE;
use super::bars::BARS;
use crate::pasted::block::{Block, Holds, Line};
use crate::pasted::sheet::Sheet;
use crate::pasted::{aside, cells, scan, table};
use crate::text::Flaw;

const MOST_WORDS: usize = 60;

/// Reads a block with `one_table`, in strips if its header repeats.
pub(super) fn read(block: &Block, one_table: fn(&Block) -> Result<Sheet, Flaw>) -> Result<Sheet, Flaw> {
    let whole = one_table(block);
    let has_rows_abreast = |sheet: &Sheet| sheet.rows.iter().tuple_windows().any(|(one, next)| one.lines == next.lines);
    let Some((header, gaps)) = header(block).filter(|_| !whole.as_ref().is_ok_and(has_rows_abreast)) else {
        return whole;
    };
    let is_row = |line: &Line| line.number == header.number || line.number > header.number && is_data(line);
    let is_inked =
        scan::inked(block.lines.iter().filter(|line| is_row(line)).map(|line| line.text.as_str()), is_margin);
    let edges: Option<Vec<usize>> = gaps.into_iter().map(|gap| gap.rev().find(|&column| !is_inked[column])).collect();
    let unaligned = || Flaw::new(header.number, format!("tables stand side by side, but do not line up; {ADVICE}"));
    let edges = [vec![0], edges.ok_or_else(unaligned)?, vec![usize::MAX]].concat();
    let has_bars = header.text.contains(BARS);
    let strip = |(&start, &end): (&usize, &usize)| {
        let part = |line: &'_ Line| match scan::between(&line.text, &(start..end)) {
            _ if !is_row(line) => line.text.clone(),
            part if has_bars => part.trim_matches(is_margin).to_owned(),
            part => part.trim_end().to_owned(),
        };
        let strip = Block::new(&block.lines.iter().map(part).join("\n"), Holds::Anything);
        one_table(&strip).and_then(|sheet| aside::left_over(&strip, &sheet).map(|_| sheet))
    };
    let mut strips = edges.iter().tuple_windows().map(strip);
    let mut sheet = strips.next().ok_or_else(unaligned)??;
    for other in strips {
        sheet.rows.extend(other?.rows);
    }
    sheet.rows.sort_by_key(|row| *row.lines.start());
    Ok(sheet)
}

fn is_margin(found: char) -> bool {
    found.is_whitespace() || BARS.contains(&found)
}

fn is_data(line: &Line) -> bool {
    aside::may_be_data(line) && !super::columns::is_sentence(&line.text)
}

/// The header, and the screen columns between its repeats.
fn header(block: &Block) -> Option<(&Line, Vec<Range<usize>>)> {
    let (line, below) = block.lines.iter().filter(|line| is_data(line)).next_tuple()?;
    let places = words(&line.text).take(MOST_WORDS).collect_vec();
    let names = places.iter().map(|place| &line.text[place.clone()]).collect_vec();
    let period = (2..=names.len() / 2).find(|&period| names.chunks(period).all_equal())?;
    let stands_over_values = !names.iter().any(|name| cells::starts_with_value(name))
        && words(&below.text).all(|place| cells::is_value(&below.text[place]));
    let gaps =
        places.chunks(period).tuple_windows().map(|(one, next)| one[period - 1].end..next[0].start).collect_vec();
    let are_apart = gaps.iter().all(|gap| gap.len() > 1 && line.text[gap.clone()].chars().all(is_margin));
    let on_screen = |gap: Range<usize>| scan::width(&line.text[..gap.start])..scan::width(&line.text[..gap.end]);
    (are_apart && (stands_over_values || table::is_header(&names[..period])))
        .then(|| (line, gaps.into_iter().map(on_screen).collect()))
}

/// The places of the words that have a letter or a digit.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split_inclusive(is_margin).filter_map(move |piece| {
        let word = start..start + piece.trim_end_matches(is_margin).len();
        start += piece.len();
        piece.contains(char::is_alphanumeric).then_some(word)
    })
}
