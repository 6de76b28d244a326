//! A file of a course, and the limits on how much of one is read.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{EMBEDDED, walk};
use crate::text::{amount, decode_lines};

/// The most bytes that each sort of file may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub(crate) source: Limit,
    pub(crate) case: Limit,
    pub(crate) board: Limit,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) bytes: u64,
    /// The flag that moves it.
    pub(crate) flag: &'static str,
}

impl Limit {
    pub(crate) fn check(self, length: usize, name: &Path) -> Result<()> {
        let (limit, flag) = (amount(self.bytes), self.flag);
        ensure!(length as u64 <= self.bytes, "{}: over the size limit of {limit}; {flag} raises it", name.display());
        Ok(())
    }

    /// Stops one byte past the limit, so that an endless input is refused too.
    fn read(self, reader: impl Read, name: &Path) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let outcome = reader.take(self.bytes.saturating_add(1)).read_to_end(&mut bytes);
        outcome.with_context(|| format!("{}: cannot read it", name.display()))?;
        self.check(bytes.len(), name).map(|()| bytes)
    }

    /// The path `-` is stdin.
    pub(crate) fn read_file(self, path: &Path) -> Result<Vec<u8>> {
        if path == Path::new("-") {
            return self.read(std::io::stdin(), Path::new("stdin"));
        }
        let file = std::fs::File::open(path).with_context(|| format!("{}: cannot read it", path.display()))?;
        self.read(file, path)
    }
}

pub(super) struct File {
    pub(super) path: PathBuf,
    /// The path below the folder that was searched.
    pub(super) relative: PathBuf,
    embedded: Option<&'static [u8]>,
}

impl File {
    pub(super) fn all_under(folder: &Path, warnings: &mut Vec<String>) -> Vec<File> {
        let found = if folder.exists() { walk::files(folder) } else { Vec::new() };
        let file = |relative: PathBuf| File { path: folder.join(&relative), relative, embedded: None };
        found.into_iter().filter_map(|found| found.map_err(|warning| warnings.push(warning)).ok()).map(file).collect()
    }

    pub(super) fn embedded_under(folder: &Path) -> Vec<File> {
        let file = |&(path, bytes): &(&str, &'static [u8])| {
            let relative = Path::new(path).strip_prefix(folder).ok()?.to_owned();
            Some(File { path: path.into(), relative, embedded: Some(bytes) })
        };
        EMBEDDED.iter().filter_map(file).collect()
    }

    pub(super) fn read(&self, limit: Limit) -> Result<Vec<u8>> {
        match self.embedded {
            Some(bytes) => limit.read(bytes, &self.path),
            None => limit.read_file(&self.path),
        }
    }

    pub(super) fn text(&self, limit: Limit) -> Result<Vec<u8>> {
        decode_lines(&self.read(limit)?).map_err(|flaw| flaw.in_file(self.path.display()))
    }

    /// Its stem, or with its extension too if that name is taken.
    pub(super) fn claim_name(&self, taken: &mut HashSet<String>) -> String {
        if taken.insert(self.stem()) { self.stem() } else { self.relative.to_string_lossy().into_owned() }
    }

    /// The relative path without its extension.
    pub(super) fn stem(&self) -> String {
        self.relative.with_extension("").to_string_lossy().into_owned()
    }

    /// Documents may sit among cases and solutions without a warning.
    pub(super) fn is_document(&self) -> bool {
        let name = self.relative.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("readme") || name.starts_with("license") || name.ends_with(".md") && !name.contains(".case")
    }
}

/// What a message calls a file that was named.
pub(crate) fn name_of(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("stdin") } else { path }
}

/// In lower case, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
