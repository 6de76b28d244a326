//! A solution's possible readings, one after another: each way that it builds, with each spelling
//! of zero and each convention that is worth a try.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;
use parking_lot::Mutex;

use super::convention::{Convention, Offer};
use super::runnable::{ReadingId, Runnable, Terms};
use super::sample;
use super::shortlist::Shortlist;
use crate::course::{Case, Hole};
use crate::input::grid::rules::Zero;
use crate::lang::settings::is_rust_type;
use crate::lang::{Build, Builds, Languages, Refusal, Solution};

/// Conventions are screened on this many cases.
const SAMPLE: usize = 8;

pub(super) struct Readings {
    pub(super) terms: Terms,
    pub(super) source: Vec<u8>,
    zeros: Vec<Option<Zero>>,
    offer: Offer,
    is_typed: bool,
    /// A `signature` that names a convention.
    pin: Option<String>,
    progress: Mutex<Progress>,
}

struct Progress {
    builds: Box<dyn Builds>,
    built: Vec<Build>,
    /// How many builds have been turned into readings.
    opened: usize,
    queue: VecDeque<Pending>,
    /// Cases that have ruled a reading out. Later ones are screened on these first.
    hard: Vec<Arc<Case>>,
}

enum Pending {
    /// A program that reads the input as it stands needs no screening.
    Only(Box<Runnable>),
    Screened(Box<Shortlist>),
}

impl Progress {
    fn build(&mut self, number: usize) -> Result<Option<Build>> {
        while self.built.len() <= number {
            let Some(next) = self.builds.next()? else { return Ok(None) };
            self.built.push(next);
        }
        Ok(Some(self.built[number].clone()))
    }
}

impl Readings {
    pub(super) fn new(builds: Box<dyn Builds>, terms: Terms) -> Readings {
        let progress =
            Mutex::new(Progress { builds, built: Vec::new(), opened: 0, queue: VecDeque::new(), hard: Vec::new() });
        Readings {
            terms,
            source: Vec::new(),
            zeros: vec![None],
            offer: Offer::new(Vec::new()),
            is_typed: false,
            pin: None,
            progress,
        }
    }

    pub(super) fn of(solution: &Solution, hole: &Hole, terms: &Terms, languages: &Languages) -> Readings {
        let (offer, settings) = (sample::offer(hole), &solution.settings);
        let zeros = match settings.zero {
            _ if !hole.rules.as_ref().is_some_and(|rules| rules.has_zero) => vec![None],
            Some(given) => vec![Some(given)],
            None => Zero::ALL.map(Some).to_vec(),
        };
        let terms = Terms { has_final_newline: settings.final_newline.unwrap_or(true), ..terms.clone() };
        let plain = Readings::new(languages.builds(solution, sample::demands(hole, &offer)), terms);
        Readings {
            source: solution.source.code.clone(),
            zeros,
            offer,
            is_typed: hole.is_typed,
            pin: settings.signature.clone().filter(|pin| !is_rust_type(pin)),
            ..plain
        }
    }

    pub(super) fn is_single(&self) -> bool {
        self.zeros.len() == 1 && !self.is_typed && self.progress.lock().builds.is_single()
    }

    pub(super) fn advice(&self) -> Option<String> {
        self.progress.lock().builds.advice().map(str::to_owned)
    }

    /// For a source that passes no case: one that caddie cannot call gets no verdict.
    pub(super) fn ensure_callable(&self) -> Result<()> {
        let Some(language) = self.progress.lock().builds.lacks_a_driver() else { return Ok(()) };
        bail!("it looks like a function, and in {language} caddie runs only whole programs; add the code that calls it")
    }

    /// Why there is no reading at all. A `signature` that names none is an error, and no verdict.
    pub(super) fn refusal(&self) -> Result<Refusal> {
        let Progress { builds, built, .. } = &*self.progress.lock();
        if let Some(pin) = self.pin.as_ref().filter(|_| !built.is_empty()) {
            let named = |build: &Build| {
                Vec::from_iter(
                    self.conventions(build)
                        .iter()
                        .take(6)
                        .map(|way| way.signature(build.function.as_ref().map(|function| &function.entries[way.entry]))),
                )
            };
            let listed = built.iter().flat_map(named).unique().map(|signature| format!("`{signature}`")).join(", ");
            let listed = if listed.is_empty() {
                "it is a whole program, which needs none".to_owned()
            } else {
                format!("it could be {listed}, and a call may end with `->printed` or `->a`")
            };
            bail!("`signature`: `{pin}` is no way to call it on this hole; {listed}");
        }
        let none = if built.is_empty() {
            "it fits none of the listed signatures"
        } else {
            "it does not take the arguments that the cases have"
        };
        Ok(builds.refusal().unwrap_or_else(|| Refusal::outright(None, none.to_owned())))
    }

