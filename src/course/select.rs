//! From the paths and holes on a command line to the solutions to judge.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::open::{HoleFlags, open};
use super::posts::{self, Posts};
use super::solution::{self, Listed};
use super::{Course, Hole, Settings, file, walk};
use crate::post::fetch::ThreadParts;

#[derive(Clone, Default)]
pub(crate) struct Selector {
    /// Paths and names of holes. With none, the whole course.
    pub(crate) targets: Vec<PathBuf>,
    pub(crate) hole: Option<String>,
    pub(crate) flags: Settings,
    pub(crate) hole_flags: HoleFlags,
}

pub(crate) struct Group {
    pub(crate) hole: Hole,
    pub(crate) solutions: Vec<Listed>,
}

impl Group {
    fn empty(hole: Hole) -> Group {
        Group { hole, solutions: Vec::new() }
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    pub(crate) groups: Vec<Group>,
    /// What is wrong with each hole that could not be read.
    pub(crate) bad_holes: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Selection {
    /// Whether any code that would be run is from a post.
    pub(crate) fn has_posts(&self) -> bool {
        let listed =
            self.groups.iter().flat_map(|group| &group.solutions).filter_map(|listed| listed.solution.as_ref().ok());
        listed
            .chain(self.groups.iter().flat_map(|group| group.hole.programs()))
            .any(|solution| solution.settings.needs_sandbox == Some(true))
    }

    /// The files that a verdict rests on, less the cases that are no links.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let of_group = |Group { hole, solutions }: &Group| {
            let sources =
                solutions.iter().map(|listed| &listed.path).chain(hole.programs().map(|program| &program.path));
            let with_settings = sources.flat_map(|path| solution::settings_files(path).chain([path.clone()]));
            let cases = hole
                .cases
                .iter()
                .map(|case| case.path.clone())
                .unique()
                .chain(hole.folder.iter().map(|folder| folder.join("hole.toml")));
            Vec::from_iter(with_settings.chain(cases.filter(|path| path.is_symlink())))
        };
        self.groups.iter().flat_map(of_group).collect()
    }
}

/// For each hole, the name and path of each solution. A hole that is only a file of cases has no name.
type PathsByHole = BTreeMap<Option<String>, Vec<(String, PathBuf)>>;

pub(crate) fn select(course: &Course, selector: &Selector) -> Result<Selection> {
    let mut selection = Selection::default();
    let mut wanted = PathsByHole::new();
    let hole = selector.hole.as_deref().map(|name| course.known(name)).transpose()?;
    let is_post = |target: &PathBuf| posts::is_named(course, target, &selector.flags);
    let (posted, targets): (Vec<PathBuf>, Vec<PathBuf>) = selector.targets.iter().cloned().partition(is_post);
    let mut hole_flags = selector.hole_flags.clone();
    let has_cases =
        hole.is_some() || hole_flags.file().is_some() || posted.iter().any(|post| hole_from(course, post).is_ok());
    let mut posts =
        Posts::read(course, &posted, if has_cases { ThreadParts::Answers } else { ThreadParts::WithQuestion })?;
    selection.warnings.extend(posts.warning());
    if let Some((name, text)) = posts.question.take().filter(|_| !has_cases) {
        (hole_flags.cases, hole_flags.question) = (Some(name), Some(text));
    }
    let posts = posts.joined(course, &selector.flags);
    let mut picker = Picker {
        course,
        is_loose: hole.is_none() && hole_flags.file().is_some(),
        needs_no_hole: hole_flags.suffice(),
        hole,
        flags: &selector.flags,
        wanted: &mut wanted,
        warnings: &mut selection.warnings,
    };
    if selector.targets.is_empty() {
        ensure!(
            !picker.is_loose,
            "name a solution to judge against those cases, as in `caddie check a.py --cases tests.txt`"
        );
        picker.whole_course()?;
    }
    for target in &targets {
        picker.target(target)?;
    }
    let hole_of_posts = posted.first().map(|post| picker.hole_of(post));
    if let Some(Ok(hole)) = &hole_of_posts {
        wanted.entry(hole.clone()).or_default();
    }
    for (name, mut paths) in wanted {
        let has_posts = matches!(&hole_of_posts, Some(Ok(hole)) if *hole == name);
        let mut open = |flags: &HoleFlags| {
            let hole = open(course, name.as_deref(), flags, &mut selection.warnings)?;
            if flags.may_lack_cases { Ok(hole) } else { hole.require_cases().map(|()| hole) }
        };
        let read = if has_posts { posts.group(&hole_flags, open) } else { open(&hole_flags).map(Group::empty) };
        let mut seen = HashSet::new();
        paths.retain(|(_, path)| seen.insert(path.clone()));
        let listed = |(name, path): (String, PathBuf)| {
            let read =
                solution::read(&path, course.trust(&path), &selector.flags, &course.reader(), &mut selection.warnings);
            Listed { name, path, solution: read.map_err(|error| format!("{error:#}")) }
        };
        match read {
            Ok(mut group) => {
                group.solutions.extend(paths.into_iter().map(listed));
                selection.groups.push(group);
            }
            Err(error) => {
                selection.bad_holes.push(format!("{error:#}"));
                selection.groups.extend(posts.counted_only().filter(|_| has_posts));
            }
        }
    }
    if let Some(Err(error)) = hole_of_posts {
        selection.bad_holes.push(format!("{error:#}"));
        selection.groups.extend(posts.counted_only());
    }
    selection.warnings = selection.warnings.into_iter().unique().collect();
    Ok(selection)
}

