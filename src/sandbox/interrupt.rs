//! Ctrl-C as an error value, so that everything on the way out is dropped as usual.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug)]
pub(crate) struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub(crate) fn catch() -> std::io::Result<()> {
    [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, RAISED.clone()).map(drop))
}

pub(crate) fn check() -> Result<(), Interrupted> {
    if is_raised() { Err(Interrupted) } else { Ok(()) }
}

pub(crate) fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

/// Lets work go on after a Ctrl-C, until the next one.
pub(crate) fn clear() {
    RAISED.store(false, Ordering::Relaxed);
}
