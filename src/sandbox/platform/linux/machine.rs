//! What the system as a whole is short of, from `/proc` and the control groups.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::OnceLock;

static KILLS_AT_START: OnceLock<Option<u64>> = OnceLock::new();

fn kills_for_memory() -> Option<u64> {
    read_to_string("/proc/vmstat").ok()?.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

pub(crate) fn note_the_start() {
    KILLS_AT_START.get_or_init(kills_for_memory);
}

/// Whether the kernel has killed any process for lack of memory since caddie started.
pub(crate) fn has_killed_for_memory() -> bool {
    kills_for_memory() > *KILLS_AT_START.get_or_init(kills_for_memory)
}

/// The processes and threads of all users.
pub(crate) fn tasks_in_all() -> u64 {
    let load = read_to_string("/proc/loadavg").unwrap_or_default();
    load.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok()).unwrap_or(0)
}

/// How many more caddie's control groups allow, if they set a limit.
pub(crate) fn tasks_left_in_group() -> Option<u64> {
    let groups = read_to_string("/proc/self/cgroup").ok()?;
    let folders = groups.lines().filter_map(|line| {
        let (controller, path) = line.split_once(':')?.1.split_once(":/")?;
        ["", "pids"].contains(&controller).then(|| Path::new("/sys/fs/cgroup").join(controller).join(path))
    });
    let left = |folder: &Path| {
        let number = |name: &str| read_to_string(folder.join(name)).ok()?.trim().parse::<u64>().ok();
        Some(number("pids.max")?.saturating_sub(number("pids.current")?))
    };
    folders.filter_map(|folder| folder.ancestors().filter_map(left).min()).min()
}
