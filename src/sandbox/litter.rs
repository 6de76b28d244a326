//! caddie's one folder in `TMPDIR`, and clearing away those that a killed caddie left.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, Weak};

use parking_lot::Mutex;

const PREFIX: &str = "caddie-run-";
/// Locked while its folder is in use. It is written only then, so an empty one is a folder being made.
const LOCK: &str = "in-use.lock";

/// Holds every temporary folder of this process, and goes with the last of them.
pub(super) struct Root {
    path: PathBuf,
    lock: Option<File>,
}

impl Root {
    pub(super) fn shared() -> io::Result<Arc<Root>> {
        static CURRENT: Mutex<Weak<Root>> = Mutex::new(Weak::new());
        static SWEPT: Once = Once::new();
        let mut current = CURRENT.lock();
        if let Some(root) = current.upgrade() {
            return Ok(root);
        }
        let temporary = std::env::temp_dir().canonicalize()?;
        SWEPT.call_once(|| sweep(&temporary));
        let mut root = Root { path: private_folder(&temporary, PREFIX)?, lock: None };
        let lock = root.lock.insert(File::create(root.path.join(LOCK))?);
        // Where files cannot be locked, it stays unwritten and so is never swept.
        if lock.lock().is_ok() {
            lock.write_all(b"The next caddie removes this folder if the lock is free.\n")?;
        }
        let root = Arc::new(root);
        *current = Arc::downgrade(&root);
        Ok(root)
    }

    pub(super) fn new_folder(&self) -> io::Result<PathBuf> {
        private_folder(&self.path, "")
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn private_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    let private = || Permissions::from_mode(0o700);
    let path = tempfile::Builder::new().prefix(prefix).permissions(private()).tempdir_in(parent)?.keep();
    // The user's umask may have taken more away. A file system that has no modes needs none.
    let _ = fs::set_permissions(&path, private());
    Ok(path)
}

/// Removes this user's roots that no caddie holds.
fn sweep(temporary: &Path) {
    let user = rustix::process::geteuid().as_raw();
    let is_a_root = |entry: &fs::DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|facts| facts.is_dir() && facts.uid() == user)
    };
    for root in entries(temporary).filter(is_a_root).map(|entry| entry.path()) {
        if let Ok(lock) = File::options().write(true).open(root.join(LOCK))
            && lock.metadata().is_ok_and(|facts| facts.len() > 0)
            && lock.try_lock().is_ok()
        {
            // The lock goes last, so that a sweep that is cut short is finished by the next.
            entries(&root).filter(is_folder).for_each(|folder| remove(&folder.path()));
            remove(&root);
        }
    }
}

pub(super) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn is_folder(entry: &fs::DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir())
}

/// Unlike `remove_dir_all`, it copes with folders that are closed to their owner, or nested without end.
pub(super) fn remove(top: &Path) {
    let (mut pending, mut count) = (vec![top.to_owned()], 0);
    while let Some(folder) = pending.pop() {
        for entry in entries(&folder) {
            let path = entry.path();
            if !is_folder(&entry) {
                let _ = fs::remove_file(path);
                continue;
            }
            let _ = fs::set_permissions(&path, Permissions::from_mode(0o700));
            // Moving each one up keeps every path short.
            count += 1;
            let shallow = top.join(format!(".moved-{count}"));
            pending.push(if folder != top && fs::rename(&path, &shallow).is_ok() { shallow } else { path });
        }
        if folder != top {
            let _ = fs::remove_dir(folder);
        }
    }
    let _ = fs::remove_dir(top);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_only_what_a_dead_caddie_left() {
        let temporary = tempfile::tempdir().unwrap();
        let make = |name: &str, file: &str, text: &str| {
            let folder = temporary.path().join(name);
            fs::create_dir_all(folder.join("a/b/c")).unwrap();
            fs::write(folder.join(file), text).unwrap();
            File::open(folder.join(file)).unwrap()
        };
        make("caddie-run-dead", LOCK, "written");
        make("caddie-run-new", LOCK, "");
        make("caddie-run-notes", "notes", "the user's");
        make("other", LOCK, "written");
        let live = make("caddie-run-live", LOCK, "written");
        live.lock().unwrap();
        std::os::unix::fs::symlink("other", temporary.path().join("caddie-run-link")).unwrap();
        std::os::unix::fs::symlink("../other", temporary.path().join("caddie-run-dead/link")).unwrap();
        sweep(temporary.path());
        let mut left: Vec<_> = entries(temporary.path()).map(|entry| entry.file_name()).collect();
        left.sort();
        assert_eq!(left, ["caddie-run-link", "caddie-run-live", "caddie-run-new", "caddie-run-notes", "other"]);
        assert!(temporary.path().join("other/a/b/c").exists());
    }
}
