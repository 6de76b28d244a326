//! Texts without quotes that an answer may take in parts: as their numbers, or as their words.

use itertools::Itertools;

use super::{COMMA, Cell, Gap, scan};

/// The whole numbers of each cell, if all else is the same in every cell, as in `3/4`, `2020-05-18` or `6 by 2 feet`.
pub(super) fn numbers<'a>(cells: &[Cell<'a>]) -> Option<Vec<Vec<Cell<'a>>>> {
    let cut = |cell: &Cell<'a>| {
        let (mut rest, mut numbers, mut frame) = (cell.text.trim(), Vec::new(), Vec::new());
        while let Some(digit) = rest.find(|found: char| found.is_ascii_digit()) {
            let is_signed = rest[..digit].strip_suffix('-').is_some_and(|before| match before {
                "" => numbers.is_empty(),
                _ => !before.ends_with(char::is_alphanumeric),
            });
            let end = rest.len() - rest[digit..].trim_start_matches(|found: char| found.is_ascii_digit()).len();
            let padding = rest[digit..end - 1].bytes().take_while(|&byte| byte == b'0' && !is_signed).count();
            let start = digit - usize::from(is_signed);
            frame.push(&rest[..start]);
            numbers.push(cell.with(&rest[start + padding..end]));
            rest = &rest[end..];
        }
        // A unit may be in the singular.
        (numbers, frame.into_iter().chain([rest]).map(|part| part.replace('s', "")).collect_vec())
    };
    let (rows, frames): (Vec<_>, Vec<_>) = cells.iter().map(cut).unzip();
    let is_plain = |part: &String| part != "." && !part.contains(['"', '\'', '[', '=', '\n']);
    let frame = frames.iter().all_equal_value().ok().filter(|frame| frame.len() > 2 && frame.iter().all(is_plain));
    frame.map(|_| rows)
}

/// The words of each cell, if one sort of gap parts them all.
pub(super) fn words<'a>(cells: &[Cell<'a>]) -> Option<Vec<Vec<&'a str>>> {
    let gap = if cells.iter().any(|cell| cell.text.contains(',')) { COMMA } else { Gap::Space };
    let rows = cells.iter().map(|cell| scan::split(cell.text, gap)).collect_vec();
    let is_word = |word: &&str| !matches!(*word, "" | "=") && !word.contains([' ', '"']);
    let is_line = |cell: &Cell<'_>| !cell.text.trim().contains("  ") && !cell.text.contains('\n');
    let are_words = rows.iter().flatten().all(is_word) && cells.iter().all(is_line);
    let several = rows.iter().filter(|row| row.len() > 1).count();
    (are_words && several * 2 > rows.len() && rows.iter().any(|row| row.len() > 2)).then_some(rows)
}
