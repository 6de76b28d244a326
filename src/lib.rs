//! A code-golf judge that finds the smallest board that a solution gets wrong.
//!
//! The public API is [`conformance`]. The code is six layers, each using only those above it.
//!
//! **`pure`** touches no disk and no process.
//! - `grid`, `rules`, `puzzle/`: boards, which of them are legal, and one reference a puzzle.
//! - `text`, `board`, `matrix`, `case`, `table`, `settings`: the readers of what users write.
//! - `source` counts bytes, and `verdict` compares outputs.
//! - `boards/`: what a hunt draws, and how a board shrinks.
//! - `tokens`, `shape`, `tricks`, `signature`: what a Rust source is. `language`: the others.
//! - `rewrite/`: the edits that `trim` proposes.
//!
//! **`course`** finds things, on disk or embedded by `build.rs`, and runs nothing.
//! - `walk`, `file`, `hole`, `cases`, `solution`: reading. `select`: what a command line asks for.
//! - `write`, `starter/`: all that caddie saves.
//!
//! **`run`** builds and runs, and knows no puzzle.
//! - `process`, `supervise`, `interrupt`: one run under its limits. `platform/`: the guards, and
//!   all `unsafe` but the worker's.
//! - `tools`, `toolchain`, `building`, `cache`: finding compilers, running them, keeping the results.
//! - `rust`, `wrapper`, `diagnostic`, `foreign`: from a source to a `program`.
//! - `fast` and `templates/worker.rs`: the two ends of the fast path.
//!
//! **`judge`** decides verdicts, and prints nothing.
//! - `builds`, `entrant`, `player`, `cases`: a solution's possible readings, and choosing one.
//! - `reference`, `supply`, `examiner`, `hunt`, `slow`: answers, boards, and the search.
//! - `round` judges many solutions on several cores (`parallel`), each to a `judgement`.
//! - `memory` serves `--watch`, and `trim/` searches for a shorter source.
//!
//! **`report`** prints, and decides nothing: `verdict`, `diff`, `leaderboard`, `json`, `progress`,
//! and `escape` for users' text.
//!
//! **`entry`** has one file a command, their shared `options` and `session`, and `conformance`.

mod cli;
mod course;
mod input;
mod judge;
mod lang;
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
    cli::conformance::run(root.as_ref())
}

/// The `caddie` command, for `main.rs` alone.
#[doc(hidden)]
pub fn main() -> ExitCode {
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
