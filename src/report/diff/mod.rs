//! An input, and the difference between two outputs. It reads as well without colour.

mod beside;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};
use unicode_width::UnicodeWidthStr;

use super::{FAINT, STRONG, escape, paint};
use crate::input::InputContent;
use crate::text::{count, lines};

/// Longer texts are folded to this many rows, and wider ones to this many cells.
const MOST_ROWS: usize = 20;
const MOST_CELLS: usize = 100;
const MOST_CHANGES: usize = 12;
const CONTEXT: usize = 2;
pub(super) const EXPECTED: Style = AnsiColor::Green.on_default();
pub(super) const ACTUAL: Style = AnsiColor::Red.on_default();

pub(super) struct Diff<'a> {
    expected: Vec<&'a [u8]>,
    actual: Vec<&'a [u8]>,
    /// On a board every space is shown, and elsewhere those that end a line.
    is_board: bool,
    /// The row and column of the first difference, from 0.
    first: (usize, usize),
    pairs: Vec<RowPair>,
    /// The columns that a line may take.
    room: usize,
    deadline: Instant,
}

/// The rows that stand in the two outputs at one place.
type RowPair = (Option<usize>, Option<usize>);

/// Which cells of an expected row and of an actual one differ.
struct Change {
    lost: Vec<bool>,
    gained: Vec<bool>,
    /// A `^` or a space for each column of the actual row, and of what it lacks. Empty if the rows are alike.
    marks: String,
}

impl<'a> Diff<'a> {
    pub(super) fn new([expected, actual]: &'a [Vec<u8>; 2], form: &InputContent, room: usize) -> Diff<'a> {
        let (expected, actual): (Vec<&[u8]>, Vec<&[u8]>) = (lines(expected).collect(), lines(actual).collect());
        let row = expected.iter().zip(&actual).take_while(|(expected, actual)| expected == actual).count();
        let cells = |rows: &[&'a [u8]]| escape::cells(rows.get(row).copied().unwrap_or_default());
        let column = cells(&expected).zip(cells(&actual)).take_while(|(expected, actual)| expected == actual).count();
        let (is_board, first) = (matches!(form, InputContent::Board(_)), (row, column));
        let deadline = Instant::now() + Duration::from_millis(200);
        let diff = Diff { expected, actual, is_board, first, pairs: Vec::new(), room, deadline };
        Diff { pairs: diff.paired(), ..diff }
    }

    /// The input, if it is wanted, and the outputs: as much of that side by side as fits.
    pub(super) fn show(&self, input: Option<&[u8]>, names: [&str; 2]) -> String {
        let outputs = || self.beside(None, names).unwrap_or_else(|| self.interleaved(names));
        let Some(input) = input else { return outputs() };
        self.beside(Some(input), names).unwrap_or_else(|| self.input(input) + &outputs())
    }

    /// The first cell shown, so that the first difference is in view.
    fn left(&self) -> usize {
        if self.first.1 < MOST_CELLS { 0 } else { self.first.1 - MOST_CELLS / 2 }
    }

    fn cells(&self, row: &[u8]) -> Vec<String> {
        let unmarked = if self.is_board { &[] } else { row.trim_ascii_end() };
        let plain = escape::cells(unmarked).take(self.left() + MOST_CELLS + 1).count();
        let show =
            |(column, cell): (usize, String)| if cell == " " && column >= plain { "·".to_owned() } else { cell };
        escape::cells(row).enumerate().skip(self.left()).take(MOST_CELLS + 1).map(show).collect()
    }

    fn line(&self, sign: char, row: usize, cells: &[String], style: impl Fn(usize) -> Option<Style>) -> String {
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        let shown = painted(&cells[..cells.len().min(MOST_CELLS)], style);
        let number = paint(FAINT, format_args!("{:>3}", row + 1));
        format!("  {sign} {number} {}{shown}{}\n", cut(self.left() > 0), cut(cells.len() > MOST_CELLS))
    }

    fn plain(&self, row: usize, bytes: &[u8]) -> String {
        self.line(' ', row, &self.cells(bytes), |_| None)
    }

    fn input_title(&self, input: &[u8]) -> String {
        let (rows, columns) = (lines(input).count(), lines(input).next().map_or(0, <[u8]>::len));
        let size = if self.is_board { format!("{rows}×{columns}") } else { count(rows, "line") };
        format!("{} ({size})", paint(STRONG, "input"))
    }

    pub(super) fn input(&self, input: &[u8]) -> String {
        let rows = lines(input).count();
        let top = self.first.0.saturating_sub(MOST_ROWS / 2).min(rows.saturating_sub(MOST_ROWS));
        let mut out = format!("  {}\n{}", self.input_title(input), fold(top));
        out.extend(lines(input).enumerate().skip(top).take(MOST_ROWS).map(|(row, bytes)| self.plain(row, bytes)));
        out + &fold(rows.saturating_sub(top + MOST_ROWS))
    }

    /// One algorithm on one type: `similar`'s own helpers compile every algorithm for each, which slows the build.
    fn changes(&self, old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
        let mut found = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), Some(self.deadline));
        found.into_inner().into_inner().into_ops()
    }

