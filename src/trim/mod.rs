//! Trim: the search for a shorter source, with the judge as its referee.

mod referee;
mod rewrite;
mod search;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use parking_lot::Mutex;

use referee::{Legal, Referee};
pub(crate) use referee::{Refusals, Shave};
use rewrite::Basis;

use crate::course::{Settings, Solution};
use crate::input::Input;
use crate::input::grid::rules::Rules;
use crate::input::value::domain::Shape;
use crate::judge::{Judge, Judgement, Plan, Verdict, small_inputs};
use crate::lang::rust::{self, Arithmetic, Recipe};
use crate::lang::settings::CodeSettings;
use crate::lang::{Demands, Overflow};
use crate::sandbox::interrupt::{self, Interrupted};
use crate::text::keys::Keys;
use crate::text::source::Source;

/// Boards of the last hunt that are run plainly as well.
const PLAIN_BOARDS: u64 = 100;
/// The hunt on a candidate. A rewrite that keeps the meaning needs only a look, in case a rule misread the code.
const FULL_TRIAL: Plan = Plan { boards: Some(TRIAL_BOARDS), time: Some(Duration::from_millis(1500)), ..TRIAL };
const SHORT_TRIAL: Plan = Plan { boards: Some(300), time: Some(Duration::from_millis(200)), ..TRIAL };
const NO_TRIAL: Plan = Plan { boards: Some(0), ..SHORT_TRIAL };
const TRIAL: Plan = Plan { least_boards: 0, shrink_time: Duration::ZERO, only_sifts: true, ..Plan::QUICK };
const TRIAL_BOARDS: u64 = 2000;

pub(crate) enum Trimmed {
    /// The solution fails as it is.
    Refused(Judgement),
    /// The result, and the long hunt that it passed.
    Done(Source, Judgement, Account),
}

/// What held the search back.
#[derive(Default)]
pub(crate) struct Account {
    /// Why the rewrites that rest on a hunt were left out, if they were.
    pub(crate) weakness: Option<&'static str>,
    pub(crate) refusals: Refusals,
    /// Steps that the last hunt undid.
    pub(crate) undone: usize,
    pub(crate) was_cut_short: bool,
}

pub(crate) struct Effort<'a> {
    pub(crate) time: Duration,
    pub(crate) jobs: usize,
    /// For the last hunt.
    pub(crate) fresh_seed: u64,
    pub(crate) progress: &'a (dyn Fn(&Shave) + Sync),
}

struct Trim<'a> {
    judge: &'a Judge,
    /// With every setting pinned to the original's, but for an edition that was only detected.
    solution: Solution,
    /// With the edition too.
    pinned: CodeSettings,
    /// A rewrite often makes an endless loop, so a candidate gets little more time than the original needs.
    time_limit: Duration,
    weakness: Option<&'static str>,
    deadline: Instant,
    /// Boards that broke a candidate, tried first on the next.
    breakers: Mutex<Vec<Input>>,
    effort: &'a Effort<'a>,
}

pub(crate) fn trim(judge: &Judge, solution: &Solution, effort: &Effort<'_>) -> Result<Trimmed> {
    ensure!(rust::is_rust(&solution.code()), "{}: only Rust can be trimmed", solution.path.display());
    let started = Instant::now();
    let original = judge.judge(solution, Some(&Plan::QUICK), effort.jobs)?.judgement()?;
    interrupt::check()?;
    if original.verdict() != Verdict::Pass {
        return Ok(Trimmed::Refused(original));
    }
    let Ok(source) = String::from_utf8(solution.source.code.clone()) else {
        bail!("{}: save it as UTF-8 to trim it", solution.path.display());
    };
    let pinned = original.pinned.or(solution.settings.clone());
    let settings = Settings { edition: solution.settings.edition, ..pinned.clone() };
    let last_hunt = (effort.time / 6).clamp(Duration::from_secs(1), Duration::from_secs(10));
    let mut trim = Trim {
        judge,
        solution: Solution { settings, ..solution.clone() },
        pinned: pinned.of_code(),
        time_limit: started.elapsed().max(Duration::from_millis(500)).min(judge.languages.limits().time),
        weakness: judge.hole.no_quick_hunt(),
        deadline: started + effort.time.saturating_sub(last_hunt + Duration::from_secs(1)).max(effort.time / 2),
        breakers: Mutex::default(),
        effort,
    };
    if trim.weakness.is_none() && !trim.passes(&source, Basis::Inputs)? {
        trim.weakness = Some("it is too slow to be hunted well after each rewrite");
    }
    trim.run(&source, last_hunt)
}

