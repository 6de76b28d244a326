//! Cases from a file that is named on the command line.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::file::{extension, name_of};
use super::open::{HoleFlags, settle_form};
use super::settings::Compare;
use super::{Case, Course, Hole, TestsReading, import, posts};
use crate::input::{Expected, Input};
use crate::pasted::{Latitude, Outputs, Pasted};
use crate::text::decode_lines;

/// The hole under the first reading of the file that suits it, with the later ones unless `--reading` has chosen.
pub(super) fn cases(course: &Course, hole: Hole, path: &Path, flags: &HoleFlags) -> Result<Hole> {
    let text = flags.question.clone().map_or_else(|| posts::question_text(course, path), Ok)?;
    let readings = import::readings(&text, name_of(path), &hole)?;
    if let Some(number) = flags.reading {
        let mut reading = import::pick(readings, number)?;
        reading.is_slight = false;
        return under(&hole, reading, number, name_of(path));
    }
    let all = (1..).zip(readings).map(|(number, reading)| under(&hole, reading, number, name_of(path)));
    let mut all = all.collect_vec();
    let is_plain = |hole: &Hole| hole.pasted.as_ref().is_some_and(|tests| !tests.is_looser);
    let first = all.remove(all.iter().position(|hole| hole.as_ref().is_ok_and(is_plain)).unwrap_or(0))?;
    Ok(Hole { other_readings: all.into_iter().flatten().collect(), ..first })
}

fn under(hole: &Hole, reading: Pasted, number: usize, name: &Path) -> Result<Hole> {
    let mut hole = hole.clone();
    if extension(name) != "cases" {
        hole.understood = reading.understood();
    }
    if reading.outputs == Outputs::Truths {
        hole.settings.compare.get_or_insert(Compare::Truthy);
    }
    let Pasted { is_slight, is_other_version, .. } = reading;
    let is_looser = reading.latitude == Latitude::Looser;
    hole.pasted = Some(TestsReading { number, summary: reading.summary(), is_looser, is_slight, is_other_version });
    hole.cases = reading.cases.into_iter().map(|case| Case::on_a_line("line ", name, case)).collect();
    hole.cases.sort_by_key(|case| case.input.text.len());
    settle_form(hole)
}

/// The one case of a challenge that has no input.
pub(super) fn output(course: &Course, path: &Path) -> Result<Arc<Case>> {
    let name = name_of(path);
    let output = decode_lines(&course.sizes.case.read_file(path)?).map_err(|flaw| flaw.in_file(name.display()))?;
    ensure!(!output.is_empty(), "{}: it is empty; save the challenge's whole output in it", name.display());
    let (input, expected) = (Input::text(Vec::new()), Expected::Text(output));
    Ok(Arc::new(Case { name: "output".to_owned(), path: name.to_owned(), line: None, input, expected }))
}
