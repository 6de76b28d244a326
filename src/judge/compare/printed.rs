//! What printed text may stand for.

use bstr::ByteSlice;
use itertools::Itertools;

use super::conform::Coercion;
use super::looser::{Looser, Withdrawn};
use crate::input::value::Value;
use crate::input::value::loose::{read as literal, read_shown, read_shown_map, without_caption, without_type};
use crate::lang::Habits;
use crate::text::without_final_newline;

const SPARE: usize = 64 << 10;
/// How languages show that there is no value, beside the words of a literal.
const NULLS: [&str; 6] = ["undefined", "NULL", "Nothing", "nothing", "Nil", "(Any)"];
/// What parts the items of a list, and what else does if none is a text.
pub(in crate::judge) const GAPS: [&str; 2] = [" \t\n,", "_;|"];

/// How a list is printed, or a text, which is one of characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::judge) enum ListLayout {
    /// As a literal, or as its language shows one.
    Whole,
    /// Each inner list whole, on a line.
    Lists,
    /// Each inner list on a line, with `GAPS` within it.
    Rows,
    Lines,
    /// Its items as literals, one after another.
    Literals,
    /// With white space between its items.
    Spaces,
    /// With any of the `GAPS`.
    Gaps,
    /// With white space between its inner lists, and other gaps within them.
    Groups,
    /// With a mark between its inner lists of numbers, and lesser gaps within them.
    Sections,
    /// With a blank line between its items, which are lists or have several lines.
    Paragraphs,
    Characters,
}

impl ListLayout {
    /// Those that a list like this may have. Those that leave an item the most room come first.
    pub(super) fn all_for(likes: &[Value]) -> &'static [ListLayout] {
        use ListLayout::*;
        if likes.iter().any(|like| like.items().is_some()) {
            &[Whole, Lists, Rows, Lines, Literals, Groups, Sections, Paragraphs]
        } else if likes.iter().any(has_lines) {
            &[Whole, Lists, Lines, Literals, Paragraphs, Spaces, Gaps, Characters]
        } else if likes.iter().any(has_texts) {
            &[Whole, Lists, Lines, Literals, Spaces, Gaps, Characters]
        } else {
            &[Whole, Gaps, Lines]
        }
    }
}

/// The values that an output may stand for, the likeliest first.
pub(super) fn values(output: &[u8], like: &Value, coercion: Coercion) -> Vec<Value> {
    let text = without_final_newline(output).to_str_lossy();
    // So much cannot be that value, and reading it would take long.
    if output.len() > SPARE && output.len() > SPARE + 64 * like.to_string().len() {
        return vec![Value::text(text)];
    }
    let written = || literal(without_type(text.trim()));
    match like {
        Value::List(likes) => lists(&output.to_str_lossy(), likes, coercion),
        Value::Map(entries) => {
            let shown = written().or_else(|| read_shown_map(text.trim()));
            let pairs = lists(&output.to_str_lossy(), &Value::pairs_of(entries), coercion);
            shown.into_iter().chain(pairs).collect()
        }
        Value::Text(like) => {
            // The comparison of texts forgives a final newline too, and only one is free.
            let whole =
                if like.ends_with('\n') || !text.ends_with('\n') { text.clone() } else { output.to_str_lossy() };
            let written = written().filter(|read| read.as_text().is_some() || read.items().is_some());
            let written = written.filter(|_| coercion.withdrawn.allows(Looser::Literal));
            let whole = (coercion.layout != Some(ListLayout::Whole)).then(|| Value::text(whole));
            whole.into_iter().chain(written).pad_using(1, |_| Value::Null).collect()
        }
        Value::Null if NULLS.contains(&text.trim()) => vec![Value::Null],
        _ => written().into_iter().chain([Value::text(text.trim())]).collect(),
    }
}

fn lists(output: &str, likes: &[Value], Coercion { withdrawn, layout, .. }: Coercion) -> Vec<Value> {
    use ListLayout::*;
    let output = without_caption(output);
    let text = output.strip_suffix('\n').unwrap_or(output);
    let list = PrintedList { output, text, likes, has_texts: likes.iter().any(has_texts), withdrawn };
    let layouts: &[ListLayout] = match layout {
        Some(known) if !text.is_empty() => return vec![list.read(known).unwrap_or(Value::Null)],
        _ if !list.has_texts || likes.iter().any(|like| like.items().is_some() || has_lines(like)) => {
            ListLayout::all_for(likes)
        }
        _ if text.contains('\n') => &[Whole, Lines, Spaces, Gaps, Lists, Literals, Characters],
        _ => &[Whole, Spaces, Lines, Gaps, Lists, Literals, Characters],
    };
    layouts.iter().filter_map(|&layout| list.read(layout)).dedup().pad_using(1, |_| Value::text(text)).collect()
}

