//! What the commands share: the course, the languages, and telling what a round finds.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use parking_lot::Mutex;

use super::flags::Flags;
use super::options::{Format, Options};
use crate::course::open::{HoleFlags, open};
use crate::course::select::{Selection, Selector, select};
use crate::course::settings::HoleSettings;
use crate::course::{Course, Hole, Solution, name_of};
use crate::input::Input;
use crate::judge::{Event, Judge, NoVerdict, Plan, Round, Verdict, rank};
use crate::lang::Languages;
use crate::report::progress::AnswersBar;
use crate::report::{self, explain, failure, json, thread, verdict};
use crate::sandbox::{Limits, Policy, interrupt};
use crate::text::{decode_lines, with_final_newline};

/// Of several, the last in this order is the command's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Pass,
    Suspect,
    Wrong,
    Trouble,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Pass => 0,
            Status::Wrong => 1,
            Status::Trouble => 2,
            Status::Suspect => 3,
        })
    }
}

pub(super) struct Session {
    pub(super) course: Course,
    pub(super) jobs: usize,
    /// The flags that a command must repeat to get the same verdict.
    pub(super) flags: Vec<String>,
    pub(super) limits: Limits,
    policy: Policy,
    answers: AnswersBar,
    languages: Mutex<Option<Arc<Languages>>>,
}

impl Session {
    pub(super) fn new(options: &Options, flags: Vec<String>) -> Result<Session> {
        if options.explain {
            explain::start();
        }
        let course = Course::find(options.course.as_deref(), options.sizes())?;
        let (jobs, limits, policy) = (options.jobs(), options.limits(), options.policy());
        Ok(Session { course, jobs, flags, limits, policy, answers: AnswersBar::default(), languages: Mutex::default() })
    }

    /// Opened late, so that Ctrl-C still ends a wait for stdin.
    pub(super) fn languages(&self) -> Result<Arc<Languages>> {
        if let Some(open) = &*self.languages.lock() {
            return Ok(open.clone());
        }
        let opened = Languages::open(self.limits, self.policy, report::warning)?;
        report::missing_guards(&opened.missing_guards());
        Ok(self.languages.lock().insert(opened).clone())
    }

    /// They remember what they found of the machine, which is wrong if the search was cancelled.
    pub(super) fn forget_languages(&self) {
        self.languages.lock().take();
    }

    pub(super) fn round(&self, selector: &Selector) -> Result<Round> {
        self.round_of(select(&self.course, selector)?)
    }

    pub(super) fn round_of(&self, selection: Selection) -> Result<Round> {
        selection.warnings.iter().for_each(|warning| report::warning(warning));
        let languages = self.languages_for(&selection)?;
        let round = Round::new(selection, &languages);
        round.groups.iter().flat_map(|(judge, _)| &judge.hole.understood).for_each(|line| report::remark(line));
        Ok(round)
    }

