//! A solution's possible readings, likeliest first: each way that it builds, with each spelling of zero and each
//! convention. It runs nothing.

use std::sync::Arc;

use anyhow::Result;
use itertools::{Itertools, chain, iproduct};

use super::convention::{Channel, Convention, Ending, Listing, Offer, Style, for_a_sequence, runs_on_text};
use super::sample;
use crate::course::{Hole, Settings, Solution};
use crate::input::Input;
use crate::judge::run::{Endless, OnStderr, ReadingId, Runnable, Terms, Unhurried};
use crate::judge::{Judgement, NoVerdict, Ruling};
use crate::lang::rust::is_rust_type;
use crate::lang::{Build, Builds, Demands, Languages, Numerals, Pool, Refusal};
use crate::puzzles::Zero;

/// A result may be left in one of so many arguments.
const MOST_PLACES: usize = 8;
/// Each call of a function that may print on stderr takes a process.
const FEW_ON_STDERR: usize = 2;

/// One way to call a solution.
#[derive(Clone)]
pub(super) struct Candidate {
    /// One for each place that the result may be in. They share their runs.
    pub(super) readings: Vec<Runnable>,
    pub(super) pool: Arc<Pool>,
}

impl Candidate {
    pub(super) fn caller(&self) -> &Runnable {
        &self.readings[0]
    }

    /// A flag that prints for it is only for a program that otherwise prints nothing, as are some places for a result.
    pub(super) fn is_for_silent_programs(&self) -> bool {
        let Runnable { id, build, .. } = self.caller();
        id.convention.channel.is_for_silent_programs() || build.reading.pinned.flags.is_some()
    }
}

pub(in crate::judge) struct Candidates {
    pub(super) terms: Terms,
    pub(in crate::judge) builds: Box<dyn Builds>,
    built: Vec<Build>,
    /// The latest build that wraps, by its number.
    wrapping: Option<(usize, Build, Arc<Pool>)>,
    /// How many builds have been turned into candidates.
    opened: usize,
    zeros: Vec<Option<Zero>>,
    offer: Offer,
    /// The built-in puzzles ask a program for plain stdin and stdout.
    is_built_in: bool,
    has_input: bool,
    /// Where the result may be, if it is a program that prints nothing.
    silent_channels: Vec<Channel>,
    /// A `signature` that names a convention.
    pin: Option<String>,
    allows: fn(&Convention) -> bool,
}

impl Candidates {
    pub(in crate::judge) fn of(solution: &Solution, hole: &Hole, terms: &Terms, languages: &Languages) -> Candidates {
        let (code, settings) = (solution.code(), &solution.settings);
        let ending = settings.final_newline.map(|is_ended| if is_ended { Ending::Newline } else { Ending::Bare });
        let terms = Terms { ending, tendencies: code.tendencies(), ..terms.clone() };
        Candidates::new(hole, settings, terms, |demands| languages.builds(&code, demands))
    }

    pub(in crate::judge) fn new(
        hole: &Hole,
        settings: &Settings,
        terms: Terms,
        builds: impl FnOnce(Demands) -> Box<dyn Builds>,
    ) -> Candidates {
        let zeros = match settings.zero {
            _ if !hole.inputs.rules().is_some_and(|rules| rules.has_zero) => vec![None],
            Some(given) => vec![Some(given)],
            None => Zero::ALL.map(Some).to_vec(),
        };
        let (offer, pin) = (sample::offer(hole), settings.signature.clone().filter(|pin| !is_rust_type(pin)));
        let is_built_in = hole.puzzle().is_some();
        // Any error is truthy.
        let may_use_stderr = terms.tendencies.writes_errors && !terms.comparison.is_by_truth() && !is_built_in;
        let silent_channels = chain!(
            sample::has_small_results(hole).then_some(Channel::Status),
            may_use_stderr.then_some(Channel::Stderr)
        );
        Candidates {
            terms,
            builds: builds(sample::demands(hole, &offer)),
            built: Vec::new(),
            wrapping: None,
            opened: 0,
            zeros,
            offer: offer.pinned_by(pin.as_deref()),
            is_built_in,
            has_input: hole.cases.iter().any(|case| !case.input.text.is_empty()),
            silent_channels: silent_channels.collect(),
            pin,
            allows: |_| true,
        }
    }

    pub(in crate::judge) fn only(self, allows: fn(&Convention) -> bool) -> Candidates {
        Candidates { allows, ..self }
    }

