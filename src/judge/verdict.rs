//! Verdicts, and the one place that decides whether an output is right.

use std::str::FromStr;

use crate::text::{lines, without_final_newline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Verdict {
    Pass,
    Wrong,
    Crash,
    Timeout,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::Wrong => "wrong",
            Verdict::Crash => "crash",
            Verdict::Timeout => "timeout",
            Verdict::OutputLimit => "output-limit",
            Verdict::CompileError => "compile-error",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Compare {
    /// The expected bytes, with or without their final newline.
    #[default]
    Exact,
    /// As `Exact`, ignoring spaces at the ends of lines.
    Trim,
    /// The same words, whatever white space parts them.
    Tokens,
}

impl Compare {
    pub(crate) fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        match self {
            Compare::Exact => {
                let bare = without_final_newline(expected);
                matches!(actual.strip_prefix(bare), Some(b"" | b"\n"))
            }
            Compare::Trim => Compare::Exact.accepts(&trimmed(expected), &trimmed(actual)),
            Compare::Tokens => words(expected).eq(words(actual)),
        }
    }
}

fn trimmed(text: &[u8]) -> Vec<u8> {
    lines(text).flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl FromStr for Compare {
    type Err = String;

    fn from_str(name: &str) -> Result<Compare, String> {
        match name.to_lowercase().as_str() {
            "exact" => Ok(Compare::Exact),
            "trim" => Ok(Compare::Trim),
            "tokens" => Ok(Compare::Tokens),
            _ => Err(format!("`{name}` is not `exact`, `trim` or `tokens`")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comparison_forgives_more_than_the_last() {
        for (actual, accepted) in [
            ("a b\nc\n", [true, true, true]),
            ("a b\nc", [true, true, true]),
            ("a b \nc  ", [false, true, true]),
            ("a b\nc\n\n", [false, false, true]),
            (" a\nb c\n", [false, false, true]),
            ("ab\nc\n", [false, false, false]),
            ("", [false, false, false]),
        ] {
            let found =
                [Compare::Exact, Compare::Trim, Compare::Tokens].map(|how| how.accepts(b"a b\nc\n", actual.as_bytes()));
            assert_eq!(found, accepted, "{actual:?}");
        }
    }
}
