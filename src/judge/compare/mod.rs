//! The comparison seam: the one place that decides whether a result is right.

mod conform;
mod constant;
mod contradiction;
mod fractions;
mod indices;
mod looser;
mod numbers;
mod printed;
mod sequence;
#[cfg(test)]
mod tests;
mod text;
mod values;

use std::mem::discriminant;

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;

use conform::is_nested_like;
pub(super) use conform::{Coercion, Spelling};
pub(super) use fractions::Fraction;
pub(super) use indices::{may_be_indices, shifted};
pub(super) use looser::{Looser, Withdrawn};
pub(super) use numbers::Rounding;
use numbers::Tolerance;
pub(super) use printed::{GAPS, ListLayout};
pub(super) use sequence::Sequence;
use text::Slack;
pub(crate) use values::Spot;

use super::oracle::Predicate;
use crate::course::settings::Compare;
use crate::course::{Hole, Inputs};
use crate::input::value::{Value, loose};
use crate::input::{Expected, Input};
use crate::lang::Habits;
use crate::lang::drivers::protocol::Truth;
use crate::text::with_final_newline;

/// What a solution gave.
#[derive(Clone, Debug)]
pub(super) enum Actual<'a> {
    Printed(&'a [u8]),
    Value(Value, Truth),
}

#[derive(Clone, Debug)]
pub(crate) enum Difference {
    /// The two texts, with what does not count made alike, and what that is.
    Rows { texts: [Vec<u8>; 2], ignored: Vec<&'static str> },
    /// The result as it was taken.
    Values(Value, Spot),
}

/// How a solution says yes and no.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Sides {
    #[default]
    Truthy,
    Opposite,
    /// The JSON of its yes, and of its no.
    Two([String; 2]),
    /// The JSON of its yes. Any other result is a no.
    OnlyYes(String),
    OnlyNo(String),
}

impl Sides {
    /// In words, what it gives for a yes and for a no.
    pub(super) fn words(&self) -> [String; 2] {
        let (truthy, falsy) = ("something truthy".to_owned(), "something falsy".to_owned());
        match self {
            Sides::Truthy => [truthy, falsy],
            Sides::Opposite => [falsy, truthy],
            Sides::Two(two) => two.clone(),
            Sides::OnlyYes(yes) => [yes.clone(), format!("anything but {yes}")],
            Sides::OnlyNo(no) => [format!("anything but {no}"), no.clone()],
        }
    }

    /// Whether this result is its yes.
    fn said(&self, actual: &Actual<'_>, coercion: Coercion) -> Truth {
        let is = |side: &String| *side == actual.identity(coercion);
        match (self, actual.truth(coercion.habits)) {
            (Sides::Two(two), _) => two.iter().position(is).map_or(Truth::Unknown, |at| (at == 0).into()),
            (Sides::OnlyYes(yes), _) => is(yes).into(),
            (Sides::OnlyNo(no), _) => (!is(no)).into(),
            (Sides::Opposite, Truth::True) => Truth::False,
            (Sides::Opposite, Truth::False) => Truth::True,
            (_, truth) => truth,
        }
    }
}

#[derive(Default)]
pub(super) struct Comparison {
    slack: Slack,
    pub(super) checker: Option<Predicate>,
    /// The cases' two answers, if they have no more, with the truthy one first.
    sides: Option<[Expected; 2]>,
    cases_by_side: [usize; 2],
    /// The fullest result of the cases, if they are all of one sort.
    example: Option<Value>,
    /// Whether some result has a list where the example has none, or the reverse.
    is_ragged: bool,
    /// Whether the results write fractions as texts, such as `1/2`.
    pub(super) has_fractions: bool,
    /// Whether the hole's inputs are values.
    pub(super) is_typed: bool,
    pub(super) sequence: Option<Sequence>,
}

fn is_truthy(answer: &Expected) -> bool {
    let text = answer.value().and_then(Value::as_text).map_or_else(|| answer.text(), |text| text.as_bytes().into());
    printed::is_truthy(&text, Habits::default()) && !text.trim_ascii().eq_ignore_ascii_case(b"no")
}

