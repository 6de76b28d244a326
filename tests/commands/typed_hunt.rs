//! The hunt on typed holes.
