//! Trim: the search for a shorter source, with the judge as its referee.

mod rewrite;
mod search;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use parking_lot::Mutex;

use search::Referee;
pub(crate) use search::Step;

use crate::input::Input;
use crate::judge::{Judge, Judgement, Plan, Verdict};
use crate::lang::rust::{self, Recipe};
use crate::lang::{Settings, Solution};
use crate::sandbox::interrupt::{self, Interrupted};
use crate::text::keys::Keys;
use crate::text::source::Source;

/// Boards of the last hunt that are run plainly as well.
const PLAIN_BOARDS: u64 = 100;

pub(crate) enum Trimmed {
    /// The solution fails as it is.
    Refused(Judgement),
    /// The result, and the long hunt that it passed.
    Done(Source, Judgement),
}

pub(crate) struct Effort<'a> {
    pub(crate) time: Duration,
    pub(crate) jobs: usize,
    /// For the last hunt.
    pub(crate) fresh_seed: u64,
    pub(crate) progress: &'a (dyn Fn(&Step) + Sync),
}

struct Trim<'a> {
    judge: &'a Judge,
    /// With every setting pinned to the original's.
    solution: Solution,
    /// A rewrite often makes an endless loop, so a candidate gets little more time than the original needs.
    time_limit: Duration,
    may_back_off: bool,
    deadline: Instant,
    /// Boards that broke a candidate, tried first on the next.
    breakers: Mutex<Vec<Input>>,
    progress: &'a (dyn Fn(&Step) + Sync),
}

pub(crate) fn trim(judge: &Judge, solution: &Solution, effort: &Effort<'_>) -> Result<Trimmed> {
    ensure!(rust::is_rust(solution), "{}: only Rust can be trimmed", solution.path.display());
    let started = Instant::now();
    let original = judge.judge(solution, Some(&Plan::QUICK), effort.jobs)?;
    interrupt::check()?;
    if original.verdict() != Verdict::Pass {
        return Ok(Trimmed::Refused(original));
    }
    let Ok(source) = String::from_utf8(solution.source.code.clone()) else {
        bail!("{}: save it as UTF-8 to trim it", solution.path.display());
    };
    let settings: Settings = original.reading.pinned.or(solution.settings.clone());
    let last_hunt = (effort.time / 6).clamp(Duration::from_secs(1), Duration::from_secs(10));
    let trim = Trim {
        judge,
        solution: Solution { settings, ..solution.clone() },
        time_limit: started.elapsed().max(Duration::from_millis(500)).min(judge.languages.limits().time),
        may_back_off: original.hunt.is_some_and(|hunt| hunt.backed_off_to.is_some()),
        deadline: started + effort.time.saturating_sub(last_hunt + Duration::from_secs(1)).max(effort.time / 2),
        breakers: Mutex::default(),
        progress: effort.progress,
    };
    trim.run(&source, last_hunt, effort)
}

impl Trim<'_> {
    fn run(&self, source: &str, mut last_hunt: Duration, effort: &Effort<'_>) -> Result<Trimmed> {
        let mut steps: Vec<Step> = Vec::new();
        let mut was_interrupted = false;
        loop {
            let best = |steps: &[Step]| steps.last().map_or(source, |step| &step.source).to_owned();
            if !was_interrupted {
                steps.extend(search::shorten(
                    &best(&steps),
                    Recipe::pinned(source, &self.solution.settings).edition,
                    effort.jobs,
                    self,
                )?);
            }
            if interrupt::is_raised() {
                // The best so far still gets its last hunt, but a short one.
                (was_interrupted, last_hunt) = (true, Duration::from_secs(1));
                interrupt::clear();
            }
            let candidate = self.candidate(&best(&steps))?;
            let judgement = match self.confirm(&candidate, last_hunt, effort) {
                Err(error) if error.is::<Interrupted>() && !was_interrupted => continue,
                confirmed => confirmed?,
            };
            if judgement.verdict() == Verdict::Pass {
                return Ok(Trimmed::Done(candidate.source, judgement));
            }
            if steps.pop().is_none() {
                return Ok(Trimmed::Refused(judgement));
            }
            // Go back to the last step that the new failure does not break.
            self.breakers.lock().extend(judgement.finding.map(|finding| finding.failure.input));
            while !steps.is_empty() && !self.survives(&best(&steps), 0)? {
                steps.pop();
            }
        }
    }

    /// The cases, some boards run plainly, and a long hunt with a seed that the search never saw.
    fn confirm(&self, candidate: &Solution, time: Duration, effort: &Effort<'_>) -> Result<Judgement> {
        let mut earlier = self.breakers.lock().clone();
        if self.judge.hole.no_hunt().is_none() {
            earlier.extend(self.judge.small_inputs(effort.fresh_seed, PLAIN_BOARDS)?);
        }
        let plan = Plan { seed: effort.fresh_seed, time: Some(time), earlier: &earlier, ..Plan::LONG };
        self.judge.judge(candidate, Some(&plan), effort.jobs)
    }

    fn candidate(&self, code: &str) -> Result<Solution> {
        let source = Source::new(code.as_bytes(), self.solution.settings.encoding.unwrap_or_default());
        Ok(Solution {
            source: source.map_err(|flaw| flaw.in_file(self.solution.path.display()))?,
            ..self.solution.clone()
        })
    }

    /// Whether it passes the cases, the breakers and this many boards.
    fn survives(&self, code: &str, boards: u64) -> Result<bool> {
        let Ok(candidate) = self.candidate(code) else { return Ok(false) };
        let earlier = self.breakers.lock().clone();
        let time = Some(Duration::from_millis(700));
        let plan = Plan { boards: Some(boards), time, shrink_time: Duration::ZERO, earlier: &earlier, ..Plan::QUICK };
        let judgement = self.judge.judge_within(self.time_limit, &candidate, Some(&plan), 1)?;
        interrupt::check()?;
        let has_slowed = judgement.hunt.as_ref().is_some_and(|hunt| hunt.backed_off_to.is_some() && !self.may_back_off);
        Ok(judgement.verdict() == Verdict::Pass && !has_slowed)
    }
}

impl Referee for Trim<'_> {
    fn type_checks(&self, source: &str) -> Result<bool> {
        self.judge.languages.rustc.type_checks(source, &Recipe::pinned(source, &self.solution.settings))
    }

    fn passes(&self, source: &str) -> Result<bool> {
        self.survives(source, 2000)
    }

    fn stopped(&self) -> bool {
        interrupt::is_raised() || Instant::now() >= self.deadline
    }

    fn kept(&self, step: &Step) {
        (self.progress)(step);
    }
}
