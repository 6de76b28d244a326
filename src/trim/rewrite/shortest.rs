//! Asks the formula search for a table, and takes only a formula in which no step overflows.

use super::code::Tokens;
use super::values::{Evaluation, Range, range_of};
use crate::formula::{self, CHECKED_RUST, EarlyEnd, Formula, Goal, GoalFreedom, ResultType, Review, Row, Task};
use crate::trim::referee::Referee;

pub(super) const NAME: &str = "q";
pub(crate) const MOST_ROWS: usize = 256;
/// For each search: about a third of a second.
const WORK: u64 = 60_000_000;
const MEMORY: u64 = 128 << 20;
/// Not `!`, whose result depends on the type.
const OPERATORS: &str = "* / % + - << >> & ^ | == != < <= > >=";

struct Checked<'a> {
    rows: &'a [[i128; 2]],
    steps: Range,
    counts: Range,
    referee: &'a dyn Referee,
}

/// In [`NAME`], computed in `integer`. `own` and `to` are the types of the subject and the result.
pub(super) fn shortest(
    rows: &[[i128; 2]],
    integer: &str,
    [own, to]: [&str; 2],
    shorter_than: usize,
    referee: &dyn Referee,
) -> Option<String> {
    let both = |one: &Range, other: Range| *one.start().max(other.start())..=*one.end().min(other.end());
    // A literal that nothing gives a type is an `i32`.
    let plain = both(&range_of(integer)?, range_of("i32")?);
    let counts = both(&plain, range_of(own)?);
    let steps = if integer == to { range_of(integer)? } else { plain };
    let row = |&[value, result]: &[i128; 2]| Row { inputs: vec![value as i64], goal: Goal::exactly(result as i64) };
    let task = Task {
        language: &CHECKED_RUST,
        integer: Some(&integer.replace("size", "64")),
        rows: &Vec::from_iter(rows.iter().map(row)),
        names: &[NAME],
        results: &[if to == "bool" { ResultType::Bool } else { ResultType::Integer }],
        sides: GoalFreedom::Fixed,
        operators: &OPERATORS.split(' ').map(String::from).collect::<Vec<_>>(),
        literals: None,
        shorter_than,
        memory: MEMORY,
        jobs: 1,
    };
    let is_searched = (1..=MOST_ROWS).contains(&rows.len()) && !matches!(integer, "bool" | "char");
    Some(is_searched.then(|| formula::search(&task, &Checked { rows, steps, counts, referee }).best)??.0.text)
}

impl formula::FormulaReferee for Checked<'_> {
    type Proof = ();

    fn rule(&self, formula: &Formula) -> Result<Review<()>, EarlyEnd> {
        let Some(code) = &Tokens::read(&formula.text, 2024) else { return Ok(Review::Fails) };
        let trial = |value| Evaluation { code, subject: &[NAME], value, steps: &self.steps, counts: &self.counts };
        let holds = self.rows.iter().all(|&[value, result]| trial(value).of(0..code.len()) == Ok(result));
        Ok(if holds { Review::Passes(()) } else { Review::Fails })
    }

    fn allows(&self, work: u64) -> bool {
        work < WORK && !self.referee.stopped()
    }
}
