//! The input and the two outputs side by side, so that a picture stays one.

use itertools::Itertools;

use super::{ACTUAL, Diff, EXPECTED, MOST_CELLS, fold, painted};
use crate::report::{FAINT, STRONG, paint, width};
use crate::text::lines;

/// Taller outputs are shown around their first difference.
const MOST_ROWS: usize = 40;
/// The width of a row's number with its margins, and of the rule between two panels.
const GUTTER: usize = 6;
const RULE: usize = 3;

/// A title, and then a line for each row in view.
type TitledColumn = Vec<String>;

impl Diff<'_> {
    /// The input, if it is wanted, and the outputs. None if they do not fit, or their rows do not stand level.
    pub(super) fn beside(&self, input: Option<&[u8]>, [expected, actual]: [&str; 2]) -> Option<String> {
        let input_rows = input.map_or(0, |input| lines(input).count());
        let height = self.expected.len().max(input_rows);
        let top = self.first.0.saturating_sub(MOST_ROWS / 2).min(height.saturating_sub(MOST_ROWS));
        if self.pairs.iter().any(|(expected, actual)| expected != actual)
            || top > 0 && (1..height).contains(&input_rows)
        {
            return None;
        }
        let mut panels: Vec<TitledColumn> =
            vec![vec![paint(EXPECTED.bold(), expected)], vec![paint(ACTUAL.bold(), actual)]];
        let mut marks: TitledColumn = vec![paint(STRONG, "differences")];
        for (expected, actual) in self.expected.iter().zip(&self.actual).skip(top).take(MOST_ROWS) {
            let (expected, actual) = (self.cells(expected), self.cells(actual));
            let change = self.change(&expected, &actual);
            panels[0].push(painted(&expected, |column| change.lost[column].then_some(EXPECTED.invert())));
            panels[1].push(painted(&actual, |column| change.gained[column].then_some(ACTUAL.invert())));
            marks.push(change.marks);
        }
        if let Some(input) = input {
            let rows = lines(input).skip(top).take(MOST_ROWS).map(|row| self.cells(row).concat());
            panels.insert(0, [self.input_title(input)].into_iter().chain(rows).collect());
        }
        let widest = |panel: &TitledColumn| panel.iter().map(|line| width(line)).max().unwrap_or(0);
        let mut widths = panels.iter().map(widest).collect_vec();
        let used = GUTTER + widths.iter().map(|width| width + RULE).sum::<usize>() - RULE;
        if used > self.room || self.left() > 0 || widths.iter().any(|&width| width > MOST_CELLS) {
            return None;
        }
        // The marks have a panel of their own if there is room, or else a line under each row that differs.
        let has_room = used + RULE + widest(&marks) <= self.room;
        if has_room {
            let dotted = marks[1..].iter().map(|marks| {
                let cells = marks.chars().map(|mark| if mark == '^' { "^" } else { "." }.to_owned()).collect_vec();
                painted(&cells, |column| Some(if cells[column] == "^" { ACTUAL.bold() } else { FAINT }))
            });
            panels.push(marks[..1].iter().cloned().chain(dotted).collect());
            widths.push(0);
        }
        let line = |number: &str, cells: Vec<&str>| {
            let padded = |(cell, most): (&str, &usize)| cell.to_owned() + &" ".repeat(most.saturating_sub(width(cell)));
            let last = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
            let cells = cells.into_iter().zip(&widths).take(last + 1).map(padded).join(&paint(FAINT, " │ "));
            format!("{} {cells}", paint(FAINT, format_args!("{number:>5}"))).trim_end().to_owned() + "\n"
        };
        let level = |at: usize| panels.iter().map(|panel| panel.get(at).map_or("", String::as_str)).collect_vec();
        let mut out = line("", level(0)) + &fold(top);
        for at in 1..=(height - top).min(MOST_ROWS) {
            out += &line(&(top + at).to_string(), level(at));
            if let Some(marks) = marks.get(at).filter(|marks| !has_room && !marks.is_empty()) {
                let marks = paint(ACTUAL, marks.trim_end());
                out += &line("", [vec![""; panels.len() - 1], vec![&marks]].concat());
            }
        }
        Some(out + &fold(height.saturating_sub(top + MOST_ROWS)))
    }
}
