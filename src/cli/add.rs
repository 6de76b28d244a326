//! `caddie add`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::flags::Flags;
use super::session::{Session, Status};
use crate::course::settings::HoleSettings;
use crate::course::write;
use crate::report::escape;
use crate::{judge, report};

#[derive(clap::Args)]
pub(super) struct Add {
    /// The hole
    hole: String,
    /// The name of the case, perhaps in a folder: edges/top-row
    name: String,
    /// The input: its text, or the arguments as in a .cases file [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: Flags<HoleSettings>,
}

impl Add {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let hole = session.hole(&self.hole, &self.settings)?;
        let path = write::case_path(&session.course, &hole, &self.name)?;
        let board = session.input(&hole, self.file.as_deref())?;
        let aside = "; solutions are not tested on it, as it is larger or smaller than the hole allows";
        let aside = if hole.covers(&board) { "" } else { aside };
        let answer = judge::solve(hole, &board, || session.languages())?;
        let note = "Added with `caddie add`; the output is the reference's.";
        let is_new = write::save_case(&session.course, &path, note, &board, &answer)?;
        let taken = "a case of that name exists already, and caddie never overwrites; pick another name";
        ensure!(is_new, "{}: {taken}", path.display());
        report::print(&format!("saved {}{aside}\n", escape::path(&path))).map(|()| Status::Pass)
    }
}
