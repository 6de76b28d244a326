//! A built solution, which may be built again, optimised, once that would pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::sandbox::{Allowance, End, Launch, Ran, interrupt};

/// About what optimising costs. A program that has run this long without has earned it.
pub(super) const PATIENCE: Duration = Duration::from_millis(250);

pub(in crate::lang) struct Binary {
    pub(in crate::lang) launch: Launch,
    /// None if there is no faster build to be had.
    pub(in crate::lang) speed: Option<Speed>,
}

impl From<Launch> for Binary {
    fn from(launch: Launch) -> Binary {
        Binary { launch, speed: None }
    }
}

type Optimise = Box<dyn Fn() -> Result<Option<Launch>> + Send + Sync>;

/// The optimised build, made once it would pay for itself.
pub(in crate::lang) struct Speed {
    optimise: Optimise,
    optimised: OnceLock<Result<Option<Launch>, String>>,
    /// Microseconds spent unoptimised.
    spent: AtomicU64,
    /// Optimising may change what `unsafe` code prints, so there it waits for a run this long.
    last_resort: Option<Duration>,
}

impl Speed {
    pub(in crate::lang) fn new(optimise: Optimise, last_resort: Option<Duration>) -> Speed {
        Speed { optimise, optimised: OnceLock::new(), spent: AtomicU64::new(0), last_resort }
    }

    fn is_due(&self) -> bool {
        self.optimised.get().is_some() || self.spent.load(Ordering::Relaxed) >= PATIENCE.as_micros() as u64
    }

    /// If the source does not build optimised, the first build serves. A fault of the machine is an error.
    fn launch(&self) -> Result<Option<&Launch>> {
        let made = self.optimised.get_or_init(|| (self.optimise)().map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        made.as_ref().map(Option::as_ref).map_err(|message| anyhow!("{message}"))
    }
}

impl Binary {
    /// Counts time towards the optimised build.
    pub(super) fn spend(&self, time: Duration) {
        if let Some(speed) = self.speed.as_ref().filter(|speed| speed.last_resort.is_none()) {
            speed.spent.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
        }
    }

    /// When a run that starts now will have earned the optimised build, if it is still to be earned.
    pub(super) fn due_at(&self) -> Option<Instant> {
        let speed = self.speed.as_ref().filter(|speed| speed.last_resort.is_none() && !speed.is_due())?;
        Some(Instant::now() + PATIENCE.saturating_sub(Duration::from_micros(speed.spent.load(Ordering::Relaxed))))
    }

    pub(super) fn optimise_now(&self) {
        // An error is kept for the first run.
        let _ = self.speed.as_ref().filter(|speed| speed.last_resort.is_none()).map(Speed::launch);
    }

    /// Whether the build in use is the last that there will be.
    pub(super) fn is_settled(&self) -> bool {
        self.speed.as_ref().is_none_or(Speed::is_due)
    }

    pub(super) fn best(&self) -> Result<&Launch> {
        let optimised = self.speed.as_ref().filter(|speed| speed.is_due()).map_or(Ok(None), Speed::launch)?;
        Ok(optimised.unwrap_or(&self.launch))
    }

    /// A program is out of time only if it is so when optimised.
    pub(super) fn run(&self, allowance: Allowance, run: impl Fn(&Launch, Allowance) -> Result<Ran>) -> Result<Ran> {
        if let Some(speed) = self.speed.as_ref().filter(|speed| !speed.is_due()) {
            let time = allowance.time.min(speed.last_resort.unwrap_or(PATIENCE));
            let ran = run(&self.launch, Allowance { time, ..allowance })?;
            self.spend(ran.time);
            if ran.end != End::OutOfTime || speed.last_resort.is_some_and(|least| time < least) {
                return Ok(ran);
            }
            speed.launch()?;
        }
        run(self.best()?, allowance)
    }
}
