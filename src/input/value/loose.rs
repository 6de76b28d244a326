//! Values as languages print them.
