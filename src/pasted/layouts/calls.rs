//! Calls with their results: `f(1, 2) ➞ 3`, `assert f(1)(2) == 3`, or a session at a prompt.

use std::iter::Peekable;

use itertools::Itertools;

use crate::pasted::block::{Block, Line};
use crate::pasted::scan::{self, COMMA};
use crate::pasted::sheet::{RawCase, Sheet, Spelling};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, cells, signs};
use crate::text::Flaw;

const PROMPTS: [&str; 5] = [">>> ", "> ", "assert ", "puts ", "print "];
const PRINTERS: [&str; 5] = ["print", "console.log", "println", "p", "expect"];
const SIGNS: [&str; 7] = ["//", "#", ".toBe", ".toEqual", "is ", "should equal", "equals"];

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let mut sheet = Sheet { spelling: Spelling::Code, ..Sheet::new("calls", Vec::new()) };
    let (mut names, mut strays) = (Vec::new(), 0);
    let statements = block.joined.iter().filter(|line| !line.is_blank()).flat_map(one_call_each).collect_vec();
    let mut lines = statements.iter().peekable();
    while let Some(line) = lines.next() {
        let Some((call, result)) = statement(&line.text) else {
            strays += usize::from(aside::may_be_data(line) && !aside::is_prose(&line.text));
            continue;
        };
        let Some(result) = result.map(|text| line.with(text)).or_else(|| result_below(&mut lines)) else {
            return Ok(None);
        };
        if sheet.rows.is_empty() && is_header(&call, &result.text) {
            sheet.skipped.push((line.number, "the header"));
        } else {
            let inputs = call.arguments.into_iter().map(str::to_owned).collect();
            sheet.rows.push(RawCase { lines: line.number..=result.last, inputs, output: result.text });
            names.push((line.number, call.name));
        }
    }
    // Formulas such as `sin(x)` are texts, which another layout reads.
    let has_literals = sheet.rows.iter().flat_map(|row| &row.inputs).all(|input| cells::is_literal(input));
    let is_edabit = has_literals && block.lines.iter().any(|line| line.text.contains('➞'));
    let Some(&(_, first)) = names.first().filter(|_| names.len() > strays || is_edabit) else { return Ok(None) };
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    match names.iter().find(|(_, name)| plain(name) != plain(first)) {
        Some(&(line, other)) if has_literals => {
            let [first, other] = [first, other].map(scan::excerpt);
            Err(Flaw::new(
                line,
                format!("this calls {other}, but the first case calls {first}; a hole has one function"),
            ))
        }
        Some(_) => Ok(None),
        None => Ok(Some(sheet)),
    }
}

/// Cuts `a(1) = 0, a(2) = 1` wherever the same function is called again with a result of its own.
fn one_call_each(line: &Line) -> Vec<Line> {
    let Some((first, Some(_))) = statement(&line.text) else { return vec![line.clone()] };
    let text = scan::without_comment(&line.text);
    let is_a_case = |at: usize| {
        let is_parted =
            text[..at].trim_end().ends_with([',', ';']) || text[..at].ends_with("  ") || text[..at].ends_with('\t');
        is_parted && !text[..at].trim().is_empty()
    };
    let marks = scan::marks(text).into_iter().filter(|mark| mark.depth == 0 && mark.found == '(');
    let names = marks.filter_map(|open| text[..open.at].strip_suffix(first.name).map(str::len));
    let cuts = [0].into_iter().chain(names.filter(|&at| is_a_case(at))).chain([text.len()]);
    let parts =
        cuts.tuple_windows().map(|(start, end)| text[start..end].trim_end_matches([',', ';', ' ', '\t'])).collect_vec();
    if parts.len() > 1 && parts.iter().all(|part| matches!(statement(part), Some((_, Some(_))))) {
        parts.into_iter().map(|part| line.with(part)).collect()
    } else {
        vec![line.clone()]
    }
}

/// `f(list, n) -> result`.
fn is_header(call: &WrittenCall<'_>, result: &str) -> bool {
    let is_name =
        |text: &&str| text.starts_with(char::is_alphabetic) && !cells::is_value(text) && !cells::is_named(text);
    call.arguments.iter().all(is_name) && !cells::is_value(result) && words::meaning(result) == Some(Meaning::Output)
}

