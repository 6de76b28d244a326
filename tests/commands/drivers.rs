//! The tests of drivers.
