//! A harness for a solution that has passed. It is run, and kept only if it shows the right results.

use std::sync::Arc;

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;

use super::compare::{Actual, Sides};
use super::reading::convention::{Channel, Listing};
use super::run::{Runnable, State};
use super::{Judge, Judgement};
use crate::course::Case;
use crate::input::value::kind::Kind;
use crate::input::value::{Value, loose};
use crate::lang::table::harness::{Example, Harness, Place, Subject};
use crate::lang::{Code, Demands, Overflow, Request, rust};
use crate::text::keys::Keys;
use crate::text::source::Source;

/// Of the cases in a harness, all together. A post on Stack Exchange may have 30,000 characters.
const MOST_BYTES: usize = 6000;
const MOST_CASES: usize = 50;
/// Of the example in a post.
const MOST_QUOTED: usize = 100;

pub(crate) struct Demonstration {
    /// With the settings that were found for it.
    pub(crate) code: Code,
    pub(crate) harness: Harness,
    pub(crate) is_function: bool,
    /// The cases that the harness runs. There are none if no harness works.
    pub(crate) examples: Vec<Example>,
    /// One call, as it would be written, and its result.
    pub(crate) call: Option<[String; 2]>,
}

impl Judge {
    pub(crate) fn demonstrate(&self, judgement: &Judgement) -> Result<Demonstration> {
        let chosen = self.resume(judgement, None)?;
        let (runnable, mut code) = (&chosen.results.runnable, chosen.solution.code());
        let detected = code.language.as_ref().zip(judgement.pinned.language.as_ref());
        let fallback = detected.and_then(|(row, key)| row.fallback_rows.iter().find(|row| row.key == *key).cloned());
        code.language = fallback.or(code.language);
        code.settings = judgement.pinned.clone().or(chosen.solution.settings.clone()).of_code();

        let convention = &runnable.id.convention;
        let place = match convention.channel {
            Channel::Returned => Place::Returned,
            Channel::Argument(at) => Place::Argument(at),
            Channel::Printed if !runnable.is_function() || !runnable.always_ends_badly() => Place::Printed,
            _ => Place::Ending,
        };
        let mut cases = few(&chosen.results.cases);
        if convention.listing == Listing::Endless {
            cases.drain(..cases.len().saturating_sub(1));
        }
        let (cases, examples): (Vec<&Case>, Vec<Example>) =
            cases.into_iter().filter_map(|case| Some((case, example(runnable, case, place)?))).unzip();
        let results = cases.iter().filter_map(|case| case.expected.value()).collect_vec();
        let description = format!(
            "{} {} {} {} => {}",
            runnable.entry().map_or("program", |entry| if entry.name.is_empty() { "unnamed" } else { "named" }),
            runnable.signature(),
            code.language.as_ref().map_or("", |row| &row.key),
            code.settings.signature.as_deref().filter(|it| rust::is_rust_type(it)).unwrap_or_default(),
            if results.is_empty() { Kind::Text } else { Kind::of(&results) },
        );
        let subject = Subject { code: &code, entry: runnable.entry(), description, place, examples: &examples };
        let (mut harnesses, last) = subject.harnesses();
        // What a program tells by its status, or prints without end, is for the shell to show.
        harnesses
            .retain(|_| runnable.is_function() || place == Place::Printed && convention.listing != Listing::Endless);
        let works = |harness: Harness| -> Result<Option<Harness>> {
            let output = self.output_of(&code, &harness)?;
            tracing::info!("a harness printed: {}", output[..output.len().min(300)].as_bstr());
            Ok(shows_the_results(runnable, &cases, &examples, &output)?.then_some(harness))
        };
        let working = harnesses.into_iter().map(works).find_map(Result::transpose).transpose()?;
        // Where the result is not the case's as it stands, an example would mislead. So would a curried Rust
        // function's, as that is asked for all its arguments at once.
        let is_direct =
            convention.listing == Listing::One && runnable.id.sides == Sides::Truthy && runnable.id.offset == 0;
        let exemplary = cases.iter().filter(|_| is_direct && !subject.description.contains("impl Fn"));
        Ok(Demonstration {
            call: exemplary.filter_map(|case| call(runnable, case)).find(|call| call.concat().len() < MOST_QUOTED),
            examples: if working.is_some() || !runnable.is_function() { examples } else { Vec::new() },
            harness: working.unwrap_or(last),
            is_function: runnable.is_function(),
            code,
        })
    }

