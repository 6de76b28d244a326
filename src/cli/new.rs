//! `caddie new`.

use anyhow::Result;

use super::session::{Session, Status};
use crate::course::write;
use crate::report;
use crate::report::escape;

#[derive(clap::Args)]
pub(super) struct New {
    /// The name of the hole
    hole: String,
}

impl New {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let written: String = write::new_hole(&session.course, &self.hole)?
            .iter()
            .map(|path| format!("wrote {}\n", escape::path(path)))
            .collect();
        let hole = escape::word(self.hole.as_bytes());
        report::print(&format!(
            "{written}`caddie check {hole}` works now; edit these files to make the puzzle yours\n"
        ))?;
        Ok(Status::Pass)
    }
}
