//! A solution under one reading, and the verdict of one run.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use bstr::ByteSlice;

use crate::course::{Hole, Settings};
use crate::input::grid::rules::Zero;
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::judge::compare::{Actual, Coercion, Comparison, Difference, Sides, Spelling};
use crate::judge::reading::convention::{Channel, Convention, Ending, Style};
use crate::judge::reading::sample::arguments;
use crate::judge::{Failure, Mishap, Verdict};
use crate::lang::drivers::protocol::{Call, Entry, Reply, Truth};
use crate::lang::{Build, Request};
use crate::sandbox::{Allowance, End, Limits, Ran};
use crate::text::without_final_newline;

/// The most that a value may take, as it need not be like the expected one to be right.
const MOST_RESULT: usize = 16 << 20;

/// All that tells one reading of a solution from another.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(in crate::judge) struct ReadingId {
    pub(in crate::judge) build: usize,
    /// Whether it falls back to wrapping arithmetic.
    pub(in crate::judge) wraps: bool,
    pub(in crate::judge) zero: Option<Zero>,
    pub(in crate::judge) convention: Convention,
    pub(in crate::judge) sides: Sides,
}

/// What holds for every reading of a solution.
#[derive(Clone)]
pub(in crate::judge) struct Terms {
    pub(in crate::judge) comparison: Arc<Comparison>,
    pub(in crate::judge) limits: Limits,
    pub(in crate::judge) ending: Option<Ending>,
    pub(in crate::judge) is_reusable: bool,
    pub(in crate::judge) forgives_rounding: bool,
}

impl Terms {
    pub(in crate::judge) fn new(hole: &Hole, comparison: Comparison, limits: Limits) -> Terms {
        let (comparison, is_reusable) = (Arc::new(comparison), hole.settings.reusable.unwrap_or(true));
        Terms { comparison, limits, ending: None, is_reusable, forgives_rounding: false }
    }

    pub(in crate::judge) fn within(&self, time: Duration) -> Terms {
        Terms { limits: Limits { time, ..self.limits }, ..self.clone() }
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
}

/// By its `signature`, for `--explain`.
impl std::fmt::Display for Runnable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (pinned, mut notes) = (self.pinned(), self.notes());
        let signature = pinned.signature.unwrap_or_else(|| "stdin".to_owned());
        notes.retain(|note| *note != signature);
        notes.extend(self.id.zero.map(|zero| format!("zero is `{}`", char::from(zero.mark()))));
        write!(out, "`{signature}`")?;
        if notes.is_empty() { Ok(()) } else { write!(out, " ({})", notes.join(", ")) }
    }
}

impl Runnable {
    pub(in crate::judge) fn is_function(&self) -> bool {
        self.id.convention.style.is_call()
    }

    /// The state in which it may be asked again and again.
    pub(in crate::judge) fn state(&self) -> State {
        if self.terms.is_reusable { State::Kept } else { State::Afresh }
    }

    fn entry(&self) -> Option<&Entry> {
        self.build.function.as_ref()?.entries.get(self.id.convention.entry)
    }

    pub(in crate::judge) fn coercion(&self) -> Coercion {
        Coercion {
            habits: self.build.habits,
            uses_codes: self.id.convention.uses_codes(),
            forgives_rounding: self.terms.forgives_rounding,
        }
    }

    /// The settings that would choose it.
    pub(in crate::judge) fn pinned(&self) -> Settings {
        let (detected, convention) = (Settings::detected(self.build.reading.pinned.clone()), &self.id.convention);
        let call = (convention.style != Style::Text).then(|| convention.signature(self.entry()));
        Settings { signature: detected.signature.or(call), zero: self.id.zero, ..detected }
    }

    /// What is unusual about it, in words.
    pub(in crate::judge) fn notes(&self) -> Vec<String> {
        let (mut notes, convention) = (self.build.reading.notes.clone(), &self.id.convention);
        match self.build.habits.ends_text {
            true => notes.extend((convention.ending() == Ending::Bare).then(|| "without a final newline".to_owned())),
            false => notes.extend(convention.notes(self.entry())),
        }
        match &self.id.sides {
            Sides::Truthy => {}
            Sides::Opposite => notes.push("truthy and falsy swapped".to_owned()),
            Sides::Two([yes, no]) => notes.push(format!("{yes} for yes and {no} for no")),
        }
        notes
    }

