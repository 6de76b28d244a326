//! A code-golf judge that finds a small input that a solution gets wrong.
//!
//! The public API is [`conformance`]. The code is one room a subject, each using only those above it.
//!
//! | room | holds |
//! | --- | --- |
//! | `text` | decoding, byte counts, errors with a line, and the keys of settings |
//! | `input` | what a solution is given (`grid/`, `value/`), and the `Domain` seam that draws and shrinks it |
//! | `puzzles` | one file a built-in hole |
//! | `sandbox` | one run under its limits, and the guards |
//! | `lang` | the `Builds` and `Runner` seams, the table of languages, the build cache, `rust/`, `warm/` interpreters and their `drivers/` |
//! | `course` | holes, cases and solutions, on disk, embedded or `pasted/`; it runs nothing |
//! | `judge` | comparing, choosing a reading, the reference, and `hunt/`; it prints nothing |
//! | `trim` | the rewrites and their search |
//! | `report` | diffs, tables, JSON and progress; it decides nothing |
//! | `cli` | one file a command, and the test runner |

mod cli;
mod course;
mod input;
mod judge;
mod lang;
mod manual;
mod pasted;
mod puzzles;
mod report;
mod sandbox;
mod text;
mod trim;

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
    sandbox::settle();
    cli::conformance::run(root.as_ref())
}

/// The `caddie` command, for `main.rs` alone.
#[doc(hidden)]
pub fn main() -> ExitCode {
    sandbox::settle();
    cli::main()
}

/// Seeded, so that a property test repeats, and with no file of past failures.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
