//! Holding a post's claim against its code.

use bstr::ByteSlice;

use super::heading::{Claim, Unit};
use crate::text::source::Encoding;
use crate::text::{count, pattern};

/// Languages whose score is not the length of the text that a post shows, each with what it is in.
const UNCOUNTED: [(&str, &str); 3] = [
    (r"ti-? ?(?:basic|8\d|nspire)|casio|sinclair|zx ?8[01]|hp ?-?\d\d|\brpl\b|applesoft|commodore|scratch", "tokens"),
    (r"machine|byte ?code|opcodes?\b|\belf\b|executable|\bmmix|x86|\b80?8[678]\b|\bz80|6502|chip-8", "machine code"),
    (r"^(?:nibbles|sesos|piet|binary lambda|bubblegum)", "bits"),
];

/// How a language's bytes are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counting {
    Utf8,
    Page(Encoding),
    /// It may have a code page that caddie has not.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Count {
    pub(crate) claim: Option<Claim>,
    pub(crate) bytes: Option<usize>,
    pub(crate) chars: Option<usize>,
    pub(crate) agreement: Agreement,
    /// How it was counted, or why not, where that is not plain.
    pub(crate) note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Agreement {
    Confirmed,
    Differs,
    #[default]
    Unchecked,
}

/// What a language is scored in, if that is not its text.
pub(super) fn uncounted(language: &str) -> Option<&'static str> {
    let all = pattern!(format!("(?i){}", UNCOUNTED.map(|(names, _)| format!("({names})")).join("|")));
    let found = all.captures(language).filter(|_| !language.contains("uring"))?;
    Some(UNCOUNTED[found.iter().skip(1).position(|group| group.is_some())?].1)
}

pub(super) fn characters(code: &[u8]) -> usize {
    code.to_str().map_or(code.len(), |text| text.chars().count())
}

impl Count {
    pub(super) fn unchecked(claim: Option<&Claim>, why: &str) -> Count {
        let note = claim.map(|claim| format!("the claim of {claim} is unchecked, as {why}"));
        Count { claim: claim.cloned(), note, ..Count::default() }
    }

    /// For code that is known to be the answer.
    pub(super) fn of(code: &[u8], claim: Option<&Claim>, scale: Counting) -> Count {
        let (length, characters) = (claim.and_then(Claim::length), characters(code));
        let in_characters = claim.is_some_and(|claim| claim.unit == Unit::Characters);
        let is_utf8 = length == Some(code.len()) && !in_characters || characters == code.len();
        let claims_characters = length.is_some_and(|length| length.abs_diff(characters) < length.abs_diff(code.len()));
        let (bytes, mut note) = match scale {
            _ if is_utf8 => (code.len(), None),
            Counting::Page(page) => match code.chars().find(|&found| page.byte(found).is_none()) {
                Some(stray) => {
                    return Count::unchecked(claim, &format!("{stray:?} is not in {}'s code page", page.name()));
                }
                None => (characters, None),
            },
            Counting::Unknown if claims_characters => (characters, Some("counted at one byte a character".to_owned())),
            _ => (code.len(), None),
        };
        let (counted, noun) = if in_characters { (characters, "character") } else { (bytes, "byte") };
        let agreement = match (claim, length) {
            (Some(claim), Some(length)) if length == counted => {
                let added = || format!("its claim of {claim} adds {} to the code", claim.added);
                note = note.or_else(|| (claim.added > 0).then(added));
                Agreement::Confirmed
            }
            (Some(claim), Some(length)) => {
                let added = if claim.added > 0 { format!(", {length} of them code") } else { String::new() };
                let how = match code.find_iter("\n").count() {
                    _ if length == characters => " in UTF-8; the claim is its characters",
                    newlines if newlines > 1 && length == bytes + newlines => "; the claim takes each newline for two",
                    _ => "",
                };
                note = Some(format!("it claims {claim}{added}, but has {}{how}", count(counted, noun)));
                Agreement::Differs
            }
            _ => {
                note = claim.map(|claim| format!("the claim of {claim} is unchecked"));
                Agreement::Unchecked
            }
        };
        Count { claim: claim.cloned(), bytes: Some(bytes), chars: Some(characters), agreement, note }
    }
}
