//! `caddie solve`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::session::{Session, Status};
use crate::{judge, report};

#[derive(clap::Args)]
pub(super) struct Solve {
    /// The hole
    hole: String,
    /// The board [default: stdin]
    file: Option<PathBuf>,
    /// Draw each wave of a chain reaction
    #[arg(long)]
    steps: bool,
}

impl Solve {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let hole = session.course.hole(&self.hole, &mut Vec::new())?;
        let steps = self
            .steps
            .then(|| hole.puzzle().and_then(|puzzle| puzzle.steps).context("--steps is for chain-reaction only"))
            .transpose()?;
        let board = session.input(&hole, self.file.as_deref())?;
        let Some((steps, grid)) = steps.zip(board.grid()) else {
            return report::print_data(&judge::solve(hole, &board, || session.languages())?).map(|()| Status::Pass);
        };
        let mut waves = steps(grid).enumerate().take_while(|_| !report::reader_left()).peekable();
        if waves.peek().is_none() {
            report::print_data(&[b"nothing goes off\n", &board.text[..]].concat())?;
        }
        for (index, land) in waves {
            let heading = format!("{}step {}\n", if index > 0 { "\n" } else { "" }, index + 1);
            report::print_data(&[heading.into_bytes(), land.text()].concat())?;
        }
        Ok(Status::Pass)
    }
}
