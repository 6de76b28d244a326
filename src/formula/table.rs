//! The rows that a formula must meet, and the sample of them that a search computes with.
//!
//! What fails the sample fails the table, so a length that is exhausted on the sample is exhausted. A formula that fails
//! only other rows brings some of them into the sample.

use itertools::Itertools;

use super::arithmetic::Numbers;
use super::expression::Expression;
use super::language::Dialect;
use super::want::Want;
use super::{Goal, Row};

const FIRST_SAMPLE: usize = 24;
const ADDED_AT_ONCE: usize = 4;

/// How a formula answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sense {
    Plain,
    /// No for yes, and yes for no.
    Opposite,
    /// Any value for yes, and another for no.
    TwoValues,
}

pub(super) struct GoalTable {
    /// The sample comes first.
    pub(super) rows: Vec<Row>,
    sampled: usize,
}

impl Goal {
    fn admits(&self, value: f64) -> bool {
        match self {
            Goal::OneOf(values) => values.iter().any(|&right| right as f64 == value),
            Goal::NonZero => value.abs() > 0.0,
        }
    }

    /// The least that will do, of those that are not negative if there is no limit.
    pub(super) fn least(&self) -> i64 {
        if let Goal::OneOf(values) = self { values.iter().copied().min().unwrap_or(0) } else { 1 }
    }
}

impl GoalTable {
    /// The goals take turns, as a run of rows with one goal would let most wrong formulas through.
    pub(super) fn new(rows: &[Row]) -> GoalTable {
        let scattered = |&(at, _): &(u32, _)| if rows.len() > FIRST_SAMPLE { at.wrapping_mul(0x9e37_79b9) } else { at };
        let mut turns = std::collections::HashMap::new();
        let in_turn = (0..)
            .zip(rows)
            .sorted_by_key(scattered)
            .map(|(_, row)| (*turns.entry(&row.goal).and_modify(|turn| *turn += 1).or_insert(0), row.clone()));
        let rows = in_turn.sorted_by_key(|(turn, _)| *turn).map(|(_, row)| row).collect_vec();
        GoalTable { sampled: rows.len().min(FIRST_SAMPLE), rows }
    }

    pub(super) fn sample(&self) -> &[Row] {
        &self.rows[..self.sampled]
    }

    pub(super) fn add(&mut self, row: Row) {
        self.rows.insert(self.sampled, row);
        self.sampled += 1;
    }

    pub(super) fn fits(&self, numbers: Numbers) -> bool {
        let holds = |&value: &i64| numbers.holds(value as f64);
        let can_be_met = |goal: &Goal| if let Goal::OneOf(values) = goal { values.iter().any(holds) } else { true };
        self.rows.iter().all(|row| row.inputs.iter().all(holds) && can_be_met(&row.goal))
    }

    /// In a table of yes and no, the first two rows have one each.
    fn twin(&self, row: &Row) -> usize {
        usize::from(row.goal != self.rows[0].goal)
    }

    pub(super) fn goal<'a>(&'a self, row: &'a Row, sense: Sense) -> &'a Goal {
        if sense == Sense::Opposite { &self.rows[1 - self.twin(row)].goal } else { &row.goal }
    }

    /// For the sample. Alternatives give a range that holds them all.
    pub(super) fn wants(&self, sense: Sense) -> Vec<Want> {
        let each = |row: &Row| match (sense, self.goal(row, sense)) {
            (Sense::TwoValues, _) => Want::OneOfTwo(self.twin(row)),
            (_, Goal::NonZero) => Want::Outside(0.0, 0.0),
            (_, Goal::OneOf(values)) => {
                let ends = values.iter().minmax().into_option();
                ends.map_or(Want::Nothing, |(&least, &most)| Want::Within(least as f64, most as f64))
            }
        };
        self.sample().iter().map(each).collect()
    }

    /// The places of the first few rows that a formula fails.
    pub(super) fn misses(&self, sense: Sense, formula: &Expression, dialect: &Dialect) -> impl Iterator<Item = usize> {
        let value = move |row: &Row| formula.value(dialect, &row.inputs);
        let missed = self.rows.iter().positions(move |row| match sense {
            Sense::TwoValues => {
                let [own, other] = [self.twin(row), 1 - self.twin(row)].map(|at| value(&self.rows[at]));
                value(row) != own || own == other
            }
            _ => !self.goal(row, sense).admits(value(row)),
        });
        missed.take(ADDED_AT_ONCE)
    }

    /// Brings the rows at these places, in order, into the sample.
    pub(super) fn learn(&mut self, missed: &[usize]) {
        for &at in missed {
            self.rows.swap(self.sampled, at);
            self.sampled += 1;
        }
    }
}
