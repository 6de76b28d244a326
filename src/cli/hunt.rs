//! `caddie hunt`.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::options::{Format, Targets, seconds};
use super::session::{self, Session, Status};
use crate::course::Solution;
use crate::course::{Hole, write};
use crate::judge::{Event, Finding, Judge, Origin, Outcome, Plan, Ruling};
use crate::lang::build::cache::Key;
use crate::report::progress::Bar;
use crate::report::{self, escape, verdict};

#[derive(clap::Args)]
pub(super) struct Hunt {
    #[command(flatten)]
    targets: Targets,
    /// How many boards to try; alone, it sets no time budget
    #[arg(long, value_name = "N")]
    boards: Option<u64>,
    /// How long to hunt each solution [default: 10]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The seed of the boards
    #[arg(long, value_name = "N", default_value_t = Plan::SEED)]
    seed: u64,
    /// Save a board that is found as a case
    #[arg(long)]
    save: bool,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Hunt {
    pub(super) fn run(&self, session: &Session) -> Result<Status> {
        let request = self.targets.request();
        if self.save {
            ensure!(
                request.hole_flags.cases.is_none(),
                "with --cases nothing is saved; `caddie import` makes a hole of them"
            );
            session.course.root()?;
        }
        let round = session.round(&request)?;
        let events = round.play(
            session.jobs,
            1,
            &|judge, solution, jobs| self.hunt(judge, solution, jobs),
            &|event| match event {
                Event::Hole(judge) => self.announce(&judge.hole),
                Event::Judged(outcome) if self.save => {
                    session.tell(event, Some(self.format)).and_then(|()| save(session, outcome))
                }
                _ => session.tell(event, Some(self.format)),
            },
        )?;
        session::finish(&events, self.format)
    }

    fn announce(&self, hole: &Hole) -> Result<()> {
        if self.format == Format::Text {
            report::print(&verdict::heading(hole, hole.no_hunt()))?;
        }
        let is_guessed = hole.needs_a_guess() && hole.no_hunt().is_none();
        let guess = is_guessed.then(|| verdict::guess(hole)).flatten().unwrap_or_default();
        if self.format == Format::Text {
            report::print(&guess)?
        } else {
            report::aside(&guess)
        }
        Ok(())
    }

    fn hunt(&self, judge: &Judge, solution: &Solution, jobs: usize) -> Result<Ruling> {
        if let Some(why) = judge.hole.no_hunt() {
            bail!("{} cannot be hunted, as {why}", judge.hole.name);
        }
        let time = self.seconds.or(Plan::LONG.time.filter(|_| self.boards.is_none()));
        let bar = Bar::new(&solution.path, self.boards, time);
        let plan =
            Plan { seed: self.seed, boards: self.boards, time, progress: &|boards| bar.show(boards), ..Plan::LONG };
        judge.judge(solution, Some(&plan), jobs)
    }
}

/// The name comes from the board, so that one board is saved once.
fn save(session: &Session, outcome: &Outcome<'_>) -> Result<()> {
    let Some(Finding { failure, origin, .. }) = &outcome.judgement.finding else { return Ok(()) };
    let hole = &outcome.judge.hole;
    if let Some(case) = hole.cases.iter().find(|case| case.input == failure.input) {
        report::aside(&format!("that input is a case already: {}\n", escape::text(&case.place())));
        return Ok(());
    }
    let name = format!("hunt-{}", &Key::new("case").with(&failure.input.text).hex()[..8]);
    let path = write::case_path(&session.course, hole, &name)?;
    let solution = escape::text(&outcome.solution.path.file_name().unwrap_or_default().to_string_lossy());
    let how = if matches!(origin, Origin::Case(_)) { "Shrunk from a case" } else { "Found" };
    let note = format!("{how} by `caddie hunt`: {solution} fails it.");
    let is_new = write::save_case(&session.course, &path, &note, &failure.input, &failure.right)?;
    report::aside(&format!("{} {}\n", if is_new { "saved" } else { "not overwriting" }, escape::path(&path)));
    Ok(())
}
