//! Compiling and type-checking Rust.

use std::slice::from_ref;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use bstr::ByteSlice;

use super::arithmetic::Arithmetic;
use super::function::Callee;
use super::messages::{self, blame, hidden_dependency, is_the_sources_fault, is_trick, output, refusal};
use super::outline::Outline;
use super::recipe::{Recipe, wrap_together};
use super::toolchain::Toolchain;
use super::wrapped::Wrapped;
use super::{fast, object, tricks};
use crate::lang::build::diagnostic::{Unbuilt, unless_refused};
use crate::lang::build::{Builder, Built, CodeOwner, Job};
use crate::lang::run::binary::{Binary, Due, Speed};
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
/// About what the optimised build costs: to make, and to take from the cache and start.
const OPTIMISING: Duration = Duration::from_millis(250);
const FETCHING: Duration = Duration::from_millis(10);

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
    worker: OnceLock<Option<Arc<Files>>>,
    driver: OnceLock<Arc<Files>>,
}

/// Unoptimised is quickest to a verdict. But wrapping stands for `rustc -O`, whose optimiser `unsafe` code may notice.
fn first_level(outline: &Outline, recipe: &Recipe) -> Optimisation {
    if recipe.overflow == Overflow::Wrap && outline.is_unsafe() { Optimisation::Full } else { Optimisation::None }
}

fn build_of(mut driven: Driven, outline: &Outline, recipe: &Recipe) -> Build {
    let wrapped = recipe.wrap(outline);
    driven.overflow_signs = OVERFLOW_SIGNS;
    driven.retell = (wrapped.lines.start > 1).then(|| Box::new(move |said: &[u8]| wrapped.retell(said)) as _);
    let ends_text = recipe.callee.as_ref().is_some_and(|callee| callee.demands.input != InputForm::Values);
    let habits = Habits {
        integer_bits: Some(i32::BITS - 1),
        calls_once: true,
        ends_text,
        has_known_types: true,
        ..Habits::default()
    };
    Build { habits, ..Build::program(driven, recipe.reading(outline)) }
}

