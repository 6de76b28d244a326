//! Finding compilers and interpreters, and the files that each must be allowed to read.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use parking_lot::Mutex;

use super::table::BUILT_IN;
use crate::sandbox::{Allowance, End, Folder, Launch};

/// A program that a solution needs is not installed.
#[derive(Debug)]
pub(crate) struct Missing(pub(crate) String);

impl std::fmt::Display for Missing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` is not installed, or not on the PATH", self.0)
    }
}

impl std::error::Error for Missing {}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tool {
    pub(crate) path: PathBuf,
    /// Changes whenever what it makes might.
    pub(crate) identity: String,
    pub(crate) readable: Vec<PathBuf>,
    /// Where it finds the programs that it calls.
    pub(crate) search_path: Vec<PathBuf>,
}

impl Tool {
    pub(crate) fn at(path: PathBuf) -> Tool {
        let mut tool = Tool { path: path.clone(), ..Tool::default() };
        tool.also_run(&path);
        tool
    }

    pub(crate) fn also_read(&mut self, file: &Path) {
        self.identity += &stamp(file);
        self.readable.push(file.to_owned());
    }

    /// Allows a program, and the rest of its installation if it sits in a `bin` folder.
    pub(crate) fn also_run(&mut self, program: &Path) {
        self.also_read(program);
        self.search_path.extend(program.parent().map(Path::to_owned));
        let home = std::env::home_dir().unwrap_or_default();
        for folder in
            [program.to_owned(), program.canonicalize().unwrap_or_default()].iter().filter_map(|path| path.parent())
        {
            // The home folder's own `bin` and `lib` hold the user's files.
            let Some(prefix) = folder.parent().filter(|prefix| !home.starts_with(prefix)) else { continue };
            let parts: &[&str] = match folder.file_name().and_then(|name| name.to_str()) {
                Some("bin") => &["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"],
                Some("shims") => &["shims", "bin", "libexec", "plugins", "versions", "version", "installs"],
                _ => &[],
            };
            self.readable.extend(parts.iter().map(|part| prefix.join(part)));
        }
    }
}

/// Enough of a file's facts to tell that it was replaced.
pub(crate) fn stamp(file: &Path) -> String {
    let facts = file.metadata().map(|facts| (facts.ino(), facts.len(), facts.mtime(), facts.mtime_nsec()));
    format!("{file:?} {:?}\n", facts.ok())
}

pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    which::which_all_global(name).ok()?.find(|found| found.is_absolute())
}

/// Puts a question to one of the user's own tools, unconfined, from an empty folder. Returns what
/// it printed, as an error if it failed.
pub(crate) fn ask(program: &Path, arguments: &[&str]) -> Result<Result<String, String>> {
    let launch = Launch {
        program: program.to_owned(),
        arguments: arguments.iter().map(Into::into).collect(),
        environment: std::env::vars_os().collect(),
        folder: Folder::with(&[])?,
        cage: Arc::default(),
        memory: 1 << 40,
        stack: 8 << 20,
        file_size: None,
        stderr: 64 << 10,
    };
    let ran = launch.run(&[], b"", Allowance { time: Duration::from_secs(30), output: 64 << 10, until: None })?;
    let said = if ran.stdout.is_empty() { &ran.stderr } else { &ran.stdout }.to_str_lossy().trim().to_owned();
    Ok(if ran.end == End::Exit(0) { Ok(said) } else { Err(said) })
}

#[derive(Default)]
pub(crate) struct Tools(Mutex<HashMap<String, Option<Tool>>>);

impl Tools {
    /// The program of this name on the PATH. A version manager's stand-in needs the user's files
    /// and environment, so it is asked once for the real program, and that runs in the sandbox.
    pub(crate) fn find(&self, name: &str) -> Result<Tool> {
        if name == "javac"
            && let Some(beside) = self.find("java").ok().and_then(|java| java.path.canonicalize().ok())
            && beside.with_file_name(name).is_file()
        {
            return Ok(Tool::at(beside.with_file_name(name)));
        }
        let mut tools = self.0.lock();
        if !tools.contains_key(name) {
            tools.insert(name.to_owned(), locate(name)?.map(Tool::at));
        }
        tools[name].clone().ok_or_else(|| Missing(name.to_owned()).into())
    }
}

fn locate(name: &str) -> Result<Option<PathBuf>> {
    let Some(found) = on_path(name) else { return Ok(None) };
    let unversioned = |name: &'_ str| name.trim_end_matches(|end: char| end.is_ascii_digit() || end == '.').to_owned();
    let language = BUILT_IN
        .rows()
        .find(|language| !language.locate.is_empty() && unversioned(&language.command[0]) == unversioned(name));
    let is_the_systems = cfg!(target_os = "linux")
        && found
            .canonicalize()
            .is_ok_and(|real| ["/usr/bin", "/usr/lib", "/bin"].iter().any(|system| real.starts_with(system)));
    let Some(language) = language.filter(|_| !is_the_systems) else { return Ok(Some(found)) };
    let Ok(said) = ask(&found, &Vec::from_iter(language.locate.iter().map(String::as_str)))? else { return Ok(None) };
    let java = said
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))
        .map(|home| Path::new(home).join("bin/java"));
    let real = java.unwrap_or_else(|| said.into());
    Ok(Some(if real.is_absolute() && real.is_file() { real } else { found }))
}
