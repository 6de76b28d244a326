//! An input, and the difference between two outputs. It reads as well without colour.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};
use unicode_width::UnicodeWidthStr;

use super::{FAINT, STRONG, escape, paint};
use crate::input::Form;
use crate::text::{count, lines};

/// Longer texts are folded to this many rows, and wider ones to this many cells.
const MOST_ROWS: usize = 20;
const MOST_CELLS: usize = 100;
const MOST_CHANGES: usize = 12;
const CONTEXT: usize = 2;
pub(super) const EXPECTED: Style = AnsiColor::Green.on_default();
pub(super) const ACTUAL: Style = AnsiColor::Red.on_default();

pub(super) struct Diff<'a> {
    input: &'a [u8],
    expected: Vec<&'a [u8]>,
    actual: Vec<&'a [u8]>,
    /// On a board every space is shown, and elsewhere those that end a line.
    is_board: bool,
    /// The row and column of the first difference, from 0.
    first: (usize, usize),
    deadline: Instant,
}

/// The rows that stand in the two outputs at one place.
type Pair = (Option<usize>, Option<usize>);

impl<'a> Diff<'a> {
    pub(super) fn new(input: &'a [u8], expected: &'a [u8], actual: &'a [u8], form: &Form) -> Diff<'a> {
        let (expected, actual): (Vec<&[u8]>, Vec<&[u8]>) = (lines(expected).collect(), lines(actual).collect());
        let row = expected.iter().zip(&actual).take_while(|(expected, actual)| expected == actual).count();
        let cells = |rows: &[&'a [u8]]| escape::cells(rows.get(row).copied().unwrap_or_default());
        let column = cells(&expected).zip(cells(&actual)).take_while(|(expected, actual)| expected == actual).count();
        Diff {
            input,
            expected,
            actual,
            is_board: matches!(form, Form::Board(_)),
            first: (row, column),
            deadline: Instant::now() + Duration::from_millis(200),
        }
    }

    /// The first cell shown, so that the first difference is in view.
    fn left(&self) -> usize {
        if self.first.1 < MOST_CELLS { 0 } else { self.first.1 - MOST_CELLS / 2 }
    }

    fn cells(&self, row: &[u8]) -> Vec<String> {
        let plain = if self.is_board {
            0
        } else {
            escape::cells(row.trim_ascii_end()).take(self.left() + MOST_CELLS + 1).count()
        };
        let show =
            |(column, cell): (usize, String)| if cell == " " && column >= plain { "·".to_owned() } else { cell };
        escape::cells(row).enumerate().skip(self.left()).take(MOST_CELLS + 1).map(show).collect()
    }

    fn line(&self, sign: char, row: usize, cells: &[String], style: impl Fn(usize) -> Style) -> String {
        let mut line = format!(
            "  {sign} {} {}",
            paint(FAINT, format_args!("{:>3}", row + 1)),
            if self.left() > 0 { "…" } else { "" }
        );
        let columns: Vec<usize> = (0..cells.len().min(MOST_CELLS)).collect();
        for run in columns.chunk_by(|&one, &next| style(one) == style(next)) {
            line += &paint(style(run[0]), cells[run[0]..run[0] + run.len()].concat());
        }
        line + if cells.len() > MOST_CELLS { "…\n" } else { "\n" }
    }

    fn plain(&self, row: usize, bytes: &[u8]) -> String {
        self.line(' ', row, &self.cells(bytes), |_| Style::new())
    }

    pub(super) fn input(&self) -> String {
        let rows = lines(self.input).count();
        let columns = lines(self.input).next().map_or(0, <[u8]>::len);
        let size = if self.is_board { format!("{rows}×{columns}") } else { count(rows, "line") };
        let mut out = format!("  {} ({size})\n", paint(STRONG, "input"));
        let top = self.first.0.saturating_sub(MOST_ROWS / 2).min(rows.saturating_sub(MOST_ROWS));
        out += &fold(top, "row");
        out.extend(lines(self.input).enumerate().skip(top).take(MOST_ROWS).map(|(row, bytes)| self.plain(row, bytes)));
        out + &fold(rows.saturating_sub(top + MOST_ROWS), "row")
    }

    /// One algorithm on one type: `similar`'s own helpers compile every algorithm for each, which slows the build.
    fn changes(&self, old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
        let mut found = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), Some(self.deadline));
        found.into_inner().into_inner().into_ops()
    }

    /// Rows of a board repeat, so where there are equally many they are paired in place.
    fn pairs(&self) -> Vec<Pair> {
        if self.expected.len() == self.actual.len() {
            return (0..self.expected.len()).map(|row| (Some(row), Some(row))).collect();
        }
        let changes = self.changes(&self.expected, &self.actual);
        let pair_up = |(_, mut expected, mut actual): (DiffTag, std::ops::Range<usize>, std::ops::Range<usize>)| {
            std::iter::from_fn(move || Some((expected.next(), actual.next())).filter(|&pair| pair != (None, None)))
        };
        changes.iter().map(|change| change.as_tag_tuple()).flat_map(pair_up).collect()
    }

