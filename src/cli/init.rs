//! `caddie init`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::session::Status;
use crate::course::write;
use crate::report::{self, escape};
use crate::text::count;

#[derive(clap::Args)]
pub(super) struct Init {
    /// Where to write it [default: here]
    dir: Option<PathBuf>,
}

impl Init {
    pub(super) fn run(&self, course: Option<&Path>) -> Result<Status> {
        let root = self.dir.as_deref().or(course).unwrap_or(Path::new("."));
        let (written, kept) = write::init(root)?;
        ensure!(written > 0, "{}: it is a course already, and caddie never overwrites", root.display());
        let kept = if kept > 0 { format!(", and left {} that existed", count(kept, "file")) } else { String::new() };
        let (written, root) = (count(written, "file"), escape::path(root));
        report::print(&format!("wrote {written} in {root}{kept}; run `caddie check` there\n")).map(|()| Status::Pass)
    }
}
