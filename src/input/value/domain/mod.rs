//! The legal inputs of a typed hole.
