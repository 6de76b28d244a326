//! The `caddie` command, as its users see it. Ignored tests need tools beyond Rust's own.

mod cases;
mod check;
mod detection;
mod docs;
mod honesty;
mod hunt;
mod languages;
mod limits;
mod own_holes;
mod release;
#[cfg(target_os = "linux")]
mod sandbox;
mod score;
mod solve_and_add;
#[path = "../support/mod.rs"]
mod support;
mod trim;
mod watch;
