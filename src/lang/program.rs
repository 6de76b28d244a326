//! A solution that is ready to run, and its plain run: a fresh process with the fast path dormant.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::rust::fast::Mode;
use crate::sandbox::process::{Allowance, End, Launch, Ran};

/// About what optimising costs. A program that has run this long without has earned it.
pub(crate) const PATIENCE: Duration = Duration::from_millis(250);

pub(crate) struct Program {
    pub(crate) launch: Launch,
    /// None if there is no faster build to be had.
    pub(crate) speed: Option<Speed>,
    /// The fastest path that it may take, if any.
    pub(crate) mode: Option<Mode>,
    /// The wrapper's lines above the golfer's first.
    pub(crate) lines_above: usize,
}

type Optimise = Box<dyn Fn() -> Result<Option<Launch>> + Send + Sync>;

/// The optimised build, made once it would pay for itself.
pub(crate) struct Speed {
    optimise: Optimise,
    optimised: OnceLock<Option<Launch>>,
    /// Microseconds spent unoptimised.
    spent: AtomicU64,
    /// Optimising may change what `unsafe` code prints, so there it waits for a run this long.
    last_resort: Option<Duration>,
}

impl Speed {
    pub(crate) fn new(optimise: Optimise, last_resort: Option<Duration>) -> Speed {
        Speed { optimise, optimised: OnceLock::new(), spent: AtomicU64::new(0), last_resort }
    }

    fn is_due(&self) -> bool {
        self.optimised.get().is_some() || self.spent.load(Ordering::Relaxed) >= PATIENCE.as_micros() as u64
    }

    /// If the optimised build cannot be made, the first one serves.
    fn launch(&self) -> Option<&Launch> {
        self.optimised.get_or_init(|| (self.optimise)().ok().flatten()).as_ref()
    }
}

impl Program {
    pub(crate) fn plain(launch: Launch) -> Program {
        Program { launch, speed: None, mode: None, lines_above: 0 }
    }

    /// Counts time towards the optimised build.
    pub(crate) fn spend(&self, time: Duration) {
        if let Some(speed) = self.speed.as_ref().filter(|speed| speed.last_resort.is_none()) {
            speed.spent.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
        }
    }

    /// Whether the build in use is the last that there will be.
    pub(crate) fn is_settled(&self) -> bool {
        self.speed.as_ref().is_none_or(Speed::is_due)
    }

    pub(crate) fn best(&self) -> &Launch {
        self.speed.as_ref().filter(|speed| speed.is_due()).and_then(Speed::launch).unwrap_or(&self.launch)
    }

    /// A program is out of time only if it is so when optimised.
    pub(crate) fn run(&self, arguments: &[String], input: &[u8], allowance: Allowance) -> Result<Ran> {
        if let Some(speed) = self.speed.as_ref().filter(|speed| !speed.is_due()) {
            let time = allowance.time.min(speed.last_resort.unwrap_or(PATIENCE));
            let ran = self.launch.run(arguments, input, Allowance { time, ..allowance })?;
            self.spend(ran.time);
            if ran.end != End::OutOfTime || speed.last_resort.is_some_and(|least| time < least) {
                return Ok(self.in_golfers_lines(ran));
            }
            speed.launch();
        }
        self.best().run(arguments, input, allowance).map(|ran| self.in_golfers_lines(ran))
    }

    /// Moves the places that panics name from the wrapper's lines to the golfer's.
    fn in_golfers_lines(&self, mut ran: Ran) -> Ran {
        const PLACE: &str = " at main.rs:";
        if self.lines_above > 0 && ran.complains_of(&[PLACE]) {
            let shift = |rest: &str| {
                let (line, rest) = rest.split_once(':')?;
                Some(format!("{}:{rest}", line.parse::<usize>().ok()?.checked_sub(self.lines_above)?))
            };
            let stderr = String::from_utf8_lossy(&ran.stderr);
            let parts: Vec<String> =
                stderr.split(PLACE).map(|part| shift(part).unwrap_or_else(|| part.to_owned())).collect();
            ran.stderr = parts.join(PLACE).into_bytes();
        }
        ran
    }
}
