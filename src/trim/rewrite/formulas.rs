//! Puts a formula in place of a `match`, an `if` chain or a table, whose subject has a range that is known whole.
//!
//! rustc names the types, and the code itself gives the table.

use itertools::Itertools;

use super::code::{Level, Span, Tokens};
use super::edit::Edit;
use super::exits::after_branches;
use super::rule::ends;
use super::scope::{binder, binding};
use super::shortest::{NAME, shortest};
use super::values::{Evaluation, NoValue, Range, literal, range_of};
use crate::lang::rust::Arithmetic;
use crate::trim::referee::{Legal, Referee};

const MOST_TOKENS: usize = 400;
/// How far from 0 a table's ends are looked for.
const FAR: i128 = 5000;
const ANY: Range = i64::MIN as i128..=i64::MAX as i128;

/// With `legal`, the ranges are those of the hole's inputs, and otherwise those that the code shows.
pub(super) fn formula(code: &Tokens, whole: Span, referee: &dyn Referee, legal: Option<&Legal>) -> Option<Edit> {
    let edit = |text: &str| {
        let level = Tokens::read(text, code.edition).map(|new| new.loosest(0..new.len()))?;
        Some(Edit::value(code, whole.clone(), text, level))
    };
    let edits = subjects(code, whole.clone()).filter_map(|subject| {
        let (words, name) = (code.words(subject.clone()).collect_vec(), code.text(subject.clone()));
        let result = |value| Evaluation { code, subject: &words, value, steps: &ANY, counts: &ANY }.of(whole.clone());
        let types = |text: &str| referee.types(&code.with(&[edit(&Arithmetic::asking(&name, text))?]));
        let known = (result(0) != Err(NoValue::Unread)).then(|| types(&code.text(whole.clone())))??;
        let from = known[0].trim_start_matches('&');
        let all = range_of(from)?;
        let panics = |value| result(value) == Err(NoValue::Panics);
        let values = match legal {
            Some(legal) => given(code, subject.clone(), whole.clone(), from, legal)?,
            None => (shown(code, subject.clone(), &all).filter(|range| range.end() - range.start() < FAR))
                .or_else(|| survivors(code, subject.clone(), whole.clone(), &all, panics))?
                .collect(),
        };
        let rows = values.into_iter().map(|value| result(value).map(|result| [value, result]));
        let rows: Vec<_> = rows.filter(|row| *row != Err(NoValue::Panics)).try_collect().ok()?;
        let operand = if code.loosest(subject) < Level::Prefix { format!("({name})") } else { name.clone() };
        let texts = spellings(&rows, &operand, &known, code.text(whole.clone()).len(), referee).into_iter().unique();
        let mut edits = texts.sorted_by_key(String::len).filter_map(|text| Some((edit(&text)?, text)));
        edits.find(|(edit, text)| edit.saving(code) > 0 && types(text).as_ref() == Some(&known))
    });
    edits.map(|(edit, _)| edit).max_by_key(|edit| edit.saving(code))
}

/// A formula in the type of the result and one in that of the subject, each with and without what may not be needed.
fn spellings(
    rows: &[[i128; 2]],
    name: &str,
    [from, to]: &[String; 2],
    bound: usize,
    referee: &dyn Referee,
) -> Vec<String> {
    let plain = from.trim_start_matches('&');
    let starred = &("*".repeat(from.len() - plain.len()) + name);
    let (own, as_own) = if plain == "char" { ("u8", &format!("({starred} as u8)")) } else { (plain, starred) };
    let search = |integer| shortest(rows, integer, [own, to], bound, referee);
    let mut texts = Vec::new();
    if let Some(text) = search(to) {
        texts.extend([name, starred, &format!("({starred} as {to})")].map(|name| text.replace(NAME, name)));
    }
    if let Some(text) = (to != own).then(|| search(own)).flatten() {
        let cast = |text| if to == "bool" { text } else { format!("({text})as {to}") };
        texts.extend([name, as_own].map(|name| cast(text.replace(NAME, name))));
    }
    texts
}

/// The `match`, `if` chain, table or run of `||` at a token.
pub(super) fn choice(code: &Tokens, at: usize) -> Option<Span> {
    let is_table = || code.at(code.partner(at) + 1) == "[" && !code.follows_operand(at);
    let whole = match code.at(at) {
        "if" if code.before(at) == "else" => return None,
        "if" | "match" => at..after_branches(code, code.until(at, &["{"])),
        "matches" if code.at(at + 1) == "!" => at..code.partner(at + 2) + 1,
        "||" if code.level(at) == Some(Level::Or) => code.operands(at).0.start..*ends("C", code, at).first()?,
        text if (text == "[" || text.starts_with("b\"")) && is_table() => at..code.partner(code.partner(at) + 1) + 1,
        _ => return None,
    };
    (whole.len() <= MOST_TOKENS).then_some(whole)
}

