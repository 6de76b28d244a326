//! Pasted cases as the cases of a hole: reading them in the form that it takes, and saving them in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::file::extension;

use super::{Course, Hole, Inputs, case_file, typed_file, write};
use crate::input::Expected;
use crate::input::grid::read as board;
use crate::pasted::{self, Outputs, Pasted, PastedCase, Wanted};
use crate::text::{Flaw, decode_lines, position};

/// The name of a file of imported cases starts so.
const STEM: &str = "imported";
const NOTE: &str = "Saved by `caddie import`.";
const SETTINGS: &str = include_str!("starter/imported.toml");
const TRUTHY: &str = "compare = \"truthy\"\n";

/// Reads a saved block in the form that the hole takes, where its settings or its cases tell.
pub(crate) fn read(saved: &[u8], hole: &Hole) -> Result<Pasted, Flaw> {
    let decoded = decode_lines(saved)?;
    let text = str::from_utf8(&decoded)
        .map_err(|error| Flaw::new(position(&decoded, error.valid_up_to()).0, "it is not UTF-8; save it as UTF-8"))?;
    let mut pasted = pasted::read(text, wanted(hole))?;
    if hole.inputs.rules().is_some() {
        pasted.cases.iter_mut().try_for_each(|case| as_board(case, hole))?;
    }
    Ok(pasted)
}

fn wanted(hole: &Hole) -> Wanted {
    if matches!(hole.inputs, Inputs::Values) || hole.settings.inputs.is_some() {
        Wanted::Values
    } else if hole.inputs.rules().is_some() || !hole.cases.is_empty() {
        Wanted::Texts
    } else {
        Wanted::Either
    }
}

/// Checks the board, and spells a result that is one as the hole does.
fn as_board(case: &mut PastedCase, hole: &Hole) -> Result<(), Flaw> {
    let line = case.line;
    let within = |flaw: Flaw| Flaw::new(line, format!("in row {} of this case's board, {}", flaw.line, flaw.cause));
    case.input = hole.input(&case.input.text).map_err(within)?;
    if let Some((puzzle, grid)) = hole.puzzle().zip(case.input.grid()) {
        let right = Expected::Text((puzzle.solve)(grid));
        if case.expected != right && !hole.tidied(&case.expected).contains(&right) {
            return Err(Flaw::new(
                line,
                format!("this case's result is not the one that {} has for its board", hole.name),
            ));
        }
        case.expected = right;
    } else if let Some(rules) = hole.inputs.rules().filter(|_| is_matrix(&case.expected.text()))
        && let Some(grid) = board::every_way(&case.expected.text(), rules).first()
    {
        case.expected = Expected::Text(grid.text());
    }
    Ok(())
}

/// A list of rows, as opposed to a list of numbers.
fn is_matrix(text: &[u8]) -> bool {
    text.strip_prefix(b"[").is_some_and(|rows| matches!(rows.trim_ascii_start(), [b'[' | b'"' | b'\'', ..]))
}

/// As `read`, but a `.cases` file is read strictly, as it would be in a course.
pub(crate) fn read_named(saved: &[u8], name: &Path, hole: &Hole) -> Result<Pasted> {
    let strictly = || {
        let case = |(line, input, expected)| PastedCase { line, input, expected };
        let cases: Vec<_> = typed_file::read(&decode_lines(saved)?).map_ok(case).try_collect()?;
        match cases.first() {
            None => Err(Flaw::new(1, "there are no cases")),
            Some(first) if wanted(hole) == Wanted::Texts => {
                Err(Flaw::new(first.line, "these are values, but the hole takes text"))
            }
            _ => Ok(Pasted {
                layout: "a `.cases` file".to_owned(),
                cases,
                skipped: Vec::new(),
                outputs: Outputs::Values,
            }),
        }
    };
    let pasted = if extension(name) == "cases" { strictly() } else { read(saved, hole) };
    pasted.map_err(|flaw| flaw.in_file(name.display()))
}

pub(crate) struct Saved {
    /// None if the same cases were imported before.
    pub(crate) cases: Vec<PathBuf>,
    /// The `hole.toml` of a hole that was started.
    pub(crate) settings: Option<PathBuf>,
}

/// Saves all the cases or none, under names that are free. `source` is what they were read from.
pub(crate) fn save(course: &Course, hole: &Hole, pasted: &Pasted, source: &Path) -> Result<Saved> {
    if are_saved(hole, &pasted.cases).map_err(|flaw| flaw.in_file(source.display()))? {
        return Ok(Saved { cases: Vec::new(), settings: None });
    }
    let folder = write::hole_folder(course, "cases", &hole.name);
    let mut files = files(&folder, &pasted.cases).map_err(|flaw| flaw.in_file(source.display()))?;
    files.iter().try_for_each(|(path, bytes)| course.sizes.case.check(bytes.len(), path))?;
    let cases = files.iter().map(|(path, _)| path.clone()).collect();
    let is_new = hole.reference.is_none() && hole.cases.is_empty() && hole.bad_cases.is_empty();
    let settings = Some(folder.join("hole.toml")).filter(|path| is_new && !path.exists());
    let compare = if pasted.outputs == Outputs::Truths { TRUTHY } else { "" };
    files.extend(settings.clone().map(|path| (path, [compare, SETTINGS].concat().into_bytes())));
    write::create_all(&files, &write::hole_folder(course, "golf", &hole.name))?;
    Ok(Saved { cases, settings })
}

/// Whether an earlier import holds them all. One that contradicts a case of the hole is a flaw.
fn are_saved(hole: &Hole, cases: &[PastedCase]) -> Result<bool, Flaw> {
    let mut known: HashMap<_, Vec<_>> = HashMap::new();
    hole.cases.iter().for_each(|case| known.entry(&case.input.text).or_default().push(case));
    let mut are_saved = true;
    for case in cases {
        let twins = known.get(&case.input.text).map_or(&[][..], Vec::as_slice);
        let differs = |expected: &Expected| expected.text().trim_ascii_end() != case.expected.text().trim_ascii_end();
        if let Some(other) = twins.iter().find(|twin| hole.puzzle().is_none() && differs(&twin.expected)) {
            return Err(Flaw::new(case.line, format!("{} has the same input, with another result", other.place())));
        }
        are_saved &= twins.iter().any(|twin| twin.name.starts_with(STEM));
    }
    Ok(are_saved)
}

/// One `.cases` file for values, or a `.case` file for each text.
fn files(folder: &Path, cases: &[PastedCase]) -> Result<Vec<(PathBuf, Vec<u8>)>, Flaw> {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err() && !path.with_extension("in").exists();
    let numbered = |first: usize, ending: &'static str| {
        (first..).map(move |number| folder.join(format!("{STEM}-{number}.{ending}")))
    };
    if cases.iter().all(|case| case.input.arguments().is_some()) {
        let paths = [folder.join(format!("{STEM}.cases"))].into_iter().chain(numbered(2, "cases")).filter(is_free);
        let lines = cases.iter().flat_map(|case| typed_file::line(&case.input, &case.expected));
        return Ok(paths.zip([format!("# {NOTE}\n").bytes().chain(lines).collect()]).collect());
    }
    let file = |(case, path): (&PastedCase, PathBuf)| {
        let cause = "a case file cannot hold this text as it is; save it as NAME.in and NAME.out";
        let text = case_file::join(NOTE, &case.input.text, &case.expected.text());
        Ok((path, text.ok_or_else(|| Flaw::new(case.line, cause))?))
    };
    cases.iter().zip(numbered(1, "case").filter(is_free)).map(file).collect()
}
