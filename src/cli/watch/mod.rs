//! `caddie check --watch`. One thread judges, while another waits for the save that cancels it.

mod saves;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use saves::Saves;

use super::options::Format;
use super::session::{Session, Status};
use crate::course::Listed;
use crate::course::select::{Group, Selection, Selector, select};
use crate::judge::round::WatchHistory;
use crate::judge::{Event, Plan, Round};
use crate::report::{self, watch};
use crate::sandbox::interrupt;

/// What each solution and its hole are like.
type Stamps = BTreeMap<PathBuf, String>;

fn stamps(selection: &Selection) -> Stamps {
    let mut stamps = Stamps::new();
    for Group { hole, solutions } in &selection.groups {
        let hole = hole.stamp();
        stamps.extend(solutions.iter().map(|listed| (listed.path.clone(), format!("{hole} {}", listed.stamp()))));
    }
    stamps
}

pub(super) fn run(session: &Session, selector: &Selector, plan: Option<Plan<'_>>) -> Result<Status> {
    let mut named: Vec<PathBuf> = selector.targets.iter().chain(selector.hole_flags.file()).cloned().collect();
    ensure!(!named.contains(&"-".into()), "--watch needs files; stdin cannot be saved again");
    named.extend(session.course.root().into_iter().flat_map(|root| [root.join("cases"), root.join("golf")]));
    let mut listener = Listener { session, selector, saves: Saves::of(named, Vec::new())?, said: Vec::new() };
    let watch = Watch { session, plan, history: Mutex::default(), judged: Mutex::default(), guesses: Mutex::default() };
    let mut next = Some(listener.take(select(&session.course, selector)?)?);
    while let Some(selection) = next {
        let now = stamps(&selection);
        next = std::thread::scope(|scope| {
            let saved = scope.spawn(|| (listener.next_unlike(&now), interrupt::cancel()).0);
            let judged = watch.judge(selection, &now).inspect_err(|_| interrupt::cancel());
            judged.and(saved.join().expect("a panic ends caddie"))
        })?;
        interrupt::resume();
    }
    Ok(Status::Pass)
}

struct Listener<'a> {
    session: &'a Session,
    selector: &'a Selector,
    saves: Saves,
    /// The troubles last reported, which are not repeated while they stand.
    said: Vec<String>,
}

impl Listener<'_> {
    fn say_once(&mut self, troubles: Vec<String>) {
        troubles.iter().filter(|trouble| !self.said.contains(trouble)).for_each(|trouble| report::warning(trouble));
        self.said = troubles;
    }

    fn take(&mut self, mut selection: Selection) -> Result<Selection> {
        self.say_once(selection.warnings.drain(..).chain(selection.bad_holes.drain(..)).collect());
        self.saves.also(selection.files()).map(|()| selection)
    }

    /// An editor's swap file, or any other that no verdict rests on, is no save. None means that it is time to stop.
    fn next_unlike(&mut self, now: &Stamps) -> Result<Option<Selection>> {
        while self.saves.wait()? {
            match select(&self.session.course, self.selector) {
                Ok(selection) => {
                    let selection = self.take(selection)?;
                    if stamps(&selection) != *now {
                        return Ok(Some(selection));
                    }
                }
                // Most likely the file is between a delete and a rename.
                Err(error) => self.say_once(vec![format!("{error:#}")]),
            }
        }
        Ok(None)
    }
}

struct Watch<'a> {
    session: &'a Session,
    plan: Option<Plan<'a>>,
    history: Mutex<WatchHistory>,
    /// As each was at its last verdict.
    judged: Mutex<Stamps>,
    /// Those about the hole that were last shown.
    guesses: Mutex<String>,
}

impl Watch<'_> {
    /// Those that have changed since their verdict, with the latest save first.
    fn judge(&self, mut selection: Selection, now: &Stamps) -> Result<()> {
        let is_first = self.judged.lock().is_empty();
        let age = |listed: &Listed| Reverse(listed.path.metadata().and_then(|facts| facts.modified()).ok());
        for Group { solutions, .. } in &mut selection.groups {
            solutions.retain(|listed| self.judged.lock().get(&listed.path) != now.get(&listed.path));
            solutions.sort_by_cached_key(age);
        }
        selection.groups.retain(|group| !group.solutions.is_empty());
        selection.groups.sort_by_cached_key(|group| age(&group.solutions[0]));
        let (session, languages) = (self.session, self.session.languages_for(&selection)?);
        let round = Round::new(selection, &languages);
        let play = |judge: &_, solution: &_, jobs| self.history.lock().judge(judge, solution, self.plan, jobs);
        round.play(session.jobs, 1, &play, &|event| self.tell(event, now))?;
        if interrupt::is_raised() {
            session.forget_languages();
            report::aside(if *self.judged.lock() == *now { "" } else { "cancelled\n" });
        } else {
            self.judged.lock().clone_from(now);
            report::aside(if is_first { "watching for saves; Ctrl-C stops\n" } else { "" });
        }
        Ok(())
    }

    /// What is found once a run is cancelled is cut short, and says nothing.
    fn tell(&self, event: &Event<'_>, now: &Stamps) -> Result<()> {
        let Session { course, jobs, .. } = self.session;
        match event {
            _ if interrupt::is_raised() => Ok(()),
            Event::Hole(judge) if self.plan.is_some() => {
                report::print(&watch::heading(&judge.hole, &mut self.guesses.lock()))
            }
            Event::Judged(outcome) => {
                self.session.tell(event, Some(Format::Text))?;
                let path = &outcome.solution.path;
                self.judged.lock().extend(now.get(path).map(|stamp| (path.clone(), stamp.clone())));
                report::print(&watch::standing(outcome, self.history.lock().record(outcome, course, *jobs)?))
            }
            _ => self.session.tell(event, Some(Format::Text)),
        }
    }
}
