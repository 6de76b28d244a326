//! What the commands share: the course, the workshop, and telling what a round finds.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

use super::Status;
use super::options::{Format, Options};
use crate::course::{Course, Hole, Request};
use crate::input::grid::read::Board;
use crate::judge::verdict::Verdict;
use crate::judge::{Event, Judge, Round};
use crate::lang::Workshop;
use crate::report;
use crate::report::{json, leaderboard, verdict};
use crate::sandbox::interrupt;
use crate::text::{decode_lines, with_final_newline};

pub(super) struct Session {
    pub(super) course: Course,
    pub(super) jobs: usize,
    /// The flags that a command must repeat to get the same verdict.
    pub(super) flags: String,
    options: Options,
    workshop: OnceLock<Arc<Workshop>>,
}

impl Session {
    pub(super) fn new(options: &Options, flags: String) -> Result<Session> {
        let course = Course::find(options.course.as_deref(), options.sizes())?;
        Ok(Session { course, jobs: options.jobs(), flags, options: options.clone(), workshop: OnceLock::new() })
    }

    /// Opened late, so that Ctrl-C still ends a wait for stdin.
    pub(super) fn workshop(&self) -> Result<&Arc<Workshop>> {
        if let Some(open) = self.workshop.get() {
            return Ok(open);
        }
        let opened = Workshop::open(self.options.limits(), self.options.sandbox())?;
        report::missing_guards(&opened.missing_guards());
        Ok(self.workshop.get_or_init(|| opened))
    }

    pub(super) fn round(&self, request: &Request, shared_run: Option<&str>) -> Result<Round> {
        let selection = self.course.select(request)?;
        selection.warnings.iter().for_each(|warning| report::warning(warning));
        Ok(Round::new(selection, self.workshop()?, shared_run))
    }

    /// A board from a file or from stdin.
    pub(super) fn board(&self, hole: &Hole, file: Option<&Path>) -> Result<Board> {
        let limit = self.options.sizes().board;
        let (name, saved) = match file.filter(|&file| file != Path::new("-")) {
            Some(file) => (file, limit.read_file(file)?),
            None => (Path::new("stdin"), limit.read(std::io::stdin(), Path::new("stdin"))?),
        };
        decode_lines(&saved)
            .and_then(|text| hole.board(&with_final_newline(&text)))
            .map_err(|flaw| flaw.in_file(name.display()))
    }

    /// The reference's answer. A built-in one runs nothing, so it needs no workshop.
    pub(super) fn solve(&self, hole: Hole, board: &Board) -> Result<Vec<u8>> {
        match hole.puzzle().zip(board.grid.as_ref()) {
            Some((puzzle, grid)) => Ok((puzzle.solve)(grid)),
            None => Judge::new(hole, self.workshop()?.clone(), None).solve(board),
        }
    }

    /// Trouble goes to stderr in any format. The rest is printed as it comes only as text.
    pub(super) fn tell(&self, event: &Event<'_>, format: Option<Format>) -> Result<()> {
        let is_text = format == Some(Format::Text);
        match event {
            Event::Problem(why) => report::error(why),
            Event::Dispute(judge, failure) => report::aside(&verdict::dispute(judge, failure)),
            Event::Ignored(path, why) if is_text => report::print(&verdict::ignored(path, why))?,
            Event::Ignored(path, why) => report::aside(&verdict::ignored(path, why)),
            Event::Hole(judge) if is_text => report::print(&verdict::heading(&judge.hole))?,
            Event::Judged(outcome) if is_text => report::print(&verdict::outcome(outcome, &self.flags))?,
            Event::Hole(_) | Event::Judged(_) => {}
        }
        Ok(())
    }
}

/// Ends `check` or `hunt`.
pub(super) fn finish(events: &[Event<'_>], format: Format) -> Result<Status> {
    if format == Format::Json {
        report::print_data(json::report(events, &leaderboard::listed(events))?.as_bytes())?;
    }
    status(events)
}

pub(super) fn status(events: &[Event<'_>]) -> Result<Status> {
    let each = |event: &Event<'_>| match event {
        Event::Problem(_) | Event::Dispute(..) => Some(Status::Trouble),
        Event::Judged(outcome) if outcome.judgement.verdict() == Verdict::Pass => Some(Status::Pass),
        Event::Judged(_) => Some(Status::Wrong),
        Event::Hole(_) | Event::Ignored(..) => None,
    };
    let worst = events.iter().filter_map(each).max();
    if worst != Some(Status::Wrong) {
        interrupt::check()?;
    }
    ensure!(
        worst.is_some(),
        "nothing to run: name a solution, as in `caddie check my.rs --hole min-bombs`, or put one in golf/<hole>/"
    );
    Ok(worst.unwrap_or(Status::Trouble))
}
