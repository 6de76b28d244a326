//! Shrinking a generator's text.
