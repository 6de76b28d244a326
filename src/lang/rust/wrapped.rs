//! A golfer's source inside generated code, and the way back from that code's lines to the golfer's.

use std::ops::Range;

use bstr::ByteSlice;

use super::outline::{Outline, closure_start};
use crate::lang::Diagnostic;

const FILE: &str = "main.rs:";

pub(crate) struct Wrapped {
    pub(crate) code: String,
    /// The source's lines, counted from 1. Each starts in the first column, so columns hold.
    pub(crate) lines: Range<usize>,
    /// How many lines the source has. It may stand there twice.
    pub(crate) line_count: usize,
}

impl Wrapped {
    pub(crate) fn bare(source: &str) -> Wrapped {
        Wrapped { code: source.to_owned(), lines: 1..usize::MAX, line_count: usize::MAX - 1 }
    }

    /// `before`, and then the inside of a block whose value is the function of this name, or else the closure.
    pub(super) fn after(before: &str, outline: &Outline, function: Option<&str>) -> Wrapped {
        let source = &outline.source;
        let (copies, value) = match function {
            Some(name) => (source.to_owned(), format!(";{name}")),
            None => (closure_last(outline).unwrap_or_else(|| source.to_owned()), String::new()),
        };
        let count = |text: &str| text.matches('\n').count() + 1;
        let lines = count(before)..count(before) + count(&copies);
        Wrapped { code: format!("{before}{copies}\n{value}"), lines, line_count: count(source) }
    }

    pub(crate) fn followed_by(self, after: &str) -> Wrapped {
        Wrapped { code: self.code + after, ..self }
    }

    /// The diagnostic at the golfer's line. One about the wrapper is about the function as a whole.
    pub(crate) fn map(&self, diagnostic: Diagnostic) -> Diagnostic {
        let back = |(line, column): (usize, usize)| self.own_line(line).map_or((1, 1), |line| (line, column));
        Diagnostic { at: diagnostic.at.map(back), ..diagnostic }
    }

    fn own_line(&self, line: usize) -> Option<usize> {
        self.lines.contains(&line).then(|| (line - self.lines.start) % self.line_count + 1)
    }

    /// A program may hold several shares, each as long as all but this code's first line. For a line of the program,
    /// this gives the number of its share, and its line in this code.
    pub(super) fn shares(&self) -> impl Fn(usize) -> Option<(usize, usize)> + use<> {
        let length = self.code.matches('\n').count().saturating_sub(1).max(1);
        move |line| line.checked_sub(2).map(|above| (above / length, above % length + 2))
    }

    /// What a run said, as in `dbg!` or a panic, with the golfer's lines.
    pub(super) fn retell(&self, said: &[u8]) -> Vec<u8> {
        let (share_of, mut parts) = (self.shares(), said.split_str(FILE));
        let mut told = parts.next().unwrap_or_default().to_vec();
        for part in parts {
            let (digits, rest) = part.split_at(part.iter().take_while(|byte| byte.is_ascii_digit()).count());
            let share = digits.to_str_lossy().parse().ok().and_then(&share_of);
            let own = share.and_then(|(_, line)| self.own_line(line)).map(|line| line.to_string());
            told.extend([FILE.as_bytes(), own.as_ref().map_or(digits, String::as_bytes), rest].concat());
        }
        told
    }
}

/// The source with its closure as the last thing in it, without a name or a `;`. If items follow the closure, that is
/// the source without the closure and then the closure alone, so that everything keeps its column.
pub(super) fn closure_last(Outline { source, tokens, .. }: &Outline) -> Option<String> {
    let first = closure_start(tokens)?;
    let name = if first > 1 && tokens[first - 1].text == "=" { first - 2 } else { first };
    let semicolon = (first..tokens.len()).find(|&at| tokens[at].depth == 0 && tokens[at].text == ";");
    let closure = tokens[first].start..semicolon.map_or(source.len(), |at| tokens[at].start);
    let only = |keep: &dyn Fn(usize) -> bool| -> String {
        source.char_indices().map(|(at, letter)| if letter == '\n' || keep(at) { letter } else { ' ' }).collect()
    };
    let start = tokens[name].start;
    Some(match semicolon {
        Some(at) if at + 1 < tokens.len() => {
            only(&|at| at < start || at > closure.end) + "\n" + &only(&|at| closure.contains(&at))
        }
        _ => only(&|at| at < start || closure.contains(&at)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closure_becomes_the_value_and_keeps_its_place() {
        assert_eq!(closure_last(&Outline::of("use a;f=|s|[0;1];//é")).unwrap(), "use a;  |s|[0;1]    ");
        let wrapped = Wrapped::after("{\n", &Outline::of("|s|\nb;use a;"), None);
        assert_eq!(wrapped.code, "{\n   \n  use a;\n|s|\nb       \n");
        let place = |line| wrapped.map(Diagnostic { at: Some((line, 3)), code: None, message: String::new() }).at;
        assert_eq!([3, 4, 5, 6].map(place), [(2, 3), (1, 3), (2, 3), (1, 1)].map(Some));
    }
}
