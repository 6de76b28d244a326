//! Finding holes, cases and solutions, on disk or embedded. It runs nothing.

mod board_guess;
mod case_file;
mod cases;
mod file;
mod given;
mod hole;
pub(crate) mod import;
pub(crate) mod kept;
pub(crate) mod open;
pub(crate) mod posts;
pub(crate) mod select;
pub(crate) mod settings;
mod solution;
mod solution_settings;
pub(crate) mod typed_file;
mod walk;
pub(crate) mod write;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

pub(crate) use cases::Case;
use file::File;
pub(crate) use file::{Limit, Sizes, name_of};
pub(crate) use hole::{Hole, Inputs, ReferenceSource, TestsReading};
use solution::Trust;
pub(crate) use solution::{Listed, Solution};
pub(crate) use solution_settings::Settings;

use crate::lang::rust;
use crate::lang::table::{BUILT_IN, Language, Table};
use crate::puzzles::{self, PUZZLES};
use crate::text::suggestion;

/// `cases/` and `golf/` as they were when caddie was built.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// A course's own languages, in `golf/`.
const LANGUAGES: &str = "languages.toml";

pub(crate) struct Course {
    /// None for the built-in holes.
    root: Option<PathBuf>,
    pub(crate) sizes: Sizes,
    /// The built-in languages, and its own.
    table: Table,
}

impl Course {
    /// The course that is named, or the nearest at or above the working folder, or the built-in one.
    pub(crate) fn find(named: Option<&Path>, sizes: Sizes) -> Result<Course> {
        let root = if let Some(root) = named {
            let lack = "not a course, as it has no `cases` folder; `caddie init` writes one";
            ensure!(root.join("cases").is_dir(), "{}: {lack}", root.display());
            Some(root.to_owned())
        } else {
            let here = std::env::current_dir().context("cannot tell the working folder")?;
            here.ancestors().position(is_course).map(|levels| std::iter::repeat_n("..", levels).collect())
        };
        let table = match root.as_ref().map(|root| root.join("golf").join(LANGUAGES)).filter(|path| path.is_file()) {
            Some(path) => BUILT_IN
                .with(&sizes.source.read_file(&path)?, path.parent().unwrap_or(&path))
                .map_err(|flaw| flaw.in_file(path.display()))?,
            None => BUILT_IN.clone(),
        };
        Ok(Course { root, sizes, table })
    }

    /// The course's folder, for a command that must write to it.
    pub(crate) fn root(&self) -> Result<&Path> {
        self.root.as_deref().context("there is no course here to save in; run `caddie init`, or name one with --course")
    }

    pub(crate) fn hole_names(&self) -> BTreeSet<String> {
        match &self.root {
            Some(root) => folders(&root.join("cases")).chain(folders(&root.join("golf"))).collect(),
            None => PUZZLES.iter().map(|puzzle| puzzle.name.to_owned()).collect(),
        }
    }

    /// Where a folder is within a part of the course, if it is.
    fn below(&self, part: &str, folder: &Path) -> Option<PathBuf> {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        Some(real(folder)?.strip_prefix(real(&self.root.as_ref()?.join(part))?).ok()?.to_owned())
    }

    /// The name, if it is that of a hole.
    fn known(&self, name: &str) -> Result<String> {
        let name = name.trim_end_matches('/');
        let mut names = self.hole_names();
        names.extend(PUZZLES.iter().map(|puzzle| puzzle.name.to_owned()));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        ensure!(names.contains(&name), "there is no hole `{name}`; {}", suggestion(name, &names));
        Ok(name.to_owned())
    }

    /// A hole's folder under `cases` or `golf`, in this course or else in the working folder.
    fn folder(&self, part: &str, hole: &str) -> PathBuf {
        self.root.clone().unwrap_or_default().join(part).join(hole)
    }

    /// This is the one place that tells disk from embedded.
    fn files_under(&self, folder: &Path, warnings: &mut Vec<String>) -> Vec<File> {
        if self.root.is_some() { File::all_under(folder, warnings) } else { File::embedded_under(folder) }
    }

    /// The row of that name. Rust has none.
    fn language(&self, name: &str) -> Result<Option<Arc<Language>>, String> {
        if name.eq_ignore_ascii_case("rust") { Ok(None) } else { self.table.named(name).map(Some) }
    }

    fn knows(&self, extension: &str) -> bool {
        extension == rust::EXTENSION || self.table.by_extension(extension).is_some()
    }

    /// For code that caddie writes itself: a solution in a language, with no source yet.
    pub(crate) fn blank_solution(&self, stem: &str, language: &str) -> Option<Solution> {
        let language = self.language(language).ok()?;
        let extension = language.as_ref().and_then(|row| row.extension()).unwrap_or(rust::EXTENSION).to_owned();
        Some(Solution { path: Path::new(stem).with_extension(&extension), extension, language, ..Solution::default() })
    }

    fn trust(&self, solution: &Path) -> Trust {
        let folder = solution.parent().unwrap_or(solution);
        self.below("golf", folder).map_or(Trust::Stranger, |_| Trust::Course)
    }
}

/// Git keeps no empty folder, so `golf/` may be missing if `cases/` is clearly ours.
fn is_course(folder: &Path) -> bool {
    let cases = folder.join("cases");
    let is_hole = |name: String| {
        let is_ours = |file: fs::DirEntry| {
            file.file_name() == "hole.toml" || file.path().extension().is_some_and(|ending| ending == "case")
        };
        puzzles::named(&name).is_some() || fs::read_dir(cases.join(name)).into_iter().flatten().flatten().any(is_ours)
    };
    cases.is_dir() && (folder.join("golf").is_dir() || folders(&cases).any(is_hole))
}

/// The names of the folders in `parent`, less links that lead back to it or above it.
fn folders(parent: &Path) -> impl Iterator<Item = String> + use<> {
    let real = parent.canonicalize().unwrap_or_default();
    let is_below = move |path: PathBuf| path.is_dir() && path.canonicalize().is_ok_and(|path| !real.starts_with(path));
    let entries = fs::read_dir(parent).into_iter().flatten().flatten().filter(move |entry| is_below(entry.path()));
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).filter(|name| !walk::is_clutter(name))
}
