//! `caddie check --watch`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecursiveMode, Watcher};

use super::Status;
use super::options::Format;
use super::session::Session;
use crate::course::{Request, Selection};
use crate::judge::{Event, Memory, Plan, Round};
use crate::report;
use crate::report::verdict;
use crate::sandbox::interrupt;

/// An editor's save is several changes; they are taken as one if they come this close together.
const SETTLE: Duration = Duration::from_millis(40);

type Changes = Receiver<notify::Result<notify::Event>>;

pub(super) fn run(session: &Session, request: &Request, plan: Option<Plan<'_>>) -> Result<Status> {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch for saves")?;
    for (folder, mode) in folders(session, request) {
        watcher.watch(&folder, mode).with_context(|| format!("{}: cannot watch it", folder.display()))?;
    }
    let mut watch = Watch { session, plan, stamps: HashMap::new(), said: Vec::new(), memory: Mutex::default() };
    watch.judge(session.course.select(request)?)?;
    report::aside("watching for saves; Ctrl-C stops\n");
    while wait(&changes) {
        match session.course.select(request) {
            Ok(selection) => watch.judge(selection)?,
            // Most likely the file is between a delete and a rename.
            Err(error) => watch.say_once(vec![format!("{error:#}")]),
        }
    }
    Ok(Status::Pass)
}

/// Folders, and not files, so that a save by rename is seen. The deep ones come last, and so win.
fn folders(session: &Session, request: &Request) -> Vec<(PathBuf, RecursiveMode)> {
    let files = request.targets.iter().filter(|target| target.is_file());
    let places = files.flat_map(|file| [std::path::absolute(file), file.canonicalize()]).flatten();
    let shallow = places.filter_map(|file| Some((file.parent()?.to_owned(), RecursiveMode::NonRecursive)));
    let parts = session.course.root().into_iter().flat_map(|root| [root.join("cases"), root.join("golf")]);
    let deep = request.targets.iter().cloned().chain(parts).filter(|folder| folder.is_dir());
    shallow.chain(deep.map(|folder| (folder, RecursiveMode::Recursive))).collect()
}

/// Waits for a change. False means that it is time to stop.
fn wait(changes: &Changes) -> bool {
    while !interrupt::is_raised() && !report::reader_left() {
        if changes.recv_timeout(SETTLE).is_ok_and(|change| !change.is_ok_and(|change| change.kind.is_access())) {
            std::thread::sleep(SETTLE);
            changes.try_iter().for_each(drop);
            return true;
        }
    }
    false
}

struct Watch<'a> {
    session: &'a Session,
    plan: Option<Plan<'a>>,
    /// What each solution and its hole were like when it was last judged.
    stamps: HashMap<PathBuf, String>,
    /// The troubles last reported, which are not repeated while they stand.
    said: Vec<String>,
    memory: Mutex<Memory>,
}

impl Watch<'_> {
    fn say_once(&mut self, troubles: Vec<String>) {
        troubles.iter().filter(|trouble| !self.said.contains(trouble)).for_each(|trouble| report::warning(trouble));
        self.said = troubles;
    }

    fn judge(&mut self, mut selection: Selection) -> Result<()> {
        self.say_once(selection.warnings.drain(..).chain(selection.bad_holes.drain(..)).collect());
        for group in &mut selection.groups {
            let hole = group.hole.stamp();
            group.solutions.retain(|listed| {
                let stamp = format!("{hole} {}", listed.stamp());
                self.stamps.insert(listed.path.clone(), stamp.clone()) != Some(stamp)
            });
        }
        selection.groups.retain(|group| !group.solutions.is_empty());
        let session = self.session;
        let memory = || self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let round = Round::new(selection, session.workshop()?, None);
        let tell = |event: &Event<'_>| {
            session.tell(event, Some(Format::Text))?;
            let Event::Judged(outcome) = event else { return Ok(()) };
            let last_pass = memory().record(outcome);
            let rivals = session
                .course
                .select(&Request { hole: Some(outcome.judge.hole.name.clone()), ..Request::default() })?;
            let best =
                memory().best(outcome.judge, rivals.groups.iter().flat_map(|group| &group.solutions), session.jobs);
            let best = best.as_ref().map(|(bytes, path)| (*bytes, Path::new(path)));
            report::print(&verdict::progress(outcome.solution.source.bytes, last_pass, best))
        };
        round
            .play(session.jobs, 1, &|judge, solution, jobs| memory().judge(judge, solution, self.plan, jobs), &tell)
            .map(drop)
    }
}
