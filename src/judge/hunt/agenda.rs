//! How a hunt with a deadline shares out a slow solution's time.
//!
//! Taken in order, one large input could use it all. So large ones wait in a queue, and get a short
//! try each, since many are cheap for all their size. Those that need longer wait again for a long
//! one. Whichever kind of work has had least of its share goes next.

use std::collections::BTreeSet;
use std::time::Duration;

/// A solution that takes longer than this over a large input is slow.
pub(super) const SLOW: Duration = Duration::from_millis(20);
/// No slow solution gets through more.
const MOST_WAITING: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// The next numbers.
    Fresh,
    /// The first try of a large input, and the second of any.
    Large,
    Retry,
}

impl Work {
    fn share(self) -> u32 {
        if self == Work::Fresh { 1 } else { 2 }
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    pub(super) is_slow: bool,
    large: BTreeSet<u64>,
    retries: BTreeSet<u64>,
    /// For each kind of work, with what is still running at its whole patience.
    spent: [Duration; 3],
}

impl Agenda {
    /// Whether this large input is to wait. If not, it is tried in its turn.
    pub(super) fn puts_off(&mut self, number: u64) -> bool {
        let has_room = self.large.len() < MOST_WAITING;
        let waits = self.is_slow || has_room && !self.large.is_empty();
        self.large.extend((waits && has_room).then_some(number));
        waits
    }

    /// A try that was `wasted` counts twice, so that hopeless ones leave more time for the rest.
    pub(super) fn retry_later(&mut self, work: Work, number: u64, wasted: Duration) {
        self.spent[work as usize] += wasted;
        self.retries.insert(number);
    }

    pub(super) fn waiting(&self, work: Work) -> impl Iterator<Item = u64> {
        if work == Work::Retry { &self.retries } else { &self.large }.iter().copied()
    }

    /// Of the kinds that are `open`, the one whose turn it is, and the number if it has a queue.
    pub(super) fn next(&mut self, is_open: impl Fn(Work, Option<u64>) -> bool) -> Option<(Work, Option<u64>)> {
        let queued = [(Work::Large, self.large.first()), (Work::Retry, self.retries.first())];
        let queued = queued.into_iter().filter_map(|(work, number)| Some((work, Some(*number?))));
        let open = queued.chain([(Work::Fresh, None)]).filter(|&(work, number)| is_open(work, number));
        let (work, number) = open.min_by_key(|&(work, _)| self.spent[work as usize] / work.share())?;
        match work {
            Work::Fresh => None,
            Work::Large => self.large.pop_first(),
            Work::Retry => self.retries.pop_first(),
        };
        Some((work, number))
    }

    pub(super) fn reserve(&mut self, work: Work, patience: Duration) {
        self.spent[work as usize] += patience;
    }

    pub(super) fn settle(&mut self, work: Work, patience: Duration, took: Duration) {
        self.spent[work as usize] = self.spent[work as usize] + took - patience;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_waits_for_a_quick_solution() {
        assert!(!Agenda::default().puts_off(7));
    }

    #[test]
    fn large_inputs_keep_their_order_and_get_two_thirds_of_the_time() {
        let mut agenda = Agenda { is_slow: true, ..Agenda::default() };
        assert!([30, 10, 20, 40, 50].into_iter().all(|number| agenda.puts_off(number)));
        let mut turn = || {
            let (work, number) = agenda.next(|_, _| true).unwrap();
            agenda.reserve(work, Duration::from_secs(1));
            number
        };
        assert_eq!([(); 6].map(|()| turn()), [Some(10), None, Some(20), Some(30), None, Some(40)]);
    }
}
