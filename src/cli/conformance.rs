//! The libtest-mimic runner: a trial for each pair of implementation and case, and one for each hunt.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::{ArgAction, CommandFactory, FromArgMatches, Parser};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::options::Options;
use super::session::{self, Session, Status};
use crate::course::Listed;
use crate::course::select::Selector;
use crate::judge::round::trials::{Detail, TrialResult, Trials};
use crate::judge::{Judge, Outcome, Ruling, SharedRun};
use crate::report::{self, escape, failure, verdict};
use crate::sandbox::interrupt;

pub(crate) fn run(root: &Path) -> ExitCode {
    let (mut arguments, filters) = arguments();
    let mut trials = match trials(root, &arguments) {
        Ok(trials) => trials,
        Err(error) => return session::trouble(error).into(),
    };
    if filters.len() > 1 {
        let fits = |name: &str, filter: &String| if arguments.exact { name == filter } else { name.contains(filter) };
        trials.retain(|trial| filters.iter().any(|filter| fits(trial.name(), filter)));
        arguments.filter = None;
    }
    let status = libtest_mimic::run(&arguments, trials).exit_code();
    if interrupt::is_raised() { Status::Trouble.into() } else { status }
}

/// libtest-mimic takes one filter and `--nocapture`, but libtest takes several, and `--no-capture`.
fn arguments() -> (Arguments, Vec<String>) {
    let command = Arguments::command().mut_arg("filter", |filter| filter.action(ArgAction::Append));
    let matches = command.mut_arg("nocapture", |flag| flag.alias("no-capture")).get_matches();
    let filters = matches.get_many("filter").into_iter().flatten().cloned().collect();
    (Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), filters)
}

/// cargo-nextest takes a trial that ends without failing for a pass, so it must be told in the list what will not run.
fn is_under_nextest() -> bool {
    std::env::var_os("NEXTEST").is_some()
}

/// Reads the course. It compiles nothing, but for a hole's own reference when cargo-nextest wants the list.
fn trials(root: &Path, arguments: &Arguments) -> Result<Vec<Trial>> {
    let here = std::env::current_dir().unwrap_or_default();
    let mut options = Options::parse_from(["caddie"]);
    let root = root.strip_prefix(here).unwrap_or(root);
    options.course = Some(root.to_owned());
    let is_here = ["", "."].map(Path::new).contains(&root);
    let flags = if is_here { Vec::new() } else { vec![format!("--course {}", escape::word(root))] };
    let session = Session::new(&options, flags)?;
    // cargo-nextest runs each trial as a process, and gives them all one id.
    let shared = std::env::var("NEXTEST_RUN_ID").ok().map(|name| SharedRun { name });
    let round = session.round(&Selector::default())?;

    // A filter would hide a failing trial, and a hole that cannot be read has no trials to name.
    ensure!(round.bad_holes.is_empty(), "{}", round.bad_holes.join("\n"));

    let mut trials: Vec<Trial> = Vec::new();
    for (mut judge, solutions) in round.groups {
        judge.shared = shared.clone();
        let judge = Arc::new(judge);
        let of_the_reference = |case: &str| format!("{}::reference::{case}", judge.hole.name);
        for (case, why) in judge.hole.bad_cases.clone() {
            trials.push(trial(of_the_reference(&case), move || Err(anyhow!(why))));
        }
        for (index, case) in judge.hole.cases.iter().enumerate().filter(|_| judge.hole.reference.is_some()) {
            let (judge, jobs) = (judge.clone(), session.jobs);
            trials.push(trial(of_the_reference(&case.name), move || match judge.prepare(jobs)?.dispute(index) {
                Some(finding) => Ok(Err(failure::dispute(&judge, finding).into())),
                None => Ok(Ok(Completion::Completed)),
            }));
        }
        for listed in solutions {
            trials.extend(trials_of(&session, &judge, listed, arguments));
        }
    }
    ensure!(!trials.is_empty(), "nothing to run: the course has cases, but no reference and no solution");
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    Ok(trials)
}

type Completed = Result<Completion, Failed>;

fn trial(name: String, test: impl FnOnce() -> Result<Completed> + Send + 'static) -> Trial {
    Trial::ignorable_test(escape::text(&name), move || {
        match interrupt::check().map_err(Into::into).and_then(|()| test()) {
            _ if interrupt::is_raised() => Ok(Completion::ignored_with("interrupted")),
            outcome => outcome.unwrap_or_else(|error| Err(escape::lines(format!("{error:#}").as_bytes()).into())),
        }
    })
}

fn trials_of(session: &Session, judge: &Arc<Judge>, listed: Listed, arguments: &Arguments) -> Vec<Trial> {
    let lacks = listed.solution.as_ref().ok().and_then(|solution| judge.languages.lacks(&solution.code()));
    if let Some(missing) = &lacks {
        report::aside(&verdict::ignored(&listed.path, missing));
    }
    let shared = Arc::new(listed.solution.map(|solution| Trials::new(judge.clone(), solution, session.jobs)));
    let (hole, detail) = (&judge.hole, if arguments.filter.is_some() { Detail::Each } else { Detail::Smallest });
    let lists_for_nextest = arguments.list && is_under_nextest();
    let is_disputed =
        |case| lists_for_nextest && judge.prepare(session.jobs).is_ok_and(|hole| hole.dispute(case).is_some());
    let each = |(name, case): (&str, Option<usize>)| {
        let (shared, flags) = (shared.clone(), session.flags.clone());
        let test = move || {
            let trials = shared.as_ref().as_ref().map_err(|why| anyhow!("{why}"))?;
            Ok(completed(trials, case.map_or_else(|| trials.hunt(), |case| trials.case(case, detail))?, &flags))
        };
        trial(format!("{}::{}::{name}", hole.name, listed.name), test)
            .with_ignored_flag(lacks.is_some() || case.is_some_and(is_disputed))
    };
    let covered = hole.cases.iter().enumerate().filter(|(_, case)| hole.covers(&case.input));
    let cases = covered.map(|(index, case)| (case.name.as_str(), Some(index)));
    cases.chain(hole.no_quick_hunt().is_none().then_some(("hunt", None))).map(each).collect()
}

fn completed(Trials { judge, solution, .. }: &Trials, tried: TrialResult, flags: &[String]) -> Completed {
    match tried {
        TrialResult::Passed => Ok(Completion::Completed),
        TrialResult::Disputed if is_under_nextest() => Err("not run, as the case disagrees with the reference".into()),
        TrialResult::Disputed => Ok(Completion::ignored_with("the case disagrees with the reference")),
        TrialResult::LeftOut => {
            Ok(Completion::ignored_with("a very large case, left out for a slow or failing solution"))
        }
        TrialResult::NotReached => Err("not run, as an earlier case ran out of time, or was slow to crash".into()),
        TrialResult::FailedToo(found, smallest) => {
            Err(format!("{}; see the smallest failing case, {}", found.name(), escape::text(&smallest)).into())
        }
        TrialResult::Ruled(ruling) if ruling.is_pass() => Ok(Completion::Completed),
        TrialResult::Ruled(Ruling::Withheld(why)) => {
            Err(escape::lines(verdict::not_judged(solution, &why).as_bytes()).into())
        }
        TrialResult::Ruled(Ruling::Judged(judgement)) => {
            Err(verdict::outcome(&Outcome { judge, solution, judgement: *judgement }, flags).into())
        }
    }
}
