//! `caddie run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::options::SettingFlags;
use super::session::{self, Session, Status};
use crate::course::Hole;
use crate::course::select::select;
use crate::judge::{Outcome, Ruling};
use crate::report::{self, escape, printed, verdict};

/// Of stdout, and of stderr, unless `--output-limit` is given.
const MOST_PRINTED: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct Run {
    /// The solution
    path: PathBuf,
    /// A text, or the arguments as in a .cases file, or a file that holds either [default: stdin]
    #[arg(allow_hyphen_values = true)]
    input: Option<OsString>,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Run {
    pub(super) fn run(&self, mut session: Session) -> Result<Status> {
        session.limits.output.get_or_insert(MOST_PRINTED);
        let mut selector = self.settings.selector(vec![self.path.clone()]);
        selector.hole_flags.may_lack_cases = true;
        let mut selection = select(&session.course, &selector)?;
        // Debug prints would break that rule.
        for hole in selection.groups.iter_mut().map(|group| &mut group.hole) {
            hole.settings.forbid = None;
            hole.other_readings.iter_mut().for_each(|other| other.settings.forbid = None);
        }
        let (name, text) = self.input(&session, selection.groups.first().map(|group| &group.hole))?;
        let round = session.round_of(selection)?;
        let (judge, solution) = session::only(&round, &self.path)?;
        match judge.run_once(solution, &|hole| session::input_of(hole, name, &text), session.jobs)? {
            Ok(shown) => {
                report::aside(&printed::whole(&shown));
                report::print_data(&shown.result)?;
                report::aside(&printed::ending(shown.mishap.as_ref(), &shown.ran, session.limits));
                Ok(if shown.has_failed { Status::Wrong } else { Status::Pass })
            }
            Err(Ruling::Withheld(why)) => bail!("{} was not run: {why}", self.path.display()),
            Err(Ruling::Judged(judgement)) => {
                report::aside(&verdict::outcome(&Outcome { judge, solution, judgement: *judgement }, &session.flags));
                Ok(Status::Wrong)
            }
        }
    }

    /// Where it is from, and its bytes.
    fn input(&self, session: &Session, hole: Option<&Hole>) -> Result<(&Path, Vec<u8>)> {
        let (limit, given) = (session.course.sizes.board, self.input.as_deref().map(Path::new));
        let takes_nothing = hole.is_some_and(|hole| !hole.cases.is_empty() && hole.takes_nothing());
        Ok(match given.filter(|&given| given != Path::new("-")) {
            Some(file) if file.is_file() => {
                report::aside(&format!("the input is read from the file {}\n", escape::path(file)));
                (file, limit.read_file(file)?)
            }
            Some(text) => (Path::new("the input"), text.as_os_str().as_encoded_bytes().to_vec()),
            None if takes_nothing => (Path::new(""), Vec::new()),
            None => (Path::new("stdin"), limit.read_file(Path::new("-"))?),
        })
    }
}
