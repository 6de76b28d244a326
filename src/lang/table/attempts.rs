//! Solutions in other languages, by a row of the table or by `command` and `build`: what a source might be, in turn.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use bstr::ByteSlice;

use crate::lang::build::Builder;
use crate::lang::build::diagnostic::Refusal;
use crate::lang::build::tools::Missing;
use crate::lang::builds::{Build, Builds, Demands, Reading};
use crate::lang::note::Note;
use crate::lang::run::warm::Driven;
use crate::lang::settings::{Code, CodeSettings, Words};
use crate::lang::table::commands::{Commands, Unbuilt};
use crate::lang::table::java::{main_class, public_class};
use crate::lang::table::language::Language;
use crate::lang::table::slack::WithSlack;
use crate::lang::table::template;
use crate::sandbox::Files;

#[derive(Clone, Copy, PartialEq)]
enum SourceForm {
    Program,
    /// A program under this one of the row's `silent-flags`.
    Flagged(usize),
    Function,
}

/// Why an attempt gave no build.
enum Setback {
    /// It does not compile or parse, so it may be in a related language.
    Unreadable(Refusal),
    Other(Refusal),
}

/// The attempts to build one source.
pub(in crate::lang) struct Attempts {
    builder: Arc<Builder>,
    solution: Code,
    /// With the solution's own `build` and `command` in place.
    language: Arc<Language>,
    demands: Demands,
    /// What is left to try, the likeliest last.
    left: Vec<(Arc<Language>, SourceForm)>,
    /// The rows that are tried if the source is not in its own.
    fallbacks: Vec<Arc<Language>>,
    is_single: bool,
    /// Whether an attempt has found that it does not parse.
    is_unparsed: bool,
    refusal: Option<Refusal>,
}

impl Builds for Attempts {
    fn next(&mut self) -> Result<Option<Build>> {
        while let Some((language, form)) = self.left.pop() {
            let commands = self.commands(&language);
            let is_fallback = !Arc::ptr_eq(&language, &self.language);
            if is_fallback && commands.lacks().is_some() {
                continue;
            }
            let built = match form {
                SourceForm::Program => self.program(&commands)?,
                SourceForm::Flagged(at) => self.flagged(&commands, &language.silent_flags[at])?,
                SourceForm::Function if language.calling_driver().is_some() => self.function(&commands)?,
                SourceForm::Function => template::load(&commands, &self.demands.kinds)?.map_err(Setback::Other),
            };
            if let Ok(Build { function: Some(function), .. }) = &built {
                self.left.retain(|(_, form)| !function.only_function && !matches!(form, SourceForm::Flagged(_)));
            }
            let plain = Duration::from_secs(language.slack.into());
            // A warm program has had its slow start, but a function may be compiled anew for each call.
            let warm = if form == SourceForm::Function { plain } else { Duration::ZERO };
            let may_be_unparsed =
                self.is_unparsed && !is_fallback && language.build.is_empty() || language.driver.is_none();
            let parse_errors = if may_be_unparsed { language.parse_errors.clone() } else { Vec::new() };
            let with_habits = |build: Build| {
                let inner = build.program;
                let program = if plain.is_zero() { inner } else { Arc::new(WithSlack { inner, plain, warm }) };
                Build { program, habits: language.habits, parse_errors, ..build }
            };
            match built.map(with_habits) {
                Ok(build) if is_fallback => {
                    self.refusal = None;
                    self.left.retain(|(other, _)| Arc::ptr_eq(other, &language));
                    let pinned = CodeSettings { language: Some(language.key.clone()), ..CodeSettings::default() };
                    let reading = Reading { pinned, notes: vec![Note::Language(language.name.clone())] };
                    return Ok(Some(Build { reading, ..build }));
                }
                Ok(build) => return Ok(Some(build)),
                Err(Setback::Other(refusal)) => self.refusal = Some(refusal),
                Err(Setback::Unreadable(refusal)) => {
                    self.is_unparsed = true;
                    self.refusal.get_or_insert(refusal);
                    self.left.retain(|(other, _)| !is_fallback || !Arc::ptr_eq(other, &language));
                    for fallback in std::mem::take(&mut self.fallbacks).iter().rev() {
                        self.plan(fallback);
                    }
                }
            }
        }
        Ok(None)
    }

