//! A code-golf judge that finds a small input that a solution gets wrong.
//!
//! The public API is [`conformance`]. The code is one room a subject, each using only those above it. `README.md`,
//! beside this file, follows an answer through them.
//!
//! | room | holds |
//! | --- | --- |
//! | `parallel` | work on several cores |
//! | `text` | decoding, code pages, byte counts, errors with a line, and the keys of settings |
//! | `input` | what a solution is given (`grid/`, `value/`), and the `Domain` seam that draws and shrinks it |
//! | `puzzles` | one file a built-in hole |
//! | `pasted` | a challenge's text, to its possible readings as cases |
//! | `post` | posts, threads and links, read and written; it runs nothing |
//! | `formula` | the search for the shortest expression that gives a table; it runs nothing |
//! | `sandbox` | one run under its limits, and the guards |
//! | `lang` | the `Builds` and `Runner` seams: the `table/` of languages and their harnesses, `build/`, `run/`, `rust/` and `drivers/` |
//! | `course` | holes, cases, solutions and their settings, on disk or embedded; it runs nothing |
//! | `judge` | `reading/`, `run/`, `compare/`, `oracle/`, `hunt/` and `round/`; it prints nothing |
//! | `trim` | the rewrites and their search |
//! | `report` | diffs, tables, posts, JSON and progress; it decides nothing |
//! | `manual` | the user's manual, a page a topic |
//! | `cli` | one file a command, and the test runner |

mod cli;
mod course;
mod formula;
mod input;
mod judge;
mod lang;
mod manual;
mod parallel;
mod pasted;
mod post;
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
