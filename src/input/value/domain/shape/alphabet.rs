//! A set of characters, spelled as in `a-zA-Z0-9` or `"a-z ,."`.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::input::value::loose;
use AlphabetToken::{Dash, Letter};

const MOST_LETTERS: usize = 100_000;
const NAMES: [(&str, &str); 6] = [
    ("ascii", " -~"),
    ("printable", " -~"),
    ("letters", "a-zA-Z"),
    ("lowercase", "a-z"),
    ("uppercase", "A-Z"),
    ("digits", "0-9"),
];
pub(crate) const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

/// Sorted, without repeats, and not empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Alphabet(Vec<char>);

#[derive(Clone, Copy)]
enum AlphabetToken {
    Dash,
    Letter(char),
}

impl Alphabet {
    pub(crate) fn new(letters: impl IntoIterator<Item = char>) -> Option<Alphabet> {
        let letters = letters.into_iter().sorted_unstable().dedup().collect_vec();
        (!letters.is_empty()).then_some(Alphabet(letters))
    }

    pub(crate) fn letters(&self) -> &[char] {
        &self.0
    }

    pub(crate) fn position(&self, letter: char) -> Option<usize> {
        self.0.binary_search(&letter).ok()
    }

    /// A set without quotes, which may also be a name, or stand in brackets as in a regular expression.
    pub(crate) fn from_word(word: &str) -> Result<Alphabet, String> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, set)| *set);
        let inside = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let class = inside.filter(|inside| inside.contains(char::is_alphanumeric));
        Alphabet::from_set(named.or(class).unwrap_or(word))
    }

    pub(crate) fn from_set(set: &str) -> Result<Alphabet, String> {
        let tokens = tokens(set)?;
        let (mut rest, mut letters) = (&tokens[..], Vec::new());
        while let [token, after @ ..] = rest {
            rest = after;
            match (*token, after) {
                (Letter(first), [Dash, Letter(last), after @ ..]) if is_range(first, *last)? => {
                    letters.extend(first..=*last);
                    rest = after;
                }
                (Letter(letter), _) => letters.push(letter),
                (Dash, _) => letters.push('-'),
            }
            if letters.len() > MOST_LETTERS {
                return Err("a set may have at most 100,000 characters".into());
            }
        }
        Alphabet::new(letters).ok_or_else(|| "the set of characters is empty".into())
    }
}

fn tokens(set: &str) -> Result<Vec<AlphabetToken>, String> {
    let (mut letters, mut tokens) = (set.chars(), Vec::new());
    while let Some(letter) = letters.next() {
        tokens.push(match letter {
            '-' => Dash,
            '\\' if letters.as_str().starts_with(char::is_alphanumeric) => {
                Letter(loose::escape(&mut letters).ok_or("that is not an escape, as \\n, \\t, \\r and \\u{e9} are")?)
            }
            '\\' => Letter(letters.next().unwrap_or('\\')),
            _ => Letter(letter),
        });
    }
    Ok(tokens)
}

fn spans(first: char, last: char) -> bool {
    CLASSES.iter().any(|class| class.contains(&first) && class.contains(&last))
        || (matches!(first, ' ' | '!') && last == '~')
        || !(first.is_ascii() || last.is_ascii())
}

/// `+-*` is three characters and `a-c` is a range, but `+-/` could be either.
fn is_range(first: char, last: char) -> Result<bool, String> {
    let shown = || format!("{}-{}", first.escape_debug(), last.escape_debug());
    match (spans(first, last), first <= last) {
        (true, true) => Ok(true),
        (false, false) => Ok(false),
        (true, false) => Err(format!("the range `{}` runs backwards", shown())),
        (false, true) => {
            Err(format!("`{}` may be a range or three characters: list them all, with any `-` last", shown()))
        }
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |letter: &char| match letter {
            '-' => r"\-".to_owned(),
            '\'' => letter.to_string(),
            '\0' => r"\u{0}".to_owned(),
            _ => letter.escape_debug().to_string(),
        };
        if self.0.iter().copied().eq(' '..='~') {
            return out.write_str("ascii");
        }
        let quote = if self.0.iter().all(char::is_ascii_alphanumeric) { "" } else { "\"" };
        let runs = self.0.chunk_by(|&one, &next| one as u32 + 1 == next as u32 && spans(one, next));
        let runs = runs.map(|run| match run {
            [first, _, .., last] => format!("{}-{}", shown(first), shown(last)),
            _ => run.iter().map(shown).collect(),
        });
        write!(out, "{quote}{}{quote}", runs.format(""))
    }
}
