//! A hole: its rules, its reference and its cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::cases::{self, Case};
use super::file::{File, Sizes};
use super::settings::{Compare, HoleSettings};
use super::solution::{self, Trust};
use crate::input::grid::read;
use crate::input::grid::rules::Rules;
use crate::input::{Answer, Input};
use crate::lang::{Settings, Solution};
use crate::puzzles::{self, Puzzle};
use crate::text::{Flaw, is_fence, lines, with_final_newline};

pub(crate) enum Reference {
    BuiltIn(&'static Puzzle),
    Own(Box<Solution>),
}

pub(crate) struct Hole {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// None if an input is free text.
    pub(crate) rules: Option<Rules>,
    pub(crate) reference: Option<Reference>,
    pub(crate) generator: Option<Solution>,
    pub(crate) compare: Compare,
    pub(crate) cases: Vec<Arc<Case>>,
    /// The name of each case that could not be read, and why.
    pub(crate) bad_cases: Vec<(String, String)>,
}

impl Hole {
    /// `files` are those under its `folder`.
    pub(super) fn read(
        name: String,
        folder: PathBuf,
        mut files: Vec<File>,
        sizes: Sizes,
        warnings: &mut Vec<String>,
    ) -> Result<Hole> {
        let puzzle = puzzles::named(&name);
        let mut settings = HoleSettings::default();
        if let Some(file) = files.iter().find(|file| file.relative == Path::new("hole.toml")) {
            let path = file.path.display();
            ensure!(
                puzzle.is_none(),
                "{path}: `{name}` is built in and takes no hole.toml; rename the folder to make it your own"
            );
            settings = HoleSettings::read_whole(&file.read(sizes.source)?).map_err(|flaw| flaw.in_file(path))?;
        }
        let mut own_files = vec![folder.join("hole.toml")];
        let mut program = |key: &str, file: &Option<String>| -> Result<Option<Solution>> {
            let Some(path) = file.as_ref().map(|file| folder.join(file)) else { return Ok(None) };
            own_files.extend([path.clone(), path.with_extension("toml")]);
            let read = solution::read(&path, Trust::Course, &Settings::default(), sizes, warnings);
            read.map(Some).with_context(|| format!("{}: the {key}", folder.join("hole.toml").display()))
        };
        let reference = program("reference", &settings.reference)?;
        let generator = program("generator", &settings.generator)?;
        files.retain(|file| !own_files.contains(&file.path));
        let rules = puzzle.map(|puzzle| (puzzle.rules)()).or(settings.rules());
        let reference = puzzle.map(Reference::BuiltIn).or(reference.map(|own| Reference::Own(Box::new(own))));
        let compare = settings.compare.unwrap_or_default();
        let mut hole =
            Hole { name, folder, rules, reference, generator, compare, cases: Vec::new(), bad_cases: Vec::new() };
        (hole.cases, hole.bad_cases) = cases::read(&files, &|text| hole.input(text), sizes, warnings);
        for case in hole.cases.iter_mut().filter(|_| puzzle.is_some()).map(Arc::make_mut) {
            case.answer = with_final_newline(&case.answer);
        }
        Ok(hole)
    }

    /// The input that a decoded text stands for.
    pub(crate) fn input(&self, text: &[u8]) -> Result<Input, Flaw> {
        self.rules
            .as_ref()
            .map_or_else(|| Ok(Input::text(text.to_vec())), |rules| read::read(text, rules).map(Input::board))
    }

    /// What else a case's output may stand for, where boards may be written loosely.
    pub(crate) fn tidied(&self, output: &Answer) -> Vec<Answer> {
        let Some(rules) = &self.rules else { return Vec::new() };
        let rows = lines(output).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && !is_fence(line));
        let bare = rows.flat_map(|row| [row, b"\n"].concat()).collect();
        read::every_way(output, rules).iter().map(|board| board.text()).chain([bare]).collect()
    }

    /// Whether solutions must handle this input. If not, it is for the reference only.
    pub(crate) fn covers(&self, input: &Input) -> bool {
        self.rules.as_ref().zip(input.grid()).is_none_or(|(rules, grid)| rules.covers(grid.size()))
    }

    pub(crate) fn puzzle(&self) -> Option<&'static Puzzle> {
        match self.reference {
            Some(Reference::BuiltIn(puzzle)) => Some(puzzle),
            _ => None,
        }
    }

    /// Changes when anything does that a verdict rests on.
    pub(crate) fn stamp(&self) -> String {
        let cases: Vec<_> = self.cases.iter().map(|case| (&case.input.text, &case.answer)).collect();
        let own = if let Some(Reference::Own(own)) = &self.reference { Some(own) } else { None };
        solution::digest((cases, &self.bad_cases, format!("{:?}", (own, &self.generator, &self.rules, self.compare))))
    }

    /// Why the hole cannot be hunted, if it cannot.
    pub(crate) fn no_hunt(&self) -> Option<&'static str> {
        match (&self.reference, self.rules.is_some() || self.generator.is_some()) {
            (None, _) => Some("its hole.toml names no `reference`"),
            (_, false) => Some("its hole.toml has neither `marks` nor a `generator`"),
            _ => None,
        }
    }

    /// With no cases every solution would pass, so that is an error.
    pub(super) fn require_cases(&self) -> Result<()> {
        if self.cases.is_empty() && self.bad_cases.is_empty() {
            bail!(
                "{}: no cases found; add a `.case` file, or run `caddie add {} NAME`",
                self.folder.display(),
                self.name
            );
        }
        Ok(())
    }
}
