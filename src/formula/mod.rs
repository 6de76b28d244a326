//! The search for the shortest integer expression that gives a table. It runs nothing.
//!
//! `language` and `arithmetic` say what an expression means. `bank` holds all the short ones, and `descent` exhausts a
//! length by working back from the goal with `want` and `sieve`. `shapes` makes the forms that golfers use, and
//! `search` gives each its turn.

mod arithmetic;
mod bank;
mod descent;
mod expression;
mod index;
mod language;
mod pairs;
mod search;
mod shapes;
mod sieve;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod tiers;
mod want;

pub(crate) use arithmetic::LIMIT;
pub(crate) use language::{Booleans, CHECKED_RUST, ExpressionLanguage, LANGUAGES};
pub(crate) use search::search;

/// Every literal up to this is tried at every length.
pub(crate) const USUAL_LITERALS: u64 = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// One for each name.
    pub(crate) inputs: Vec<i64>,
    pub(crate) goal: Goal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    OneOf(Vec<i64>),
    NonZero,
}

impl Goal {
    pub(crate) fn exactly(value: i64) -> Goal {
        Goal::OneOf(vec![value])
    }
}

/// Only a language whose booleans stand apart has the second. Its goals are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ResultType {
    Integer,
    Bool,
}

/// Whether a table of two goals may be answered by any two values, or with its goals swapped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GoalFreedom {
    Fixed,
    Free,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) language: &'static ExpressionLanguage,
    /// None for each of the language's types.
    pub(crate) integer: Option<&'a str>,
    /// At least one.
    pub(crate) rows: &'a [Row],
    pub(crate) names: &'a [&'a str],
    pub(crate) results: &'a [ResultType],
    pub(crate) sides: GoalFreedom,
    pub(crate) operators: &'a [String],
    /// In order. None for the usual ones, and larger ones where they pay.
    pub(crate) literals: Option<&'a [u64]>,
    pub(crate) shorter_than: usize,
    pub(crate) memory: u64,
    pub(crate) jobs: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Formula {
    pub(crate) text: String,
    /// The type of its parameters and its arithmetic.
    pub(crate) integer: &'static str,
    pub(crate) kind: ResultType,
}

/// What the search needs of a judge.
pub(crate) trait FormulaReferee: Sync {
    type Proof: Sync;
    fn rule(&self, formula: &Formula) -> Result<Review<Self::Proof>, EarlyEnd>;
    /// Whether to go on after so much work in all. A unit is a few nanoseconds.
    fn allows(&self, work: u64) -> bool;
    fn starts(&self, _length: usize, _types: Types) {}
}

/// The first of a language's integer types is searched ahead of the others.
#[derive(Clone, Copy)]
pub(crate) enum Types {
    First,
    Others,
}

pub(crate) enum Review<Proof> {
    Passes(Proof),
    /// The table lacked this row.
    Breaks(Row),
    Fails,
}

/// Why a search ended early.
#[derive(Debug)]
pub(crate) enum EarlyEnd {
    Stopped,
    Memory,
    Trouble(anyhow::Error),
}

pub(crate) struct BestFormula<Proof> {
    pub(crate) best: Option<(Formula, Proof)>,
    /// No formula is this short.
    pub(crate) exhausted: usize,
    pub(crate) halt: Option<EarlyEnd>,
}
