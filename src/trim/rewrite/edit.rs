//! One change to a source, and how several are made at once.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::code::{Level, Span, Tokens};
use super::spacing::glue;

/// How many tokens on each side of a change count as its surroundings.
const SURROUNDINGS: usize = 3;

/// Replacements that only make sense together, in the order of the source.
#[derive(Clone, Default)]
pub(crate) struct Edit {
    splices: Vec<(Span, Vec<String>)>,
}

impl Edit {
    pub(super) fn new(span: Span, pieces: &[&str]) -> Self {
        Self { splices: vec![(span, pieces.iter().map(|&piece| piece.to_owned()).collect())] }
    }

    /// Replaces `span` with an expression, in parentheses if it is too loose for its place.
    pub(super) fn value(code: &Tokens, span: Span, value: &str, level: Level) -> Self {
        match level == Level::Postfix || code.fits(span.clone(), level) {
            true => Self::new(span, &[value]),
            false => Self::new(span, &["(", value, ")"]),
        }
    }

    pub(super) fn and(self, span: Span, pieces: &[&str]) -> Self {
        Self::merge([self, Self::new(span, pieces)])
    }

    pub(super) fn merge(edits: impl IntoIterator<Item = Self>) -> Self {
        let mut splices: Vec<_> = edits.into_iter().flat_map(|edit| edit.splices).collect();
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        Self { splices }
    }

    /// From its first change to its last.
    pub(super) fn span(&self) -> Span {
        self.splices.first().zip(self.splices.last()).map_or(0..0, |(first, last)| first.0.start..last.0.end)
    }

    /// The text of `span` after this edit, which must lie within it.
    pub(super) fn render(&self, code: &Tokens, span: Span) -> String {
        let mut pieces = Vec::new();
        let mut next = span.start;
        for (old, new) in &self.splices {
            pieces.extend(code.words(next..old.start));
            pieces.extend(new.iter().map(String::as_str));
            next = old.end;
        }
        glue(pieces.into_iter().chain(code.words(next..span.end)), code.edition)
    }

    /// The bytes that it saves, or 0 if it saves none or overlaps itself.
    pub(crate) fn saving(&self, code: &Tokens) -> usize {
        if !self.splices.is_sorted_by(|a, b| a.0.end <= b.0.start) {
            return 0;
        }
        let (mut old, mut new) = (0, 0);
        for run in self.splices.chunk_by(|a, b| a.0.end == b.0.start) {
            let span = run[0].0.start.saturating_sub(1)..run[run.len() - 1].0.end + 1;
            let splices = run.to_vec();
            old += code.text(span.clone()).len();
            new += Self { splices }.render(code, span).len();
        }
        old.saturating_sub(new)
    }

    /// Stays the same while only distant parts of the source change.
    pub(crate) fn fingerprint(&self, code: &Tokens) -> u64 {
        let mut hasher = DefaultHasher::new();
        for (old, new) in &self.splices {
            let around = old.start.saturating_sub(SURROUNDINGS)..old.end + SURROUNDINGS;
            (code.words(around).collect::<Vec<_>>(), new).hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl Tokens {
    /// The edits, first come first served, that neither overlap nor touch. Two that touch often
    /// each count on what the other removes, as with the two pairs in `((a+b))*c`.
    pub(crate) fn compatible(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        let mut taken = vec![false; self.len() + 1];
        edits.retain(|edit| {
            let places = || edit.splices.iter().flat_map(|(span, _)| span.start..=span.end);
            let free = places().all(|at| taken.get(at) == Some(&false));
            places().filter(|_| free).for_each(|at| taken[at] = true);
            free
        });
        edits
    }

    /// The source after compatible edits, with no needless space.
    pub(crate) fn with(&self, edits: &[Edit]) -> String {
        Edit::merge(edits.iter().cloned()).render(self, 0..self.len())
    }
}