    /// Whether a `signature` names this reading, as a call or in words.
    pub(in crate::judge) fn is_named(&self, pin: &str) -> bool {
        let (bare, convention) =
            (|text: &str| text.replace(char::is_whitespace, "").to_lowercase(), &self.id.convention);
        [convention.signature(self.entry()), convention.notes(self.entry()).join(",")]
            .iter()
            .any(|name| bare(name) == bare(pin))
    }

    fn spell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.id.zero {
            None | Some(Zero::Dot) => text.into(),
            Some(zero) => zero.spell(text).into(),
        }
    }

    /// The values that it is handed, if the input has that form.
    pub(in crate::judge) fn values<'a>(&self, input: &'a Input) -> Option<Cow<'a, [Value]>> {
        match input.arguments() {
            Some(values) => self.id.convention.values(values),
            None => Some(
                self.id
                    .convention
                    .values(&arguments(&Input::text(self.spell(&input.text).into())))?
                    .into_owned()
                    .into(),
            ),
        }
    }

    /// None if the input has no form that it takes.
    pub(in crate::judge) fn request<'a>(&self, input: &'a Input, state: State) -> Option<Request<'a>> {
        self.request_for(input, state, self.id.convention.channel)
    }

    pub(in crate::judge) fn request_for<'a>(
        &self,
        input: &'a Input,
        state: State,
        channel: Channel,
    ) -> Option<Request<'a>> {
        let convention = &self.id.convention;
        if convention.style == Style::Text {
            let text =
                if self.terms.ending == Some(Ending::Bare) { without_final_newline(&input.text) } else { &input.text };
            return Some(Request { input: self.spell(text), ..Request::default() });
        }
        let values = self.values(input)?;
        let Some(function) = &self.build.function else { return convention.request(&values) };
        let (reports_arguments, is_afresh) = (matches!(channel, Channel::Argument(_)), state == State::Afresh);
        Some(function.request(&Call {
            entry: convention.entry,
            groups: &convention.style.groups(&values),
            reports_arguments,
            is_afresh,
        }))
    }

    pub(in crate::judge) fn allowance(&self, right: &Expected) -> Allowance {
        let limits = self.terms.limits;
        match right {
            Expected::Text(text) if !self.is_function() => limits.allowance(text.len()),
            _ => Allowance { output: limits.output.map_or(MOST_RESULT, |bytes| bytes as usize), ..limits.allowance(0) },
        }
    }

    /// The result in a run's output, and what went wrong with the call. What was printed counts even after an error.
    pub(in crate::judge) fn take<'a>(&self, output: &'a [u8], end: End) -> (Option<Actual<'a>>, Option<Mishap>) {
        let (printed, reply) = if self.is_function() { Reply::read(output) } else { (output, Reply::None) };
        let (value, mishap) = match (reply, self.id.convention.channel) {
            (Reply::Unfit(why), _) => return (None, Some(Mishap::Unfit(why))),
            (Reply::Failed(why), _) => (None, Some(Mishap::Error(why))),
            (Reply::Returned { result, truth, .. }, Channel::Returned) => (Some(Actual::Value(result, truth)), None),
            (Reply::Returned { arguments, .. }, Channel::Argument(at)) => {
                (arguments.into_iter().nth(at).map(|left| Actual::Value(left, Truth::Unknown)), None)
            }
            _ => (None, None),
        };
        // Silence is falsy, but not the silence of a crash.
        let is_lost =
            printed.is_empty() && self.terms.comparison.is_by_truth() && (mishap.is_some() || end != End::Exit(0));
        let is_printed = self.id.convention.channel == Channel::Printed && !is_lost;
        (value.or(is_printed.then_some(Actual::Printed(printed))), mishap)
    }

    pub(in crate::judge) fn difference(
        &self,
        input: &Input,
        right: &Expected,
        actual: &Actual<'_>,
    ) -> Result<Option<Difference>> {
        let right = match (right, self.id.zero) {
            (Expected::Text(text), Some(zero)) if zero != Zero::Dot => &Expected::Text(zero.spell(text)),
            _ => right,
        };
        self.terms.comparison.difference(input, right, actual, self.coercion(), &self.id.sides)
    }

    pub(in crate::judge) fn accepts(&self, input: &Input, right: &Expected, output: &[u8], end: End) -> Result<bool> {
        self.take(output, end).0.map_or(Ok(false), |actual| Ok(self.difference(input, right, &actual)?.is_none()))
    }

    /// As a reference's answer.
    pub(in crate::judge) fn answer(&self, actual: &Actual<'_>, spelling: Spelling) -> Option<Expected> {
        match (self.terms.comparison.answer(actual, self.coercion(), &self.id.sides, spelling)?, self.id.zero) {
            (Expected::Text(text), Some(zero)) => Some(Expected::Text(text.replace([zero.mark()], "."))),
            (right, _) => Some(right),
        }
    }

    /// Runs the input plainly. A failure that `was_stopped` short of the real time limit says nothing.
    pub(in crate::judge) fn play(&self, input: &Input, right: &Expected, time: Duration) -> Result<Option<Failure>> {
        self.timed(input, right, time, None).map(|(_, failure)| failure)
    }

    /// As `play`, with the CPU time that it took.
    pub(in crate::judge) fn timed(
        &self,
        input: &Input,
        right: &Expected,
        time: Duration,
        until: Option<Instant>,
    ) -> Result<(Duration, Option<Failure>)> {
        let Some(request) = self.request(input, State::Kept) else {
            return Ok((Duration::ZERO, Some(self.unfit(input, right))));
        };
        let ran = self.build.program.run(&request, Allowance { time, until, ..self.allowance(right) })?;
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
        let (actual, mishap) = self.take(&ran.stdout, ran.end);
        let difference = actual.as_ref().map(|actual| self.difference(input, right, actual)).transpose()?.flatten();
        let verdict = match (ran.end, &mishap) {
            (End::OutOfTime | End::Abandoned, _) => Verdict::Timeout,
            (End::OutOfOutput, _) => Verdict::OutputLimit,
            _ if actual.is_some() && difference.is_none() => return Ok(None),
            (_, Some(Mishap::Unfit(_))) => Verdict::Wrong,
            (End::Exit(0), None) if actual.is_some() => Verdict::Wrong,
            _ => Verdict::Crash,
        };
        let actual = match (&difference, actual, right) {
            (_, Some(Actual::Printed(printed)), Expected::Text(_)) => printed.to_vec(),
            (Some(Difference::Rows { texts: [_, text], .. }), ..) => text.clone(),
            (Some(Difference::Values(taken, _)), ..) => taken.to_string().into_bytes(),
            (_, None, Expected::Text(_)) => Vec::new(),
            (_, actual, _) => actual.map_or(Value::Null, |actual| actual.plain()).to_string().into_bytes(),
        };
        if let Some(Mishap::Error(why)) = &mishap {
            ran.stderr.extend(format!("\n{why}").bytes());
        }
        Ok(Some(Failure { actual, difference, mishap, ..self.failure(verdict, input, right, ran) }))
    }

    pub(in crate::judge) fn unfit(&self, input: &Input, right: &Expected) -> Failure {
        let mishap = Some(Mishap::Unfit("it has no form that this reading takes".to_owned()));
        Failure { mishap, ..self.failure(Verdict::Wrong, input, right, Ran::nothing(End::Exit(0))) }
    }

    pub(in crate::judge) fn failure(&self, verdict: Verdict, input: &Input, right: &Expected, ran: Ran) -> Failure {
        let failure = Failure { calls: Vec::from_iter(self.written(input)), ..Failure::of(verdict, input, right, ran) };
        let Expected::Text(text) = right else { return Failure { actual: b"null".to_vec(), ..failure } };
        let given = self
            .request(input, State::Kept)
            .filter(|_| !self.is_function())
            .map_or_else(|| self.spell(&input.text), |request| request.input);
        Failure { given: given.into(), expected: self.spell(text).into(), ..failure }
    }

    /// The call, or what a program is given. None for a program that reads the input as it stands.
    fn written(&self, input: &Input) -> Option<String> {
        let convention = Some(&self.id.convention).filter(|convention| convention.style != Style::Text)?;
        let values = self.values(input)?;
        let Some(entry) = self.entry() else {
            let Request { input, arguments, .. } = convention.request(&values)?;
            return Some(match convention.style {
                Style::CommandLine => {
                    format!("arguments {}", Value::List(arguments.into_iter().map(Value::Text).collect()))
                }
                _ => format!("stdin {}", Value::text(input.to_str_lossy())),
            });
        };
        Some(convention.written(
            if entry.name.is_empty() { "f" } else { &entry.name },
            &Vec::from_iter(values.iter().map(Value::to_string)),
        ))
    }
}
