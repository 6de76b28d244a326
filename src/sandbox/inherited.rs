//! The limits that caddie inherits. A soft one is lifted. A hard one binds every run too.

use std::io;
use std::sync::Once;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{interrupt, platform};
use crate::text::amount;

/// Asking for more than this can be refused even where there is no hard limit.
const MOST_FILES: u64 = 10_240;
/// For caddie's own main thread.
const LEAST_STACK: u64 = 8 << 20;
/// A shell cannot raise a hard limit again.
pub(super) const LIFT_IT: &str = "run caddie without that limit";

/// Undoes what it can of the settings that caddie was started with. Any number of calls is as one.
pub(crate) fn settle() {
    static SETTLED: Once = Once::new();
    SETTLED.call_once(|| {
        let lift = |resource: Resource, to: Option<u64>| {
            // If it is refused, the limit stays as it was.
            let _ = setrlimit(resource, Rlimit { current: to, maximum: hard(resource) });
        };
        for resource in [Resource::As, Resource::Data, Resource::Fsize, Resource::Nproc] {
            lift(resource, hard(resource));
        }
        for (resource, wanted) in [(Resource::Nofile, MOST_FILES), (Resource::Stack, LEAST_STACK)] {
            let allowed = hard(resource).map_or(wanted, |hard| hard.min(wanted));
            lift(resource, getrlimit(resource).current.map(|soft| soft.max(allowed)));
        }
        // A second's warning lets caddie say why it stops, where the hard limit would just kill it.
        lift(Resource::Cpu, hard(Resource::Cpu).map(|seconds| seconds.saturating_sub(1).max(1)));
        interrupt::catch_the_cpu_limit();
        platform::settle();
        let has_little_stack = hard(Resource::Stack).is_some_and(|stack| stack < LEAST_STACK);
        if has_little_stack || hard(Resource::Data).is_some() || hard(Resource::As).is_some() {
            platform::blame_aborts_on_limits();
        }
    });
}

pub(super) fn hard(resource: Resource) -> Option<u64> {
    getrlimit(resource).maximum
}

/// The limit on a file's size holds for files in memory too, which nobody would guess.
pub(super) fn naming_the_limit(error: io::Error) -> io::Error {
    match hard(Resource::Fsize).filter(|_| error.kind() == io::ErrorKind::FileTooLarge) {
        Some(bytes) => io::Error::other(format!("`ulimit -f` limits a file to {}; {LIFT_IT}", amount(bytes))),
        None => error,
    }
}