impl Actual<'_> {
    /// With the truth that most languages give it.
    pub(super) fn usual(value: &Value) -> Actual<'static> {
        Actual::Value(value.clone(), printed::is_truthy(value.to_string().as_bytes(), Habits::default()).into())
    }

    /// Each result that a case lists, as if a solution had given it.
    pub(super) fn all_of(expected: &Expected) -> Vec<Actual<'_>> {
        match expected {
            Expected::Text(text) => vec![Actual::Printed(text)],
            Expected::Values(values) => values.iter().map(Actual::usual).collect(),
        }
    }

    /// As a value, knowing nothing of what is expected.
    pub(super) fn plain(&self) -> Value {
        match self {
            Actual::Printed(output) => Value::of_lines(output),
            Actual::Value(value, _) => value.clone(),
        }
    }

    /// The same for all that its language takes to be equal.
    pub(super) fn identity(&self, coercion: Coercion) -> String {
        match self {
            Actual::Value(value @ (Value::Bool(_) | Value::Float(_)), _) => {
                coercion.conform(value, &Value::int(0)).to_string()
            }
            _ => self.plain().to_string(),
        }
    }

    fn truth(&self, habits: Habits) -> Truth {
        match self {
            Actual::Printed(output) => printed::is_truthy(output, habits).into(),
            // A language that tests only booleans may still answer 0 or 1.
            Actual::Value(Value::Int(bit), Truth::Unknown) if bit.bits() <= 1 => (bit.bits() == 1).into(),
            Actual::Value(_, truth) => *truth,
        }
    }

    fn values(&self, like: &Value, coercion: Coercion) -> Vec<Value> {
        match self {
            Actual::Printed(output) => printed::values(output, like, coercion),
            // A list may be returned as it would be printed.
            Actual::Value(Value::Text(text), _) if like.items().is_some() => {
                let mut values = printed::values(text.as_bytes(), like, coercion);
                values.retain(|_| coercion.withdrawn.allows(Looser::Literal) || !text.starts_with(['[', '(', '{']));
                [values, vec![self.plain()]].concat()
            }
            Actual::Value(value, _) => vec![value.clone()],
        }
    }

    /// If it can stand for no other text.
    fn only_text(&self) -> Option<&[u8]> {
        match self {
            Actual::Printed(output) => Some(output),
            Actual::Value(value, _) => value.as_text().map(str::as_bytes),
        }
    }

    fn texts(&self, coercion: Coercion) -> Vec<Vec<u8>> {
        match self {
            Actual::Printed(output) if coercion.uses_literals && coercion.withdrawn.allows(Looser::Literal) => {
                let texts = loose::read(&output.to_str_lossy()).map(|value| coercion.texts(&value));
                texts.into_iter().flatten().map(String::into_bytes).chain([output.to_vec()]).collect()
            }
            Actual::Printed(output) => vec![output.to_vec()],
            Actual::Value(value, _) => coercion.texts(value).into_iter().map(String::into_bytes).collect(),
        }
    }
}

impl Comparison {
    pub(super) fn new(hole: &Hole, checker: Option<Predicate>) -> Comparison {
        let answers = || hole.cases.iter().map(|case| &case.expected);
        let tolerance = hole.settings.tolerance.map(|most| Tolerance::for_results(most, answers()));
        let distinct = answers().unique_by(|answer| answer.text().trim_ascii().to_vec()).take(3).cloned();
        let sides: Option<[Expected; 2]> = distinct.sorted_by_key(|answer| !is_truthy(answer)).collect_array();
        let cases_with =
            |side: &Expected| answers().filter(|it| it.text().trim_ascii() == side.text().trim_ascii()).count();
        let cases_by_side = sides.as_ref().map_or([0; 2], |sides| sides.each_ref().map(cases_with));
        let results = || answers().filter_map(Expected::value);
        let sort = |value: &Value| (!value.is_number()).then(|| discriminant(value));
        let example =
            results().take(200).max_by_key(|value| value.to_string().len()).filter(|_| results().map(sort).all_equal());
        Comparison {
            slack: Slack { how: hole.settings.compare.unwrap_or_default(), tolerance },
            checker,
            sides,
            cases_by_side,
            example: example.cloned(),
            is_ragged: example.is_some_and(|like| !results().take(200).all(|result| is_nested_like(result, like))),
            has_fractions: Fraction::is_written_in(results().take(200)),
            is_typed: matches!(hole.inputs, Inputs::Values),
            sequence: hole.settings.sequence.filter(|&is_set| is_set).and_then(|_| Sequence::of(hole)),
        }
    }

