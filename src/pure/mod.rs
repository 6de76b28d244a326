//! The pure layer: values and rules. Nothing here touches a disk or a process.

pub(crate) mod board;
pub(crate) mod boards;
pub(crate) mod case;
pub(crate) mod grid;
pub(crate) mod language;
mod matrix;
pub(crate) mod puzzle;
pub(crate) mod rewrite;
pub(crate) mod rules;
pub(crate) mod settings;
pub(crate) mod shape;
pub(crate) mod signature;
pub(crate) mod source;
mod table;
pub(crate) mod text;
mod tokens;
pub(crate) mod tricks;
pub(crate) mod verdict;

/// Seeded, so that a property test repeats, and with no file of past failures.
#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
