//! A solution's possible readings: each way that it builds, with each spelling of zero.

use anyhow::Result;
use parking_lot::Mutex;

use super::runnable::Runnable;
use crate::course::Hole;
use crate::course::settings::Compare;
use crate::input::grid::rules::{Rules, Zero};
use crate::lang::{Build, Builds, Demands, Languages, Refusal, Solution};
use crate::sandbox::Limits;

pub(super) struct Readings {
    pub(super) limits: Limits,
    compare: Compare,
    zeros: Vec<Option<Zero>>,
    final_newline: Option<bool>,
    /// Each is built on first need.
    builds: Mutex<(Box<dyn Builds>, Vec<Build>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct ReadingId {
    pub(super) number: usize,
    /// Whether it falls back to wrapping arithmetic.
    pub(super) wraps: bool,
}

impl ReadingId {
    pub(super) fn nth(number: usize) -> ReadingId {
        ReadingId { number, wraps: false }
    }
}

impl Readings {
    pub(super) fn new(builds: Box<dyn Builds>, limits: Limits) -> Readings {
        let builds = Mutex::new((builds, Vec::new()));
        Readings { limits, compare: Compare::Exact, zeros: vec![None], final_newline: None, builds }
    }

    pub(super) fn of(solution: &Solution, hole: &Hole, languages: &Languages) -> Readings {
        let (rules, settings) = (hole.rules.as_ref(), &solution.settings);
        let zeros = match settings.zero {
            _ if !rules.is_some_and(|rules| rules.has_zero) => vec![None],
            Some(given) => vec![Some(given)],
            None => Zero::ALL.map(Some).to_vec(),
        };
        let is_number = |output: &[u8]| str::from_utf8(output).is_ok_and(|text| text.trim().parse::<f64>().is_ok());
        let demands = Demands {
            size: rules.and_then(Rules::only_size),
            number: hole.cases.iter().all(|case| is_number(&case.answer)),
        };
        let plain = Readings::new(languages.builds(solution, demands), languages.limits());
        Readings { compare: hole.compare, zeros, final_newline: settings.final_newline, ..plain }
    }

    pub(super) fn is_single(&self) -> bool {
        self.zeros.len() == 1 && self.builds.lock().0.is_single()
    }

    pub(super) fn advice(&self) -> Option<&'static str> {
        self.builds.lock().0.advice()
    }

    /// Why there is no reading at all.
    pub(super) fn refusal(&self) -> Refusal {
        let none = || Refusal::outright(None, "it fits none of the listed signatures".to_owned());
        self.builds.lock().0.refusal().unwrap_or_else(none)
    }

    pub(super) fn get(&self, id: ReadingId) -> Result<Option<Runnable>> {
        let (number, zero) = (id.number / self.zeros.len(), self.zeros[id.number % self.zeros.len()]);
        let (builds, built) = &mut *self.builds.lock();
        while built.len() <= number {
            let Some(next) = builds.next()? else { return Ok(None) };
            built.push(next);
        }
        let build = if id.wraps { builds.wrapping(number)? } else { Some(built[number].clone()) };
        Ok(build.map(|Build { program, mut reading }| {
            (reading.pinned.zero, reading.pinned.final_newline) = (zero, self.final_newline);
            Runnable { program, reading, compare: self.compare, limits: self.limits }
        }))
    }
}
