//! Progress on stderr: a bar for a long hunt if that is a terminal, and the steps of a trim.

use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

use super::{STRONG, escape, paint};
use crate::course::settings::RankBy;
use crate::text::count;
use crate::trim::Shave;

fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:24} {elapsed} {msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// For answers that are judged together, and so told of only at the end.
#[derive(Default)]
pub(crate) struct AnswersBar(Mutex<Option<ProgressBar>>);

impl AnswersBar {
    pub(crate) fn show(&self, what: &str, done: usize, all: usize) {
        let shown = &mut *self.0.lock();
        let bar = shown.get_or_insert_with(|| bar(0));
        bar.set_prefix(what.to_owned());
        bar.set_length(all as u64);
        bar.set_position(done as u64);
        bar.set_message(format!("{done} of {}", count(all, "answer")));
    }

    pub(crate) fn clear(&self) {
        self.0.lock().take();
    }
}

/// Cleared when dropped.
pub(crate) struct Bar {
    bar: ProgressBar,
    /// Without one, the bar counts boards.
    time: Option<Duration>,
}

impl Bar {
    pub(crate) fn new(path: &Path, boards: Option<u64>, time: Option<Duration>) -> Bar {
        let length = time.map(|time| time.as_millis() as u64).or(boards).unwrap_or(0);
        let bar = bar(length).with_prefix(escape::path(path));
        bar.tick();
        Bar { bar, time }
    }

    pub(crate) fn show(&self, boards: u64) {
        if !self.bar.is_hidden() {
            self.bar.set_position(self.time.map_or(boards, |_| self.bar.elapsed().as_millis() as u64));
            self.bar.set_message(count(boards, "input"));
        }
    }
}

pub(crate) fn step(step: &Shave) -> String {
    format!("{:>6} bytes  {:>5}  {}\n", step.source.len(), format!("-{}", step.saved), step.rewrite)
}

/// The end of a trim. `tried` is what the result passed.
pub(crate) fn trimmed([before, after]: [usize; 2], unit: RankBy, tried: &str) -> String {
    let result = match before.saturating_sub(after) {
        0 => format!("no shorter rewrite found; it stays at {}", count(before, unit.noun())),
        saved => format!("{before} to {}: {saved} saved, {}%", count(after, unit.noun()), saved * 100 / before),
    };
    format!("{}\nThe result is tested, not proved: it passed {tried}.\n", paint(STRONG, result))
}
