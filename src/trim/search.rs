//! Finds which of the proposed edits hold, with as few builds as it can.
//!
//! All the edits of one rewrite are tried at once, and split up only if they fail. A batch that
//! type-checks mostly passes too, so the next is drafted on top of it, and a row of such drafts is
//! run side by side.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Context, Result};

use super::referee::{Base, Referee, Refusals, Shave};
use super::rewrite::{self, Basis, Edit, Rewrite, Stage, Tokens};
use crate::parallel;

/// The most edits in one batch, so that a huge source gains something before time is up.
const BATCH: usize = 200;
/// A failed batch of up to this many edits is tried one by one, as halves would fail again.
const FEW: usize = 6;

/// The steps from `source` to the shortest rewrite found, each shorter than the last.
pub(crate) fn shorten(
    source: &str,
    edition: u16,
    jobs: usize,
    referee: &dyn Referee,
) -> Result<(Vec<Shave>, Refusals)> {
    let mut table = rewrite::table();
    table.extend(rewrite::formulas(referee));
    table.retain(|rewrite| referee.has_strong_hunt() || !rewrite.basis.needs_a_hunt());
    let (refused, refusals, steps) = Default::default();
    let mut search =
        Trimmer { referee, edition, jobs: jobs.max(1), table, refused, refusals, best: source.to_owned(), steps };
    let compact = rewrite::compact(source, edition).context("the source does not read as Rust")?;
    // It has the same tokens, so it needs no trial before the last, however slow it is.
    if compact.len() < source.len() {
        search.keep("whitespace and comments", compact);
    }
    match search.run() {
        // Ctrl-C ends the run in hand with an error, which must not lose the steps so far.
        Err(error) if !referee.stopped() => Err(error),
        _ => Ok((search.steps, search.refusals)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Compile,
    Run,
}

#[derive(Clone, Copy, PartialEq)]
enum EditResult {
    Holds,
    DoesNotCompile,
    ChangesTypes,
    Fails,
    /// It is no shorter, or time is up.
    Untried,
}

struct Trimmer<'a> {
    referee: &'a dyn Referee,
    edition: u16,
    jobs: usize,
    table: Vec<Rewrite<'a>>,
    /// The fingerprints of edits that failed on their own.
    refused: HashSet<u64>,
    refusals: Refusals,
    best: String,
    steps: Vec<Shave>,
}

impl Trimmer<'_> {
    fn run(&mut self) -> Result<()> {
        while !self.referee.stopped() && self.advance()? {}
        for (name, older) in rewrite::OLDER {
            let source = Tokens::read(&self.best, self.edition).and_then(|code| older(&code));
            if let Some(source) = source.filter(|source| source.len() < self.best.len() && !self.referee.stopped())
                && self.referee.passes(&source, Basis::Meaning)?
            {
                self.keep(name, source);
            }
        }
        Ok(())
    }

    /// Runs one row of drafts. False if there was nothing left to try.
    fn advance(&mut self) -> Result<bool> {
        let mut drafts: Vec<(Base, Vec<Edit>)> = Vec::new();
        while drafts.len() < self.jobs {
            let source = drafts.last().map_or(self.best.clone(), |(base, edits)| base.code.with(edits));
            let Some(code) = Tokens::read(&source, self.edition) else { break };
            let Some((&Rewrite { name, stage, basis, .. }, edits)) = self.propose(&code) else { break };
            let Some(arithmetic) = self.referee.arithmetic(&source)? else { break };
            let base = Base { rewrite: name, code, arithmetic, basis };
            let edits = self.sift(Test::Compile, &base, vec![edits])?;
            if !edits.is_empty() {
                drafts.push((base, edits));
                // A guess is too likely to fail to build on.
                if matches!(stage, Stage::Guess | Stage::Costly) {
                    break;
                }
            }
        }
        let row: Vec<_> = drafts.iter().map(|(base, edits)| (base, &edits[..])).collect();
        let outcomes = self.ask(Test::Run, &row)?;
        for ((base, edits), &outcome) in drafts.into_iter().zip(&outcomes) {
            if outcome != EditResult::Holds {
                let parts = self.split(&base.code, edits, outcome);
                let edits = self.sift(Test::Run, &base, parts)?;
                if !edits.is_empty() {
                    self.keep(base.rewrite, base.code.with(&edits));
                }
                break;
            }
            self.keep(base.rewrite, base.code.with(&edits));
        }
        Ok(!outcomes.is_empty())
    }

    /// The untried edits of the rewrite that promises most, within the earliest stage that has any.
    fn propose(&self, code: &Tokens) -> Option<(&Rewrite<'_>, Vec<Edit>)> {
        let batch = |rewrite: &Rewrite<'_>| {
            let places = (0..code.len()).take_while(|_| !self.referee.stopped());
            let edits = places.flat_map(|at| rewrite.edits(code, at));
            let untried = edits.filter(|edit| !self.refused.contains(&edit.fingerprint(code)));
            let mut edits: Vec<_> = untried.take(BATCH).collect();
            edits.sort_by_cached_key(|edit| Reverse(edit.saving(code)));
            code.compatible(edits)
        };
        [Stage::First, Stage::Safe, Stage::Guess, Stage::Costly, Stage::Last].into_iter().find_map(|stage| {
            let rewrites = self.table.iter().filter(|rewrite| rewrite.stage == stage);
            let batches = rewrites.map(|rewrite| (rewrite, batch(rewrite)));
            let batches = batches.filter(|(_, edits)| !edits.is_empty());
            batches.max_by_key(|(_, edits)| edits.iter().map(|edit| edit.saving(code)).sum::<usize>())
        })
    }

    /// As many of the edits as pass a test together.
    fn sift(&mut self, test: Test, base: &Base, mut batches: Vec<Vec<Edit>>) -> Result<Vec<Edit>> {
        let mut good = Vec::new();
        while !batches.is_empty() && !self.referee.stopped() {
            let outcomes = self.ask(test, &batches.iter().map(|edits| (base, &edits[..])).collect::<Vec<_>>())?;
            for (batch, outcome) in std::mem::take(&mut batches).into_iter().zip(outcomes) {
                match outcome {
                    EditResult::Holds => good.push(batch),
                    _ => batches.extend(self.split(&base.code, batch, outcome)),
                }
            }
        }
        let holds = |edits: &[Edit]| Ok::<_, anyhow::Error>(self.ask(test, &[(base, edits)])? == [EditResult::Holds]);
        if good.len() < 2 || holds(&good.concat())? {
            return Ok(good.concat());
        }
        // Some exclude others, as when either of two types can go but not both.
        let mut edits = good.remove(0);
        for batch in good {
            let more = [edits.clone(), batch].concat();
            if holds(&more)? {
                edits = more;
            }
        }
        Ok(edits)
    }

    /// The parts of a batch that failed. A single edit has none, and is refused.
    fn split(&mut self, code: &Tokens, batch: Vec<Edit>, outcome: EditResult) -> Vec<Vec<Edit>> {
        if let [edit] = &batch[..] {
            self.refused.insert(edit.fingerprint(code));
            self.refusals.do_not_compile += usize::from(outcome == EditResult::DoesNotCompile);
            self.refusals.change_types += usize::from(outcome == EditResult::ChangesTypes);
            self.refusals.fail += usize::from(outcome == EditResult::Fails);
            return Vec::new();
        }
        let size = if batch.len() <= FEW { 1 } else { batch.len().div_ceil(3) };
        batch.chunks(size).map(<[Edit]>::to_vec).collect()
    }

    /// Tests edited sources side by side.
    fn ask(&self, test: Test, row: &[(&Base, &[Edit])]) -> Result<Vec<EditResult>> {
        let referee = self.referee;
        let outcomes = parallel::map(self.jobs, row.len(), |at| {
            let (base, edits) = row[at];
            let source = base.code.with(edits);
            if referee.stopped() || source.len() >= base.code.with(&[]).len() {
                return Ok(EditResult::Untried);
            }
            Ok(match referee.arithmetic(&source)? {
                None => EditResult::DoesNotCompile,
                Some(arithmetic) if !base.allows(edits, &arithmetic) => EditResult::ChangesTypes,
                Some(_) if test == Test::Run && !referee.passes(&source, base.basis)? => EditResult::Fails,
                Some(_) => EditResult::Holds,
            })
        });
        outcomes.into_iter().collect()
    }

    fn keep(&mut self, rewrite: &'static str, source: String) {
        let saved = self.best.len() - source.len();
        self.best.clone_from(&source);
        let step = Shave { rewrite, saved, source };
        self.referee.kept(&step);
        self.steps.push(step);
    }
}

#[cfg(test)]
mod tests {
    use parking_lot::Mutex;

    use super::*;
    use crate::lang::rust::Arithmetic;

    /// Passes whatever still holds `needed`, and stops after so many steps.
    struct Fake {
        needed: &'static str,
        steps_left: Mutex<usize>,
    }

    impl Referee for Fake {
        fn arithmetic(&self, _: &str) -> Result<Option<Arithmetic>> {
            Ok(Some(Arithmetic::default()))
        }

        fn has_strong_hunt(&self) -> bool {
            true
        }

        fn passes(&self, source: &str, _: Basis) -> Result<bool> {
            Ok(source.contains(self.needed))
        }

        fn stopped(&self) -> bool {
            *self.steps_left.lock() == 0
        }

        fn kept(&self, _: &Shave) {
            *self.steps_left.lock() -= 1;
        }
    }

    const SOURCE: &str = "|text| [text == 0, text != 0, 0..=8] // note";

    fn steps(needed: &'static str, steps: usize) -> Vec<(usize, String)> {
        let steps_left = Mutex::new(steps);
        let (steps, _) = shorten(SOURCE, 2024, 2, &Fake { needed, steps_left }).unwrap();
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
    }
}
