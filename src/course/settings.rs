//! What `hole.toml` says of a hole.

use std::ops::RangeInclusive;

use itertools::Itertools;
use regex_lite::Regex;
use toml::Value;

use crate::input::grid::rules::Rules;
use crate::input::value::domain::{self, Shape};
use crate::text::Flaw;
use crate::text::keys::{Keys, keys, one_of, scalar, truth};
use crate::text::source::Source;

pub(super) const LONGEST_SIDE: usize = 1000;

keys! {
    HoleSettings {
        "The hole" {
            /// A solution that is trusted, in any language
            reference: String = "FILE", scalar;
            /// The legal values of one argument, such as 'list 1..20 of int -9..9'; repeat it for each
            inputs: Vec<Shape> = "SHAPE...", inputs;
            /// A function of the input, which is falsy if that is not legal
            legal: String = "FILE", scalar;
            /// A program that prints an input for a seed and a size
            generator: String = "FILE", scalar;
            /// If inputs are rectangles of characters: those that may occur, the blank one first
            marks: Vec<u8> = "MARKS", marks;
            /// With --marks: the least and the most rows
            rows: RangeInclusive<usize> = "N..M", sides;
            /// With --marks: the least and the most columns
            columns: RangeInclusive<usize> = "N..M", sides;
            /// exact, trim, tokens, unordered, indices, truthy, decision or one-sided [default: exact]
            compare: Compare = "HOW", |value| one_of(value, &COMPARISONS, COMPARISONS_LISTED);
            /// How far numbers may differ, absolutely or relatively
            tolerance: f64 = "NUMBER", tolerance;
            /// A function of the input, the expected result and the actual one, which is truthy if that is right
            checker: String = "FILE", scalar;
            /// The cases are the terms of a sequence: an answer gives the nth, the first n, or all
            sequence: bool = "", truth;
            /// Whether a function must work when it is called again [default: true]
            reusable: bool = "BOOL", truth;
            /// What the score counts: bytes or chars [default: bytes]
            rank_by: RankBy = "UNIT", |value| one_of(value, &UNITS, "`bytes` or `chars`");
            /// A regular expression that a source must not match
            forbid: Forbidden = "REGEX", forbid;
        }
        "" {
            /// Answers that cannot be run here, for the leaderboard
            unverified: Vec<Unverified> = "", unverified;
        }
    }
}

/// Of those that go by truth, each takes all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Compare {
    /// The expected bytes, with or without their final newline.
    #[default]
    Exact,
    /// As `Exact`, ignoring spaces at the ends of lines and blank lines at the end.
    Trim,
    /// The same words, whatever white space parts them.
    Tokens,
    /// A list's items, or a text's lines, in any order.
    Unordered,
    /// As `Exact`, or with every integer one less or one more throughout.
    Indices,
    /// The language's own idea of true and false.
    Truthy,
    /// That, or its opposite, or any two distinct values used throughout.
    Decision,
    /// That, or one value for one side and any other for the other.
    OneSided,
}

const COMPARISONS: [(&str, Compare); 8] = [
    ("exact", Compare::Exact),
    ("trim", Compare::Trim),
    ("tokens", Compare::Tokens),
    ("unordered", Compare::Unordered),
    ("indices", Compare::Indices),
    ("truthy", Compare::Truthy),
    ("decision", Compare::Decision),
    ("one-sided", Compare::OneSided),
];
const COMPARISONS_LISTED: &str =
    "`exact`, `trim`, `tokens`, `unordered`, `indices`, `truthy`, `decision` or `one-sided`";

