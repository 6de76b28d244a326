//! Comparing texts. What a comparison ignores is first made alike, so that a diff shows only what counts.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use bstr::ByteSlice;
use itertools::Itertools;

use super::numbers::Tolerance;
use crate::course::settings::Compare;
use crate::text::{lines, without_final_newline};

/// So many tries are spent on items that turn out to have no partner.
const MOST_IN_VAIN: usize = 4_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slack {
    pub(super) how: Compare,
    pub(super) tolerance: Option<Tolerance>,
}

pub(super) fn is_same(expected: &[u8], actual: &[u8]) -> bool {
    matches!(actual.strip_prefix(without_final_newline(expected)), Some(b"" | b"\n"))
}

impl Slack {
    /// The two texts with what does not count made alike, unless they are then the same.
    pub(super) fn difference(self, expected: &[u8], actual: &[u8]) -> Option<[Vec<u8>; 2]> {
        if is_same(expected, actual) {
            return None;
        }
        let [expected, actual] = match self.how {
            Compare::Trim => [trimmed(expected), self.rounded(expected, &trimmed(actual))],
            Compare::Tokens => [expected.to_vec(), spaced_like(expected, &self.rounded(expected, actual))],
            Compare::Unordered => [expected.to_vec(), self.ordered_like(expected, actual)],
            _ => [expected.to_vec(), self.rounded(expected, actual)],
        };
        (!is_same(&expected, &actual)).then_some([expected, actual])
    }

    /// What `difference` has made alike, in words.
    pub(super) fn ignored(self) -> Vec<&'static str> {
        let how = match self.how {
            Compare::Trim => Some("trailing spaces and blank lines"),
            Compare::Tokens => Some("spacing"),
            Compare::Unordered => Some("the order of lines"),
            _ => None,
        };
        how.into_iter().chain(self.tolerance.map(|_| "differences within the tolerance")).collect()
    }

    /// `actual`, with each number that is close to its counterpart spelled as that is.
    fn rounded(self, expected: &[u8], actual: &[u8]) -> Vec<u8> {
        let Some(tolerance) = self.tolerance else { return actual.to_vec() };
        let (mut out, mut copied) = (Vec::with_capacity(actual.len()), 0);
        for (wanted, found) in numbers(expected).zip(numbers(actual)) {
            let read = |text: &[u8]| text.to_str_lossy().parse().unwrap_or(f64::NAN);
            if tolerance.is_close(read(&expected[wanted.clone()]), read(&actual[found.clone()])) {
                out.extend([&actual[copied..found.start], &expected[wanted]].concat());
                copied = found.end;
            }
        }
        [&out, &actual[copied..]].concat()
    }

    /// The lines of `actual`, each in the place of its like, and the others in the places left.
    fn ordered_like(self, expected: &[u8], actual: &[u8]) -> Vec<u8> {
        let (expected, actual) = (Vec::from_iter(lines(expected)), Vec::from_iter(lines(actual)));
        let is_like = |wanted: usize, found: usize| {
            self.tolerance.is_some() && self.rounded(expected[wanted], actual[found]) == expected[wanted]
        };
        let (missing, extra) = unmatched(&expected, &actual, is_like);
        let mut extra = extra.into_iter().map(|found| actual[found]);
        let place = |(at, line)| if missing.binary_search(&at).is_ok() { extra.next() } else { Some(line) };
        let placed: Vec<&[u8]> = expected.iter().copied().enumerate().filter_map(place).collect();
        placed.into_iter().chain(extra).flat_map(|line| [line, b"\n"].concat()).collect()
    }
}

/// The places of the items on each side that have no partner, equal or alike, on the other.
pub(super) fn unmatched<T: std::hash::Hash + Eq + AsRef<[u8]>>(
    expected: &[T],
    actual: &[T],
    is_like: impl Fn(usize, usize) -> bool,
) -> (Vec<usize>, Vec<usize>) {
    let mut spare: HashMap<&T, Vec<usize>> = HashMap::new();
    actual.iter().enumerate().rev().for_each(|(at, item)| spare.entry(item).or_default().push(at));
    let missing = (0..expected.len()).filter(|&at| spare.get_mut(&expected[at]).and_then(Vec::pop).is_none());
    let mut missing = in_order_of_numbers(expected, missing);
    let mut extra = VecDeque::from(in_order_of_numbers(actual, spare.into_values().flatten()));
    // One item without a partner settles it. Past a few, the search would only make the diff neater.
    let mut unpaired = 0;
    missing.retain(|&wanted| {
        let reach = if unpaired * extra.len() < MOST_IN_VAIN { usize::MAX } else { 1 };
        let partner = extra.iter().take(reach).position(|&found| is_like(wanted, found));
        unpaired += usize::from(partner.is_none());
        partner.and_then(|at| extra.remove(at)).is_none()
    });
    (missing.into_iter().sorted().collect(), extra.into_iter().sorted().collect())
}

