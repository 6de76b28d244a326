//! Solutions in other languages: by the table of extensions, or by `command` and `build`.

use std::path::Path;

use anyhow::Result;

use super::builder::{Files, Job};
use super::table as language;
use super::table::public_java_class;
use super::tools::{Missing, Tool};
use super::{Program, Refusal, Workshop};
use crate::course::Solution;
use crate::course::settings::Words;

/// Threads of a C program get as much each, so this is less than Rust's.
const STACK: u64 = 64 << 20;

/// The build, if any, and the command.
fn commands(solution: &Solution) -> [Vec<String>; 2] {
    let known = language::by_extension(&solution.extension).filter(|_| solution.settings.command.is_none());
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
        let class = public_java_class(&String::from_utf8_lossy(&solution.source.code));
        return format!("{}.java", class.as_deref().unwrap_or("Main"));
    }
    let is_plain = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    format!("main.{}", if is_plain { extension } else { "txt" })
}

/// The outermost class whose constants include the name `main`.
fn main_class(files: &Files) -> Option<&str> {
    let has = |bytes: &[u8], constant: &[u8]| bytes.windows(constant.len()).any(|window| window == constant);
    let classes = files.iter().filter(|(_, bytes)| has(bytes, b"\x01\x00\x04main"));
    let ranked = classes.filter_map(|(name, bytes)| {
        Some((!has(bytes, b"([Ljava/lang/String;)V"), name.len(), name.strip_suffix(".class")?))
    });
    ranked.min().map(|(_, _, class)| class)
}

impl Workshop {
    /// The program that the solution needs and the system lacks, if any. It builds nothing.
    pub(crate) fn lacks(&self, solution: &Solution) -> Option<Missing> {
        let commands = if solution.is_rust() { Default::default() } else { commands(solution) };
        let named = commands.iter().filter_map(|words| words.first()).filter(|name| !name.contains(['/', '{']));
        named.filter_map(|name| self.tool(name).err()?.downcast().ok()).next()
    }

    pub(crate) fn foreign(&self, solution: &Solution) -> Result<Result<Program, Refusal>> {
        if let Some(missing) = self.lacks(solution) {
            return Err(missing.into());
        }
        let [build, command] = commands(solution);
        let name = file_name(solution);
        let mut files = vec![(name.clone(), solution.source.code.clone())];
        if !build.is_empty() {
            let (tool, arguments) = self.resolve(&build, &solution.base, &files)?;
            let built =
                match self.build(&Job { tool: &tool, arguments, inputs: files.clone(), failure_lasts: |_| false })? {
                    Ok(built) => built,
                    Err(refusal) => return Ok(Err(refusal)),
                };
            if !built.succeeded {
                let said = String::from_utf8_lossy(&built.messages)
                    .replace(&format!("{name}:"), &format!("{}:", solution.path.display()));
                return Ok(Err(Refusal::outright(None, format!("`{}` failed:\n{}", build[0], said.trim_end()))));
            }
            files.extend(built.outputs);
        }
        if command.iter().any(|word| word == "{class}") && main_class(&files).is_none() {
            return Ok(Err(Refusal::outright(None, "no class has a `main` method".to_owned())));
        }
        let (tool, arguments) = self.resolve(&command, &solution.base, &files)?;
        let mut launch = self.launch(&files, Some(&tool), STACK)?;
        launch.arguments = arguments.into_iter().map(Into::into).collect();
        Ok(Ok(Program::plain(launch)))
    }

    /// Fills in the words of a command that runs among `files`, of which the first is the source.
    /// A word with a slash that names none of them may name a file of the user's, from `base`.
    fn resolve(&self, words: &[String], base: &Path, files: &Files) -> Result<(Tool, Vec<String>)> {
        let fill = |word: &String| match word.as_str() {
            "{class}" => main_class(files).unwrap_or_default().to_owned(),
            _ => word
                .replace("{}", &files[0].0)
                .replace("{heap}", &format!("{}m", self.limits.memory * 3 / 4 / (1 << 20))),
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
            None => self.tool(&program)?,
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
