//! The tests of threads.
