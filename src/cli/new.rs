//! `caddie new`.

use anyhow::Result;

use super::session::{Session, Status};
use crate::course::write;
use crate::report::{self, escape};

#[derive(clap::Args)]
pub(super) struct New {
    /// The name of the hole
    hole: String,
}

impl New {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        for path in write::new_hole(&session.course, &self.hole)? {
            report::print(&format!("wrote {}\n", escape::path(&path)))?;
        }
        let hole = escape::word(&self.hole);
        report::print(&format!("`caddie check {hole}` works now; edit these files to make the puzzle yours\n"))?;
        Ok(Status::Pass)
    }
}
