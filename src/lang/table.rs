//! The table of languages: `languages.toml`, and a course's own rows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::builds::Habits;
use crate::text::{Flaw, keys};

/// The drivers that a row may name.
const DRIVERS: &[(&str, &str)] = &[
    ("python.py", include_str!("drivers/python.py")),
    ("javascript.js", include_str!("drivers/javascript.js")),
    ("ruby.rb", include_str!("drivers/ruby.rb")),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Language {
    pub(crate) name: String,
    extensions: Vec<String>,
    pub(super) build: Vec<String>,
    pub(super) command: Vec<String>,
    /// Arguments that make the interpreter print its own path, to see past a version manager.
    pub(super) locate: Vec<String>,
    pub(super) environment: BTreeMap<String, String>,
    flags: Vec<String>,
    /// A source that defines this is a program, and any other a function.
    pub(super) entry_point: Option<String>,
    pub(super) habits: Habits,
    pub(super) driver: Option<Driver>,
    /// The folder that relative paths start from.
    #[serde(skip)]
    pub(super) base: PathBuf,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Driver {
    pub(super) file: String,
    /// Compiles the driver alone.
    pub(super) prepare: Vec<String>,
    pub(super) build: Vec<String>,
    pub(super) command: Vec<String>,
    /// Whether it runs whole programs too.
    pub(super) warm: bool,
}

impl Language {
    pub(crate) fn extension(&self) -> Option<&str> {
        self.extensions.first().map(String::as_str)
    }

    /// Single letters may be bundled, as in `-nl`.
    pub(crate) fn check_flag(&self, flag: &str) -> Result<(), String> {
        let is_listed = |flag: &str| self.flags.iter().any(|listed| listed == flag);
        let letters = flag.strip_prefix('-').filter(|letters| !letters.is_empty());
        if is_listed(flag)
            || letters.is_some_and(|letters| letters.chars().all(|letter| is_listed(&format!("-{letter}"))))
        {
            return Ok(());
        }
        let listed = if self.flags.is_empty() { "none".to_owned() } else { self.flags.join(" ") };
        Err(format!("`{flag}` is not a flag that {} may be given; it takes {listed}", self.name))
    }

    /// The driver's name and code.
    pub(super) fn driver_file(&self) -> anyhow::Result<Option<(String, Vec<u8>)>> {
        let Some(Driver { file, .. }) = &self.driver else { return Ok(None) };
        let code = match DRIVERS.iter().find(|(name, _)| name == file) {
            Some((_, code)) => code.as_bytes().to_vec(),
            None => std::fs::read(self.base.join(file))?,
        };
        Ok(Some((Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned(), code)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table(Vec<(String, Arc<Language>)>);

pub(crate) static BUILT_IN: LazyLock<Table> = LazyLock::new(|| {
    Table(Vec::new()).with(include_bytes!("languages.toml"), Path::new("")).expect("any test finds a fault in it")
});

impl Table {
    /// These rows, after those of a file in `folder`.
    pub(crate) fn with(&self, saved: &[u8], folder: &Path) -> Result<Table, Flaw> {
        let rows: BTreeMap<String, Language> = keys::toml(saved)?;
        let row = |(key, row): (String, Language)| (key, Arc::new(Language { base: folder.to_owned(), ..row }));
        Ok(Table(rows.into_iter().map(row).chain(self.0.iter().cloned()).collect()))
    }

    pub(crate) fn by_extension(&self, extension: &str) -> Option<Arc<Language>> {
        self.rows().find(|row| row.extensions.iter().any(|known| known == extension)).cloned()
    }

    pub(crate) fn named(&self, name: &str) -> Result<Arc<Language>, String> {
        let found = self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, row)| row.clone());
        let names = || Vec::from_iter(self.0.iter().map(|(key, _)| key.as_str())).join(", ");
        found.ok_or_else(|| format!("there is no language `{name}`; the languages are rust, {}", names()))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.iter().map(|(_, row)| row)
    }
}
