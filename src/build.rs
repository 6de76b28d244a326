//! Embeds `cases/` and `golf/`, so that an installed binary has the built-in holes.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

#[path = "course/walk.rs"]
mod walk;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = env::var("CARGO_MANIFEST_DIR")?;
    let mut list = String::from("&[\n");
    for folder in ["cases", "golf"] {
        println!("cargo::rerun-if-changed={folder}");
        // What cannot be walked is reported when the course is read from disk.
        for file in walk::files(&Path::new(&root).join(folder)).into_iter().flatten() {
            if let Some(file) = Path::new(folder).join(file).to_str() {
                writeln!(list, "({file:?}, include_bytes!({:?})),", format!("{root}/{file}"))?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), list + "]")?)
}
