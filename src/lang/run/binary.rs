//! A built solution, which may be built again, optimised, once that would pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::sandbox::{Allowance, End, Launch, Ran, interrupt};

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

/// When the optimised build takes over.
#[derive(Clone, Copy)]
pub(in crate::lang) enum Due {
    /// Once the runs so far have taken about what it costs.
    AfterSpending(Duration),
    /// Only as a last resort, since optimising may change what `unsafe` code prints.
    AfterOneRunOf(Duration),
}

/// The optimised build, made once it would pay for itself.
pub(in crate::lang) struct Speed {
    optimise: Optimise,
    optimised: OnceLock<Result<Option<Launch>, String>>,
    due: Due,
    /// Microseconds spent unoptimised.
    spent: AtomicU64,
}

impl Speed {
    pub(in crate::lang) fn new(optimise: Optimise, due: Due) -> Speed {
        Speed { optimise, optimised: OnceLock::new(), due, spent: AtomicU64::new(0) }
    }

    /// How much more is to be spent before it is due, if spending is what counts.
    fn left(&self) -> Option<Duration> {
        let Due::AfterSpending(cost) = self.due else { return None };
        Some(cost.saturating_sub(Duration::from_micros(self.spent.load(Ordering::Relaxed))))
    }

    fn is_due(&self) -> bool {
        self.optimised.get().is_some() || self.left() == Some(Duration::ZERO)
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
        if let Some(speed) = &self.speed {
            speed.spent.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
        }
    }

    /// The optimised build, if it has yet to take over.
    fn awaited(&self) -> Option<&Speed> {
        self.speed.as_ref().filter(|speed| !speed.is_due())
    }

    /// When a run that starts now will have earned the optimised build, if it is still to be earned.
    pub(super) fn due_at(&self) -> Option<Instant> {
        Some(Instant::now() + self.awaited()?.left()?)
    }

    pub(super) fn optimise_now(&self) {
        // An error is kept for the first run.
        let _ = self.speed.as_ref().filter(|speed| speed.left().is_some()).map(Speed::launch);
    }

    /// Whether the build in use is the last that there will be.
    pub(super) fn is_settled(&self) -> bool {
        self.awaited().is_none()
    }

    pub(super) fn best(&self) -> Result<&Launch> {
        let optimised = self.speed.as_ref().filter(|speed| speed.is_due()).map_or(Ok(None), Speed::launch)?;
        Ok(optimised.unwrap_or(&self.launch))
    }

    /// A program is out of time only if it is so when optimised.
    pub(super) fn run(&self, allowance: Allowance, run: impl Fn(&Launch, Allowance) -> Result<Ran>) -> Result<Ran> {
        if let Some(speed) = self.awaited() {
            let (Due::AfterSpending(patience) | Due::AfterOneRunOf(patience)) = speed.due;
            let ran = run(&self.launch, Allowance { time: allowance.time.min(patience), ..allowance })?;
            self.spend(ran.time);
            let is_too_soon = matches!(speed.due, Due::AfterOneRunOf(least) if allowance.time < least);
            if ran.end != End::OutOfTime || is_too_soon {
                return Ok(ran);
            }
            speed.launch()?;
        }
        run(self.best()?, allowance)
    }
}