    /// Nothing, if it does not build.
    fn output_of(&self, answer: &Code, harness: &Harness) -> Result<Vec<u8>> {
        let mut code = Code {
            source: Source::exact(harness.program(), Default::default()).map_err(|flaw| flaw.in_file("harness"))?,
            ..answer.clone()
        };
        let has = |option: &str| harness.options.iter().any(|it| it.starts_with(option));
        code.settings.edition = code.settings.edition.map(|year| if has("--edition") { year } else { 2015 });
        code.settings.overflow =
            code.settings.overflow.map(|_| if has("-O") { Overflow::Wrap } else { Overflow::Panic });
        code.settings.language = code.language.as_ref().map(|row| row.key.clone());
        code.settings.signature = None;
        let mut builds = self.languages.builds(&code, Demands::default());
        let Some(build) = builds.next()?.filter(|build| build.function.is_none()) else {
            let said =
                builds.refusal().into_iter().flat_map(|refusal| refusal.diagnostics).map(|it| it.message).join("\n");
            tracing::info!("a harness does not build: {said:.600}");
            return Ok(Vec::new());
        };
        Ok(build.program.run(&Request::default(), self.languages.limits().allowance(MOST_BYTES * 8))?.stdout)
    }
}

/// The smallest, as many as a link has room for and at least one, in the order of their files.
fn few(cases: &[Arc<Case>]) -> Vec<&Case> {
    let size = |case: &&Case| case.input.text.len() + case.expected.text().len();
    let (all, mut left) = (cases.iter().map(Arc::as_ref), MOST_BYTES);
    let fits =
        |case: &&Case| size(case) < MOST_BYTES / 4 && left.checked_sub(size(case)).map(|rest| left = rest).is_some();
    let few = all.clone().filter(fits).take(MOST_CASES).sorted_by_key(|case| (&case.path, case.line)).collect_vec();
    if few.is_empty() { Vec::from_iter(all.min_by_key(size)) } else { few }
}

fn call(runnable: &Runnable, Case { input, expected, .. }: &Case) -> Option<[String; 2]> {
    let text = || Value::of_lines(&runnable.spell(&expected.text()));
    Some([runnable.written(input)?, expected.value().map_or_else(text, Value::clone).to_string()])
}

fn example(runnable: &Runnable, Case { input, expected, .. }: &Case, place: Place) -> Option<Example> {
    let picture = expected.value().and_then(Value::as_text).filter(|text| text.contains('\n'));
    let (given, wanted) = (runnable.spell(&input.text), picture.map_or(expected.text(), |it| it.as_bytes().into()));
    let wanted = runnable.spell(&wanted);
    let [given, wanted] = [&given, &wanted].map(|text| text.trim_end_with(|last| last == '\n').to_str_lossy());
    let label = match given.contains('\n') || wanted.contains('\n') {
        true => format!("\ninput:\n{given}\nexpected:\n{wanted}\ngot:\n"),
        false => format!("{}{given} -> {wanted}, got ", if place == Place::Printed { "\n" } else { "" }),
    };
    let Request { input: text, arguments, .. } = runnable.request(input, State::Kept)?;
    let values = runnable.values(input).filter(|_| runnable.is_function()).unwrap_or_default();
    let groups = runnable.id.convention.style.groups(&values).into_iter().map(<[Value]>::to_vec).collect();
    let terms = runnable.terms.comparison.sequence.as_ref().map(|sequence| sequence.length());
    let items = terms.or(expected.value().and_then(Value::items).map(<[Value]>::len)).unwrap_or(wanted.len());
    let request = Request { input: text.into_owned().into(), arguments, ..Request::default() };
    Some(Example { label, groups, request, items })
}

fn shows_the_results(runnable: &Runnable, cases: &[&Case], examples: &[Example], mut output: &[u8]) -> Result<bool> {
    for (case, example) in cases.iter().zip(examples).rev() {
        let Some((before, shown)) = output.rsplit_once_str(&example.label) else { return Ok(false) };
        output = before;
        if !is_right(runnable, case, shown)? {
            return Ok(false);
        }
    }
    Ok(!cases.is_empty())
}

/// What a harness shows may be the result itself, or the language's literal for it.
fn is_right(runnable: &Runnable, Case { input, expected, .. }: &Case, shown: &[u8]) -> Result<bool> {
    let text = shown.to_str_lossy();
    let has_ended_well = text.trim_end().ends_with("no error");
    let (line, literal) = (shown.strip_suffix(b"\n").unwrap_or(shown), loose::read(text.trim()));
    let values = literal.into_iter().chain([Value::text(line.to_str_lossy())]).map(|value| Actual::usual(&value));
    let forms = match runnable.id.convention.channel {
        Channel::Success => vec![Actual::usual(&Value::Bool(has_ended_well))],
        Channel::Error => vec![Actual::usual(&Value::Bool(!has_ended_well))],
        Channel::Printed => [shown, shown.strip_suffix(b"error\n").unwrap_or(shown)].map(Actual::Printed).into(),
        _ => values.chain([shown, line].map(Actual::Printed)).collect(),
    };
    let differences: Vec<_> = forms.iter().map(|form| runnable.difference(input, expected, form)).try_collect()?;
    Ok(differences.iter().any(Option::is_none))
}
