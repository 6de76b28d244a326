//! `caddie hunt`.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::options::{Format, Targets, seconds};
use super::session::{self, Session, Status};
use crate::course::{Hole, Solution, write};
use crate::judge::{Event, Finding, Judge, Origin, Outcome, Plan, Ruling};
use crate::lang::build::cache::CacheKey;
use crate::report::progress::Bar;
use crate::report::{self, escape, verdict};

#[derive(clap::Args)]
pub(super) struct Hunt {
    #[command(flatten)]
    targets: Targets,
    /// How many inputs to try; without --seconds, it takes as long as that needs
    #[arg(long, value_name = "N")]
    boards: Option<u64>,
    /// How long to hunt each solution [default: 10]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The seed from which inputs are drawn
    #[arg(long, value_name = "N", default_value_t = Plan::SEED)]
    seed: u64,
    /// Save an input that is found as a case
    #[arg(long)]
    save: bool,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Hunt {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let selector = self.targets.selector();
        if self.save {
            ensure!(selector.hole_flags.file().is_none(), write::NOT_SAVED);
            session.course.root()?;
        }
        let mut round = session.round(&selector)?;
        round.vote = Some(self.plan());
        let play = |judge: &Judge, solution: &Solution, jobs| {
            if round.holds_a_vote(judge) { judge.judge(solution, None, jobs) } else { self.hunt(judge, solution, jobs) }
        };
        let events = round.play(session.jobs, 1, &play, &|event| {
            if let Event::Hole(judge) = event {
                return self.announce(&judge.hole, judge.hole.no_hunt().filter(|_| !round.holds_a_vote(judge)));
            }
            session.tell(event, Some(self.format))?;
            event.outcome().filter(|_| self.save).map_or(Ok(()), |outcome| save(session, outcome))
        })?;
        let status = session::finish(&events, self.format)?;
        let was_hunted = events.iter().filter_map(Event::outcome).any(|outcome| outcome.judgement.hunt.is_some());
        ensure!(status != Status::Pass || was_hunted, "nothing was hunted; name a --reference");
        Ok(status)
    }

    fn announce(&self, hole: &Hole, no_hunt: Option<&str>) -> Result<()> {
        let is_guessed = hole.needs_a_guess() && no_hunt.is_none();
        let guess = is_guessed.then(|| verdict::guess(hole)).flatten().unwrap_or_default();
        match self.format {
            Format::Text => report::print(&(verdict::heading(hole, no_hunt) + &guess))?,
            Format::Json => report::aside(&guess),
        }
        Ok(())
    }

    fn hunt(&self, judge: &Judge, solution: &Solution, jobs: usize) -> Result<Ruling> {
        if let Some(why) = judge.hole.no_hunt() {
            bail!("{} cannot be hunted, as {why}", judge.hole.name);
        }
        let plan = self.plan();
        let bar = Bar::new(&solution.path, plan.boards, plan.time);
        judge.judge(solution, Some(&Plan { progress: &|boards| bar.show(boards), ..plan }), jobs)
    }

    fn plan(&self) -> Plan<'static> {
        let time = self.seconds.or(Plan::LONG.time.filter(|_| self.boards.is_none()));
        Plan { seed: self.seed, boards: self.boards, time, ..Plan::LONG }
    }
}

/// The name comes from the input, so that one input is saved once.
fn save(session: &Session, outcome: &Outcome<'_>) -> Result<()> {
    let Some(Finding { failure, origin, .. }) = &outcome.judgement.finding else { return Ok(()) };
    let hole = &outcome.judge.hole;
    if let Some(case) = hole.cases.iter().find(|case| case.input == failure.input) {
        report::remark(&format!("that input is a case already: {}", case.place()));
        return Ok(());
    }
    let name = format!("hunt-{}", &CacheKey::new("case").with(&failure.input.text).hex()[..8]);
    let path = write::case_path(&session.course, hole, &name)?;
    let solution = escape::text(&outcome.solution.path.file_name().unwrap_or_default().to_string_lossy());
    let how = if matches!(origin, Origin::Case(_)) { "Shrunk from a case" } else { "Found" };
    let note = format!("{how} by `caddie hunt`: {solution} fails it.");
    let is_new = write::save_case(&session.course, &path, &note, &failure.input, &failure.right)?;
    report::aside(&format!("{} {}\n", if is_new { "saved" } else { "not overwriting" }, escape::path(&path)));
    Ok(())
}
