//! The one place that decides whether an output is right.

use crate::course::settings::Compare;
use crate::text::{lines, without_final_newline};

pub(super) fn accepts(how: Compare, expected: &[u8], actual: &[u8]) -> bool {
    match how {
        Compare::Exact => matches!(actual.strip_prefix(without_final_newline(expected)), Some(b"" | b"\n")),
        Compare::Trim => accepts(Compare::Exact, &trimmed(expected), &trimmed(actual)),
        Compare::Tokens => words(expected).eq(words(actual)),
    }
}

fn trimmed(text: &[u8]) -> Vec<u8> {
    lines(text).flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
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
            let found = [Compare::Exact, Compare::Trim, Compare::Tokens]
                .map(|how| accepts(how, b"a b\nc\n", actual.as_bytes()));
            assert_eq!(found, accepted, "{actual:?}");
        }
    }
}