impl Trim<'_> {
    fn run(&self, source: &str, mut last_hunt: Duration) -> Result<Trimmed> {
        let mut steps: Vec<Shave> = Vec::new();
        let mut was_interrupted = false;
        let mut account = Account { weakness: self.weakness, ..Account::default() };
        let edition = self.recipe(source).edition;
        let best = |steps: &[Shave]| steps.last().map_or(source, |step| &step.source).to_owned();
        loop {
            if !was_interrupted {
                let (more, refusals) = search::shorten(&best(&steps), edition, self.effort.jobs, self)?;
                steps.extend(more);
                (account.refusals, account.was_cut_short) = (refusals, self.stopped());
            }
            if interrupt::is_raised() {
                // The best so far still gets its last hunt, but a short one.
                (was_interrupted, last_hunt) = (true, Duration::from_secs(1));
                interrupt::clear();
            }
            let candidate = self.candidate(&best(&steps))?;
            let judgement = match self.confirm(&candidate, last_hunt) {
                Err(error) if error.is::<Interrupted>() && !was_interrupted => continue,
                confirmed => confirmed?,
            };
            if judgement.verdict() == Verdict::Pass {
                return Ok(Trimmed::Done(candidate.source, judgement, account));
            }
            let before = steps.len();
            if steps.pop().is_none() {
                return Ok(Trimmed::Refused(judgement));
            }
            // Go back to the last step that the new failure does not break.
            self.breakers.lock().extend(judgement.finding.map(|finding| finding.failure.input));
            while !steps.is_empty() && self.survives(&best(&steps), NO_TRIAL)?.is_none() {
                steps.pop();
            }
            account.undone += before - steps.len();
        }
    }

    /// The cases, some boards run plainly, and a long hunt with a seed that the search never saw.
    fn confirm(&self, candidate: &Solution, time: Duration) -> Result<Judgement> {
        let Effort { fresh_seed: seed, jobs, .. } = *self.effort;
        let mut earlier = self.breakers.lock().clone();
        if self.judge.hole.no_quick_hunt().is_none() {
            earlier.extend(small_inputs(self.judge, seed, PLAIN_BOARDS)?);
        }
        let plan = Plan { seed, time: Some(time), earlier: &earlier, ..Plan::LONG };
        self.judge.judge(candidate, Some(&plan), jobs)?.judgement()
    }

    fn recipe(&self, source: &str) -> Recipe {
        Recipe::pinned(source, &self.pinned, &Demands { input: self.judge.hole.inputs.form(), ..Demands::default() })
    }

    fn candidate(&self, code: &str) -> Result<Solution> {
        let source = Source::new(code.as_bytes(), self.solution.settings.encoding.unwrap_or_default());
        let source = source.map_err(|flaw| flaw.in_file(self.solution.path.display()))?;
        Ok(Solution { source, ..self.solution.clone() })
    }

    /// None unless it passes the cases, the breakers and the trial.
    fn survives(&self, code: &str, trial: Plan<'_>) -> Result<Option<Judgement>> {
        let Ok(candidate) = self.candidate(code) else { return Ok(None) };
        let earlier = &self.breakers.lock().clone();
        let plan = Plan { earlier, time_limit: Some(self.time_limit), ..trial };
        let judgement = self.judge.judge(&candidate, Some(&plan), 1)?.judgement()?;
        interrupt::check()?;
        Ok((judgement.verdict() == Verdict::Pass).then_some(judgement))
    }
}

impl Referee for Trim<'_> {
    fn arithmetic(&self, source: &str) -> Result<Option<Arithmetic>> {
        self.judge.languages.rustc.arithmetic(source, &self.recipe(source))
    }

    fn types(&self, source: &str) -> Option<[String; 2]> {
        // A table is worked out without wrapping.
        let wraps = self.solution.settings.overflow == Some(Overflow::Wrap);
        (!wraps && !self.stopped()).then(|| self.arithmetic(source).ok()??.asked)?
    }

    fn legal(&self) -> Legal {
        let hole = &self.judge.hole;
        let marks = |rules: &Rules| [&rules.marks[..], if rules.has_zero { b"\n0 " } else { b"\n" }].concat();
        let range = |shape: &Shape| {
            let Shape::Int(bounds) = shape else { return None };
            let [least, most] = [&bounds.least, &bounds.most].map(|bound| i32::try_from(bound.number()?).ok());
            Some(i128::from(least?)..=most?.into())
                .filter(|range| range.end() - range.start() < rewrite::MOST_ROWS as i128)
        };
        let ranges: Option<Vec<_>> =
            hole.settings.inputs.as_ref().and_then(|shapes| shapes.iter().map(range).collect());
        let arguments = ranges.map(|ranges| ranges.into_iter().flatten().unique().collect());
        Legal { marks: hole.inputs.rules().map(marks).unwrap_or_default(), arguments }
    }

    fn has_strong_hunt(&self) -> bool {
        self.weakness.is_none()
    }

    fn passes(&self, source: &str, basis: Basis) -> Result<bool> {
        if !basis.needs_a_hunt() {
            return Ok(self.survives(source, SHORT_TRIAL)?.is_some());
        }
        // The hunt must have gone about as far as was planned.
        let hunt = self.survives(source, FULL_TRIAL)?.and_then(|trial| trial.hunt);
        Ok(hunt.is_some_and(|hunt| hunt.is_complete || hunt.backed_off_to.is_none() && hunt.boards >= TRIAL_BOARDS / 4))
    }

    fn stopped(&self) -> bool {
        interrupt::is_raised() || Instant::now() >= self.deadline
    }

    fn kept(&self, step: &Shave) {
        (self.effort.progress)(step);
    }
}
