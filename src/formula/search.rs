//! The order of work: each length in turn, with larger literals and the shapes alongside.

use std::collections::HashSet;
use std::iter::repeat;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use itertools::{Itertools, iproduct};

use super::bank::{Bank, LONGEST_NAME, Stock};
use super::descent::Quest;
use super::expression::Expression;
use super::language::Dialect;
use super::shapes::ShapeMaker;
use super::table::{GoalTable, Sense};
use super::{BestFormula, EarlyEnd, Formula, FormulaReferee, GoalFreedom, LIMIT, ResultType, Review, Task, Types};

/// Larger literals, and how many bytes their search lags behind, which keeps it the smaller part of the work.
const WIDER: [(u64, usize); 2] = [(99, 3), (999, 4)];
/// The same for the types after the first, until that has found its shortest.
const TYPE_LAG: usize = 2;
/// Up to this length every search is quick, so none lags.
const QUICK_LENGTH: usize = 8;
/// The bank is so much shorter than the formulas that it serves.
const BANK_LAG: usize = 5;
/// It gets one more level if the last length took so much work for each entry that it has.
const LEVEL_WORK: u64 = 500;
/// The longest expression that picks from a packed table.
const LONGEST_KEY: usize = 7;
/// The same in the types after the first, and at the start of a chain.
const SHORT_KEY: usize = 5;
/// With more bytes than this a chain has no constant left to try.
const LONGEST_CHAIN: usize = 32;

/// A search of one type with some literals, and the length that it has exhausted.
struct Lane<'a> {
    dialect: &'a Dialect,
    /// None for the task's own.
    literals: Option<Vec<u64>>,
    lag: usize,
    done: usize,
    last_work: u64,
}

/// A formula that meets the sample, and the places of some other rows that it fails.
type Searched = Result<Option<(Formula, Vec<usize>)>, EarlyEnd>;

struct Search<'a, R: FormulaReferee> {
    task: &'a Task<'a>,
    referee: &'a R,
    dialects: &'a [Dialect],
    literals: &'a [u64],
    senses: &'a [Sense],
    table: GoalTable,
    spend: &'a (dyn Fn(u64) -> Result<(), EarlyEnd> + Sync),
    work: &'a AtomicU64,
    rejected: HashSet<Formula>,
    outcome: BestFormula<R::Proof>,
}

pub(crate) fn search<R: FormulaReferee>(task: &Task<'_>, referee: &R) -> BestFormula<R::Proof> {
    let integers = task.language.integers.iter().filter(|integer| task.integer.is_none_or(|name| integer.name == name));
    let dialects = &integers.map(|integer| Dialect::new(task.language, integer, task.operators)).collect_vec();
    let literals = &task.literals.map_or_else(|| (0..=super::USUAL_LITERALS).collect_vec(), <[_]>::to_vec);
    let is_decision = task.sides == GoalFreedom::Free && task.rows.iter().map(|row| &row.goal).unique().count() == 2;
    let senses = if is_decision { &[Sense::Plain, Sense::Opposite, Sense::TwoValues][..] } else { &[Sense::Plain] };
    let work = &AtomicU64::new(0);
    let spend =
        &|more| if referee.allows(work.fetch_add(more, Relaxed) + more) { Ok(()) } else { Err(EarlyEnd::Stopped) };
    let (table, outcome) = (GoalTable::new(task.rows), BestFormula { best: None, exhausted: 0, halt: None });
    let mut search =
        Search { task, referee, dialects, literals, senses, table, spend, work, rejected: HashSet::new(), outcome };
    search.outcome.halt = search.run().err().filter(|halt| matches!(halt, EarlyEnd::Trouble(_)) || !search.is_over());
    search.outcome
}

