//! Solutions in other languages: by the table of extensions, or by `command` and `build`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bstr::ByteSlice;

use super::builder::{Builder, Job};
use super::builds::{Build, Builds, Reading};
use super::diagnostic::Refusal;
use super::settings::{Solution, Words};
use super::table::{by_extension, public_java_class};
use super::tools::{Missing, Tool};
use crate::sandbox::{Files, Launch};

/// Threads of a C program get as much each, so this is less than Rust's.
const STACK: u64 = 64 << 20;

/// The build, if any, and the command.
fn commands(solution: &Solution) -> [Vec<String>; 2] {
    let known = by_extension(&solution.extension).filter(|_| solution.settings.command.is_none());
    let pick = |given: &Option<Words>, listed: Option<&[&str]>| match given {
        Some(words) => words.0.clone(),
        None => listed.unwrap_or_default().iter().map(|&word| word.to_owned()).collect(),
    };
    let build = pick(&solution.settings.build, known.map(|language| language.build));
    let mut command = pick(&solution.settings.command, known.map(|language| language.command));
    if build.is_empty() && !command.iter().any(|word| word.contains("{}")) {
        command.push("{}".to_owned());
    }
    [build, command]
}

/// A fixed name, so that the real one can carry nothing.
fn file_name(solution: &Solution) -> String {
    let extension = &solution.extension;
    if extension == "java" {
        let class = public_java_class(&solution.source.code.to_str_lossy());
        return format!("{}.java", class.as_deref().unwrap_or("Main"));
    }
    let is_plain = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    format!("main.{}", if is_plain { extension } else { "txt" })
}

/// The outermost class whose constants include the name `main`.
fn main_class(files: &Files) -> Option<&str> {
    let classes = files.iter().filter(|(_, bytes)| bytes.contains_str(b"\x01\x00\x04main"));
    let ranked = classes.filter_map(|(name, bytes)| {
        Some((!bytes.contains_str(b"([Ljava/lang/String;)V"), name.len(), name.strip_suffix(".class")?))
    });
    ranked.min().map(|(_, _, class)| class)
}

pub(super) struct Row {
    builder: Arc<Builder>,
    solution: Solution,
    is_built: bool,
    refusal: Option<Refusal>,
}

impl Builds for Row {
    fn next(&mut self) -> Result<Option<Build>> {
        if self.is_built {
            return Ok(None);
        }
        let launch = self.build()?.map_err(|refusal| self.refusal = Some(refusal));
        self.is_built = true;
        Ok(launch.ok().map(|launch| Build { program: Arc::new(launch), reading: Reading::default() }))
    }

    fn is_single(&self) -> bool {
        true
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }
}

impl Row {
    pub(super) fn new(builder: Arc<Builder>, solution: &Solution) -> Row {
        Row { builder, solution: solution.clone(), is_built: false, refusal: None }
    }

    pub(super) fn lacks(&self) -> Option<Missing> {
        let commands = commands(&self.solution);
        let named = commands.iter().filter_map(|words| words.first()).filter(|name| !name.contains(['/', '{']));
        named.filter_map(|name| self.builder.tools.find(name).err()?.downcast().ok()).next()
    }

    fn build(&self) -> Result<Result<Launch, Refusal>> {
        let solution = &self.solution;
        if let Some(missing) = self.lacks() {
            return Err(missing.into());
        }
        let [build, command] = commands(solution);
        let name = file_name(solution);
        let mut files = vec![(name.clone(), solution.source.code.clone())];
        if !build.is_empty() {
            let (tool, arguments) = self.resolve(&build, &solution.base, &files)?;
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
                    .replace(&format!("{name}:"), &format!("{}:", solution.path.display()));
                return Ok(Err(Refusal::outright(None, format!("`{}` failed:\n{}", build[0], said.trim_end()))));
            }
            files.extend(built.outputs);
        }
        if command.iter().any(|word| word == "{class}") && main_class(&files).is_none() {
            return Ok(Err(Refusal::outright(None, "no class has a `main` method".to_owned())));
        }
        let (tool, arguments) = self.resolve(&command, &solution.base, &files)?;
        let mut launch = self.builder.launch(&files, Some(&tool), STACK)?;
        launch.arguments = arguments.into_iter().map(Into::into).collect();
        Ok(Ok(launch))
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
        let mut words: Vec<String> = words.iter().map(fill).collect();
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
