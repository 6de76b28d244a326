//! What a harness must know of a Rust answer.

use super::signature::Signature;
use crate::lang::rust::outline::Outline;
use crate::lang::rust::wrapped::closure_last;
use crate::lang::{Code, Overflow};

pub(in crate::lang) struct Binding {
    pub(in crate::lang) source: String,
    /// What stands around the source to name a function `answer`, or to run a program.
    pub(in crate::lang) bind: String,
    pub(in crate::lang) types: Vec<String>,
    /// The source as a block whose value is its closure, if it is not that already.
    pub(in crate::lang) closure: Option<String>,
    /// What rustc needs to build it as caddie did.
    pub(in crate::lang) options: Vec<String>,
}

impl Binding {
    /// `name` is empty for a closure.
    pub(in crate::lang) fn of(Code { source, settings, .. }: &Code, name: &str) -> Binding {
        let source = settings.encoding.unwrap_or_default().text(&source.code).unwrap_or_default();
        let outline = Outline::of(&source);
        let signature: Option<Signature> = settings.signature.as_deref().and_then(|written| written.parse().ok());
        let block = |name: &str| format!("{{\n{{}}\n{}{name}}}", if name.is_empty() { "" } else { ";" });
        let bind = match (&signature, outline.functions.first()) {
            (Some(it), _) if it.groups.len() == 1 => format!("let answer: {} = {};", it.pointer(), block(name)),
            (Some(curried), _) => {
                let (typed, groups) = (curried.typed().replace("unsafe ", ""), curried.names('a').concat());
                let all = groups.replace("()", "").replace(")(", ",").replace(['(', ')'], "");
                format!("let curried = ({typed})({}).0;\nlet answer = |{all}| curried{groups};", block(name))
            }
            (None, Some(function)) => format!("let _ = ({})();", block(function.as_deref().unwrap_or(""))),
            (None, None) => format!("let _ = ({})();", block("main")),
        };
        let types = signature.iter().flat_map(|it| it.parameters().map(|each| it.in_code(each))).collect();
        let edition = settings.edition.filter(|&year| year > 2015).map(|year| format!("--edition={year}"));
        let options = edition.into_iter().chain((settings.overflow == Some(Overflow::Wrap)).then(|| "-O".to_owned()));
        let closure = closure_last(&outline).filter(|closure| name.is_empty() && *closure != source);
        Binding { source, bind, types, closure, options: options.collect() }
    }
}
