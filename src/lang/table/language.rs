//! One row of the table of languages. `README.md` says what each key means.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;

use crate::lang::habits::Habits;
use crate::sandbox::Files;

/// The files that a row may name without having them, by their paths in the project.
static BUILT_IN_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/companions.rs"));

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Language {
    pub(crate) name: String,
    /// The row that gives the keys left out here.
    pub(in crate::lang) like: Option<String>,
    pub(in crate::lang) extensions: Vec<String>,
    pub(in crate::lang) build: Vec<String>,
    pub(in crate::lang) command: Vec<String>,
    /// For a program in a command, the names under which it may be installed, the best first.
    pub(in crate::lang) programs: BTreeMap<String, Vec<String>>,
    /// Arguments that make the interpreter print its own path, to see past a version manager.
    pub(in crate::lang) locate: Vec<String>,
    pub(in crate::lang) environment: BTreeMap<String, String>,
    /// Files that are put beside the source.
    pub(in crate::lang) files: Vec<String>,
    /// Paths that its programs may read, beyond their own installation.
    pub(in crate::lang) reads: Vec<PathBuf>,
    pub(in crate::lang) flags: Vec<String>,
    /// Flags that make the source a whole program, such as a loop over the lines of its input.
    pub(in crate::lang) program_flags: Vec<String>,
    /// A source that defines this is a program, and any other a function.
    pub(in crate::lang) entry_point: Option<String>,
    /// Where there is no driver: what a source that is only a function looks like, with `*` for its middle.
    pub(in crate::lang) function_forms: Vec<String>,
    /// How it says that a library is not installed, with `*` for the name.
    pub(crate) missing_library: Vec<String>,
    /// The rows to try, in turn, for a source that does not compile or parse.
    pub(in crate::lang) fallbacks: Vec<String>,
    pub(in crate::lang) habits: Habits,
    pub(in crate::lang) driver: Option<Driver>,
    /// What the `language` setting calls it.
    #[serde(skip)]
    pub(crate) key: String,
    #[serde(skip)]
    pub(in crate::lang) fallback_rows: Vec<Arc<Language>>,
    /// The folder that relative paths start from.
    #[serde(skip)]
    pub(in crate::lang) base: PathBuf,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::lang) struct Driver {
    pub(in crate::lang) file: String,
    /// Commands that compile the driver alone.
    pub(in crate::lang) prepare: Vec<Vec<String>>,
    pub(in crate::lang) build: Vec<String>,
    pub(in crate::lang) command: Vec<String>,
    /// Whether it runs whole programs too.
    pub(in crate::lang) warm: bool,
}

impl Language {
    pub(crate) fn interpreted_fallbacks(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.fallback_rows.iter().filter(|row| row.build.is_empty())
    }

    pub(crate) fn extension(&self) -> Option<&str> {
        self.extensions.first().map(String::as_str)
    }

    pub(crate) fn check_flag(&self, flag: &str) -> Result<(), String> {
        self.unbundle(flag).map(drop).ok_or_else(|| {
            let listed = self.program_flags.iter().chain(&self.flags).join(" ");
            let listed = if listed.is_empty() { "none" } else { &listed };
            format!("`{flag}` is not a flag that {} may be given; it takes {listed}", self.name)
        })
    }

    pub(in crate::lang) fn is_program_flag(&self, flag: &str) -> bool {
        self.unbundle(flag).into_iter().flatten().any(|listed| self.program_flags.contains(listed))
    }

    /// The listed flags that a word stands for. Those of one letter or of digits may be bundled, as in `-p0777`.
    fn unbundle(&self, word: &str) -> Option<Vec<&String>> {
        let listed = || self.program_flags.iter().chain(&self.flags);
        if let Some(whole) = listed().find(|listed| matches(listed, word)) {
            return Some(vec![whole]);
        }
        let is_short = |flag: &str| flag.len() == 1 || flag.starts_with(|first: char| first.is_ascii_digit());
        let (mut rest, mut found) = (word.strip_prefix('-').filter(|rest| !rest.is_empty())?, Vec::new());
        while !rest.is_empty() {
            let parts = listed().filter_map(|flag| Some((flag, flag.strip_prefix('-').filter(|part| is_short(part))?)));
            let (flag, part) = parts.filter(|(_, part)| rest.starts_with(part)).max_by_key(|(_, part)| part.len())?;
            found.push(flag);
            rest = &rest[part.len()..];
        }
        // Repeats could spell anything to a flag that takes the rest of its word.
        found.iter().all_unique().then_some(found)
    }

    /// The driver, and the rest of what is put beside the source.
    pub(in crate::lang) fn companions(&self) -> Result<Files> {
        let (mut named, mut brought) = (Files::new(), Files::new());
        for file in self.driver.iter().map(|driver| &driver.file).chain(&self.files) {
            let path = self.base.join(file);
            let built_in = BUILT_IN_FILES.iter().find(|(known, _)| Path::new(known).ends_with(file));
            if let Some((known, code)) = built_in.filter(|_| self.base.as_os_str().is_empty() || !path.is_file()) {
                named.push(beside(file, code));
                brought.extend(parts_of(Path::new(known)));
            } else {
                let code = std::fs::read(&path).with_context(|| format!("{}: cannot read it", path.display()))?;
                named.push(beside(file, &code));
            }
        }
        Ok(named.into_iter().chain(brought).unique_by(|(name, _)| name.clone()).collect())
    }
}

/// A built-in file that has a folder of its own comes with the rest of that folder.
fn parts_of(file: &Path) -> impl Iterator<Item = (String, Vec<u8>)> {
    let folder = file.parent().filter(|folder| !folder.ends_with("drivers"));
    BUILT_IN_FILES.iter().filter_map(move |(part, code)| {
        Some((Path::new(part).strip_prefix(folder?).ok()?.to_str()?.to_owned(), code.to_vec()))
    })
}

fn beside(file: &str, code: &[u8]) -> (String, Vec<u8>) {
    (file.rsplit('/').next().unwrap_or(file).to_owned(), code.to_vec())
}

/// A final `*` stands for names with commas between them.
fn matches(listed: &str, word: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    match listed.strip_suffix('*') {
        Some(start) => word.strip_prefix(start).is_some_and(|names| names.split(',').all(is_name)),
        None => listed == word,
    }
}
