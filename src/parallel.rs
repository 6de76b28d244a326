//! Work on several cores.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::Builder;

use anyhow::Result;
use parking_lot::Mutex;

/// Runs `work` on each of `jobs` threads, or as many as the system allows.
fn on_threads(jobs: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        (1..jobs).for_each(|_| drop(Builder::new().spawn_scoped(scope, work)));
        work();
    })
}

/// The result of `work` on each thread.
pub(crate) fn on_each_core<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    on_threads(jobs, &|| {
        let result = work();
        results.lock().push(result);
    });
    results.into_inner()
}

/// Calls `work` with each number below `count`, in order of starting, until one call fails.
pub(crate) fn for_each(jobs: usize, count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Relaxed)).filter(|&number| number < count);
    let share = || std::iter::from_fn(take).try_for_each(work).inspect_err(|_| next.store(count, Relaxed));
    on_each_core(jobs.min(count), share).into_iter().collect()
}

/// The result of `work` on each number below `count`, in their order.
pub(crate) fn map<T: Send>(jobs: usize, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
    let keep = |number: usize| {
        *results[number].lock() = Some(work(number));
        Ok(())
    };
    for_each(jobs, count, &keep).expect("keeping a result cannot fail");
    results.into_iter().filter_map(Mutex::into_inner).collect()
}