impl<'a, R: FormulaReferee> Search<'a, R> {
    fn run(&mut self) -> Result<(), EarlyEnd> {
        let is_free = self.task.literals.is_none();
        let searched = self.dialects().filter(|dialect| !dialect.integer.only_packs || self.dialects.len() == 1);
        let lane = |dialect, literals, lag| Lane { dialect, literals, lag, done: 0, last_work: 0 };
        let mut lanes = searched.map(|dialect| lane(dialect, None, TYPE_LAG)).collect_vec();
        let Some(first) = lanes.first_mut() else { return Ok(()) };
        first.lag = 0;
        let wider = WIDER.map(|(most, lag)| lane(first.dialect, Some(self.wider_literals(most)), lag));
        lanes.extend(wider.into_iter().filter(|_| is_free));
        let mut chain_length = QUICK_LENGTH;
        while !self.is_over() {
            let length = lanes[0].done + 1;
            let is_leading = self.is_open(length);
            let told = if is_leading { (length, Types::First) } else { (self.outcome.exhausted + 1, Types::Others) };
            self.referee.starts(told.0, told.1);
            // Keys grow by a byte at every other length.
            if is_free && is_leading && (length <= QUICK_LENGTH || length % 2 == 1) {
                self.settle(|search| search.work_out(length))?;
            }
            while is_free && length > QUICK_LENGTH && chain_length < self.bound().min(LONGEST_CHAIN) {
                if self.chain_work(chain_length)? > self.work.load(Relaxed) {
                    break;
                }
                self.settle(|search| search.chain(chain_length))?;
                chain_length += 1;
            }
            for at in 0..lanes.len() {
                let lane = &mut lanes[at];
                let is_due = lane.done < QUICK_LENGTH || lane.done + lane.lag < length;
                if is_leading && is_due || !is_leading && lane.literals.is_none() {
                    self.exhaust(lane)?;
                }
                let own = lanes.iter().filter(|lane| lane.literals.is_none());
                self.outcome.exhausted = own.map(|lane| lane.done).min().unwrap_or(0);
            }
        }
        Ok(())
    }

    /// With the table's own extremes, which may be far larger.
    fn wider_literals(&self, most: u64) -> Vec<u64> {
        let results = self.table.rows.iter().map(|row| row.goal.least()).minmax().into_option();
        let extremes = results.into_iter().flat_map(<[i64; 2]>::from).map(i64::unsigned_abs);
        (0..=most).chain(extremes).sorted().dedup().collect()
    }

    /// The length to beat.
    fn bound(&self) -> usize {
        self.outcome.best.as_ref().map_or(self.task.shorter_than, |(best, _)| best.text.len())
    }

    /// Whether a formula that the bank takes to be so long could beat it.
    fn is_open(&self, length: usize) -> bool {
        let shortest_name = self.task.names.iter().map(|name| name.len()).min().unwrap_or(0);
        length + shortest_name.saturating_sub(LONGEST_NAME) < self.bound() && length < u8::MAX.into()
    }

    fn is_over(&self) -> bool {
        !self.is_open(self.outcome.exhausted + 1)
    }

    /// Puts each candidate to the whole table and then to the referee, until the attempt has no more.
    fn settle(&mut self, attempt: impl Fn(&Self) -> Searched) -> Result<(), EarlyEnd> {
        while let Some((formula, missed)) = attempt(self)? {
            if !missed.is_empty() {
                self.table.learn(&missed);
                continue;
            }
            match self.referee.rule(&formula)? {
                Review::Passes(proof) => self.outcome.best = Some((formula, proof)),
                Review::Fails => drop(self.rejected.insert(formula)),
                Review::Breaks(row) => {
                    self.rejected.insert(formula);
                    self.table.add(row);
                    // The best so far was hunted before anyone knew of this input.
                    if let Some((best, _)) = self.outcome.best.take()
                        && let Review::Passes(proof) = self.referee.rule(&best)?
                    {
                        self.outcome.best = Some((best, proof));
                    }
                }
            }
            (self.spend)(0)?;
        }
        Ok(())
    }

