//! Reading a hole from its folder, its flags and a file of cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::cases::Case;
use super::file::File;
use super::hole::{Hole, Inputs, ReferenceSource};
use super::settings::HoleSettings;
use super::solution::{self, Trust};
use super::{Course, Settings, Solution, cases, given, posts};
use crate::input::Expected;
use crate::puzzles;
use crate::text::keys::Keys;
use crate::text::{count, with_final_newline};

/// What a command line says of a hole.
#[derive(Clone, Default)]
pub(crate) struct HoleFlags {
    pub(crate) settings: HoleSettings,
    /// A file of cases, to use in place of the hole's own.
    pub(crate) cases: Option<PathBuf>,
    /// The text of that file, where it is the question of a thread and is read already.
    pub(crate) question: Option<Vec<u8>>,
    /// Which reading of them is meant, from 1.
    pub(crate) reading: Option<usize>,
    /// In place of cases, the whole output of a challenge that has no input.
    pub(crate) output: Option<PathBuf>,
    /// Whether the command can do without cases.
    pub(crate) may_lack_cases: bool,
}

impl HoleFlags {
    /// The file that stands in for the hole's own cases.
    pub(crate) fn file(&self) -> Option<&PathBuf> {
        self.cases.as_ref().or(self.output.as_ref())
    }

    /// Whether they make a hole with no name and no file of cases.
    pub(super) fn suffice(&self) -> bool {
        let HoleSettings { reference, inputs, marks, generator, .. } = &self.settings;
        self.may_lack_cases || reference.is_some() && (inputs.is_some() || marks.is_some() || generator.is_some())
    }
}

/// With no name, the hole is what the flags say and no more.
pub(crate) fn open(course: &Course, name: Option<&str>, flags: &HoleFlags, warnings: &mut Vec<String>) -> Result<Hole> {
    let name = name.map(|name| course.known(name)).transpose()?;
    let puzzle = name.as_deref().and_then(puzzles::named);
    let folder = name.as_ref().map(|name| course.folder("cases", name));
    let mut files = folder.as_ref().map(|folder| course.files_under(folder, warnings)).unwrap_or_default();
    let stored = stored_settings(course, name.as_deref().unwrap_or_default(), &files)?;
    let stored_in = folder.clone().unwrap_or_default().join("hole.toml");
    files.retain(|file| file.path != stored_in);

    let mut program = |key: &str, file: fn(&HoleSettings) -> &Option<String>| -> Result<Option<Solution>> {
        let listed = folder.as_ref().zip(file(&stored).as_ref()).map(|(folder, file)| folder.join(file));
        if let Some(path) = &listed {
            let own = [path.clone(), path.with_extension("toml"), path.with_added_extension("toml")];
            files.retain(|file| !own.contains(&file.path));
        }
        let mut read = |path: &Path, trust| solution::read(course, path, trust, &Settings::default(), warnings);
        let program = match (file(&flags.settings).as_deref().map(Path::new), listed) {
            (Some(path), _) => {
                let posted = posts::solution(course, path);
                posted.unwrap_or_else(|| read(path, course.trust(path))).context(format!("--{key}"))
            }
            (_, Some(path)) => read(&path, Trust::Course).context(format!("{}: the {key}", stored_in.display())),
            _ => return Ok(None),
        };
        program.map(Some)
    };
    let own_reference = program("reference", |hole| &hole.reference)?.map(|own| ReferenceSource::Own(Box::new(own)));
    let name = name.or_else(|| Some(flags.file()?.to_string_lossy().into_owned()));
    let mut hole = Hole {
        reference: own_reference.or(puzzle.map(ReferenceSource::BuiltIn)),
        generator: program("generator", |hole| &hole.generator)?,
        legal: program("legal", |hole| &hole.legal)?,
        checker: program("checker", |hole| &hole.checker)?,
        name: name.or(flags.settings.reference.clone()).unwrap_or_default(),
        settings: flags.settings.clone().or(stored),
        folder,
        ..Hole::default()
    };
    hole.inputs = puzzle.map(|puzzle| (puzzle.rules)()).or(hole.settings.rules()).map_or(Inputs::Text, Inputs::Boards);
    match (&flags.cases, &flags.output) {
        (Some(path), _) => return given::cases(course, hole, path, flags),
        (_, Some(path)) => hole.cases = vec![given::output(course, path)?],
        _ => cases::read(&mut hole, &files, course.sizes, warnings),
    }
    settle_form(hole)
}

/// A built-in hole's own file only says how to score it, and a course need not hold a copy.
fn stored_settings(course: &Course, name: &str, files: &[File]) -> Result<HoleSettings> {
    let is_built_in = puzzles::named(name).is_some();
    let embedded = if is_built_in { File::embedded_under(&Path::new("cases").join(name)) } else { Vec::new() };
    let Some(file) = files.iter().chain(&embedded).find(|file| file.relative == Path::new("hole.toml")) else {
        return Ok(HoleSettings::default());
    };
    let stored =
        HoleSettings::read_whole(&file.read(course.sizes.source)?).map_err(|flaw| flaw.in_file(file.path.display()))?;
    let others = HoleSettings { unverified: None, rank_by: None, forbid: None, ..stored.clone() };
    ensure!(
        !is_built_in || others == HoleSettings::default(),
        "{}: `{name}` is built in and takes no key but `unverified`, `rank-by` and `forbid`; rename the folder to make it your own",
        file.path.display()
    );
    Ok(stored)
}

/// A hole's cases are all values, or all text.
pub(super) fn settle_form(mut hole: Hole) -> Result<Hole> {
    let (typed, other): (Vec<_>, Vec<_>) = hole.cases.iter().partition(|case| case.input.arguments().is_some());
    if !typed.is_empty() || hole.settings.inputs.is_some() {
        let why =
            typed.first().map_or_else(|| "it has `inputs`".to_owned(), |case| format!("{} holds values", case.place()));
        ensure!(hole.inputs.rules().is_none(), "{}: the hole takes boards, but {why}", hole.place());
        ensure!(other.is_empty(), "{}: it holds text, but the hole is typed, as {why}", other[0].place());
        hole.inputs = Inputs::Values;
    }
    if let Some(shapes) = hole.settings.inputs.as_ref().filter(|_| !typed.is_empty()) {
        let fits = |case: &&Arc<Case>| case.input.arguments().is_some_and(|values| values.len() == shapes.len());
        let (described, place) = (count(shapes.len(), "argument"), typed[0].place());
        ensure!(
            typed.iter().any(fits),
            "{place}: `inputs` describes {described}, but no case has that many; give one description for each"
        );
    }
    for case in hole.cases.iter_mut().filter(|_| matches!(hole.reference, Some(ReferenceSource::BuiltIn(_)))) {
        Arc::make_mut(case).expected = Expected::Text(with_final_newline(&case.expected.text()));
    }
    Ok(hole)
}
