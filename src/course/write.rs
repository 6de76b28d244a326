//! Everything that caddie writes into a course. A file appears whole or not at all, and never in
//! place of another.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use rustix::fs::{AtFlags, CWD, linkat};
use tempfile::NamedTempFile;

use super::{Course, EMBEDDED, Hole, Inputs, Solution, case_file, typed_file, walk};
use crate::input::{Expected, Input};
use crate::puzzles;
use crate::sandbox::interrupt;
use crate::text::source::Source;

pub(crate) const NOT_SAVED: &str = "with --cases nothing is saved; `caddie import` makes a hole of them";
const ATTRIBUTES: &[u8] = b"cases/** -text\ngolf/** -text\n";
const DRAFT: &str = ".caddie-draft";
const STARTER: [(&str, &str, &str); 4] = [
    ("cases", "hole.toml", include_str!("starter/hole.toml")),
    ("cases", "reference.rs", include_str!("starter/reference.rs")),
    ("cases", "example.case", include_str!("starter/example.case")),
    ("golf", "first.rs", include_str!("starter/first.rs")),
];

/// The folder that holds `path`, made if need be.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder).map(|()| folder)
}

fn fill(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// A hidden file with these bytes, safely on disk beside `path`.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Ctrl-C must not end caddie before the file is renamed or removed.
    interrupt::catch()?;
    let file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder_of(path)?)?;
    fill(file.as_file(), bytes).map(|()| file)
}

/// The file has no name until it is whole, so not even a kill leaves anything behind. Only Linux can name it then.
fn create_from_unnamed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = tempfile::tempfile_in(folder_of(path)?)?;
    fill(&file, bytes)?;
    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

/// Returns false, having changed nothing, if the file exists.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    let exists = |error: &io::Error| error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok();
    let mut outcome = create_from_unnamed(path, bytes);
    if outcome.as_ref().is_err_and(|error| !exists(error)) {
        outcome = staged(path, bytes).and_then(|file| Ok(file.persist_noclobber(path).map(drop)?));
    }
    match outcome {
        Err(error) if exists(&error) => Ok(false),
        outcome => outcome.map(|()| true).with_context(|| format!("{}: cannot write it", path.display())),
    }
}

/// Creates the files, in order, and an empty folder. After an error or Ctrl-C, all that it made is removed again.
/// A new folder appears with all its files at once, so not even a kill leaves a hole with only some of its cases.
pub(super) fn create_all(files: &[(PathBuf, Vec<u8>)], folder: &Path) -> Result<()> {
    interrupt::catch()?;
    let homes = files.iter().filter_map(|(path, _)| path.parent()).chain([folder]).unique();
    let new_folders = homes.flat_map(Path::ancestors).filter(|folder| !folder.exists()).collect_vec();
    let mut created = Vec::new();
    let mut create_each = || {
        for neighbours in files.chunk_by(|(one, _), (next, _)| one.parent() == next.parent()) {
            if let Some(home) = neighbours[0].0.parent().filter(|home| home.symlink_metadata().is_err()) {
                create_folder(home, neighbours).with_context(|| format!("{}: cannot make it", home.display()))?;
                created.extend(neighbours.iter().map(|(path, _)| path));
                continue;
            }
            for (path, bytes) in neighbours {
                interrupt::check()?;
                ensure!(create(path, bytes)?, "{}: it exists already, and caddie never overwrites", path.display());
                created.push(path);
            }
        }
        fs::create_dir_all(folder).with_context(|| format!("{}: cannot make it", folder.display()))
    };
    // The first error is the one to report, and a folder that is not empty must stay.
    create_each().inspect_err(|_| {
        created.iter().for_each(|path| drop(fs::remove_file(path)));
        new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    })
}

/// Fills a hidden folder, and then gives it its name. What a killed run left there is cleared first.
fn create_folder(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let parent = folder_of(folder)?;
    let lock = File::open(&parent)?;
    lock.lock()?;
    let draft = parent.join(DRAFT);
    drop(fs::remove_dir_all(&draft));
    let build = || {
        fs::create_dir(&draft)?;
        for (path, bytes) in files {
            interrupt::check()?;
            fill(&File::create_new(draft.join(path.strip_prefix(folder)?))?, bytes)?;
        }
        Ok(fs::rename(&draft, folder)?)
    };
    build().inspect_err(|_: &anyhow::Error| drop(fs::remove_dir_all(&draft)))
}

