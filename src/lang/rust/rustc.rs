//! Compiling and type-checking Rust.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::fast;
use super::shape::Shape;
use super::tricks;
use super::wrapper::{CANARY, Call, Wrapped};
use crate::course::settings::Overflow;
use crate::lang::Workshop;
use crate::lang::builder::{Built, Job};
use crate::lang::diagnostic;
use crate::lang::diagnostic::{Diagnostic, Refusal};
use crate::lang::program::{Program, Speed};
use crate::sandbox::process::Launch;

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
    fn wrap(&self, source: &str) -> Wrapped {
        self.call.as_ref().map_or_else(|| Wrapped::bare(source), |call| call.program(source))
    }
}

impl Workshop {
    /// Builds unoptimised, which is quickest to a verdict. The program optimises itself if it is slow.
    pub(crate) fn rust(
        self: &Arc<Self>,
        source: &str,
        shape: &Shape,
        recipe: &Recipe,
    ) -> Result<Result<Program, Refusal>> {
        let wrapped = recipe.wrap(source);
        let lines_above = wrapped.lines.start - 1;
        // Wrapping is `rustc -O`, optimiser and all.
        let is_optimised = recipe.overflow == Overflow::Wrap;
        let mut worker = self.worker()?;
        let mut built = self.link(&wrapped, recipe, is_optimised, worker);
        if worker.is_some() && !matches!(&built, Ok(built) if built.as_ref().err().is_none_or(is_the_sources_fault)) {
            // The worker must never be why a source fails to link.
            worker = None;
            built = self.link(&wrapped, recipe, is_optimised, worker);
        }
        let launch = match built? {
            Ok(launch) => launch,
            Err(refusal) if shape.is_foreign || is_the_sources_fault(&refusal) => return Ok(Err(refusal)),
            Err(refusal) => bail!("rustc cannot build here: {}", refusal.diagnostics[0].message),
        };
        let mode = worker.map(|_| if shape.is_foreign { fast::Mode::Child } else { fast::Mode::Loop });
        let (workshop, recipe) = (self.clone(), recipe.clone());
        let optimise = move || Ok(workshop.link(&wrapped, &recipe, true, mode.and(workshop.worker()?))?.ok());
        let speed =
            (!is_optimised).then(|| Speed::new(Box::new(optimise), shape.is_unsafe.then_some(self.limits.time)));
        Ok(Ok(Program { launch, speed, mode, lines_above }))
    }

    fn link(
        &self,
        wrapped: &Wrapped,
        recipe: &Recipe,
        optimise: bool,
        worker: Option<&[u8]>,
    ) -> Result<Result<Launch, Refusal>> {
        let checks = if recipe.overflow == Overflow::Panic { "on" } else { "off" };
        let mut flags = vec![
            "--emit=link,dep-info".to_owned(),
            format!("-Copt-level={}", if optimise { 2 } else { 0 }),
            format!("-Cdebug-assertions={checks}"),
            "-Ccodegen-units=1".to_owned(),
            "-Cstrip=symbols".to_owned(),
        ];
        flags.extend(worker.map(|_| fast::link_flags()).unwrap_or_default());
        let built = match self.rustc(&wrapped.code, recipe.edition, flags, worker)? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let Some(program) = built.output("main").filter(|_| built.succeeded) else {
            return Ok(Err(refusal(&built, wrapped)));
        };
        if let Some(trick) = built.output("main.d").and_then(hidden_dependency) {
            return Ok(Err(Refusal::outright(None, tricks::refusal(&trick))));
        }
        self.launch(&vec![("main".to_owned(), program.to_vec())], None, STACK).map(Ok)
    }

    /// Whether the source would build, at a third of the cost.
    pub(crate) fn type_checks(&self, source: &str, recipe: &Recipe) -> Result<bool> {
        let built = self.rustc(&recipe.wrap(source).code, recipe.edition, vec!["--emit=metadata".to_owned()], None)?;
        Ok(built.is_ok_and(|built| built.succeeded))
    }

    /// The errors of the source under each call, from one run of rustc.
    pub(crate) fn try_calls(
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
        let built = match self.rustc(&(code + CANARY), edition, flags, None)? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut errors = vec![Vec::new(); calls.len()];
        let mut is_complete = false;
        for error in diagnostic::errors(&built.messages) {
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
    pub(crate) fn rustc(
        &self,
        code: &str,
        edition: u16,
        flags: Vec<String>,
        worker: Option<&[u8]>,
    ) -> Result<Result<Built, Refusal>> {
        let mut arguments =
            ["main.rs", "-Awarnings", "--error-format=json", "--json=diagnostic-short"].map(str::to_owned).to_vec();
        arguments.push(format!("--edition={edition}"));
        arguments.extend(flags);
        let mut inputs = vec![("main.rs".to_owned(), code.as_bytes().to_vec())];
        inputs.extend(worker.map(|object| (fast::OBJECT.to_owned(), object.to_vec())));
        let failure_lasts = |messages: &[u8]| diagnostic::errors(messages).iter().any(|error| error.at.is_some());
        self.build(&Job { tool: &self.toolchain()?.rustc, arguments, inputs, failure_lasts })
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
        diagnostic::errors(&built.messages).into_iter().map(|error| wrapped.map(error)).collect();
    if diagnostics.is_empty() {
        let said = String::from_utf8_lossy(&built.messages);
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
    String::from_utf8_lossy(listing).lines().find_map(|line| match line.strip_prefix("# env-dep:") {
        Some(variable) => Some(format!("`env!` reads the variable {}", variable.split('=').next().unwrap_or_default())),
        None => line
            .strip_suffix(':')
            .filter(|&file| file != "main.rs")
            .map(|file| format!("`include!` or `mod` reads {file}")),
    })
}
