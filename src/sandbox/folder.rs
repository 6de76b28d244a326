//! The folder that a run works in.

use std::fs::{self, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

/// A name and its bytes.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A private temporary folder, removed when dropped.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn with(files: &[(String, Vec<u8>)]) -> Result<Arc<Folder>> {
        let made = tempfile::Builder::new().prefix("caddie-").permissions(Permissions::from_mode(0o700)).tempdir();
        let folder = made.context("cannot make a temporary folder; set TMPDIR to one that can be written")?;
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o700).open(&path);
            file.and_then(|mut file| file.write_all(bytes))
                .with_context(|| format!("{}: cannot write it", path.display()))?;
        }
        Ok(Arc::new(Folder(folder)))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }
}
