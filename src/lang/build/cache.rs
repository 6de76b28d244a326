//! A cache: bytes under a key, each with a checksum.
//!
//! Nothing is ever run from here, and every failure is a miss, so a cache that is damaged,
//! read-only or being pruned by another caddie only costs time.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::sandbox::interrupt;

const CHECKSUM: usize = 32;
/// How long to wait for another caddie before saying so, and before going on without it.
const QUIET_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub(crate) struct CacheKey(Sha256);

impl CacheKey {
    pub(crate) fn new(purpose: &str) -> CacheKey {
        CacheKey(Sha256::new()).with(purpose)
    }

    pub(crate) fn with(self, part: impl AsRef<[u8]>) -> CacheKey {
        let part = part.as_ref();
        CacheKey(self.0.chain_update((part.len() as u64).to_le_bytes()).chain_update(part))
    }

    pub(crate) fn hex(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub(crate) enum Made {
    Lasting(Vec<u8>),
    /// It might come out otherwise next time, so it is not stored.
    Passing(Vec<u8>),
}

#[derive(Clone, Default)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
    most_bytes: u64,
    tell: Option<fn(&str)>,
}

/// Where this user's cache keeps one kind of thing.
pub(crate) fn folder(part: &str) -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    Some(variable("CADDIE_CACHE").or_else(|| Some(shared()?.join("caddie")))?.join(part))
}

impl Cache {
    pub(crate) fn for_this_user(part: &str, most_bytes: u64) -> Cache {
        Cache { folder: folder(part), most_bytes, tell: None }
    }

    /// `tell` is given a sentence whenever a wait for another caddie grows long.
    pub(crate) fn telling(self, tell: fn(&str)) -> Cache {
        Cache { tell: Some(tell), ..self }
    }

    /// Whether anything is stored under the key, though it may turn out to be damaged.
    pub(super) fn has(&self, key: CacheKey) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.join(key.hex()).exists())
    }

    /// What is stored under the key, or else what `make` returns.
    /// While one process or thread makes it, the others wait, but not for long on another process.
    pub(crate) fn get_or(&self, key: CacheKey, make: impl FnOnce() -> Result<Made>) -> Result<Vec<u8>> {
        let Some(folder) = &self.folder else {
            return make().map(|(Made::Lasting(made) | Made::Passing(made))| made);
        };
        let name = key.hex();
        let path = folder.join(&name);
        if let Some(found) = load(&path, &name) {
            return Ok(found);
        }
        let _lock = Lock::take(folder, path.with_extension("lock"), self.tell)?;
        if let Some(found) = load(&path, &name) {
            return Ok(found);
        }
        let made = match make()? {
            Made::Lasting(made) => made,
            Made::Passing(made) => return Ok(made),
        };
        // Pruning lists the folder, so it is left to large entries and one in sixteen of the rest.
        if store(folder, &name, &made).is_ok() && (name.starts_with('0') || made.len() > 1 << 20) {
            self.prune(folder);
        }
        Ok(made)
    }

    /// Removes what was used longest ago, leaving room for the entries until the next pruning.
    fn prune(&self, folder: &Path) {
        let entry = |entry: fs::DirEntry| {
            let facts = entry.metadata().ok()?;
            Some((facts.modified().ok()?, facts.len().max(4096), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.most_bytes / 4 * 3 {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// The name is part of the sum, so that one entry cannot pass for another.
fn checksum(name: &str, bytes: &[u8]) -> [u8; CHECKSUM] {
    Sha256::new().chain_update(name).chain_update(bytes).finalize().into()
}

fn load(path: &Path, name: &str) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let sum = bytes.split_off(bytes.len().checked_sub(CHECKSUM)?);
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
    (sum == checksum(name, &bytes)).then_some(bytes)
}

fn store(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.write_all(&checksum(name, bytes))?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// The locks that this process holds. It cannot be suspended apart from them, so they are worth any wait.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Only saves work: without it, two processes would make the same entry twice.
struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// None if it cannot be had in good time.
    fn take(folder: &Path, path: PathBuf, mut tell: Option<fn(&str)>) -> Result<Option<Lock>> {
        let open = || File::options().write(true).create(true).truncate(false).open(&path);
        let Ok(mut file) = fs::create_dir_all(folder).and_then(|()| open()) else { return Ok(None) };
        let mut since = Instant::now();
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            interrupt::check()?;
            if HELD.lock().contains(&path) {
                since = Instant::now();
            } else if since.elapsed() > LONGEST_WAIT {
                return Ok(None);
            } else if let Some(tell) = tell.take_if(|_| since.elapsed() > QUIET_WAIT) {
                let holder = fs::read_to_string(&path).ok().and_then(|text| text.trim().parse::<u32>().ok());
                tell(&format!(
                    "waiting for another caddie{}, which is doing the same work and may be suspended; \
                     going on without it in {:?}",
                    holder.map(|id| format!(" (process {id})")).unwrap_or_default(),
                    LONGEST_WAIT - QUIET_WAIT
                ));
            }
            std::thread::sleep(Duration::from_millis(3));
        }
        // Padded, to cover what a killed holder left. It only serves the message above.
        let _ = write!(file, "{:10}", std::process::id());
        HELD.lock().push(path.clone());
        Ok(Some(Lock { path, _held: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        HELD.lock().retain(|held| *held != self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(cache: &Cache, key: &str, made: &[u8]) -> Vec<u8> {
        cache.get_or(CacheKey::new(key), || Ok(Made::Lasting(made.to_vec()))).unwrap()
    }

    #[test]
    fn an_entry_is_made_once_unless_it_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), most_bytes: 1 << 20, tell: None };
        assert_eq!(get(&cache, "a", b"first"), b"first");
        assert_eq!(get(&cache, "a", b"second"), b"first");
        assert!(cache.has(CacheKey::new("a")) && !cache.has(CacheKey::new("b")));
        get(&cache, "b", b"other");
        fs::copy(folder.path().join(CacheKey::new("b").hex()), folder.path().join(CacheKey::new("a").hex())).unwrap();
        assert_eq!(get(&cache, "a", b"third"), b"third");
    }

    #[test]
    fn the_cache_stays_within_its_size() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), most_bytes: 8 << 20, tell: None };
        for key in 0..12 {
            get(&cache, &key.to_string(), &[0; 3 << 19]);
        }
        let sizes = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
        assert!((3 << 20..=8 << 20).contains(&sizes.sum::<u64>()));
    }
}
