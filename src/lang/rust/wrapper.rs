//! The code around a function, and the way back from its lines to the golfer's.

use std::ops::Range;

use super::signature::{Answer, Signature};
use crate::lang::Diagnostic;

pub(crate) const CANARY: &str = include_str!("templates/canary.rs");

/// One way to call a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// None for a closure.
    pub(crate) function: Option<String>,
    pub(crate) signature: Signature,
}

/// Generated code, and where the golfer's source is in it.
pub(crate) struct Wrapped {
    pub(crate) code: String,
    /// The source's lines, counted from 1. Each starts in the first column, so columns hold.
    pub(crate) lines: Range<usize>,
}

impl Wrapped {
    pub(crate) fn bare(source: &str) -> Wrapped {
        Wrapped { code: source.to_owned(), lines: 1..usize::MAX }
    }

    /// The diagnostic at the golfer's line. One about the wrapper is about the function as a whole.
    pub(crate) fn map(&self, diagnostic: Diagnostic) -> Diagnostic {
        let back = |(line, column): (usize, usize)| {
            if self.lines.contains(&line) { (line - self.lines.start + 1, column) } else { (1, 1) }
        };
        Diagnostic { at: diagnostic.at.map(back), ..diagnostic }
    }
}

impl Call {
    /// A whole program.
    pub(crate) fn program(&self, source: &str) -> Wrapped {
        let argument = match &self.signature.argument {
            argument if argument.starts_with("&mut") => "&mut *board",
            argument if argument.starts_with('&') => "&*board",
            _ => "Clone::clone(&*board)",
        };
        let call = format!("function({argument})");
        let answer = match &self.signature.answer {
            Answer::Prints | Answer::Unknown => format!("({call}, \"\").1"),
            Answer::ChangesArgument => format!("*({call}, board).1"),
            Answer::Number(_) => format!("{call}.to_string()"),
            Answer::Value(_) => call,
            Answer::Items(item) => format!("{call}.collect::<Vec<{item}>>()"),
        };
        self.fill(
            &include_str!("templates/function.rs").replace("OWNER", &self.signature.owner()).replace("ANSWER", &answer),
            source,
        )
    }

    /// An item that type-checks exactly if the source has this signature.
    pub(crate) fn candidate(&self, source: &str) -> Wrapped {
        let demand = match &self.signature.answer {
            Answer::Items(item) => format!("let _: Option<{item}> = Iterator::next(&mut function(panic!()))"),
            _ => String::new(),
        };
        self.fill(&include_str!("templates/candidate.rs").replace("DEMAND", &demand), source)
    }

    fn fill(&self, template: &str, source: &str) -> Wrapped {
        let template = template.replace("POINTER", &self.signature.pointer());
        let (before, after) = template.split_once("SOURCE").unwrap_or_default();
        let first = before.matches('\n').count() + 1;
        let code = format!("{before}{source}\n{}{after}", self.function.as_deref().unwrap_or_default());
        Wrapped { code, lines: first..first + source.matches('\n').count() + 1 }
    }
}
