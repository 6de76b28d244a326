//! Reports that must not mislead.
