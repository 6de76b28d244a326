//! Telling a slow request from a busy machine.

use std::time::{Duration, Instant};

use crate::sandbox::supervise::TICK;

/// However busy the machine is, a request may take only so many times the patience by the clock, and `GRACE`.
const MOST_STARVED: u32 = 20;
const GRACE: Duration = Duration::from_secs(1);

/// The wait for one reply.
pub(super) struct ReplyWait {
    limit: Duration,
    since: Instant,
    /// What the worker had spent when it was first looked at during this wait.
    spent_before: Option<Duration>,
}

impl ReplyWait {
    pub(super) fn new(limit: Duration, since: Instant) -> ReplyWait {
        ReplyWait { limit, since, spent_before: None }
    }

    /// `spent` is the worker's time, computing or asleep, as of at most a tick ago.
    pub(super) fn is_over(&mut self, now: Instant, spent: Duration) -> bool {
        let waited = now - self.since;
        if waited < TICK {
            return false;
        }
        let used = spent.saturating_sub(*self.spent_before.get_or_insert(spent));
        used >= self.limit || waited > self.limit.saturating_mul(MOST_STARVED).saturating_add(GRACE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a patience of 100 ms ends, for a worker that has already spent a minute and gets this share of a core.
    fn ends_after(share: f64) -> Duration {
        let start = Instant::now();
        let mut patience = ReplyWait::new(Duration::from_millis(100), start);
        let spent = |waited: Duration| Duration::from_secs(60) + waited.mul_f64(share);
        (1..).map(|ticks| TICK * ticks).find(|&waited| patience.is_over(start + waited, spent(waited))).unwrap()
    }

    #[test]
    fn waiting_for_a_core_is_not_being_slow() {
        assert_eq!([1.0, 0.125, 0.0].map(|share| ends_after(share).as_millis()), [120, 820, 3020]);
    }
}
