//! A solution under one reading, and the verdict of one run.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use super::Cases;
use crate::course::{Case, Hole};
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::judge::compare::{
    Actual, Coercion, Comparison, Difference, ListLayout, Rounding, Sequence, Sides, Spelling, Withdrawn, shifted,
};
use crate::judge::oracle::Predicate;
use crate::judge::reading::convention::notation::{MOST_UNARY, with_minus};
use crate::judge::reading::convention::{Channel, Convention, Ending, Listing, Style};
use crate::judge::{Failure, Mishap, Verdict};
use crate::lang::drivers::protocol::{Call, Entry, Reply};
use crate::lang::{Build, Habits, Request, Tendencies};
use crate::puzzles::Zero;
use crate::sandbox::{Allowance, End, Limits, Ran};
use crate::text::without_final_newline;

/// The most that a value may take, as it need not be like the expected one to be right.
const MOST_RESULT: usize = 16 << 20;

/// Of an output that has no end, this much more than was expected is looked at.
const MOST_SURPLUS: usize = 16 << 10;

/// So many cases show how a reading usually ends.
const WITNESSES: usize = 3;

/// All that tells one reading of a solution from another.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(in crate::judge) struct ReadingId {
    pub(in crate::judge) build: usize,
    /// Among the candidates of that build, the likeliest first.
    pub(in crate::judge) place: usize,
    /// Whether it falls back to wrapping arithmetic.
    pub(in crate::judge) wraps: bool,
    pub(in crate::judge) zero: Option<Zero>,
    pub(in crate::judge) convention: Convention,
    pub(in crate::judge) sides: Sides,
    /// What it adds to each index in its results.
    pub(in crate::judge) offset: i8,
    pub(in crate::judge) withdrawn: Withdrawn,
    /// Whether it calls a function of the file other than the likeliest.
    pub(in crate::judge) is_other_function: bool,
}

/// What holds for every reading of a solution.
#[derive(Clone)]
pub(in crate::judge) struct Terms {
    pub(in crate::judge) comparison: Arc<Comparison>,
    pub(in crate::judge) limits: Limits,
    pub(in crate::judge) ending: Option<Ending>,
    pub(in crate::judge) is_reusable: bool,
    pub(in crate::judge) rounding: Rounding,
    /// How a reference prints a list. A solution is right in whatever layout gives the expected one.
    pub(in crate::judge) layout: Option<ListLayout>,
    /// A few cases on which it must print.
    pub(in crate::judge) witnesses: Cases,
    /// Whether a hunt will run it many times more.
    pub(in crate::judge) is_hunted: bool,
    pub(in crate::judge) tendencies: Tendencies,
}

impl Terms {
    pub(in crate::judge) fn new(hole: &Hole, checker: Option<Predicate>, limits: Limits) -> Terms {
        let comparison = Comparison::new(hole, checker);
        let must_print = |case: &&Arc<Case>| hole.covers(&case.input) && comparison.must_be_printed(&case.expected);
        Terms {
            witnesses: hole.cases.iter().filter(must_print).take(WITNESSES).cloned().collect(),
            comparison: Arc::new(comparison),
            limits,
            ending: None,
            is_reusable: hole.settings.reusable.unwrap_or(true),
            rounding: Rounding::Nothing,
            layout: None,
            is_hunted: hole.no_quick_hunt().is_none(),
            tendencies: Tendencies::default(),
        }
    }
}

/// What a function may find left by earlier calls.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::judge) enum State {
    Kept,
    Afresh,
}

#[derive(Clone)]
pub(in crate::judge) struct Runnable {
    pub(in crate::judge) id: ReadingId,
    pub(in crate::judge) build: Build,
    pub(in crate::judge) terms: Terms,
    /// What the witnesses have shown, for all the readings that make the same call.
    pub(in crate::judge) ends_badly: Arc<OnceLock<bool>>,
}

impl Runnable {
    pub(in crate::judge) fn is_function(&self) -> bool {
        self.id.convention.style.is_call()
    }

    pub(in crate::judge) fn with_channel(&self, channel: Channel) -> Runnable {
        let mut other = self.clone();
        other.id.convention.channel = channel;
        other
    }

    /// The state in which it may be asked again and again.
    pub(in crate::judge) fn state(&self) -> State {
        if self.terms.is_reusable { State::Kept } else { State::Afresh }
    }

