//! Finding the function in a source, by a template's patterns.

use std::cmp::Reverse;
use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;
use regex_lite::Captures;

use super::Template;
use super::outline::outline;
use crate::lang::drivers::helpers::{Definition, without_helpers};
use crate::lang::table::regex;
use crate::text::pattern;

/// Names that are no words, such as `!` and `is.odd`. Each takes a search of the source.
const MOST_OPERATORS: usize = 100;
const WORD: &str = r"[A-Za-z_]\w*";
/// What is left of a line without the blanks and semicolons at its ends.
const LINE: &str = r"[^;\s](?:.*[^;\s])?";

pub(in crate::lang) struct Function {
    /// Empty if it has none.
    pub(in crate::lang) name: String,
    /// The source, with what hands the function to the template.
    pub(in crate::lang) bound: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Definition,
    Setup,
    /// Anything that the patterns do not know, such as the body of a program.
    Other,
}

/// A part of a source's top level.
struct Statement {
    purpose: Purpose,
    extent: Range<usize>,
    name: Option<Range<usize>>,
}

impl Template {
    /// An unnamed function is the answer. Without one, it is the likeliest of those that are no helpers.
    pub(in crate::lang) fn function_in(&self, code: &[u8]) -> Option<Function> {
        // What looks like a comment after code may be in a literal, so that is the last thing to try.
        let line = if self.comment.is_empty() { String::new() } else { format!("(?m:^)(?:{})", self.comment) };
        let mut comments = [&line, "", &self.comment].into_iter().dedup();
        let mut function = comments.find_map(|comment| self.function_by(code, comment))?;
        let text = code.to_str_lossy();
        for name in matches(&self.macros, &text).into_iter().filter_map(|it| it.part) {
            function.bound.extend(self.undefine.replace("{}", &text[name]).bytes());
        }
        Some(function)
    }

    fn function_by(&self, code: &[u8], comment: &str) -> Option<Function> {
        let top = outline(code, comment, &self.blocks);
        let statements = self.statements(&top);
        if let Some(it) = unnamed(&self.unnamed, &top, &statements) {
            return Some(self.bind_unnamed(&code[..it.start], &code[it.clone()], &code[it.end..]));
        }
        if let Some(name) = chief(code, &statements, &self.name) {
            return Some(Function { bound: [code, self.named.replace("{}", &name).as_bytes()].concat(), name });
        }
        // An unnamed function may stand before its helpers. They are moved in front of it, without a last comment.
        let end = helpers_start(&statements)?;
        let it = unnamed(&self.unnamed, &top[..end], &statements)?;
        let lines = matches(LINE, outline(code, &self.comment, &self.blocks).get(end..)?);
        let helpers = end + lines.first()?.whole.start..end + lines.last()?.whole.end;
        let before = [&code[..it.start], &code[helpers.clone()], &code[it.end..helpers.start]].concat();
        Some(self.bind_unnamed(&before, &code[it], &code[helpers.end..]))
    }

    /// What stands before the unnamed function that this pattern finds, that function, and what follows it.
    pub(in crate::lang::table) fn unnamed_in<'a>(&self, code: &'a str, pattern: &str) -> Option<[&'a str; 3]> {
        let outline = outline(code.as_bytes(), "", &self.blocks);
        let statements = self.statements(&outline);
        let mut ends = [outline.len()].into_iter().chain(helpers_start(&statements));
        let it = ends.find_map(|end| unnamed(pattern, &outline[..end], &statements))?;
        Some([code.get(..it.start)?, code.get(it.clone())?, code.get(it.end..)?])
    }

    fn bind_unnamed(&self, before: &[u8], function: &[u8], after: &[u8]) -> Function {
        let (open, close) = self.bind.as_deref().and_then(|bind| bind.split_once("{}")).unwrap_or_default();
        Function { name: String::new(), bound: [before, open.as_bytes(), function, close.as_bytes(), after].concat() }
    }

    /// All of the top level, in order. A match inside another, such as a function in a macro, is part of that one.
    fn statements(&self, outline: &str) -> Vec<Statement> {
        let found = |pattern: &str, purpose: Purpose| {
            matches(pattern, outline).into_iter().map(move |it| Statement { purpose, extent: it.whole, name: it.part })
        };
        let known = found(&self.definition, Purpose::Definition).chain(found(&self.setup, Purpose::Setup));
        let others = |gap: Range<usize>| {
            let lines = pattern!(LINE).find_iter(outline.get(gap.clone()).unwrap_or_default());
            let extents = lines.map(move |line| gap.start + line.start()..gap.start + line.end());
            extents.map(|extent| Statement { purpose: Purpose::Other, extent, name: None })
        };
        let (mut statements, mut end) = (Vec::new(), 0);
        for statement in known.sorted_by_key(|it| (it.extent.start, Reverse(it.extent.end))) {
            if statement.extent.end > end {
                statements.extend(others(end..statement.extent.start));
                end = statement.extent.end;
                statements.push(statement);
            }
        }
        statements.extend(others(end..outline.len()));
        statements
    }
}

