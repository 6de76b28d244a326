//! What is unusual about how a solution was taken. A post words some of it otherwise than a verdict does.

use std::fmt;

use crate::text::pages::CodePage;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    /// A function's type, as code.
    Type(String),
    /// What a `_` for its result stands for, as code.
    Returns(String),
    /// The related language that it was read as.
    Language(String),
    /// A flag that caddie added.
    AddedFlag(String),
    GivenFlags(String),
    CodePage(&'static str),
    Words(String),
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Type(words) | Note::Words(words) => out.write_str(words),
            Note::Returns(kind) => write!(out, "returns `{kind}`"),
            Note::Language(name) => write!(out, "as {name}"),
            Note::AddedFlag(flag) => write!(out, "with {flag}"),
            Note::GivenFlags(flags) => write!(out, "flags {flags}"),
            Note::CodePage(page) if CodePage::of(page).is_some() => write!(out, "in {page}'s code page"),
            Note::CodePage(page) => write!(out, "in {page}"),
        }
    }
}
