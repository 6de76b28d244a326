//! Reading a solution and its settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::file::{File, Sizes, extension};
use crate::lang::{Settings, Solution, rust, table};
use crate::text::keys::Keys;
use crate::text::source::Source;

/// Whose a settings file is. A stranger's may not name programs to run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Course,
    Stranger,
}

/// A solution that was found, whether or not it could be read.
pub(crate) struct Listed {
    /// Its name in a trial.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) solution: Result<Solution, String>,
}

impl Listed {
    /// Changes when the solution is saved, or its settings are.
    pub(crate) fn stamp(&self) -> String {
        let saved = self.path.metadata().and_then(|facts| facts.modified()).ok();
        digest(format!("{:?}", (saved, &self.solution)))
    }
}

pub(super) fn digest(value: impl std::hash::Hash) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value).to_string()
}

/// Flags come before the settings file.
pub(super) fn read(
    path: &Path,
    trust: Trust,
    flags: &Settings,
    sizes: Sizes,
    warnings: &mut Vec<String>,
) -> Result<Solution> {
    let saved = sizes.source.read_file(path)?;
    let beside = path.with_extension("toml");
    let mut stored = Settings::default();
    if beside.is_file() {
        stored = Settings::read(&sizes.source.read_file(&beside)?).map_err(|flaw| flaw.in_file(beside.display()))?;
    }
    if trust == Trust::Stranger && (stored.command.is_some() || stored.build.is_some()) {
        (stored.command, stored.build) = (None, None);
        let rule = "outside the course's own golf/ they come from --command and --build only";
        warnings.push(format!("{}: `command` and `build` are ignored; {rule}", beside.display()));
    }
    let from_flags = flags.command.is_some() || flags.build.is_some();
    let base = path.parent().filter(|_| !from_flags).unwrap_or(Path::new("")).to_owned();
    let settings = flags.clone().or(stored);
    let extension = extension(path);
    if settings.command.is_none() {
        if !is_known(&extension) {
            bail!("{}: caddie does not know how to run it; give a command, as in --command 'lua {{}}'", path.display());
        }
        ensure!(
            settings.build.is_none() || extension != rust::EXTENSION,
            "{}: `build` needs a `command` beside it",
            path.display()
        );
    }
    let source =
        Source::new(&saved, settings.encoding.unwrap_or_default()).map_err(|flaw| flaw.in_file(path.display()))?;
    Ok(Solution { path: path.to_owned(), extension, source, settings, base })
}

fn is_known(extension: &str) -> bool {
    extension == rust::EXTENSION || table::by_extension(extension).is_some()
}

/// The solutions under a folder, each with its name.
pub(super) fn find(folder: &Path, flags: &Settings, warnings: &mut Vec<String>) -> Vec<(String, PathBuf)> {
    let (settings, mut files): (Vec<File>, Vec<File>) =
        File::all_under(folder, warnings).into_iter().partition(|file| extension(&file.path) == "toml");
    files.retain(|file| {
        let has_settings = || file.path.with_extension("toml").is_file();
        let runs =
            is_known(&extension(&file.path)) || !file.is_document() && (flags.command.is_some() || has_settings());
        if !runs && !file.is_document() {
            warnings.push(format!("{}: skipped, as its language is unknown; give it a `command`", file.path.display()));
        }
        runs
    });
    // Of `a.py` and `a.rs`, the Rust one is plain `a`. `reference` names trials of its own.
    files.sort_by_key(|file| (file.stem(), extension(&file.path) != rust::EXTENSION));
    let mut taken = std::collections::HashSet::from(["reference".to_owned()]);
    let name = |file: File| {
        let name = if taken.insert(file.stem()) { file.stem() } else { file.relative.to_string_lossy().into_owned() };
        (name, file.path)
    };
    let found = files.into_iter().map(name).collect();
    for stray in settings.iter().filter(|file| !taken.contains(&file.stem())) {
        warnings.push(format!("{}: skipped, as no solution beside it has that name", stray.path.display()));
    }
    found
}