    pub(in crate::judge) fn entry(&self) -> Option<&Entry> {
        self.build.function.as_ref()?.entries.get(self.id.convention.entry)
    }

    pub(in crate::judge) fn coercion(&self) -> Coercion {
        let convention = &self.id.convention;
        Coercion {
            habits: self.build.habits,
            uses_codes: convention.uses_codes(),
            uses_digits: convention.uses_digits(),
            uses_literals: !self.terms.comparison.is_typed
                && convention.style == Style::Lines
                && convention.conversions() > 0,
            uses_fractions: self.terms.comparison.has_fractions,
            rounding: self.terms.rounding,
            withdrawn: self.id.withdrawn,
            layout: self.terms.layout,
        }
    }

    /// How many things it takes that may not excuse a near miss: conversions, another place for the result, another
    /// function. Where the signature says the form of a board, that is a type, and free. So are quotes, where they
    /// tell a text from a number.
    pub(in crate::judge) fn liberties(&self) -> usize {
        let convention = &self.id.convention;
        let conversions = match self.build.habits {
            Habits { ends_text: true, .. } => 0,
            Habits { evaluates_input: true, .. } => convention.conversions() - usize::from(convention.has_quotes()),
            _ => convention.conversions(),
        };
        conversions + usize::from(convention.has_other_place()) + usize::from(self.id.is_other_function)
    }

    /// Whether it takes no liberty, and no habit of its language either.
    pub(in crate::judge) fn is_plain(&self) -> bool {
        self.liberties() == 0 && self.entry().is_none_or(|entry| entry.note.is_empty())
    }

    /// Whether it is a function that may find something that an earlier call has left.
    pub(in crate::judge) fn may_keep_state(&self) -> bool {
        self.build.function.as_ref().is_some_and(|function| !function.stateless)
    }

    /// Whether a fresh state takes a fresh process.
    pub(in crate::judge) fn needs_new_processes(&self) -> bool {
        self.build.function.as_ref().is_none_or(|function| function.restart)
    }

