//! Harnesses: the code around an answer that runs it on the cases, with no help from caddie.
//!
//! A row's `harness` is a set of formats. Several harnesses may fit, and the judge keeps the first that works.

mod author;
mod calls;
mod script;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Captures;
use serde::Deserialize;

use super::{Language, check_patterns, template};
use crate::lang::Code;
use crate::lang::drivers::protocol::Entry;
use crate::text::pattern;
pub(crate) use calls::{Example, Place};

type Formats = BTreeMap<String, String>;

/// The keys that are empty unless a row gives them.
const OPTIONAL: &str = "options command remote frame rerun unnamed named aside say show trap room";
static DEFAULTS: LazyLock<Formats> = LazyLock::new(|| {
    let given: Formats = toml::from_str(include_str!("defaults.toml")).expect("any post finds a fault in it");
    OPTIONAL.split(' ').map(|key| (key.to_owned(), String::new())).chain(given).collect()
});
static RUST: LazyLock<Language> =
    LazyLock::new(|| toml::from_str(include_str!("rust.toml")).expect("any post finds a fault in it"));

/// `caddie help harnesses` says what each key means.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(in crate::lang) struct HarnessFormats {
    ways: Vec<Formats>,
    tries: Vec<Formats>,
    typed: Vec<[String; 2]>,
    #[serde(flatten)]
    formats: Formats,
}

/// The whole program is the header, the code and the footer, each on its own lines.
#[derive(Clone, Default)]
pub(crate) struct Harness {
    pub(crate) header: String,
    pub(crate) code: Vec<u8>,
    pub(crate) footer: String,
    /// For the interpreter or the compiler.
    pub(crate) options: Vec<String>,
    /// Shell scripts that start it once for each case: on any machine, and on Attempt This Online.
    pub(crate) scripts: Option<[String; 2]>,
    /// Its language's name on that site.
    pub(crate) site: Option<String>,
}

/// An answer as it has passed, with the settings that were found for it.
pub(crate) struct Subject<'a> {
    pub(crate) code: &'a Code,
    /// None for a program.
    pub(crate) entry: Option<&'a Entry>,
    /// What a format's `when` looks at, such as `unnamed f(a)->a with tuples => [int]`.
    pub(crate) description: String,
    pub(crate) place: Place,
    pub(crate) examples: &'a [Example],
}

/// What is no placeholder, or has no value, stays as it is.
fn fill(format: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let filled = |found: &Captures<'_>| value(&found[1]).unwrap_or(found[0].to_owned());
    pattern!(r"\{(\w*)\}").replace_all(format, filled).into_owned()
}

impl HarnessFormats {
    pub(super) fn check(&self) -> Result<(), String> {
        let mut all = self.ways.iter().chain(&self.tries).chain([&self.formats]).flatten();
        check_patterns(self.typed.iter().map(|[pattern, _]| pattern))?;
        all.try_for_each(|(key, format)| match key.as_str() {
            "when" | "source" | "unnamed" | "outside" => check_patterns([format]),
            _ if DEFAULTS.contains_key(key) => Ok(()),
            _ => template::check_literal(key)
                .map_err(|why| format!("{why}; and a harness has {}", DEFAULTS.keys().join(", "))),
        })
    }
}

impl Harness {
    pub(crate) fn program(&self) -> Vec<u8> {
        let parts = [self.header.as_bytes(), &self.code, self.footer.as_bytes()];
        bstr::join("\n", parts.into_iter().filter(|part| !part.is_empty()))
    }
}

impl Subject<'_> {
    /// The harnesses in the answer's own language, the plainest first. Then what serves if none of them works: for a
    /// program a shell script, and for a function the code alone.
    pub(crate) fn harnesses(&self) -> (Vec<Harness>, Harness) {
        let author = author::Author::new(self);
        (author.candidates(), author.last_resort())
    }

    fn has_input(&self) -> bool {
        self.examples.iter().any(|it| !it.request.input.is_empty() || !it.request.arguments.is_empty())
    }
}