    /// Whether all that counts is yes or no.
    pub(super) fn is_by_truth(&self) -> bool {
        self.slack.how.is_by_truth() && self.checker.is_none()
    }

    /// Whether silence cannot stand for this result.
    pub(super) fn must_be_printed(&self, expected: &Expected) -> bool {
        !matches!(expected.text().trim_ascii(), b"" | b"[]" | b"\"\"") && (!self.is_by_truth() || self.is_yes(expected))
    }

    pub(super) fn expects_lists(&self) -> bool {
        matches!(self.example, Some(Value::List(_)))
    }

    /// The ways in which its results may be printed, if there are several.
    pub(super) fn layouts(&self) -> &'static [ListLayout] {
        match &self.example {
            Some(Value::List(likes)) => ListLayout::all_for(likes),
            Some(Value::Text(_)) => &[ListLayout::Characters, ListLayout::Whole],
            _ => &[],
        }
    }

    pub(super) fn has_two_results(&self) -> bool {
        self.sides.is_some()
    }

    /// Whether the cases have a yes and a no, and nothing else.
    pub(super) fn is_yes_or_no(&self) -> bool {
        let is_boolean = |side: &Expected| matches!(side.value(), Some(Value::Bool(_)));
        self.sides.as_ref().is_some_and(|sides| self.is_by_truth() || sides.iter().all(is_boolean))
    }

    /// What a solution may add to each integer of its results.
    pub(super) fn offsets(&self) -> &'static [i8] {
        if self.slack.how == Compare::Indices { &[0, -1, 1] } else { &[0] }
    }

    pub(super) fn lets_sides_be_chosen(&self) -> bool {
        self.is_by_truth() && self.slack.how != Compare::Truthy
    }

    /// Where it may choose, the ways in which a solution may say yes and no, given what it says on some case of each.
    pub(super) fn sides_for(&self, [yes, no]: [Option<String>; 2]) -> Vec<Sides> {
        let mut all = vec![Sides::Truthy, Sides::Opposite];
        if let Some((yes, no)) = yes.zip(no).filter(|(yes, no)| yes != no) {
            all.push(Sides::Two([yes.clone(), no.clone()]));
            // If only one case had the fixed value, any answer with distinct results would pass.
            let one = [Sides::OnlyYes(yes), Sides::OnlyNo(no)].into_iter().zip(self.cases_by_side);
            all.extend(one.filter(|&(_, cases)| self.slack.how == Compare::OneSided && cases > 1).map(|it| it.0));
        }
        all
    }

    pub(super) fn is_yes(&self, answer: &Expected) -> bool {
        match &self.sides {
            Some([yes, _]) if self.lets_sides_be_chosen() => answer.text().trim_ascii() == yes.text().trim_ascii(),
            _ => is_truthy(answer),
        }
    }

    /// Whether a result is surely right, with yes and no said the usual way.
    pub(super) fn accepts(&self, input: &Input, expected: &Expected, actual: &Actual<'_>, coercion: Coercion) -> bool {
        matches!(self.difference(input, expected, actual, coercion, &Sides::Truthy), Ok(None))
    }

    /// None if it is right.
    pub(super) fn difference(
        &self,
        input: &Input,
        expected: &Expected,
        actual: &Actual<'_>,
        coercion: Coercion,
        sides: &Sides,
    ) -> Result<Option<Difference>> {
        let whole = |why: String| Difference::Values(actual.plain(), Spot::whole(why));
        if self.is_by_truth() {
            let is_yes = self.is_yes(expected);
            let is_wrong = sides.said(actual, coercion) != is_yes.into();
            return Ok(is_wrong.then(|| whole(format!("expected {}", sides.words()[usize::from(!is_yes)]))));
        }
        let difference = match expected {
            // A hunt on boards does little else, so this is found without a copy.
            Expected::Text(expected) if actual.only_text().is_some_and(|text| text::is_same(expected, text)) => None,
            Expected::Text(expected) => {
                let each = actual.texts(coercion).into_iter().map(|text| self.slack.difference(expected, &text));
                let gap = |texts: &[Vec<u8>; 2]| {
                    let [wanted, found] =
                        texts.each_ref().map(|text| (text.first().map(u8::is_ascii_digit), text.len()));
                    (wanted.0 != found.0, wanted.1.abs_diff(found.1))
                };
                each.collect::<Option<Vec<_>>>().map(|all| match all.into_iter().min_by_key(gap) {
                    Some(texts) => Difference::Rows { texts, ignored: self.slack.ignored() },
                    None => whole("it is no text, number or board".to_owned()),
                })
            }
            Expected::Values(right) => {
                let pairs = right.iter().flat_map(|expected| {
                    actual.values(expected, coercion).into_iter().map(move |actual| (expected, actual))
                });
                let each = pairs.map(|(expected, actual)| values::difference(expected, &actual, self.slack, coercion));
                let all: Option<Vec<_>> = each.collect();
                all.and_then(|all| all.into_iter().next()).map(|(taken, spot)| match right.len() {
                    1 => Difference::Values(taken, spot),
                    _ => Difference::Values(taken, Spot::whole("it is none of those")),
                })
            }
        };
        let (Some(checker), Some(difference)) = (&self.checker, &difference) else { return Ok(difference) };
        let taken = match (difference, expected.value()) {
            (Difference::Values(taken, _), Some(_)) => taken.clone(),
            _ => {
                let gap = |text: &Vec<u8>| (text.len() + 1).abs_diff(expected.text().len());
                let nearest = actual.texts(coercion).into_iter().min_by_key(gap);
                nearest.map_or_else(|| actual.plain(), |text| Actual::Printed(&text).plain())
            }
        };
        let rejection = checker.rejection(input, expected, taken.clone())?;
        Ok(rejection.map(|why| Difference::Values(taken, Spot::whole(why))))
    }

    /// A reference's result, as a case would hold it. None if no case could.
    pub(super) fn answer(
        &self,
        actual: &Actual<'_>,
        coercion: Coercion,
        sides: &Sides,
        spelling: Spelling,
    ) -> Option<Expected> {
        if self.is_by_truth() {
            let is_yes = [true, false].into_iter().find(|&side| sides.said(actual, coercion) == side.into())?;
            return Some(match self.sides.as_ref().map(|sides| &sides[usize::from(!is_yes)]) {
                Some(listed) if self.is_yes(listed) == is_yes => listed.clone(),
                _ if self.is_typed => Expected::Values(vec![Value::Bool(is_yes)]),
                _ => Expected::Text(format!("{is_yes}\n").into()),
            });
        }
        if !self.is_typed {
            return spelling.pick(actual.texts(coercion)).map(|text| Expected::Text(with_final_newline(&text)));
        }
        let like = self.example.as_ref().unwrap_or(&Value::Null);
        let given = actual.values(like, coercion).into_iter().next().filter(|it| *it != Value::Null || it == like)?;
        let text = like.as_text().and_then(|_| spelling.pick(coercion.texts(&given)));
        let any_list = (self.is_ragged && coercion.habits.scalars_are_lists).then(|| Value::List(vec![Value::Null]));
        let value = text.map_or_else(|| coercion.conform(&given, any_list.as_ref().unwrap_or(like)), Value::Text);
        let is_lost = value.as_text() == Some("") && !matches!(like, Value::Text(_) | Value::Null);
        (!is_lost && value.part_without_json().is_none()).then(|| Expected::Values(vec![value]))
    }
}