    /// Whether there is just one reading, which then needs no screening.
    pub(super) fn is_single(&self) -> bool {
        let comparison = &self.terms.comparison;
        let has_choice = self.zeros.len() > 1 || comparison.lets_sides_be_chosen() || comparison.is_yes_or_no();
        !has_choice
            && self.built.iter().all(|build| self.text_runs(build).len() == 1 && self.numerals(build).is_none())
            && !comparison.is_typed
            && !self.silent_channels.contains(&Channel::Stderr)
            && self.builds.is_single()
    }

    /// One answer may not choose to be given more than its arguments, or less. A `signature` can.
    pub(super) fn is_for_the_user_to_choose(&self, reading: &Runnable) -> bool {
        let is_lossy = reading.entry().is_some_and(|entry| entry.lossy);
        self.pin.is_none() && (is_lossy || reading.id.convention.adds_a_size())
    }

    fn build(&mut self, number: usize) -> Result<Option<Build>> {
        while self.built.len() <= number {
            let Some(next) = self.builds.next()? else { return Ok(None) };
            self.built.push(next);
        }
        Ok(Some(self.built[number].clone()))
    }

    pub(in crate::judge) fn get(&mut self, id: ReadingId) -> Result<Option<Runnable>> {
        let build = match self.build(id.build)? {
            Some(_) if id.wraps => self.builds.wrapping(id.build)?,
            build => build,
        };
        Ok(build.map(|build| self.runnable(id, build)))
    }

    /// The same with arithmetic that wraps, if it does not already and can.
    pub(super) fn wrapping(&mut self, candidate: &Candidate) -> Result<Option<Candidate>> {
        let ReadingId { build: number, wraps, .. } = candidate.caller().id;
        if !wraps && self.wrapping.as_ref().is_none_or(|(latest, ..)| *latest != number) {
            let build = self.builds.wrapping(number)?;
            self.wrapping = build.map(|build| (number, build.clone(), Arc::new(Pool::new(build.program))));
        }
        Ok(self.wrapping.as_ref().filter(|_| !wraps).map(|(_, build, pool)| {
            let wrapped = |reading: &Runnable| Runnable {
                id: ReadingId { wraps: true, ..reading.id.clone() },
                build: build.clone(),
                ..reading.clone()
            };
            Candidate { readings: candidate.readings.iter().map(wrapped).collect(), pool: pool.clone() }
        }))
    }

    /// Those of the next build. `example` is any input of the hole.
    pub(super) fn next_build(&mut self, example: Option<&Input>) -> Result<Option<Vec<Candidate>>> {
        let number = self.opened;
        let Some(build) = self.build(number)? else { return Ok(None) };
        self.opened += 1;
        let mut conventions = self.conventions(&build);
        // A source that loads as a function, reading and printing nothing, is hardly a program.
        if build.function.is_none() && self.pin.is_none() && self.built.iter().any(|build| build.function.is_some()) {
            conventions.truncate(1);
        }
        if let Some(sequence) = &self.terms.comparison.sequence {
            let entries = build.function.as_ref().map(|function| &function.entries[..]);
            conventions = for_a_sequence(&conventions, entries, sequence.start);
        }
        let silent = iproduct!(&self.silent_channels, conventions.iter().enumerate());
        let silent = silent.filter_map(|(channel, (place, way))| {
            (build.function.is_none() || *channel == Channel::Stderr && place < FEW_ON_STDERR).then_some((channel, way))
        });
        conventions.extend(silent.map(|(&channel, way)| way.with_channel(channel)).collect_vec());
        let (name, likeliest) =
            (|entry: usize| Some(&build.function.as_ref()?.entries.get(entry)?.name), self.likeliest_function());
        let pool = Arc::new(Pool::new(build.program.clone()));
        let candidate = |(place, (&zero, convention)): (usize, (&Option<Zero>, Convention))| {
            let is_other_function = name(convention.entry).is_some_and(|name| Some(name) != likeliest);
            let id = ReadingId { build: number, place, zero, convention, is_other_function, ..ReadingId::default() };
            let caller = self.runnable(id, build.clone());
            let is_run_as_built = Arc::ptr_eq(&caller.build.program, &build.program);
            let pool = if is_run_as_built { pool.clone() } else { Arc::new(Pool::new(caller.build.program.clone())) };
            let readings = self.places(&caller, example);
            (!readings.is_empty()).then_some(Candidate { readings, pool })
        };
        Ok(Some(iproduct!(&self.zeros, conventions).enumerate().filter_map(candidate).collect()))
    }

    fn likeliest_function(&self) -> Option<&String> {
        self.built.iter().find_map(|build| Some(&build.function.as_ref()?.entries.first()?.name))
    }

