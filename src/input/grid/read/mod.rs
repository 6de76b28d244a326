//! The one reader of boards, for `solve`, `add` and case files.
//!
//! Text that is a legal board as it stands is that board. Otherwise the reader drops what
//! surrounds the board, then tries a JSON matrix, then drops the white space around the rows.

mod matrix;

use std::cell::RefCell;

use bstr::ByteSlice;

use super::rules::Rules;
use super::{Grid, Size};
use crate::text::{Flaw, count, is_fence, lines, position};

/// Reads decoded text. Zero comes out as `.`, however it was spelled.
pub(crate) fn read(text: &[u8], rules: &Rules) -> Result<Grid, Flaw> {
    read_with(text, rules, &|board| (rules.check)(board))
}

/// Each board, legal or not, that `text` may be a way to write.
pub(crate) fn every_way(text: &[u8], rules: &Rules) -> Vec<Grid> {
    let found = RefCell::new(Vec::new());
    let _ = read_with(text, rules, &|board| {
        found.borrow_mut().push(board.clone());
        Err(Flaw::new(1, "look further"))
    });
    found.into_inner()
}

type BoardCheck<'a> = &'a dyn Fn(&Grid) -> Result<(), Flaw>;

fn read_with(text: &[u8], rules: &Rules, check: BoardCheck<'_>) -> Result<Grid, Flaw> {
    let holds = |marks: &[u8]| text.iter().any(|byte| marks.contains(byte));
    // A board spells zero one way, so beside a `.` or a `0` a space is no cell.
    let space_is_cell = rules.marks.contains(&b' ') || rules.has_zero && !holds(b".0");
    let reader = RowReader { marks: spellings(rules, if space_is_cell { b"0 " } else { b"0" }), rules, check };
    if let Ok(board) = reader.rows(lines(text)) {
        return Ok(board);
    }
    // Text copied from a web page has no-break spaces.
    let text = text.replace("\u{a0}", " ");
    let (above, body) = peel(&text, |line| line.is_empty());
    let (blank_above, bare) = peel(&text, |line| line.trim_ascii().is_empty());
    if bare.trim_ascii_start().starts_with(b"[") && !rules.marks.contains(&b'[') {
        let rows = matrix::rows(bare).map_err(|flaw| flaw.below(blank_above))?;
        let reader = RowReader { marks: spellings(rules, b"0 "), ..reader };
        return reader.rows(rows.iter().map(|row| &row.marks[..])).map_err(|flaw| {
            let start = rows.get(flaw.line - 1).map_or(0, |row| row.start);
            Flaw { line: position(bare, start).0 + blank_above, ..flaw }
        });
    }
    if !space_is_cell {
        return reader.rows(lines(bare).map(<[u8]>::trim_ascii)).map_err(|flaw| flaw.below(blank_above));
    }
    reader.rows(lines(body)).or_else(|_| reader.among_spaces([(blank_above, bare), (above, body)]))
}

/// What each byte stands for, if anything.
fn spellings(rules: &Rules, zeros: &[u8]) -> [Option<u8>; 256] {
    let mut marks = [None; 256];
    for (written, meant) in [(b'x', b'X'), (b'X', b'x')] {
        marks[usize::from(written)] = rules.marks.contains(&meant).then_some(meant);
    }
    for &zero in zeros {
        marks[usize::from(zero)] = rules.has_zero.then_some(b'.');
    }
    for &mark in &rules.marks {
        marks[usize::from(mark)] = Some(mark);
    }
    marks
}

/// Drops fences and blank lines from both ends. Returns the number of lines dropped above.
fn peel(text: &[u8], is_blank: fn(&[u8]) -> bool) -> (usize, &[u8]) {
    let outside = |line: &&[u8]| is_blank(line) || is_fence(line);
    let above = lines(text).take_while(outside).count();
    let start: usize = lines(text).take(above).map(|line| line.len() + 1).sum();
    let rest = text.get(start..).unwrap_or_default();
    let below = lines(rest).rev().take_while(outside).count();
    let dropped: usize = rest.split_inclusive(|&byte| byte == b'\n').rev().take(below).map(<[u8]>::len).sum();
    (above, &rest[..rest.len() - dropped])
}

struct RowReader<'a> {
    marks: [Option<u8>; 256],
    rules: &'a Rules,
    check: BoardCheck<'a>,
}

