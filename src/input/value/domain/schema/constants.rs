//! The numbers and texts that stand in source code, in whatever language: a bound or a special case lies near one.

use itertools::Itertools;

use crate::input::value::domain::shape::{Numeral, numeral};

/// Of each sort, from each source.
const MOST: usize = 48;
const LONGEST_TEXT: usize = 40;
/// Enough for any numeral worth having, and it bounds the work at each digit.
const LONGEST_NUMERAL: usize = 80;

#[derive(Default)]
pub(crate) struct Constants {
    pub(crate) numbers: Vec<Numeral>,
    pub(crate) texts: Vec<String>,
}

impl Constants {
    pub(crate) fn mine(sources: &[&[u8]]) -> Constants {
        let mut constants = Constants::default();
        for source in sources.iter().map(|source| String::from_utf8_lossy(source)) {
            constants.numbers.extend(numbers(&source).unique().take(MOST));
            constants.texts.extend(texts(&source).unique().take(MOST).map(str::to_owned));
        }
        constants
    }
}

/// Each literal, and what it makes with the arithmetic after it. Golf puts digits right after words, so those count.
fn numbers(source: &str) -> impl Iterator<Item = Numeral> {
    let bytes = source.as_bytes();
    let starts = (0..bytes.len()).filter(|&at| match (bytes[..at].last(), &bytes[at..]) {
        (Some(b'0'..=b'9'), _) | (Some(b'.'), [b'.', ..]) => false,
        (_, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) => true,
        _ => false,
    });
    starts.flat_map(|at| {
        let text = &source[at..source.floor_char_boundary(at + LONGEST_NUMERAL)];
        [numeral::literal(text), numeral::read(text)].into_iter().filter_map(|reading| Some(reading.ok()??.0))
    })
}

/// What stands between a quote and the next like it. Without a lexer, some of it is the code between two texts.
fn texts(source: &str) -> impl Iterator<Item = &str> {
    let between = ['"', '\'', '`', '/'].into_iter().flat_map(|quote| source.split(quote).skip(1).step_by(2));
    between.filter(|text| (1..=LONGEST_TEXT).contains(&text.len()))
}
