//! Taking a result as the sort of value that is expected, where that loses nothing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::fractions::Fraction;
use super::looser::{Looser, Withdrawn};
use super::numbers::{Rounding, is_same, whole};
use super::printed::ListLayout;
use crate::input::value::Value;
use crate::judge::reading::convention::bare;
use crate::lang::Habits;

/// How one reading of a solution may have its result taken as another sort of value.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::judge) struct Coercion {
    pub(in crate::judge) habits: Habits,
    /// It is given texts as character codes, so it may give them back so.
    pub(in crate::judge) uses_codes: bool,
    /// The same for the digits of a number.
    pub(in crate::judge) uses_digits: bool,
    /// It is a program that is given a text as a literal, so it may print one so.
    pub(in crate::judge) uses_literals: bool,
    /// The cases write fractions as texts, for which it may give pairs, or what its language shows.
    pub(in crate::judge) uses_fractions: bool,
    pub(in crate::judge) rounding: Rounding,
    pub(in crate::judge) withdrawn: Withdrawn,
    /// The only way in which it prints a list, where that is known.
    pub(in crate::judge) layout: Option<ListLayout>,
}

/// Which text a reference means by a value that may stand for two, as `["a","b"]` or `97` may.
#[derive(Clone, Copy)]
pub(in crate::judge) enum Spelling {
    /// Rows, a number's digits, or a list's numbers as marks.
    Usual,
    /// Characters, a character's code, or a list's numbers as rows.
    Other,
}

impl Spelling {
    pub(super) fn pick<T>(self, texts: Vec<T>) -> Option<T> {
        if let Spelling::Usual = self { texts.into_iter().next() } else { texts.into_iter().next_back() }
    }
}

fn is_character(value: &Value) -> bool {
    value.as_text().is_some_and(|text| text.chars().nth(1).is_none())
}

fn depth(value: &Value) -> usize {
    value.items().map_or(0, |items| 1 + items.first().map_or(0, depth))
}

/// Each item with the like at its place. The last like stands for any further ones.
pub(super) fn with_likes<T>(
    items: impl IntoIterator<Item = T>,
    likes: &[Value],
) -> impl Iterator<Item = (T, Option<&Value>)> {
    items.into_iter().enumerate().map(|(at, item)| (item, likes.get(at).or(likes.last())))
}

/// Whether it has lists in just the places where `like` has them.
pub(super) fn is_nested_like(value: &Value, like: &Value) -> bool {
    match (value.items(), like.items()) {
        (Some(items), Some(likes)) => {
            with_likes(items, likes).all(|(item, like)| like.is_none_or(|like| is_nested_like(item, like)))
        }
        (items, likes) => items.is_none() && likes.is_none(),
    }
}

fn number(text: &str) -> Option<Value> {
    // Some languages write a float as `.5` or `5.`.
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite() && text.contains('.')).map(Value::Float);
    let fraction = || Fraction::shown(text)?.number();
    Value::parse(text).ok().filter(Value::is_number).or_else(float).or_else(fraction).filter(|_| text.trim() == text)
}

impl Coercion {
    /// `actual`, as near to the sort of `like` as it can be had.
    pub(in crate::judge) fn conform(self, actual: &Value, like: &Value) -> Value {
        self.convert(actual, like).unwrap_or_else(|| actual.clone())
    }

