//! What a run printed besides its result, and how it ended.

use bstr::ByteSlice;
use itertools::Itertools;

use super::{FAINT, escape, paint};
use crate::judge::{Mishap, Shown};
use crate::lang::Note;
use crate::sandbox::{End, Limits, Ran};
use crate::text::{amount, lines, with_final_newline};

const MOST_LINES: usize = 10;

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

/// Without the noise, and always with the line that names the error.
pub(super) fn stderr(stderr: &[u8]) -> String {
    // The first frame says where it happened.
    let frame = lines(stderr).position(|line| is_noise(line) && line.contains_str("ain."));
    let kept = lines(stderr).enumerate().filter(|&(at, line)| !is_noise(line) || Some(at) == frame);
    let said = kept.map(|(_, line)| line).collect_vec();
    excerpt("stderr:", &said, said.iter().rposition(|line| names_an_error(line)))
}

pub(super) fn stdout(printed: &[u8]) -> String {
    excerpt("printed:", &Vec::from_iter(lines(printed)), None)
}

/// The first lines and the last.
fn excerpt(label: &str, said: &[&[u8]], error: Option<usize>) -> String {
    let is_shown = |at: usize| at < MOST_LINES / 2 || at + MOST_LINES / 2 >= said.len() || Some(at) == error;
    let line = |at: usize| {
        let gap = if at > 0 && !is_shown(at - 1) { "… " } else { "" };
        format!("  {} {gap}{}\n", paint(FAINT, label), escape::clipped(said[at], 200))
    };
    (0..said.len()).filter(|&at| is_shown(at)).map(line).collect()
}

/// Nothing, if it ended normally.
pub(crate) fn ending(mishap: Option<&Mishap>, ran: &Ran, limits: Limits) -> String {
    let limit = match ran.end {
        End::OutOfTime => {
            let idle = if ran.time < limits.time / 2 { " while it slept or waited" } else { "" };
            format!("{idle}: the limit is {:?} of CPU time (--time-limit)", limits.time)
        }
        End::OutOfMemory => format!(": the limit is {} (--memory-limit)", amount(limits.memory)),
        End::OutOfOutput => format!(" of {} (--output-limit)", amount(ran.stdout.len() as u64)),
        _ => String::new(),
    };
    let hint = ran.hint.as_ref().map(|hint| format!("  note: {}\n", escape::clipped(hint, 300)));
    let end = match mishap {
        Some(Mishap::Error(why)) => format!("  it failed: {}\n", escape::clipped(why, 400)),
        Some(Mishap::Unfit(why)) => format!("  it cannot take this input: {}\n", escape::clipped(why, 400)),
        None if ran.end == End::Exit(0) => String::new(),
        None => format!("  it {}{limit}\n", ran.end),
    };
    end + &hint.unwrap_or_default()
}

/// For `caddie run`: how it was called, and all that it printed besides its result.
pub(crate) fn whole(Shown { call, notes, printed, ran, .. }: &Shown) -> String {
    let said = call.iter().cloned().chain(notes.iter().map(Note::to_string));
    let said = said.map(|said| escape::clipped(said, 200)).join(", ");
    let heading = (!said.is_empty()).then(|| paint(FAINT, said) + "\n");
    let all = [printed, &ran.stderr].map(|text| escape::lines(&with_final_newline(text)));
    heading.unwrap_or_default() + &all.concat()
}
