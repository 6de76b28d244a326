//! A reading does no work: what would let the identity pass is withdrawn.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::convention::{Channel, Convention, bare};
use crate::course::Case;
use crate::input::value::Value;
use crate::judge::compare::{Actual, Looser, Withdrawn};
use crate::judge::run::{Runnable, State};
use crate::lang::Request;
use crate::sandbox::End;

/// The reading, less the looser forms of its result that would do the work. None if its conversions alone would.
pub(super) fn without_free_work(runnable: &Runnable, cases: &[Arc<Case>]) -> Result<Option<Runnable>> {
    let under = |convention: &Convention, withdrawn: Withdrawn| {
        let mut other = runnable.clone();
        (other.id.convention, other.id.withdrawn) = (convention.clone(), withdrawn);
        other
    };
    let (convention, as_given) = (&runnable.id.convention, &runnable.id.convention.as_given());
    if runnable.terms.comparison.sequence.is_some()
        || !identity_passes(runnable, cases)?
        || identity_passes(&under(as_given, Withdrawn::ALL), cases)?
    {
        return Ok(Some(runnable.clone()));
    }
    // A fraction knows how to show itself, so withdrawing a form of the result would not be enough.
    if convention.uses_fractions() || identity_passes(&under(convention, Withdrawn::ALL), cases)? {
        return Ok(None);
    }
    let mut withdrawn = Withdrawn::ALL;
    for form in Looser::ALL {
        if !identity_passes(&under(convention, withdrawn.except(form)), cases)? {
            withdrawn = withdrawn.except(form);
        }
    }
    Ok(Some(under(convention, withdrawn)))
}

/// What a solution that does nothing may give back: one of its arguments, in its form or the case's, or all that it was
/// given. A program may also give back what an argument's quotes or brackets hold.
fn echoes(runnable: &Runnable, case: &Case) -> Vec<Value> {
    let given = runnable.values(&case.input).map(|values| values.into_owned()).unwrap_or_default();
    let mut others = Vec::from_iter((runnable.is_function() && given.len() > 1).then(|| Value::List(given.clone())));
    if !runnable.is_function()
        && let Some(Request { input, arguments, .. }) = runnable.request(&case.input, State::Kept)
    {
        others.push(Value::text(String::from_utf8_lossy(&input) + &*arguments.join(" ")));
        others.extend(given.iter().map(unwrapped));
    }
    [&others, &given, case.input.arguments().unwrap_or_default()].concat()
}

fn unwrapped(value: &Value) -> Value {
    let text = bare(value);
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(Value::text);
    inside.or_else(|| Value::parse(&text).ok()).unwrap_or_else(|| value.clone())
}

pub(in crate::judge) fn identity_passes(runnable: &Runnable, cases: &[Arc<Case>]) -> Result<bool> {
    let mut passing = (0..cases.first().map_or(0, |case| echoes(runnable, case).len())).collect_vec();
    for case in cases {
        let (echoes, mut still) = (echoes(runnable, case), Vec::new());
        for (at, echo) in passing.into_iter().filter_map(|at| Some((at, echoes.get(at)?))) {
            let printed = bare(echo).into_bytes();
            let actual = match runnable.id.convention.channel {
                Channel::Printed | Channel::Stderr | Channel::Numbers(_) => runnable.take(&printed, End::Exit(0)).0,
                _ => None,
            };
            let actual =
                actual.unwrap_or_else(|| Actual::usual(&runnable.terms.comparison.with_plain_fractions(echo.clone())));
            still.extend(runnable.difference(&case.input, &case.expected, &actual)?.is_none().then_some(at));
        }
        if still.is_empty() {
            return Ok(false);
        }
        passing = still;
    }
    Ok(!cases.is_empty())
}