/// The last match of a pattern's group that is in no definition.
fn unnamed(pattern: &str, outline: &str, statements: &[Statement]) -> Option<Range<usize>> {
    let is_defined = |at: usize| {
        let statement = statements.get(statements.partition_point(|it| it.extent.end <= at));
        statement.is_some_and(|it| it.purpose == Purpose::Definition && it.extent.contains(&at))
    };
    matches(pattern, outline).into_iter().filter_map(|it| it.part).rfind(|it| !is_defined(it.start))
}

/// From here on there are only definitions and setups.
fn helpers_start(statements: &[Statement]) -> Option<usize> {
    statements.iter().rfind(|it| it.purpose == Purpose::Other).map(|it| it.extent.end)
}

/// The likeliest named function that is no helper. A source that goes on after its definitions is a program.
fn chief(code: &[u8], statements: &[Statement], name_within: &str) -> Option<String> {
    statements.iter().rfind(|it| it.purpose != Purpose::Setup).filter(|it| it.purpose == Purpose::Definition)?;
    let text = |range: &Range<usize>| code[range.clone()].to_str_lossy().into_owned();
    let within = regex(name_within).ok();
    let name = |statement: &Statement| {
        let head = statement.name.as_ref().map(text).unwrap_or_default();
        let inner = within.as_ref().and_then(|pattern| Some(pattern.captures(&head)?.get(1)?.as_str().to_owned()));
        inner.unwrap_or(head)
    };
    let functions = statements.iter().filter(|it| it.purpose == Purpose::Definition).map(name).collect_vec();
    let functions = functions.iter().map(String::as_str).filter(|name| !name.is_empty()).unique().collect_vec();
    let is_word = |name: &str| pattern!(WORD).find(name).is_some_and(|word| word.len() == name.len());
    let operators = functions.iter().copied().filter(|name| !is_word(name)).take(MOST_OPERATORS).collect_vec();
    let define = |statement: &Statement| {
        let text = text(&statement.extent);
        let words = pattern!(WORD).find_iter(&text).map(|word| word.as_str());
        let uses = words.chain(operators.iter().copied().filter(|name| text.contains(name)));
        Definition { name: name(statement), uses: uses.map(str::to_owned).collect() }
    };
    let users = statements.iter().filter(|it| it.purpose != Purpose::Setup || it.name.is_some());
    without_helpers(&functions, &users.map(define).collect_vec()).first().map(|&name| name.to_owned())
}

/// A match, and the first of its groups that took part.
struct GroupMatch {
    whole: Range<usize>,
    part: Option<Range<usize>>,
}

/// An empty pattern has none.
fn matches(pattern: &str, outline: &str) -> Vec<GroupMatch> {
    let Some(regex) = regex(pattern).ok().filter(|_| !pattern.is_empty()) else { return Vec::new() };
    let group_match = |captures: Captures<'_>| {
        let mut ranges = captures.iter().flatten().map(|group| group.range());
        GroupMatch { whole: ranges.next().unwrap_or_default(), part: ranges.next() }
    };
    regex.captures_iter(outline).map(group_match).collect()
}
