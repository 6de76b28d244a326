//! Running a compiler, confined, in a folder of its own, and caching what it makes.

pub(crate) mod cache;
pub(super) mod diagnostic;
pub(super) mod tools;
pub(super) mod trouble;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use bstr::{BString, ByteSlice};
use postcard::to_stdvec as pack;
use walkdir::WalkDir;

use crate::sandbox::{Allowance, Cage, End, Files, Folder, Guards, Launch, Limits, MOST_SCRATCH, is_anything_short};
use crate::text::amount;
use cache::{Cache, CacheKey, Made};
use diagnostic::Unbuilt;
use tools::{Tool, Tools};

/// The most that a build may write, in one file or in all.
const MOST_BUILT: u64 = 64 << 20;
const MOST_MESSAGES: usize = 4 << 20;
/// How much of the start of a run's stderr is kept, unless the output limit is higher.
const STDERR_HEAD: usize = 16 << 10;
/// A source that starts threads has one of these in it, in nearly every language.
const THREAD_WORDS: [&str; 3] = ["thread", "Thread", "thrd_"];

pub(crate) struct Job<'a> {
    pub(crate) tool: &'a Tool,
    pub(crate) arguments: Vec<String>,
    pub(crate) inputs: Files,
    pub(crate) owner: CodeOwner,
    /// Whether a failure with these messages would happen again, and so may be cached.
    pub(crate) failure_lasts: fn(&[u8]) -> bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Built {
    pub(crate) succeeded: bool,
    pub(crate) messages: Vec<u8>,
    /// A `BString` is packed whole, and a `Vec` a byte at a time.
    pub(crate) outputs: Vec<(String, BString)>,
}

/// Whose code a build compiles.
pub(crate) enum CodeOwner {
    Golfer,
    /// It may go unconfined where the guards would stop it.
    Caddie,
}

/// All that builds share, whatever their language.
pub(crate) struct Builder {
    pub(crate) limits: Limits,
    pub(crate) guards: Guards,
    pub(crate) cache: Cache,
    pub(crate) tools: Tools,
}

impl Builder {
    /// A refusal here means that the build went past a limit. It is an error if the machine made it fail.
    pub(in crate::lang) fn build(&self, job: &Job<'_>) -> Result<Built, Unbuilt> {
        let lasts = |built: &Built| {
            built.succeeded || (job.failure_lasts)(&built.messages) && !is_anything_short(&std::env::temp_dir())
        };
        let mut unbuilt = None;
        let packed = self.cache.get_or(self.key(job), || {
            Ok(match self.build_afresh(job).map_err(|why| unbuilt = Some(why)) {
                Ok(built) if lasts(&built) => Made::Lasting(pack(&built)?),
                Ok(built) => Made::Passing(pack(&built)?),
                Err(()) => Made::Passing(Vec::new()),
            })
        })?;
        unbuilt.map_or_else(|| Ok(postcard::from_bytes(&packed).context("a build could not be read back")?), Err)
    }

    pub(in crate::lang) fn has_built(&self, job: &Job<'_>) -> bool {
        self.cache.has(self.key(job))
    }

    fn key(&self, job: &Job<'_>) -> CacheKey {
        let conditions = (&job.arguments, self.guards.is_on(), self.limits.compile_time, self.limits.compile_memory);
        let key = CacheKey::new("built").with(&job.tool.identity).with(format!("{conditions:?}"));
        job.inputs.iter().fold(key, |key, (name, bytes)| key.with(name).with(bytes))
    }

