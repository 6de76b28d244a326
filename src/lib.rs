//! A code-golf judge that finds the smallest board that a solution gets wrong.

mod course;
mod entry;
mod judge;
mod pure;
mod report;
mod run;

use std::path::Path;
use std::process::ExitCode;

/// Runs the course at `root` as a test suite, taking libtest's flags from the command line.
///
/// Call it from a test target with `harness = false`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     caddie::conformance(env!("CARGO_MANIFEST_DIR"))
/// }
/// ```
#[must_use = "return it from `main`, or a failure goes unseen"]
pub fn conformance(root: impl AsRef<Path>) -> ExitCode {
    entry::conformance::run(root.as_ref())
}

/// The `caddie` command, for `main.rs` alone.
#[doc(hidden)]
pub fn main() -> ExitCode {
    entry::main()
}
