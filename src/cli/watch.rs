//! `caddie check --watch`.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecursiveMode, Watcher};
use parking_lot::Mutex;

use super::options::Format;
use super::session::{Session, Status};
use crate::course::select::{Request, Selection, select};
use crate::judge::{Event, Plan, Round, WatchHistory};
use crate::report::{self, verdict};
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
    let mut watch = Watch { session, plan, said: Vec::new(), history: Mutex::default() };
    watch.judge(select(&session.course, request)?)?;
    report::aside("watching for saves; Ctrl-C stops\n");
    while wait(&changes) {
        match select(&session.course, request) {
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
    /// The troubles last reported, which are not repeated while they stand.
    said: Vec<String>,
    history: Mutex<WatchHistory>,
}

impl Watch<'_> {
    fn say_once(&mut self, troubles: Vec<String>) {
        troubles.iter().filter(|trouble| !self.said.contains(trouble)).for_each(|trouble| report::warning(trouble));
        self.said = troubles;
    }

    fn judge(&mut self, mut selection: Selection) -> Result<()> {
        self.say_once(selection.warnings.drain(..).chain(selection.bad_holes.drain(..)).collect());
        let (session, history) = (self.session, || self.history.lock());
        history().keep_changed(&mut selection);
        let round = Round::new(selection, &session.languages()?, &session.shared);
        let tell = |event: &Event<'_>| {
            session.tell(event, Some(Format::Text))?;
            let Event::Judged(outcome) = event else { return Ok(()) };
            let last_pass = history().record(outcome);
            let best = history().best(outcome.judge, &session.course, session.jobs)?;
            let best = best.as_ref().map(|(bytes, path)| (*bytes, Path::new(path)));
            report::print(&verdict::progress(outcome.solution.source.bytes, last_pass, best))
        };
        round
            .play(session.jobs, 1, &|judge, solution, jobs| history().judge(judge, solution, self.plan, jobs), &tell)
            .map(drop)
    }
}
