//! Running the cases, plainly, and letting them choose among a solution's readings.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::readings::{Entrant, Place};
use super::runnable::Player;
use super::verdict::Verdict;
use super::{Failure, Judge, Judgement, Origin, parallel};
use crate::input::grid::read::Board;
use crate::lang::{End, Key, Ran, Refusal};

/// A wrong reading may loop, so while there are several each gets this share of the time limit.
const BRIEF: u32 = 20;
/// After this many readings that loop at once, the solution itself is taken to loop.
const MOST_LOOPING: usize = 6;

/// How one reading did on the cases.
#[derive(Clone)]
pub(crate) struct Card {
    place: Place,
    pub(crate) player: Player,
    /// For each case of the hole. None if it was not run.
    verdicts: Vec<Option<Verdict>>,
    /// The cases that it was meant to run.
    wanted: usize,
    /// Only one failure is kept whole, so that memory stays flat.
    smallest: Option<(usize, Failure)>,
    /// The first case that it failed by overflow.
    overflowed: Option<usize>,
    /// The bytes of output that are wrong, to choose between readings that pass equally many.
    distance: usize,
}

impl Card {
    pub(crate) fn verdict(&self, case: usize) -> Option<Verdict> {
        self.verdicts[case]
    }

    /// The cases that it fails, smallest first.
    pub(crate) fn failed(&self) -> impl Iterator<Item = usize> {
        (0..self.verdicts.len()).filter(|&case| self.verdicts[case].is_some_and(|verdict| verdict != Verdict::Pass))
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&found| found == Some(verdict)).count()
    }

    fn is_clean(&self) -> bool {
        self.count(Verdict::Pass) == self.wanted
    }

    fn merit(&self) -> (usize, Reverse<usize>) {
        (self.count(Verdict::Pass), Reverse(self.distance))
    }
}

impl Judge {
    /// Runs the cases that solutions must handle and that the reference agrees with.
    pub(crate) fn play_cases(&self, entrant: &Entrant, jobs: usize) -> Result<Result<Card, Refusal>> {
        let cases = self.cases_for_solutions(jobs)?;
        let folder = self.hole.folder.display();
        ensure!(
            !cases.is_empty(),
            "{folder}: no cases that a solution can be judged on; mend them, or add one of a size that it must handle"
        );
        self.settle(entrant, &cases, jobs)
    }

    /// The best reading and how it did, worked out once for all the processes of a shared run.
    pub(crate) fn settle(&self, entrant: &Entrant, cases: &[usize], jobs: usize) -> Result<Result<Card, Refusal>> {
        let Some(run) = &self.shared_run else { return self.choose(entrant, cases, jobs) };
        let solution = &entrant.solution;
        let key = Key::new("card")
            .with(run)
            .with(format!("{:?}", (&solution.path, &solution.settings, cases)))
            .with(&solution.source.code);
        let mut chosen = None;
        let stored = self.workshop.cache.get_or(key, || {
            let card = chosen.insert(self.choose(entrant, cases, jobs)?).as_ref().ok();
            Ok((serde_json::to_vec(&card.map(|card| (card.place, &card.verdicts)))?, true))
        })?;
        if let Some(chosen) = chosen {
            return Ok(chosen);
        }
        if let Ok((place, verdicts)) = serde_json::from_slice::<(Place, Vec<Option<Verdict>>)>(&stored)
            && verdicts.len() == self.hole.cases.len()
            && let Some(player) = self.player(entrant, place)?
        {
            return Ok(Ok(Card { verdicts, ..self.blank_card(place, player, cases) }));
        }
        self.choose(entrant, cases, jobs)
    }

    fn choose(&self, entrant: &Entrant, cases: &[usize], jobs: usize) -> Result<Result<Card, Refusal>> {
        let limit = entrant.limits.time;
        let time = if entrant.has_one_reading() { limit } else { limit / BRIEF };
        let mut finished: Vec<Card> = Vec::new();
        let mut cut_short: Vec<Card> = Vec::new();
        for number in 0.. {
            let Some(card) = self.try_reading(entrant, Place { number, wraps: false }, cases, time, jobs)? else {
                break;
            };
            if card.is_clean() {
                return Ok(Ok(card));
            }
            if time < limit && card.count(Verdict::Timeout) > 0 { &mut cut_short } else { &mut finished }.push(card);
            if cut_short.iter().filter(|card| card.count(Verdict::Pass) == 0).count() >= MOST_LOOPING {
                break;
            }
        }
        // Slow is not wrong: those cut short get their full time, until one really runs out of it.
        cut_short.sort_by_key(|card| {
            (card.failed().count() > card.count(Verdict::Timeout), Reverse(card.count(Verdict::Pass)))
        });
        for card in cut_short {
            let is_wrong_anyway = card.failed().count() > card.count(Verdict::Timeout);
            if is_wrong_anyway && finished.iter().any(|other| other.merit() >= card.merit()) {
                continue;
            }
            finished.extend(self.try_reading(entrant, card.place, cases, limit, jobs)?);
            if finished.last().is_some_and(|card| card.is_clean() || card.count(Verdict::Timeout) > 0) {
                break;
            }
        }
        let best = finished.into_iter().min_by_key(|card| (Reverse(card.merit()), card.place.number));
        Ok(best.ok_or_else(|| entrant.refusal()))
    }

