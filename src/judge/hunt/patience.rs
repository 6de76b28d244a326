//! How long one input may take, and which inputs are passed over because others like them took longer.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::RwLock;

use super::plan::Plan;
use crate::input::{Input, LENGTHS};

pub(super) struct Patience {
    /// For a first try.
    pub(super) first: Duration,
    pub(super) deadline: Option<Instant>,
    time: Option<Duration>,
    limit: Duration,
    /// Inputs above this size are large, and those above that get no long try.
    large: AtomicUsize,
    ceiling: AtomicUsize,
    /// The extents of values that proved slow. Those as large in every way are passed over.
    too_slow: RwLock<Vec<Vec<u64>>>,
}

impl Patience {
    /// The hunt's time starts here.
    pub(super) fn new(plan: &Plan<'_>, limit: Duration) -> Patience {
        let first = plan.time.map_or(limit, |time| (time / 12).max(Duration::from_millis(400)));
        Patience {
            first: first.min(Duration::from_secs(2)).min(limit),
            deadline: plan.time.map(|time| Instant::now() + time),
            time: plan.time,
            limit,
            large: AtomicUsize::new(LENGTHS[1]),
            ceiling: AtomicUsize::new(usize::MAX),
            too_slow: RwLock::default(),
        }
    }

    pub(super) fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    /// For a second try: up to half of the hunt's time, and not far past its end. None if that is no longer.
    pub(super) fn second(&self) -> Option<Duration> {
        let left = |(time, deadline): (Duration, Instant)| {
            (deadline.saturating_duration_since(Instant::now()) + time / 8).min(time / 2)
        };
        Some(self.time.zip(self.deadline).map_or(self.limit, left).min(self.limit)).filter(|&time| time > self.first)
    }

    pub(super) fn is_large(&self, input: &Input) -> bool {
        input.size() > self.large.load(Relaxed)
    }

    pub(super) fn is_above_ceiling(&self, input: &Input) -> bool {
        input.size() > self.ceiling.load(Relaxed)
    }

    pub(super) fn is_like_a_slow_one(&self, input: &Input) -> bool {
        self.too_slow.read().iter().any(|slow| input.extents().iter().zip(slow).all(|(own, slow)| own >= slow))
    }

    pub(super) fn take_as_large(&self, above: usize) {
        self.large.fetch_min(above, Relaxed);
    }

    pub(super) fn lower_ceiling(&self, size: usize) {
        self.ceiling.fetch_min(size, Relaxed);
    }

    pub(super) fn pass_over(&self, extents: Vec<u64>) {
        self.too_slow.write().push(extents);
    }

    pub(super) fn ceiling(&self) -> Option<usize> {
        Some(self.ceiling.load(Relaxed)).filter(|&ceiling| ceiling < usize::MAX)
    }

    pub(super) fn has_passed_over(&self) -> bool {
        !self.too_slow.read().is_empty()
    }
}
