//! A row's commands for one solution: filling in their words, finding their programs, and running them.

use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;

use super::java::{main_class, public_class};
use super::template::GUESSES;
use super::{BUILT_IN, Language};
use crate::lang::build::diagnostic::{Refusal, Unbuilt};
use crate::lang::build::tools::{Missing, Tool, prefix_of};
use crate::lang::build::{Builder, CodeOwner, Job};
use crate::lang::settings::Code;
use crate::sandbox::{Files, Launch};

/// Threads of a C program get as much each, so this is less than Rust's.
const STACK: u64 = 64 << 20;

/// They run among some files, of which the first is the source.
pub(in crate::lang) struct Commands<'a> {
    pub(in crate::lang) builder: &'a Builder,
    pub(in crate::lang) solution: &'a Code,
    pub(in crate::lang) language: &'a Language,
}

/// The bytes that were counted, or for a language with a code page of its own, their characters.
pub(super) fn runnable_source<'a>(language: &Language, Code { source, .. }: &'a Code) -> &'a [u8] {
    if language.code_page.is_some() { &source.code } else { &source.counted }
}

impl<'a> Commands<'a> {
    pub(in crate::lang) fn source(&self) -> &'a [u8] {
        runnable_source(self.language, self.solution)
    }

    /// The source under a fixed name, so that the real one can carry nothing, and then what goes beside it.
    pub(super) fn files(&self) -> Result<Files> {
        let Code { extension, source, .. } = self.solution;
        let is_plain = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let name = match extension.as_str() {
            "java" => format!("{}.java", public_class(&source.code.to_str_lossy()).unwrap_or("Main")),
            _ => self.language.source_name(if is_plain { extension } else { "txt" }),
        };
        Ok([(name, self.source().to_vec())].into_iter().chain(self.language.companions()?).collect())
    }

    pub(in crate::lang) fn has_program_flag(&self) -> bool {
        self.solution.settings.flags.iter().flat_map(|flags| &flags.0).any(|flag| self.language.is_program_flag(flag))
    }

    /// The first program of the row's that the system lacks.
    pub(in crate::lang) fn lacks(&self) -> Option<Missing> {
        let commands = [&self.language.build, &self.language.command];
        let first = commands.into_iter().filter_map(|words| words.first().map(String::as_str));
        let named = first.chain(commands.into_iter().flatten().filter_map(|word| other_program(word)));
        // An error in looking is met again, and reported, when the program is wanted.
        let is_lacking = |name: &&str| match name.contains('/') {
            true => !self.may_be_made(name) && !self.language.base.join(name).is_file(),
            false => matches!(self.look_for(name), Ok(None)),
        };
        named.filter(|name| !name.contains('{')).find(is_lacking).map(|name| self.missing(name))
    }

    /// Whether a path may lead to one of the files that a command runs among.
    fn may_be_made(&self, path: &str) -> bool {
        let Language { build, files, .. } = self.language;
        let is_built = build.first().is_some_and(|compiler| compiler != path);
        !path.starts_with('/') && (is_built || !files.is_empty() || path.starts_with("./main."))
    }

    /// The files, and what the command makes of them. If it fails, what it said stands under the `heading`.
    pub(super) fn build(&self, words: &[String], mut files: Files, heading: &str) -> Result<Files, Unbuilt> {
        if words.is_empty() {
            return Ok(files);
        }
        let (tool, arguments) = self.resolve(words, &files)?;
        let failure_lasts = |said: &[u8]| said.contains_str(GUESSES);
        let job = Job { tool: &tool, arguments, inputs: files.clone(), owner: CodeOwner::Golfer, failure_lasts };
        let built = self.builder.build(&job)?;
        if !built.succeeded {
            let said = built.messages.replace(format!("{}:", files[0].0), format!("{}:", self.solution.path.display()));
            let message = format!("{heading}:\n{}", said.to_str_lossy().trim_end());
            return Err(Unbuilt::Unreadable(Refusal::outright(None, message)));
        }
        files.extend(built.outputs.into_iter().map(|(name, bytes)| (name, bytes.into())));
        Ok(files)
    }

    pub(in crate::lang) fn launch(&self, words: &[String], files: &Files) -> Result<Launch> {
        let (tool, arguments) = self.resolve(words, files)?;
        let mut launch = self.builder.launch(files, Some(&tool), STACK)?;
        if self.language.threads {
            launch.cage.make_room_for_threads();
        }
        launch.slack = Duration::from_secs(self.language.slack.into());
        launch.arguments = arguments.into_iter().map(Into::into).collect();
        for (name, value) in &self.language.environment {
            let filled = if value == "{prefix}" { prefix_of(&tool.path).map(Into::into) } else { Some(value.into()) };
            launch.environment.retain(|(usual, _)| usual != name.as_str());
            launch.environment.extend(filled.map(|value| (name.into(), value)));
        }
        Ok(launch)
    }

    fn missing(&self, program: &str) -> Missing {
        Missing { program: self.language.names_of(program)[0].to_owned(), install: self.language.install.clone() }
    }

    fn find(&self, program: &str) -> Result<Tool> {
        Ok(self.look_for(program)?.ok_or_else(|| self.missing(program))?)
    }

    fn look_for(&self, program: &str) -> Result<Option<Tool>> {
        // The compiler must be that of the Java which will run its classes.
        if program == "javac"
            && let Some(java) = self.find("java").ok().and_then(|java| java.path.canonicalize().ok())
            && java.with_file_name(program).is_file()
        {
            return Ok(Some(Tool::at(java.with_file_name(program))));
        }
        let unversioned = |name: &str| name.trim_end_matches(|end: char| end.is_ascii_digit() || end == '.').to_owned();
        let runs = |row: &&Language| !row.locate.is_empty() && unversioned(&row.command[0]) == unversioned(program);
        let locate = [self.language].into_iter().chain(BUILT_IN.rows().map(AsRef::as_ref)).find(runs);
        let question = locate.map_or(&[][..], |row| &row.locate);
        let find = |name| self.builder.tools.find(name, question, &self.builder.cache).transpose();
        self.language.names_of(program).into_iter().find_map(find).transpose()
    }

    fn fill(&self, word: &str, files: &Files) -> Vec<String> {
        let settings = &self.solution.settings;
        match word {
            "{flags}" => settings.flags.iter().flat_map(|flags| flags.0.clone()).collect(),
            "{class}" => vec![main_class(files).unwrap_or_default()],
            "{encoding}" => vec![settings.encoding.unwrap_or_default().name().to_owned()],
            _ => {
                let heap = format!("{}m", self.builder.limits.memory * 3 / 4 / (1 << 20));
                let letters = settings.flags.iter().flat_map(|flags| &flags.0).map(|flag| flag.trim_start_matches('-'));
                let word = word.replace("{}", &files[0].0).replace("{heap}", &heap);
                vec![word.replace("{letters}", &String::from_iter(letters))]
            }
        }
    }

    /// A word with a slash that names none of the files may name one of the user's.
    fn resolve(&self, words: &[String], files: &Files) -> Result<(Tool, Vec<String>)> {
        let mut words = words.iter().flat_map(|word| self.fill(word, files));
        let is_own = |word: &str| files.iter().any(|(name, _)| name == word.trim_start_matches("./"));
        let Language { base, reads, .. } = self.language;
        let users = |word: &str| {
            std::path::absolute(base.join(word)).ok().filter(|it| word.contains('/') && !is_own(word) && it.is_file())
        };
        let program = words.next().unwrap_or_default();
        let mut tool = match users(&program) {
            Some(path) => Tool::at(path),
            None if is_own(&program) => Tool { path: program.trim_start_matches("./").into(), ..Tool::default() },
            None if program.contains('/') => return Err(self.missing(&program).into()),
            None => self.find(&program)?,
        };
        tool.readable.extend(reads.iter().flat_map(|path| std::path::absolute(base.join(path))));
        let mut arguments = Vec::new();
        for word in words {
            let path = match other_program(&word) {
                Some(name) => Some(self.find(name)?.path).inspect(|path| tool.also_run(path)),
                None => users(&word).inspect(|path| tool.also_read(path)),
            };
            arguments.push(path.map_or(word, |path| path.to_string_lossy().into_owned()));
        }
        Ok((tool, arguments))
    }
}

fn other_program(word: &str) -> Option<&str> {
    word.strip_prefix("{program:")?.strip_suffix('}')
}
