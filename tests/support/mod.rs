//! A small course in a temporary folder, and caddie run in it as a user would.
// The command tests, the runner's tests and the benchmark each use a part of this.
#![allow(dead_code)]

pub(crate) mod answers;
pub(crate) mod shaves;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub(crate) const HOLES: [&str; 4] = ["chain-reaction", "min-bombs", "min-bombs-mixed", "minesweeper-complement"];

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn fixture(path: &str) -> String {
    fs::read_to_string(repository().join("tests/fixtures").join(path)).unwrap()
}

/// Each TOML file in a folder of the fixtures, by its name without the extension, in order.
pub(crate) fn fixtures_in<T: serde::de::DeserializeOwned>(folder: &str) -> impl Iterator<Item = (String, T)> {
    let files = fs::read_dir(repository().join("tests/fixtures").join(folder)).unwrap();
    files.map(|file| file.unwrap().path()).sorted().map(|path| {
        let read = toml::from_str(&fs::read_to_string(&path).unwrap());
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, read.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    })
}

/// The right program for a hole.
pub(crate) fn right(hole: &str) -> String {
    fixture(&format!("right/{hole}.rs"))
}

/// `source` with the one occurrence of `old` replaced.
pub(crate) fn edited(source: &str, old: &str, new: &str) -> String {
    assert_eq!(source.matches(old).count(), 1, "{old} in {source}");
    source.replace(old, new)
}

/// A right min-bombs program that does `deed` first, with the text in `board`.
pub(crate) fn min_bombs_after(deed: &str) -> String {
    edited(&right("min-bombs"), "let mut groups = 0;", &format!("{deed};\nlet mut groups = 0;"))
}

pub(crate) fn case(input: &str, output: &str) -> String {
    format!("A note.\n=== input\n{input}=== output\n{output}")
}

/// A small edit that makes a right program wrong, from `fixtures/mistakes.toml`.
#[derive(serde::Deserialize)]
pub(crate) struct Mistake {
    pub(crate) name: String,
    pub(crate) hole: String,
    pub(crate) program: String,
    edits: Vec<(String, String)>,
    pub(crate) smallest: Option<usize>,
}

impl Mistake {
    pub(crate) fn all() -> Vec<Mistake> {
        let mut file: std::collections::HashMap<String, Vec<Mistake>> =
            toml::from_str(&fixture("mistakes.toml")).unwrap();
        file.remove("mistake").unwrap()
    }

    /// The size of the failing board in a verdict, in the unit of `smallest`.
    pub(crate) fn size(found: &Value) -> Option<usize> {
        Some(found["failure"]["input"].as_str()?.chars().filter(|mark| !"X\n".contains(*mark)).count())
    }

    pub(crate) fn source(&self) -> String {
        self.edits
            .iter()
            .fold(fixture(&format!("right/{}", self.program)), |source, (old, new)| edited(&source, old, new))
    }
}

/// Waits for something that another process does. The limit only ends a test that would hang.
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn press_ctrl_c(child: &std::process::Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

pub(crate) struct Course {
    folder: tempfile::TempDir,
}

impl Course {
    /// A folder that is no course, so that the built-in holes are used.
    pub(crate) fn none() -> Course {
        let folder = tempfile::Builder::new().prefix("café course ").tempdir().unwrap();
        fs::create_dir(folder.path().join(".tmp")).unwrap();
        Course { folder }
    }

    pub(crate) fn empty() -> Course {
        let course = Course::none();
        for part in ["cases", "golf"] {
            fs::create_dir(course.path(part)).unwrap();
        }
        course
    }

    /// With the published examples of a hole as its only cases.
    pub(crate) fn examples(hole: &str) -> Course {
        let course = Course::empty();
        for file in fs::read_dir(repository().join("cases").join(hole)).unwrap().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            if name.starts_with("example-") {
                course.write(&format!("cases/{hole}/{name}"), fs::read(file.path()).unwrap());
            }
        }
        course
    }

    /// A copy of a folder of the fixtures.
    pub(crate) fn copy_of(fixture: &str) -> Course {
        let course = Course::none();
        for entry in walkdir::WalkDir::new(repository().join("tests/fixtures").join(fixture)) {
            let entry = entry.unwrap();
            if entry.file_type().is_file() {
                course.write(entry.relative_path().to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        course
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub(crate) fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> &Course {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), bytes).unwrap();
        self
    }

    pub(crate) fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Any program, in this folder, with caddie's cache and temporary files set aside.
    pub(crate) fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("TMPDIR", self.path(".tmp")).stdin(Stdio::null());
        command.env("CADDIE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "NEXTEST", "NEXTEST_RUN_ID", "RUST_BACKTRACE"] {
            command.env_remove(variable);
        }
        command
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_caddie"));
        command.args(shlex::split(line).unwrap());
        command
    }

    pub(crate) fn caddie(&self, line: &str) -> Said {
        Said::by(&mut self.command(line))
    }

    pub(crate) fn piped(&self, line: &str, input: impl AsRef<[u8]>) -> Said {
        let mut child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // caddie may refuse before it has read it all.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// Saves `source` as `a.rs`, and gives the JSON of its verdict.
    pub(crate) fn judge(&self, source: &str, line: &str) -> Value {
        self.write("a.rs", source).caddie(&format!("{line} a.rs --format json")).solution()
    }

    /// The live processes that work in one of this course's temporary folders.
    pub(crate) fn processes(&self) -> usize {
        let folder = self.path(".tmp").canonicalize().unwrap();
        let all = fs::read_dir("/proc").into_iter().flatten().flatten();
        all.filter(|process| fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(&folder)))
            .count()
    }

    #[track_caller]
    pub(crate) fn assert_nothing_is_left(&self) {
        assert_eq!((self.processes(), fs::read_dir(self.path(".tmp")).unwrap().count()), (0, 0));
    }
}

#[derive(Debug)]
pub(crate) struct Said {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<std::process::Output> for Said {
    fn from(output: std::process::Output) -> Said {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Said { status: output.status.code(), stdout, stderr }
    }
}

impl Said {
    pub(crate) fn by(command: &mut Command) -> Said {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Said {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Said {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Said {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The one solution of a JSON report, whose verdict the exit status must match.
    #[track_caller]
    pub(crate) fn solution(self) -> Value {
        let solution = self.json()["solutions"][0].take();
        assert!(solution.is_object(), "{self:?}");
        self.exits(match solution["verdict"].as_str() {
            Some("pass") => 0,
            Some("suspect") => 3,
            _ => 1,
        });
        solution
    }
}
