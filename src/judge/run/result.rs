//! Finding the result in what a run gave.

use std::sync::Arc;

use itertools::Itertools;

use super::{Runnable, State};
use crate::course::Case;
use crate::input::value::Value;
use crate::judge::Mishap;
use crate::judge::compare::Actual;
use crate::judge::reading::convention::Channel;
use crate::judge::reading::convention::notation::numbers_in;
use crate::lang::Numerals;
use crate::lang::drivers::protocol::{Reply, Truth};
use crate::sandbox::{End, Ran};

impl Runnable {
    pub(in crate::judge) fn is_printed(&self) -> bool {
        matches!(self.id.convention.channel, Channel::Printed | Channel::Stderr)
    }

    fn reply<'a>(&self, output: &'a [u8]) -> (&'a [u8], Reply) {
        if self.is_function() { Reply::read(output) } else { (output, Reply::None) }
    }

    pub(in crate::judge) fn has_printed(&self, output: &[u8]) -> bool {
        !self.reply(output).0.is_empty()
    }

    /// What a function printed, unless that is its result.
    pub(in crate::judge) fn printed_besides(&self, output: &[u8]) -> Vec<u8> {
        if self.is_printed() { Vec::new() } else { self.reply(output).0.to_vec() }
    }

    /// A shell script has not failed just because its last `grep` or `&&` has said no.
    pub(in crate::judge) fn ends_normally(&self, ran: &Ran) -> bool {
        let may_be_a_no = self.build.habits.ends_with_a_test && !self.terms.tendencies.writes_errors;
        ran.end == End::Exit(0) || may_be_a_no && ran.end == End::Exit(1) && ran.stderr.is_empty()
    }

    /// Whether a run ended as this reading should.
    pub(in crate::judge) fn ends_well(&self, ran: &Ran) -> bool {
        let (actual, mishap) = self.take(&ran.stdout, ran.end);
        let is_its_result = self.id.convention.has_other_place() && !ran.was_stopped();
        actual.is_some() && mishap.is_none() && (self.ends_normally(ran) || is_its_result)
    }

    /// The result in a run's output, and what went wrong with the call. What was printed counts even after an error.
    pub(in crate::judge) fn take<'a>(&self, output: &'a [u8], end: End) -> (Option<Actual<'a>>, Option<Mishap>) {
        let (printed, reply) = self.reply(output);
        let is_success = end == End::Exit(0) && !matches!(reply, Reply::Failed(_));
        let is_status = printed.is_empty() && matches!(end, End::Exit(_) | End::Signal(_));
        let returned = |value, truth| Actual::Value(self.terms.comparison.with_plain_fractions(value), truth);
        let value = match (reply, self.id.convention.channel) {
            (Reply::Unfit(why), _) => return (None, Some(Mishap::Unfit(why))),
            // One that returns a yes or a no was written to, and its errors are faults.
            (Reply::Returned { result, .. }, Channel::Success | Channel::Error) if is_yes_or_no(&result) => None,
            // One that returns a value prints on stderr only to debug.
            (Reply::Returned { result, .. }, Channel::Stderr) if result != Value::Null => return (None, None),
            (_, Channel::Success) if is_status => Some(Actual::usual(&Value::Bool(is_success))),
            (_, Channel::Error) if is_status => Some(Actual::usual(&Value::Bool(!is_success))),
            (_, Channel::Status) => match end {
                End::Exit(status) if is_status => Some(Actual::usual(&Value::int(status))),
                _ => None,
            },
            (_, Channel::Numbers(numerals)) if is_success || !printed.is_empty() => {
                let value = numbers_in(printed, numerals).and_then(|numbers| self.result_of(numbers, numerals));
                Some(value.map_or(Actual::Value(Value::Null, Truth::Unknown), |value| Actual::usual(&value)))
            }
            (Reply::Failed(why), _) => {
                return (self.is_printed().then_some(Actual::Printed(printed)), Some(Mishap::Error(why)));
            }
            (Reply::Returned { result, truth, .. }, Channel::Returned) => Some(returned(result, truth)),
            (Reply::Returned { arguments, .. }, Channel::Argument(at)) => {
                arguments.into_iter().nth(at).map(|left| returned(left, Truth::Unknown))
            }
            _ => None,
        };
        (value.or(self.is_printed().then_some(Actual::Printed(printed))), None)
    }

    /// In unary, 0 is nothing.
    fn result_of(&self, numbers: Vec<Value>, numerals: Numerals) -> Option<Value> {
        match numbers[..] {
            _ if self.terms.comparison.expects_lists() => Some(Value::List(numbers)),
            [] => (numerals == Numerals::Unary).then(|| Value::int(0)),
            _ => numbers.into_iter().exactly_one().ok(),
        }
    }

    /// Silence is no result when the run ended abnormally, unless all of its runs do.
    pub(super) fn is_lost(&self, actual: &Actual<'_>, is_normal: bool) -> bool {
        matches!(actual, Actual::Printed([])) && !is_normal && !self.always_ends_badly()
    }

    /// Whether it ends abnormally even where it prints the right result, as golf may to save bytes.
    pub(in crate::judge) fn always_ends_badly(&self) -> bool {
        let ends_badly = |case: &Arc<Case>| {
            let request = self.request(&case.input, State::Kept)?;
            let ran = self.build.program.run(&request, self.allowance(&case.expected)).ok()?;
            let (actual, mishap) = self.take(&ran.stdout, ran.end);
            let is_right = self.difference(&case.input, &case.expected, &actual?).ok()?.is_none();
            Some(is_right && self.has_printed(&ran.stdout) && (mishap.is_some() || ran.end != End::Exit(0)))
        };
        let witnesses = &self.terms.witnesses;
        *self
            .ends_badly
            .get_or_init(|| !witnesses.is_empty() && witnesses.iter().all(|it| ends_badly(it) == Some(true)))
    }
}

fn is_yes_or_no(result: &Value) -> bool {
    matches!(result, Value::Bool(_)) || [0, 1].map(Value::int).contains(result)
}
