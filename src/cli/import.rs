//! `caddie import`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::session::{Session, Status};
use crate::course::import;
use crate::report;

#[derive(clap::Args)]
pub(super) struct Import {
    /// The hole, which is started if it is new
    hole: String,
    /// The test cases, as the challenge posts them [default: stdin]
    file: Option<PathBuf>,
}

impl Import {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let hole = import::hole(&session.course, &self.hole)?;
        let limit = session.course.sizes.case;
        let (name, text) = match self.file.as_deref().filter(|&file| file != Path::new("-")) {
            Some(file) => (file, limit.read_file(file)?),
            None => (Path::new("stdin"), limit.read(std::io::stdin(), Path::new("stdin"))?),
        };
        let pasted = import::read_named(&text, name, &hole)?;
        let saved = import::save(&session.course, &hole, &pasted, name)?;
        report::print(&report::import::imported(&hole, &pasted, &saved)).map(|()| Status::Pass)
    }
}
