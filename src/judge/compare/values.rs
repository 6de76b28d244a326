//! Comparing values, and finding where they first differ.

use super::conform::Coercion;
use super::numbers;
use super::text::{Slack, unmatched};
use crate::course::settings::Compare;
use crate::input::value::Value;
use crate::text::count;

/// The first difference that counts.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    /// Where it starts in the JSON of each value.
    pub(crate) offsets: [usize; 2],
    /// The way to it, such as `[2][0]`.
    pub(crate) path: String,
    pub(crate) why: String,
    /// Whether that says no more than the two values do.
    pub(crate) is_evident: bool,
    /// Where the result is a text of several lines: the two, with what does not count made alike.
    pub(crate) rows: Option<[Vec<u8>; 2]>,
}

impl Spot {
    pub(super) fn whole(why: impl Into<String>) -> Spot {
        Spot { offsets: [0, 0], path: String::new(), why: why.into(), is_evident: false, rows: None }
    }

    fn inside(self, step: String, before: [usize; 2]) -> Spot {
        let offsets = [0, 1].map(|side| before[side] + self.offsets[side]);
        Spot { offsets, path: step + &self.path, ..Spot::whole(self.why) }
    }
}

/// Where the item at this place starts in its list's JSON.
fn offset(items: &[Value], at: usize) -> usize {
    let before: usize = items.iter().take(at).map(|item| item.to_string().len() + 1).sum();
    1 + before - usize::from(at >= items.len() && at > 0 && !items.is_empty())
}

/// `actual` has been conformed to `expected`.
fn first(expected: &Value, actual: &Value, slack: Slack) -> Option<Spot> {
    match (expected, actual) {
        _ if expected == actual || numbers::is_same(expected, actual, slack.tolerance) => None,
        (Value::List(wanted), Value::List(found)) => {
            let inside =
                |at: usize, spot: Spot| spot.inside(format!("[{at}]"), [offset(wanted, at), offset(found, at)]);
            let lengths =
                || Spot::whole(format!("expected {}, but there are {}", count(wanted.len(), "item"), found.len()));
            let shared = wanted.len().min(found.len());
            let differing = (0..shared).find_map(|at| Some(inside(at, first(&wanted[at], &found[at], slack)?)));
            differing.or_else(|| (wanted.len() != found.len()).then(|| inside(shared, lengths())))
        }
        (Value::Map(wanted), Value::Map(found)) if wanted.keys().eq(found.keys()) => {
            let mut before = [1, 1];
            wanted.iter().zip(found.values()).find_map(|((key, wanted), found)| {
                let key = Value::text(key).to_string();
                before = before.map(|offset| offset + key.len() + 1);
                let spot = first(wanted, found, slack).map(|spot| spot.inside(format!("[{key}]"), before));
                before = [before[0] + wanted.to_string().len() + 1, before[1] + found.to_string().len() + 1];
                spot
            })
        }
        (Value::Text(wanted), Value::Text(found)) => {
            // Within a list, a final newline is free only after rows.
            let is_exact = matches!(slack.how, Compare::Exact | Compare::Indices);
            let is_strict = is_exact && !wanted.contains('\n') && found.contains('\n');
            let [like, unlike] = if is_strict {
                [wanted, found].map(|text| text.clone().into_bytes())
            } else {
                slack.difference(wanted.as_bytes(), found.as_bytes())?
            };
            let same = like.iter().zip(&unlike).take_while(|(like, unlike)| like == unlike).count();
            let start = &wanted[..wanted.floor_char_boundary(same)];
            let before =
                |text: &str| if text.starts_with(start) { Value::text(start).to_string().len() - 1 } else { 0 };
            Some(Spot {
                offsets: [before(wanted), before(found)],
                rows: wanted.contains('\n').then_some([like, unlike]),
                ..Spot::whole(format!("character {} differs", start.chars().count() + 1))
            })
        }
        _ => {
            let is_nearly = slack.tolerance.is_none()
                && matches!(actual, Value::Float(_))
                && numbers::is_same(expected, actual, Some(numbers::Tolerance::either_way(1e-4)));
            let advice = if is_nearly { "; if rounding is allowed, give a `tolerance`" } else { "" };
            let why = format!("expected {}, but it is {}{advice}", expected.brief(), actual.brief());
            Some(Spot { is_evident: !is_nearly, ..Spot::whole(why) })
        }
    }
}

/// The result as it was taken, and how it differs, if it does.
pub(super) fn difference(expected: &Value, actual: &Value, slack: Slack, coercion: Coercion) -> Option<(Value, Spot)> {
    if expected == actual {
        return None;
    }
    let is_unordered_list = slack.how == Compare::Unordered && expected.items().is_some();
    let pairs = is_unordered_list.then(|| coercion.pairs(actual)).flatten();
    let taken = coercion.conform(pairs.as_ref().unwrap_or(actual), expected);
    let inner = Slack { how: if slack.how == Compare::Unordered { Compare::Exact } else { slack.how }, ..slack };
    let spot = match (expected, &taken) {
        (Value::List(wanted), Value::List(found)) if slack.how == Compare::Unordered => {
            let [wanted_json, found_json] =
                [wanted, found].map(|items| Vec::from_iter(items.iter().map(Value::to_string)));
            let is_like = |one: usize, other: usize| difference(&wanted[one], &found[other], inner, coercion).is_none();
            let (missing, extra) = unmatched(&wanted_json, &found_json, is_like);
            let start = |items: &[Value], odd: &[usize]| offset(items, odd.first().copied().unwrap_or(items.len()));
            let offsets = [start(wanted, &missing), start(found, &extra)];
            let missing = missing.first().map(|&at| format!("{} is missing", wanted[at].brief()));
            let extra = extra.first().map(|&at| format!("{} should not be there", found[at].brief()));
            let why = Vec::from_iter(missing.into_iter().chain(extra)).join(", and ");
            (!why.is_empty()).then(|| Spot { offsets, ..Spot::whole(format!("in any order, {why}")) })
        }
        (Value::Text(one), Value::Text(other)) if slack.difference(one.as_bytes(), other.as_bytes()).is_none() => None,
        (Value::Text(_), _) => first(expected, &taken, slack),
        _ => first(expected, &taken, inner),
    };
    spot.map(|spot| (taken, spot))
}
