//! All that caddie knows of Rust.

pub(crate) mod builds;
pub(crate) mod fast;
pub(crate) mod rustc;
pub(crate) mod shape;
pub(crate) mod signature;
pub(crate) mod tokens;
pub(crate) mod toolchain;
pub(crate) mod tricks;
pub(crate) mod wrapper;