    pub(super) fn outputs(&self, expected: &str, actual: &str) -> String {
        let mut out = format!(
            "  {} ({}, {})\n",
            paint(STRONG, "output"),
            paint(EXPECTED, format!("- {expected}")),
            paint(ACTUAL, format!("+ {actual}"))
        );
        let pairs = self.pairs();
        let same = |&(expected, actual): &Pair| {
            expected.zip(actual).filter(|&(expected, actual)| self.expected[expected] == self.actual[actual])
        };
        let (mut changes, mut folded) = (0, 0);
        for (at, pair) in pairs.iter().enumerate() {
            let nearby = &pairs[at.saturating_sub(CONTEXT)..pairs.len().min(at + CONTEXT + 1)];
            let is_dull = pairs.len() > MOST_ROWS && nearby.iter().all(|pair| same(pair).is_some());
            if is_dull || changes == MOST_CHANGES {
                folded += 1;
                continue;
            }
            out += &fold(std::mem::take(&mut folded), "row");
            out += &match same(pair) {
                Some((row, _)) => self.plain(row, self.expected[row]),
                None => {
                    changes += 1;
                    self.change(*pair)
                }
            };
        }
        out + &fold(folded, "row")
    }

    /// A row of each output, and under them a mark for each cell that differs.
    fn change(&self, (expected_row, actual_row): Pair) -> String {
        let expected = expected_row.map(|row| self.cells(self.expected[row])).unwrap_or_default();
        let actual = actual_row.map(|row| self.cells(self.actual[row])).unwrap_or_default();
        let (mut lost, mut gained) = (vec![true; expected.len()], vec![true; actual.len()]);
        if self.is_board || expected.len() == actual.len() {
            for (column, (expected, actual)) in expected.iter().zip(&actual).enumerate() {
                (lost[column], gained[column]) = (expected != actual, expected != actual);
            }
        } else {
            let [old, new] = [&expected, &actual].map(|cells| Vec::from_iter(cells.iter().map(String::as_bytes)));
            let changes = self.changes(&old, &new);
            for (_, kept, also_kept) in
                changes.iter().map(|change| change.as_tag_tuple()).filter(|(tag, ..)| *tag == DiffTag::Equal)
            {
                lost[kept].fill(false);
                gained[also_kept].fill(false);
            }
        }
        let mut out = String::new();
        for (sign, row, cells, changed, style) in
            [('-', expected_row, &expected, &lost, EXPECTED), ('+', actual_row, &actual, &gained, ACTUAL)]
        {
            let style = |column: usize| if changed[column] { style.invert() } else { style };
            out.extend(row.map(|row| self.line(sign, row, cells, style)));
        }
        if expected_row.is_some() && actual_row.is_some() {
            let missing = std::iter::repeat_n((1, true), expected.len().saturating_sub(actual.len()));
            let cells = actual.iter().map(|cell| cell.width()).zip(gained).chain(missing).take(MOST_CELLS);
            let marks: String = cells.map(|(width, changed)| if changed { "^" } else { " " }.repeat(width)).collect();
            let _ = writeln!(
                out,
                "{:indent$}{}",
                "",
                paint(ACTUAL, marks.trim_end()),
                indent = 8 + usize::from(self.left() > 0)
            );
        }
        out
    }

    /// Where the outputs first differ, and what the difference is if it is hard to see.
    pub(super) fn summary(&self) -> String {
        let (row, column) = self.first;
        let has_only_extra_rows = row == self.expected.len();
        let trimmed = |rows: &[&'a [u8]]| rows.iter().map(|row| row.trim_ascii_end()).collect::<Vec<_>>();
        let why = if self.actual.is_empty() {
            ": nothing was printed"
        } else if has_only_extra_rows && self.actual[row..].iter().all(|row| row.is_empty()) {
            ": a blank line follows the answer"
        } else if trimmed(&self.expected) == trimmed(&self.actual) {
            ": only trailing spaces or control characters differ, and they count"
        } else {
            ""
        };
        format!("first difference at row {}, column {}{why}", row + 1, column + 1)
    }
}

fn fold(hidden: usize, noun: &str) -> String {
    if hidden == 0 {
        String::new()
    } else {
        format!("      {}\n", paint(FAINT, format_args!("⋮ {} not shown", count(hidden, noun))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &[u8], actual: &[u8]) -> String {
        let diff = Diff::new(b"", expected, actual, &Form::Board(crate::input::grid::Grid::of("a")));
        anstream::adapter::strip_str(&(diff.outputs("expected", "actual") + &diff.summary())).to_string()
    }

    #[test]
    fn changed_cells_are_marked_and_invisible_ones_shown() {
        let expected = "  output (- expected, + actual)
      1 ab
  -   2 cd·
  +   2 \\x1bd
        ^^^^ ^
first difference at row 2, column 1";
        assert_eq!(shown(b"ab\ncd \n", b"ab\n\x1bd\n"), expected);
    }

    #[test]
    fn a_blank_line_and_a_trailing_space_are_named() {
        assert!(shown(b"1\n", b"1\n\n").ends_with("row 2, column 1: a blank line follows the answer"));
        assert!(shown(b"1\n", b"1 \n").contains("row 1, column 2: only trailing spaces"));
    }

    #[test]
    fn a_long_diff_is_folded_around_the_first_difference() {
        let expected = [&[b'.'; 299][..], b"\n"].concat().repeat(300);
        let mut actual = expected.clone();
        actual[200 * 300 + 250] = b'*';
        let shown = shown(&expected, &actual);
        assert!(shown.lines().count() == 11 && shown.lines().all(|line| line.chars().count() <= 110), "{shown}");
        assert!(
            shown.contains(".*.") && shown.contains("198 rows not shown") && shown.ends_with("row 201, column 251")
        );
        assert_eq!(super::tests::shown(b"1\n", &b"y\n".repeat(9000)).lines().count(), 17);
    }
}
