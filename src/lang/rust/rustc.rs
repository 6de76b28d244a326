//! Compiling and type-checking Rust.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use bstr::ByteSlice;

use super::binary::{Binary, Speed};
use super::fast::{Linked, Mode};
use super::shape::{Form, Shape};
use super::toolchain::Toolchain;
use super::wrapper::{CANARY, Call, Wrapped};
use super::{messages, object, tricks};
use crate::lang::builder::{Builder, Built, Job};
use crate::lang::{Diagnostic, Overflow, Refusal, Settings};
use crate::sandbox::{Files, Launch, interrupt};

/// Far more than the usual 8 MB, since unoptimised recursion is not the golfer's fault.
const STACK: u64 = 256 << 20;

/// How a source becomes a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) edition: u16,
    /// None for a whole program.
    pub(crate) call: Option<Call>,
    pub(crate) overflow: Overflow,
}

impl Recipe {
    /// The one that these settings choose. A named function is looked for in the source.
    pub(crate) fn pinned(source: &str, settings: &Settings) -> Recipe {
        let function = if let Form::Named(names) = Shape::of(source).form { names.into_iter().next() } else { None };
        let call = settings
            .signature
            .as_ref()
            .and_then(|written| written.parse().ok())
            .map(|signature| Call { function, signature });
        Recipe {
            edition: settings.edition.unwrap_or(2024),
            call,
            overflow: settings.overflow.unwrap_or(Overflow::Panic),
        }
    }

    fn wrap(&self, source: &str) -> Wrapped {
        self.call.as_ref().map_or_else(|| Wrapped::bare(source), |call| call.program(source))
    }
}

/// The level of optimisation.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    None = 0,
    Full = 2,
}

pub(crate) struct Rustc {
    builder: Arc<Builder>,
    toolchain: OnceLock<Result<Toolchain, String>>,
    worker: OnceLock<Option<Vec<u8>>>,
}