    fn bank<'b>(&'b self, dialect: &'b Dialect, literals: &'b [u64], longest: usize) -> Result<Bank<'b>, EarlyEnd> {
        let Task { names, memory, jobs, .. } = *self.task;
        let stock = Stock { dialect, rows: self.table.sample(), names, literals, memory, jobs, spend: self.spend };
        Bank::new(stock).grown(longest)
    }

    /// Those that hold the table.
    fn dialects(&self) -> impl Iterator<Item = &'a Dialect> {
        self.dialects.iter().filter(|dialect| self.table.fits(dialect.numbers))
    }

    /// None if it is no shorter than the bound, or has been turned down.
    fn candidate(&self, expression: &Expression, dialect: &Dialect, kind: ResultType, bound: usize) -> Option<Formula> {
        let formula = Formula { text: expression.text(dialect, self.task.names), integer: &dialect.integer.name, kind };
        (formula.text.len() < bound && !self.rejected.contains(&formula)).then_some(formula)
    }

    /// Runs a quest for each way of answering, until one finds something that meets the sample.
    fn seek(&self, bank: &Bank, go: impl Fn(&Quest, ShapeMaker) -> Result<Option<Expression>, EarlyEnd>) -> Searched {
        let (table, dialect) = (&self.table, bank.stock.dialect);
        let largest_solved = if self.task.literals.is_none() { LIMIT } else { 0.0 };
        for (&sense, &kind) in iproduct!(self.senses, self.task.results) {
            let candidate = |found: &Expression| self.candidate(found, dialect, kind, self.bound());
            let accepts = &|found: &Expression| {
                let miss = table.misses(sense, found, dialect).next();
                miss.is_none_or(|at| at >= table.sample().len()) && candidate(found).is_some()
            };
            let quest = Quest { bank, wants: &table.wants(sense), accepts, largest_solved };
            if let Some(found) = go(&quest, ShapeMaker { bank, table, sense, kind })? {
                return Ok(candidate(&found).map(|formula| (formula, table.misses(sense, &found, dialect).collect())));
            }
        }
        Ok(None)
    }

    /// Takes a lane one byte further.
    fn exhaust(&mut self, lane: &mut Lane<'_>) -> Result<(), EarlyEnd> {
        let (length, literals) = (lane.done + 1, lane.literals.as_deref().unwrap_or(self.literals));
        let longest = length.saturating_sub(BANK_LAG).max(length / 2).max(LONGEST_NAME);
        let before = self.work.load(Relaxed);
        let settled = self.settle(|search| {
            if !search.is_open(length) || !search.table.fits(lane.dialect.numbers) {
                return Ok(None);
            }
            let mut bank = search.bank(lane.dialect, literals, longest)?;
            if bank.entries.len() as u64 * LEVEL_WORK < lane.last_work {
                bank = bank.grown(longest + 1)?;
            }
            search.seek(&bank, |quest, maker| quest.exhaust(length, maker.kind))
        });
        // A length that has a formula is not exhausted, and a later hunt may yet break that formula.
        if self.is_open(length) {
            (lane.done, lane.last_work) = (length, self.work.load(Relaxed) - before);
        }
        if lane.literals.is_some() && matches!(settled, Err(EarlyEnd::Memory)) { Ok(()) } else { settled }
    }

    /// About how much the chains of a length would take. They wait until the search so far has taken as much.
    fn chain_work(&self, length: usize) -> Result<u64, EarlyEnd> {
        let Some(dialect) = self.dialects().next() else { return Ok(u64::MAX) };
        let bank = &self.bank(dialect, self.literals, SHORT_KEY)?;
        let chains =
            ShapeMaker { bank, table: &self.table, sense: Sense::Plain, kind: self.task.results[0] }.chains(length);
        Ok(chains.iter().map(|(steps, constants)| (steps.len() * constants.len()) as u64).sum())
    }

    fn chain(&self, length: usize) -> Searched {
        let Some(dialect) = self.dialects().next().filter(|_| length < self.bound()) else { return Ok(None) };
        let bank = self.bank(dialect, self.literals, SHORT_KEY)?;
        self.seek(&bank, |quest, maker| match maker.sense {
            Sense::TwoValues => Ok(None),
            _ => quest.try_constants(&maker.chains(length)),
        })
    }

    /// The shortest formula that can be made from keys that suit this length.
    fn work_out(&self, length: usize) -> Searched {
        let mut best: Option<Formula> = None;
        for (dialect, longest) in self.dialects().zip([LONGEST_KEY].into_iter().chain(repeat(SHORT_KEY))) {
            let bank = &self.bank(dialect, self.literals, length.div_ceil(2).min(longest))?;
            for (&sense, &kind) in iproduct!(self.senses.iter().take(2), self.task.results) {
                let maker = ShapeMaker { bank, table: &self.table, sense, kind };
                // While the search is quick, a long formula is not worth the referee's time.
                let bound = best.as_ref().map_or(self.bound(), |best| best.text.len());
                let bound = if length < QUICK_LENGTH { bound.min(length + 1) } else { bound };
                let made = maker.between().into_iter().chain(maker.packed(bound)?);
                let made = made.filter_map(|made| self.candidate(&made, dialect, kind, bound));
                best = made.min_by_key(|made| made.text.len()).or(best);
            }
        }
        // It was made from all the rows, so it fails none.
        Ok(best.map(|best| (best, Vec::new())))
    }
}
