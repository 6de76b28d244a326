//! What `<name>.toml` says of a solution, and `hole.toml` of a hole.

use std::ops::RangeInclusive;
use std::str::FromStr;

use toml::Value;

use crate::input::grid::rules::{Rules, Zero};
use crate::judge::verdict::Compare;
use crate::lang::rust::signature::Signature;
use crate::text::Flaw;
use crate::text::source::Encoding;
use crate::text::table;
use crate::text::table::scalar;

/// Newest first: the order in which they are tried.
pub(crate) const EDITIONS: [u16; 4] = [2024, 2021, 2018, 2015];

/// Whatever is `None` is detected, or has its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) signature: Option<Signature>,
    pub(crate) zero: Option<Zero>,
    pub(crate) edition: Option<u16>,
    pub(crate) overflow: Option<Overflow>,
    pub(crate) command: Option<Words>,
    pub(crate) build: Option<Words>,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) final_newline: Option<bool>,
    pub(crate) author: Option<String>,
    pub(crate) source: Option<String>,
}

impl Settings {
    const KEYS: &[&str] = &[
        "signature",
        "zero",
        "edition",
        "overflow",
        "command",
        "build",
        "encoding",
        "final-newline",
        "author",
        "source",
    ];

    pub(crate) fn read(saved: &[u8]) -> Result<Settings, Flaw> {
        let mut settings = Settings::default();
        table::read(saved, Settings::KEYS, |key, value| match value {
            Value::Array(words) if matches!(key, "command" | "build") => {
                let words: Vec<String> = words.iter().map(scalar).collect::<Result<_, _>>()?;
                settings.set(key, &Words(words).to_string())
            }
            _ => settings.set(key, &scalar(value)?),
        })?;
        Ok(settings)
    }

    /// Sets one key, from a file or from the flag of the same name.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let not = |choices: &str| format!("`{value}` is not {choices}");
        match (key, value.to_lowercase().as_str()) {
            ("signature", _) => self.signature = Some(value.parse()?),
            ("zero", "." | "dot") => self.zero = Some(Zero::Dot),
            ("zero", "0") => self.zero = Some(Zero::Digit),
            ("zero", " " | "space") => self.zero = Some(Zero::Space),
            ("zero", _) => return Err(not("`.`, `0` or `space`")),
            ("edition", _) => {
                let edition = EDITIONS.into_iter().find(|edition| edition.to_string() == value);
                self.edition = Some(edition.ok_or_else(|| not("2015, 2018, 2021 or 2024"))?);
            }
            ("overflow", "panic") => self.overflow = Some(Overflow::Panic),
            ("overflow", "wrap") => self.overflow = Some(Overflow::Wrap),
            ("overflow", _) => return Err(not("`panic` or `wrap`")),
            ("command", _) => self.command = Some(value.parse()?),
            ("build", _) => self.build = Some(value.parse()?),
            ("encoding", _) => self.encoding = Some(value.parse()?),
            ("final-newline", truth) => self.final_newline = Some(truth.parse().map_err(|_| not("`true` or `false`"))?),
            ("author" | "source", "") => {}
            ("author", _) => self.author = Some(value.to_owned()),
            ("source", _) => self.source = Some(value.to_owned()),
            _ => return Err(format!("`{key}` is not a setting")),
        }
        Ok(())
    }

    /// These settings, with `other` filling the gaps.
    pub(crate) fn or(self, other: Settings) -> Settings {
        Settings {
            signature: self.signature.or(other.signature),
            zero: self.zero.or(other.zero),
            edition: self.edition.or(other.edition),
            overflow: self.overflow.or(other.overflow),
            command: self.command.or(other.command),
            build: self.build.or(other.build),
            encoding: self.encoding.or(other.encoding),
            final_newline: self.final_newline.or(other.final_newline),
            author: self.author.or(other.author),
            source: self.source.or(other.source),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Panic,
    Wrap,
}

/// A command as words. Quotes group words as in a shell, but no shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) Vec<String>);

impl FromStr for Words {
    type Err = String;

    fn from_str(line: &str) -> Result<Words, String> {
        match shlex::split(line) {
            None => Err("a quote is never closed".to_owned()),
            Some(words) if words.is_empty() => Err("it is empty; give a program, as in `ruby {}`".to_owned()),
            Some(words) => Ok(Words(words)),
        }
    }
}

impl std::fmt::Display for Words {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted = self.0.iter().map(|word| match shlex::try_quote(word) {
            Ok(quoted) if word != "{}" => quoted,
            _ => word.into(),
        });
        out.write_str(&quoted.collect::<Vec<_>>().join(" "))
    }
}

