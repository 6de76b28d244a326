//! Hearing of saves, however files are linked, and whatever becomes of their folders.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::report;
use crate::sandbox::interrupt;

/// An editor's save is several changes; they are taken as one if they come this close together.
const SETTLE: Duration = Duration::from_millis(40);
/// After this many such spells of quiet, the folders are checked for having been replaced.
const QUIET_SPELLS: usize = 8;
const MOST_LINKS: usize = 40;

/// Each folder to watch, how deeply, and which inode it is now.
type Folders = BTreeMap<PathBuf, (RecursiveMode, u64)>;

pub(super) struct Saves {
    named: Vec<PathBuf>,
    found: Vec<PathBuf>,
    folders: Folders,
    changes: Receiver<notify::Result<notify::Event>>,
    _watcher: RecommendedWatcher,
    /// Something may have been saved while it was not watched.
    is_behind: bool,
}

/// Folders, and not files, so that a save by rename is seen. A file's are those of each link on the way to it.
fn folders<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Folders {
    let mut folders = Folders::new();
    for path in paths.filter_map(|path| std::path::absolute(path).ok()) {
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let steps = std::iter::successors(Some(path.clone()), follow).take(MOST_LINKS);
        let (wanted, mode) = if path.is_dir() {
            (vec![path], RecursiveMode::Recursive)
        } else {
            (steps.filter_map(|step| step.parent().map(Path::to_owned)).collect(), RecursiveMode::NonRecursive)
        };
        for folder in wanted {
            if let (Ok(real), Ok(facts)) = (folder.canonicalize(), folder.metadata())
                && (mode == RecursiveMode::Recursive || !folders.contains_key(&real))
            {
                folders.insert(real, (mode, facts.ino()));
            }
        }
    }
    let mut deep = folders.clone();
    deep.retain(|_, (mode, _)| *mode == RecursiveMode::Recursive);
    folders.retain(|folder, _| !deep.keys().any(|above| folder != above && folder.starts_with(above)));
    folders
}

impl Saves {
    /// Of these files, and of all in these folders.
    pub(super) fn of(named: Vec<PathBuf>, found: Vec<PathBuf>) -> Result<Saves> {
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch for saves")?;
        let mut folders = folders(named.iter().chain(&found));
        for (folder, (mode, inode)) in &mut folders {
            match watcher.watch(folder, *mode) {
                // It is being replaced, and will be looked for again.
                Err(error) if matches!(error.kind, notify::ErrorKind::PathNotFound) || !folder.exists() => *inode = 0,
                watched => watched.with_context(|| format!("{}: cannot watch it", folder.display()))?,
            }
        }
        Ok(Saves { named, found, folders, changes, _watcher: watcher, is_behind: false })
    }

    /// Takes in the files that were found to matter, in place of those found before.
    pub(super) fn also(&mut self, found: Vec<PathBuf>) -> Result<()> {
        self.found = found;
        if self.has_moved() {
            *self = Saves { is_behind: true, ..Saves::of(self.named.clone(), self.found.clone())? };
        }
        Ok(())
    }

    fn has_moved(&self) -> bool {
        folders(self.named.iter().chain(&self.found)) != self.folders
    }

    /// Waits for a change. False means that it is time to stop.
    pub(super) fn wait(&mut self) -> Result<bool> {
        for spell in (1..).take_while(|_| !interrupt::is_raised() && !report::reader_left()) {
            let heard = self.changes.recv_timeout(SETTLE);
            let has_changed = heard.is_ok_and(|change| !change.is_ok_and(|change| change.kind.is_access()));
            if has_changed || self.is_behind || spell % QUIET_SPELLS == 0 && self.has_moved() {
                std::thread::sleep(SETTLE);
                // A new folder may have the old one's inode, so the watches are always laid anew.
                *self = Saves::of(self.named.clone(), self.found.clone())?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
