//! `caddie import`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::session::{Session, Status};
use crate::course::open::{HoleFlags, open};
use crate::course::{Hole, import, write};
use crate::{puzzles, report};

#[derive(clap::Args)]
pub(super) struct Import {
    /// The hole, which is started if it is new
    hole: String,
    /// The test cases, as the challenge posts them [default: stdin]
    file: Option<PathBuf>,
    /// Which reading of the tests to save, counted from 1
    #[arg(long, value_name = "N")]
    reading: Option<usize>,
    /// The cases are the terms of a sequence: a bare list, or index and term
    #[arg(long)]
    sequence: bool,
}

impl Import {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let mut hole = self.hole(session)?;
        hole.settings.sequence = self.sequence.then_some(true).or(hole.settings.sequence);
        let limit = session.course.sizes.case;
        let (name, text) = match self.file.as_deref().filter(|&file| file != Path::new("-")) {
            Some(file) => (file, limit.read_file(file)?),
            None => (Path::new("stdin"), limit.read(std::io::stdin(), Path::new("stdin"))?),
        };
        let readings = import::readings(&text, name, &hole)?;
        let others = if self.reading.is_none() { readings.len() - 1 } else { 0 };
        let pasted = match self.reading {
            Some(number) => import::pick(readings, number)?,
            None => import::likeliest(readings, name)?,
        };
        let saved = import::save(&session.course, &hole, &pasted, name)?;
        report::print(&report::import::imported(&hole, &pasted, others, &saved)).map(|()| Status::Pass)
    }

    /// An empty hole, if there is none of that name yet.
    fn hole(&self, session: &Session) -> Result<Hole> {
        let name = self.hole.trim_end_matches('/');
        write::check_hole_name(name)?;
        if puzzles::named(name).is_none() && !session.course.hole_names().contains(name) {
            return Ok(Hole { name: name.to_owned(), ..Hole::default() });
        }
        open(&session.course, Some(name), &HoleFlags::default(), &mut Vec::new())
    }
}
