//! `caddie check`.

use anyhow::{Result, ensure};

use super::options::{Format, Targets};
use super::session::{self, Session, Status};
use super::watch;
use crate::judge::Plan;

#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    targets: Targets,
    /// Run the cases only
    #[arg(long)]
    no_hunt: bool,
    /// Judge each save, hunt it against the last version that passed, and keep the shortest
    #[arg(long)]
    watch: bool,
    /// The seed of the quick hunt
    #[arg(long, value_name = "N", default_value_t = Plan::SEED)]
    seed: u64,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Check {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let selector = self.targets.selector();
        let plan = (!self.no_hunt).then_some(Plan { seed: self.seed, ..Plan::QUICK });
        if self.watch {
            ensure!(self.format == Format::Text, "--watch prints text only; leave out --format");
            return watch::run(session, &selector, plan);
        }
        let round = session.round(&selector)?;
        session::finish(&session.play(&round, plan.as_ref(), Some(self.format))?, self.format)
    }
}
