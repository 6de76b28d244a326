//! A solution, and what `<name>.toml` or the flags say of how to take it.

use std::path::PathBuf;
use std::sync::Arc;

use toml::Value;

use super::table::Language;
use crate::input::grid::rules::Zero;
use crate::text::keys::{keys, one_of, parsed, prose, scalar, truth};
use crate::text::source::{Encoding, Source};

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) path: PathBuf,
    pub(crate) extension: String,
    /// Its row of the table. None for Rust, and where a `command` says it all.
    pub(crate) language: Option<Arc<Language>>,
    pub(crate) source: Source,
    pub(crate) settings: Settings,
    /// The folder that relative paths in `command` and `build` start from.
    pub(crate) base: PathBuf,
}

impl Solution {
    /// The same source in each language that it may have been meant for, and that is tried without a build.
    pub(crate) fn relatives(&self) -> impl Iterator<Item = Solution> {
        let Settings { language, command, build, .. } = &self.settings;
        let own = self.language.iter().filter(move |_| language.is_none() && command.is_none() && build.is_none());
        own.flat_map(|own| &own.fallback_rows).filter(|row| row.build.is_empty()).map(|row| Solution {
            language: Some(row.clone()),
            settings: Settings { language: Some(row.key.clone()), ..self.settings.clone() },
            ..self.clone()
        })
    }

    /// For a leaderboard. Where the table does not know it, it is the program that builds or runs it.
    pub(crate) fn language_name(&self) -> String {
        match (&self.language, self.settings.build.as_ref().or(self.settings.command.as_ref())) {
            (Some(row), _) => row.name.clone(),
            (None, Some(Words(words))) if self.extension != "rs" => {
                words[0].rsplit('/').next().unwrap_or_default().to_owned()
            }
            _ => "Rust".to_owned(),
        }
    }
}

keys! {
    /// Whatever is `None` is detected, or has its default.
    Settings {
        "Settings" {
            /// A row of the table of languages, such as python2 [default: by extension]
            language: String = "NAME", prose;
            /// Flags for the interpreter or compiler, such as -p
            flags: Words = "WORDS", Words::read_flags;
            /// How it is called, such as 'f(b)(a)', or in Rust 'fn(&str)->usize' [default: detected]
            signature: String = "TYPE", signature;
            /// How minesweeper's zero is spelled: ., 0 or space [default: detected]
            zero: Zero = "MARK", |value| one_of(value, &ZEROS, "`.`, `0` or `space`");
            /// The Rust edition [default: the newest that compiles]
            edition: u16 = "YEAR", |value| one_of(value, &EDITIONS, "2015, 2018, 2021 or 2024");
            /// panic or wrap [default: panic, unless the source needs wrap]
            overflow: Overflow = "HOW", |value| one_of(value, &OVERFLOWS, "`panic` or `wrap`");
            /// How to run another language, such as 'ruby {}' [default: by extension]
            command: Words = "WORDS", Words::read;
            /// How to compile it first, such as 'cc {} -o main'
            build: Words = "WORDS", Words::read;
            /// A one-byte code page to score in [default: UTF-8]
            encoding: Encoding = "PAGE", parsed;
            /// Whether the input's last row ends with a newline [default: true]
            final_newline: bool = "BOOL", truth;
        }
        "Leaderboard" {
            /// Who wrote it
            author: String = "NAME", prose;
            /// Where it is from
            source: String = "URL", prose;
        }
    }
}

/// A Rust type must be one of those listed. Any other pin only picks among readings, and so carries no code.
fn signature(value: &Value) -> Result<Option<String>, String> {
    let written = scalar(value)?;
    if is_rust_type(&written) {
        super::rust::check_signature(&written).map(|()| Some(written))
    } else {
        Ok(Some(written))
    }
}

pub(crate) fn is_rust_type(signature: &str) -> bool {
    signature.trim_start().starts_with("fn")
}

const ZEROS: [(&str, Zero); 5] =
    [(".", Zero::Dot), ("dot", Zero::Dot), ("0", Zero::Digit), (" ", Zero::Space), ("space", Zero::Space)];
/// Newest first: the order in which they are tried.
pub(crate) const EDITIONS: [(&str, u16); 4] = [("2024", 2024), ("2021", 2021), ("2018", 2018), ("2015", 2015)];
const OVERFLOWS: [(&str, Overflow); 2] = [("panic", Overflow::Panic), ("wrap", Overflow::Wrap)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Panic,
    Wrap,
}

/// A command as words. Quotes group words as in a shell, but no shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) Vec<String>);

impl Words {
    fn read_flags(value: &Value) -> Result<Option<Words>, String> {
        if value.as_str() == Some("") || value.as_array().is_some_and(Vec::is_empty) {
            Ok(None)
        } else {
            Words::read(value)
        }
    }

    fn read(value: &Value) -> Result<Option<Words>, String> {
        let words = match value {
            Value::Array(words) => words.iter().map(scalar).collect::<Result<_, _>>()?,
            _ => shlex::split(&scalar(value)?).ok_or("a quote is never closed")?,
        };
        if words.is_empty() {
            Err("it is empty; give a program, as in `ruby {}`".to_owned())
        } else {
            Ok(Some(Words(words)))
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
