//! The stages of the search for extremes, each made on first need and kept in the cache.
//!
//! The first never asks the reference, which may be slow, and is the same for every seed. The later
//! ones ask it, and come so late in a hunt that it has answered about as much already.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::matchup::Matchup;
use super::search::{ExtremeSearch, Oracle, SearchBudget};
use crate::input::grid::{Grid, Size};
use crate::input::value::Value;
use crate::input::{Input, InputContent};
use crate::judge::oracle::Solved;
use crate::lang::build::cache::{CacheKey, Made};
use crate::sandbox::interrupt;

const EFFORTS: [SearchBudget; 3] = [
    SearchBudget { bytes: 2500 << 10, overhead: 400 },
    SearchBudget { bytes: 400 << 10, overhead: 600 },
    SearchBudget { bytes: 4 << 20, overhead: 400 },
];
/// A reference that takes longer over one input is too slow to search with.
const PATIENCE: Duration = Duration::from_secs(2);

/// Names something that is kept for this hole.
fn key(matchup: &Matchup<'_>, what: impl AsRef<[u8]>) -> CacheKey {
    // Another build of caddie may search otherwise, and a warm cache must not change a hunt.
    let build = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    let terms = format!("{:?}", (build, matchup.largest_result));
    let key = CacheKey::new("extremes").with(terms).with(matchup.identity).with(what);
    // A guess at the legal inputs rests on the cases.
    matchup.cases.iter().filter(|_| matchup.is_guess).fold(key, |key, case| key.with(&case.input.text))
}

/// The reference's answers to a domain's questions about the hole, unless it fails on one.
pub(super) fn probe(matchup: &Matchup<'_>, inputs: &[Input]) -> Result<Option<Vec<Vec<u8>>>> {
    let key = inputs.iter().fold(key(matchup, "probe"), |key, input| key.with(&input.text));
    let stored = matchup.memo.get_or(key, || {
        let solved = matchup.attempts(inputs, PATIENCE)?;
        let text = |solved: &Solved| solved.expected().map(|answer| answer.text().to_vec());
        let texts = serde_json::to_vec(&solved.iter().map(text).collect::<Option<Vec<_>>>())?;
        Ok(if matches!(solved.last(), Some(Solved::Slow)) { Made::Passing(texts) } else { Made::Lasting(texts) })
    })?;
    Ok(serde_json::from_slice(&stored)?)
}

pub(super) struct Extremes<'a> {
    matchup: &'a Matchup<'a>,
    seed: u64,
    jobs: usize,
    /// How long a later stage may take.
    time: Option<Duration>,
    /// Most telling first. There are none if the domain has no measures.
    pub(super) first: Vec<Input>,
    later: [OnceLock<Option<Vec<Input>>>; EFFORTS.len() - 1],
}

impl<'a> Extremes<'a> {
    pub(super) fn new(matchup: &'a Matchup<'a>, seed: u64, time: Option<Duration>, jobs: usize) -> Result<Self> {
        let mut extremes = Extremes { matchup, seed, jobs, time, first: Vec::new(), later: Default::default() };
        if model(matchup).is_some_and(|model| !matchup.domain.measure(&model, None).is_empty()) {
            extremes.first = extremes.search(0, 0, &[], None)?.unwrap_or_default();
        }
        Ok(extremes)
    }

    /// What a stage from 1 up adds to the one before, most telling first. None if it was given up.
    pub(super) fn added_by(&self, stage: usize) -> Result<Option<Vec<&Input>>> {
        let (Some(before), Some(after)) = (self.stage(stage - 1)?, self.stage(stage)?) else { return Ok(None) };
        Ok(Some(after.iter().filter(|input| before.iter().all(|old| old.text != input.text)).collect()))
    }

    fn stage(&self, stage: usize) -> Result<Option<&[Input]>> {
        let Some(earlier) = stage.checked_sub(1) else { return Ok(Some(&self.first)) };
        let Some(before) = self.stage(earlier)? else { return Ok(None) };
        let mut trouble = Ok(());
        let found = self.later[earlier].get_or_init(|| {
            let until = self.time.map(|time| Instant::now() + time);
            let found = self.search(stage, self.seed, before, Some(&|inputs| self.ask(inputs, until)));
            found.map_err(|error| trouble = Err(error)).ok().flatten()
        });
        trouble.map(|()| found.as_deref())
    }

    fn search(&self, stage: usize, seed: u64, earlier: &[Input], oracle: Oracle<'_>) -> Result<Option<Vec<Input>>> {
        let seed = seed.wrapping_add(stage as u64);
        let search =
            ExtremeSearch { domain: self.matchup.domain, oracle, seed, effort: EFFORTS[stage], jobs: self.jobs };
        let stored = self.matchup.memo.get_or(key(self.matchup, format!("{stage} {seed}")), || {
            let Some(found) = search.run(earlier)? else { return Ok(Made::Passing(b"null".to_vec())) };
            let texts: Vec<_> =
                found.into_iter().map(|input| String::from_utf8(input.text)).collect::<Result<_, _>>()?;
            Ok(Made::Lasting(serde_json::to_vec(&texts)?))
        })?;
        let (texts, model): (Option<Vec<String>>, _) = (serde_json::from_slice(&stored)?, model(self.matchup));
        Ok(texts.map(|texts| texts.into_iter().filter_map(|text| read_like(model.as_ref()?, text)).collect()))
    }

    /// An input that the reference fails on is left out here. It is for the hunt to complain of one.
    fn ask(&self, inputs: &[Input], until: Option<Instant>) -> Result<Option<Vec<Solved>>> {
        let mut answers = Vec::with_capacity(inputs.len());
        for few in inputs.chunks(8) {
            interrupt::check()?;
            let left = until.map_or(PATIENCE, |until| until.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return Ok(None);
            }
            let solved = self.matchup.attempts(few, left.min(PATIENCE))?;
            if solved.iter().any(|solved| matches!(solved, Solved::Slow)) {
                return Ok(None);
            }
            answers.extend(solved);
        }
        Ok(Some(answers))
    }
}

/// An input in the domain's form. Where boards are only a guess, the cases are mere text.
fn model(matchup: &Matchup<'_>) -> Option<Input> {
    matchup.domain.search_start(0).or_else(|| Some(matchup.cases.first()?.input.clone()))
}

/// The input with this text, in the form of the model.
fn read_like(model: &Input, text: String) -> Option<Input> {
    match model.form {
        InputContent::Text => Some(Input::text(text.into_bytes())),
        InputContent::Board(_) => {
            let stride = text.find('\n')? + 1;
            let size = Size { rows: text.len() / stride, columns: stride - 1 };
            Some(Input::board(Grid::from_fn(size, |at| text.as_bytes()[at.row * stride + at.column])))
        }
        InputContent::Values(_) => match Value::parse(&format!("[{text}]")) {
            Ok(Value::List(values)) => Some(Input::values(values)),
            _ => None,
        },
    }
}
