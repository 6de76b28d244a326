//! Text as people save it, and what can be wrong with it. It knows no puzzle and no language.

pub(crate) mod keys;
pub(crate) mod pages;
pub(crate) mod source;

use std::fmt;

use bstr::ByteSlice;
use itertools::Itertools;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(&$source).expect("any test finds a fault in it"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// What is wrong with a text, and on which line, counted from 1. The caller adds the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

impl Flaw {
    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Flaw {
        Flaw { line, cause: cause.into() }
    }

    /// The same flaw, for a text that starts after `lines` other lines.
    pub(crate) fn below(self, lines: usize) -> Flaw {
        Flaw { line: self.line + lines, ..self }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("{file}:{}: {}", self.line, self.cause)
    }
}

/// Undoes how a file was saved: no byte-order mark, UTF-16 as UTF-8, and CRLF as LF.
pub(crate) fn decode(saved: &[u8]) -> Result<Vec<u8>, Flaw> {
    match encoding_rs::UTF_8.decode(saved) {
        (text, _, false) => Ok(text.as_bytes().replace("\r\n", "\n")),
        // Packed code and raw cases are bytes, and stay so.
        (_, found, _) if found == encoding_rs::UTF_8 => {
            Ok(saved.strip_prefix("\u{feff}".as_bytes()).unwrap_or(saved).replace("\r\n", "\n"))
        }
        _ => Err(Flaw::new(1, "the file starts as UTF-16, but is not; save it as UTF-8")),
    }
}

/// As `decode`, for data: where a file has no LF at all, a lone CR ends a line.
pub(crate) fn decode_lines(saved: &[u8]) -> Result<Vec<u8>, Flaw> {
    decode(saved).map(|text| if text.contains(&b'\n') { text } else { text.replace("\r", "\n") })
}

/// `cause` goes with the line of the first stray byte.
pub(crate) fn utf8<'a>(text: &'a [u8], cause: &str) -> Result<&'a str, Flaw> {
    str::from_utf8(text).map_err(|error| Flaw::new(position(text, error.valid_up_to()).0, cause))
}

pub(crate) fn without_final_newline(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").unwrap_or(text)
}

/// An empty text stays empty.
pub(crate) fn with_final_newline(text: &[u8]) -> Vec<u8> {
    [text, if text.is_empty() || text.ends_with(b"\n") { b"" } else { b"\n" }].concat()
}

/// The lines, without their newlines. An empty text has none.
pub(crate) fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    text.split_inclusive(|&byte| byte == b'\n').map(without_final_newline)
}

/// The line and the column, both from 1, of a byte offset. Columns count characters.
pub(crate) fn position(text: &[u8], offset: usize) -> (usize, usize) {
    let before = &text[..offset.min(text.len())];
    let last_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
    (line, last_line.chars().count() + 1)
}

/// Whether a line opens or closes a Markdown code block.
pub(crate) fn is_fence(line: &[u8]) -> bool {
    line.trim_ascii().starts_with(b"```")
}

/// Asks whether `word` is a misspelling of a choice, if it is like one, and else lists them.
pub(crate) fn suggestion(word: &str, choices: &[&str]) -> String {
    let word = word.to_lowercase();
    let likeness = |choice: &str| {
        strsim::jaro_winkler(&word, choice).max(strsim::normalized_damerau_levenshtein(&word, choice) + 0.2)
    };
    match choices.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        Some(meant) if likeness(meant) > 0.85 => format!("did you mean `{meant}`?"),
        _ => format!("there are {}", choices.join(", ")),
    }
}

/// `1 board`, `2,000 boards`.
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few runs of these numbers: `3, 7 to 9`.
pub(crate) fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| [run[0], run[run.len() - 1]].iter().dedup().join(" to ");
    let mut runs = numbers.chunk_by(|one, next| one + 1 == *next).map(run);
    runs.by_ref().take(6).join(", ") + if runs.next().is_some() { ", …" } else { "" }
}

/// An amount of memory or of a file, in the largest unit that divides it.
pub(crate) fn amount(bytes: u64) -> String {
    let unit = [(30, "GB"), (20, "MB"), (10, "KB")].into_iter().find(|(bits, _)| bytes.trailing_zeros() >= *bits);
    unit.map_or_else(|| count(bytes, "byte"), |(bits, name)| format!("{} {name}", bytes >> bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_prose() {
        assert_eq!([count(1, "board"), count(999, "board")], ["1 board", "999 boards"]);
        assert_eq!(count(1_234_567, "board"), "1,234,567 boards");
        assert_eq!([amount(1 << 30), amount(1536 << 20), amount(1000)], ["1 GB", "1536 MB", "1,000 bytes"]);
    }
}
