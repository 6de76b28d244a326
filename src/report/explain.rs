//! `--explain`: the judge's steps, on stderr.

use std::io;

use super::escape;

/// The steps name the golfer's functions and results, which must stay text.
struct Escaped;

impl io::Write for Escaped {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        super::aside(&escape::lines(line.trim_ascii_start()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn start() {
    tracing_subscriber::fmt().without_time().with_level(false).with_target(false).with_writer(|| Escaped).init();
}