fn has_texts(value: &Value) -> bool {
    value.as_text().is_some() || value.items().is_some_and(|items| items.iter().any(has_texts))
}

fn has_lines(value: &Value) -> bool {
    value.as_text().is_some_and(|text| text.contains('\n'))
}

struct PrintedList<'a> {
    output: &'a str,
    /// Without its final newline.
    text: &'a str,
    likes: &'a [Value],
    has_texts: bool,
    withdrawn: Withdrawn,
}

impl PrintedList<'_> {
    fn read(&self, layout: ListLayout) -> Option<Value> {
        let PrintedList { output, text, withdrawn, .. } = *self;
        let has_gaps = withdrawn.allows(Looser::Words) || withdrawn.allows(Looser::Commas);
        let row = |line: &str| self.words(line);
        let items = |parts: &mut dyn Iterator<Item = &str>| Value::List(parts.map(|part| self.item(part)).collect());
        match layout {
            ListLayout::Whole => self.list(text),
            ListLayout::Lists => {
                let lists = withdrawn.allows(Looser::Lines).then(|| output.lines().map(|line| self.list(line)))?;
                lists.collect::<Option<_>>().map(Value::List)
            }
            ListLayout::Rows => has_gaps.then(|| Value::List(output.lines().map(row).collect())),
            ListLayout::Lines => withdrawn.allows(Looser::Lines).then(|| items(&mut output.lines())),
            ListLayout::Literals => {
                let is_marked = text.contains([')', ']', '}', '"', '\'']);
                (is_marked && withdrawn.allows(Looser::Words)).then(|| self.list(&format!("[{text}]")))?
            }
            ListLayout::Spaces => withdrawn.allows(Looser::Words).then(|| items(&mut text.split_whitespace())),
            ListLayout::Gaps => has_gaps.then(|| self.words(text)),
            ListLayout::Groups => {
                withdrawn.allows(Looser::Words).then(|| Value::List(text.split_whitespace().map(row).collect()))
            }
            ListLayout::Sections => {
                let marks: &[char] = if text.contains([';', '|']) { &[';', '|'] } else { &[','] };
                let may_be = !self.has_texts && withdrawn.allows(Looser::Commas) && !text.contains(['\n', '[', '(']);
                may_be.then(|| Value::List(text.trim_end().split_terminator(marks).map(row).collect()))
            }
            ListLayout::Paragraphs => {
                let paragraphs = text.split("\n\n").map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty());
                (has_gaps && withdrawn.allows(Looser::Lines))
                    .then(|| Value::List(paragraphs.map(|it| self.paragraph(it)).collect()))
            }
            ListLayout::Characters => withdrawn.allows(Looser::Characters).then(|| Value::text(text)),
        }
    }

    /// A text, its lines, its words, or the words of each line, as the items are.
    fn paragraph(&self, text: &str) -> Value {
        match self.likes.iter().filter_map(Value::items).flatten().next() {
            None => Value::text(text),
            Some(Value::List(_)) => Value::List(text.lines().map(|line| self.words(line)).collect()),
            Some(_) if self.has_texts => Value::List(text.lines().map(Value::text).collect()),
            Some(_) => self.words(text),
        }
    }

    fn list(&self, text: &str) -> Option<Value> {
        let is_a_list = |read: &Value| read.items().is_some();
        let has_bare_texts = self.has_texts && self.withdrawn.allows(Looser::Literal);
        literal(text.trim()).filter(is_a_list).or_else(|| read_shown(text.trim(), has_bare_texts).filter(is_a_list))
    }

    fn item(&self, word: &str) -> Value {
        (!self.has_texts).then(|| literal(word.trim())).flatten().unwrap_or_else(|| Value::text(word))
    }

    fn words(&self, text: &str) -> Value {
        let is_gap = |mark: char| {
            let form = if mark.is_whitespace() { Looser::Words } else { Looser::Commas };
            self.withdrawn.allows(form) && (GAPS[0].contains(mark) || !self.has_texts && GAPS[1].contains(mark))
        };
        Value::List(text.split(is_gap).filter(|word| !word.is_empty()).map(|word| self.item(word)).collect())
    }
}

/// Whether a program's output, or an expected one, stands for something true.
pub(super) fn is_truthy(output: &[u8], habits: Habits) -> bool {
    const FALSE: &[&str] =
        &["", "false", "falsy", "falsey", "none", "nil", "null", "undefined", "nan", "\"\"", "''", "#f"];
    let text = without_type(&output.trim_ascii().to_str_lossy()).to_lowercase();
    let is_empty_list = ["[]", "()", "{}", "set()"].contains(&text.as_str()) && !habits.empty_lists_are_true;
    !(FALSE.contains(&text.as_str()) || is_empty_list || text.trim_end_matches('n').parse() == Ok(0.0))
}
