//! `caddie trim`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::options::{SettingFlags, seconds};
use super::session::{Session, Status};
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
        ensure!(self.path.is_file(), "{}: no such file; trim takes one solution", self.path.display());
        let round = session.round(&self.settings.selector(vec![self.path.clone()]))?;
        ensure!(round.bad_holes.is_empty(), "{}", round.bad_holes.concat());
        let Some((judge, [listed, others @ ..])) = round.groups.first().map(|(judge, all)| (judge, &all[..])) else {
            bail!("{}: it holds no answer that can be run", self.path.display());
        };
        ensure!(
            others.is_empty(),
            "{}: it holds {} solutions; save one by itself",
            self.path.display(),
            others.len() + 1
        );
        if let Some((_, why)) = judge.hole.bad_cases.first() {
            bail!("{why}");
        }
        let solution = listed.solution.as_ref().map_err(|why| anyhow!("{why}"))?;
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
            report::aside(&format!("wrote {}; the original is {}\n", escape::path(&self.path), escape::path(&backup)));
        }
        Ok(Status::Pass)
    }
}
