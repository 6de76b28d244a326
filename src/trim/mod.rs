//! Trim: the search for a shorter source, with the judge as its referee.

pub(crate) mod rewrite;
pub(crate) mod search;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use search::Referee;
pub(crate) use search::Step;

use crate::course::Solution;
use crate::course::settings::Settings;
use crate::input::grid::read::Board;
use crate::judge::verdict::Verdict;
use crate::judge::{Judge, Judgement, Plan, Reading};
use crate::lang::rust::shape::{Form, Shape};
use crate::lang::{Call, Recipe};
use crate::sandbox::interrupt;
use crate::sandbox::interrupt::Interrupted;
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
    recipe: Recipe,
    /// A rewrite often makes an endless loop, so a candidate gets little more time than the original needs.
    time_limit: Duration,
    may_back_off: bool,
    deadline: Instant,
    /// Boards that broke a candidate, tried first on the next.
    witnesses: Mutex<Vec<Board>>,
    progress: &'a (dyn Fn(&Step) + Sync),
}

impl Judge {
    pub(crate) fn trim(&self, solution: &Solution, effort: &Effort<'_>) -> Result<Trimmed> {
        ensure!(solution.is_rust(), "{}: only Rust can be trimmed", solution.path.display());
        let started = Instant::now();
        let original = self.judge(solution, Some(&Plan::QUICK), effort.jobs)?;
        interrupt::check()?;
        let (Verdict::Pass, Reading { recipe: Some(recipe), zero }) = (original.verdict(), original.reading.clone())
        else {
            return Ok(Trimmed::Refused(original));
        };
        let Ok(source) = String::from_utf8(solution.source.code.clone()) else {
            bail!("{}: save it as UTF-8 to trim it", solution.path.display());
        };
        let settings = Settings {
            signature: recipe.call.as_ref().map(|call| call.signature.clone()),
            zero,
            edition: Some(recipe.edition),
            overflow: Some(recipe.overflow),
            ..solution.settings.clone()
        };
        let last_hunt = (effort.time / 6).clamp(Duration::from_secs(1), Duration::from_secs(10));
        let trim = Trim {
            judge: self,
            solution: Solution { settings, ..solution.clone() },
            recipe,
            time_limit: started.elapsed().max(Duration::from_millis(500)).min(self.limits().time),
            may_back_off: original.coverage.is_some_and(|coverage| coverage.backed_off_to.is_some()),
            deadline: started + effort.time.saturating_sub(last_hunt + Duration::from_secs(1)).max(effort.time / 2),
            witnesses: Mutex::default(),
            progress: effort.progress,
        };
        trim.run(&source, last_hunt, effort)
    }
}

impl Trim<'_> {
    fn run(&self, source: &str, mut last_hunt: Duration, effort: &Effort<'_>) -> Result<Trimmed> {
        let mut steps: Vec<Step> = Vec::new();
        let mut was_interrupted = false;
        loop {
            let best = |steps: &[Step]| steps.last().map_or(source, |step| &step.source).to_owned();
            if !was_interrupted {
                steps.extend(search::shorten(&best(&steps), self.recipe.edition, effort.jobs, self)?);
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
            // Go back to the last step that the new witness does not break.
            self.witnesses().extend(judgement.failure.map(|failure| failure.board));
            while !steps.is_empty() && !self.survives(&best(&steps), 0)? {
                steps.pop();
            }
        }
    }

    /// The cases, some boards run plainly, and a long hunt with a seed that the search never saw.
    fn confirm(&self, candidate: &Solution, time: Duration, effort: &Effort<'_>) -> Result<Judgement> {
        let mut suspects = self.witnesses().clone();
        if self.judge.hole.no_hunt().is_none() {
            let supply = self.judge.supply(effort.fresh_seed)?;
            let drawn = (0..PLAIN_BOARDS).map(|number| supply.board(number)).collect::<Result<Vec<Board>>>()?;
            let largest = self.judge.largest_case();
            suspects.extend(drawn.into_iter().filter(|board| board.cells() <= largest));
        }
        let plan = Plan { seed: effort.fresh_seed, time: Some(time), suspects: &suspects, ..Plan::LONG };
        self.judge.judge(candidate, Some(&plan), effort.jobs)
    }

    fn witnesses(&self) -> MutexGuard<'_, Vec<Board>> {
        self.witnesses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn candidate(&self, code: &str) -> Result<Solution> {
        let source = Source::new(code.as_bytes(), self.solution.settings.encoding.unwrap_or_default());
        Ok(Solution {
            source: source.map_err(|flaw| flaw.in_file(self.solution.path.display()))?,
            ..self.solution.clone()
        })
    }

    /// Whether it passes the cases, the witnesses and this many boards.
    fn survives(&self, code: &str, boards: u64) -> Result<bool> {
        let Ok(candidate) = self.candidate(code) else { return Ok(false) };
        let mut entrant = self.judge.enter(&candidate);
        entrant.limits.time = self.time_limit;
        let Ok(card) = self.judge.play_cases(&entrant, 1)? else { return Ok(false) };
        let suspects = self.witnesses().clone();
        let time = Some(Duration::from_millis(700));
        let plan = Plan { boards: Some(boards), time, shrink_time: Duration::ZERO, suspects: &suspects, ..Plan::QUICK };
        let judgement = self.judge.conclude(&entrant, card, Some(&plan), 1)?;
        interrupt::check()?;
        let has_slowed =
            judgement.coverage.as_ref().is_some_and(|coverage| coverage.backed_off_to.is_some() && !self.may_back_off);
        Ok(judgement.verdict() == Verdict::Pass && !has_slowed)
    }
}

impl Referee for Trim<'_> {
    fn type_checks(&self, source: &str) -> Result<bool> {
        // A named function may have been given a shorter name.
        let function = match Shape::of(source).form {
            Form::Named(names) => names.into_iter().next(),
            _ => None,
        };
        let call = self.recipe.call.clone().map(|call| Call { function, ..call });
        self.judge.workshop.type_checks(source, &Recipe { call, ..self.recipe.clone() })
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
