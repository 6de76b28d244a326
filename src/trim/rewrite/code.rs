//! The shape of a source: which brackets pair up, and how tightly each operator binds.
//!
//! This is a guess from tokens and not a parse, so it reaches into macros and needs no recursion.
//! A wrong guess costs one refused candidate.

use std::iter::successors;
use std::ops::Range;

use super::spacing::glue;
use crate::lang::rust::tokens::{TokenKind, lex};

/// A run of tokens, by index.
pub(super) type Span = Range<usize>;

const KEYWORDS: &str = "as async await break const continue dyn else enum extern fn for if impl in \
    let loop match mod move mut pub ref return static struct trait type unsafe use where while";

/// How tightly an operator binds, loosest first. Closures and jumps count as `Assign`.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Level {
    Assign,
    Range,
    Or,
    And,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Postfix,
}

struct Word {
    kind: TokenKind,
    text: String,
    keyword: bool,
    partner: usize,
    parent: Option<usize>,
}

/// Tokens in which the `<>` of generics and the bars of a closure are brackets too.
pub(crate) struct Tokens {
    words: Vec<Word>,
    pub(super) edition: u16,
}

impl Tokens {
    pub(crate) fn read(source: &str, edition: u16) -> Option<Self> {
        let mut code = Self { words: Vec::new(), edition };
        let mut open = Vec::new();
        for token in lex(source)? {
            let mut text = token.text.as_str();
            // One `>>=` can close two lists of generics and go on to assign.
            while text.starts_with('>') && open.last().is_some_and(|&at| code.at(at) == "<") {
                code.push(TokenKind::Close, ">", &mut open);
                text = &text[1..];
            }
            if !text.is_empty() {
                code.push(token.kind, text, &mut open);
            }
        }
        for at in 0..code.len() {
            open.pop_if(|&mut open| code.partner(open) == at);
            code.words[at].parent = open.last().copied();
            open.extend(code.is(at, TokenKind::Open).then_some(at));
        }
        Some(code)
    }

