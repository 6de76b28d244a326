//! Refusing a `compare` or a `tolerance` that is so loose that the cases test nothing.

use anyhow::{Result, bail};

use super::{Actual, Coercion, Comparison};
use crate::course::Hole;
use crate::input::Expected;
use crate::input::value::Value;
use crate::lang::drivers::protocol::Truth;

impl Comparison {
    /// It is an error if one constant passes all the cases, though their results differ.
    pub(in crate::judge) fn ensure_it_tells_apart(&self, hole: &Hole) -> Result<()> {
        let Some(first) = hole.cases.first().filter(|_| self.checker.is_none()) else { return Ok(()) };
        let (printed, truth) = (first.expected.text(), Truth::from(self.is_yes(&first.expected)));
        let given =
            first.expected.value().map_or(Actual::Printed(&printed), |value| Actual::Value(value.clone(), truth));
        // With a tolerance, the greatest of the least numbers that each case would take.
        let least = |expected: &Expected| {
            Some(self.slack.tolerance?.least(str::from_utf8(&expected.text()).ok()?.trim().parse().ok()?))
        };
        let between = hole.cases.iter().filter_map(|case| least(&case.expected)).reduce(f64::max);
        let between =
            between.filter(|number| number.is_finite()).map(|number| Actual::Value(Value::Float(number), truth));
        let passes = |comparison: &Comparison, constant: &Actual<'_>| {
            hole.cases.iter().all(|case| comparison.accepts(&case.input, &case.expected, constant, Coercion::default()))
        };
        let strict = Comparison::default();
        if passes(&strict, &given) || ![given].iter().chain(&between).any(|constant| passes(self, constant)) {
            return Ok(());
        }
        let (key, advice) = match self.slack.how {
            how if how.is_by_truth() => ("compare", "it is for cases whose results are a yes and a no"),
            _ if self.slack.tolerance.is_some() => ("tolerance", "give a smaller one, such as 1e-6"),
            _ => ("compare", "give a stricter one, or add a case"),
        };
        bail!(
            "{}: under this `{key}` one constant would pass every case, though their results differ; {advice}",
            hole.place()
        )
    }
}
