//! Ctrl-C as an error value, so that everything on the way out is dropped as usual.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXCPU};

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);
static OUT_OF_CPU: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug)]
pub(crate) struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_the_limit = OUT_OF_CPU.load(Ordering::Relaxed);
        out.write_str(if is_the_limit { "caddie has used the CPU time that `ulimit -t` allows" } else { "interrupted" })
    }
}

impl std::error::Error for Interrupted {}

pub(crate) fn catch() -> std::io::Result<()> {
    [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, RAISED.clone()).map(drop))
}

/// The warning that caddie is near its own limit of CPU time acts as a Ctrl-C that cannot be cleared.
pub(super) fn catch_the_cpu_limit() {
    // Without it, the signal ends caddie as it would any program.
    let _ = signal_hook::flag::register(SIGXCPU, OUT_OF_CPU.clone());
}

pub(crate) fn check() -> Result<(), Interrupted> {
    if is_raised() { Err(Interrupted) } else { Ok(()) }
}

pub(crate) fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed) || OUT_OF_CPU.load(Ordering::Relaxed) || CANCELLED.load(Ordering::Relaxed)
}

/// Stops all work as Ctrl-C does, until `resume`, which leaves a real Ctrl-C standing.
pub(crate) fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub(crate) fn resume() {
    CANCELLED.store(false, Ordering::Relaxed);
}

/// Lets work go on after a Ctrl-C, until the next one.
pub(crate) fn clear() {
    RAISED.store(false, Ordering::Relaxed);
}