impl RowReader<'_> {
    /// The board with exactly these rows.
    fn rows<'t>(&self, rows: impl Iterator<Item = &'t [u8]>) -> Result<Grid, Flaw> {
        let mut size = Size { rows: 0, columns: 0 };
        let mut cells = Vec::new();
        for row in rows {
            size.rows += 1;
            for (column, &byte) in row.iter().enumerate() {
                let mark = self.marks[usize::from(byte)];
                cells.push(mark.ok_or_else(|| Flaw::new(size.rows, self.unknown(row, column)))?);
            }
            if size.rows > 1 && row.len() != size.columns {
                let cells = count(row.len(), "cell");
                return Err(Flaw::new(size.rows, format!("row has {cells}, but the rows above have {}", size.columns)));
            }
            size.columns = row.len();
        }
        if cells.is_empty() {
            return Err(Flaw::new(1, "the board is empty; it needs at least one cell"));
        }
        let board = Grid { size, cells };
        (self.check)(&board).map(|()| board)
    }

    fn unknown(&self, row: &[u8], column: usize) -> String {
        let (mark, marks) = (row[column..].chars().next().unwrap_or_default(), self.rules.marks.as_bstr());
        format!("unknown mark {mark:?} in column {}; the marks are `{marks}`", column + 1)
    }

    /// Where a space can be a cell, spaces around the rows may be cells or not. Tries the tightest
    /// margins and the next ones out, and accepts only if all that are legal are one board.
    fn among_spaces(&self, bodies: [(usize, &[u8]); 2]) -> Result<Grid, Flaw> {
        let mut found: Option<Grid> = None;
        let mut first_flaw = None;
        for (above, body) in bodies {
            let marked = lines(body).filter(|line| !line.trim_ascii().is_empty());
            let left = marked.clone().map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
            let right = marked.map(|line| line.trim_ascii_end().len()).max().unwrap_or(0);
            for (left, right) in [(left, right), (left.saturating_sub(1), right), (left, right + 1)] {
                let rows = lines(body).map(|line| &line[left.min(line.len())..right.min(line.len())]);
                match (self.rows(rows), &found) {
                    (Ok(board), Some(other)) if board != *other => return Err(doubt(above + 1, other, &board)),
                    (Ok(board), _) => found = Some(board),
                    (Err(flaw), _) => first_flaw = first_flaw.or(Some(flaw.below(above))),
                }
            }
        }
        found.ok_or_else(|| {
            let mut flaw = first_flaw.unwrap_or_else(|| Flaw::new(1, "the board is empty"));
            if self.rules.has_zero && flaw.cause.starts_with("row has") {
                flaw.cause += "; if spaces are its zeros, an editor may have trimmed them: spell zero as `.`";
            }
            flaw
        })
    }
}

fn doubt(line: usize, one: &Grid, other: &Grid) -> Flaw {
    let [one, other] = [one, other].map(|board| format!("{}×{}", board.size().rows, board.size().columns));
    let advice = "remove the spaces that are not cells, or spell zero as `.`";
    Flaw::new(line, format!("the spaces are ambiguous: the board may be {one} or {other}; {advice}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzles::{PUZZLES, named};
    use crate::seeded;

    fn board(hole: &str, text: &str) -> Result<Grid, Flaw> {
        read(text.as_bytes(), &(named(hole).unwrap().rules)())
    }

    #[test]
    fn a_board_may_be_written_in_many_ways() {
        for text in [
            "x0x\nxxx",
            "\n \nx0x\nxxx\n\n",
            "```text\nx0x\nxxx\n```\n",
            "    x0x\n    xxx\n",
            "\tx0x  \n\txxx\u{a0}\n",
            "X0X\nXXX\n",
            r#"[["x","0","x"],["x","x","x"]]"#,
            "```json\n[\n  ['x', 0, 'x',],\n  ['x', 'x', 'x'],\n]\n```",
            "[“x0x”, ‘xxx’,]",
        ] {
            assert_eq!(board("min-bombs", text), Ok(Grid::of("x0x xxx")), "{text:?}");
        }
    }

    #[test]
    fn a_space_is_a_cell_only_where_it_can_be() {
        for (text, rows) in [
            ("*1 \n11 \n   \n", "*1. 11. ..."),
            (" \n", "."),
            ("```\n*1 \n11 \n```\n", "*1. 11."),
            ("*10\n110\n", "*1. 11."),
            ("*1. \n11. \n", "*1. 11."),
            ("*1  \n11\n", "*1 11"),
            ("    3*\n    **\n", "3* **"),
            ("[['*','1',' '],['1','1',' ']]", "*1. 11."),
        ] {
            assert_eq!(board("minesweeper-complement", text), Ok(Grid::of(rows)), "{text:?}");
        }
    }

    #[test]
    fn a_flaw_names_its_line_and_cause() {
        for (hole, text, line, cause) in [
            ("min-bombs", "\n+++\n++\n", 3, "row has 2 cells, but the rows above have 3"),
            ("min-bombs", "++\n+é\n", 2, "unknown mark 'é' in column 2"),
            ("min-bombs", "+0\n0x\n", 2, "both `+` and `x`"),
            ("min-bombs", "\n\n", 3, "empty"),
            ("min-bombs", "[\n['x','x'],\n['x'],\n]", 3, "row has 1 cell,"),
            ("min-bombs", "[\n['x','x'],\n", 2, "never closed"),
            ("minesweeper-complement", "*1\n12\n", 2, "column 2 says 2, but the mines around it count 1"),
            ("minesweeper-complement", "  *1 \n  11 \n", 1, "may be 2×2 or 2×3"),
            ("minesweeper-complement", "*1\n111\n 1*\n", 2, "an editor may have trimmed"),
        ] {
            let flaw = board(hole, text).unwrap_err();
            assert!(flaw.line == line && flaw.cause.contains(cause), "{text:?}: {flaw:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, ..seeded() })]

        #[test]
        fn whatever_is_read_reads_back_the_same(
            text in prop_oneof![any::<Vec<u8>>(), "([ \n\t*1.0x+,'\"\\[\\]]|```){0,14}".prop_map(String::into_bytes)]
        ) {
            for rules in PUZZLES.iter().map(|puzzle| (puzzle.rules)()) {
                if let Ok(board) = read(&text, &rules) {
                    prop_assert_eq!(read(&board.text(), &rules), Ok(board));
                }
            }
        }
    }
}
