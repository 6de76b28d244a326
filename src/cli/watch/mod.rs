//! `caddie check --watch`.

mod saves;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use saves::Saves;

use super::options::Format;
use super::session::{Session, Status};
use crate::course::select::{Request, Selection, select};
use crate::judge::round::WatchHistory;
use crate::judge::{Event, Plan, Round};
use crate::report::{self, verdict};

pub(super) fn run(session: &Session, request: &Request, plan: Option<Plan<'_>>) -> Result<Status> {
    let mut named: Vec<PathBuf> = request.targets.iter().chain(request.hole_flags.file()).cloned().collect();
    ensure!(!named.contains(&"-".into()), "--watch needs files; stdin cannot be saved again");
    named.extend(session.course.root().into_iter().flat_map(|root| [root.join("cases"), root.join("golf")]));
    let mut watch = Watch { session, plan, said: Vec::new(), history: Mutex::default() };
    let mut saves = Saves::of(named)?;
    let selection = select(&session.course, request)?;
    saves.also(selection.files())?;
    watch.judge(selection)?;
    report::aside("watching for saves; Ctrl-C stops\n");
    while saves.wait()? {
        match select(&session.course, request) {
            Ok(selection) => saves.also(selection.files()).and_then(|()| watch.judge(selection))?,
            // Most likely the file is between a delete and a rename.
            Err(error) => watch.say_once(vec![format!("{error:#}")]),
        }
    }
    Ok(Status::Pass)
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
        let languages = session.languages_for(&selection)?;
        let round = Round::new(selection, &languages);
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
