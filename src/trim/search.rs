//! Finds which of the proposed edits hold, with as few builds as it can.
//!
//! All the edits of one rewrite are tried at once, and split up only if they fail. A batch that
//! type-checks mostly passes too, so the next is drafted on top of it, and a row of such drafts is
//! run side by side.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

use super::rewrite;
use super::rewrite::{Code, Edit, Rewrite, Stage};
use crate::judge::parallel;

/// The most edits in one batch, so that a huge source gains something before time is up.
const BATCH: usize = 200;
/// A failed batch of up to this many edits is tried one by one, as halves would fail again.
const FEW: usize = 6;

/// What the search needs of a judge.
pub(crate) trait Referee: Sync {
    fn type_checks(&self, source: &str) -> Result<bool>;
    /// Whether the source builds, and passes the cases and a quick hunt.
    fn passes(&self, source: &str) -> Result<bool>;
    /// Whether time is up or the user has interrupted.
    fn stopped(&self) -> bool;
    /// Hears of each step as it is taken.
    fn kept(&self, step: &Step);
}

/// A source that passed, and how it came from the one before.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) rewrite: &'static str,
    pub(crate) saved: usize,
    pub(crate) source: String,
}

/// The steps from `source` to the shortest rewrite found, each shorter than the last.
pub(crate) fn shorten(source: &str, edition: u16, jobs: usize, referee: &dyn Referee) -> Result<Vec<Step>> {
    let mut search = Search {
        referee,
        edition,
        jobs: jobs.max(1),
        table: rewrite::table(),
        refused: HashSet::new(),
        best: source.to_owned(),
        steps: Vec::new(),
    };
    let compact = rewrite::compact(source, edition).context("the source does not read as Rust")?;
    if compact.len() < source.len() {
        // Every later candidate is compact too, so none would fare better.
        if search.ask(Test::Run, std::slice::from_ref(&compact), source.len())? != [true] {
            return Ok(Vec::new());
        }
        search.keep("whitespace and comments", compact);
    }
    while !referee.stopped() && search.advance()? {}
    Ok(search.steps)
}

#[derive(Clone, Copy)]
enum Test {
    TypeCheck,
    Run,
}

/// Edits of one rewrite that type-check together.
struct Draft {
    rewrite: &'static str,
    code: Code,
    edits: Vec<Edit>,
}

struct Search<'a> {
    referee: &'a dyn Referee,
    edition: u16,
    jobs: usize,
    table: Vec<Rewrite>,
    /// The fingerprints of edits that failed on their own.
    refused: HashSet<u64>,
    best: String,
    steps: Vec<Step>,
}

