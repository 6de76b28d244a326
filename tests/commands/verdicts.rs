//! The tests of verdicts.
