//! `caddie add`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Status;
use super::session::Session;
use crate::report;
use crate::report::escape;

#[derive(clap::Args)]
pub(super) struct Add {
    /// The hole
    hole: String,
    /// The name of the case, perhaps in a folder: edges/top-row
    name: String,
    /// The board [default: stdin]
    file: Option<PathBuf>,
}

impl Add {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let hole = session.course.hole(&self.hole)?;
        let path = session.course.case_path(&hole, &self.name)?;
        let board = session.board(&hole, self.file.as_deref())?;
        let aside = if hole.covers(&board) {
            ""
        } else {
            ", for the reference only: it is outside the sizes that solutions must handle"
        };
        let answer = session.solve(hole, &board)?;
        let is_new = session.course.save_case(
            &path,
            "Added with `caddie add`; the output is the reference's.",
            &board,
            &answer,
        )?;
        ensure!(
            is_new,
            "{}: a case of that name exists already, and caddie never overwrites; pick another name",
            path.display()
        );
        report::print(&format!("saved {}{aside}\n", escape::path(&path))).map(|()| Status::Pass)
    }
}
