//! The few lines of a failed run's stderr that say why it failed.

use bstr::ByteSlice;

use super::{FAINT, escape, paint};
use crate::text::lines;

const MOST_LINES: usize = 6;

/// A frame of a stack trace, or an interpreter's signature.
fn is_noise(line: &[u8]) -> bool {
    let is_frame = line.first().is_some_and(u8::is_ascii_whitespace)
        && ["at ", "from "].iter().any(|start| line.trim_ascii_start().starts_with_str(start));
    is_frame
        || line.trim_ascii().is_empty()
        || ["note: run with `RUST_BACKTRACE", "Node.js v"].iter().any(|start| line.starts_with_str(start))
}

/// Such as `ReferenceError: x is not defined`, and not a line of the source that mentions an error.
fn names_an_error(line: &[u8]) -> bool {
    let head = line.split_str(": ").next().unwrap_or_default();
    let is_named = |part: &[u8]| ["Error", "Exception", "error"].iter().any(|word| part.contains_str(word));
    is_named(head) && !head.contains(&b'(') && !line[0].is_ascii_whitespace() || line.ends_with(b"Error)")
}

/// The first lines and the last, and always the one that names the error.
pub(super) fn excerpt(stderr: &[u8]) -> String {
    // The first frame says where it happened.
    let frame = lines(stderr).position(|line| is_noise(line) && line.contains_str("ain."));
    let said: Vec<&[u8]> = lines(stderr)
        .enumerate()
        .filter(|&(at, line)| !is_noise(line) || Some(at) == frame)
        .map(|(_, line)| line)
        .collect();
    let error = said.iter().rposition(|line| names_an_error(line));
    let is_shown = |at: usize| at < MOST_LINES / 2 || at + MOST_LINES / 2 >= said.len() || Some(at) == error;
    let line = |at: usize| {
        let gap = if at > 0 && !is_shown(at - 1) { "… " } else { "" };
        format!("  {} {gap}{}\n", paint(FAINT, "stderr:"), escape::clipped(said[at], 200))
    };
    (0..said.len()).filter(|&at| is_shown(at)).map(line).collect()
}