    /// Judges each solution, as many at once as there are cores, and tells of it.
    pub(super) fn play<'a>(
        &self,
        round: &'a Round,
        plan: Option<&Plan>,
        format: Option<Format>,
    ) -> Result<Vec<Event<'a>>> {
        let tell = |event: &Event<'_>| self.tell(event, format);
        round.play(self.jobs, self.jobs, &|judge, solution, jobs| judge.judge(solution, plan, jobs), &tell)
    }

    /// A post is a stranger's code, so it runs without every guard only if that was asked for.
    pub(super) fn languages_for(&self, selection: &Selection) -> Result<Arc<Languages>> {
        let languages = self.languages()?;
        let missing = languages.missing_guards().join(" and ");
        ensure!(
            missing.is_empty() || self.policy == Policy::Off || !selection.has_posts(),
            "a post's code runs only in the sandbox, and this system lacks {missing}; read the code, and give --no-sandbox"
        );
        Ok(languages)
    }

    pub(super) fn hole(&self, name: &str, Flags(settings): &Flags<HoleSettings>) -> Result<Hole> {
        let flags = HoleFlags { settings: settings.clone(), ..HoleFlags::default() };
        open(&self.course, Some(name), &flags, &mut Vec::new())
    }

    /// An input from a file or from stdin.
    pub(super) fn input(&self, hole: &Hole, file: Option<&Path>) -> Result<Input> {
        let file = file.unwrap_or(Path::new("-"));
        input_of(hole, name_of(file), &self.course.sizes.board.read_file(file)?)
    }

    /// Trouble goes to stderr in any format. The rest is printed as it comes only as text.
    pub(super) fn tell(&self, event: &Event<'_>, format: Option<Format>) -> Result<()> {
        if !matches!(event, Event::Working(..)) {
            self.answers.clear();
        }
        let is_text = format == Some(Format::Text);
        let unverified = thread::unverified(event);
        match event {
            Event::Unjudged(..) if !unverified.is_empty() => {}
            Event::Problem(why) => report::error(why),
            Event::Dispute(judge, finding) => report::aside(&failure::dispute(judge, finding)),
            Event::Unjudged(solution, NoVerdict::NotInstalled(why)) => {
                let line = verdict::ignored(&solution.path, why);
                if is_text { report::print(&line)? } else { report::aside(&line) }
            }
            Event::Unjudged(solution, why) => report::error(&verdict::not_judged(solution, why)),
            Event::Hole(judge) if is_text => report::print(&verdict::heading(&judge.hole, judge.hole.no_quick_hunt()))?,
            Event::Judged(outcome) if is_text => report::print(&verdict::outcome(outcome, &self.flags))?,
            Event::Settled(said) => report::remark(said),
            Event::Working(what, done, all) => self.answers.show(what, *done, *all),
            Event::Hole(_) | Event::Judged(_) => {}
        }
        if is_text { report::print(&unverified) } else { Ok(()) }
    }
}

pub(super) fn input_of(hole: &Hole, name: &Path, saved: &[u8]) -> Result<Input> {
    let input = decode_lines(saved).and_then(|text| hole.input(&with_final_newline(&text)));
    input.map_err(|flaw| flaw.in_file(name.display()))
}

/// Says what kept a command from its job.
pub(super) fn trouble(error: anyhow::Error) -> Status {
    report::error(&format!("{error:#}"));
    Status::Trouble
}

/// Ends `check` or `hunt`.
pub(super) fn finish(events: &[Event<'_>], format: Format) -> Result<Status> {
    if format == Format::Json {
        report::print_data(json::report(events, &rank::listed(events))?.as_bytes())?;
    }
    status(events)
}

pub(super) fn status(events: &[Event<'_>]) -> Result<Status> {
    let is_passed_over = |event: &Event<'_>| {
        matches!(event, Event::Unjudged(_, NoVerdict::NotInstalled(_))) || !thread::unjudged(event).is_empty()
    };
    let each = |event: &Event<'_>| match event {
        Event::Unjudged(..) if is_passed_over(event) => None,
        Event::Hole(_) | Event::Settled(_) | Event::Working(..) => None,
        Event::Problem(_) | Event::Dispute(..) | Event::Unjudged(..) => Some(Status::Trouble),
        Event::Judged(outcome) if outcome.judgement.verdict() == Verdict::Pass => Some(Status::Pass),
        Event::Judged(outcome) if outcome.judgement.verdict() == Verdict::Suspect => Some(Status::Suspect),
        Event::Judged(_) => Some(Status::Wrong),
    };
    let worst = events.iter().filter_map(each).max();
    if !matches!(worst, Some(Status::Wrong | Status::Suspect)) {
        interrupt::check()?;
    }
    ensure!(worst.is_some() || !events.iter().any(is_passed_over), "no answer could be judged");
    let advice = "name a solution, as in `caddie check my.rs --hole min-bombs`, or put one in golf/<hole>/";
    worst.with_context(|| format!("nothing to run: {advice}"))
}

/// For a command that takes one solution. `path` is how it was named.
pub(super) fn only<'a>(round: &'a Round, path: &Path) -> Result<(&'a Judge, &'a Solution)> {
    ensure!(round.bad_holes.is_empty(), "{}", round.bad_holes.concat());
    let all = round.groups.iter().flat_map(|(judge, solutions)| solutions.iter().map(move |listed| (judge, listed)));
    match Vec::from_iter(all)[..] {
        [] => bail!("{}: it holds no answer that can be run", path.display()),
        [(judge, listed)] => Ok((judge, listed.solution.as_ref().map_err(|why| anyhow!("{why}"))?)),
        ref all => bail!("{}: it holds {} solutions; name one", path.display(), all.len()),
    }
}
