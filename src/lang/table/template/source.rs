//! Finding the function in a source, by a template's patterns.

use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;
use regex_lite::Captures;

use super::Template;
use crate::lang::drivers::helpers::{Definition, without_helpers};
use crate::lang::table::regex;
use crate::text::pattern;

/// A text in quotes, a character in quotes, a word, or any other mark.
const TOKEN: &str = r#"(?s:"(?:\\.|[^"\\])*"|'\\?.'|\w+|.)"#;
/// Tokens in a shell and some other languages, but not where `'` may be part of a name.
const QUOTED: &str = r"(?s:'(?:\\.|[^'\\])*'|\\.)";
const NAME: &str = r"[A-Za-z_]\w*|\S";

pub(in crate::lang) struct Function {
    /// Empty if it has none.
    pub(in crate::lang) name: String,
    /// The source, with what hands the function to the template.
    pub(in crate::lang) bound: Vec<u8>,
}

impl Template {
    /// An unnamed function is the answer. Without one, it is the likeliest of those that are no helpers.
    pub(in crate::lang) fn function_in(&self, code: &[u8]) -> Option<Function> {
        // What looks like a comment after code may be in a literal, so that is the last thing to try.
        let line = if self.comment.is_empty() { String::new() } else { format!("(?m:^)(?:{})", self.comment) };
        let mut comments = [&line, "", &self.comment].into_iter().dedup();
        let mut function = comments.find_map(|comment| self.function_by(code, outline(code, comment)))?;
        let text = code.to_str_lossy();
        for name in matches(&self.macros, &text).into_iter().filter_map(|it| it.part) {
            function.bound.extend(self.undefine.replace("{}", &text[name]).bytes());
        }
        Some(function)
    }

    fn function_by(&self, code: &[u8], mut outline: String) -> Option<Function> {
        let found = |pattern: &str| matches(pattern, &outline);
        let definitions = found(&self.definition);
        let is_defined = |at: usize| definitions.iter().any(|definition| definition.whole.contains(&at));
        if let Some(it) = found(&self.unnamed).into_iter().filter_map(|it| it.part).rfind(|it| !is_defined(it.start)) {
            let (before, after) = self.bind.as_deref().and_then(|bind| bind.split_once("{}")).unwrap_or_default();
            let parts = [&code[..it.start], before.as_bytes(), &code[it.clone()], after.as_bytes(), &code[it.end..]];
            return Some(Function { name: String::new(), bound: parts.concat() });
        }
        let setup = found(&self.setup);
        for statement in setup.iter().map(|it| it.part.as_ref().unwrap_or(&it.whole)) {
            outline.replace_range(statement.clone(), &" ".repeat(statement.len()));
        }
        if !self.ending.is_empty() && matches(&self.ending, &outline).is_empty() {
            return None;
        }
        // Each is taken to reach as far as the next.
        let ends = definitions.iter().skip(1).map(|next| next.whole.start).chain([code.len()]);
        let define = |(name, extent): (Range<usize>, Range<usize>)| Definition {
            name: code[name].to_str_lossy().into_owned(),
            uses: pattern!(NAME).find_iter(&code[extent].to_str_lossy()).map(|it| it.as_str().into()).collect(),
        };
        let named =
            definitions.iter().zip(ends).map(|(it, end)| (it.part.clone().unwrap_or_default(), it.whole.start..end));
        let definitions =
            named.chain(setup.into_iter().filter_map(|it| Some((0..0, it.part?)))).map(define).collect_vec();
        let names = definitions.iter().map(|it| it.name.as_str()).filter(|name| !name.is_empty()).collect_vec();
        let name = *without_helpers(&names, &definitions).first()?;
        Some(Function { name: name.to_owned(), bound: [code, self.named.replace("{}", name).as_bytes()].concat() })
    }
}

/// What stands before the last match of a pattern's group at the top level, that match, and what follows it.
pub(in crate::lang::table) fn unnamed_in<'a>(code: &'a str, pattern: &str) -> Option<[&'a str; 3]> {
    let it = matches(pattern, &outline(code.as_bytes(), "")).into_iter().rev().find_map(|it| it.part)?;
    Some([code.get(..it.start)?, code.get(it.clone())?, code.get(it.end..)?])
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

/// The top level of a source, byte for byte. Comments and the insides of brackets and quotes are spaces, and `~` stands
/// beyond ASCII.
fn outline(code: &[u8], comment: &str) -> String {
    let (plain, is_balanced) = outline_by(code, comment, TOKEN);
    if !is_balanced && let (with_quotes, true) = outline_by(code, comment, &format!("{QUOTED}|{TOKEN}")) {
        return with_quotes;
    }
    plain
}

/// With whether its brackets match.
fn outline_by(code: &[u8], comment: &str, token: &str) -> (String, bool) {
    let tokens = if comment.is_empty() { token.to_owned() } else { format!("({comment})|{token}") };
    let Ok(tokens) = regex(&tokens) else { return (String::new(), false) };
    let ascii = String::from_iter(code.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '~' }));
    let (mut open, mut is_balanced) = (Vec::new(), true);
    let blanked = tokens.replace_all(&ascii, |found: &Captures<'_>| {
        let token = &found[0];
        if found.get(1).is_some() {
            return token.replace(|mark| mark != '\n' || !open.is_empty(), " ");
        }
        if let Some(kind) = ")]}".find(token) {
            is_balanced &= open.last() == Some(&kind);
            open.truncate(open.iter().rposition(|&opened| opened == kind).unwrap_or(open.len()));
        }
        let shown = match token.len() {
            length if !open.is_empty() => " ".repeat(length),
            length @ 2.. if token.starts_with(['"', '\'']) => format!("\"{}\"", " ".repeat(length - 2)),
            _ => token.to_owned(),
        };
        open.extend("([{".find(token));
        shown
    });
    (blanked.into_owned(), is_balanced && open.is_empty())
}
