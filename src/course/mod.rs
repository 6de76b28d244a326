//! Finding holes, cases and solutions, on disk or embedded. It runs nothing.

mod case_file;
mod cases;
mod file;
mod hole;
pub(crate) mod select;
pub(crate) mod settings;
mod solution;
mod walk;
pub(crate) mod write;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub(crate) use cases::Case;
use file::File;
pub(crate) use file::{Limit, Sizes};
pub(crate) use hole::{Hole, Reference};
pub(crate) use solution::Listed;

use crate::puzzles::{self, PUZZLES};
use crate::text::nearest;

/// `cases/` and `golf/` as they were when caddie was built.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub(crate) struct Course {
    /// None for the built-in holes.
    root: Option<PathBuf>,
    sizes: Sizes,
}

impl Course {
    /// The course that is named, or the nearest at or above the working folder, or the built-in one.
    pub(crate) fn find(named: Option<&Path>, sizes: Sizes) -> Result<Course> {
        if let Some(root) = named {
            ensure!(
                root.join("cases").is_dir(),
                "{}: not a course, as it has no `cases` folder; `caddie init` writes one",
                root.display()
            );
            return Ok(Course { root: Some(root.to_owned()), sizes });
        }
        let here = std::env::current_dir().context("cannot tell the working folder")?;
        let levels = here.ancestors().position(is_course);
        Ok(Course { root: levels.map(|levels| std::iter::repeat_n("..", levels).collect()), sizes })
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
        if !names.contains(name) {
            let meant = nearest(name, names.iter().map(String::as_str)).unwrap_or_default();
            bail!("there is no hole `{name}`; did you mean `{meant}`?");
        }
        Ok(name.to_owned())
    }

    /// This is the one place that tells disk from embedded.
    pub(crate) fn hole(&self, name: &str, warnings: &mut Vec<String>) -> Result<Hole> {
        let name = self.known(name)?;
        let folder = self.root.clone().unwrap_or_default().join("cases").join(&name);
        let embedded = |&(path, bytes): &(&str, &'static [u8])| File::embedded(&folder, Path::new(path), bytes);
        let files = match self.root {
            Some(_) => File::all_under(&folder, warnings),
            None => EMBEDDED.iter().filter_map(embedded).collect(),
        };
        Hole::read(name, folder, files, self.sizes, warnings)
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
