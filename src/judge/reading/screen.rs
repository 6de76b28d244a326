//! Screening the many conventions of one build on a few cases, through one warm process.
//!
//! It decides no verdict. It offers those that pass the sample, or if none does, the nearest.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::compare::{Actual, Sides};
use super::convention::{Channel, Convention};
use super::miss::Miss;
use super::runnable::{ReadingId, Runnable, State};
use crate::course::Case;
use crate::lang::Pool;
use crate::sandbox::{Allowance, End, Ran};

/// A wrong convention may loop. The first few that seem to are given longer.
const PATIENCE: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(100)];
const FEW_OVERRUNS: usize = 3;
const MOST_OVERRUNS: usize = 24;
/// A wrong convention may also print without end.
const SPARE_OUTPUT: usize = 256 << 10;
const MOST_OFFERS: usize = 24;
/// This many of those that fail are run on the whole sample, to find the nearest.
const RUNNERS_UP: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    ToFirstMiss,
    Whole,
}

#[derive(Clone)]
struct Score {
    id: ReadingId,
    passes: usize,
    misses: Vec<Miss>,
}

impl Score {
    /// Less is nearer.
    fn distance(&self) -> (Reverse<usize>, Option<Miss>) {
        (Reverse(self.passes), self.misses.iter().copied().min())
    }

    fn is_only_slow(&self) -> bool {
        self.misses == [Miss::Slow]
    }
}

pub(super) struct Shortlist {
    base: Runnable,
    pin: Option<String>,
    pool: Pool,
    pending: VecDeque<Convention>,
    /// The best score of each convention that failed.
    failed: Vec<Score>,
    /// What is left to offer once all are screened.
    last: Option<VecDeque<ReadingId>>,
    offered: Vec<Convention>,
    overruns: usize,
}

impl Shortlist {
    pub(super) fn new(base: Runnable, conventions: Vec<Convention>, pin: Option<String>) -> Shortlist {
        let pool = Pool::new(base.build.program.clone());
        Shortlist {
            base,
            pin,
            pool,
            pending: conventions.into(),
            failed: Vec::new(),
            last: None,
            offered: Vec::new(),
            overruns: 0,
        }
    }

    fn runnable(&self, id: ReadingId) -> Runnable {
        Runnable { id, ..self.base.clone() }
    }

    pub(super) fn drop_entry(&mut self, entry: usize) {
        self.pending.retain(|convention| convention.entry != entry);
    }

    pub(super) fn next(&mut self, sample: &[Arc<Case>]) -> Result<Option<Runnable>> {
        while let Some(convention) =
            self.pending.pop_front().filter(|_| self.overruns < MOST_OVERRUNS && self.offered.len() < MOST_OFFERS)
        {
            let Some(best) = self.best(convention, sample, Depth::ToFirstMiss)? else { continue };
            if (best.misses.is_empty() || best.is_only_slow()) && self.is_far_fetched(&best.id.convention, sample)? {
                continue;
            }
            if best.misses.is_empty() || best.is_only_slow() && best.passes >= 2 && self.offered.is_empty() {
                // The first convention has made no wrong call, so the cases can go on in its process.
                if self.offered.is_empty() && self.failed.is_empty() {
                    self.pool.hand_over();
                }
                self.offered.push(best.id.convention.clone());
                return Ok(Some(self.runnable(best.id)));
            }
            self.failed.push(best);
        }
        if self.last.is_none() {
            self.last = Some(self.nearest(sample)?);
        }
        Ok(self.last.as_mut().and_then(VecDeque::pop_front).map(|id| self.runnable(id)))
    }

