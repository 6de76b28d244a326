//! Embeds the built-in holes and languages, so that an installed binary has them.

use std::path::Path;
use std::{env, fs};

#[path = "course/walk.rs"]
mod walk;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (root, out) = (env::var("CARGO_MANIFEST_DIR")?, env::var("OUT_DIR")?);
    // What cannot be walked is reported when the course is read from disk.
    let files = |folder: &'static str| {
        println!("cargo::rerun-if-changed={folder}");
        let found = walk::files(&Path::new(&root).join(folder)).into_iter().flatten();
        found.filter_map(move |file| Some(format!("{folder}/{}", file.to_str()?)))
    };
    let list = |name: &str, files: Vec<String>| {
        // No full path is written, as another copy of the crate may be built in the same target folder.
        let entry =
            |file| format!(r#"({file:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {file:?}))),"#);
        fs::write(Path::new(&out).join(name), format!("&[\n{}]", String::from_iter(files.iter().map(entry))))
    };
    let is_for_answers = |file: &String| !file.ends_with(".rs") && !file.ends_with(".md");
    list("embedded.rs", files("cases").chain(files("golf")).collect())?;
    list("companions.rs", files("src/lang/drivers").filter(is_for_answers).collect())?;
    let rows: Result<Vec<_>, _> = files("src/lang/table/rows").map(fs::read_to_string).collect();
    Ok(fs::write(Path::new(&out).join("languages.toml"), rows?.join("\n"))?)
}