impl Rustc {
    pub(in crate::lang) fn new(builder: Arc<Builder>) -> Rustc {
        Rustc { builder, toolchain: OnceLock::new(), worker: OnceLock::new() }
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        let found =
            self.toolchain.get_or_init(|| Toolchain::find(&self.builder.cache).map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        found.as_ref().map_err(|message| anyhow!("{message}"))
    }

    /// The object code of the fast path's worker, if it can work here.
    fn worker(&self) -> Result<Option<&[u8]>> {
        let is_supported = self.toolchain()?.host == object::HOST;
        let build = || {
            let built = self
                .rustc(object::ROOT, 2021, object::FLAGS.map(str::to_owned).to_vec(), object::parts())
                .ok()?
                .ok()?;
            built.output("main.o").map(<[u8]>::to_vec)
        };
        Ok(self.worker.get_or_init(|| is_supported.then(build).flatten()).as_deref())
    }

    /// Builds unoptimised, which is quickest to a verdict. The program optimises itself if it is slow.
    pub(super) fn program(
        self: &Arc<Self>,
        source: &str,
        shape: &Shape,
        recipe: &Recipe,
    ) -> Result<Result<Linked, Refusal>> {
        let wrapped = recipe.wrap(source);
        let lines_above = wrapped.lines.start - 1;
        // Wrapping is `rustc -O`, optimiser and all.
        let level = if recipe.overflow == Overflow::Wrap { Level::Full } else { Level::None };
        let mut worker = self.worker()?;
        let mut built = self.link(&wrapped, recipe, level, worker);
        if worker.is_some() && !matches!(&built, Ok(built) if built.as_ref().err().is_none_or(is_the_sources_fault)) {
            // The worker must never be why a source fails to link.
            worker = None;
            built = self.link(&wrapped, recipe, level, worker);
        }
        let launch = match built? {
            Ok(launch) => launch,
            Err(refusal) if shape.uses_ffi || is_the_sources_fault(&refusal) => return Ok(Err(refusal)),
            Err(refusal) => bail!("rustc cannot build here: {}", refusal.diagnostics[0].message),
        };
        let mode = worker.map(|_| if shape.uses_ffi { Mode::Child } else { Mode::Loop });
        let (rustc, recipe) = (self.clone(), recipe.clone());
        let optimise = move || Ok(rustc.link(&wrapped, &recipe, Level::Full, mode.and(rustc.worker()?))?.ok());
        let speed = (level == Level::None)
            .then(|| Speed::new(Box::new(optimise), shape.is_unsafe.then_some(self.builder.limits.time)));
        Ok(Ok(Linked { binary: Binary { launch, speed, lines_above }, mode }))
    }

    fn link(
        &self,
        wrapped: &Wrapped,
        recipe: &Recipe,
        level: Level,
        worker: Option<&[u8]>,
    ) -> Result<Result<Launch, Refusal>> {
        let checks = if recipe.overflow == Overflow::Panic { "on" } else { "off" };
        let mut flags = vec![
            "--emit=link,dep-info".to_owned(),
            format!("-Copt-level={}", level as u8),
            format!("-Cdebug-assertions={checks}"),
            "-Ccodegen-units=1".to_owned(),
            "-Cstrip=symbols".to_owned(),
        ];
        flags.extend(worker.map(|_| object::link_flags()).unwrap_or_default());
        let beside = Files::from_iter(worker.map(|code| (object::NAME.to_owned(), code.to_vec())));
        let built = match self.rustc(&wrapped.code, recipe.edition, flags, beside)? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let Some(program) = built.output("main").filter(|_| built.succeeded) else {
            return Ok(Err(refusal(&built, wrapped)));
        };
        if let Some(trick) = built.output("main.d").and_then(hidden_dependency) {
            return Ok(Err(Refusal::outright(None, tricks::refusal(&trick))));
        }
        self.builder.launch(&vec![("main".to_owned(), program.to_vec())], None, STACK).map(Ok)
    }

    /// Whether the source would build, at a third of the cost.
    pub(crate) fn type_checks(&self, source: &str, recipe: &Recipe) -> Result<bool> {
        let built =
            self.rustc(&recipe.wrap(source).code, recipe.edition, vec!["--emit=metadata".to_owned()], Files::new())?;
        Ok(built.is_ok_and(|built| built.succeeded))
    }

    /// The errors of the source under each call, from one run of rustc.
    pub(super) fn try_calls(
        &self,
        source: &str,
        edition: u16,
        calls: &[Call],
    ) -> Result<Result<Vec<Vec<Diagnostic>>, Refusal>> {
        let candidates: Vec<Wrapped> = calls.iter().map(|call| call.candidate(source)).collect();
        let mut code = String::new();
        // The lines above each candidate, and above the canary.
        let mut above = vec![0];
        for candidate in &candidates {
            code += &candidate.code;
            above.push(above[above.len() - 1] + candidate.code.matches('\n').count());
        }
        let flags = ["--emit=metadata", "--crate-type=lib", "--cap-lints=allow"].map(str::to_owned).to_vec();
        let built = match self.rustc(&(code + CANARY), edition, flags, Files::new())? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut errors = vec![Vec::new(); calls.len()];
        let mut is_complete = false;
        for error in messages::errors(&built.messages) {
            let Some((line, column)) = error.at else { continue };
            let index = above.partition_point(|&lines| lines < line).saturating_sub(1);
            match candidates.get(index) {
                Some(candidate) => {
                    errors[index].push(candidate.map(Diagnostic { at: Some((line - above[index], column)), ..error }))
                }
                None => is_complete = true,
            }
        }
        if is_complete && !errors.iter().flatten().any(is_trick) {
            return Ok(Ok(errors));
        }
        Ok(Err(match errors.into_iter().find(|found| !found.is_empty()) {
            Some(diagnostics) => blame(diagnostics),
            None => refusal(&built, &Wrapped::bare(source)),
        }))
    }

    /// The file is always `main.rs`, so that its name can carry nothing.
    fn rustc(&self, code: &str, edition: u16, flags: Vec<String>, beside: Files) -> Result<Result<Built, Refusal>> {
        let mut arguments =
            ["main.rs", "-Awarnings", "--error-format=json", "--json=diagnostic-short"].map(str::to_owned).to_vec();
        arguments.push(format!("--edition={edition}"));
        arguments.extend(flags);
        let mut inputs = vec![("main.rs".to_owned(), code.as_bytes().to_vec())];
        inputs.extend(beside);
        let failure_lasts = |said: &[u8]| messages::errors(said).iter().any(|error| error.at.is_some());
        self.builder.build(&Job { tool: &self.toolchain()?.rustc, arguments, inputs, failure_lasts })
    }
}

/// Otherwise it is the linker or the disk, which only `extern` code can be blamed for.
fn is_the_sources_fault(refusal: &Refusal) -> bool {
    let is_the_systems =
        |error: &Diagnostic| error.at.is_none() && ["link", "os error"].iter().any(|word| error.message.contains(word));
    refusal.is_outright || !refusal.diagnostics.iter().all(is_the_systems)
}

fn refusal(built: &Built, wrapped: &Wrapped) -> Refusal {
    let diagnostics: Vec<Diagnostic> =
        messages::errors(&built.messages).into_iter().map(|error| wrapped.map(error)).collect();
    if diagnostics.is_empty() {
        let said = built.messages.to_str_lossy();
        let first =
            said.lines().find(|line| !line.is_empty() && !line.starts_with('{')).unwrap_or("it made no program");
        return Refusal::outright(None, format!("rustc gave up on it: {first}"));
    }
    blame(diagnostics)
}

fn is_trick(error: &Diagnostic) -> bool {
    let starts = ["couldn't read `", "environment variable `", "file not found for module"];
    starts.iter().any(|start| error.message.starts_with(start))
}

/// A disguised trick that the sandbox stopped is still named as one.
fn blame(diagnostics: Vec<Diagnostic>) -> Refusal {
    match diagnostics.iter().find(|error| is_trick(error)) {
        Some(error) => Refusal::outright(
            error.at,
            tricks::refusal(&format!("it reaches outside itself with `include!`, `mod` or `env!` ({})", error.message)),
        ),
        None => Refusal { diagnostics, is_outright: false },
    }
}

/// What else rustc read, from its dependency file.
fn hidden_dependency(listing: &[u8]) -> Option<String> {
    listing.to_str_lossy().lines().find_map(|line| match line.strip_prefix("# env-dep:") {
        Some(variable) => Some(format!("`env!` reads the variable {}", variable.split('=').next().unwrap_or_default())),
        None => line
            .strip_suffix(':')
            .filter(|&file| file != "main.rs")
            .map(|file| format!("`include!` or `mod` reads {file}")),
    })
}
