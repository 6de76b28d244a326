//! Reading a solution and its settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use super::Settings;
use super::file::{File, Limit, extension};
use crate::lang::rust;
use crate::lang::settings::{Code, Words};
use crate::lang::table::{Language, Table};
use crate::post::PostFacts;
use crate::text::keys::Keys;
use crate::text::source::Source;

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
    /// What its post says of it, if it is from one.
    pub(crate) post: Option<Arc<PostFacts>>,
}

impl Solution {
    pub(crate) fn code(&self) -> Code {
        let Solution { path, extension, language, source, settings, base, .. } = self.clone();
        Code { path, extension, language, source, settings: settings.of_code(), base }
    }

    /// The same source in each language that it may have been meant for, and that is tried without a build.
    pub(crate) fn relatives(&self) -> impl Iterator<Item = Solution> {
        let Settings { language, command, build, .. } = &self.settings;
        let own = self.language.iter().filter(move |_| language.is_none() && command.is_none() && build.is_none());
        own.flat_map(|own| own.interpreted_fallbacks()).map(|row| Solution {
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

pub(super) struct SolutionReader<'a> {
    pub(super) table: &'a Table,
    pub(super) limit: Limit,
}

impl SolutionReader<'_> {
    pub(super) fn knows(&self, extension: &str) -> bool {
        extension == rust::EXTENSION || self.table.by_extension(extension).is_some()
    }
}

/// `a.py.toml`, which wins, and `a.toml`.
pub(super) fn settings_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    [path.with_added_extension("toml"), path.with_extension("toml")].into_iter().dedup().filter(|file| file.is_file())
}

/// Flags come before the settings files. The path `-` is stdin.
pub(super) fn read(
    path: &Path,
    trust: Trust,
    flags: &Settings,
    reader: &SolutionReader<'_>,
    warnings: &mut Vec<String>,
) -> Result<Solution> {
    let name = path.display();
    let is_stdin = path == Path::new("-");
    let saved = reader.limit.read_file(path)?;
    let mut settings = flags.clone();
    let mut files = Vec::new();
    for beside in settings_files(path).filter(|_| !is_stdin) {
        let text = reader.limit.read_file(&beside)?;
        let mut stored = Settings::read(&text).map_err(|flaw| flaw.in_file(beside.display()))?;
        if trust == Trust::Stranger && (stored.command.is_some() || stored.build.is_some()) {
            (stored.command, stored.build) = (None, None);
            let rule = "outside the course's own golf/ they come from --command and --build only";
            warnings.push(format!("{}: `command` and `build` are ignored; {rule}", beside.display()));
        }
        warnings.extend(shared_settings(path, &beside, &stored));
        settings = settings.or(stored.clone());
        files.push((beside, text, stored));
    }
    // A setting that does not suit this solution is refused where it was given.
    let refuse = |key: &str, has: fn(&Settings) -> bool, cause: &str| {
        let file = files.iter().find(|(_, _, stored)| !has(flags) && has(stored));
        let placed = file.and_then(|(file, text, _)| Some(Settings::flaw(text, key, cause)?.in_file(file.display())));
        placed.unwrap_or_else(|| anyhow!("{name}: --{key}: {cause}"))
    };
    let mut extension = extension(path);
    let language = match settings.language.as_deref() {
        Some(rust) if rust.eq_ignore_ascii_case("rust") => None,
        Some(given) => {
            Some(reader.table.named(given).map_err(|cause| refuse("language", |it| it.language.is_some(), &cause))?)
        }
        None => {
            let advice = "name its --language, or give a command, as in --command 'zig run {}'";
            ensure!(
                reader.knows(&extension) || settings.command.is_some(),
                "{name}: caddie does not know how to run it; {advice}"
            );
            reader.table.by_extension(&extension)
        }
    };
    if settings.language.is_some() {
        extension =
            language.as_ref().map_or(Some(rust::EXTENSION), |row| row.extension()).unwrap_or(&extension).to_owned();
    }
    ensure!(
        settings.build.is_none() || settings.command.is_some() || language.is_some(),
        refuse("build", |it| it.build.is_some(), "it needs a `command` beside it")
    );
    for flag in settings.flags.iter().flat_map(|flags| &flags.0) {
        let row = language.as_ref().filter(|_| settings.command.is_none());
        let none =
            || Err("Rust takes none, but has `edition` and `overflow`; with a `command`, put them in that".to_owned());
        row.map_or_else(none, |row| row.check_flag(flag))
            .map_err(|cause| refuse("flags", |it| it.flags.is_some(), &cause))?;
    }
    let from_flags = flags.command.is_some() || flags.build.is_some();
    let base = path.parent().filter(|_| !from_flags).unwrap_or(Path::new("")).to_owned();
    let page = language.as_ref().and_then(|row| row.code_page.as_ref()?.parse().ok());
    settings.encoding = settings.encoding.or(page.filter(|&page| Source::new(&saved, page).is_ok()));
    let source = Source::new(&saved, settings.encoding.unwrap_or_default()).map_err(|flaw| flaw.in_file(&name))?;
    Ok(Solution { path: path.to_owned(), extension, language, source, settings, base, post: None })
}

/// A warning, if `a.toml` says how to take one solution and stands beside sources in several.
fn shared_settings(path: &Path, file: &Path, stored: &Settings) -> Option<String> {
    let is_credit_only = Settings { author: None, source: None, ..stored.clone() } == Settings::default();
    if file != path.with_extension("toml") || is_credit_only {
        return None;
    }
    let entries =
        Path::new(".").join(path).parent()?.read_dir().ok()?.flatten().map(|entry| PathBuf::from(entry.file_name()));
    let is_source = |other: &PathBuf| {
        other.file_stem() == path.file_stem() && !matches!(extension(other).as_str(), "toml" | "md" | "")
    };
    let sources: Vec<String> = entries.filter(is_source).map(|other| other.display().to_string()).sorted().collect();
    let advice = || format!("for one alone, name it `{}.toml`", sources[0]);
    (sources.len() > 1)
        .then(|| format!("{}: it applies to {} alike; {}", file.display(), sources.join(" and "), advice()))
}

/// The solutions under a folder, each with its name.
pub(super) fn find(
    folder: &Path,
    flags: &Settings,
    reader: &SolutionReader<'_>,
    warnings: &mut Vec<String>,
) -> Vec<(String, PathBuf)> {
    let (settings, mut files): (Vec<File>, Vec<File>) =
        File::all_under(folder, warnings).into_iter().partition(|file| extension(&file.path) == "toml");
    files.retain(|file| {
        let has_settings = || flags.language.is_some() || settings_files(&file.path).next().is_some();
        let runs =
            reader.knows(&extension(&file.path)) || !file.is_document() && (flags.command.is_some() || has_settings());
        if !runs && !file.is_document() {
            warnings.push(format!(
                "{}: skipped, as its language is unknown; give it a `language` or a `command`",
                file.path.display()
            ));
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
    let whole: std::collections::HashSet<PathBuf> = files.iter().map(|file| file.relative.clone()).collect();
    let found = files.into_iter().map(name).collect();
    for stray in
        settings.iter().filter(|file| !taken.contains(&file.stem()) && !whole.contains(Path::new(&file.stem())))
    {
        warnings.push(format!("{}: skipped, as no solution beside it has that name", stray.path.display()));
    }
    found
}