    /// Falls back to wrapping if that answers the first case that fails by overflow.
    fn try_reading(
        &self,
        entrant: &Entrant,
        place: Place,
        cases: &[usize],
        time: Duration,
        jobs: usize,
    ) -> Result<Option<Card>> {
        let Some(player) = self.player(entrant, place)? else { return Ok(None) };
        let card = self.run_cases(place, player, cases, time, jobs)?;
        let wrapping = Place { wraps: true, ..place };
        if let Some(case) = card.overflowed.filter(|_| !place.wraps).map(|case| &self.hole.cases[case])
            && let Some(player) = self.player(entrant, wrapping)?
        {
            // Wrapping often turns a mistake into an endless loop, so only the likeliest waits long.
            let is_likely = place.number == 0 || card.count(Verdict::Pass) > 0;
            let patience = if is_likely { entrant.limits.time } else { time };
            if player.play(&case.board, &case.output, patience)?.is_none() {
                return self.run_cases(wrapping, player, cases, time, jobs).map(Some);
            }
        }
        Ok(Some(card))
    }

    fn blank_card(&self, place: Place, player: Player, cases: &[usize]) -> Card {
        let verdicts = vec![None; self.hole.cases.len()];
        Card { place, player, verdicts, wanted: cases.len(), smallest: None, overflowed: None, distance: 0 }
    }

    /// Stops at a timeout, so that its time is paid once.
    fn run_cases(&self, place: Place, player: Player, cases: &[usize], time: Duration, jobs: usize) -> Result<Card> {
        let shared = Mutex::new((self.blank_card(place, player.clone(), cases), usize::MAX));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        parallel::for_each(jobs, cases.len(), |turn| {
            let (index, case) = (cases[turn], &self.hole.cases[cases[turn]]);
            if lock().1 < index {
                return Ok(());
            }
            let failure = player.play(&case.board, &case.output, time)?;
            let (card, timed_out) = &mut *lock();
            card.verdicts[index] = Some(failure.as_ref().map_or(Verdict::Pass, |failure| failure.verdict));
            let Some(failure) = failure else { return Ok(()) };
            let same = failure
                .expected
                .iter()
                .zip(&failure.ran.stdout)
                .filter(|(expected, actual)| expected == actual)
                .count();
            card.distance += failure.expected.len().max(failure.ran.stdout.len()) - same;
            if failure.verdict == Verdict::Timeout {
                *timed_out = index.min(*timed_out);
            } else if failure.is_by_overflow() {
                card.overflowed = Some(card.overflowed.map_or(index, |first| first.min(index)));
            }
            if card.smallest.as_ref().is_none_or(|(first, _)| index < *first) {
                card.smallest = Some((index, failure));
            }
            Ok(())
        })?;
        let (mut card, timed_out) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        // What other cores did meanwhile is dropped, so that the count of cores changes nothing.
        card.verdicts.iter_mut().skip(timed_out.saturating_add(1)).for_each(|verdict| *verdict = None);
        Ok(card)
    }

    /// A later reading that answers every witness and every case rightly, after a hunted failure.
    pub(crate) fn other_reading(
        &self,
        entrant: &Entrant,
        card: &Card,
        failure: &Failure,
        witnesses: &[(Board, Vec<u8>)],
        jobs: usize,
    ) -> Result<Option<Card>> {
        let Place { number, wraps } = card.place;
        let wrapping = (!wraps && failure.is_by_overflow()).then_some(Place { number, wraps: true });
        let cases = self.cases_for_solutions(jobs)?;
        let limit = entrant.limits.time;
        'places: for place in wrapping.into_iter().chain((number + 1..).map(|number| Place { number, wraps: false })) {
            let time = if place.wraps { limit } else { limit / BRIEF };
            let Some(player) = self.player(entrant, place)? else { if place.wraps { continue } else { break } };
            for (board, answer) in witnesses {
                if player.play(board, answer, time)?.is_some() {
                    continue 'places;
                }
            }
            let other = self.run_cases(place, player, &cases, time, jobs)?;
            if other.is_clean() {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// The failure on one case, in full. A timeout is not waited for again.
    pub(crate) fn failure_on(&self, card: &Card, index: usize) -> Result<Failure> {
        let (case, player) = (&self.hole.cases[index], &card.player);
        let verdict = card.verdicts[index].unwrap_or(Verdict::Timeout);
        let again = match &card.smallest {
            Some((smallest, failure)) if *smallest == index => Some(failure.clone()),
            _ if verdict == Verdict::Timeout => None,
            _ => player.play(&case.board, &case.output, player.limits.time)?,
        };
        let end = if verdict == Verdict::Timeout { End::OutOfTime } else { End::Abandoned };
        let failure = again.unwrap_or_else(|| player.failure(verdict, &case.board, &case.output, Ran::nothing(end)));
        Ok(Failure { origin: Origin::Case(case.path.clone()), ..failure })
    }

    pub(crate) fn judgement(&self, entrant: &Entrant, card: &Card) -> Result<Judgement> {
        let cases_run = card.verdicts.iter().flatten().count();
        Ok(Judgement {
            reading: card.player.reading.clone(),
            cases_run,
            cases_not_run: card.wanted - cases_run,
            cases_failed: card.failed().map(|case| self.hole.cases[case].name.clone()).collect(),
            failure: card.failed().next().map(|case| self.failure_on(card, case)).transpose()?,
            reads_its_name: entrant.reads_its_name(),
            ..Judgement::default()
        })
    }
}
