//! Finding compilers and interpreters, and the files that each must be allowed to read.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use parking_lot::Mutex;

use crate::lang::build::cache::{Cache, CacheKey, Made};
use crate::sandbox::{Allowance, End, Folder, Launch};

/// A program that a solution needs is not installed.
#[derive(Clone, Debug)]
pub(crate) struct Missing {
    pub(crate) program: String,
    /// How to get it, if its row says.
    pub(crate) install: Option<String>,
}

impl std::fmt::Display for Missing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` is not installed, or not on the PATH", self.program)?;
        self.install.iter().try_for_each(|how| write!(out, "; to install it: {how}"))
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

    /// Allows a program, and the code and data of its installation if it sits in a `bin` folder.
    pub(crate) fn also_run(&mut self, program: &Path) {
        self.also_read(program);
        self.search_path.extend(program.parent().map(Path::to_owned));
        let home = std::env::home_dir().unwrap_or_default();
        for folder in [program, &program.canonicalize().unwrap_or_default()].into_iter().filter_map(Path::parent) {
            // The home folder's own `bin` and `lib` hold the user's files.
            let Some(prefix) = folder.parent().filter(|prefix| !home.starts_with(prefix)) else { continue };
            let parts: &[&str] = match folder.file_name().and_then(|name| name.to_str()) {
                Some("bin") => &["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"],
                Some("shims") => &["shims", "bin", "libexec", "plugins", "versions", "version", "installs"],
                _ => &[],
            };
            self.readable.extend(parts.iter().map(|part| prefix.join(part)));
        }
        self.readable.extend(own_data(program).into_iter().flatten());
    }
}

/// The folder above the `bin` that really holds it.
pub(crate) fn prefix_of(program: &Path) -> Option<PathBuf> {
    Some(program.canonicalize().ok()?.parent().filter(|folder| folder.ends_with("bin"))?.parent()?.to_owned())
}

/// What an installation holds for one program: a compiler's sysroot, the settings of its OpenSSL, and whatever in
/// `share` and `etc` is named for it. The rest of those may hold keys and the data of other programs.
fn own_data(program: &Path) -> Option<Vec<PathBuf>> {
    let (prefix, home) = (prefix_of(program)?, std::env::home_dir().unwrap_or_default());
    if home.starts_with(&prefix) || prefix == home.join(".local") || prefix == Path::new("/usr") {
        return None;
    }
    let stem = |name: &str| name.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let own = stem(program.file_name()?.to_str()?);
    let is_own = |folder: &str, name: &str| match folder {
        "" => name.starts_with(std::env::consts::ARCH) && name.contains("-linux"),
        _ => !own.is_empty() && stem(name) == own,
    };
    let inside = |folder| prefix.join(folder).read_dir().into_iter().flatten().flatten().map(move |it| (folder, it));
    let all = ["", "share", "etc"].into_iter().flat_map(inside);
    let found = all.filter(|(folder, entry)| is_own(folder, &entry.file_name().to_string_lossy()));
    Some(found.map(|(_, entry)| entry.path()).chain([prefix.join("ssl/openssl.cnf")]).collect())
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
pub(crate) fn ask(program: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Result<String, String>> {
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
        slack: Duration::ZERO,
    };
    let ran = launch.run(&[], b"", Allowance::new(Duration::from_secs(30), 64 << 10))?;
    let said = if ran.stdout.is_empty() { &ran.stderr } else { &ran.stdout }.to_str_lossy().trim().to_owned();
    Ok(if ran.end == End::Exit(0) { Ok(said) } else { Err(said) })
}

#[derive(Default)]
pub(crate) struct Tools(Mutex<HashMap<String, Option<Tool>>>);

impl Tools {
    /// The program of this name on the PATH. A version manager's stand-in needs the user's files and environment, so
    /// it is asked once for the real program, with the arguments in `question`, and that runs in the sandbox.
    pub(crate) fn find(&self, name: &str, question: &[String], cache: &Cache) -> Result<Option<Tool>> {
        let mut tools = self.0.lock();
        if !tools.contains_key(name) {
            tools.insert(name.to_owned(), on_path(name).map_or(Ok(None), |found| locate(found, question, cache))?);
        }
        Ok(tools[name].clone())
    }
}

fn locate(found: PathBuf, question: &[String], cache: &Cache) -> Result<Option<Tool>> {
    let size = |file: &Path| file.metadata().ok().map(|facts| facts.len());
    let rustup = found.with_file_name("rustup");
    // rustup's stand-ins are links to it, or copies of it.
    if found != rustup && size(&found) == size(&rustup) {
        let name = found.file_name().unwrap_or_default().to_string_lossy();
        let Ok(real) = ask(&rustup, &["which", &name])? else { return Ok(None) };
        let mut tool = Tool::at(real.into());
        on_path("cc").inspect(|linker| tool.also_run(linker));
        return Ok(Some(tool));
    }
    let is_in = |real: PathBuf| ["/usr/bin", "/usr/lib", "/bin"].iter().any(|system| real.starts_with(system));
    if question.is_empty() || cfg!(target_os = "linux") && found.canonicalize().is_ok_and(is_in) {
        return Ok(Some(Tool::at(found)));
    }
    let manager = found.parent().filter(|folder| folder.ends_with("shims")).and_then(Path::parent);
    let asked = || -> Result<Made> {
        let real = real_program(&found, question)?.or_else(|| unselected(manager?, &found)).unwrap_or_default();
        let is_itself = real.canonicalize().ok() == found.canonicalize().ok() && !is_script(&found);
        let is_known = is_itself || manager.is_some_and(|root| root.join("versions").is_dir()) && real.is_file();
        Ok((if is_known { Made::Lasting } else { Made::Passing })(real.into_os_string().into_vec()))
    };
    // All that pyenv, rbenv and their like choose a version by, when asked from an empty folder.
    let chooses = |name: &str| name.ends_with("_VERSION") || name.ends_with("_ROOT") || name == "PATH";
    let variables = std::env::vars_os().filter(|(name, _)| chooses(&name.to_string_lossy())).sorted().collect_vec();
    let files = manager.into_iter().flat_map(|root| ["version", "versions"].map(|part| stamp(&root.join(part))));
    let choice = (question, variables, files.collect_vec());
    let key = CacheKey::new("located").with(stamp(&found)).with(format!("{choice:?}"));
    let real = PathBuf::from(OsString::from_vec(cache.get_or(key, asked)?));
    let real = if real.is_file() || real.as_os_str().is_empty() { Some(real) } else { real_program(&found, question)? };
    Ok(real.filter(|real| real.is_file()).map(Tool::at))
}

fn is_script(program: &Path) -> bool {
    let mut start = [0; 2];
    std::fs::File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// None if it does not work.
fn real_program(found: &Path, question: &[String]) -> Result<Option<PathBuf>> {
    let Ok(said) = ask(found, question)? else { return Ok(None) };
    // Java tells only its home, among its other properties.
    let java_home = said.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let real = java_home.map_or_else(|| PathBuf::from(&said), |home| Path::new(home).join("bin/java"));
    Ok(Some(if real.is_absolute() && real.is_file() { real } else { found.to_owned() }))
}

/// A stand-in fails if its program is only in versions that are not selected, as `python2` often is. The newest does.
fn unselected(manager: &Path, stand_in: &Path) -> Option<PathBuf> {
    let inside = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let versions = inside(manager.join("versions")).chain(inside(manager.join("installs")).flat_map(inside));
    let numbers = |version: &PathBuf| {
        let name = version.file_name().unwrap_or_default().to_string_lossy();
        name.split('.').map(|part| part.parse::<u32>().ok()).collect_vec()
    };
    let name = stand_in.file_name()?;
    versions.sorted_by_key(numbers).rev().map(|version| version.join("bin").join(name)).find(|real| real.is_file())
}
