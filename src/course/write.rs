//! Everything that caddie writes into a course. A file appears whole or not at all, and never in
//! place of another.

use std::fs::{self, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::NamedTempFile;

use super::{Course, EMBEDDED, Hole, case_file, typed_file, walk};
use crate::input::{Answer, Input};
use crate::lang::Solution;
use crate::puzzles;
use crate::text::source::Source;

const ATTRIBUTES: &[u8] = b"cases/** -text\ngolf/** -text\n";
const STARTER: [(&str, &str, &str); 4] = [
    ("cases", "hole.toml", include_str!("starter/hole.toml")),
    ("cases", "reference.rs", include_str!("starter/reference.rs")),
    ("cases", "example.case", include_str!("starter/example.case")),
    ("golf", "first.rs", include_str!("starter/first.rs")),
];

/// A hidden file with these bytes, safely on disk beside `path`.
fn staged(path: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Returns false, having changed nothing, if the file exists.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    let cannot = || format!("{}: cannot write it", path.display());
    match staged(path, bytes).with_context(cannot)?.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failed) => Err(failed.error).with_context(cannot),
    }
}

/// Whether one part of a path is a name that caddie would find again.
pub(crate) fn is_plain(part: &str) -> bool {
    !part.is_empty()
        && !walk::is_clutter(part)
        && !part.contains(|found: char| found.is_control() || "/\\".contains(found))
}

/// Where a case of this name would go, if that is inside the hole's folder.
pub(crate) fn case_path(course: &Course, hole: &Hole, name: &str) -> Result<PathBuf> {
    course.root()?;
    let ending = if hole.is_typed { ".cases" } else { ".case" };
    let name = name.strip_suffix(ending).unwrap_or(name);
    let home = hole.folder.as_ref().context("with --cases nothing is saved; `caddie import` makes a hole of them")?;
    let folder = home.display();
    ensure!(
        name.split('/').all(is_plain),
        "`{name}` is no name for a case: it must stay inside {folder}, and not be hidden"
    );
    let path = home.join(format!("{name}{ending}"));
    if let Ok(real_folder) = home.canonicalize() {
        let real = path.ancestors().skip(1).find_map(|above| above.canonicalize().ok());
        ensure!(real.is_some_and(|real| real.starts_with(real_folder)), "`{name}` follows a link out of {folder}");
    }
    Ok(path)
}

/// Returns false, having changed nothing, if there is a case of that name.
pub(crate) fn save_case(course: &Course, path: &Path, note: &str, input: &Input, answer: &Answer) -> Result<bool> {
    let text = match answer {
        Answer::Text(output) => case_file::join(note, &input.text, output),
        Answer::Values(_) => Some([format!("# {note}\n").into_bytes(), typed_file::line(input, answer)].concat()),
    };
    let text = text.ok_or_else(|| {
        anyhow!("{}: a case file cannot hold this text as it is; save it as NAME.in and NAME.out", path.display())
    })?;
    course.sizes.case.check(text.len(), path)?;
    Ok(!path.with_extension("in").exists() && create(path, &text)?)
}

/// Starts a hole of one's own, in this course or else in the working folder.
pub(crate) fn new_hole(course: &Course, name: &str) -> Result<Vec<PathBuf>> {
    let root = course.root.clone().unwrap_or_default();
    ensure!(is_plain(name) && !name.starts_with('-'), "`{name}` is no name for a hole; use a word such as `my-puzzle`");
    ensure!(puzzles::named(name).is_none(), "`{name}` is a built-in hole; pick another name");
    for folder in ["cases", "golf"].map(|part| root.join(part).join(name)) {
        ensure!(!folder.exists(), "{}: it exists already, and caddie never overwrites", folder.display());
    }
    let write = |(part, file, text): (&str, &str, &str)| {
        let path = root.join(part).join(name).join(file);
        create(&path, text.as_bytes()).map(|_| path)
    };
    STARTER.into_iter().map(write).collect()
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
    let now = Source::new(&original, solution.settings.encoding.unwrap_or_default());
    ensure!(
        now.as_ref() == Ok(&solution.source),
        "{}: it was edited meanwhile, so it is left as it is",
        path.display()
    );
    let backups = (1..).map(|number| {
        path.with_added_extension(if number == 1 { "orig".to_owned() } else { format!("{number}.orig") })
    });
    for backup in backups {
        if create(&backup, &original)? {
            let file = staged(&real, bytes).with_context(cannot)?;
            file.as_file().set_permissions(real.metadata()?.permissions())?;
            file.persist(&real).with_context(cannot)?;
            return Ok(backup);
        }
    }
    Err(anyhow!(cannot()))
}
