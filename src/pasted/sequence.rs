//! The terms of a sequence: under their indices, or only listed.

use std::ops::Range;

use itertools::Itertools;

use super::page::Page;
use super::prose::Rank;
use super::{Outputs, Pasted, PastedCase, Readings, aside, cells, signs, words};
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::text::Flaw;

/// A shorter list is more likely something else.
const LEAST_TERMS: usize = 5;

/// The readings in which each input is an index, or else a list of terms.
pub(super) fn read(page: &Page<'_>) -> Readings {
    let is_indexed = |case: &PastedCase| matches!(case.input.arguments(), Some([Value::Int(_)]));
    let indexed = page.read().and_then(|mut readings| {
        let flaw = Flaw::new(readings[0].cases[0].line, "this input is no index, as --sequence needs");
        readings.retain(|reading| reading.cases.iter().all(is_indexed));
        if readings.is_empty() { Err(flaw) } else { Ok(readings) }
    });
    // Cases that say whether a number is in the sequence are not its terms.
    let has_terms = indexed.as_ref().is_ok_and(|readings| readings[0].outputs == Outputs::Values);
    let terms = (!has_terms).then(|| listed(page)).flatten();
    terms.map_or(indexed, |terms| Ok(page.with_the_rest_named(vec![numbered(terms)], &[])))
}

/// Names `--sequence` if the text lists terms. The flaw stays if the tests have other cases.
pub(super) fn hint(page: &Page<'_>, flaw: Flaw) -> Flaw {
    let has = |holds: fn(&str) -> bool, lines: &[&str]| lines.iter().any(|line| holds(line));
    let is_named = !has(aside::is_wordy, &page.lines) || has(|line| words::has_any(words::SEQUENCE, line), &page.lines);
    let Some(line) = listed(page).filter(|_| is_named).map(|terms| terms[0].0) else { return flaw };
    let advice = "lists the terms of a sequence, give --sequence";
    match headed(page).filter(|lines| !lines.contains(&(line - 1)) || has(signs::has_arrow, &page.lines[lines.clone()]))
    {
        Some(_) => Flaw::new(flaw.line, format!("{}; or if line {line} {advice}", flaw.cause)),
        None => Flaw::new(line, format!("nothing tells an input from its result; if this line {advice}")),
    }
}

fn headed(page: &Page<'_>) -> Option<Range<usize>> {
    page.sections.first().filter(|section| section.rank >= Rank::Examples).map(|section| section.lines.clone())
}

/// The longest list under the heading of the cases, or else in the whole text.
fn listed(page: &Page<'_>) -> Option<Vec<(usize, Value)>> {
    headed(page).and_then(|lines| longest(page, lines)).or_else(|| longest(page, 0..page.lines.len()))
}

fn numbered(terms: Vec<(usize, Value)>) -> Pasted {
    let used = terms.iter().map(|&(line, _)| line).dedup().collect();
    let case = |((line, term), index): ((usize, Value), u64)| PastedCase {
        line,
        input: Input::values(vec![Value::int(index)]),
        expected: Expected::Values(vec![term]),
    };
    Pasted { used, ..Pasted::new("as terms, counted from 1", terms.into_iter().zip(1..).map(case).collect()) }
}

/// Each term with its line. A list may follow a colon, and go on over several lines until `...` ends it.
fn longest(page: &Page<'_>, lines: Range<usize>) -> Option<Vec<(usize, Value)>> {
    let mut lists = vec![Vec::new()];
    for at in lines {
        let (lead, text) = page.lines[at].rsplit_once([':', '=']).unwrap_or(("", page.lines[at]));
        let (text, end) = text.split_at(text.find("..").or(text.find('…')).unwrap_or(text.len()));
        let items = text.trim_end_matches(['.', ' ']).split(|found: char| " \t,;[](){}`".contains(found));
        let terms: Option<Vec<_>> = items.filter(|item| !item.is_empty()).map(cells::number).collect();
        let terms = terms.unwrap_or_default().into_iter().map(|term| (at + 1, term)).collect_vec();
        lists.extend((terms.is_empty() || !lead.is_empty()).then(Vec::new));
        lists.last_mut()?.extend(terms);
        lists.extend((!end.is_empty()).then(Vec::new));
    }
    // Short rows of several numbers are a table, and the indices themselves are no terms.
    let is_list = |terms: &Vec<(usize, Value)>| {
        let rows = terms.chunk_by(|one, next| one.0 == next.0).map(<[_]>::len).collect_vec();
        let counts_up = |first: u64| terms.iter().zip(first..).all(|((_, term), index)| *term == Value::int(index));
        let is_long = terms.len() >= LEAST_TERMS && (rows[0] >= LEAST_TERMS || rows.len() == terms.len());
        is_long && !counts_up(0) && !counts_up(1)
    };
    lists.into_iter().filter(is_list).max_by_key(Vec::len)
}
