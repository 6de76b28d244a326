//! `caddie score`.

use anyhow::Result;

use super::options::Targets;
use super::session::{self, Session, Status};
use crate::judge::{Plan, rank};
use crate::report::leaderboard::{self, Layout};
use crate::report::{self, json, thread};
use crate::sandbox::interrupt;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScoreFormat {
    Text,
    Json,
    Markdown,
}

#[derive(clap::Args)]
pub(super) struct Score {
    #[command(flatten)]
    targets: Targets,
    /// Judge by the cases only
    #[arg(long)]
    no_hunt: bool,
    /// How to print the leaderboard
    #[arg(long, default_value = "text")]
    format: ScoreFormat,
}

impl Score {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let mut round = session.round(&self.targets.selector())?;
        let has_thread = round.groups.iter().any(|(judge, _)| judge.hole.thread.is_some());
        round.vote = (has_thread && !self.no_hunt).then_some(Plan::VOTE);
        let mut events = session.play(&round, (!self.no_hunt).then_some(&Plan::QUICK), None)?;
        rank::confirm_leaders(&mut events, session.jobs, &|trouble| drop(session.tell(trouble, None)));
        // Half a leaderboard would rank wrongly.
        interrupt::check()?;
        let lines = rank::ranked(&events);
        match self.format {
            ScoreFormat::Text => {
                let failures = thread::failures(&lines, &session.flags);
                report::print(&(leaderboard::tables(&events, &lines, Layout::Text) + &failures))?;
            }
            ScoreFormat::Json => report::print_data(json::report(&events, &lines)?.as_bytes())?,
            ScoreFormat::Markdown => report::print(&leaderboard::tables(&events, &lines, Layout::Markdown))?,
        }
        session::status(&events)
    }
}
