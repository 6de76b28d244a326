//! How a hunt with a deadline shares out a slow solution's time.
//!
//! Taken in order, one large input could use it all. So large ones wait in a queue, and get a short
//! try each, since many are cheap for all their size. Those that need longer wait again for a long
//! one. Whichever kind of work has had least of its share goes next.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::input::LENGTHS;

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

fn is_middling(size: usize) -> bool {
    size <= LENGTHS[2]
}

#[derive(Default)]
pub(super) struct Agenda {
    pub(super) is_slow: bool,
    /// Each with its size.
    pub(super) large: BTreeMap<u64, usize>,
    /// The first tries that ran over, for the largest inputs and for the others.
    overruns: [u32; 2],
    pub(super) retries: BTreeSet<u64>,
    /// For each kind of work, with what is still running at its whole patience.
    spent: [Duration; 3],
}

impl Agenda {
    /// Whether this large input is to wait. If not, it is tried in its turn.
    pub(super) fn puts_off(&mut self, number: u64, size: usize) -> bool {
        let has_room = self.large.len() < MOST_WAITING;
        let waits = self.is_slow || has_room && !self.large.is_empty();
        self.large.extend((waits && has_room).then_some((number, size)));
        waits
    }

    /// A try that was `wasted` counts twice, so that hopeless ones leave more time for the rest.
    pub(super) fn retry_later(&mut self, work: Work, number: u64, size: usize, wasted: Duration) {
        self.overruns[usize::from(is_middling(size))] += 1;
        self.spent[work as usize] += wasted;
        self.retries.insert(number);
    }

    /// They go in order, but middling ones go first while they run over less often. A solution that is
    /// quadratic would otherwise spend all its tries on the largest.
    fn next_large(&self) -> Option<&u64> {
        let [largest, middling] = self.overruns;
        let sooner = self.large.iter().find(|&(_, &size)| middling < largest && is_middling(size));
        sooner.or(self.large.first_key_value()).map(|(number, _)| number)
    }

    /// Of the kinds that are `open`, the one whose turn it is, and the number if it has a queue.
    pub(super) fn next(&mut self, is_open: impl Fn(Work, Option<u64>) -> bool) -> Option<(Work, Option<u64>)> {
        let queued = [(Work::Large, self.next_large()), (Work::Retry, self.retries.first())];
        let queued = queued.into_iter().filter_map(|(work, number)| Some((work, Some(*number?))));
        let open = queued.chain([(Work::Fresh, None)]).filter(|&(work, number)| is_open(work, number));
        let (work, number) = open.min_by_key(|&(work, _)| self.spent[work as usize] / work.share())?;
        if let Some(number) = &number {
            self.large.remove(number);
            self.retries.remove(number);
        }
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
        assert!(!Agenda::default().puts_off(7, 4000));
    }

    #[test]
    fn large_inputs_keep_their_order_and_get_two_thirds_of_the_time() {
        let mut agenda = Agenda { is_slow: true, ..Agenda::default() };
        assert!([30, 10, 20, 40, 50].into_iter().all(|number| agenda.puts_off(number, 4000)));
        let mut turn = || {
            let (work, number) = agenda.next(|_, _| true).unwrap();
            agenda.reserve(work, Duration::from_secs(1));
            number
        };
        assert_eq!([(); 6].map(|()| turn()), [Some(10), None, Some(20), Some(30), None, Some(40)]);
    }

    #[test]
    fn middling_inputs_go_first_while_the_largest_run_over() {
        let mut agenda = Agenda { is_slow: true, ..Agenda::default() };
        assert!([(2, 4000), (3, 1500)].into_iter().all(|(number, size)| agenda.puts_off(number, size)));
        assert_eq!(agenda.next_large(), Some(&2));
        agenda.retry_later(Work::Large, 0, 4000, Duration::ZERO);
        assert_eq!(agenda.next_large(), Some(&3));
        agenda.retry_later(Work::Large, 1, 1500, Duration::ZERO);
        assert_eq!(agenda.next_large(), Some(&2));
    }
}
