//! `cargo bench [-- PART...]`: speed and memory, as ratios taken side by side. For Linux.

mod derived;
mod formula;
mod quality;
mod scale;
mod speed;
#[path = "../support/mod.rs"]
mod support;
mod typed;
mod vote;
mod warm;
mod wrong;

use std::process::{Command, Stdio};
use std::time::Instant;

const PARTS: &[(&str, fn())] = &[
    ("hunt", speed::hunt),
    ("programs", warm::programs),
    ("functions", warm::functions),
    ("stored", warm::stored),
    ("verdict", speed::verdict),
    ("wrong", wrong::answers),
    ("stuck", wrong::stuck),
    ("memory", scale::memory),
    ("cases", scale::cases),
    ("references", scale::references),
    ("mistakes", quality::mistakes),
    ("survivors", quality::survivors),
    ("derived", derived::mistakes),
    ("typed", typed::mistakes),
    ("vote", vote::mistakes),
    ("thread", vote::cost),
    ("trim", quality::trim),
    ("formula", formula::lengths),
    ("formula-cores", formula::cores),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in
        PARTS.iter().copied().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}");
        part();
    }
}

fn row(measure: &str, found: std::fmt::Arguments<'_>) {
    println!("  {measure:<62} {found}");
}

/// The seconds that a command takes. It must succeed.
fn seconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}");
    started.elapsed().as_secs_f64()
}

/// Takes both measures in turn, round after round. Returns the medians of the first over the
/// second, of the first, and of the second.
fn paired(rounds: usize, mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> [f64; 3] {
    let taken: Vec<[f64; 3]> =
        (0..rounds).map(|_| (first(), second())).map(|(one, other)| [one / other, one, other]).collect();
    std::array::from_fn(|column| {
        let mut values: Vec<f64> = taken.iter().map(|round| round[column]).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    })
}