/// Close numbers then stand side by side, so that pairing them takes little search.
fn in_order_of_numbers(items: &[impl AsRef<[u8]>], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let keyed = places.map(|at| {
        let item = items[at].as_ref();
        let read = |range: std::ops::Range<usize>| item[range].to_str_lossy().parse().unwrap_or(0.0);
        (numbers(item).map(read).collect::<Vec<f64>>(), at)
    });
    keyed.sorted_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal)).map(|(_, at)| at).collect()
}

fn trimmed(text: &[u8]) -> Vec<u8> {
    lines(text.trim_ascii_end()).flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}

/// The words of `actual`, with the white space of `expected` between them.
fn spaced_like(expected: &[u8], actual: &[u8]) -> Vec<u8> {
    let mut words = actual.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let (body, mut out) = (expected.trim_ascii_end(), Vec::new());
    for run in body.chunk_by(|one, next| one.is_ascii_whitespace() == next.is_ascii_whitespace()) {
        let Some(piece) = (if run[0].is_ascii_whitespace() { Some(run) } else { words.next() }) else { break };
        out.extend_from_slice(piece);
    }
    out.truncate(out.trim_ascii_end().len());
    words.for_each(|word| out.extend([b" ", word].concat()));
    [&out, &expected[body.len()..]].concat()
}

/// Where each number stands, with its sign, point and exponent.
fn numbers(text: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let digits = |from: usize| from + text.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let past = |at: usize, marks: &[u8]| at + usize::from(text.get(at).is_some_and(|byte| marks.contains(byte)));
    // A part counts only if digits follow its mark.
    let part = move |end: usize, after_mark: usize| {
        if after_mark > end && digits(after_mark) > after_mark { digits(after_mark) } else { end }
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < text.len() {
            let (start, unsigned) = (at, past(at, b"-"));
            let whole = digits(unsigned);
            let end = part(whole, past(whole, b"."));
            if end > unsigned {
                let exponent = past(end, b"eE");
                at = if exponent > end { part(end, past(exponent, b"+-")) } else { end };
                return Some(start..at);
            }
            at += 1;
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(how: Compare, tolerance: Option<f64>, expected: &str, actual: &str) -> Option<String> {
        Slack { how, tolerance: tolerance.map(Tolerance::either_way) }
            .difference(expected.as_bytes(), actual.as_bytes())
            .map(|[_, actual]| String::from_utf8(actual).unwrap())
    }

    #[test]
    fn each_comparison_forgives_more_than_the_last() {
        for (actual, accepted) in [
            ("a b\nc\n", [true, true, true]),
            ("a b\nc", [true, true, true]),
            ("a b \nc  ", [false, true, true]),
            ("a b\nc\n\n", [false, true, true]),
            (" a\nb c\n", [false, false, true]),
            ("ab\nc\n", [false, false, false]),
            ("", [false, false, false]),
        ] {
            let found = [Compare::Exact, Compare::Trim, Compare::Tokens]
                .map(|how| shown(how, None, "a b\nc\n", actual).is_none());
            assert_eq!(found, accepted, "{actual:?}");
        }
    }

    #[test]
    fn only_what_counts_is_left_to_differ() {
        assert_eq!(shown(Compare::Tokens, None, "1 2\n3\n", " 1\t2 4 5").unwrap(), "1 2\n4 5\n");
        assert_eq!(shown(Compare::Trim, None, "a\nb\n", "a  \nc\n\n").unwrap(), "a\nc\n");
        assert_eq!(shown(Compare::Unordered, None, "a\nb\nc\n", "c\nx\na").unwrap(), "a\nx\nc\n");
        assert_eq!(shown(Compare::Unordered, None, "a\na\nb\n", "b\nb\na").unwrap(), "a\nb\nb\n");
        assert_eq!(shown(Compare::Exact, Some(0.01), "x=0.5, -1e3. 7", "x=.501, -1001. 8").unwrap(), "x=0.5, -1e3. 8");
        assert_eq!(shown(Compare::Unordered, Some(0.01), "1.0\n2.0\n", "2.001\n1"), None);
    }
}