    /// Equally many rows are paired in place, unless lines added and lost explain a text better. A board's rows repeat.
    fn paired(&self) -> Vec<RowPair> {
        let level: Vec<RowPair> = (0..self.expected.len()).map(|row| (Some(row), Some(row))).collect();
        let is_even = self.expected.len() == self.actual.len();
        if is_even && self.is_board {
            return level;
        }
        let changes = self.changes(&self.expected, &self.actual);
        let pair_up = |(_, mut expected, mut actual): (DiffTag, std::ops::Range<usize>, std::ops::Range<usize>)| {
            std::iter::from_fn(move || Some((expected.next(), actual.next())).filter(|&pair| pair != (None, None)))
        };
        let shifted: Vec<RowPair> = changes.iter().map(|change| change.as_tag_tuple()).flat_map(pair_up).collect();
        let unlike = |pairs: &[RowPair]| pairs.iter().filter(|pair| self.same(pair).is_none()).count();
        if is_even && unlike(&level) <= unlike(&shifted) { level } else { shifted }
    }

    /// The row, if both outputs have it.
    fn same(&self, &(expected, actual): &RowPair) -> Option<usize> {
        expected.filter(|&row| actual.is_some_and(|actual| self.expected[row] == self.actual[actual]))
    }

    fn interleaved(&self, [expected, actual]: [&str; 2]) -> String {
        let (expected, actual) = (paint(EXPECTED, format!("- {expected}")), paint(ACTUAL, format!("+ {actual}")));
        let mut out = format!("  {} ({expected}, {actual})\n", paint(STRONG, "output"));
        let pairs = &self.pairs;
        let (mut changes, mut folded) = (0, 0);
        for (at, pair) in pairs.iter().enumerate() {
            let nearby = &pairs[at.saturating_sub(CONTEXT)..pairs.len().min(at + CONTEXT + 1)];
            let is_dull = pairs.len() > MOST_ROWS && nearby.iter().all(|pair| self.same(pair).is_some());
            if is_dull || changes == MOST_CHANGES {
                folded += 1;
                continue;
            }
            out += &fold(std::mem::take(&mut folded));
            out += &match self.same(pair) {
                Some(row) => self.plain(row, self.expected[row]),
                None => {
                    changes += 1;
                    self.changed_lines(*pair)
                }
            };
        }
        out + &fold(folded)
    }

    fn change(&self, expected: &[String], actual: &[String]) -> Change {
        let (mut lost, mut gained) = (vec![true; expected.len()], vec![true; actual.len()]);
        // The places in the actual row at which cells are missing, or past its end.
        let mut gaps = Vec::new();
        if self.is_board || expected.len() == actual.len() {
            for (column, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                (lost[column], gained[column]) = (expected != actual, expected != actual);
            }
            gaps.extend(actual.len()..expected.len());
        } else {
            let [old, new] = [expected, actual].map(|cells| Vec::from_iter(cells.iter().map(String::as_bytes)));
            for (tag, old, new) in self.changes(&old, &new).iter().map(|change| change.as_tag_tuple()) {
                gaps.extend((tag == DiffTag::Delete).then_some(new.start));
                lost[old].fill(tag != DiffTag::Equal);
                gained[new].fill(tag != DiffTag::Equal);
            }
        }
        let mark = |column: usize| match actual.get(column) {
            Some(cell) if !gained[column] && !gaps.contains(&column) => " ".repeat(cell.width()),
            cell => "^".repeat(cell.map_or(1, |cell| cell.width().max(1))),
        };
        let end = gaps.last().map_or(0, |last| last + 1).max(actual.len()).min(MOST_CELLS);
        Change { marks: (0..end).filter(|_| expected != actual).map(mark).collect(), lost, gained }
    }

    /// A row of each output, and under them a mark for each cell that differs.
    fn changed_lines(&self, (expected_row, actual_row): RowPair) -> String {
        let expected = expected_row.map(|row| self.cells(self.expected[row])).unwrap_or_default();
        let actual = actual_row.map(|row| self.cells(self.actual[row])).unwrap_or_default();
        let Change { lost, gained, marks } = self.change(&expected, &actual);
        let mut out = String::new();
        for (sign, row, cells, changed, style) in
            [('-', expected_row, &expected, &lost, EXPECTED), ('+', actual_row, &actual, &gained, ACTUAL)]
        {
            let style = |column: usize| Some(if changed[column] { style.invert() } else { style });
            out.extend(row.map(|row| self.line(sign, row, cells, style)));
        }
        let marks = format!("{}{}\n", " ".repeat(8 + usize::from(self.left() > 0)), paint(ACTUAL, marks.trim_end()));
        out + expected_row.and(actual_row).map_or("", |_| &marks)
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

fn painted(cells: &[String], style: impl Fn(usize) -> Option<Style>) -> String {
    let columns = Vec::from_iter(0..cells.len());
    let runs = columns.chunk_by(|&one, &next| style(one) == style(next));
    runs.map(|run| paint(style(run[0]).unwrap_or_default(), cells[run[0]..run[0] + run.len()].concat())).collect()
}

/// The line that stands for so many hidden rows, if there are any.
fn fold(rows: usize) -> String {
    if rows == 0 { String::new() } else { format!("      {}\n", not_shown(rows, "row")) }
}

pub(super) fn not_shown(hidden: usize, noun: &str) -> String {
    paint(FAINT, format_args!("⋮ {} not shown", count(hidden, noun)))
}
