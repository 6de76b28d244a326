//! Finding the files under a folder. The build script uses this too.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Hidden files, and what editors and file managers leave behind.
pub(crate) fn is_clutter(name: &str) -> bool {
    let endings = ["~", "#", ".bak", ".orig", ".swp", ".swo", ".tmp", ":Zone.Identifier"];
    name.starts_with('.')
        || endings.iter().any(|ending| name.ends_with(ending))
        || ["Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"].contains(&name)
}

/// Each file's path below `root`, in order, or a sentence on why something was passed over.
pub(crate) fn files(root: &Path) -> Vec<Result<PathBuf, String>> {
    let real_root = root.canonicalize().unwrap_or_default();
    // walkdir finds a link back to a folder that it came through, but not one to a folder above.
    let leads_above = |entry: &DirEntry| {
        entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(|real| real_root.starts_with(real))
    };
    let wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()) && !leads_above(entry)
    };
    let found = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted);
    let file = |found: Result<DirEntry, walkdir::Error>| match found {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.file_type().is_file() => Some(Ok(entry.relative_path().to_owned())),
        Ok(entry) => Some(Err(format!("{}: skipped, as it is not an ordinary file", entry.path().display()))),
        // Whatever a loop leads to is found by its own path.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => {
            let path = error.path().unwrap_or(root);
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            let is_ignored = path.file_name().is_some_and(|name| is_clutter(&name.to_string_lossy()));
            (!is_ignored).then(|| Err(format!("{}: skipped, as it cannot be read: {cause}", path.display())))
        }
    };
    found.filter_map(file).collect()
}
