//! Rust functions on typed holes.