impl Search<'_> {
    /// Runs one row of drafts. False if there was nothing left to try.
    fn advance(&mut self) -> Result<bool> {
        let (mut drafts, mut sources) = (Vec::new(), Vec::new());
        while drafts.len() < self.jobs {
            let source = sources.last().unwrap_or(&self.best);
            let Some(code) = Code::read(source, self.edition) else {
                break;
            };
            let Some((rewrite, edits)) = self.propose(&code) else {
                break;
            };
            let (name, stage) = (rewrite.name, rewrite.stage);
            let edits = self.sift(Test::TypeCheck, &code, vec![edits])?;
            if !edits.is_empty() {
                sources.push(code.with(&edits));
                drafts.push(Draft { rewrite: name, code, edits });
                // A guess is too likely to fail to build on.
                if stage == Stage::Guess {
                    break;
                }
            }
        }
        let verdicts = self.ask(Test::Run, &sources, self.best.len())?;
        for ((draft, source), &passed) in drafts.into_iter().zip(sources).zip(&verdicts) {
            if !passed {
                let parts = self.split(&draft.code, draft.edits);
                let edits = self.sift(Test::Run, &draft.code, parts)?;
                if !edits.is_empty() {
                    self.keep(draft.rewrite, draft.code.with(&edits));
                }
                break;
            }
            self.keep(draft.rewrite, source);
        }
        Ok(!verdicts.is_empty())
    }

    /// The untried edits of the rewrite that promises most, within the earliest stage that has any.
    fn propose(&self, code: &Code) -> Option<(&Rewrite, Vec<Edit>)> {
        let batch = |rewrite: &Rewrite| {
            let places = (0..code.len()).take_while(|_| !self.referee.stopped());
            let edits = places.flat_map(|at| rewrite.edits(code, at));
            let untried = edits.filter(|edit| !self.refused.contains(&edit.fingerprint(code)));
            let mut edits: Vec<_> = untried.take(BATCH).collect();
            edits.sort_by_cached_key(|edit| Reverse(edit.saving(code)));
            code.compatible(edits)
        };
        [Stage::First, Stage::Safe, Stage::Guess, Stage::Last].into_iter().find_map(|stage| {
            let rewrites = self.table.iter().filter(|rewrite| rewrite.stage == stage);
            let batches = rewrites.map(|rewrite| (rewrite, batch(rewrite)));
            let batches = batches.filter(|(_, edits)| !edits.is_empty());
            batches.max_by_key(|(_, edits)| edits.iter().map(|edit| edit.saving(code)).sum::<usize>())
        })
    }

    /// As many of the edits as pass a test together.
    fn sift(&mut self, test: Test, code: &Code, mut batches: Vec<Vec<Edit>>) -> Result<Vec<Edit>> {
        let mut good = Vec::new();
        while !batches.is_empty() && !self.referee.stopped() {
            let verdicts = self.try_each(test, code, &batches)?;
            for (batch, passed) in std::mem::take(&mut batches).into_iter().zip(verdicts) {
                match passed {
                    true => good.push(batch),
                    false => batches.extend(self.split(code, batch)),
                }
            }
        }
        if good.len() < 2 || self.try_each(test, code, &[good.concat()])? == [true] {
            return Ok(good.concat());
        }
        // Some exclude others, as when either of two types can go but not both.
        let mut edits = good.remove(0);
        for batch in good.into_iter().take_while(|_| !self.referee.stopped()) {
            let more = [edits.clone(), batch].concat();
            if self.try_each(test, code, std::slice::from_ref(&more))? == [true] {
                edits = more;
            }
        }
        Ok(edits)
    }

    /// The parts of a batch that failed. A single edit has none, and is refused.
    fn split(&mut self, code: &Code, batch: Vec<Edit>) -> Vec<Vec<Edit>> {
        if let [edit] = &batch[..] {
            self.refused.insert(edit.fingerprint(code));
            return Vec::new();
        }
        let size = if batch.len() <= FEW { 1 } else { batch.len().div_ceil(3) };
        batch.chunks(size).map(<[Edit]>::to_vec).collect()
    }

    fn try_each(&self, test: Test, code: &Code, batches: &[Vec<Edit>]) -> Result<Vec<bool>> {
        let sources: Vec<_> = batches.iter().map(|edits| code.with(edits)).collect();
        self.ask(test, &sources, code.with(&[]).len().min(self.best.len()))
    }

    /// Tests sources side by side. One of `limit` bytes or more fails, as do all once time is up.
    fn ask(&self, test: Test, sources: &[String], limit: usize) -> Result<Vec<bool>> {
        let referee = self.referee;
        let passed: Vec<AtomicBool> = sources.iter().map(|_| AtomicBool::new(false)).collect();
        parallel::for_each(self.jobs, sources.len(), |index| {
            let source = &sources[index];
            let verdict = match test {
                _ if referee.stopped() || source.len() >= limit => Ok(false),
                Test::TypeCheck => referee.type_checks(source),
                Test::Run => referee.passes(source),
            };
            match verdict {
                Ok(verdict) => passed[index].store(verdict, Ordering::Relaxed),
                // Ctrl-C ends the run in hand with an error, which must not lose the steps so far.
                Err(error) if !referee.stopped() => return Err(error),
                Err(_) => {}
            }
            Ok(())
        })?;
        Ok(passed.into_iter().map(AtomicBool::into_inner).collect())
    }

    fn keep(&mut self, rewrite: &'static str, source: String) {
        let saved = self.best.len() - source.len();
        self.best.clone_from(&source);
        let step = Step { rewrite, saved, source };
        self.referee.kept(&step);
        self.steps.push(step);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Passes whatever still holds `needed`, and stops after so many steps.
    struct Fake {
        needed: &'static str,
        steps_left: Mutex<usize>,
    }

    impl Referee for Fake {
        fn type_checks(&self, _: &str) -> Result<bool> {
            Ok(true)
        }

        fn passes(&self, source: &str) -> Result<bool> {
            Ok(source.contains(self.needed))
        }

        fn stopped(&self) -> bool {
            *self.steps_left.lock().unwrap() == 0
        }

        fn kept(&self, _: &Step) {
            *self.steps_left.lock().unwrap() -= 1;
        }
    }

    const SOURCE: &str = "|text| [text == 0, text != 0, 0..=8] // note";

    fn steps(needed: &'static str, steps: usize) -> Vec<(usize, String)> {
        let steps_left = Mutex::new(steps);
        let steps = shorten(SOURCE, 2024, 2, &Fake { needed, steps_left }).unwrap();
        steps.into_iter().map(|step| (step.saved, step.source)).collect()
    }

    #[test]
    fn a_refused_edit_does_not_hold_back_its_batch() {
        let expected = [
            (15, "|text|[text==0,text!=0,0..=8]"),
            (9, "|t|[t==0,t!=0,0..=8]"),
            (1, "|t|[t==0,t!=0,0..9]"),
            (1, "|t|[t==0,t>0,0..9]"),
        ];
        assert_eq!(steps("==", 9), expected.map(|(saved, text)| (saved, text.into())));
    }

    #[test]
    fn stopping_keeps_the_best_so_far() {
        assert_eq!(steps("", 1).len(), 1);
        assert_eq!(steps("// note", 9), []);
    }
}
