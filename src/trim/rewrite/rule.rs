//! Matches one line of `rules.txt`, whose head describes the notation.

use super::code::{Level, Span, Tokens};
use super::edit::Edit;
use super::exits::{Body, ends_with};
use super::literals::integer;
use crate::lang::rust::tokens::TokenKind;

/// The most tokens that a placeholder tries, inner brackets counting as one. It bounds the
/// backtracking on a huge expression.
const REACH: usize = 100;
/// The largest number that `K` stands for.
const SMALL: i128 = 1000;

/// What each token of a pattern matched.
type Matched = Vec<Span>;

pub(super) struct RewriteRule {
    pattern: Tokens,
    template: Tokens,
}

impl RewriteRule {
    /// One for each choice of the line's `$` words, which `head` defines.
    pub(super) fn read(line: &str, head: &str) -> Option<Vec<Self>> {
        let (pattern, template) = line.split_once("~>")?;
        let mut words = head.lines().filter(|line| line.starts_with('$')).filter_map(|line| line.split_once(" = "));
        let Some((word, choices)) = words.find(|(word, _)| line.contains(word)) else {
            return Some(vec![Self { pattern: Tokens::read(pattern, 2024)?, template: Tokens::read(template, 2024)? }]);
        };
        let choices = choices.split(" , ").map(|choice| choice.split_once(" ~> ").unwrap_or((choice, choice)));
        let lines = choices.map(|(old, new)| pattern.replace(word, old) + "~>" + &template.replace(word, new));
        Some(lines.map(|line| Self::read(&line, head)).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    pub(super) fn edit(&self, code: &Tokens, start: usize) -> Option<Edit> {
        let mut matched = Vec::new();
        // The `>` that ends generics is no comparison.
        let end = self.match_from(code, start, &mut matched).filter(|_| !code.is(start, TokenKind::Close))?;
        let [old, new] = [&self.pattern, &self.template].map(|side| side.loosest(0..side.len()));
        if !code.fits(start..end, old) || !self.keeps_grouping(code, &matched) || !self.keeps_flow(code, &matched) {
            return None;
        }
        // A use of a variable whose `let` is gone fails to compile, unless it finds an earlier one of that name.
        let mentions =
            |side: &Tokens, span: Span, at: usize| side.words(span).filter(|&word| word == side.at(at)).count();
        if self.pattern.words(0..2).eq(["let", "mut"])
            && mentions(code, 0..start, start + 2) > 0
            && mentions(code, start..end, start + 2) > mentions(&self.pattern, 0..self.pattern.len(), 2)
        {
            return None;
        }
        let wrap = new < old && !code.fits(start..end, new);
        let mut pieces = Vec::from_iter(wrap.then_some("("));
        let (mut edit, mut next) = (Edit::default(), start);
        for word in self.template.words(0..self.template.len()) {
            match self.capture(word, &matched) {
                // What can stay where it is stays out of the edit, so other edits may reach it.
                Some(span) if span.start >= next => {
                    edit = edit.and(next..span.start, &std::mem::take(&mut pieces));
                    next = span.end;
                }
                Some(span) => pieces.extend(code.words(span)),
                None => pieces.push(word),
            }
        }
        pieces.extend(wrap.then_some(")"));
        Some(edit.and(next..end, &pieces))
    }

    /// Whether each placeholder's tokens hold together, both where they are and where they go.
    fn keeps_grouping(&self, code: &Tokens, matched: &Matched) -> bool {
        [&self.pattern, &self.template].into_iter().all(|side| {
            (0..side.len()).all(|at| match self.capture(side.at(at), matched) {
                Some(span) => code.loosest(span.clone()) == Level::Postfix || side.fits(at..at + 1, code.loosest(span)),
                None => true,
            })
        })
    }

    /// Whether every jump and every `else` in and around the match still goes where it went.
    fn keeps_flow(&self, code: &Tokens, matched: &Matched) -> bool {
        let span = matched[0].start..matched[matched.len() - 1].end;
        let drops = |jump: &str, body: Body| {
            !self.pattern.has(jump) || code.starts_statement(span.start) && ends_with(code, span.start) == Some(body)
        };
        let adds_body = ["for", "|"].iter().any(|word| self.template.has(word) && !self.pattern.has(word));
        let moved = self.template.words(0..self.template.len()).filter_map(|word| self.capture(word, matched));
        let jumps = moved.flatten().any(|at| matches!(code.at(at), "break" | "continue" | "return" | "?"));
        let keeps_jumps = drops("return", Body::Function) && drops("continue", Body::Loop) && !(adds_body && jumps);
        keeps_jumps && code.at(span.end) != "else"
    }

    fn capture(&self, word: &str, matched: &Matched) -> Option<Span> {
        let mut earlier = self.pattern.words(0..matched.len());
        let index = is_placeholder(word).then(|| earlier.position(|other| other == word))??;
        Some(matched[index].clone())
    }

    /// Where the rest of the pattern ends. It recurses once for each token of the pattern.
    fn match_from(&self, code: &Tokens, at: usize, matched: &mut Matched) -> Option<usize> {
        let word = self.pattern.at(matched.len());
        let ends = if word.is_empty() {
            return Some(at);
        } else if let Some(span) = self.capture(word, matched) {
            let end = at + span.len();
            Vec::from_iter(code.words(span).eq(code.words(at..end)).then_some(end))
        } else if is_placeholder(word) {
            ends(word, code, at)
        } else {
            Vec::from_iter((code.at(at) == word).then_some(at + 1))
        };
        ends.into_iter().find_map(|end| {
            matched.push(at..end);
            let found = self.match_from(code, end, matched);
            matched.pop_if(|_| found.is_none());
            found
        })
    }
}

fn is_placeholder(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z'])
}

/// Every place where a placeholder that begins at `start` could end, the likeliest first.
pub(super) fn ends(placeholder: &str, code: &Tokens, start: usize) -> Vec<usize> {
    if matches!(placeholder, "R" | "S") {
        return vec![code.until(start, &[])];
    }
    if placeholder == "Q" {
        return code.onward(start).take(REACH).filter(|&at| code.starts_statement(at)).collect();
    }
    let belongs = |&at: &usize| match (placeholder, code.at(at)) {
        ("V" | "W", _) => at == start && code.is_name(at),
        ("M" | "N", _) => at == start && code.is(at, TokenKind::Literal),
        ("K", text) => at == start && integer(text).is_some_and(|number| number <= SMALL),
        ("X" | "Y" | "Z", "(" | "[") if at == start => !code.follows_operand(at),
        ("X" | "Y" | "Z", _) if at == start => code.is_name(at) || code.is(at, TokenKind::Literal),
        ("X" | "Y" | "Z", _) => code.level(at) == Some(Level::Postfix) || matches!(code.before(at), "." | "::"),
        ("C" | "D", "{" | "let" | "=") => false,
        ("A" | "B", _) => {
            code.level(at).is_none_or(|level| level > Level::Compare) && !matches!(code.at(at), "{" | "," | ";" | "=>")
        }
        (_, text) => !matches!(text, "," | ";"),
    };
    let run = code.onward(start).take(REACH).take_while(belongs);
    let mut ends: Vec<_> = run.map(|at| code.partner(at) + 1).collect();
    // Otherwise `A - 1` would match `a * -1`.
    ends.retain(|&end| !matches!(placeholder, "A" | "B") || code.follows_operand(end));
    ends.reverse();
    ends
}
