//! The code around a function on boards.

use super::signature::{Answer, Signature};
use crate::lang::rust::wrapped::Wrapped;

/// One way to call a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// None for a closure.
    pub(crate) function: Option<String>,
    pub(crate) signature: Signature,
}

impl Call {
    pub(crate) fn prints(&self) -> bool {
        self.signature.answer == Answer::Prints
    }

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
            Answer::Number(_) | Answer::Shown => format!("{call}.to_string()"),
            Answer::Value(_) => call,
            Answer::Items(item) => format!("{call}.collect::<Vec<{item}>>()"),
        };
        self.fill(
            &include_str!("../templates/function.rs")
                .replace("OWNER", &self.signature.owner())
                .replace("ANSWER", &answer),
            source,
        )
    }

    /// An item that type-checks exactly if the source has this signature.
    pub(crate) fn candidate(&self, source: &str) -> Wrapped {
        let demand = match &self.signature.answer {
            Answer::Items(item) => format!("let _: Option<{item}> = Iterator::next(&mut function(panic!()))"),
            Answer::Shown => "ToString::to_string(&function(panic!()))".to_owned(),
            _ => String::new(),
        };
        self.fill(&include_str!("../templates/candidate.rs").replace("DEMAND", &demand), source)
    }

    fn fill(&self, template: &str, source: &str) -> Wrapped {
        let template = template.replace("POINTER", &self.signature.pointer());
        let (before, after) = template.split_once("SOURCE").unwrap_or_default();
        Wrapped::after(before, source, self.function.as_deref()).followed_by(after)
    }
}
