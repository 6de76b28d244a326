//! A few cases that stand for all, and what the cases say of a function's types.

use std::borrow::Cow;
use std::sync::Arc;

use bstr::ByteSlice;
use itertools::Itertools;

use super::convention::Offer;
use crate::course::{Case, Hole, Inputs};
use crate::input::Input;
use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::judge::compare::Rounding;
use crate::lang::{Demands, Habits};

/// Enough cases to show which forms an argument has.
const FOR_FORMS: usize = 24;
/// Of a board or a text, only so much is looked at for that.
const MOST_TEXT: usize = 4096;

/// What a function is called with. A board or a text is one argument, without its final newline.
pub(in crate::judge) fn arguments(input: &Input) -> Cow<'_, [Value]> {
    input.arguments().map_or_else(|| vec![Value::of_lines(&input.text)].into(), Cow::from)
}

/// At most so many, evenly from the smallest to the largest.
pub(in crate::judge) fn spread(cases: &[Arc<Case>], most: usize) -> Vec<Arc<Case>> {
    let ordinary = cases.iter().take_while(|case| !case.is_extreme()).count();
    (0..most.min(ordinary)).map(|turn| cases[turn * (ordinary - 1) / (most.min(ordinary) - 1).max(1)].clone()).collect()
}

pub(in crate::judge) fn offer(hole: &Hole) -> Offer {
    let mut cases = spread(&hole.cases, FOR_FORMS);
    // One of each count of arguments, since the forms depend on there being only one.
    cases.extend(hole.cases.iter().unique_by(|case| case.input.arguments().map(<[Value]>::len)).skip(1).cloned());
    let short = |input: &Input| match input.arguments() {
        Some(values) => values.to_vec(),
        None => arguments(&Input::text(input.text.iter().copied().take(MOST_TEXT).collect())).into_owned(),
    };
    // A board may have several rows, though no case has.
    let has_text = hole.inputs.rules().is_some()
        || cases.iter().any(|case| case.input.arguments().is_none() && !case.input.text.is_empty());
    let mark = hole.inputs.rules().map_or(b'1', |rules| rules.marks[0]);
    let rows = has_text.then(|| vec![Value::text([mark, b'\n', mark].to_str_lossy())]);
    Offer::new(cases.iter().map(|case| short(&case.input)).chain(rows).collect())
}

pub(in crate::judge) fn demands(hole: &Hole, offer: &Offer) -> Demands {
    let is_number =
        |case: &Arc<Case>| case.expected.text().to_str().is_ok_and(|text| text.trim().parse::<f64>().is_ok());
    let mut kinds = offer.kinds(&Vec::from_iter(hole.cases.iter().filter_map(|case| case.expected.value())));
    if let Inputs::Values = hole.inputs {
        // One case beyond the sample may need a wider type.
        for (at, kinds) in kinds.arguments.iter_mut().enumerate() {
            kinds[0] = Kind::of(&Vec::from_iter(hole.cases.iter().filter_map(|case| case.input.arguments()?.get(at))));
        }
    } else {
        kinds.result = if hole.cases.iter().all(is_number) { Kind::Int } else { Kind::Text };
    }
    Demands { input: hole.inputs.form(), kinds }
}

/// Whether there are several results, and an exit status can hold each.
pub(in crate::judge) fn has_small_results(hole: &Hole) -> bool {
    let results = || hole.cases.iter().map(|case| case.expected.text().trim_ascii().to_str().ok()?.parse::<u8>().ok());
    results().all(|result| result.is_some())
        && !results().all_equal()
        && hole.settings.sequence != Some(true)
        && hole.checker.is_none()
}

/// What to forgive in a reference's results, where they may be floats.
pub(in crate::judge) fn rounding(cases: &[Arc<Case>]) -> Rounding {
    fn holds(value: &Value, is_it: fn(&Value) -> bool) -> bool {
        is_it(value) || value.items().is_some_and(|items| items.iter().any(|item| holds(item, is_it)))
    }
    let is_fraction = |value: &Value| matches!(value, Value::Float(_));
    let is_not_positive = |value: &Value| value.to_string().parse().is_ok_and(|number: f64| number <= 0.0);
    let results = || cases.iter().filter_map(|case| case.expected.value());
    let mut arguments = cases.iter().filter_map(|case| case.input.arguments()).flatten();
    // Only a difference leaves a remainder, and its results are seldom all positive.
    match results().any(|result| holds(result, is_fraction)) {
        false => Rounding::Nothing,
        true if results().any(|result| holds(result, is_not_positive)) => Rounding::Remainders,
        true if arguments.any(|argument| argument.items().is_some() || is_fraction(argument)) => Rounding::Remainders,
        true => Rounding::LastDigits,
    }
}

/// The limit of the language's usual integers, or of wider ones if the cases need those. Answers are commonly allowed
/// to overflow past it.
pub(in crate::judge) fn largest_result(cases: &[Arc<Case>], habits: Habits) -> Option<u64> {
    let needed = cases.iter().map(|case| case.expected.magnitude()).max()?;
    let usual = habits.integer_bits?;
    let mut limits = [31, 32, 53, 63].into_iter().filter(|&bits| bits >= usual).map(|bits| (1 << bits) - 1);
    limits.find(|&limit| limit >= needed)
}