    fn build_afresh(&self, job: &Job<'_>) -> Result<Built, Unbuilt> {
        let folder = Folder::with(&job.inputs)?;
        let scratch = folder.path().join(".tmp");
        fs::create_dir(&scratch)?;
        let mut environment = self.environment(Some(job.tool));
        environment.push(("TMPDIR".into(), scratch.clone().into()));
        if self.guards.is_on() {
            environment.extend([("HOME".into(), scratch.clone().into()), ("CCACHE_DISABLE".into(), "1".into())]);
        }
        let cage = match job.owner {
            CodeOwner::Caddie if !self.guards.let_files_move() => Cage::default(),
            _ => Cage::for_a_build(&self.guards, job.tool.readable.clone(), folder.path()),
        };
        let (time, memory) = (self.limits.compile_time, amount(self.limits.compile_memory));
        let launch = Launch {
            program: job.tool.path.clone(),
            arguments: job.arguments.iter().map(|word| word.replace("{scratch}", ".tmp").into()).collect(),
            environment,
            cage: Arc::new(cage),
            folder: folder.clone(),
            memory: self.limits.compile_memory,
            stack: 16 << 20,
            file_size: Some(MOST_BUILT),
            stderr: MOST_MESSAGES,
            slack: Duration::ZERO,
        };
        let ran = launch.run(&[], b"", Allowance::new(time, MOST_MESSAGES))?;
        let past = |limit: String| Err(Unbuilt::outright(format!("the build went past {limit}")));
        let too_much = || past(format!("the limit of {} on what it writes", amount(MOST_BUILT)));
        match ran.end {
            End::OutOfTime => return past(format!("the limit of {time:?} of CPU; --compile-time raises it")),
            End::OutOfMemory => return past(format!("the memory limit of {memory}; --compile-memory raises it")),
            End::TooManyProcesses => return past("the limit on processes".to_owned()),
            End::OutOfOutput | End::Signal(libc::SIGXFSZ) => return too_much(),
            _ if ran.complains_of(&["File size limit exceeded"]) => return too_much(),
            End::Exit(1..) if !self.guards.let_files_move() && ran.complains_of(&["cross-device link"]) => {
                Err(anyhow!(
                    "`{}` moves a file between folders, which the sandbox cannot allow before Linux 5.19; \
                 use --no-sandbox for code that you trust",
                    job.tool.path.file_name().unwrap_or_default().display()
                ))?
            }
            _ => {}
        }
        let (mut outputs, mut total) = (Vec::new(), 0);
        for entry in WalkDir::new(folder.path()).into_iter().filter_entry(|entry| entry.path() != scratch) {
            let entry = entry?;
            let name = entry.relative_path().to_string_lossy().into_owned();
            if entry.file_type().is_file() && job.inputs.iter().all(|(input, _)| *input != name) {
                total += entry.metadata()?.len();
                if total > MOST_BUILT {
                    return too_much();
                }
                outputs.push((name, fs::read(entry.path())?.into()));
            }
        }
        let succeeded = ran.end == End::Exit(0);
        let hint = ran.hint.filter(|_| !succeeded).map(|hint| format!("\nnote: {hint}")).unwrap_or_default();
        Ok(Built { succeeded, messages: [ran.stdout, ran.stderr, hint.into_bytes()].concat(), outputs })
    }

    /// How to run a program from a folder of these files, with a tool or as `main`.
    /// With a tool, the first file is the source.
    pub(crate) fn launch(&self, files: &Files, tool: Option<&Tool>, stack: u64) -> Result<Launch> {
        let folder = Folder::with(files)?;
        let mut readable: Vec<PathBuf> = tool.map(|tool| tool.readable.clone()).unwrap_or_default();
        readable.push(folder.path().to_owned());
        let cage = Cage::for_runs(&self.guards, readable);
        // Other programs get the room once they have failed for want of it, but C fails in silence.
        if let (Some(_), Some((_, source))) = (tool, files.first())
            && THREAD_WORDS.iter().any(|word| source.contains_str(word))
        {
            cage.make_room_for_threads();
        }
        Ok(Launch {
            program: folder.path().join(tool.map_or(Path::new("main"), |tool| &tool.path)),
            arguments: Vec::new(),
            environment: self.environment(tool),
            cage: Arc::new(cage),
            folder,
            memory: self.limits.memory,
            stack: stack.min(self.limits.memory),
            file_size: Some(MOST_SCRATCH),
            stderr: STDERR_HEAD.max(self.limits.output.unwrap_or(0) as usize),
            slack: Duration::ZERO,
        })
    }

    /// In the sandbox, nothing of the user's.
    fn environment(&self, tool: Option<&Tool>) -> Vec<(OsString, OsString)> {
        if !self.guards.is_on() {
            let is_passed_on = |name: &OsString| name != "CADDIE_WORKER" && name != "RUST_BACKTRACE";
            return std::env::vars_os().filter(|(name, _)| is_passed_on(name)).collect();
        }
        let own = tool.into_iter().flat_map(|tool| tool.search_path.iter().map(PathBuf::as_path));
        let search_path = std::env::join_paths(own.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new)));
        let search_path = search_path.unwrap_or_else(|_| "/usr/bin:/bin".into());
        // Some programs, dc for one, crash if they cannot tell where home is.
        vec![("PATH".into(), search_path), ("LANG".into(), "C.UTF-8".into()), ("HOME".into(), ".".into())]
    }
}

impl Built {
    pub(crate) fn output(&self, name: &str) -> Option<&[u8]> {
        self.outputs.iter().find(|(found, _)| found == name).map(|(_, bytes)| &bytes[..])
    }
}