    fn push(&mut self, kind: TokenKind, text: &str, open: &mut Vec<usize>) {
        let at = self.len();
        if matches!(text, ")" | "]" | "}" | "{" | ";" | "=>") {
            // A `<` or `|` that is still open here was an operator after all.
            while open.pop_if(|&mut at| self.is(at, TokenKind::Punct)).is_some() {}
        }
        let closes = kind == TokenKind::Close || text == "|" && open.last().is_some_and(|&at| self.at(at) == "|");
        let before = self.before(at);
        let names_type = before.starts_with(char::is_uppercase) && before.contains(char::is_lowercase);
        let opens = kind == TokenKind::Open
            || text == "|" && !self.follows_operand(at)
            || text == "<" && (names_type || before == "::");
        let keyword = kind == TokenKind::Ident && KEYWORDS.split(' ').any(|word| word == text);
        self.words.push(Word { kind, text: text.to_owned(), keyword, partner: at, parent: None });
        if let Some(partner) = open.pop_if(|_| closes) {
            (self.words[partner].kind, self.words[partner].partner) = (TokenKind::Open, at);
            (self.words[at].kind, self.words[at].partner) = (TokenKind::Close, partner);
        } else if opens {
            open.push(at);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    /// The text of a token, which is empty beyond either end.
    pub(super) fn at(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.text)
    }

    pub(super) fn before(&self, at: usize) -> &str {
        self.at(at.wrapping_sub(1))
    }

    pub(super) fn is(&self, at: usize, kind: TokenKind) -> bool {
        self.words.get(at).is_some_and(|word| word.kind == kind)
    }

    pub(super) fn is_name(&self, at: usize) -> bool {
        self.is(at, TokenKind::Ident) && !self.words[at].keyword
    }

    pub(super) fn words(&self, span: Span) -> impl Iterator<Item = &str> {
        span.map(|at| self.at(at))
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words.iter().any(|other| other.text == word)
    }

    pub(super) fn text(&self, span: Span) -> String {
        glue(self.words(span), self.edition)
    }

    /// The other bracket of a pair. Any other token is its own partner.
    pub(super) fn partner(&self, at: usize) -> usize {
        self.words.get(at).map_or(at, |word| word.partner)
    }

    /// The opening bracket around a token.
    pub(super) fn parent(&self, at: usize) -> Option<usize> {
        self.words.get(at)?.parent
    }

    pub(super) fn inside(&self, open: usize) -> Span {
        open + 1..self.partner(open).max(open + 1)
    }

    /// All that shares a token's brackets.
    pub(super) fn block(&self, at: usize) -> Span {
        self.parent(at).map_or(0..self.len(), |open| self.inside(open))
    }

    /// The tokens from `start` to the end of their brackets, stepping over inner brackets.
    pub(super) fn onward(&self, start: usize) -> impl Iterator<Item = usize> {
        successors(Some(start), |&at| Some(self.partner(at).max(at) + 1))
            .take_while(|&at| at < self.len() && !self.is(at, TokenKind::Close))
    }

    /// The tokens before `end`, back to the start of their brackets. Inner brackets count as their opening one.
    pub(super) fn backward(&self, end: usize) -> impl Iterator<Item = usize> {
        let back = |&at: &usize| Some(self.partner(at.checked_sub(1)?)).filter(|&start| start < at);
        successors(back(&end), back)
    }

    pub(super) fn outermost(&self, span: Span) -> impl Iterator<Item = usize> {
        self.onward(span.start).take_while(move |&at| at < span.end)
    }

    /// The first of `stops` from `start` onward, or else the end of the brackets.
    pub(super) fn until(&self, start: usize, stops: &[&str]) -> usize {
        let before = self.onward(start).take_while(|&at| !stops.contains(&self.at(at)));
        before.last().map_or(start, |at| self.partner(at) + 1)
    }

    /// The items between the commas of a bracket.
    pub(super) fn list(&self, open: usize) -> Vec<Span> {
        let item = |start| start..self.until(start, &[","]);
        successors(Some(item(open + 1)), |last| Some(item(last.end + 1)))
            .take_while(|item| item.start < self.partner(open))
            .collect()
    }

    pub(super) fn starts_statement(&self, at: usize) -> bool {
        matches!(self.before(at), "" | "{" | "}" | ";")
    }

    /// Whether a value ends just before `at`. A `}` does not count, as it mostly ends a statement.
    pub(super) fn follows_operand(&self, at: usize) -> bool {
        let last = at.wrapping_sub(1);
        match self.at(last) {
            ")" | "]" | "?" => true,
            ">" => self.is(last, TokenKind::Close),
            "!" => self.is_name(last.wrapping_sub(1)),
            _ => self.is_name(last) || self.is(last, TokenKind::Literal),
        }
    }

    /// How tightly the token binds, if it is an operator.
    pub(super) fn level(&self, at: usize) -> Option<Level> {
        let infix = self.follows_operand(at);
        let bracket = self.partner(at) != at;
        Some(match self.at(at) {
            "(" | "[" | "!" if infix => Level::Postfix,
            "." | "?" | "::" => Level::Postfix,
            "-" | "*" | "&" | "&&" | "!" if !infix => Level::Prefix,
            "mut" if self.before(at) == "&" => Level::Prefix,
            "|" | "||" if bracket || !infix => Level::Assign,
            _ if bracket => return None,
            "as" => Level::Cast,
            "*" | "/" | "%" => Level::Product,
            "+" | "-" => Level::Sum,
            "<<" | ">>" => Level::Shift,
            "&" => Level::BitAnd,
            "^" => Level::BitXor,
            "|" => Level::BitOr,
            "==" | "!=" | "<" | ">" | "<=" | ">=" => Level::Compare,
            "&&" => Level::And,
            "||" => Level::Or,
            ".." | "..=" => Level::Range,
            "return" | "break" => Level::Assign,
            text if text.ends_with('=') => Level::Assign,
            _ => return None,
        })
    }

    pub(super) fn loosest(&self, span: Span) -> Level {
        // The operators in the head of an `if` or a `match` do not reach outside it.
        let mut in_head = false;
        let outside = self.outermost(span).filter(|&at| {
            in_head = matches!(self.at(at), "if" | "match") || in_head && self.at(at) != "{";
            !in_head
        });
        let levels = outside.filter_map(|at| self.level(at));
        levels.min().unwrap_or(Level::Postfix)
    }

    /// Whether an expression as loose as `level` can take the place of `span` without parentheses.
    pub(super) fn fits(&self, span: Span, level: Level) -> bool {
        let last = span.start.wrapping_sub(1);
        // An opening bracket parts it from what is before, and `?` takes no operand on its right.
        let left = self.level(last).filter(|_| !self.is(last, TokenKind::Open) && self.at(last) != "?");
        let right = self.level(span.end).filter(|&level| level != Level::Prefix);
        let level = Some(level);
        (left < level || left == level && matches!(level, Some(Level::Assign | Level::Prefix)))
            && (right < level || right == level && level != Some(Level::Compare))
    }

    /// The operands of the binary operator at `at`, as far as the next one that is no tighter.
    pub(super) fn operands(&self, at: usize) -> (Span, Span) {
        let belongs = |&other: &usize| match self.level(other) {
            None => {
                self.is(other, TokenKind::Literal) || self.is_name(other) || matches!(self.at(other), "(" | "[" | "<")
            }
            level => level > self.level(at),
        };
        let start = self.backward(at).take_while(belongs).last();
        let last = self.onward(at + 1).take_while(belongs).last();
        (start.unwrap_or(at)..at, at + 1..self.partner(last.unwrap_or(at)) + 1)
    }
}
