//! Calls with their results: `f(1, 2) ➞ 3`, `assert f(1)(2) == 3`, or a session at a prompt.

use std::iter::Peekable;

use itertools::Itertools;

use super::{
    Block, COMMA, CellStyle, Cut, Flaw, Line, Meaning, RawCase, Sheet, Skip, aside, cells, scan, signs, words,
};

const PROMPTS: [&str; 5] = [">>> ", "> ", "assert ", "puts ", "print "];
const PRINTERS: [&str; 5] = ["print", "console.log", "println", "p", "expect"];
const SIGNS: [&str; 7] = ["//", "#", ".toBe", ".toEqual", "is ", "should equal", "equals"];

pub(super) fn read(block: &Block) -> Cut {
    let mut sheet = Sheet { style: CellStyle::Code, ..Sheet::new("written as calls", Vec::new()) };
    let (mut names, mut strays) = (Vec::new(), 0);
    let statements = block.joined.iter().filter(|line| !line.is_blank()).flat_map(one_call_each).collect_vec();
    let mut lines = statements.iter().peekable();
    while let Some(line) = lines.next() {
        let Some((call, result)) = statement(&line.text) else {
            strays += usize::from(aside::may_be_data(line) && !aside::is_prose(&line.text));
            continue;
        };
        let result = result.map(|text| line.with(text)).or_else(|| result_below(&mut lines));
        let Some(result) = result else { return Ok(None) };
        if sheet.rows.is_empty()
            && words::meaning(&result.text) == Some(Meaning::Output)
            && !cells::is_value(&result.text)
        {
            sheet.skipped.push((line.number, Skip::Header));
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
            Err(Flaw::new(line, format!("this calls {other}, but the first case {first}; a hole has one function")))
        }
        Some(_) => Ok(None),
        None => Ok(Some(sheet)),
    }
}

/// Cuts `a(1) = 0, a(2) = 1` wherever the same function is called again with a result of its own.
fn one_call_each(line: &Line) -> Vec<Line> {
    let Some((first, Some(_))) = statement(&line.text) else { return vec![line.clone()] };
    let (text, opening) = (scan::without_comment(&line.text), format!("{}(", first.name));
    let is_parted = |before: &str| before.trim_end().ends_with([',', ';']) || before.ends_with(['\t', ' ']);
    let call = |before: &str, rest: &str| (is_parted(before) && rest.starts_with(&opening)).then_some(0);
    let parts = scan::around(text, &scan::find(text, call)).into_iter().map(|part| part.trim_end_matches([',', ';']));
    let parts = parts.filter(|part| !part.is_empty()).map(|part| line.with(part)).collect_vec();
    let are_cases = parts.iter().all(|part| matches!(statement(&part.text), Some((_, Some(_)))));
    if parts.len() > 1 && are_cases { parts } else { vec![line.clone()] }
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
        [only] if PRINTERS.contains(&outer.name) => {
            let inner = call(only).filter(|inner| inner.rest.is_empty());
            outer = WrittenCall { rest: outer.rest, ..inner.unwrap_or(outer) };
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
        let mut signs = signs::all_weak().filter(|&sign| !matches!(sign, "-" | ">")).chain(SIGNS);
        signs::arrow("", text).or_else(|| signs.find(|sign| text.starts_with(sign)).map(str::len))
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

    let is_more = |line: &Line, above: &Line| line.number == above.last + 1 && is_result(line);
    let is_value = cells::starts_with_value(&result[0].text);
    while let Some(more) = lines.next_if(|line| !is_value && is_more(line, &result[result.len() - 1])) {
        result.push(more.clone());
    }
    Some(Line::joining(&result))
}
