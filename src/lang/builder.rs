//! Running a compiler, confined, in a folder of its own, and caching what it makes.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use postcard::to_stdvec as pack;
use walkdir::WalkDir;

use super::cache::{Cache, Key, Made};
use super::diagnostic::Refusal;
use super::tools::{Tool, Tools};
use crate::sandbox::{Allowance, End, Files, Folder, Guards, Launch, Limits};
use crate::text::amount;

/// The most that a build may write, in one file or in all.
const MOST_BUILT: u64 = 64 << 20;
const MOST_MESSAGES: usize = 4 << 20;

pub(crate) struct Job<'a> {
    pub(crate) tool: &'a Tool,
    pub(crate) arguments: Vec<String>,
    pub(crate) inputs: Files,
    /// Whether a failure with these messages would happen again, and so may be cached.
    pub(crate) failure_lasts: fn(&[u8]) -> bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Built {
    pub(crate) succeeded: bool,
    pub(crate) messages: Vec<u8>,
    pub(crate) outputs: Files,
}

/// All that builds share, whatever their language.
pub(crate) struct Builder {
    pub(crate) limits: Limits,
    pub(crate) guards: Guards,
    pub(crate) cache: Cache,
    pub(crate) tools: Tools,
}

impl Builder {
    /// A refusal here means that the build went past a limit.
    pub(crate) fn build(&self, job: &Job<'_>) -> Result<Result<Built, Refusal>> {
        let conditions = (&job.arguments, self.guards.is_on(), self.limits.compile_time, self.limits.compile_memory);
        let key = Key::new("built").with(&job.tool.identity).with(format!("{conditions:?}"));
        let key = job.inputs.iter().fold(key, |key, (name, bytes)| key.with(name).with(bytes));
        let mut refusal = None;
        let packed = self.cache.get_or(key, || {
            Ok(match self.build_afresh(job)?.map_err(|found| refusal = Some(found)) {
                Ok(built) if built.succeeded || (job.failure_lasts)(&built.messages) => Made::Lasting(pack(&built)?),
                Ok(built) => Made::Passing(pack(&built)?),
                Err(()) => Made::Passing(Vec::new()),
            })
        })?;
        match refusal {
            Some(refusal) => Ok(Err(refusal)),
            None => postcard::from_bytes(&packed).map(Ok).context("a build could not be read back"),
        }
    }

    fn build_afresh(&self, job: &Job<'_>) -> Result<Result<Built, Refusal>> {
        let folder = Folder::with(&job.inputs)?;
        let scratch = folder.path().join(".tmp");
        fs::create_dir(&scratch)?;
        let mut environment = self.environment(Some(job.tool));
        environment.push(("TMPDIR".into(), scratch.clone().into()));
        if self.guards.is_on() {
            environment.extend([("HOME".into(), scratch.clone().into()), ("CCACHE_DISABLE".into(), "1".into())]);
        }
        let launch = Launch {
            program: job.tool.path.clone(),
            arguments: job.arguments.iter().map(OsString::from).collect(),
            environment,
            cage: Arc::new(self.guards.cage(&job.tool.readable, Some(folder.path()))?),
            folder: folder.clone(),
            memory: self.limits.compile_memory,
            stack: 16 << 20,
            file_size: Some(MOST_BUILT),
            stderr: MOST_MESSAGES,
        };
        let ran =
            launch.run(&[], b"", Allowance { time: self.limits.compile_time, output: MOST_MESSAGES, until: None })?;
        let past = |limit: String| Ok(Err(Refusal::outright(None, format!("the build went past {limit}"))));
        let too_much = || past(format!("the limit of {} on what it writes", amount(MOST_BUILT)));
        match ran.end {
            End::OutOfTime => {
                return past(format!("the limit of {:?} of CPU; --compile-time raises it", self.limits.compile_time));
            }
            End::OutOfMemory => {
                return past(format!("the memory limit of {}; --compile-memory raises it", amount(launch.memory)));
            }
            End::TooManyProcesses => return past("the limit on processes".to_owned()),
            End::OutOfOutput | End::Signal(libc::SIGXFSZ) => return too_much(),
            _ if ran.complains_of(&["File size limit exceeded"]) => return too_much(),
            _ => {}
        }
        let (mut outputs, mut total) = (Files::new(), 0);
        for entry in WalkDir::new(folder.path()).into_iter().filter_entry(|entry| entry.path() != scratch) {
            let entry = entry?;
            let name = entry.relative_path().to_string_lossy().into_owned();
            if entry.file_type().is_file() && job.inputs.iter().all(|(input, _)| *input != name) {
                total += entry.metadata()?.len();
                if total > MOST_BUILT {
                    return too_much();
                }
                outputs.push((name, fs::read(entry.path())?));
            }
        }
        Ok(Ok(Built { succeeded: ran.end == End::Exit(0), messages: [ran.stdout, ran.stderr].concat(), outputs }))
    }

    /// How to run a program from a folder of these files, with a tool or as `main`.
    pub(crate) fn launch(&self, files: &Files, tool: Option<&Tool>, stack: u64) -> Result<Launch> {
        let folder = Folder::with(files)?;
        let mut readable: Vec<PathBuf> = tool.map(|tool| tool.readable.clone()).unwrap_or_default();
        readable.push(folder.path().to_owned());
        Ok(Launch {
            program: folder.path().join(tool.map_or(Path::new("main"), |tool| &tool.path)),
            arguments: Vec::new(),
            environment: self.environment(tool),
            cage: Arc::new(self.guards.cage(&readable, None)?),
            folder,
            memory: self.limits.memory,
            stack: stack.min(self.limits.memory),
            file_size: None,
            stderr: 1024,
        })
    }

    /// In the sandbox, nothing of the user's.
    fn environment(&self, tool: Option<&Tool>) -> Vec<(OsString, OsString)> {
        if !self.guards.is_on() {
            return std::env::vars_os()
                .filter(|(name, _)| name != "CADDIE_WORKER" && name != "RUST_BACKTRACE")
                .collect();
        }
        let own = tool.into_iter().flat_map(|tool| tool.search_path.iter().map(PathBuf::as_path));
        let search_path = std::env::join_paths(own.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new)));
        vec![("PATH".into(), search_path.unwrap_or_else(|_| "/usr/bin:/bin".into())), ("LANG".into(), "C.UTF-8".into())]
    }
}

impl Built {
    pub(crate) fn output(&self, name: &str) -> Option<&[u8]> {
        self.outputs.iter().find(|(found, _)| found == name).map(|(_, bytes)| &bytes[..])
    }
}