    /// An answer that mostly works on a list of numbers was written for one. That it also passes on
    /// their texts, where "0" is truthy, does not excuse its fault.
    fn is_far_fetched(&mut self, convention: &Convention, sample: &[Arc<Case>]) -> Result<bool> {
        let arguments = Vec::from_iter(sample.iter().filter_map(|case| case.input.arguments()));
        if !convention.reforms_numbers(&arguments) {
            return Ok(false);
        }
        let tried = self.offered.iter().chain(self.failed.iter().map(|score| &score.id.convention));
        let plain: Vec<Convention> =
            tried.filter(|tried| !tried.reforms_numbers(&arguments)).take(RUNNERS_UP).cloned().collect();
        // Half of all yes-or-no cases pass by chance.
        let quarters = if self.base.terms.comparison.is_by_truth() { 3 } else { 2 };
        for plain in plain {
            if self.best(plain, sample, Depth::Whole)?.is_some_and(|score| score.passes * 4 >= sample.len() * quarters)
            {
                self.pending.retain(|later| !later.reforms_numbers(&arguments));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Those that were only slow, and the nearest of the others unless a better one has been offered.
    fn nearest(&mut self, sample: &[Arc<Case>]) -> Result<VecDeque<ReadingId>> {
        let (mut slow, mut failed): (Vec<Score>, Vec<Score>) =
            std::mem::take(&mut self.failed).into_iter().partition(Score::is_only_slow);
        slow.sort_by_key(Score::distance);
        let mut rescored = Vec::new();
        if self.offered.is_empty() {
            // The likeliest are kept in any case, as the one case that they missed may be their only fault.
            let likeliest = failed.len().min(RUNNERS_UP / 2);
            failed[likeliest..].sort_by_key(Score::distance);
            for score in failed.into_iter().take(RUNNERS_UP) {
                rescored.extend(self.best(score.id.convention, sample, Depth::Whole)?);
            }
        }
        Ok(rescored
            .into_iter()
            .min_by_key(Score::distance)
            .into_iter()
            .chain(slow.into_iter().take(3))
            .map(|score| score.id)
            .collect())
    }

    /// The best of the places in which a convention's result may be, and the ways to say yes and no. All share its runs.
    fn best(&mut self, convention: Convention, sample: &[Arc<Case>], depth: Depth) -> Result<Option<Score>> {
        let caller = self.runnable(ReadingId { convention, ..self.base.id.clone() });
        let mut runs: Vec<Option<Ran>> = vec![None; sample.len()];
        let mut scores: Vec<Score> = Vec::new();
        for channel in channels(&caller, sample) {
            let mut runnable = caller.clone();
            runnable.id.convention.channel = channel;
            if self.pin.as_ref().is_some_and(|pin| !runnable.is_named(pin)) {
                continue;
            }
            for sides in self.sides(&runnable, sample, &mut runs)? {
                runnable.id.sides = sides;
                let score = self.score(&runnable, sample, &mut runs, depth)?;
                if score.misses.is_empty() {
                    return Ok(Some(score));
                }
                scores.push(score);
            }
        }
        Ok(scores.into_iter().min_by_key(Score::distance))
    }

    fn run<'a>(&mut self, runnable: &Runnable, case: &Case, slot: &'a mut Option<Ran>) -> Result<Option<&'a Ran>> {
        if slot.is_none()
            && let Some(request) = runnable.request_for(&case.input, State::Afresh, Channel::Argument(0))
        {
            let time = PATIENCE[usize::from(self.overruns >= FEW_OVERRUNS)].min(runnable.terms.limits.time);
            let output = runnable
                .allowance(&case.expected)
                .output
                .min(SPARE_OUTPUT + 16 * (request.input.len() + case.expected.text().len()));
            *slot = self.pool.run(&[request], Allowance { time, output, until: None })?.pop();
            self.overruns += usize::from(slot.as_ref().is_some_and(|ran| ran.end == End::OutOfTime));
        }
        Ok(slot.as_ref())
    }

    fn sides(&mut self, runnable: &Runnable, sample: &[Arc<Case>], runs: &mut [Option<Ran>]) -> Result<Vec<Sides>> {
        let comparison = &runnable.terms.comparison;
        if !comparison.lets_sides_be_chosen() {
            return Ok(vec![Sides::Truthy]);
        }
        let mut said = Vec::new();
        for at in [true, false]
            .into_iter()
            .filter_map(|side| sample.iter().position(|case| comparison.is_yes(&case.expected) == side))
        {
            let actual =
                self.run(runnable, &sample[at], &mut runs[at])?.and_then(|ran| runnable.take(&ran.stdout, ran.end).0);
            said.extend(actual.map(|actual| actual.identity(runnable.leeway())));
        }
        let two = <[String; 2]>::try_from(said).ok().filter(|[yes, no]| yes != no).map(Sides::Two);
        Ok([Sides::Truthy, Sides::Opposite].into_iter().chain(two).collect())
    }

    fn score(
        &mut self,
        runnable: &Runnable,
        sample: &[Arc<Case>],
        runs: &mut [Option<Ran>],
        depth: Depth,
    ) -> Result<Score> {
        let mut score = Score { id: runnable.id.clone(), passes: 0, misses: Vec::new() };
        // A function that never prints, or never changes an argument, has no result there.
        let channel = runnable.id.convention.channel;
        let mut is_in_use = channel == Channel::Returned || !runnable.is_function() || sample.is_empty();
        for (case, slot) in sample.iter().zip(runs) {
            let miss = match self.run(runnable, case, slot)? {
                None => Miss::Unfit,
                Some(ran) if ran.end == End::OutOfOutput => Miss::Useless,
                Some(ran) => {
                    let (actual, mishap) = runnable.take(&ran.stdout, ran.end);
                    is_in_use |= match (&actual, channel) {
                        (Some(Actual::Value(left, _)), Channel::Argument(at)) => {
                            runnable.values(&case.input).is_some_and(|given| given.get(at) != Some(left))
                        }
                        (actual, _) => matches!(actual, Some(Actual::Printed([_, ..]))),
                    };
                    match actual.map(|actual| runnable.difference(&case.input, &case.expected, &actual)).transpose()? {
                        Some(None) if ran.end != End::OutOfTime => Miss::None,
                        difference => Miss::of(case, difference.flatten().as_ref(), mishap.as_ref(), ran),
                    }
                }
            };
            score.passes += usize::from(miss == Miss::None);
            score.misses.extend(Some(miss).filter(|&miss| miss != Miss::None));
            if miss == Miss::Slow || miss != Miss::None && depth == Depth::ToFirstMiss {
                break;
            }
        }
        Ok(if is_in_use { score } else { Score { passes: 0, misses: vec![Miss::Silence], ..score } })
    }
}

fn channels(caller: &Runnable, sample: &[Arc<Case>]) -> Vec<Channel> {
    if !caller.is_function() {
        return vec![Channel::Printed];
    }
    let given =
        sample.first().filter(|_| !caller.terms.comparison.is_by_truth()).and_then(|case| caller.values(&case.input));
    let arguments = (0..given.map_or(0, |given| given.len().min(8))).map(Channel::Argument);
    [Channel::Returned, Channel::Printed].into_iter().chain(arguments).collect()
}
