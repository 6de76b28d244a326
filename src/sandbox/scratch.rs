//! The one folder in which a run may write.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use super::folder::Folder;
use super::limits::{MOST_SCRATCH, MOST_SCRATCH_FILES};
use super::litter::entries;

pub(super) struct Scratch {
    folder: Arc<Folder>,
    /// Set back when it was made, so that any change shows, however soon it comes.
    modified: SystemTime,
}

impl Scratch {
    pub(super) fn new() -> Result<Scratch> {
        let folder = Folder::with(&[])?;
        let opened = File::open(folder.path())?;
        // If the file system refuses, a file that is left behind still shows.
        let _ = opened.set_modified(SystemTime::now() - Duration::from_secs(60));
        Ok(Scratch { modified: opened.metadata()?.modified()?, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn fill_from(&self, folder: &Path) -> Result<()> {
        for entry in WalkDir::new(folder).min_depth(1) {
            let entry = entry?;
            let copy = self.path().join(entry.relative_path());
            if entry.file_type().is_dir() { fs::create_dir(copy)? } else { fs::copy(entry.path(), copy).map(drop)? }
        }
        Ok(())
    }

    /// Whether anything has ever had a name in it.
    pub(super) fn is_used(&self) -> bool {
        let modified = self.path().metadata().and_then(|facts| facts.modified());
        modified.ok() != Some(self.modified) || entries(self.path()).next().is_some()
    }

    /// `unnamed` is the size of the files that were removed and are still open.
    pub(super) fn is_overfull(&self, unnamed: u64) -> bool {
        let mut total = unnamed;
        for (count, entry) in WalkDir::new(self.path()).min_depth(1).into_iter().enumerate() {
            match entry.map_err(std::io::Error::from).and_then(|entry| entry.path().symlink_metadata()) {
                _ if count >= MOST_SCRATCH_FILES => return true,
                Ok(facts) => total += facts.len().min(facts.blocks() * 512),
                // What cannot be measured could hold any amount.
                Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) => {
                    return true;
                }
                Err(_) => {}
            }
        }
        total > MOST_SCRATCH
    }
}
