//! Progress on stderr: a bar for a long hunt if that is a terminal, and the steps of a trim.

use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{STRONG, escape, paint};
use crate::text::count;
use crate::trim::Step;

/// Cleared when dropped.
pub(crate) struct Bar {
    bar: ProgressBar,
    /// Without one, the bar counts boards.
    time: Option<Duration>,
}

impl Bar {
    pub(crate) fn new(path: &Path, boards: Option<u64>, time: Option<Duration>) -> Bar {
        let style = ProgressStyle::with_template("{prefix} {bar:24} {elapsed} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let length = time.map(|time| time.as_millis() as u64).or(boards).unwrap_or(0);
        let bar = ProgressBar::new(length)
            .with_style(style)
            .with_prefix(escape::path(path))
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        Bar { bar, time }
    }

    pub(crate) fn show(&self, boards: u64) {
        if !self.bar.is_hidden() {
            self.bar.set_position(self.time.map_or(boards, |_| self.bar.elapsed().as_millis() as u64));
            self.bar.set_message(count(boards, "board"));
        }
    }
}

pub(crate) fn step(step: &Step) -> String {
    format!("{:>6} bytes  {:>5}  {}\n", step.source.len(), format!("-{}", step.saved), step.rewrite)
}

/// The end of a trim. `tried` is what the result passed.
pub(crate) fn trimmed(before: usize, after: usize, tried: &str) -> String {
    let result = match before.saturating_sub(after) {
        0 => format!("no shorter rewrite found; it stays at {}", count(before, "byte")),
        saved => format!("{before} to {}: {saved} saved, {}%", count(after, "byte"), saved * 100 / before),
    };
    format!("{}\nThe result is tested, not proved: it passed {tried}.\n", paint(STRONG, result))
}
