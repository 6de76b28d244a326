//! Diffs, tables, JSON and progress. It alone prints, and it decides no verdict.

mod diff;
pub(crate) mod escape;
pub(crate) mod explain;
pub(crate) mod failure;
pub(crate) mod formula;
pub(crate) mod import;
pub(crate) mod json;
pub(crate) mod leaderboard;
mod markdown;
pub(crate) mod post;
pub(crate) mod printed;
pub(crate) mod progress;
pub(crate) mod thread;
pub(crate) mod trim;
mod values;
pub(crate) mod verdict;
pub(crate) mod watch;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use unicode_width::UnicodeWidthStr;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// The columns of the terminal, or a usual number in a pipe.
fn room() -> usize {
    console::Term::stdout().size_checked().map_or(100, |(_, columns)| columns.into())
}

pub(crate) fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The columns that a text takes, painted or not.
fn width(text: &str) -> usize {
    strip_str(text).map(str::width).sum()
}

/// A closed pipe is no error: the reader has seen enough, and the exit status still counts.
fn finish(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => READER_LEFT.store(true, Ordering::Relaxed),
        other => other.context("cannot write the output")?,
    }
    Ok(())
}

/// Whether stdout has been closed, so that there is no point in going on.
pub(crate) fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Prints a whole report to stdout at once, in colour if that is wanted.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    finish(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Prints data byte for byte, except that a terminal gets it escaped.
pub(crate) fn print_data(data: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let escaped = stdout.is_terminal().then(|| escape::lines(data));
    finish(stdout.write_all(escaped.as_ref().map_or(data, String::as_bytes)).and_then(|()| stdout.flush()))
}

/// Prints to stderr. If that fails there is nowhere left to say so.
pub(crate) fn aside(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// One line on stderr, which may hold users' text.
pub(crate) fn remark(line: &str) {
    aside(&(escape::text(line) + "\n"));
}

pub(crate) fn error(message: &str) {
    aside(&format!("{}: {}\n", paint(BAD, "error"), escape::lines(message.as_bytes()).replace('\n', "\n  ")));
}

pub(crate) fn warning(message: &str) {
    aside(&format!("{}: {}\n", paint(WARNING, "warning"), escape::text(message)));
}

/// Says once what the sandbox lacks here.
pub(crate) fn missing_guards(missing: &[&str]) {
    if !missing.is_empty() {
        warning(&format!("this system lacks {}; --require-sandbox refuses to run like this", missing.join(", and ")));
    }
}
