//! One row of the table of languages. `src/manual/languages.md` says what each key means.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;

use super::harness::HarnessFormats;
use super::{Template, check_patterns, regex};
use crate::lang::habits::Habits;
use crate::sandbox::Files;
use crate::text::pattern;

/// The files that a row may name without having them, by their paths in the project.
static BUILT_IN_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/companions.rs"));

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Language {
    pub(crate) name: String,
    /// The row that gives the keys left out here.
    pub(in crate::lang) like: Option<String>,
    pub(in crate::lang) extensions: Vec<String>,
    /// What else posts and links call it.
    pub(super) headings: Vec<String>,
    /// Words that a heading may add without meaning anything that is not run here.
    pub(super) dialects: Vec<String>,
    /// Arguments that make its program print its version.
    pub(super) version: Vec<String>,
    /// The oldest version whose answers still run.
    pub(super) since: Option<String>,
    /// Regular expressions for errors that another version or compiler would not give.
    pub(super) version_errors: Vec<String>,
    /// Why the failure of a post in it proves nothing.
    pub(super) doubt: Option<String>,
    pub(super) install: Option<String>,
    /// The `encoding` that its sources are counted in. They are run as UTF-8.
    pub(crate) code_page: Option<String>,
    pub(in crate::lang) build: Vec<String>,
    pub(in crate::lang) command: Vec<String>,
    /// For a program in a command, the names under which it may be installed, the best first.
    pub(in crate::lang) programs: BTreeMap<String, Vec<String>>,
    /// Arguments that make the interpreter print its own path, to see past a version manager.
    pub(in crate::lang) locate: Vec<String>,
    pub(in crate::lang) environment: BTreeMap<String, String>,
    /// Whether its answers count on an empty folder, as a shell's `*` does.
    pub(super) hides_source: bool,
    /// Files that are put beside the source.
    pub(in crate::lang) files: Vec<String>,
    /// Paths that its programs may read, beyond their own installation.
    pub(in crate::lang) reads: Vec<PathBuf>,
    pub(in crate::lang) flags: Vec<String>,
    /// Flags that make the source a whole program, such as a loop over the lines of its input.
    pub(in crate::lang) program_flags: Vec<String>,
    /// Further flags, as regular expressions, and in the words of a message.
    pub(super) flag_patterns: Vec<String>,
    pub(super) flag_patterns_mean: Option<String>,
    /// Flags of one letter which only say that code follows.
    pub(super) code_flags: Vec<String>,
    /// Flags to try, in turn, for a program that prints nothing without them.
    pub(super) silent_flags: Vec<String>,
    /// A source that defines this is a program, and any other a function.
    pub(in crate::lang) entry_point: Option<String>,
    /// What a function that caddie cannot call looks like, with `*` for its middle.
    pub(in crate::lang) function_forms: Vec<String>,
    /// How it says that a library is not installed, with `*` for the name.
    pub(crate) missing_library: Vec<String>,
    /// For a library whose values a function may take, the pattern of an error that it gives without them.
    pub(super) library_errors: BTreeMap<String, String>,
    /// How its interpreter says that a source does not parse.
    pub(super) parse_errors: Vec<String>,
    /// The rows to try, in turn, for a source that does not compile or parse.
    pub(in crate::lang) fallbacks: Vec<String>,
    /// Seconds added to each run, for what is not the answer's own work.
    pub(super) slack: u8,
    /// Whether its runtime starts threads of its own, and would hang if their stacks counted as memory.
    pub(super) threads: bool,
    pub(in crate::lang) habits: Habits,
    pub(in crate::lang) driver: Option<Driver>,
    pub(in crate::lang) template: Option<Template>,
    pub(super) harness: HarnessFormats,
    pub(in crate::lang) trivial: Trivial,
    /// Regular expressions for what may make a result depend on the process's `{seed}`.
    pub(in crate::lang) varies: Vec<String>,
    /// A regular expression for a source that reads its command line.
    pub(in crate::lang) arguments: Option<String>,
    /// A regular expression for a source whose output waits in a buffer.
    pub(in crate::lang) buffers: Option<String>,
    #[serde(skip)]
    pub(super) installed: OnceLock<Option<Vec<u32>>>,
    /// What the `language` setting calls it.
    #[serde(skip)]
    pub(crate) key: String,
    #[serde(skip)]
    pub(crate) fallback_rows: Vec<Arc<Language>>,
    /// The folder that relative paths start from.
    #[serde(skip)]
    pub(in crate::lang) base: PathBuf,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(in crate::lang) struct Driver {
    pub(in crate::lang) file: String,
    /// Commands that compile the driver alone.
    pub(in crate::lang) prepare: Vec<Vec<String>>,
    pub(in crate::lang) build: Vec<String>,
    pub(in crate::lang) command: Vec<String>,
    /// Whether it runs whole programs too, and whether it does nothing else.
    pub(in crate::lang) warm: bool,
    pub(in crate::lang) only_programs: bool,
}

/// Right sources, whose failure shows that the machine is at fault. An empty one is not tried.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::lang) struct Trivial {
    /// It prints 1.
    pub(in crate::lang) program: String,
    /// It gives back its one integer argument.
    pub(in crate::lang) function: String,
}

impl Language {
    /// Its files are there, and its patterns can be read.
    pub(super) fn check_parts(&self) -> Result<(), String> {
        let template = self.template.iter().try_for_each(|template| self.file(&template.file).map(drop));
        template.and_then(|()| self.companions()).map_err(|error| format!("{error:#}"))?;
        check_patterns([&self.flag_patterns, &self.varies, &self.version_errors].into_iter().flatten())?;
        check_patterns(self.buffers.iter().chain(&self.arguments).chain(self.library_errors.values()))?;
        self.harness.check()?;
        self.template.iter().try_for_each(|template| template.check())
    }

