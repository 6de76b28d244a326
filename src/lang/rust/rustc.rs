//! Compiling and type-checking Rust.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail, ensure};
use bstr::ByteSlice;

use super::arithmetic::Arithmetic;
use super::function::Callee;
use super::messages::{self, blame, hidden_dependency, is_the_sources_fault, is_trick, refusal};
use super::outline::Outline;
use super::recipe::{Recipe, wrap_together};
use super::toolchain::Toolchain;
use super::wrapped::Wrapped;
use super::{fast, object, tricks};
use crate::lang::build::{Builder, Built, Job};
use crate::lang::run::binary::{Binary, Speed};
use crate::lang::run::warm::Driven;
use crate::lang::{Build, Diagnostic, Habits, InputForm, Overflow, Refusal};
use crate::sandbox::{Files, Launch, interrupt};

const CANARY: &str = include_str!("templates/canary.rs");
const DRIVER: &str = include_str!("../drivers/rust/lib.rs");
const DRIVER_PARTS: [(&str, &str); 3] = [
    ("arguments.rs", include_str!("../drivers/rust/arguments.rs")),
    ("json.rs", include_str!("../drivers/rust/json.rs")),
    ("results.rs", include_str!("../drivers/rust/results.rs")),
];
const DRIVER_LIBRARY: &str = "libdriver.rlib";
/// Tells a program that holds several signatures which to serve.
const SIGNATURE_VARIABLE: &str = "CADDIE_SIGNATURE";
/// Far more than the usual 8 MB, since unoptimised recursion is not the golfer's fault.
const STACK: u64 = 256 << 20;
/// What an error says where a build without checks on its arithmetic might have gone on.
const OVERFLOW_SIGNS: &[&str] = &["with overflow", "unsafe precondition"];

/// The level of optimisation.
#[derive(Clone, Copy, PartialEq)]
enum Optimisation {
    None = 0,
    Full = 2,
}

/// What is linked into a solution: the flags, and the files that they name.
#[derive(Clone, Default)]
struct Extra(Vec<String>, Arc<Files>);

pub(crate) struct Rustc {
    builder: Arc<Builder>,
    toolchain: OnceLock<Result<Toolchain, String>>,
    worker: OnceLock<Option<Vec<u8>>>,
    driver: OnceLock<Vec<u8>>,
}

/// Unoptimised is quickest to a verdict. But wrapping stands for `rustc -O`, whose optimiser `unsafe` code may notice.
fn first_level(outline: &Outline, recipe: &Recipe) -> Optimisation {
    if recipe.overflow == Overflow::Wrap && outline.is_unsafe { Optimisation::Full } else { Optimisation::None }
}

fn build_of(mut driven: Driven, source: &str, recipe: &Recipe) -> Build {
    let wrapped = recipe.wrap(source);
    driven.overflow_signs = OVERFLOW_SIGNS;
    driven.retell = (wrapped.lines.start > 1).then(|| Box::new(move |said: &[u8]| wrapped.retell(said)) as _);
    let ends_text = recipe.callee.as_ref().is_some_and(|callee| callee.demands.input != InputForm::Values);
    let habits = Habits { integer_bits: Some(i32::BITS - 1), calls_once: true, ends_text, ..Habits::default() };
    Build { habits, ..Build::program(driven, recipe.reading()) }
}

