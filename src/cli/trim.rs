//! `caddie trim`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::options::{SettingFlags, seconds};
use super::session::{self, Session, Status};
use crate::course::write;
use crate::judge::Outcome;
use crate::report::{self, escape, progress, verdict};
use crate::trim::{Effort, Trimmed, trim};

#[derive(clap::Args)]
pub(super) struct TrimCommand {
    /// The solution
    path: PathBuf,
    /// Save the result in its place, keeping the original as PATH.orig
    #[arg(long)]
    write: bool,
    /// When to stop with the best so far
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    settings: SettingFlags,
}

impl TrimCommand {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let round = session.round(&self.settings.selector(vec![self.path.clone()]))?;
        let (judge, solution) = session::only(&round, &self.path)?;
        if let Some((_, why)) = judge.hole.bad_cases.first() {
            bail!("{why}");
        }
        let can_be_written = solution.post.is_none() && solution.path.is_file();
        ensure!(can_be_written || !self.write, "{}: --write needs a source file of its own", self.path.display());
        let fresh_seed = RandomState::new().hash_one(()) >> 32;
        let progress = &|step: &_| report::aside(&progress::step(step));
        let effort = Effort { time: self.seconds, jobs: session.jobs, fresh_seed, progress };
        let (source, judgement, account) = match trim(judge, solution, &effort)? {
            Trimmed::Done(source, judgement, account) => (source, judgement, account),
            Trimmed::Refused(judgement) => {
                report::aside(&verdict::outcome(&Outcome { judge, solution, judgement }, &session.flags));
                report::error("only a solution that passes can be trimmed");
                return Ok(Status::Wrong);
            }
        };
        // A rewrite saves bytes, and may add characters.
        let unit = judge.hole.rank_by();
        let source = if unit.of(&source) > unit.of(&solution.source) { &solution.source } else { &source };
        let [before, after] = [&solution.source, source].map(|source| unit.of(source));
        report::print_data(&[&source.code[..], b"\n"].concat())?;
        report::aside(&progress::trimmed([before, after], unit, &verdict::tried(&judge.hole, &judgement)));
        report::aside(&report::trim::account(&account, solution.source.bytes.saturating_sub(source.bytes)));
        if self.write && after < before {
            let backup = write::replace(solution, &source.code)?;
            report::aside(&format!(
                "wrote {}; the original is {}\n",
                escape::path(&solution.path),
                escape::path(&backup)
            ));
        }
        Ok(Status::Pass)
    }
}