    /// A few conventions need the build run in a way of their own.
    fn runnable(&self, id: ReadingId, mut build: Build) -> Runnable {
        let Terms { comparison, limits, .. } = &self.terms;
        match id.convention.channel {
            Channel::Status => build.program = Arc::new(Unhurried(build.program)),
            Channel::Stderr => build.program = Arc::new(OnStderr(build.program)),
            _ => {}
        }
        if id.convention.listing == Listing::Endless {
            build.program = Arc::new(Endless::new(build.program, comparison.clone(), limits.time));
        }
        Runnable { id, build, terms: self.terms.clone(), ends_badly: Arc::default() }
    }

    fn conventions(&self, build: &Build) -> Vec<Convention> {
        let mut calls = match &build.function {
            Some(function) => self.offer.calls(&function.entries, build.habits, self.terms.comparison.expects_lists()),
            None if self.terms.comparison.is_typed => return self.offer.runs(build.habits, self.terms.tendencies),
            None => return self.text_runs(build),
        };
        if build.habits.calls_once && self.pin.is_none() {
            calls.retain(|way| !way.style.is_curried());
        }
        if build.habits.ends_text {
            calls.retain(|way| self.terms.ending.is_none_or(|set| [set, Ending::Neither].contains(&way.ending())));
            calls.sort_by_key(Convention::ending);
        }
        // If it can take the arguments in no way, the plain call at least shows why.
        if calls.iter().all(|way| way.adds_a_size() || way.style == Style::WithRoom) {
            calls.insert(0, Convention::plain_call());
        }
        calls
    }

    fn text_runs(&self, build: &Build) -> Vec<Convention> {
        let others = runs_on_text(self.has_input, build.habits, self.terms.tendencies);
        chain!([Convention::default()], others.into_iter().filter(|_| !self.is_built_in)).collect()
    }

    /// Any text of one mark is a number in unary, and so would be truthy.
    fn numerals(&self, build: &Build) -> Option<Numerals> {
        let is_by_truth = self.terms.comparison.is_by_truth();
        build.habits.numerals.filter(|&numerals| !self.is_built_in && (numerals != Numerals::Unary || !is_by_truth))
    }

    /// The caller, with each place in which its result may be.
    fn places(&self, caller: &Runnable, example: Option<&Input>) -> Vec<Runnable> {
        let comparison = &self.terms.comparison;
        let mut channels = vec![Channel::Printed];
        channels.extend(self.numerals(&caller.build).map(Channel::Numbers));
        if caller.is_function() {
            let given = example.and_then(|input| caller.values(input)).filter(|_| !comparison.is_by_truth());
            channels.insert(0, Channel::Returned);
            channels.extend((0..given.map_or(0, |given| given.len().min(MOST_PLACES))).map(Channel::Argument));
        }
        if caller.id.convention.channel.is_for_silent_programs() {
            channels = vec![caller.id.convention.channel];
        } else if caller.id.convention.style == Style::WithRoom {
            // If it could return its result, that list would be a variable that it gets for free.
            channels = Vec::from_iter(channels.pop().filter(|last| matches!(last, Channel::Argument(_))));
        } else if comparison.is_yes_or_no() {
            channels.extend([Channel::Success, Channel::Error]);
        }
        let is_named = |reading: &Runnable| self.pin.as_ref().is_none_or(|pin| reading.is_named(pin));
        let readings = channels.into_iter().map(|channel| caller.with_channel(channel));
        readings.filter(|reading| is_named(reading) && (self.allows)(&reading.id.convention)).collect()
    }

    /// Why there is no reading at all. A `signature` that names none is not the solution's fault.
    pub(super) fn refusal(&self) -> Ruling {
        let Some(pin) = self.pin.as_ref().filter(|_| !self.built.is_empty()) else {
            let none = match self.built[..] {
                [] => "it compiles with none of the types that caddie tried; name its types with --signature",
                _ => "it does not take the arguments that the cases have",
            };
            let refusal = self.builds.refusal().unwrap_or_else(|| Refusal::outright(None, none.to_owned()));
            return Judgement::refused(refusal).into();
        };
        let named = |build: &Build| {
            let entry = |way: &Convention| build.function.as_ref().map(|function| &function.entries[way.entry]);
            let ways = self.conventions(build).into_iter().filter(|way| *way != Convention::default());
            ways.take(6).map(|way| format!("`{}`", way.signature(entry(&way)))).collect_vec()
        };
        let listed = match &*self.built.iter().flat_map(named).unique().join(", ") {
            "" => "it is a whole program, which needs none".to_owned(),
            listed => format!("it could be {listed}, and a call may end with `->printed` or `->a`"),
        };
        let why = format!("`signature`: `{pin}` is no way to call it on this hole; {listed}");
        Ruling::Withheld(NoVerdict::Because(why))
    }
}