impl Rustc {
    pub(in crate::lang) fn new(builder: Arc<Builder>) -> Rustc {
        Rustc { builder, toolchain: OnceLock::new(), worker: OnceLock::new(), driver: OnceLock::new() }
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        let found =
            self.toolchain.get_or_init(|| Toolchain::find(&self.builder.cache).map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        found.as_ref().map_err(|message| anyhow!("{message}"))
    }

    /// The fast path's worker, if it can work here.
    fn worker(&self) -> Result<Option<Extra>> {
        let is_supported = self.toolchain()?.host == object::HOST;
        let build = || {
            let built = self
                .rustc(object::ROOT, 2021, object::FLAGS.map(str::to_owned).to_vec(), object::parts())
                .ok()?
                .ok()?;
            built.output("main.o").map(<[u8]>::to_vec)
        };
        let code = self.worker.get_or_init(|| is_supported.then(build).flatten()).clone();
        Ok(code.map(|code| Extra(object::link_flags(), Arc::new(vec![(object::NAME.to_owned(), code)]))))
    }

    /// The driver of a function, under the name that it has for this source.
    fn driver(&self, source: &str) -> Result<Extra> {
        if self.driver.get().is_none() {
            let flags = ["--crate-type=rlib", "--crate-name=driver", "-Copt-level=2", "-Ccodegen-units=1"];
            let parts = DRIVER_PARTS.map(|(name, code)| (name.to_owned(), code.into())).to_vec();
            let built = self.builder.build_own(&self.job(DRIVER, 2021, flags.map(str::to_owned).to_vec(), parts)?)?;
            let library = built.and_then(|built| {
                built.output(DRIVER_LIBRARY).map(<[u8]>::to_vec).ok_or_else(|| refusal(&built, &Wrapped::bare(DRIVER)))
            });
            let library =
                library.map_err(|refusal| anyhow!("rustc cannot build here: {}", refusal.diagnostics[0].message))?;
            self.driver.get_or_init(|| library);
        }
        let flag = format!("--extern={}={DRIVER_LIBRARY}", Callee::library(source));
        let library = self.driver.get().map(|code| (DRIVER_LIBRARY.to_owned(), code.clone()));
        Ok(Extra(vec![flag], Arc::new(Vec::from_iter(library))))
    }

    /// A build for each, from one run of rustc. There may be several only if they differ in their callees alone.
    pub(super) fn build(
        self: &Arc<Self>,
        source: &str,
        outline: &Outline,
        recipes: &[Recipe],
    ) -> Result<Result<Vec<Build>, Refusal>> {
        let built = match recipes[0].callee {
            Some(_) => self.functions(source, outline, recipes)?,
            None => self.program(source, outline, &recipes[0])?.map(|build| vec![build]),
        };
        match built {
            Err(refusal) if !outline.uses_ffi && !is_the_sources_fault(&refusal) => {
                bail!("rustc cannot build here: {}", refusal.diagnostics[0].message)
            }
            built => Ok(built),
        }
    }

    fn functions(
        self: &Arc<Self>,
        source: &str,
        outline: &Outline,
        recipes: &[Recipe],
    ) -> Result<Result<Vec<Build>, Refusal>> {
        let (driver, level) = (self.driver(source)?, first_level(outline, &recipes[0]));
        let together = match self.link(&wrap_together(recipes, source), outline, &recipes[0], level, driver.clone())? {
            Ok(launch) => launch,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let build = |(number, recipe): (usize, &Recipe)| {
            let mut launch = together.clone();
            launch.environment.push((SIGNATURE_VARIABLE.into(), number.to_string().into()));
            let binary = Binary { launch, speed: self.speed(source, outline, recipe, driver.clone()) };
            let (driven, greeting) = Driven::function(binary, self.builder.limits.time)?;
            ensure!(!greeting.entries.is_empty(), "the program around the function does not start");
            Ok(Build { function: Some(Arc::new(greeting)), ..build_of(driven, source, recipe) })
        };
        recipes.iter().enumerate().map(build).collect::<Result<_>>().map(Ok)
    }

    fn program(self: &Arc<Self>, source: &str, outline: &Outline, recipe: &Recipe) -> Result<Result<Build, Refusal>> {
        let linked = |worker: Extra, ways| -> Result<_> {
            let built =
                self.link(&recipe.wrap(source), outline, recipe, first_level(outline, recipe), worker.clone())?;
            let binary = built.map(|launch| Binary { launch, speed: self.speed(source, outline, recipe, worker) });
            Ok(binary.map(|binary| build_of(Driven::linked(binary, ways, self.builder.limits.time), source, recipe)))
        };
        let ways = if outline.uses_ffi { fast::WAYS_WITH_FFI } else { fast::ALL_WAYS };
        match self.worker()?.map(|worker| linked(worker, ways)) {
            Some(Ok(built)) if built.as_ref().err().is_none_or(is_the_sources_fault) => Ok(built),
            // The worker must never be why a source fails to link.
            _ => linked(Extra::default(), &[]),
        }
    }

    /// How to optimise what was first built without.
    fn speed(self: &Arc<Self>, source: &str, outline: &Outline, recipe: &Recipe, extra: Extra) -> Option<Speed> {
        let (is_needed, last_resort) =
            (first_level(outline, recipe) == Optimisation::None, outline.is_unsafe.then_some(self.builder.limits.time));
        let (rustc, wrapped, outline, recipe) = (self.clone(), recipe.wrap(source), outline.clone(), recipe.clone());
        let optimise = move || Ok(rustc.link(&wrapped, &outline, &recipe, Optimisation::Full, extra.clone())?.ok());
        is_needed.then(|| Speed::new(Box::new(optimise), last_resort))
    }

    fn link(
        &self,
        wrapped: &Wrapped,
        outline: &Outline,
        recipe: &Recipe,
        level: Optimisation,
        Extra(mut flags, beside): Extra,
    ) -> Result<Result<Launch, Refusal>> {
        let checks = recipe.overflow == Overflow::Panic;
        flags.extend([
            "--emit=link,dep-info".to_owned(),
            format!("-Copt-level={}", level as u8),
            format!("-Coverflow-checks={checks}"),
            // With them std checks its own unsafe code, which takes time and which safe code cannot fail.
            format!("-Cdebug-assertions={}", checks && outline.needs_assertions),
            "-Ccodegen-units=1".to_owned(),
            "-Cstrip=symbols".to_owned(),
        ]);
        let built = match self.rustc(&wrapped.code, recipe.edition, flags, beside.to_vec())? {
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

    /// None if the source would not build. It costs under half as much as a build.
    pub(crate) fn arithmetic(&self, source: &str, recipe: &Recipe) -> Result<Option<Arithmetic>> {
        let Extra(mut flags, beside) = if recipe.callee.is_some() { self.driver(source)? } else { Extra::default() };
        flags.extend(["--emit=mir", "-Coverflow-checks=off"].map(str::to_owned));
        let built = self
            .rustc(&recipe.wrap(source).code, recipe.edition, flags, beside.to_vec())?
            .ok()
            .filter(|built| built.succeeded);
        Ok(built.and_then(|built| Some(Arithmetic::read(&built.output("main.mir")?.to_str_lossy()))))
    }

    /// The errors of each candidate, from one run of rustc.
    pub(super) fn try_candidates(
        &self,
        candidates: &[Wrapped],
        edition: u16,
    ) -> Result<Result<Vec<Vec<Diagnostic>>, Refusal>> {
        let mut code = String::new();
        // The lines above each candidate, and above the canary.
        let mut above = vec![0];
        for candidate in candidates {
            code += &candidate.code;
            above.push(above[above.len() - 1] + candidate.code.matches('\n').count());
        }
        // In a narrower window, rustc abbreviates types.
        let flags = ["--emit=metadata", "--crate-type=lib", "--cap-lints=allow", "--diagnostic-width=100000"]
            .map(str::to_owned)
            .to_vec();
        let built = match self.rustc(&(code + CANARY), edition, flags, Files::new())? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut errors = vec![Vec::new(); candidates.len()];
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
            None => refusal(&built, &Wrapped::bare("")),
        }))
    }

    fn rustc(&self, code: &str, edition: u16, flags: Vec<String>, beside: Files) -> Result<Result<Built, Refusal>> {
        self.builder.build(&self.job(code, edition, flags, beside)?)
    }

    /// The file is always `main.rs`, so that its name can carry nothing.
    fn job(&self, code: &str, edition: u16, flags: Vec<String>, beside: Files) -> Result<Job<'_>> {
        let mut arguments =
            ["main.rs", "-Awarnings", "--error-format=json", "--json=diagnostic-short"].map(str::to_owned).to_vec();
        arguments.push(format!("--edition={edition}"));
        arguments.extend(flags);
        let mut inputs = vec![("main.rs".to_owned(), code.as_bytes().to_vec())];
        inputs.extend(beside);
        let failure_lasts = |said: &[u8]| messages::errors(said).iter().any(|error| error.at.is_some());
        Ok(Job { tool: &self.toolchain()?.rustc, arguments, inputs, failure_lasts })
    }
}