struct Picker<'a> {
    course: &'a Course,
    hole: Option<String>,
    /// Whether the cases are those of a file, and of no hole.
    is_loose: bool,
    /// Whether a solution that belongs to none can be taken all the same.
    needs_no_hole: bool,
    flags: &'a Settings,
    wanted: &'a mut PathsByHole,
    warnings: &'a mut Vec<String>,
}

impl Picker<'_> {
    fn whole_course(&mut self) -> Result<()> {
        if let Some(hole) = self.hole.clone() {
            self.whole_hole(hole);
            return Ok(());
        }
        self.course.hole_names().into_iter().for_each(|hole| self.whole_hole(hole));
        let Some(root) = &self.course.root else { return Ok(()) };
        let parts =
            ["cases", "golf"].into_iter().flat_map(|part| std::fs::read_dir(root.join(part))).flatten().flatten();
        for loose in parts.filter(|entry| entry.path().is_file()) {
            let name = loose.file_name().to_string_lossy().into_owned();
            if !walk::is_clutter(&name) && !name.ends_with(".md") && name != super::LANGUAGES {
                self.warnings
                    .push(format!("{}: skipped, as it is not in the folder of a hole", loose.path().display()));
            }
        }
        ensure!(
            !self.wanted.is_empty(),
            "{}: no cases found; each hole is a folder of them",
            root.join("cases").display()
        );
        Ok(())
    }

    fn whole_hole(&mut self, hole: String) {
        let folder = self.course.root.as_ref().map(|root| root.join("golf").join(&hole));
        let found = folder.map(|folder| solution::find(&folder, self.flags, &self.course.reader(), self.warnings));
        self.wanted.entry(Some(hole)).or_default().extend(found.into_iter().flatten());
    }

    fn target(&mut self, target: &Path) -> Result<()> {
        if target == Path::new("-") {
            return self.file("stdin".to_owned(), target.to_owned());
        }
        ensure!(!self.is_loose || target.exists(), "{}: no such file or folder", target.display());
        let as_hole = self.course.known(&target.to_string_lossy());
        if !target.exists() || as_hole.is_ok() && self.hole.is_none() && !self.is_loose && !target.is_file() {
            let is_like_a_path = target.extension().is_some() || target.components().count() > 1;
            ensure!(as_hole.is_ok() || !is_like_a_path, "{}: no such file or folder", target.display());
            self.whole_hole(as_hole?);
            return Ok(());
        }
        if !target.is_dir() {
            if matches!(file::extension(target).as_str(), "toml" | "case" | "cases") {
                bail!("{}: this is not a solution; name a solution, a folder of them or a hole", target.display());
            }
            let name = target.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            return self.file(name, target.to_owned());
        }
        let is_top = |part: &str| self.course.below(part, target).is_some_and(|rest| rest.as_os_str().is_empty());
        if ["", "cases", "golf"].into_iter().any(is_top) {
            return self.whole_course();
        }
        if let Some(hole) = self.course.below("cases", target).as_deref().and_then(|rest| rest.iter().next()) {
            self.whole_hole(hole.to_string_lossy().into_owned());
            return Ok(());
        }
        let found = solution::find(target, self.flags, &self.course.reader(), self.warnings);
        ensure!(!found.is_empty(), "{}: nothing to run, as it holds no solutions", target.display());
        found.into_iter().try_for_each(|(name, path)| self.file(name, path))
    }

    fn file(&mut self, name: String, path: PathBuf) -> Result<()> {
        self.wanted.entry(self.hole_of(&path)?).or_default().push((name, path));
        Ok(())
    }

    fn hole_of(&self, path: &Path) -> Result<Option<String>> {
        if self.hole.is_some() || self.is_loose {
            Ok(self.hole.clone())
        } else {
            hole_from(self.course, path).map(Some).or_else(|why| if self.needs_no_hole { Ok(None) } else { Err(why) })
        }
    }
}

/// The hole of a file under some `golf/<hole>/`.
fn hole_from(course: &Course, path: &Path) -> Result<String> {
    let whole = std::path::absolute(path)?;
    let folder = whole.parent().unwrap_or(&whole);
    let in_course = course.below("golf", folder).and_then(|rest| Some(rest.iter().next()?.to_owned()));
    let is_under_golf = |folder: &&Path| folder.parent().is_some_and(|above| above.ends_with("golf"));
    let elsewhere = || folder.ancestors().find(is_under_golf)?.file_name().map(ToOwned::to_owned);
    let name = in_course.or_else(elsewhere).map(|name| name.to_string_lossy().into_owned());
    name.and_then(|name| course.known(&name).ok()).with_context(|| {
        let holes = Vec::from_iter(course.hole_names()).join(", ");
        format!("{}: which hole is it for? Add --cases FILE, or --hole with one of: {holes}", path.display())
    })
}
