//! Typed holes.