    fn convert(self, actual: &Value, like: &Value) -> Option<Value> {
        let Habits { booleans_are_numbers, scalars_are_lists, .. } = self.habits;
        let booleans_are_numbers = booleans_are_numbers && self.withdrawn.allows(Looser::Scalar);
        match (actual, like) {
            (Value::Float(_), _) | (Value::Int(_), Value::Float(_))
                if self.rounding.tolerance(actual).is_some_and(|most| is_same(like, actual, Some(most))) =>
            {
                Some(like.clone())
            }
            (Value::Float(float), Value::Int(_)) => whole(*float).map(Value::Int),
            (Value::Text(text), Value::Int(_) | Value::Float(_)) if self.withdrawn.allows(Looser::Scalar) => {
                number(text).map(|read| self.conform(&read, like))
            }
            (Value::List(_), Value::Int(_)) if let Some(fraction) = self.fraction(actual) => fraction.number(),
            (Value::List(items), Value::Int(_)) if let Some(whole) = self.of_digits(items) => Some(whole),
            (Value::Bool(truth), Value::Int(_) | Value::Float(_)) if booleans_are_numbers => {
                Some(Value::int(u8::from(*truth)))
            }
            (Value::Int(_) | Value::Float(_), Value::Bool(_)) if booleans_are_numbers => [false, true]
                .into_iter()
                .find(|&truth| self.conform(actual, &Value::int(0)) == Value::int(u8::from(truth)))
                .map(Value::Bool),
            (_, Value::Text(like)) => {
                let unlikeness = |text: &String| {
                    (text != like, text.contains('\n') != like.contains('\n'), text.len().abs_diff(like.len()))
                };
                self.texts(actual).into_iter().min_by_key(unlikeness).map(Value::Text)
            }
            (Value::Text(text), Value::List(likes)) => {
                let is_row = |like: &Value| like.items().is_some() || like.as_text().is_some() && !is_character(like);
                let (items, form) = match text.contains('\n') || likes.iter().any(is_row) {
                    true => (text.lines().map(Value::text).collect(), Looser::Lines),
                    false => (text.chars().map(Value::text).collect(), Looser::Characters),
                };
                self.convert(&Value::List(items), like).filter(|_| self.withdrawn.allows(form))
            }
            (_, Value::List(likes))
                if scalars_are_lists
                    && !likes.is_empty()
                    && depth(actual) < depth(like)
                    && (likes.len() == 1 || actual.items().is_none()) =>
            {
                Some(Value::List(vec![self.conform(actual, &likes[0])]))
            }
            (Value::List(items), _)
                if scalars_are_lists
                    && depth(actual) > depth(like)
                    && like.items().is_none_or(|likes| likes.first().is_some_and(Value::is_number))
                    && let [only] = &items[..] =>
            {
                Some(self.conform(only, like))
            }
            (Value::List(items), Value::List(likes)) => {
                let each = |(item, like): (&Value, Option<&Value>)| {
                    like.map_or_else(|| item.clone(), |like| self.conform(item, like))
                };
                Some(Value::List(with_likes(items, likes).map(each).collect()))
            }
            (Value::List(items), Value::Map(_)) if self.withdrawn.allows(Looser::Pairs) => {
                // Perl and Tcl list the keys and the values in turn.
                let pairs = items.iter().map(Value::items).collect::<Option<Vec<_>>>();
                let pairs = pairs.unwrap_or_else(|| items.chunks(2).collect());
                let entry = |pair: &&[Value]| pair.iter().collect_tuple().map(|(key, it)| (bare(key), it.clone()));
                let entries: BTreeMap<String, Value> = pairs.iter().map(entry).collect::<Option<_>>()?;
                (entries.len() == pairs.len()).then(|| self.conform(&Value::Map(entries), like))
            }
            (Value::Map(entries), Value::Map(likes)) => {
                let each = |(key, item): (&String, &Value)| {
                    (key.clone(), likes.get(key).map_or_else(|| item.clone(), |like| self.conform(item, like)))
                };
                Some(Value::Map(entries.iter().map(each).collect()))
            }
            _ => None,
        }
    }

    /// A map as the list of its pairs. It has no order, so that serves only where any will do.
    pub(super) fn pairs(self, actual: &Value) -> Option<Value> {
        let Value::Map(entries) = actual else { return None };
        (self.withdrawn.allows(Looser::Pairs) && actual.without_json().is_none())
            .then(|| Value::List(Value::pairs_of(entries)))
    }

    /// The texts that a value may stand for, in the order of `Spelling`.
    pub(super) fn texts(self, value: &Value) -> Vec<String> {
        let both = match value {
            _ if let Some(fraction) = self.fraction(value) => fraction.texts(),
            Value::Text(text) => [Some(text.clone()), None],
            _ if !self.withdrawn.allows(if value.items().is_some() { Looser::Joined } else { Looser::Scalar }) => {
                [None, None]
            }
            Value::List(items) => {
                let row = |row: &Value| match row {
                    Value::Text(_) | Value::Int(_) => Some(bare(row)),
                    _ => self.marks(row.items()?),
                };
                let rows = items.iter().map(row).collect::<Option<Vec<_>>>().map(|rows| rows.join("\n"));
                let are_numbers = items.iter().all(|item| matches!(item, Value::Int(_)));
                if are_numbers { [self.marks(items), rows] } else { [rows, self.marks(items)] }
            }
            Value::Int(_) => [Some(value.to_string()), self.mark(value)],
            Value::Float(_) => [Some(self.conform(value, &Value::int(0)).to_string()), Some(value.to_string())],
            Value::Bool(truth) => {
                [self.habits.booleans_are_numbers.then(|| u8::from(*truth).to_string()), Some(truth.to_string())]
            }
            Value::Null | Value::Map(_) => [None, None],
        };
        both.into_iter().flatten().dedup().collect()
    }

    fn fraction(self, value: &Value) -> Option<Fraction> {
        let may_be_one = self.uses_fractions && !self.uses_codes && self.withdrawn.allows(Looser::Joined);
        may_be_one.then(|| Fraction::meant_by(value))?
    }

    fn of_digits(self, items: &[Value]) -> Option<Value> {
        number(&(self.uses_digits && self.withdrawn.allows(Looser::Joined)).then(|| self.marks(items))??)
    }

    fn marks(self, items: &[Value]) -> Option<String> {
        items.iter().map(|item| self.mark(item)).collect()
    }

    /// A character, a digit, or a code where codes are in use.
    fn mark(self, item: &Value) -> Option<String> {
        match self.conform(item, &Value::int(0)) {
            _ if item.as_text().is_some() => Some(bare(item)).filter(|_| is_character(item)),
            Value::Int(code) if self.uses_codes => char::from_u32(code.try_into().ok()?).map(String::from),
            Value::Int(digit) => char::from_digit(digit.try_into().ok()?, 10).map(String::from),
            _ => None,
        }
    }
}