/// What it may choose by: its first variable, its first remainder, or all of its index.
fn subjects(code: &Tokens, whole: Span) -> impl Iterator<Item = Span> {
    let is_variable = |&at: &usize| code.is_name(at) && code.at(at + 1) != "!" && literal(code.at(at)).is_none();
    let variable = whole.clone().find(is_variable).and_then(|at| Some(at..*ends("X", code, at).first()?));
    let remainder = whole.clone().find(|&at| code.at(at) == "%").map(|at| code.operands(at).0.start..at + 2);
    let index = (code.before(whole.end) == "]").then(|| code.inside(code.partner(whole.end - 1)));
    // A formula may name it any number of times.
    let may_act =
        move |at| code.at(at) == "(" && code.follows_operand(at) && code.before(at) != "len" || code.at(at) == "{";
    [variable, remainder, index].into_iter().flatten().unique().filter(move |subject| !subject.clone().any(may_act))
}

/// The range of `x%k`, of a name for one, or of the variable of a constant range.
fn shown(code: &Tokens, subject: Span, all: &Range) -> Option<Range> {
    let remainder = |span: Span| {
        let is_one = code.at(span.end - 2) == "%" && code.loosest(span.clone()) == Level::Product;
        let most = literal(code.before(span.end)).filter(|_| is_one)? - 1;
        Some(*all.start().max(&-most)..=most)
    };
    let between = |low: &str, dots: &str, high: &str| {
        matches!(dots, ".." | "..=").then_some(literal(low)?..=literal(high)? - i128::from(dots == ".."))
    };
    let bound = binding(code, subject.clone()).and_then(|at| {
        let start = at - usize::from(code.before(at) == "&");
        let before = (1..10).rev().map(|back| code.at(start.wrapping_sub(back))).collect_vec();
        match (&before[..], &code.words(at + 1..at + 6).collect_vec()[..]) {
            ([.., "for"], ["in", low, dots, high, "{"]) => between(low, dots, high),
            (["(", low, dots, high, ")", ".", _, "(", "|"], ["|", ..]) if !code.follows_operand(start - 9) => {
                between(low, dots, high)
            }
            ([.., "let"], ["=", ..]) if code.starts_statement(at - 1) => remainder(at + 2..code.until(at, &[";"])),
            _ => None,
        }
    });
    (subject.len() > 2).then(|| remainder(subject)).flatten().or(bound)
}

/// A right answer does not panic, so a table's ends bound its subject, unless that is scaled or folded first.
fn survivors(code: &Tokens, subject: Span, whole: Span, all: &Range, panics: impl Fn(i128) -> bool) -> Option<Range> {
    let (least, most) = (*all.start().max(&-FAR), *all.end().min(&FAR));
    let may_reach_far = whole.filter(|at| !subject.contains(at)).any(|at| {
        matches!(code.level(at), Some(Level::Product | Level::Shift | Level::BitAnd))
            || literal(code.at(at)) > Some(FAR / 4)
    });
    let has_ends = (least == *all.start() || panics(least)) && (most == *all.end() || panics(most));
    (has_ends && !may_reach_far || *all == (least..=most)).then_some(least..=most)
}

/// The legal values of a parameter, or the marks and whatever else the source may store among them.
fn given(code: &Tokens, subject: Span, whole: Span, from: &str, legal: &Legal) -> Option<Vec<i128>> {
    let opens = binding(code, subject).filter(|&at| code.before(at) != "mut").and_then(|at| binder(code, at));
    if opens == Some(0) {
        return legal.arguments.clone();
    }
    let is_stored = |&at: &usize| matches!(code.before(at), "=" | "[" | "(") && !whole.contains(&at);
    let is_item = |at: usize| code.before(at - 1) == "]" || code.before(at) == "[";
    let may_be_mark = |at| literal(code.at(at)).filter(|byte| (32..127).contains(byte) || *byte < 256 && is_item(at));
    let stored = (0..code.len()).filter(is_stored).filter_map(may_be_mark);
    let marks = legal.marks.iter().map(|&mark| i128::from(mark)).collect_vec();
    let names_a_mark = code.words(whole.clone()).filter_map(literal).any(|value| marks.contains(&value));
    (matches!(from, "u8" | "char") && names_a_mark).then(|| marks.into_iter().chain(stored).unique().collect())
}
