//! `caddie import`.