    /// The names under which a program may be installed, the best first.
    pub(super) fn names_of<'a>(&'a self, program: &'a str) -> Vec<&'a str> {
        let listed = self.programs.get(program).filter(|names| !names.is_empty());
        listed.map_or(vec![program], |names| names.iter().map(String::as_str).collect())
    }

    pub(super) fn calling_driver(&self) -> Option<&Driver> {
        self.driver.as_ref().filter(|driver| !driver.only_programs)
    }

    pub(crate) fn interpreted_fallbacks(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.fallback_rows.iter().filter(|row| row.build.is_empty())
    }

    pub(crate) fn extension(&self) -> Option<&str> {
        self.extensions.first().map(String::as_str)
    }

    pub(super) fn source_name(&self, extension: &str) -> String {
        format!("{}main.{extension}", if self.hides_source { "." } else { "" })
    }

    pub(crate) fn check_flag(&self, flag: &str) -> Result<(), String> {
        self.unbundle(flag).map(drop).ok_or_else(|| {
            let patterns = self.flag_patterns.iter().map(|pattern| format!("/{pattern}/")).join(" ");
            let listed = self.program_flags.iter().chain(&self.flags).join(" ");
            let parts = [&listed, self.flag_patterns_mean.as_ref().unwrap_or(&patterns)];
            let listed = parts.into_iter().filter(|part| !part.is_empty()).join(", and also ");
            let listed = if listed.is_empty() { "none" } else { &listed };
            format!("`{flag}` is not a flag that {} may be given; it takes {listed}", self.name)
        })
    }

    /// Flags as a post writes them, as they are run: without a shell's quotes, and each joined to its value.
    pub(crate) fn posted_flags(&self, written: &[String]) -> Vec<String> {
        let takes = |flag: &str| self.unbundle(flag).is_some();
        // `shlex` would also take the backslash out of `-F\t`.
        let unquoted =
            written.iter().map(|word| pattern!(r#"'([^']*)'|"([^"]*)""#).replace_all(word, "$1$2").into_owned());
        let joined = unquoted.coalesce(|flag, value| match format!("{flag}{value}") {
            whole if !takes(&value) && takes(&whole) => Ok(whole),
            _ => Err((flag, value)),
        });
        joined.filter_map(|flag| self.for_a_file(&flag).map(str::to_owned)).collect()
    }

    /// What is left of a flag when the code is in a file: `-p` of `-pe`, and nothing of `-e`.
    fn for_a_file<'a>(&self, flag: &'a str) -> Option<&'a str> {
        if self.unbundle(flag).is_some() {
            return Some(flag);
        }
        match self.code_flags.iter().find_map(|code_flag| flag.strip_suffix(code_flag.strip_prefix('-')?)) {
            Some("-") => None,
            Some(rest) if self.unbundle(rest).is_some() => Some(rest),
            _ => Some(flag),
        }
    }

    pub(in crate::lang) fn is_program_flag(&self, flag: &str) -> bool {
        self.unbundle(flag).into_iter().flatten().any(|listed| self.program_flags.contains(listed))
    }

    /// The listed flags that a word stands for. Those of one letter or of digits may be bundled, as in `-p0777`.
    fn unbundle(&self, word: &str) -> Option<Vec<&String>> {
        let listed = || self.program_flags.iter().chain(&self.flags);
        let pattern_for = |word: &str| {
            let fits = |pattern: &&String| regex(&format!("^(?:{pattern})$")).is_ok_and(|regex| regex.is_match(word));
            self.flag_patterns.iter().find(fits)
        };
        if let Some(whole) = listed().find(|listed| matches(listed, word)).or_else(|| pattern_for(word)) {
            return Some(vec![whole]);
        }
        let is_short = |flag: &str| flag.len() == 1 || flag.starts_with(|first: char| first.is_ascii_digit());
        let (mut rest, mut found) = (word.strip_prefix('-').filter(|rest| !rest.is_empty())?, Vec::new());
        while !rest.is_empty() && pattern_for(&format!("-{rest}")).is_none() {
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
        let names = || self.driver.iter().map(|driver| &driver.file).chain(&self.files);
        let named: Files = names().map(|name| self.file(name)).try_collect()?;
        let brought = names().filter_map(|name| self.built_in(name)).flat_map(|(path, _)| parts_of(Path::new(path)));
        Ok(named.into_iter().chain(brought).unique_by(|(name, _)| name.clone()).collect())
    }

    pub(super) fn file(&self, name: &str) -> Result<(String, Vec<u8>)> {
        let path = self.base.join(name);
        let code = match self.built_in(name) {
            Some((_, code)) => code.to_vec(),
            None => std::fs::read(&path).with_context(|| format!("{}: cannot read it", path.display()))?,
        };
        Ok((name.rsplit('/').next().unwrap_or(name).to_owned(), code))
    }

    /// Unless the user has a file of that name.
    fn built_in(&self, name: &str) -> Option<&'static (&'static str, &'static [u8])> {
        let is_users = !self.base.as_os_str().is_empty() && self.base.join(name).is_file();
        BUILT_IN_FILES.iter().find(|(path, _)| !is_users && Path::new(path).ends_with(name))
    }
}

/// A built-in file that has a folder of its own comes with the rest of that folder.
fn parts_of(file: &Path) -> impl Iterator<Item = (String, Vec<u8>)> {
    let folder = file.parent().filter(|folder| !folder.ends_with("drivers"));
    BUILT_IN_FILES.iter().filter_map(move |(part, code)| {
        Some((Path::new(part).strip_prefix(folder?).ok()?.to_str()?.to_owned(), code.to_vec()))
    })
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