    pub(in crate::judge) fn spell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.id.zero {
            None | Some(Zero::Dot) => text.into(),
            Some(zero) => zero.spell(text).into(),
        }
    }

    /// The values that it is handed, if the input has that form.
    pub(in crate::judge) fn values<'a>(&self, input: &'a Input) -> Option<Cow<'a, [Value]>> {
        let as_one_text = || vec![Value::of_lines(&self.spell(&input.text))].into();
        self.id.convention.values(match (input.arguments(), self.build.habits.minus) {
            (None, _) => as_one_text(),
            (Some(values), None) => values.into(),
            (Some(values), Some(minus)) => values.iter().map(|value| with_minus(value, minus)).collect(),
        })
    }

    /// The sequence, if it lists that without end.
    pub(in crate::judge) fn endless(&self) -> Option<&Sequence> {
        self.terms.comparison.sequence.as_ref().filter(|_| self.id.convention.listing == Listing::Endless)
    }

    /// None if the input has no form that it takes.
    pub(in crate::judge) fn request<'a>(&self, input: &'a Input, state: State) -> Option<Request<'a>> {
        let convention = &self.id.convention;
        if convention.style == Style::Text {
            let text =
                if self.terms.ending == Some(Ending::Bare) { without_final_newline(&input.text) } else { &input.text };
            return Some(Request { input: self.spell(text), ..Request::default() });
        }
        let (least_items, most_items) = match self.endless() {
            None => (0, None),
            Some(list) if list.is_past_the_cases(input) => (list.place(input)? + 1, Some(list.hunted_length())),
            Some(list) => (list.place(input).filter(|&place| place < list.length())? + 1, Some(list.length())),
        };
        let values = self.values(input)?;
        let request = match &self.build.function {
            None => convention.request(&values)?,
            Some(function) => function.request(&Call {
                entry: convention.entry,
                groups: &convention.style.groups(&values),
                reports_arguments: matches!(convention.channel, Channel::Argument(_)),
                is_afresh: state == State::Afresh,
                most_items,
            }),
        };
        Some(Request { least_items, ..request })
    }

    pub(in crate::judge) fn allowance(&self, right: &Expected) -> Allowance {
        let limits = self.terms.limits;
        match right {
            Expected::Text(text) if !self.is_function() => limits.allowance(text.len()),
            _ => Allowance { output: limits.output.map_or(MOST_RESULT, |bytes| bytes as usize), ..limits.allowance(0) },
        }
    }

    pub(in crate::judge) fn difference(
        &self,
        input: &Input,
        right: &Expected,
        actual: &Actual<'_>,
    ) -> Result<Option<Difference>> {
        let right = match (right, self.id.zero) {
            (Expected::Text(text), Some(zero)) if zero != Zero::Dot => &Expected::Text(zero.spell(text)),
            _ => &shifted(right, self.id.offset),
        };
        let (comparison, coercion) = (&self.terms.comparison, self.coercion());
        match self.id.convention.listing {
            Listing::One => comparison.difference(input, right, actual, coercion, &self.id.sides),
            listing => Ok(comparison.difference_of_terms((input, right), actual, coercion, listing)),
        }
    }

    pub(in crate::judge) fn accepts(&self, input: &Input, right: &Expected, output: &[u8], end: End) -> Result<bool> {
        let (Some(actual), mishap) = self.take(output, end) else { return Ok(false) };
        let is_normal = mishap.is_none() && end == End::Exit(0);
        Ok(self.difference(input, right, &actual)?.is_none() && !self.is_lost(&actual, is_normal))
    }

    /// As a reference's answer.
    pub(in crate::judge) fn answer(&self, input: &Input, actual: &Actual<'_>, spelling: Spelling) -> Option<Expected> {
        let term = match &self.terms.comparison.sequence {
            Some(sequence) if self.id.convention.listing != Listing::One => {
                Some(Actual::usual(sequence.lists(actual, self.coercion()).first()?.get(sequence.place(input)?)?))
            }
            _ => None,
        };
        let actual = term.as_ref().unwrap_or(actual);
        match (self.terms.comparison.answer(actual, self.coercion(), &self.id.sides, spelling)?, self.id.zero) {
            (Expected::Text(text), Some(zero)) => Some(Expected::Text(text.replace([zero.mark()], "."))),
            (right, _) if self.id.offset != 0 => Some(shifted(&right, -self.id.offset).into_owned()),
            (right, _) => Some(right),
        }
    }

    /// A plain run, with no result to hold it against.
    pub(in crate::judge) fn once(&self, input: &Input) -> Result<Ran> {
        let request = self.request(input, State::Kept).context("the input has no form that it takes")?;
        Ok(self.noting_loss(self.build.program.run(&request, self.allowance(&Expected::Values(Vec::new())))?))
    }

    fn noting_loss(&self, ran: Ran) -> Ran {
        let is_lost = self.terms.tendencies.buffers_output && matches!(ran.end, End::OutOfTime | End::Signal(_));
        let hint = "any output still in its buffer was lost; to see it, flush after each print, or print to stderr";
        Ran { hint: ran.hint.or(is_lost.then(|| hint.to_owned())), ..ran }
    }

    /// Runs the input plainly. A failure that `was_stopped` short of the real time limit says nothing.
    pub(in crate::judge) fn play(&self, input: &Input, right: &Expected, time: Duration) -> Result<Option<Failure>> {
        self.timed(input, right, time).map(|(_, failure)| failure)
    }

    /// As `play`, with the CPU time that it took.
    pub(in crate::judge) fn timed(
        &self,
        input: &Input,
        right: &Expected,
        time: Duration,
    ) -> Result<(Duration, Option<Failure>)> {
        let Some(request) = self.request(input, State::Kept) else {
            return Ok((Duration::ZERO, Some(self.unfit(input, right))));
        };
        let ran = self.build.program.run(&request, Allowance { time, ..self.allowance(right) })?;
        Ok((ran.time, self.verdict(input, right, ran)?))
    }

    /// As `play`, for a function that is first called with other inputs in the same process.
    pub(in crate::judge) fn play_after(
        &self,
        earlier: &[&Input],
        input: &Input,
        right: &Expected,
        time: Duration,
    ) -> Result<Option<Failure>> {
        let lines = earlier.iter().chain([&input]).filter_map(|input| self.request(input, State::Kept));
        let request = Request { input: lines.flat_map(|line| line.input.into_owned()).collect(), ..Request::default() };
        let ran = self.build.program.run(&request, Allowance { time, ..self.allowance(right) })?;
        Ok(self.verdict(input, right, ran)?.map(|failure| Failure {
            calls: earlier.iter().chain([&input]).filter_map(|input| self.written(input)).collect(),
            earlier: earlier.iter().copied().cloned().collect(),
            ..failure
        }))
    }

    /// Whether a call comes to an end, in half of this time, and leaves its process alive.
    pub(in crate::judge) fn returns(&self, input: &Input, like: &Expected, time: Duration) -> Result<bool> {
        let Some(request) = self.request(input, State::Kept) else { return Ok(false) };
        let ran = self.build.program.run(&request, Allowance { time: time / 2, ..self.allowance(like) })?;
        Ok(!matches!(Reply::read(&ran.stdout).1, Reply::None))
    }

    /// None if the run passes.
    pub(in crate::judge) fn verdict(&self, input: &Input, right: &Expected, mut ran: Ran) -> Result<Option<Failure>> {
        if ran.end == End::OutOfOutput {
            ran.stdout.truncate(right.text().len() + MOST_SURPLUS);
        }
        let (actual, mishap) = self.take(&ran.stdout, ran.end);
        let difference = actual.as_ref().map(|actual| self.difference(input, right, actual)).transpose()?.flatten();
        let is_normal = mishap.is_none() && self.ends_normally(&ran);
        let is_right = difference.is_none() && actual.as_ref().is_some_and(|it| !self.is_lost(it, is_normal));
        let verdict = match (ran.end, &mishap) {
            (End::OutOfTime | End::Abandoned, _) => Verdict::Timeout,
            (End::OutOfOutput, _) => Verdict::OutputLimit,
            _ if is_right => return Ok(None),
            (_, Some(Mishap::Unfit(_))) => Verdict::Wrong,
            (_, None) if actual.is_some() && (is_normal || self.id.convention.has_other_place()) => Verdict::Wrong,
            _ => Verdict::Crash,
        };
        let actual = match (&difference, actual, right) {
            (_, Some(Actual::Printed(printed)), Expected::Text(_)) => printed.to_vec(),
            (Some(Difference::Rows { texts: [_, text], .. }), ..) => text.clone(),
            (Some(Difference::Values(taken, _)), ..) => taken.to_string().into_bytes(),
            (_, None, Expected::Text(_)) => Vec::new(),
            (_, actual, _) => actual.map_or(Value::Null, |actual| actual.plain()).to_string().into_bytes(),
        };
        let printed = [self.printed_besides(&ran.stdout), ran.stderr.clone()];
        if let Some(Mishap::Error(why)) = &mishap {
            ran.stderr.extend(format!("\n{why}").bytes());
        }
        Ok(Some(Failure { actual, difference, mishap, printed, ..self.failure(verdict, input, right, ran) }))
    }

    /// Whether it works in unary, and the input or its result cannot be had in that.
    pub(in crate::judge) fn is_beyond_unary(&self, input: &Input, right: &Expected) -> bool {
        self.id.convention.uses_unary() && (self.values(input).is_none() || right.magnitude() > MOST_UNARY)
    }

    pub(in crate::judge) fn unfit(&self, input: &Input, right: &Expected) -> Failure {
        let mishap = Some(Mishap::Unfit("it cannot be put in the form that the answer takes".to_owned()));
        Failure { mishap, ..self.failure(Verdict::Wrong, input, right, Ran::nothing(End::Exit(0))) }
    }

    pub(in crate::judge) fn failure(&self, verdict: Verdict, input: &Input, right: &Expected, ran: Ran) -> Failure {
        let mut failure = Failure::of(verdict, input, right, self.noting_loss(ran));
        failure.calls.extend(self.written(input));
        let Expected::Text(text) = right else {
            let expected = shifted(right, self.id.offset).value().map(Value::to_string).unwrap_or_default().into();
            return Failure { expected, actual: b"null".to_vec(), ..failure };
        };
        let request = self.request(input, State::Kept).filter(|_| self.id.convention.style == Style::Text);
        let given = request.map_or_else(|| self.spell(&input.text), |request| request.input);
        Failure { given: given.into(), expected: self.spell(text).into(), ..failure }
    }
}
