//! A source, and all that a language needs to be told of it.

use std::path::PathBuf;
use std::sync::Arc;

use super::table::{Language, regex};
use crate::text::source::{Encoding, Source};

/// Languages word these much alike.
const WRITES_ERRORS: &str = r"(?i)err|warn|exit|quit|abort|die|message|eprint|clog|>&2";
const READS_LITERALS: &str = r"(?i)eval|json|\binput\(|readLn";

#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(crate) path: PathBuf,
    pub(crate) extension: String,
    /// Its row of the table. None for Rust, and where a `command` says it all.
    pub(crate) language: Option<Arc<Language>>,
    pub(crate) source: Source,
    pub(crate) settings: CodeSettings,
    /// The folder that relative paths in `command` and `build` start from.
    pub(crate) base: PathBuf,
}

/// What the patterns of its row tell of a source.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tendencies {
    /// What it prints may be lost if it is stopped.
    pub(crate) buffers_output: bool,
    /// Its results may differ from one process to the next.
    pub(crate) may_vary: bool,
    pub(crate) reads_arguments: bool,
    /// It may evaluate its input.
    pub(crate) reads_literals: bool,
    /// It may print on stderr on purpose.
    pub(crate) writes_errors: bool,
}

impl Code {
    pub(crate) fn tendencies(&self) -> Tendencies {
        let source = String::from_utf8_lossy(&self.source.code);
        let matches = |pattern: &str| regex(pattern).is_ok_and(|regex| regex.is_match(&source));
        let (buffers, varies, arguments) = match self.language.as_deref() {
            Some(row) => (row.buffers.as_deref(), &row.varies[..], row.arguments.as_deref()),
            // Rust holds back a line until its end.
            None => (Some("print!|stdout"), &[][..], Some(r"\bargs\(")),
        };
        Tendencies {
            buffers_output: self.settings.command.is_some() || buffers.is_some_and(matches),
            may_vary: varies.iter().any(|pattern| matches(pattern)),
            reads_arguments: arguments.is_some_and(matches),
            reads_literals: matches(READS_LITERALS),
            writes_errors: matches(WRITES_ERRORS),
        }
    }
}

/// The settings of a solution that bear on its build. Whatever is `None` is detected, or has its default.
#[derive(Clone, Debug, Default)]
pub(crate) struct CodeSettings {
    pub(crate) language: Option<String>,
    pub(crate) flags: Option<Words>,
    pub(crate) signature: Option<String>,
    pub(crate) edition: Option<u16>,
    pub(crate) overflow: Option<Overflow>,
    pub(crate) command: Option<Words>,
    pub(crate) build: Option<Words>,
    pub(crate) encoding: Option<Encoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Panic,
    Wrap,
}

/// A command as words. Quotes group words as in a shell, but no shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) Vec<String>);

impl std::fmt::Display for Words {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted = self.0.iter().map(|word| match shlex::try_quote(word) {
            Ok(quoted) if word != "{}" => quoted,
            _ => word.into(),
        });
        out.write_str(&quoted.collect::<Vec<_>>().join(" "))
    }
}
