//! `caddie solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::flags::Flags;
use super::session::{Session, Status};
use crate::course::settings::HoleSettings;
use crate::text::with_final_newline;
use crate::{judge, report};

#[derive(clap::Args)]
pub(super) struct Solve {
    /// The hole
    hole: String,
    /// The input: its text, or the arguments as in a .cases file [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: Flags<HoleSettings>,
    /// Draw each wave of a chain reaction
    #[arg(long)]
    steps: bool,
}

impl Solve {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let hole = session.hole(&self.hole, &self.settings)?;
        let steps = hole.puzzle().and_then(|puzzle| puzzle.steps).filter(|_| self.steps);
        ensure!(steps.is_some() || !self.steps, "--steps is for chain-reaction only");
        let board = session.input(&hole, self.file.as_deref())?;
        let Some((steps, grid)) = steps.zip(board.grid()) else {
            let answer = judge::solve(hole, &board, || session.languages())?;
            return report::print_data(&with_final_newline(&answer.text())).map(|()| Status::Pass);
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
