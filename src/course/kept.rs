//! The versions of a solution that `check --watch` has kept, as `.kept/a.py/57.py` beside `a.py`.
//!
//! The folder is hidden, so that none is taken for a solution of the course. Nothing in it is ever replaced or removed.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::{Settings, Solution, write};
use crate::text::source::Source;

fn folder(Solution { path, .. }: &Solution) -> PathBuf {
    path.with_file_name(".kept").join(path.file_name().unwrap_or_default())
}

/// Each under the solution's settings of today, less the signature, which a shave often changes.
pub(crate) fn versions(solution: &Solution) -> Vec<Solution> {
    let settings = Settings { signature: None, ..solution.settings.clone() };
    let version = |path: PathBuf| {
        let source = Source::new(&std::fs::read(&path).ok()?, settings.encoding.unwrap_or_default()).ok()?;
        Some(Solution { path, source, settings: settings.clone(), ..solution.clone() })
    };
    let paths = folder(solution).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_source = |path: &PathBuf| path.is_file() && super::file::extension(path) == solution.extension;
    paths.filter(is_source).sorted().filter_map(version).collect()
}

/// Saves it under its score, unless it is there already, and says where it is.
pub(crate) fn keep(solution: &Solution, score: usize) -> Result<PathBuf> {
    let code = &solution.source.code;
    // Reading drops one final line ending, and a last CR would be taken for a part of it.
    let saved = if code.ends_with(b"\r") { code.clone() } else { [code, &b"\n"[..]].concat() };
    let mut path = folder(solution).join(score.to_string()).with_extension(&solution.extension);
    for number in 2.. {
        if write::create(&path, &saved)? || std::fs::read(&path).is_ok_and(|there| there == saved) {
            break;
        }
        path = folder(solution).join(format!("{score}-{number}")).with_extension(&solution.extension);
    }
    Ok(path)
}