fn cannot_build(refusal: Refusal) -> anyhow::Error {
    anyhow!("rustc cannot build here: {}", refusal.cause())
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

    /// Compiles caddie's own code, and gives the file of this name that it makes.
    fn own(&self, root: &str, parts: &[(&str, &str)], flags: &[&str], name: &str) -> Result<Vec<u8>, Unbuilt> {
        let parts = Arc::new(parts.iter().map(|&(name, code)| (name.to_owned(), code.into())).collect());
        let job = self.job(root, 2021, flags, &Extra(Vec::new(), parts))?;
        let built = self.builder.build(&Job { owner: CodeOwner::Caddie, ..job })?;
        Ok(output(&built, name, &Wrapped::bare(root))?.to_vec())
    }

    /// The fast path's worker, if it can work here.
    fn worker(&self) -> Result<Option<Extra>> {
        let is_supported = self.toolchain()?.host == object::HOST;
        let files = self.worker.get_or_init(|| {
            let code = is_supported.then(|| self.own(object::ROOT, object::PARTS, &object::FLAGS, "main.o"))?.ok()?;
            Some(Arc::new(vec![(object::NAME.to_owned(), code)]))
        });
        Ok(files.clone().map(|files| Extra(object::link_flags(), files)))
    }

    /// The driver of a function, under the name that it has for this source.
    fn driver(&self, source: &str) -> Result<Extra> {
        let flags = ["--crate-type=rlib", "--crate-name=driver", "-Copt-level=2", "-Ccodegen-units=1"];
        let files = match self.driver.get() {
            Some(files) => files,
            None => match self.own(DRIVER, &DRIVER_PARTS, &flags, DRIVER_LIBRARY) {
                Ok(code) => self.driver.get_or_init(|| Arc::new(vec![(DRIVER_LIBRARY.to_owned(), code)])),
                Err(unbuilt) => return Err(cannot_build(unbuilt.refusal()?)),
            },
        };
        Ok(Extra(vec![format!("--extern={}={DRIVER_LIBRARY}", Callee::library(source))], files.clone()))
    }

    /// A build for each, from one run of rustc. There may be several only if they differ in their callees alone.
    pub(super) fn build(self: &Arc<Self>, outline: &Arc<Outline>, recipes: &[Recipe]) -> Result<Vec<Build>, Unbuilt> {
        let built = match recipes[0].callee {
            Some(_) => self.functions(outline, recipes),
            None => self.program(outline, &recipes[0]).map(|build| vec![build]),
        };
        built.map_err(|unbuilt| match unbuilt {
            Unbuilt::Refused(why) if !outline.uses_ffi() && !is_the_sources_fault(&why) => cannot_build(why).into(),
            unbuilt => unbuilt,
        })
    }

    fn functions(self: &Arc<Self>, outline: &Arc<Outline>, recipes: &[Recipe]) -> Result<Vec<Build>, Unbuilt> {
        let driver = self.driver(&outline.source)?;
        let together = self.link(outline, recipes, first_level(outline, &recipes[0]), &driver)?;
        let build = |(number, recipe): (usize, &Recipe)| {
            let mut launch = together.clone();
            launch.environment.push((SIGNATURE_VARIABLE.into(), number.to_string().into()));
            let binary = self.binary(launch, outline, recipe, driver.clone());
            let (driven, greeting) = Driven::function(binary, self.builder.limits.time)?;
            ensure!(!greeting.entries.is_empty(), "the program around the function does not start");
            Ok(Build { function: Some(Arc::new(greeting)), ..build_of(driven, outline, recipe) })
        };
        Ok(recipes.iter().enumerate().map(build).collect::<Result<_>>()?)
    }

    fn program(self: &Arc<Self>, outline: &Arc<Outline>, recipe: &Recipe) -> Result<Build, Unbuilt> {
        let linked = |worker: Extra, ways| {
            let launch = self.link(outline, from_ref(recipe), first_level(outline, recipe), &worker)?;
            let binary = self.binary(launch, outline, recipe, worker);
            Ok(build_of(Driven::linked(binary, ways, self.builder.limits.time), outline, recipe))
        };
        let ways = if outline.uses_ffi() { fast::WAYS_WITH_FFI } else { fast::ALL_WAYS };
        match self.worker()?.map(|worker| linked(worker, ways)) {
            Some(Ok(build)) => Ok(build),
            Some(Err(Unbuilt::Refused(why))) if is_the_sources_fault(&why) => Err(Unbuilt::Refused(why)),
            // The worker must never be why a source fails to link.
            _ => linked(Extra::default(), &[]),
        }
    }

    /// A first build, and how to optimise it if it was made without.
    fn binary(self: &Arc<Self>, launch: Launch, outline: &Arc<Outline>, recipe: &Recipe, extra: Extra) -> Binary {
        if first_level(outline, recipe) == Optimisation::Full {
            return launch.into();
        }
        let (rustc, outline, recipes) = (self.clone(), outline.clone(), [recipe.clone()]);
        let is_cached = || {
            let linking = self.linking(&outline, &recipes, Optimisation::Full, &extra);
            linking.is_ok_and(|(_, job)| self.builder.has_built(&job))
        };
        let due = match outline.is_unsafe() {
            true => Due::AfterOneRunOf(self.builder.limits.time),
            false => Due::AfterSpending(if is_cached() { FETCHING } else { OPTIMISING }),
        };
        let optimise = move || unless_refused(rustc.link(&outline, &recipes, Optimisation::Full, &extra));
        Binary { launch, speed: Some(Speed::new(Box::new(optimise), due)) }
    }

    /// The whole program, and the job that builds it.
    fn linking(
        &self,
        outline: &Outline,
        all: &[Recipe],
        level: Optimisation,
        extra: &Extra,
    ) -> Result<(Wrapped, Job<'_>)> {
        let (wrapped, checks) = (wrap_together(all, outline), all[0].overflow == Overflow::Panic);
        let flags = [
            "--emit=link,dep-info",
            &format!("-Copt-level={}", level as u8),
            &format!("-Coverflow-checks={checks}"),
            // With them std checks its own unsafe code, which takes time and which safe code cannot fail.
            &format!("-Cdebug-assertions={}", checks && outline.needs_assertions()),
            "-Ccodegen-units=1",
            "-Cstrip=symbols",
        ];
        let job = self.job(&wrapped.code, all[0].edition, &flags, extra)?;
        Ok((wrapped, job))
    }

    fn link(&self, outline: &Outline, all: &[Recipe], level: Optimisation, extra: &Extra) -> Result<Launch, Unbuilt> {
        let (wrapped, job) = self.linking(outline, all, level, extra)?;
        let built = self.builder.build(&job)?;
        let program = output(&built, "main", &wrapped)?;
        if let Some(trick) = built.output("main.d").and_then(hidden_dependency) {
            return Err(Unbuilt::outright(tricks::refusal(&trick)));
        }
        Ok(self.builder.launch(&vec![("main".to_owned(), program.to_vec())], None, STACK)?)
    }

    /// None if the source would not build. It costs under half as much as a build.
    pub(crate) fn arithmetic(&self, source: &str, recipe: &Recipe) -> Result<Option<Arithmetic>> {
        let extra = if recipe.callee.is_some() { self.driver(source)? } else { Extra::default() };
        let (wrapped, flags) = (recipe.wrap(&Outline::of(source)), ["--emit=mir", "-Coverflow-checks=off"]);
        let built = unless_refused(self.rustc(&wrapped.code, recipe.edition, &flags, &extra))?;
        let mir = built.as_ref().filter(|built| built.succeeded).and_then(|built| built.output("main.mir"));
        Ok(mir.map(|mir| Arithmetic::read(&mir.to_str_lossy())))
    }

    /// The errors of each candidate, from one run of rustc.
    pub(super) fn try_candidates(&self, candidates: &[Wrapped], edition: u16) -> Result<Vec<Vec<Diagnostic>>, Unbuilt> {
        let mut code = String::new();
        // The lines above each candidate, and above the canary.
        let mut above = vec![0];
        for candidate in candidates {
            code += &candidate.code;
            above.push(above[above.len() - 1] + candidate.code.matches('\n').count());
        }
        // In a narrower window, rustc abbreviates types.
        let flags = ["--emit=metadata", "--crate-type=lib", "--cap-lints=allow", "--diagnostic-width=100000"];
        let built = self.rustc(&(code + CANARY), edition, &flags, &Extra::default())?;
        let mut errors = vec![Vec::new(); candidates.len()];
        let mut is_complete = false;
        for error in messages::errors(&built.messages) {
            let Some((line, column)) = error.at else { continue };
            let index = above.partition_point(|&lines| lines < line).saturating_sub(1);
            let error = Diagnostic { at: Some((line - above[index], column)), ..error };
            match candidates.get(index) {
                Some(candidate) => errors[index].push(candidate.map(error)),
                None => is_complete = true,
            }
        }
        if is_complete && !errors.iter().flatten().any(is_trick) {
            return Ok(errors);
        }
        Err(Unbuilt::Refused(match errors.into_iter().find(|found| !found.is_empty()) {
            Some(diagnostics) => blame(diagnostics),
            None => refusal(&built, &Wrapped::bare("")),
        }))
    }

    fn rustc(&self, code: &str, edition: u16, flags: &[&str], extra: &Extra) -> Result<Built, Unbuilt> {
        self.builder.build(&self.job(code, edition, flags, extra)?)
    }

    /// The file is always `main.rs`, so that its name can carry nothing.
    fn job(&self, code: &str, edition: u16, flags: &[&str], Extra(links, beside): &Extra) -> Result<Job<'_>> {
        let edition = format!("--edition={edition}");
        let usual = ["main.rs", "-Awarnings", "--error-format=json", "--json=diagnostic-short", &edition];
        let words = usual.into_iter().chain(links.iter().map(String::as_str)).chain(flags.iter().copied());
        Ok(Job {
            tool: &self.toolchain()?.rustc,
            arguments: words.map(str::to_owned).collect(),
            inputs: [("main.rs".to_owned(), code.into())].into_iter().chain(beside.iter().cloned()).collect(),
            owner: CodeOwner::Golfer,
            failure_lasts: |said| messages::errors(said).iter().any(|error| error.at.is_some()),
        })
    }
}
