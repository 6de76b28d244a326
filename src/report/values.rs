//! A call, and the difference between two values.

use unicode_width::UnicodeWidthStr;

use super::diff::{ACTUAL, EXPECTED, not_shown};
use super::{FAINT, STRONG, escape, paint};
use crate::input::Expected;
use crate::judge::{Difference, Failure, Spot};

/// A longer value is shown around its first difference.
const MOST_CELLS: usize = 100;
const MOST_CALLS: usize = 4;

#[derive(Default)]
pub(super) struct LabelledLines {
    out: String,
    is_clipped: bool,
}

impl LabelledLines {
    /// The text with `offset` in view, and the width that comes before it.
    fn window(&mut self, text: &[u8], offset: usize) -> (String, usize) {
        let at = escape::cells(&text[..offset.min(text.len())]).count();
        let start = if at < MOST_CELLS - 10 { 0 } else { at - MOST_CELLS / 2 };
        let mut cells: Vec<String> = escape::cells(text).skip(start).take(MOST_CELLS + 1).collect();
        if cells.len() > MOST_CELLS {
            cells[MOST_CELLS] = "…".to_owned();
        }
        if start > 0 {
            cells[0] = "…".to_owned();
        }
        self.is_clipped |= start > 0 || cells.len() > MOST_CELLS;
        (cells.concat(), cells.iter().take(at - start).map(|cell| cell.width()).sum())
    }

    fn plain(&mut self, label: &str, text: &[u8]) {
        let (shown, _) = self.window(text, 0);
        self.out += &format!("  {}  {shown}\n", paint(STRONG, format_args!("{label:8}")));
    }

    /// Each call that it takes to see the failure.
    pub(super) fn calls(&mut self, failure: &Failure) {
        let Some((last, earlier)) = failure.calls.split_last() else { return self.plain("input", &failure.given) };
        if !earlier.is_empty() {
            self.out += "  it is right on this input alone, but a function must be reusable; if it need not be, give --reusable false\n";
        }
        earlier.iter().take(MOST_CALLS).for_each(|call| self.plain("after", call.as_bytes()));
        if earlier.len() > MOST_CALLS {
            self.out += &format!("            {}\n", not_shown(earlier.len() - MOST_CALLS, "call"));
        }
        self.plain(if last.ends_with(')') { "call" } else { "given" }, last.as_bytes());
    }

    pub(super) fn results(&mut self, failure: &Failure, [expected_label, actual_label]: [&str; 2]) {
        let has_alternatives = matches!(&failure.right, Expected::Values(values) if values.len() > 1);
        let expected = if has_alternatives { failure.right.text() } else { failure.expected.as_slice().into() };
        let Some(Difference::Values(taken, Spot { offsets, path, why, is_evident, .. })) = &failure.difference else {
            return self.plain(expected_label, expected.trim_ascii_end());
        };
        let width = expected_label.len().max(actual_label.len()).max(8);
        let (expected, _) = self.window(expected.trim_ascii_end(), offsets[0]);
        let (actual, before) = self.window(taken.to_string().as_bytes(), offsets[1]);
        for (label, value) in [(expected_label, paint(EXPECTED, expected)), (actual_label, paint(ACTUAL, actual))] {
            self.out += &format!("  {}  {value}\n", paint(STRONG, format_args!("{label:width$}")));
        }
        if !is_evident {
            let place = if path.is_empty() { String::new() } else { format!("at {path}, ") };
            let indent = " ".repeat(width + 4 + before);
            self.out += &format!("{indent}{} {}\n", paint(ACTUAL, "^"), escape::text(&(place + why)));
        }
    }

    pub(super) fn finish(self) -> String {
        let advice = format!("  {}\n", paint(FAINT, "… marks what is cut; --format json gives it whole"));
        self.out + if self.is_clipped { &advice } else { "" }
    }
}
