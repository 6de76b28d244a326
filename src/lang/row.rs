//! Solutions in other languages: by a row of the table, or by `command` and `build`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use bstr::ByteSlice;

use super::builder::{Builder, Job};
use super::builds::{Build, Builds, Demands, Reading};
use super::diagnostic::Refusal;
use super::java::{main_class, public_java_class};
use super::settings::Solution;
use super::table::Language;
use super::tools::{Missing, Tool};
use super::warm::Driven;
use crate::sandbox::{Files, Launch};

/// Threads of a C program get as much each, so this is less than Rust's.
const STACK: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Program,
    Function,
}

pub(super) struct Row {
    builder: Arc<Builder>,
    solution: Solution,
    /// With the solution's own `build` and `command` in place.
    language: Language,
    demands: Demands,
    /// What the source might be, the likeliest last.
    roles: Vec<Role>,
    is_single: bool,
    refusal: Option<Refusal>,
}

impl Builds for Row {
    fn next(&mut self) -> Result<Option<Build>> {
        if let Some(missing) = self.lacks() {
            return Err(missing.into());
        }
        while let Some(role) = self.roles.pop() {
            match if role == Role::Program { self.program()? } else { self.function()? } {
                Ok(build) => return Ok(Some(Build { habits: self.language.habits, ..build })),
                Err(refusal) => self.refusal = Some(refusal),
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
}

impl Row {
    pub(super) fn new(builder: Arc<Builder>, solution: &Solution, demands: Demands) -> Row {
        let settings = &solution.settings;
        let mut language = solution.language.as_deref().cloned().unwrap_or_default();
        if let Some(command) = &settings.command {
            let mut own = Language::default();
            (own.command, own.habits) = (command.0.clone(), language.habits);
            language = own;
        }
        if let Some(build) = &settings.build {
            (language.build, language.driver) = (build.0.clone(), None);
        }
        if settings.command.is_some() || settings.build.is_some() {
            language.base.clone_from(&solution.base);
        }
        if language.build.is_empty() && !language.command.iter().any(|word| word.contains("{}")) {
            language.command.push("{}".to_owned());
        }
        let code = &solution.source.code;
        let defines =
            |name: &String| code.find_iter(name).any(|at| code[at + name.len()..].trim_ascii_start().starts_with(b"("));
        let roles = match &language.entry_point {
            _ if language.driver.is_none() => vec![Role::Program],
            Some(name) => vec![if defines(name) { Role::Program } else { Role::Function }],
            None if demands.is_typed => vec![Role::Program, Role::Function],
            None => vec![Role::Function, Role::Program],
        };
        Row {
            builder,
            solution: solution.clone(),
            language,
            demands,
            is_single: roles == [Role::Program],
            roles,
            refusal: None,
        }
    }

    pub(super) fn lacks(&self) -> Option<Missing> {
        let named = [&self.language.build, &self.language.command].into_iter().filter_map(|words| words.first());
        named
            .filter(|name| !name.contains(['/', '{']))
            .find_map(|name| self.builder.tools.find(name).err()?.downcast().ok())
    }

    /// The source under a fixed name, so that the real one can carry nothing, and then the driver.
    fn files(&self) -> Result<Files> {
        let Solution { extension, source, .. } = &self.solution;
        let is_plain = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let name = match extension.as_str() {
            "java" => format!("{}.java", public_java_class(&source.code.to_str_lossy()).as_deref().unwrap_or("Main")),
            _ => format!("main.{}", if is_plain { extension } else { "txt" }),
        };
        Ok([(name, source.code.clone())].into_iter().chain(self.language.driver_file()?).collect())
    }

    fn program(&self) -> Result<Result<Build, Refusal>> {
        let files = match self.build(&self.language.build, self.files()?)? {
            Ok(files) => files,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if self.language.command.iter().any(|word| word == "{class}") && main_class(&files).is_none() {
            return Ok(Err(Refusal::outright(None, "no class has a `main` method".to_owned())));
        }
        let plain = self.launch(&self.language.command, &files)?;
        Ok(Ok(
            match self.language.driver.as_ref().filter(|driver| driver.warm && self.solution.settings.flags.is_none()) {
                Some(driver) => {
                    let driver = self.launch(&driver.command, &files)?;
                    Build::program(Driven::program(plain, driver, self.builder.limits.time), Reading::default())
                }
                None => Build::program(plain, Reading::default()),
            },
        ))
    }

    fn function(&self) -> Result<Result<Build, Refusal>> {
        let Some(driver) = &self.language.driver else { bail!("{} has no driver", self.language.name) };
        let mut files = self.files()?;
        let alone = files.split_off(1);
        match self.build(&driver.prepare, alone)? {
            Ok(prepared) => files.extend(prepared),
            Err(refusal) => {
                bail!("the driver for {} does not build: {}", self.language.name, refusal.diagnostics[0].message)
            }
        }
        files.push(("kinds.json".to_owned(), self.demands.kinds.json().into_bytes()));
        let files = match self.build(&driver.build, files)? {
            Ok(files) => files,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let (driven, greeting) = Driven::function(self.launch(&driver.command, &files)?, self.builder.limits.time)?;
        if greeting.entries.is_empty() {
            let at = greeting.line.map(|line| (line.max(1), greeting.column.unwrap_or(1).max(1)));
            return Ok(Err(Refusal::outright(
                at,
                greeting.error.unwrap_or_else(|| "it defines no function".to_owned()),
            )));
        }
        Ok(Ok(Build { function: Some(Arc::new(greeting)), ..Build::program(driven, Reading::default()) }))
    }

    /// The files, and what the command makes of them.
    fn build(&self, words: &[String], mut files: Files) -> Result<Result<Files, Refusal>> {
        if words.is_empty() {
            return Ok(Ok(files));
        }
        let (tool, arguments) = self.resolve(words, &self.language.base, &files)?;
        let built = match self.builder.build(&Job {
            tool: &tool,
            arguments,
            inputs: files.clone(),
            failure_lasts: |_| false,
        })? {
            Ok(built) => built,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if !built.succeeded {
            let said = built
                .messages
                .to_str_lossy()
                .replace(&format!("{}:", files[0].0), &format!("{}:", self.solution.path.display()));
            return Ok(Err(Refusal::outright(None, format!("`{}` failed:\n{}", words[0], said.trim_end()))));
        }
        files.extend(built.outputs);
        Ok(Ok(files))
    }

    fn launch(&self, words: &[String], files: &Files) -> Result<Launch> {
        let (tool, arguments) = self.resolve(words, &self.language.base, files)?;
        let mut launch = self.builder.launch(files, Some(&tool), STACK)?;
        launch.arguments = arguments.into_iter().map(Into::into).collect();
        launch.environment.extend(self.language.environment.iter().map(|(name, value)| (name.into(), value.into())));
        Ok(launch)
    }

    /// Fills in the words of a command that runs among `files`, of which the first is the source.
    /// A word with a slash that names none of them may name a file of the user's, from `base`.
    fn resolve(&self, words: &[String], base: &Path, files: &Files) -> Result<(Tool, Vec<String>)> {
        let fill = |word: &String| match word.as_str() {
            "{class}" => main_class(files).unwrap_or_default().to_owned(),
            _ => word
                .replace("{}", &files[0].0)
                .replace("{heap}", &format!("{}m", self.builder.limits.memory * 3 / 4 / (1 << 20))),
        };
        let flags = self.solution.settings.flags.as_ref().map(|flags| flags.0.clone()).unwrap_or_default();
        let mut words: Vec<String> =
            words.iter().flat_map(|word| if word == "{flags}" { flags.clone() } else { vec![fill(word)] }).collect();
        let is_own = |word: &str| files.iter().any(|(name, _)| name == word.trim_start_matches("./"));
        let users = |word: &str| {
            std::path::absolute(base.join(word))
                .ok()
                .filter(|path| word.contains('/') && !is_own(word) && path.is_file())
        };
        let program = words.remove(0);
        let mut tool = match users(&program) {
            Some(path) => Tool::at(path),
            None if is_own(&program) => Tool { path: program.trim_start_matches("./").into(), ..Tool::default() },
            None if program.contains('/') => return Err(Missing(program).into()),
            None => self.builder.tools.find(&program)?,
        };
        for word in &mut words {
            if let Some(path) = users(word) {
                tool.also_read(&path);
                *word = path.to_string_lossy().into_owned();
            }
        }
        Ok((tool, words))
    }
}