#[derive(Debug, Default)]
pub(crate) struct HoleSettings {
    pub(crate) reference: Option<String>,
    pub(crate) generator: Option<String>,
    pub(crate) rules: Option<Rules>,
    pub(crate) compare: Compare,
}

impl HoleSettings {
    const KEYS: &[&str] = &["reference", "generator", "marks", "rows", "columns", "compare"];
    const LONGEST_SIDE: usize = 1000;

    pub(crate) fn read(saved: &[u8]) -> Result<HoleSettings, Flaw> {
        let mut hole = HoleSettings::default();
        let (mut rows, mut columns) = (None, None);
        table::read(saved, HoleSettings::KEYS, |key, value| {
            match key {
                "reference" => hole.reference = Some(scalar(value)?),
                "generator" => hole.generator = Some(scalar(value)?),
                "marks" => hole.rules = Some(Rules::rectangle(&marks(&scalar(value)?)?)),
                "rows" => rows = Some(sides(value)?),
                "columns" => columns = Some(sides(value)?),
                _ => hole.compare = scalar(value)?.parse()?,
            }
            Ok(())
        })?;
        // A second reading puts the line on keys that do not go together.
        table::read(saved, HoleSettings::KEYS, |key, _| match key {
            "rows" | "columns" if hole.rules.is_none() => Err("it needs `marks` beside it".to_owned()),
            "generator" if hole.rules.is_some() => Err("give this or `marks`, not both".to_owned()),
            _ => Ok(()),
        })?;
        if let Some(rules) = &mut hole.rules {
            if let (Some(rows), Some(columns)) = (&rows, &columns) {
                rules.most_cells = rows.end() * columns.end();
            }
            rules.rows = rows.unwrap_or(rules.rows.clone());
            rules.columns = columns.unwrap_or(rules.columns.clone());
            rules.most_cells = rules.most_cells.max(rules.smallest().cells());
        }
        Ok(hole)
    }
}

fn marks(written: &str) -> Result<Vec<u8>, String> {
    if written.is_empty() || !written.bytes().all(|mark| matches!(mark, b' '..=b'~')) {
        return Err("give one or more printable ASCII characters".to_owned());
    }
    let first_time = |&(at, mark): &(usize, u8)| !written.as_bytes()[..at].contains(&mark);
    Ok(written.bytes().enumerate().filter(first_time).map(|(_, mark)| mark).collect())
}

fn sides(value: &Value) -> Result<RangeInclusive<usize>, String> {
    let side = |value: &Value| scalar(value).ok()?.parse::<usize>().ok();
    let bounds = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => side(least).zip(side(most)),
        _ => side(value).zip(side(value)),
    };
    match bounds {
        Some((least, most)) if 1 <= least && least <= most && most <= HoleSettings::LONGEST_SIDE => Ok(least..=most),
        _ => Err(format!("give the least and the most, as in [1, 12], from 1 to {}", HoleSettings::LONGEST_SIDE)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
            let flaw = HoleSettings::read(text.as_bytes()).unwrap_err();
            assert!(flaw.line == 2 && flaw.cause.contains(cause), "{flaw:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_give_settings_or_a_line(
            saved in prop_oneof![any::<Vec<u8>>(), "((zero|rows|marks|build|signature) ?= ?[0-9\"'\\[\\], é]{0,7}\n){0,3}".prop_map(String::into_bytes)]
        ) {
            for flaw in [Settings::read(&saved).err(), HoleSettings::read(&saved).err()].into_iter().flatten() {
                prop_assert!((1..=saved.len() + 1).contains(&flaw.line));
            }
        }
    }
}
