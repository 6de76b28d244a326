//! A hole's cases and legal inputs, as the rows that a formula must meet.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail, ensure};
use bstr::ByteSlice;
use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::course::Case;
use crate::formula::{Booleans, ExpressionLanguage, Goal, GoalFreedom, LIMIT, ResultType, Row};
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::judge::compare::Comparison;
use crate::judge::oracle::{Solved, domain};
use crate::judge::{Judge, Plan};
use crate::text::count;

const MOST_ARGUMENTS: usize = 3;
/// Where the legal inputs are many, so many are drawn, which spares most hunts.
const DRAWN: u64 = 500;
/// Larger ones are left to the hunts, since a right formula may pass the search's limit on them.
const LARGEST_DRAWN: i64 = 1 << 12;

pub(super) struct Rows<'a> {
    comparison: &'a Comparison,
    language: &'a ExpressionLanguage,
    pub(super) rows: Vec<Row>,
    pub(super) results: &'static [ResultType],
    /// How many legal inputs there are, if all are in the table.
    pub(super) legal_inputs: Option<u64>,
}

fn integer(value: &Value) -> Result<i64, String> {
    let number = match value {
        Value::Int(number) => number.to_f64().unwrap_or(f64::INFINITY),
        Value::Float(number) if number.fract() == 0.0 => *number,
        _ => return Err("is not an integer".to_owned()),
    };
    if number.abs() < LIMIT { Ok(number as i64) } else { Err(format!("has more than {} bits", LIMIT.log2())) }
}

fn argument(value: &Value) -> Result<i64, String> {
    match value.as_text().map(|text| text.chars().exactly_one()) {
        Some(Ok(character)) => Ok(u32::from(character).into()),
        Some(Err(_)) => Err("is neither an integer nor one character".to_owned()),
        None => integer(value),
    }
}

impl<'a> Rows<'a> {
    pub(super) fn of_cases(judge: &'a Judge, language: &'a ExpressionLanguage, jobs: usize) -> Result<Rows<'a>> {
        let (prepared, cases) = (judge.prepare(jobs)?, &judge.hole.cases);
        ensure!(!cases.is_empty(), "{}: no cases; give --cases, or --reference with --inputs", judge.hole.place());
        let comparison = &prepared.terms.comparison;
        let results: &[ResultType] = match language.booleans {
            Booleans::Apart if comparison.is_by_truth() => &[ResultType::Bool, ResultType::Integer],
            Booleans::Apart if cases.iter().all(|case| matches!(case.expected.value(), Some(Value::Bool(_)))) => {
                &[ResultType::Bool]
            }
            _ => &[ResultType::Integer],
        };
        let mut table = Rows { comparison, language, rows: Vec::new(), results, legal_inputs: None };
        let mut seen: HashMap<Vec<i64>, (usize, &Case)> = HashMap::new();
        for (at, case) in cases.iter().enumerate().sorted_by_key(|(_, case)| (&case.path, case.line)) {
            let place = case.place();
            ensure!(prepared.dispute(at).is_none(), "{place}: the reference gives another result; mend one of them");
            let row = table.row(&case.input, &case.expected).map_err(|cause| anyhow!("{place}: {cause}"))?;
            let Some(&(earlier, other)) = seen.get(&row.inputs) else {
                seen.insert(row.inputs.clone(), (table.rows.len(), case));
                table.rows.push(row);
                continue;
            };
            match (&mut table.rows[earlier].goal, row.goal) {
                (Goal::OneOf(kept), Goal::OneOf(more)) if kept.iter().any(|value| more.contains(value)) => {
                    kept.retain(|value| more.contains(value))
                }
                (Goal::NonZero, Goal::NonZero) => {}
                _ => bail!("{place}: it contradicts {}, which has the same input and another result", other.place()),
            }
        }
        Ok(table)
    }

    /// Adds the reference's answers to all the legal inputs, or else to some.
    pub(super) fn add_legal(&mut self, judge: &Judge) -> Result<()> {
        let (prepared, domain) = (judge.prepare(1)?, domain::of(judge, b"")?);
        let all = domain.count();
        let mut inputs: Vec<Input> =
            (0..all.unwrap_or(DRAWN)).map(|number| domain.draw(Plan::SEED, number)).try_collect()?;
        let is_small = |value: &Value| argument(value).is_ok_and(|number| number.abs() <= LARGEST_DRAWN);
        inputs.retain(|input| all.is_some() || input.arguments().is_some_and(|values| values.iter().all(is_small)));
        if let Some(legal) = prepared.legal(judge)? {
            legal.drop_illegal(&mut inputs)?;
        }
        let answers =
            prepared.reference(&judge.hole)?.answers(&inputs.iter().collect_vec(), prepared.terms.limits.time)?;
        for (input, answer) in inputs.iter().zip(answers) {
            let Solved::Expected(answer) = answer else { continue };
            match self.row(input, &answer) {
                Ok(row) => self.rows.push(row),
                Err(cause) if all.is_some() => bail!("on the legal input {}, {cause}", input.text.to_str_lossy()),
                Err(_) => {}
            }
        }
        // A case comes first, and may have alternatives.
        self.rows = self.rows.drain(..).unique_by(|row| row.inputs.clone()).collect();
        self.legal_inputs = all;
        Ok(())
    }

    pub(super) fn sides(&self) -> GoalFreedom {
        if self.comparison.lets_sides_be_chosen() { GoalFreedom::Free } else { GoalFreedom::Fixed }
    }

    pub(super) fn row(&self, input: &Input, expected: &Expected) -> Result<Row, String> {
        let (Some(arguments), Expected::Values(results)) = (input.arguments(), expected) else {
            return Err("it holds text, but a formula takes integers or characters, as in `3 -> 9`".to_owned());
        };
        let given = count(arguments.len(), "argument");
        match self.rows.first().map(|first| first.inputs.len()) {
            Some(usual) if usual != arguments.len() => {
                return Err(format!("it has {given}, but the first case has {usual}"));
            }
            _ if (1..=MOST_ARGUMENTS).contains(&arguments.len()) => {}
            _ => return Err(format!("it has {given}, but a formula takes 1 to {MOST_ARGUMENTS}")),
        }
        let each = |value| argument(value).map_err(|cause| format!("the argument `{}` {cause}", value.brief()));
        let row = Row { inputs: arguments.iter().map(each).try_collect()?, goal: self.goal(expected, results)? };
        let result = if let Goal::OneOf(values) = &row.goal { values.iter().min_by_key(|it| it.abs()) } else { None };
        match row.inputs.iter().chain(result).find(|&&value| !self.language.holds(value)) {
            Some(value) => Err(format!("{value} is too large for the language's usual integers")),
            None => Ok(row),
        }
    }

    fn goal(&self, expected: &Expected, results: &[Value]) -> Result<Goal, String> {
        if self.comparison.is_by_truth() {
            let is_yes = self.comparison.is_yes(expected);
            let takes_any_number = is_yes && self.language.booleans == Booleans::Numbers;
            return Ok(if takes_any_number { Goal::NonZero } else { Goal::exactly(is_yes.into()) });
        }
        let each = |value: &Value| match value {
            Value::Bool(truth) if self.language.booleans == Booleans::Numbers || self.results == [ResultType::Bool] => {
                Ok((*truth).into())
            }
            _ => integer(value).map_err(|cause| format!("the result `{}` {cause}", value.brief())),
        };
        let (numbers, mut causes): (Vec<i64>, Vec<String>) = results.iter().map(each).partition_result();
        if numbers.is_empty() { Err(causes.swap_remove(0)) } else { Ok(Goal::OneOf(numbers)) }
    }
}
