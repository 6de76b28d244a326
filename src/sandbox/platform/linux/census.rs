//! Counting the processes of a run, from `/proc`.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::sandbox::platform::Usage;

/// The fields of `/proc/<pid>/stat` after the name, which may hold anything.
struct Stat(String);

impl Stat {
    fn of(process: Pid) -> Option<Stat> {
        let text = std::fs::read(format!("/proc/{}/stat", process.as_raw_pid())).ok()?;
        Some(Stat(String::from_utf8_lossy(&text).rsplit_once(") ")?.1.to_owned()))
    }

    /// By its number in proc(5).
    fn field(&self, number: usize) -> u64 {
        self.0.split(' ').nth(number - 3).and_then(|field| field.parse().ok()).unwrap_or(0)
    }
}

/// Every process, with its session.
fn processes() -> impl Iterator<Item = (Pid, i32)> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    // SAFETY: an integer in and out. rustix's form cannot return 0, the session of kernel threads.
    ids.map(|process| (process, unsafe { libc::getsid(process.as_raw_pid()) }))
}

/// The number and size of each file that a process holds open, and that was removed from `folder`.
fn unnamed_files(process: Pid, folder: &Path) -> impl Iterator<Item = (u64, u64)> {
    let open = std::fs::read_dir(format!("/proc/{}/fd", process.as_raw_pid())).into_iter().flatten().flatten();
    open.map(|entry| entry.path())
        .filter(move |link| link.read_link().is_ok_and(|file| file.starts_with(folder)))
        .filter_map(|link| link.metadata().ok().filter(|facts| facts.nlink() == 0))
        .map(|facts| (facts.ino(), facts.len().min(facts.blocks() * 512)))
}

pub(crate) fn usage(session: Pid, scratch: Option<&Path>) -> Usage {
    let mut unnamed = HashMap::new();
    let mut usage = Usage::default();
    let members = processes().filter(|&(_, found)| found == session.as_raw_pid());
    for (process, stat) in members.filter_map(|(process, _)| Some((process, Stat::of(process)?))) {
        unnamed.extend(scratch.into_iter().flat_map(|folder| unnamed_files(process, folder)));
        let ticks: u64 = (14..=17).map(|number| stat.field(number)).sum();
        usage.time += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        usage.memory += stat.field(24) * page_size() as u64;
        usage.processes += usize::from(!stat.0.starts_with('Z'));
        usage.threads += stat.field(20) as usize;
        usage.is_busy |= stat.0.starts_with(['R', 'D']);
    }
    Usage { unnamed: unnamed.values().sum(), ..usage }
}

/// The orphans that caddie has inherited: its children outside its own session and the live runs.
pub(crate) fn strays(live: &[Pid]) -> Vec<Pid> {
    let own = Stat::of(getpid()).map(|stat| stat.field(6) as i32);
    let is_foreign =
        |session: i32| session > 0 && Some(session) != own && live.iter().all(|run| run.as_raw_pid() != session);
    let is_child = |&process: &Pid| Stat::of(process).is_some_and(|stat| stat.field(4) as i32 == getpid().as_raw_pid());
    processes().filter(|&(_, session)| is_foreign(session)).map(|(process, _)| process).filter(is_child).collect()
}
