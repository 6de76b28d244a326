//! Solutions in other languages, by a row of the table or by `command` and `build`: what a source might be, in turn.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use bstr::ByteSlice;

use super::java::main_class;
use super::language::Driver;
use super::{Commands, Language, regex, template};
use crate::lang::build::Builder;
use crate::lang::build::diagnostic::Unbuilt;
use crate::lang::run::warm::Driven;
use crate::lang::settings::{CodeSettings, Words};
use crate::lang::{Build, Builds, Code, Demands, InputForm, Note, Reading, Refusal};

#[derive(Clone, Copy, PartialEq)]
enum SourceForm {
    Program,
    /// A program under this one of the row's `silent-flags`.
    Flagged(usize),
    Function,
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
            let built = match (form, language.calling_driver()) {
                (SourceForm::Program, _) => program(&commands),
                (SourceForm::Flagged(at), _) => flagged(&commands, &language.silent_flags[at]),
                (SourceForm::Function, Some(driver)) => function(&commands, driver, &self.demands),
                (SourceForm::Function, None) => template::load(&commands, &self.demands.kinds),
            };
            match built {
                Ok(build) => return Ok(Some(self.accept(build, &language))),
                Err(Unbuilt::Error(error)) => return Err(error),
                Err(Unbuilt::Refused(refusal)) => self.refusal = Some(refusal),
                Err(Unbuilt::Unreadable(refusal)) => {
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

    /// An interpreter may say no more than that it cannot run the file, where its driver has said why.
    fn advice(&self) -> Option<&str> {
        self.refusal.as_ref().filter(|_| self.is_unparsed).map(Refusal::cause)
    }

    fn cannot_be_called(&self) -> bool {
        let (Language { entry_point, function_forms, .. }, code) = (&*self.language, &self.solution.source.code);
        let text = code.trim_ascii().to_str_lossy();
        let has_form = |form: &String| {
            let form = regex_lite::escape(form).replace(r"\*", ".*").replace(r"\?", ".");
            regex(&format!("(?s)^{form};*$")).is_ok_and(|form| form.is_match(&text))
        };
        let looks_like_one = match entry_point {
            Some(word) if self.solution.settings.build.is_some() || code.contains_str(word) => false,
            Some(_) if code.contains(&b'{') => true,
            _ => function_forms.iter().any(has_form),
        };
        looks_like_one && !self.can_call(&self.language)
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

    /// Gives a build what its row says of it, and drops the attempts that it rules out.
    fn accept(&mut self, mut build: Build, language: &Arc<Language>) -> Build {
        if let Some(function) = &build.function {
            self.left.retain(|(_, form)| !function.only_function && !matches!(form, SourceForm::Flagged(_)));
        }
        let is_fallback = !Arc::ptr_eq(language, &self.language);
        if is_fallback {
            self.refusal = None;
            self.left.retain(|(other, _)| Arc::ptr_eq(other, language));
            let pinned = CodeSettings { language: Some(language.key.clone()), ..CodeSettings::default() };
            build.reading = Reading { pinned, notes: vec![Note::Language(language.name.clone())] };
        }
        if self.is_unparsed && !is_fallback && language.build.is_empty() || language.driver.is_none() {
            build.parse_errors.clone_from(&language.parse_errors);
        }
        Build { habits: language.habits, ..build }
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
            None if self.demands.input == InputForm::Nothing => &[SourceForm::Program],
            None => &[SourceForm::Function, SourceForm::Program],
        };
        self.left.extend(forms.iter().rev().map(|&form| (language.clone(), form)));
    }
}

fn program(commands: &Commands<'_>) -> Result<Build, Unbuilt> {
    let Language { build, command, driver, .. } = commands.language;
    let heading = format!("`{}` failed", build.first().map_or("", String::as_str));
    let files = commands.build(build, commands.files()?, &heading)?;
    if command.iter().any(|word| word == "{class}") && main_class(&files).is_none() {
        return Err(Unbuilt::outright("no class has a `main` method"));
    }
    let plain = commands.launch(command, &files)?;
    let Some(driver) = driver.as_ref().filter(|driver| driver.warm && !commands.has_program_flag()) else {
        return Ok(Build::program(plain, Reading::default()));
    };
    let driven = Driven::program(plain, commands.launch(&driver.command, &files)?, commands.builder.limits.time);
    Ok(Build::program(driven, Reading::default()))
}

fn flagged(commands: &Commands<'_>, flag: &str) -> Result<Build, Unbuilt> {
    let mut solution = commands.solution.clone();
    solution.settings.flags.get_or_insert_with(|| Words(Vec::new())).0.push(flag.to_owned());
    let pinned = CodeSettings { flags: solution.settings.flags.clone(), ..CodeSettings::default() };
    let reading = Reading { pinned, notes: vec![Note::AddedFlag(flag.to_owned())] };
    Ok(Build { reading, ..program(&Commands { solution: &solution, ..*commands })? })
}

fn function(commands: &Commands<'_>, driver: &Driver, demands: &Demands) -> Result<Build, Unbuilt> {
    let mut files = commands.files()?;
    let heading = format!("the driver for {} does not build", commands.language.name);
    let prepared = driver.prepare.iter().try_fold(files.split_off(1), |own, step| commands.build(step, own, &heading));
    files.extend(prepared.map_err(|unbuilt| match unbuilt {
        Unbuilt::Refused(past_a_limit) => anyhow!("{heading}: {}", past_a_limit.cause()),
        Unbuilt::Unreadable(said) => anyhow!("{}", said.cause()),
        Unbuilt::Error(error) => error,
    })?);
    files.push(("kinds.json".to_owned(), demands.kinds.json().into_bytes()));
    let files = commands.build(&driver.build, files, "it does not compile as a function")?;
    let (driven, greeting) = Driven::function(commands.launch(&driver.command, &files)?, commands.builder.limits.time)?;
    if greeting.entries.is_empty() {
        let at = greeting.line.map(|line| (line.max(1), greeting.column.unwrap_or(1).max(1)));
        let refusal = Refusal::outright(at, greeting.error.unwrap_or_else(|| "it defines no function".to_owned()));
        return Err(if greeting.syntax { Unbuilt::Unreadable(refusal) } else { Unbuilt::Refused(refusal) });
    }
    Ok(Build { function: Some(Arc::new(greeting)), ..Build::program(driven, Reading::default()) })
}

/// The solution's row, or an empty one, with its `command` and `build` in place of the row's.
pub(in crate::lang) fn with_own_commands(solution: &Code) -> Language {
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
