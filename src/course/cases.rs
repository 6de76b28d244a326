//! Reading the cases of a hole from its files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::file::{File, Sizes, extension};
use super::{case_file, typed_file};
use crate::input::{Expected, Input};
use crate::text::{Flaw, decode_lines};

/// So many bad lines mean that the file is of another kind.
const MOST_FLAWS: usize = 20;

#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// Where the file holds many cases.
    pub(crate) line: Option<usize>,
    pub(crate) input: Input,
    pub(crate) expected: Expected,
}

impl Case {
    /// An input that a hunt has found.
    pub(crate) fn unsaved(input: Input, expected: Expected) -> Case {
        Case { name: String::new(), path: "a hunted input".into(), line: None, input, expected }
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.name.is_empty()
    }

    /// Such a case is too large to hold slowness against a solution.
    pub(crate) fn is_extreme(&self) -> bool {
        self.name.starts_with("extremes/")
    }

    pub(crate) fn place(&self) -> String {
        format!("{}{}", self.path.display(), self.line.map(|line| format!(":{line}")).unwrap_or_default())
    }
}

/// The input that a decoded text stands for.
type ReadInput<'a> = &'a dyn Fn(&[u8]) -> Result<Input, Flaw>;

/// The cases, smallest first, and the name of each that cannot be read, with the reason.
pub(super) fn read(
    files: &[File],
    reader: ReadInput<'_>,
    sizes: Sizes,
    warnings: &mut Vec<String>,
) -> (Vec<Arc<Case>>, Vec<(String, String)>) {
    let (mut cases, mut bad_cases) = (Vec::new(), Vec::new());
    let by_name: HashMap<(String, String), &File> =
        files.iter().map(|file| ((file.stem(), extension(&file.path)), file)).collect();
    // `hunt` names a trial of its own.
    let mut taken = HashSet::from(["hunt".to_owned()]);
    for file in files {
        let beside = |ending: &str| by_name.get(&(file.stem(), ending.to_owned())).copied();
        let path = file.path.display();
        let read = match extension(&file.path).as_str() {
            "case" => single(reader, file, sizes),
            "cases" => {
                many(file, sizes, &mut cases, &mut bad_cases);
                continue;
            }
            "in" => match (beside("out"), beside("ans")) {
                (Some(_), Some(_)) => Err(anyhow!("{path}: it has both a `.out` and a `.ans` beside it; keep one")),
                (Some(output), _) | (_, Some(output)) => pair(reader, file, output, sizes),
                _ => Err(anyhow!("{path}: it has no output beside it; add `{0}.out` or `{0}.ans`", file.stem())),
            },
            "out" | "ans" if beside("in").is_some() => continue,
            _ if file.is_document() => continue,
            _ => {
                let rule = "cases are `NAME.cases`, `NAME.case`, or `NAME.in` with `NAME.out` or `NAME.ans`";
                warnings.push(format!("{path}: skipped, as it is not a case; {rule}"));
                continue;
            }
        };
        let name = if taken.insert(file.stem()) { file.stem() } else { file.relative.to_string_lossy().into_owned() };
        match read {
            Ok((input, expected)) => {
                cases.push(Arc::new(Case { name, path: file.path.clone(), line: None, input, expected }))
            }
            Err(error) => bad_cases.push((name, format!("{error:#}"))),
        }
    }
    cases.sort_by_key(|case| (case.is_extreme(), case.input.text.len()));
    (cases, bad_cases)
}

/// Adds each line of a `.cases` file to the cases, or to the bad ones.
fn many(file: &File, sizes: Sizes, cases: &mut Vec<Arc<Case>>, bad_cases: &mut Vec<(String, String)>) {
    let (stem, path) = (file.stem(), &file.path);
    let text =
        decoded(file, sizes).map_err(|error| bad_cases.push((stem.clone(), format!("{error:#}")))).unwrap_or_default();
    let mut flaws = 0;
    for read in typed_file::read(&text) {
        match read {
            Ok((line, input, expected)) => cases.push(Arc::new(Case {
                name: format!("{stem}:{line}"),
                path: path.clone(),
                line: Some(line),
                input,
                expected,
            })),
            Err(flaw) => {
                bad_cases.push((format!("{stem}:{}", flaw.line), flaw.in_file(path.display()).to_string()));
                flaws += 1;
            }
        }
        if flaws == MOST_FLAWS {
            return;
        }
    }
}

fn decoded(file: &File, sizes: Sizes) -> Result<Vec<u8>> {
    decode_lines(&file.read(sizes.case)?).map_err(|flaw| flaw.in_file(file.path.display()))
}

fn single(reader: ReadInput<'_>, file: &File, sizes: Sizes) -> Result<(Input, Expected)> {
    let text = decoded(file, sizes)?;
    let sections = case_file::split(&text).map_err(|flaw| flaw.in_file(file.path.display()))?;
    sizes.board.check(sections.input.len(), &file.path)?;
    let board = reader(sections.input).map_err(|flaw| flaw.below(sections.above).in_file(file.path.display()))?;
    Ok((board, Expected::Text(sections.output.to_vec())))
}

fn pair(reader: ReadInput<'_>, input: &File, output: &File, sizes: Sizes) -> Result<(Input, Expected)> {
    let text = decoded(input, sizes)?;
    sizes.board.check(text.len(), &input.path)?;
    let board = reader(&text).map_err(|flaw| flaw.in_file(input.path.display()))?;
    Ok((board, Expected::Text(decoded(output, sizes)?)))
}
