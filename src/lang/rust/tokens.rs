//! Rust source as a flat list of tokens, so that no reader of it has to recurse.

use proc_macro2::{TokenStream, TokenTree};

/// The operators of several characters. Each less its last character is an operator too.
const OPERATORS: [&str; 24] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>",
    "<<=", ">>=", "..", "...", "..=",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TokenKind {
    /// A name, a keyword or `_`.
    Ident,
    /// A lifetime or a label, with its quote.
    Lifetime,
    Literal,
    Punct,
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) text: String,
    /// The byte offset in the source.
    pub(crate) start: usize,
    /// How many brackets enclose it. A bracket has the depth of what is around it.
    pub(crate) depth: usize,
}

/// The tokens of `source` without its comments, or `None` if it does not lex or its brackets do
/// not balance. Operators are as long as they can be, so `Vec<Vec<u8>>` ends with one `>>`.
pub(crate) fn lex(source: &str) -> Option<Vec<Token>> {
    let tokens = source.parse().ok().map(|trees| flatten(source, trees));
    // proc-macro2 keeps a copy of every source that a thread has lexed until it is told not to.
    proc_macro2::extra::invalidate_current_thread_spans();
    tokens
}

fn flatten(source: &str, trees: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut groups = vec![(trees.into_iter(), None)];
    while let Some((trees, _)) = groups.last_mut() {
        let Some(tree) = trees.next() else {
            tokens.extend(groups.pop().and_then(|(_, close)| close));
            continue;
        };
        let span = tree.span().byte_range();
        let depth = groups.len() - 1;
        let token = |kind, start, end| Token { kind, text: source[start..end].to_owned(), start, depth };
        // A doc comment arrives as the tokens of an attribute, each spanning the whole comment.
        let text = &source[span.clone()];
        if text.starts_with("//") || text.starts_with("/*") {
            continue;
        }
        let kind = match tree {
            TokenTree::Group(group) => {
                tokens.push(token(TokenKind::Open, span.start, span.start + 1));
                let close = token(TokenKind::Close, span.end - 1, span.end);
                let inner = group.stream();
                // While the group shares its stream, iterating would copy it.
                drop(group);
                groups.push((inner.into_iter(), Some(close)));
                continue;
            }
            TokenTree::Ident(_) => TokenKind::Ident,
            TokenTree::Literal(_) => TokenKind::Literal,
            TokenTree::Punct(_) if text == "'" => TokenKind::Lifetime,
            TokenTree::Punct(_) => TokenKind::Punct,
        };
        match tokens.last_mut() {
            Some(last) if continues(last, span.start, text) => last.text.push_str(text),
            _ => tokens.push(token(kind, span.start, span.end)),
        }
    }
    tokens
}

/// Whether `text`, found at `start`, is the rest of the operator or lifetime that `last` began.
fn continues(last: &Token, start: usize, text: &str) -> bool {
    let completes = |operator: &&str| operator.strip_prefix(&last.text) == Some(text);
    last.start + last.text.len() == start && (last.text == "'" || OPERATORS.iter().any(completes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> String {
        let tokens = lex(source).unwrap().into_iter();
        tokens.map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn operators_and_lifetimes_are_whole() {
        assert_eq!(texts("a!=b::c<<=-1"), "a != b :: c <<= - 1");
        assert_eq!(texts("0..=9& &x"), "0 ..= 9 & & x");
        assert_eq!(texts("'a:loop{'b'}"), "'a : loop { 'b' }");
    }

    #[test]
    fn comments_are_dropped() {
        let source = "//! a\n/// b\nx /* c /* d */ */ / /** e */ \"// f\" // g";
        assert_eq!(texts(source), "x / \"// f\"");
    }

    #[test]
    fn tokens_know_their_place() {
        let tokens = lex("é('a 1);").unwrap();
        let places: Vec<_> = tokens.iter().map(|t| (t.kind, t.start, t.depth)).collect();
        let expected = [
            (TokenKind::Ident, 0, 0),
            (TokenKind::Open, 2, 0),
            (TokenKind::Lifetime, 3, 1),
            (TokenKind::Literal, 6, 1),
            (TokenKind::Close, 7, 0),
            (TokenKind::Punct, 8, 0),
        ];
        assert_eq!(places, expected);
    }

    #[test]
    fn broken_source_has_no_tokens() {
        for source in ["(", "(]", "}", "\"open", "/* open"] {
            assert!(lex(source).is_none(), "{source}");
        }
    }

    #[test]
    fn deep_nesting_needs_no_stack() {
        let source = "(".repeat(100_000) + &")".repeat(100_000);
        assert_eq!(lex(&source).unwrap()[100_000].depth, 99_999);
        assert!(lex(&source[..199_999]).is_none());
    }
}