/// Whether one part of a path is a name that caddie would find again.
fn is_plain(part: &str) -> bool {
    let is_odd = |found: char| found.is_control() || "/\\".contains(found);
    !part.is_empty() && !walk::is_clutter(part) && !part.contains(is_odd)
}

/// Where a case of this name would go, if that is inside the hole's folder.
pub(crate) fn case_path(course: &Course, hole: &Hole, name: &str) -> Result<PathBuf> {
    course.root()?;
    let ending = if let Inputs::Values = hole.inputs { ".cases" } else { ".case" };
    let name = name.strip_suffix(ending).unwrap_or(name);
    let home = hole.folder.as_ref().context(NOT_SAVED)?;
    let folder = home.display();
    let stays_inside = name.split('/').all(is_plain);
    ensure!(stays_inside, "`{name}` is no name for a case: it must stay inside {folder}, and not be hidden");
    let path = home.join(format!("{name}{ending}"));
    if let Ok(real_folder) = home.canonicalize() {
        let real = path.ancestors().skip(1).find_map(|above| above.canonicalize().ok());
        ensure!(real.is_some_and(|real| real.starts_with(real_folder)), "`{name}` follows a link out of {folder}");
    }
    Ok(path)
}

/// Returns false, having changed nothing, if there is a case of that name.
pub(crate) fn save_case(course: &Course, path: &Path, note: &str, input: &Input, expected: &Expected) -> Result<bool> {
    let text = match expected {
        Expected::Text(output) => case_file::join(note, &input.text, output),
        Expected::Values(_) => Ok([format!("# {note}\n").into_bytes(), typed_file::line(input, expected)].concat()),
    };
    let text = text.map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
    course.sizes.case.check(text.len(), path)?;
    Ok(!path.with_extension("in").exists() && create(path, &text)?)
}

pub(crate) fn check_hole_name(name: &str) -> Result<()> {
    ensure!(is_plain(name) && !name.starts_with('-'), "`{name}` is no name for a hole; use a word such as `my-puzzle`");
    Ok(())
}

/// Starts a hole of one's own.
pub(crate) fn new_hole(course: &Course, name: &str) -> Result<Vec<PathBuf>> {
    check_hole_name(name)?;
    ensure!(puzzles::named(name).is_none(), "`{name}` is a built-in hole; pick another name");
    let mut files = STARTER.map(|(part, file, text)| (course.folder(part, name).join(file), text.into())).to_vec();
    let paths = files.iter().map(|(path, _)| path.clone()).collect();
    // The cases come last, so a run that was killed left at most the first answer, which is kept.
    let first = files.pop().filter(|(path, bytes)| fs::read(path).ok().as_ref() != Some(bytes));
    for part in ["cases"].into_iter().chain(first.as_ref().map(|_| "golf")) {
        let folder = course.folder(part, name);
        ensure!(!folder.exists(), "{}: it exists already, and caddie never overwrites", folder.display());
    }
    files.splice(..0, first);
    create_all(&files, &course.folder("golf", name)).map(|()| paths)
}

/// Writes the built-in holes. Returns how many files it wrote, and how many were there already.
pub(crate) fn init(root: &Path) -> Result<(usize, usize)> {
    let is_built_in = |(path, _): &(&str, &[u8])| path.split('/').nth(1).and_then(puzzles::named).is_some();
    let (mut written, mut kept) = (0, 0);
    for (path, bytes) in EMBEDDED.iter().copied().filter(is_built_in).chain([(".gitattributes", ATTRIBUTES)]) {
        *if create(&root.join(path), bytes)? { &mut written } else { &mut kept } += 1;
    }
    Ok((written, kept))
}

/// Puts new bytes in a solution's place, and returns the path at which the old ones are kept.
pub(crate) fn replace(solution: &Solution, bytes: &[u8]) -> Result<PathBuf> {
    let path = &solution.path;
    let cannot = || format!("{}: cannot write it", path.display());
    let real = path.canonicalize().with_context(cannot)?;
    let original = fs::read(&real).with_context(cannot)?;
    let is_same =
        Source::new(&original, solution.settings.encoding.unwrap_or_default()).as_ref() == Ok(&solution.source);
    ensure!(is_same, "{}: it was edited meanwhile, so it is left as it is", path.display());
    let (mut backup, mut number) = (path.with_added_extension("orig"), 1);
    while !create(&backup, &original)? {
        number += 1;
        backup = path.with_added_extension(format!("{number}.orig"));
    }
    let file = staged(&real, bytes).with_context(cannot)?;
    file.as_file().set_permissions(real.metadata()?.permissions())?;
    file.persist(&real).with_context(cannot)?;
    Ok(backup)
}