    fn conventions(&self, build: &Build) -> Vec<Convention> {
        match &build.function {
            // If it can take the arguments in no way, the plain call at least shows why.
            Some(function) => {
                self.offer.calls(&function.entries).into_iter().pad_using(1, |_| Convention::plain_call()).collect()
            }
            None if self.is_typed => self.offer.runs(),
            None => Vec::new(),
        }
    }

    pub(super) fn rule_out(&self, case: Arc<Case>) {
        self.progress.lock().hard.insert(0, case);
    }

    /// Gives no more readings that call what the last one did.
    pub(super) fn drop_entry(&self, last: &ReadingId) {
        if let Some(Pending::Screened(shortlist)) = self.progress.lock().queue.front_mut() {
            shortlist.drop_entry(last.convention.entry);
        }
    }

    fn sample(&self, cases: &[Arc<Case>], hard: &[Arc<Case>]) -> Vec<Arc<Case>> {
        let comparison = &self.terms.comparison;
        let first_of_each_side =
            cases.iter().unique_by(|case| comparison.is_by_truth() && comparison.is_yes(&case.expected)).cloned();
        // The largest cases may be slow, and say no more.
        let smaller = sample::spread(&cases[..cases.len().min(SAMPLE.max(cases.len() * 3 / 4))], SAMPLE);
        hard.iter().cloned().chain(first_of_each_side).chain(smaller).unique_by(Arc::as_ptr).collect()
    }

    /// The likeliest that has not been given yet.
    pub(super) fn next(&self, cases: &[Arc<Case>]) -> Result<Option<Runnable>> {
        let progress = &mut *self.progress.lock();
        loop {
            match progress.queue.pop_front() {
                Some(Pending::Only(runnable)) => return Ok(Some(*runnable)),
                Some(Pending::Screened(mut shortlist)) => {
                    if let Some(runnable) = shortlist.next(&self.sample(cases, &progress.hard))? {
                        progress.queue.push_front(Pending::Screened(shortlist));
                        return Ok(Some(runnable));
                    }
                }
                None => {
                    let number = progress.opened;
                    if progress.build(number)?.is_none() {
                        return Ok(None);
                    }
                    progress.opened += 1;
                    progress.queue.extend(self.zeros.iter().filter_map(|&zero| {
                        self.pending(ReadingId { build: number, zero, ..ReadingId::default() }, &progress.built)
                    }));
                }
            }
        }
    }

    fn pending(&self, id: ReadingId, built: &[Build]) -> Option<Pending> {
        let (build, has_function) = (&built[id.build], built.iter().any(|build| build.function.is_some()));
        let base = Runnable { id, build: build.clone(), terms: self.terms.clone() };
        let conventions = match (&build.function, self.is_typed) {
            (None, false) if self.pin.is_some() => return None,
            (None, false) if self.terms.comparison.lets_sides_be_chosen() => vec![Convention::default()],
            (None, false) => return Some(Pending::Only(Box::new(base))),
            // A source that loads as a function, reading and printing nothing, is hardly a program.
            (None, _) if has_function && self.pin.is_none() => self.conventions(build).into_iter().take(1).collect(),
            _ => self.conventions(build),
        };
        Some(Pending::Screened(Box::new(Shortlist::new(base, conventions, self.pin.clone()))))
    }

    pub(super) fn get(&self, id: ReadingId) -> Result<Option<Runnable>> {
        let progress = &mut *self.progress.lock();
        let build = match progress.build(id.build)? {
            Some(_) if id.wraps => progress.builds.wrapping(id.build)?,
            build => build,
        };
        Ok(build.map(|build| Runnable { id, build, terms: self.terms.clone() }))
    }
}
