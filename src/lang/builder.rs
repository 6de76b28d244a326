//! Running a compiler, confined, in a folder of its own, and caching what it makes.

use std::ffi::OsString;
use std::fs::{self, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::tools::Tool;
use super::{Key, Refusal, Workshop};
use crate::sandbox::process::{Allowance, End, Launch};
use crate::text::amount;

/// The most that a build may write, in one file or in all.
const MOST_BUILT: u64 = 64 << 20;
const MOST_MESSAGES: usize = 4 << 20;

/// A name and its bytes.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A private temporary folder, removed when dropped.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn with(files: &[(String, Vec<u8>)]) -> Result<Arc<Folder>> {
        let made = tempfile::Builder::new().prefix("caddie-").permissions(Permissions::from_mode(0o700)).tempdir();
        let folder = made.context("cannot make a temporary folder; set TMPDIR to one that can be written")?;
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o700).open(&path);
            file.and_then(|mut file| file.write_all(bytes))
                .with_context(|| format!("{}: cannot write it", path.display()))?;
        }
        Ok(Arc::new(Folder(folder)))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }
}

pub(crate) struct Job<'a> {
    pub(crate) tool: &'a Tool,
    pub(crate) arguments: Vec<String>,
    pub(crate) inputs: Files,
    /// Whether a failure with these messages would happen again, and so may be cached.
    pub(crate) failure_lasts: fn(&[u8]) -> bool,
}

pub(crate) struct Built {
    pub(crate) succeeded: bool,
    pub(crate) messages: Vec<u8>,
    pub(crate) outputs: Files,
}

impl Workshop {
    /// A refusal here means that the build went past a limit.
    pub(crate) fn build(&self, job: &Job<'_>) -> Result<Result<Built, Refusal>> {
        let conditions = (&job.arguments, self.guards.is_on(), self.limits.compile_time, self.limits.compile_memory);
        let key = Key::new("build").with(&job.tool.identity).with(format!("{conditions:?}"));
        let key = job.inputs.iter().fold(key, |key, (name, bytes)| key.with(name).with(bytes));
        let mut refusal = None;
        let packed = self.cache.get_or(key, || {
            let built = self.build_afresh(job)?.map_err(|found| refusal = Some(found));
            Ok(built.map_or((Vec::new(), false), |built| {
                (built.pack(), built.succeeded || (job.failure_lasts)(&built.messages))
            }))
        })?;
        match refusal {
            Some(refusal) => Ok(Err(refusal)),
            None => Built::unpack(&packed).map(Ok).context("a build could not be read back"),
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

    /// A byte for success, then the messages, names and contents, each after its length.
    fn pack(&self) -> Vec<u8> {
        let outputs = self.outputs.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let mut packed = vec![u8::from(self.succeeded)];
        for part in [&self.messages[..]].into_iter().chain(outputs) {
            packed.extend((part.len() as u32).to_le_bytes());
            packed.extend_from_slice(part);
        }
        packed
    }

    fn unpack(packed: &[u8]) -> Option<Built> {
        let (&succeeded, mut rest) = packed.split_first()?;
        let mut part = || {
            let (length, after) = rest.split_first_chunk()?;
            rest = after;
            rest.split_off(..u32::from_le_bytes(*length) as usize).map(<[u8]>::to_vec)
        };
        let messages = part()?;
        let outputs = std::iter::from_fn(|| Some((String::from_utf8(part()?).ok()?, part()?))).collect();
        Some(Built { succeeded: succeeded == 1, messages, outputs })
    }
}
