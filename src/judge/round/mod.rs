//! Judging all that was selected. One solution's trouble never stops the others.

pub(crate) mod rank;
mod shared;
pub(crate) mod trials;
mod watch;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

pub(crate) use shared::SharedRun;
pub(super) use shared::results_cache;
pub(crate) use watch::WatchHistory;

use super::{Finding, Judge, Judgement, NoVerdict, Ruling, parallel};
use crate::course::Listed;
use crate::course::Solution;
use crate::course::select::Selection;
use crate::lang::Languages;
use crate::lang::table::BUILT_IN;
use crate::sandbox::interrupt;

pub(crate) struct Round {
    pub(crate) groups: Vec<(Judge, Vec<Listed>)>,
    pub(crate) bad_holes: Vec<String>,
}

pub(crate) struct Outcome<'a> {
    pub(crate) judge: &'a Judge,
    pub(crate) solution: &'a Solution,
    pub(crate) judgement: Judgement,
}

impl Outcome<'_> {
    /// The one that it turned out to be in.
    pub(crate) fn language(&self) -> String {
        let detected = self.judgement.pinned.language.as_ref().and_then(|key| BUILT_IN.named(key).ok());
        detected.map_or_else(|| self.solution.language_name(), |row| row.name.clone())
    }
}

pub(crate) enum Event<'a> {
    /// What follows is about this hole.
    Hole(&'a Judge),
    /// Something kept caddie from its job.
    Problem(String),
    /// The reference does not give a case's output.
    Dispute(&'a Judge, &'a Finding),
    Unjudged(&'a Solution, NoVerdict),
    Judged(Box<Outcome<'a>>),
}

impl<'a> Event<'a> {
    /// None if it was interrupted.
    fn of(judge: &'a Judge, solution: &'a Solution, ruling: Result<Ruling>) -> Option<Event<'a>> {
        Some(match ruling {
            Ok(Ruling::Judged(judgement)) => {
                let judge = judgement.other_reading.map_or(judge, |at| &judge.others[at]);
                Event::Judged(Box::new(Outcome { judge, solution, judgement: *judgement }))
            }
            Ok(Ruling::Withheld(why)) => Event::Unjudged(solution, why),
            Err(_) if interrupt::is_raised() => return None,
            Err(error) => Event::Unjudged(solution, NoVerdict::Because(format!("{error:#}"))),
        })
    }
}

/// Judges one solution on so many cores.
pub(crate) type Play<'a> = dyn Fn(&Judge, &Solution, usize) -> Result<Ruling> + Sync + 'a;

impl Round {
    pub(crate) fn new(selection: Selection, languages: &Arc<Languages>) -> Round {
        let groups = selection.groups.into_iter();
        let groups = groups.map(|group| (Judge::new(group.hole, languages.clone()), group.solutions));
        Round { groups: groups.collect(), bad_holes: selection.bad_holes }
    }

    /// Judges up to `abreast` solutions at once on `jobs` cores in all. `tell` hears each event
    /// as soon as all before it are known. Ctrl-C ends the round early.
    pub(crate) fn play(
        &self,
        jobs: usize,
        abreast: usize,
        play: &Play<'_>,
        tell: &(dyn Fn(&Event<'_>) -> Result<()> + Sync),
    ) -> Result<Vec<Event<'_>>> {
        let mut events: Vec<Event<'_>> = self.bad_holes.iter().cloned().map(Event::Problem).collect();
        events.iter().try_for_each(tell)?;
        for (judge, solutions) in &self.groups {
            let (opening, can_judge) = open(judge, jobs);
            if interrupt::is_raised() {
                break;
            }
            opening.iter().try_for_each(tell)?;
            events.extend(opening);
            let abreast = abreast.min(solutions.len()).max(1);
            let queue = Mutex::new((0, BTreeMap::new(), &mut events));
            parallel::for_each(abreast, if can_judge { solutions.len() } else { 0 }, |turn| {
                let event = judge_one(judge, &solutions[turn], play, (jobs / abreast).max(1));
                let (told, waiting, events) = &mut *queue.lock();
                waiting.insert(turn, event);
                while let Some(event) = waiting.remove(told) {
                    *told += 1;
                    event.iter().try_for_each(tell)?;
                    events.extend(event);
                }
                Ok(())
            })?;
        }
        Ok(events)
    }
}

/// What there is to say of a hole's cases, and whether its reference works.
fn open(judge: &Judge, jobs: usize) -> (Vec<Event<'_>>, bool) {
    /// So many disputes point at the reference, and more diffs would not help.
    const MOST_DISPUTES: usize = 20;
    let mut events = vec![Event::Hole(judge)];
    events.extend(judge.hole.bad_cases.iter().map(|(_, why)| Event::Problem(why.clone())));
    if judge.hole.cases.is_empty() {
        return (events, false);
    }
    match judge.prepare(jobs) {
        Ok(prepared) => {
            let disputes = (0..judge.hole.cases.len()).filter_map(|case| prepared.dispute(case));
            events.extend(disputes.take(MOST_DISPUTES).map(|finding| Event::Dispute(judge, finding)));
            (events, true)
        }
        Err(error) => {
            events.push(Event::Problem(format!("{error:#}")));
            (events, false)
        }
    }
}

/// None if it was interrupted.
fn judge_one<'a>(judge: &'a Judge, listed: &'a Listed, play: &Play<'_>, jobs: usize) -> Option<Event<'a>> {
    let _span = tracing::info_span!("explain", "{}", listed.path.display()).entered();
    match &listed.solution {
        _ if interrupt::is_raised() => None,
        Ok(solution) => Event::of(judge, solution, play(judge, solution, jobs)),
        Err(why) => Some(Event::Problem(why.clone())),
    }
}
