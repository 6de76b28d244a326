//! Reading the cases of a hole from its files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::case_file as case;
use super::file::{File, Sizes, extension};
use super::hole::{Hole, Reference};
use crate::input::grid::read as board;
use crate::input::grid::read::Board;
use crate::text::{decode_lines, is_fence, lines};

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) board: Board,
    pub(crate) output: Vec<u8>,
}

/// Adds each case to the hole, or to its list of bad ones. The smallest come first.
pub(super) fn read(hole: &mut Hole, files: &[File], sizes: Sizes) {
    let by_name: HashMap<(String, String), &File> =
        files.iter().map(|file| ((file.stem(), extension(&file.path)), file)).collect();
    // `hunt` names a trial of its own.
    let mut taken = HashSet::from(["hunt".to_owned()]);
    for file in files {
        let beside = |ending: &str| by_name.get(&(file.stem(), ending.to_owned())).copied();
        let path = file.path.display();
        let read = match extension(&file.path).as_str() {
            "case" => single(hole, file, sizes),
            "in" => match (beside("out"), beside("ans")) {
                (Some(_), Some(_)) => Err(anyhow!("{path}: it has both a `.out` and a `.ans` beside it; keep one")),
                (Some(output), _) | (_, Some(output)) => pair(hole, file, output, sizes),
                _ => Err(anyhow!("{path}: it has no output beside it; add `{0}.out` or `{0}.ans`", file.stem())),
            },
            "out" | "ans" if beside("in").is_some() => continue,
            _ if file.is_document() => continue,
            _ => {
                let rule = "a case is `NAME.case`, or `NAME.in` with `NAME.out` or `NAME.ans`";
                hole.warnings.push(format!("{path}: skipped, as it is not a case; {rule}"));
                continue;
            }
        };
        let name = if taken.insert(file.stem()) { file.stem() } else { file.relative.to_string_lossy().into_owned() };
        match read {
            Ok((board, output)) => {
                let output = tidy(hole, &board, output);
                hole.cases.push(Case { name, path: file.path.clone(), board, output });
            }
            Err(error) => hole.bad_cases.push((name, format!("{error:#}"))),
        }
    }
    hole.cases.sort_by_key(|case| case.board.text.len());
}

fn decoded(file: &File, sizes: Sizes) -> Result<Vec<u8>> {
    decode_lines(&file.read(sizes.case)?).map_err(|flaw| flaw.in_file(file.path.display()))
}

fn single(hole: &Hole, file: &File, sizes: Sizes) -> Result<(Board, Vec<u8>)> {
    let text = decoded(file, sizes)?;
    let sections = case::split(&text).map_err(|flaw| flaw.in_file(file.path.display()))?;
    sizes.board.check(sections.input.len(), &file.path)?;
    let board = hole.board(sections.input).map_err(|flaw| flaw.below(sections.above).in_file(file.path.display()))?;
    Ok((board, sections.output.to_vec()))
}

fn pair(hole: &Hole, input: &File, output: &File, sizes: Sizes) -> Result<(Board, Vec<u8>)> {
    let text = decoded(input, sizes)?;
    sizes.board.check(text.len(), &input.path)?;
    let board = hole.board(&text).map_err(|flaw| flaw.in_file(input.path.display()))?;
    Ok((board, decoded(output, sizes)?))
}

/// A built-in hole's answer, if the output is that answer written loosely. Any other output stays
/// as it is, for the reference's trial to show.
fn tidy(hole: &Hole, board: &Board, output: Vec<u8>) -> Vec<u8> {
    let (Some(Reference::BuiltIn(puzzle)), Some(rules), Some(grid)) = (&hole.reference, &hole.rules, &board.grid)
    else {
        return output;
    };
    let answer = (puzzle.solve)(grid);
    let bare = lines(&output).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && !is_fence(line));
    if bare.eq(lines(&answer)) || board::spells(&output, &answer, rules) { answer } else { output }
}
