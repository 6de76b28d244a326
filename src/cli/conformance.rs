//! The libtest-mimic runner: a trial for each pair of implementation and case, and one for each hunt.

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::course::{Listed, Request, Solution};
use crate::judge::verdict::Verdict;
use crate::judge::{Card, Entrant, Judge, Judgement, Outcome, Plan};
use crate::lang::Refusal;
use crate::report;
use crate::report::{escape, verdict};
use crate::sandbox::interrupt;

pub(crate) fn run(root: &Path) -> ExitCode {
    let arguments = Arguments::from_args();
    match trials(root, &arguments) {
        Ok(trials) => {
            let status = libtest_mimic::run(&arguments, trials).exit_code();
            if interrupt::is_raised() { ExitCode::from(Status::Trouble as u8) } else { status }
        }
        Err(error) => {
            report::error(&format!("{error:#}"));
            ExitCode::from(Status::Trouble as u8)
        }
    }
}

/// Reads the course, and compiles nothing.
fn trials(root: &Path, arguments: &Arguments) -> Result<Vec<Trial>> {
    let here = std::env::current_dir().unwrap_or_default();
    let mut options = Options::defaults();
    let root = root.strip_prefix(here).unwrap_or(root);
    options.course = Some(root.to_owned());
    let is_here = ["", "."].map(Path::new).contains(&root);
    let flags = if is_here {
        String::new()
    } else {
        format!(" --course {}", escape::word(root.as_os_str().as_encoded_bytes()))
    };
    let session = Session::new(&options, flags)?;
    // cargo-nextest runs each trial as a process, and gives them all one id.
    let round = session.round(&Request::default(), std::env::var("NEXTEST_RUN_ID").ok().as_deref())?;

    // A filter would hide a failing trial, and a hole that cannot be read has no trials to name.
    ensure!(round.bad_holes.is_empty(), "{}", round.bad_holes.join("\n"));

    let failing = |name: String, why: String| trial(name, move || Err(anyhow!(why)));
    let mut trials: Vec<Trial> = Vec::new();
    for (judge, solutions) in round.groups {
        let judge = Arc::new(judge);
        let hole = &judge.hole;
        trials.extend(
            hole.bad_cases.iter().map(|(case, why)| failing(format!("{}::reference::{case}", hole.name), why.clone())),
        );
        for (index, case) in hole.cases.iter().enumerate().filter(|_| hole.reference.is_some()) {
            let (judge, jobs) = (judge.clone(), session.jobs);
            let dispute = move || Ok(judge.dispute(index, jobs)?.map(|failure| verdict::dispute(&judge, &failure)));
            trials.push(trial(format!("{}::reference::{}", hole.name, case.name), dispute));
        }
        for listed in solutions {
            trials.extend(trials_of(&session, &judge, listed, arguments.filter.is_some())?);
        }
    }
    ensure!(!trials.is_empty(), "nothing to run: the course has cases, but no reference and no solution");
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    Ok(trials)
}

/// Why a solution's trial is not run: the reference's trial fails for that case.
const DISPUTED: &str = "the case disagrees with the reference";

/// `test` returns the report of a failure, or None for a pass.
fn trial(name: String, test: impl FnOnce() -> Result<Option<String>> + Send + 'static) -> Trial {
    Trial::ignorable_test(escape::text(&name), move || {
        match interrupt::check().map_err(Into::into).and_then(|()| test()) {
            _ if interrupt::is_raised() => Ok(Completion::ignored_with("interrupted")),
            Ok(None) => Ok(Completion::Completed),
            Ok(Some(report)) if report == DISPUTED => Ok(Completion::ignored_with(DISPUTED)),
            Ok(Some(report)) => Err(Failed::from(report)),
            Err(error) => Err(Failed::from(escape::lines(format!("{error:#}").as_bytes()))),
        }
    })
}

fn trials_of(session: &Session, judge: &Arc<Judge>, listed: Listed, is_filtered: bool) -> Result<Vec<Trial>> {
    let lacks = listed
        .solution
        .as_ref()
        .ok()
        .map(|solution| session.workshop().map(|workshop| workshop.lacks(solution)))
        .transpose()?
        .flatten();
    if let Some(missing) = &lacks {
        report::aside(&verdict::ignored(&listed.path, missing));
    }
    let entry = listed.solution.map(|solution| Entry {
        entrant: judge.enter(&solution),
        solution,
        judge: judge.clone(),
        jobs: session.jobs,
        flags: session.flags.clone(),
        is_filtered,
        card: OnceLock::new(),
    });
    let (entry, hole) = (Arc::new(entry), &judge.hole);
    let cases = hole
        .cases
        .iter()
        .enumerate()
        .filter(|(_, case)| hole.covers(&case.board))
        .map(|(index, case)| (case.name.as_str(), Some(index)));
    let each = |(name, case): (&str, Option<usize>)| {
        let entry = entry.clone();
        let test = move || entry.as_ref().as_ref().map_err(|why| anyhow!("{why}"))?.test(case);
        trial(format!("{}::{}::{name}", hole.name, listed.name), test).with_ignored_flag(lacks.is_some())
    };
    Ok(cases.chain(hole.no_hunt().is_none().then_some(("hunt", None))).map(each).collect())
}

/// What the trials of one solution share. It is built and run on the cases once, by the first of them.
struct Entry {
    judge: Arc<Judge>,
    solution: Solution,
    entrant: Entrant,
    jobs: usize,
    flags: String,
    /// With a filter the smallest failure may be left out, so each is shown in full.
    is_filtered: bool,
    card: OnceLock<Result<Result<Card, Refusal>, String>>,
}

impl Entry {
    /// One case, or with none the hunt.
    fn test(&self, case: Option<usize>) -> Result<Option<String>> {
        let judge = &*self.judge;
        let card =
            self.card.get_or_init(|| judge.play_cases(&self.entrant, self.jobs).map_err(|error| format!("{error:#}")));
        let judgement = match (card.as_ref().map_err(|why| anyhow!("{why}"))?, case) {
            (Err(refusal), _) => Judgement::refused(refusal.clone()),
            (Ok(card), None) => {
                judge.conclude(&self.entrant, card.clone(), Some(&Plan { shrinks_cases: true, ..Plan::QUICK }), 1)?
            }
            (Ok(card), Some(case)) => {
                let smallest = || {
                    card.failed().next().map(|first| escape::text(&judge.hole.cases[first].name)).unwrap_or_default()
                };
                match card.verdict(case) {
                    Some(Verdict::Pass) => return Ok(None),
                    None if judge.dispute(case, self.jobs)?.is_some() => return Ok(Some(DISPUTED.to_owned())),
                    None => return Ok(Some("not run, as an earlier case ran out of time".to_owned())),
                    Some(_) if card.failed().next() == Some(case) => judge.judgement(&self.entrant, card)?,
                    Some(found) if !self.is_filtered => {
                        return Ok(Some(format!("{}; see the smallest failing case, {}", found.name(), smallest())));
                    }
                    Some(_) => Judgement {
                        failure: Some(judge.failure_on(card, case)?),
                        cases_failed: Vec::new(),
                        ..judge.judgement(&self.entrant, card)?
                    },
                }
            }
        };
        let fails = judgement.verdict() != Verdict::Pass;
        Ok(fails.then(|| verdict::outcome(&Outcome { judge, solution: &self.solution, judgement }, &self.flags)))
    }
}