struct WrittenCall<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    /// All that follows it.
    rest: &'a str,
}

fn call(text: &str) -> Option<WrittenCall<'_>> {
    let text = text.trim();
    let (name, mut rest) =
        text.split_at(text.find(|found: char| !found.is_alphanumeric() && !"_.$!?".contains(found))?);
    if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') || !rest.starts_with('(') {
        return None;
    }
    let mut arguments = Vec::new();
    let ends = scan::marks(rest).into_iter().filter(|mark| mark.depth == 0);
    let whole = rest;
    for (open, close) in ends.tuples().take_while(|(open, _)| open.found == '(') {
        let inner = whole[open.at + 1..close.at].trim().trim_end_matches(',');
        arguments.extend(scan::split(inner, COMMA).into_iter().filter(|_| !inner.is_empty()));
        rest = &whole[close.at + 1..];
    }
    (rest.len() < whole.len()).then_some(WrittenCall { name, arguments, rest })
}

/// The call on a line, and its result if the line has one.
fn statement(text: &str) -> Option<(WrittenCall<'_>, Option<&str>)> {
    let text = text.trim();
    let bare = PROMPTS.iter().find_map(|prompt| text.strip_prefix(prompt)).unwrap_or(text);
    if let Some(denied) = text.strip_prefix("assert not ").and_then(call) {
        return denied.rest.is_empty().then_some((denied, Some("false")));
    }
    let mut outer = call(bare)?;
    let is_assertion = outer.name.to_lowercase().contains("assert");
    match outer.arguments[..] {
        [only] if is_assertion => {
            let inner = call(only)?;
            let result = after_sign(inner.rest)?;
            return Some((inner, Some(result)));
        }
        [one, other, ..] if is_assertion => {
            let (inner, result) = call(one).map(|inner| (inner, other)).or_else(|| Some((call(other)?, one)))?;
            return inner.rest.is_empty().then_some((inner, Some(result)));
        }
        [only]
            if PRINTERS.contains(&outer.name)
                && let Some(inner) = call(only).filter(|inner| inner.rest.is_empty()) =>
        {
            outer = WrittenCall { rest: outer.rest, ..inner };
        }
        _ => {}
    }
    let rest = outer.rest.trim_start_matches([';', ' ', '\t']);
    let result = match after_sign(rest) {
        Some(result) => Some(result).filter(|result| !result.is_empty()),
        None if rest.is_empty() => text.starts_with("assert ").then_some("true"),
        None if outer.rest.starts_with("  ") || outer.rest.starts_with('\t') => Some(rest),
        None => return None,
    };
    Some((outer, result))
}

/// What follows a sign such as `➞`, `==` or `// returns`.
fn after_sign(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let sign = |text: &str| {
        let mut signs = signs::WEAK.iter().filter(|sign| !matches!(**sign, "-" | ">")).chain(&SIGNS);
        signs::arrow("", text).or_else(|| signs.find(|sign| text.starts_with(**sign)).map(|sign| sign.len()))
    };
    let rest = text[sign(text)?..].trim();
    Some(match text.chars().next() {
        Some('/' | '#') => rest[sign(rest).unwrap_or(0)..].trim(),
        Some('.') => scan::bracketed(rest)?.0,
        // Edabit's JavaScript has `undefined` as a result. Elsewhere it means that any will do.
        Some('➞') if rest == "undefined" => "null",
        _ => rest,
    })
}

/// The result that stands below its call, perhaps after an arrow. One that is no value runs on to a blank line.
fn result_below<'a>(lines: &mut Peekable<impl Iterator<Item = &'a Line>>) -> Option<Line> {
    let is_result = |line: &Line| statement(&line.text).is_none() && !aside::is_comment(&line.text);
    let first = lines.next_if(|line| is_result(line))?;
    let pointed = signs::arrow("", first.text.trim_start()).and_then(|_| after_sign(&first.text));
    let mut result = vec![first.with(pointed.unwrap_or(&first.text))];
    if !cells::starts_with_value(&result[0].text) {
        while let Some(more) = lines.next_if(|more| more.number == result[result.len() - 1].last + 1 && is_result(more))
        {
            result.push(more.clone());
        }
    }
    Some(Line::joining(&result))
}
