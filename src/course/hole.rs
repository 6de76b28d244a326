//! A hole: its rules, its reference and its cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::settings::{HoleSettings, Settings};
use super::{Case, Course, Solution, cases, solution};
use crate::input::grid::read as board;
use crate::input::grid::read::Board;
use crate::input::grid::rules::Rules;
use crate::judge::verdict::Compare;
use crate::puzzles as puzzle;
use crate::puzzles::Puzzle;
use crate::text::Flaw;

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
    pub(crate) cases: Vec<Case>,
    /// The name of each case that could not be read, and why.
    pub(crate) bad_cases: Vec<(String, String)>,
    pub(crate) warnings: Vec<String>,
}

impl Course {
    pub(crate) fn hole(&self, name: &str) -> Result<Hole> {
        let name = self.known(name)?;
        let puzzle = puzzle::named(&name);
        let mut warnings = Vec::new();
        let (folder, mut files) = self.case_files(&name, &mut warnings);
        let mut settings = HoleSettings::default();
        if let Some(file) = files.iter().find(|file| file.relative == Path::new("hole.toml")) {
            let path = file.path.display();
            ensure!(
                puzzle.is_none(),
                "{path}: `{name}` is built in and takes no hole.toml; rename the folder to make it your own"
            );
            settings = HoleSettings::read(&file.read(self.sizes.source)?).map_err(|flaw| flaw.in_file(path))?;
        }
        let mut own_files = vec![folder.join("hole.toml")];
        let mut program = |key: &str, file: &Option<String>| -> Result<Option<Solution>> {
            let Some(path) = file.as_ref().map(|file| folder.join(file)) else { return Ok(None) };
            own_files.extend([path.clone(), path.with_extension("toml")]);
            let read = Solution::read(&path, true, &Settings::default(), self.sizes, &mut warnings);
            read.map(Some).with_context(|| format!("{}: the {key}", folder.join("hole.toml").display()))
        };
        let reference = program("reference", &settings.reference)?;
        let generator = program("generator", &settings.generator)?;
        files.retain(|file| !own_files.contains(&file.path));
        let mut hole = Hole {
            name,
            folder,
            rules: puzzle.map(|puzzle| (puzzle.rules)()).or(settings.rules),
            reference: puzzle.map(Reference::BuiltIn).or(reference.map(|own| Reference::Own(Box::new(own)))),
            generator,
            compare: settings.compare,
            cases: Vec::new(),
            bad_cases: Vec::new(),
            warnings,
        };
        cases::read(&mut hole, &files, self.sizes);
        Ok(hole)
    }
}

impl Hole {
    /// The board that a decoded text stands for.
    pub(crate) fn board(&self, text: &[u8]) -> Result<Board, Flaw> {
        match &self.rules {
            Some(rules) => board::read(text, rules).map(Board::from),
            None => Ok(Board { text: text.to_vec(), grid: None }),
        }
    }

    /// Whether solutions must handle this board. If not, it is for the reference only.
    pub(crate) fn covers(&self, board: &Board) -> bool {
        self.rules.as_ref().zip(board.grid.as_ref()).is_none_or(|(rules, grid)| rules.covers(grid.size()))
    }

    pub(crate) fn puzzle(&self) -> Option<&'static Puzzle> {
        match self.reference {
            Some(Reference::BuiltIn(puzzle)) => Some(puzzle),
            _ => None,
        }
    }

    /// Changes when anything does that a verdict rests on.
    pub(crate) fn stamp(&self) -> String {
        let cases: Vec<_> = self.cases.iter().map(|case| (&case.board.text, &case.output)).collect();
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