    fn is_single(&self) -> bool {
        self.is_single
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn lacks_a_driver(&self) -> Option<String> {
        let Language { name, entry_point, function_forms, .. } = &*self.language;
        let code = self.solution.source.code.trim_ascii().trim_end_with(|last| last == ';');
        let has_form = |form: &String| {
            form.split_once('*').is_some_and(|(start, end)| code.starts_with_str(start) && code.ends_with_str(end))
        };
        let has_no_entry =
            |word: &String| self.solution.settings.build.is_none() && code.contains(&b'{') && !code.contains_str(word);
        let is_function = function_forms.iter().any(has_form) || entry_point.as_ref().is_some_and(has_no_entry);
        (!self.can_call(&self.language) && is_function).then(|| name.clone())
    }
}

impl Attempts {
    pub(in crate::lang) fn new(builder: Arc<Builder>, solution: &Code, demands: Demands) -> Attempts {
        let language = Arc::new(with_own_commands(solution));
        let is_pinned = solution.settings.language.is_some();
        let mut planned = Attempts {
            builder,
            solution: solution.clone(),
            language: language.clone(),
            demands,
            left: Vec::new(),
            fallbacks: if is_pinned { Vec::new() } else { language.fallback_rows.clone() },
            is_single: false,
            is_unparsed: false,
            refusal: None,
        };
        planned.plan(&language);
        planned.is_single = matches!(planned.left[..], [(_, SourceForm::Program)]);
        planned
    }

    pub(in crate::lang) fn lacks(&self) -> Option<Missing> {
        self.commands(&self.language).lacks()
    }

    fn commands<'a>(&'a self, language: &'a Language) -> Commands<'a> {
        Commands { builder: &self.builder, solution: &self.solution, language }
    }

    fn can_call(&self, language: &Language) -> bool {
        let function = || language.template.as_ref()?.function_in(self.commands(language).source());
        language.calling_driver().is_some()
            || function().is_some_and(|it| language.entry_point.as_ref() != Some(&it.name))
    }

    /// Makes the forms that the source might have in a language the next to be tried.
    fn plan(&mut self, language: &Arc<Language>) {
        let has_program_flag = self.commands(language).has_program_flag();
        let flagged = (0..language.silent_flags.len()).rev().filter(|_| !has_program_flag);
        self.left.extend(flagged.map(|at| (language.clone(), SourceForm::Flagged(at))));
        let forms: &[SourceForm] = match &language.entry_point {
            _ if has_program_flag || !self.can_call(language) => &[SourceForm::Program],
            Some(name) => forms_by_entry_point(&self.solution.source.code, name),
            // A generator, which is given no arguments.
            None if self.demands.input == crate::lang::InputForm::Nothing => &[SourceForm::Program],
            None => &[SourceForm::Function, SourceForm::Program],
        };
        self.left.extend(forms.iter().rev().map(|&form| (language.clone(), form)));
    }

    /// The source under a fixed name, so that the real one can carry nothing, and then what goes beside it.
    fn files(&self, language: &Language) -> Result<Files> {
        let Code { extension, source, .. } = &self.solution;
        let is_plain = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let name = match extension.as_str() {
            "java" => format!("{}.java", public_class(&source.code.to_str_lossy()).unwrap_or("Main")),
            _ => format!("main.{}", if is_plain { extension } else { "txt" }),
        };
        Ok([(name, self.commands(language).source().to_vec())].into_iter().chain(language.companions()?).collect())
    }

    fn program(&self, commands: &Commands<'_>) -> Result<Result<Build, Setback>> {
        let language = commands.language;
        let files = match commands.build(&language.build, self.files(language)?)? {
            Ok(files) => files,
            Err(unbuilt) => return Ok(Err(setback(unbuilt, &format!("`{}` failed", language.build[0])))),
        };
        if language.command.iter().any(|word| word == "{class}") && main_class(&files).is_none() {
            return Ok(Err(Setback::Other(Refusal::outright(None, "no class has a `main` method".to_owned()))));
        }
        let plain = commands.launch(&language.command, &files)?;
        let Some(driver) = language.driver.as_ref().filter(|driver| driver.warm && !commands.has_program_flag()) else {
            return Ok(Ok(Build::program(plain, Reading::default())));
        };
        let driven = Driven::program(plain, commands.launch(&driver.command, &files)?, self.builder.limits.time);
        Ok(Ok(Build::program(driven, Reading::default())))
    }

