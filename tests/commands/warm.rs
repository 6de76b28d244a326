//! Programs in warm interpreters.
