//! A built Rust solution, which is built again, optimised, once that would pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use bstr::ByteSlice;

use crate::lang::Request;
use crate::sandbox::{Allowance, End, Launch, Ran, interrupt};

/// About what optimising costs. A program that has run this long without has earned it.
pub(in crate::lang) const PATIENCE: Duration = Duration::from_millis(250);

pub(in crate::lang) struct Binary {
    pub(in crate::lang) launch: Launch,
    /// None if there is no faster build to be had.
    pub(in crate::lang) speed: Option<Speed>,
    /// The wrapper's lines above the golfer's first.
    pub(in crate::lang) lines_above: usize,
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
    pub(in crate::lang) fn spend(&self, time: Duration) {
        if let Some(speed) = self.speed.as_ref().filter(|speed| speed.last_resort.is_none()) {
            speed.spent.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
        }
    }

    pub(in crate::lang) fn optimise_now(&self) {
        // An error is kept for the first run.
        let _ = self.speed.as_ref().filter(|speed| speed.last_resort.is_none()).map(Speed::launch);
    }

    /// Whether the build in use is the last that there will be.
    pub(in crate::lang) fn is_settled(&self) -> bool {
        self.speed.as_ref().is_none_or(Speed::is_due)
    }

    pub(in crate::lang) fn best(&self) -> Result<&Launch> {
        let optimised = self.speed.as_ref().filter(|speed| speed.is_due()).map_or(Ok(None), Speed::launch)?;
        Ok(optimised.unwrap_or(&self.launch))
    }

    /// A program is out of time only if it is so when optimised.
    pub(in crate::lang) fn run(
        &self,
        Request { arguments, input, .. }: &Request<'_>,
        allowance: Allowance,
    ) -> Result<Ran> {
        if let Some(speed) = self.speed.as_ref().filter(|speed| !speed.is_due()) {
            let time = allowance.time.min(speed.last_resort.unwrap_or(PATIENCE));
            let ran = self.launch.run(arguments, input, Allowance { time, ..allowance })?;
            self.spend(ran.time);
            if ran.end != End::OutOfTime || speed.last_resort.is_some_and(|least| time < least) {
                return Ok(self.in_golfers_lines(ran));
            }
            speed.launch()?;
        }
        self.best()?.run(arguments, input, allowance).map(|ran| self.in_golfers_lines(ran))
    }

    /// Moves the places that panics name from the wrapper's lines to the golfer's.
    fn in_golfers_lines(&self, mut ran: Ran) -> Ran {
        const PLACE: &str = " at main.rs:";
        if self.lines_above > 0 && ran.complains_of(&[PLACE]) {
            let shift = |rest: &str| {
                let (line, rest) = rest.split_once(':')?;
                Some(format!("{}:{rest}", line.parse::<usize>().ok()?.checked_sub(self.lines_above)?))
            };
            let stderr = ran.stderr.to_str_lossy();
            let parts: Vec<String> =
                stderr.split(PLACE).map(|part| shift(part).unwrap_or_else(|| part.to_owned())).collect();
            ran.stderr = parts.join(PLACE).into_bytes();
        }
        ran
    }
}
