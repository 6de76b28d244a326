//! Work on several cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::Builder;

use itertools::Itertools;

/// Runs `work` on each of `jobs` threads, or as many as the system allows, and returns the results.
pub(crate) fn on_each_core<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..jobs).filter_map(|_| Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let own = work();
        let others =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        others.chain([own]).collect()
    })
}

/// Calls `work` with each number below `count`, in order of starting, until one call fails.
pub(crate) fn for_each(
    jobs: usize,
    count: usize,
    work: impl Fn(usize) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < count);
    let share = || std::iter::from_fn(take).try_for_each(&work).inspect_err(|_| next.store(count, Ordering::Relaxed));
    on_each_core(jobs.min(count), share).into_iter().collect()
}

/// The result of `work` on each item, in their order.
pub(crate) fn map<I: Sync, T: Send>(jobs: usize, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || {
        let number = next.fetch_add(1, Ordering::Relaxed);
        items.get(number).map(|item| (number, work(item)))
    };
    let shares = on_each_core(jobs.min(items.len()), || Vec::from_iter(std::iter::from_fn(take)));
    shares.into_iter().kmerge_by(|one, other| one.0 < other.0).map(|(_, result)| result).collect()
}
