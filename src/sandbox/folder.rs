//! The folder that a run works in.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::litter::{Root, remove};

/// A name and its bytes.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A private temporary folder, removed when dropped.
pub(crate) struct Folder {
    path: PathBuf,
    _root: Arc<Root>,
}

impl Folder {
    pub(crate) fn with(files: &[(String, Vec<u8>)]) -> Result<Arc<Folder>> {
        Folder::make(files).map(Arc::new).with_context(|| {
            let temporary = std::env::temp_dir();
            format!(
                "cannot make a temporary folder in {}; set TMPDIR to one that can be written and has room",
                temporary.display()
            )
        })
    }

    fn make(files: &[(String, Vec<u8>)]) -> io::Result<Folder> {
        let root = Root::shared()?;
        let folder = Folder { path: root.new_folder()?, _root: root };
        for (name, bytes) in files {
            let path = folder.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(&path)?;
            file.write_all(bytes).map_err(super::inherited::naming_the_limit)?;
            // Where this fails, starting the program says so.
            let _ = file.set_permissions(Permissions::from_mode(0o700));
        }
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}