    fn flagged(&self, commands: &Commands<'_>, flag: &str) -> Result<Result<Build, Setback>> {
        let mut solution = self.solution.clone();
        solution.settings.flags.get_or_insert_with(|| Words(Vec::new())).0.push(flag.to_owned());
        let pinned = CodeSettings { flags: solution.settings.flags.clone(), ..CodeSettings::default() };
        let reading = Reading { pinned, notes: vec![Note::AddedFlag(flag.to_owned())] };
        Ok(self.program(&Commands { solution: &solution, ..*commands })?.map(|build| Build { reading, ..build }))
    }

    fn function(&self, commands: &Commands<'_>) -> Result<Result<Build, Setback>> {
        let language = commands.language;
        let Some(driver) = &language.driver else { bail!("{} has no driver", language.name) };
        let mut files = self.files(language)?;
        let mut prepared = files.split_off(1);
        for step in &driver.prepare {
            prepared = match commands.build(step, prepared)? {
                Ok(prepared) => prepared,
                Err(Unbuilt::Failed(said)) => bail!("the driver for {} does not build:\n{said}", language.name),
                Err(Unbuilt::PastLimit(refusal)) => {
                    bail!("the driver for {} does not build: {}", language.name, refusal.diagnostics[0].message)
                }
            };
        }
        files.extend(prepared);
        files.push(("kinds.json".to_owned(), self.demands.kinds.json().into_bytes()));
        let files = match commands.build(&driver.build, files)? {
            Ok(files) => files,
            Err(unbuilt) => return Ok(Err(setback(unbuilt, "it does not compile as a function"))),
        };
        let (driven, greeting) = Driven::function(commands.launch(&driver.command, &files)?, self.builder.limits.time)?;
        if greeting.entries.is_empty() {
            let at = greeting.line.map(|line| (line.max(1), greeting.column.unwrap_or(1).max(1)));
            let refusal = Refusal::outright(at, greeting.error.unwrap_or_else(|| "it defines no function".to_owned()));
            return Ok(Err(if greeting.syntax { Setback::Unreadable(refusal) } else { Setback::Other(refusal) }));
        }
        Ok(Ok(Build { function: Some(Arc::new(greeting)), ..Build::program(driven, Reading::default()) }))
    }
}

fn setback(unbuilt: Unbuilt, heading: &str) -> Setback {
    match unbuilt {
        Unbuilt::Failed(said) => Setback::Unreadable(Refusal::outright(None, format!("{heading}:\n{said}"))),
        Unbuilt::PastLimit(refusal) => Setback::Other(refusal),
    }
}

/// The solution's row, or an empty one, with its `command` and `build` in place of the row's.
pub(super) fn with_own_commands(solution: &Code) -> Language {
    let CodeSettings { command, build, .. } = &solution.settings;
    let mut language = solution.language.as_deref().cloned().unwrap_or_default();
    if let Some(command) = command {
        let Language { habits, reads, threads, .. } = language;
        language = Language { command: command.0.clone(), habits, reads, threads, ..Language::default() };
    }
    if let Some(build) = build {
        language =
            Language { build: build.0.clone(), driver: None, template: None, fallback_rows: Vec::new(), ..language };
    }
    if command.is_some() || build.is_some() {
        language.base.clone_from(&solution.base);
    }
    if language.build.is_empty() && !language.command.iter().any(|word| word.contains("{}")) {
        language.command.push("{}".to_owned());
    }
    language
}

/// The likeliest first. The word may also stand in a macro, in a string, or for an array of machine code.
fn forms_by_entry_point(code: &[u8], name: &str) -> &'static [SourceForm] {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let words = code.find_iter(name).filter(|&at| !code[..at].last().is_some_and(is_letter));
    let rests =
        Vec::from_iter(words.map(|at| &code[at + name.len()..]).filter(|rest| !rest.first().is_some_and(is_letter)));
    match rests[..] {
        [] => &[SourceForm::Function],
        _ if rests.iter().any(|rest| rest.trim_ascii_start().starts_with(b"(")) => &[SourceForm::Program],
        _ => &[SourceForm::Program, SourceForm::Function],
    }
}