impl Compare {
    pub(crate) fn name(self) -> &'static str {
        COMPARISONS.iter().find(|(_, how)| *how == self).map_or("", |(name, _)| name)
    }

    /// Whether all that counts is yes or no.
    pub(crate) fn is_by_truth(self) -> bool {
        matches!(self, Compare::Truthy | Compare::Decision | Compare::OneSided)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RankBy {
    #[default]
    Bytes,
    Chars,
}

const UNITS: [(&str, RankBy); 3] = [("bytes", RankBy::Bytes), ("chars", RankBy::Chars), ("characters", RankBy::Chars)];

impl RankBy {
    /// The score.
    pub(crate) fn of(self, source: &Source) -> usize {
        if self == RankBy::Bytes { source.bytes } else { source.chars }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == RankBy::Bytes { "bytes" } else { "chars" }
    }

    pub(crate) fn noun(self) -> &'static str {
        if self == RankBy::Bytes { "byte" } else { "character" }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Forbidden(pub(crate) Regex);

impl PartialEq for Forbidden {
    fn eq(&self, other: &Forbidden) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

/// A score that caddie has not verified.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unverified {
    pub(crate) language: String,
    pub(crate) bytes: usize,
    pub(crate) author: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) note: Option<String>,
}

impl HoleSettings {
    /// As `read`, and puts the line on keys that do not go together.
    pub(super) fn read_whole(saved: &[u8]) -> Result<HoleSettings, Flaw> {
        let hole = HoleSettings::read(saved)?;
        HoleSettings::each(saved, |key, _| match key.field {
            "rows" | "columns" if hole.marks.is_none() => Err("it needs `marks` beside it".to_owned()),
            "generator" if hole.marks.is_some() => Err("give this or `marks`, not both".to_owned()),
            "inputs" if hole.marks.is_some() || hole.generator.is_some() => {
                Err("give only one of this, `marks` and `generator`".to_owned())
            }
            _ => Ok(()),
        })?;
        Ok(hole)
    }

    pub(crate) fn rules(&self) -> Option<Rules> {
        let mut rules = Rules::rectangle(self.marks.as_ref()?);
        if let (Some(rows), Some(columns)) = (&self.rows, &self.columns) {
            rules.most_cells = rows.end() * columns.end();
        }
        rules.rows = self.rows.clone().unwrap_or(rules.rows);
        rules.columns = self.columns.clone().unwrap_or(rules.columns);
        rules.most_cells = rules.most_cells.max(rules.smallest().cells());
        Some(rules)
    }
}

fn unverified(value: &Value) -> Result<Vec<Unverified>, String> {
    value.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

fn inputs(value: &Value) -> Result<Vec<Shape>, String> {
    let shape = |written: String| written.parse().map_err(|cause| format!("in `{written}`, {cause}"));
    let written = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let shapes: Vec<Shape> = written.iter().map(|value| scalar(value).and_then(shape)).try_collect()?;
    domain::check(&shapes).map(|()| shapes)
}

fn forbid(value: &Value) -> Result<Forbidden, String> {
    let written = scalar(value)?;
    let regex = Regex::new(&written)
        .map_err(|error| format!("`{written}` is no regular expression: {error}; write a sign such as + as `[+]`"))?;
    let matches_all = regex.is_match("") && regex.is_match("\u{e000}");
    if matches_all { Err(format!("`{written}` matches every source")) } else { Ok(Forbidden(regex)) }
}

fn tolerance(value: &Value) -> Result<f64, String> {
    let number = value.as_float().or_else(|| scalar(value).ok()?.parse().ok());
    let number = number.filter(|number| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| "give a number that is 0 or more, such as 1e-6".to_owned())
}

fn marks(value: &Value) -> Result<Vec<u8>, String> {
    let written = scalar(value)?;
    if written.is_empty() || !written.bytes().all(|mark| matches!(mark, b' '..=b'~')) {
        return Err("give one or more printable ASCII characters".to_owned());
    }
    Ok(written.bytes().unique().collect())
}

fn sides(value: &Value) -> Result<RangeInclusive<usize>, String> {
    let written = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => [least, most].map(|side| scalar(side).unwrap_or_default()).join(".."),
        _ => scalar(value).unwrap_or_default(),
    };
    let (least, most) = written.split_once("..").unwrap_or((&written, &written));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if 1 <= least && least <= most && most <= LONGEST_SIDE => Ok(least..=most),
        _ => Err(format!("give the least and the most, as in [1, 12], from 1 to {LONGEST_SIDE}")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::course::Settings;
    use crate::lang::settings::Words;
    use crate::seeded;

    #[test]
    fn settings_may_be_saved_in_many_ways() {
        let clean =
            Settings::read(b"zero = \"0\"\nedition = 2021\nfinal-newline = false\ncommand = \"a 'b c' {}\"\n").unwrap();
        assert_eq!(clean.command, Some(Words(vec!["a".into(), "b c".into(), "{}".into()])));
        let typed = "\u{feff}```toml\r\n  zero = 0 \r\n\r\nEdition\u{a0}= '2021'\r\nfinal_newline = false\r\nauthor = ''\r\ncommand = ['a', 'b c', '{}']\r\n```";
        let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(Settings::read(typed.as_bytes()).unwrap(), clean);
        assert_eq!(Settings::read(&utf16).unwrap(), clean);
    }

    #[test]
    fn a_bad_setting_is_named_with_its_line() {
        for (text, cause) in [
            ("\neditoin = 2021", "unknown key `editoin`; did you mean `edition`?"),
            ("\nedition = 2020", "`2020` is not 2015"),
            ("\nsignature = 'fn([u8;{print!(1);9}])'", "is not one of the listed types"),
            ("\nauthor = “A”", "straight quotes"),
        ] {
            let flaw = Settings::read(text.as_bytes()).unwrap_err();
            assert!(flaw.line == 2 && flaw.cause.contains(cause), "{flaw:?}");
        }
        for (text, cause) in
            [("\nrows = [1, 2]", "needs `marks`"), ("marks = 'a'\nrows = [3, 2]", "least and the most")]
        {
            let flaw = HoleSettings::read_whole(text.as_bytes()).unwrap_err();
            assert!(flaw.line == 2 && flaw.cause.contains(cause), "{flaw:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_give_settings_or_a_line(
            saved in prop_oneof![any::<Vec<u8>>(), "((zero|rows|marks|build|signature) ?= ?[0-9\"'\\[\\], é]{0,7}\n){0,3}".prop_map(String::into_bytes)]
        ) {
            for flaw in [Settings::read(&saved).err(), HoleSettings::read_whole(&saved).err()].into_iter().flatten() {
                prop_assert!((1..=saved.len() + 1).contains(&flaw.line));
            }
        }
    }
}
