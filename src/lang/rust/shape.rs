//! What kind of thing a Rust source is: a program, a closure, or named functions.

use super::tokens::{Kind, Token, lex};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Program,
    Closure,
    /// The functions that could be the solution, most likely first.
    Named(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) form: Form,
    /// It may call libc or the kernel itself, behind the back of the fastest path.
    pub(crate) uses_ffi: bool,
    /// It may have undefined behaviour, so optimising it may change what it prints.
    pub(crate) is_unsafe: bool,
    /// It asks for its own name or arguments, which are always the same.
    pub(crate) reads_its_name: bool,
}

impl Shape {
    pub(crate) fn of(source: &str) -> Shape {
        let Some(tokens) = lex(source) else {
            // rustc will say what is wrong with it.
            return Shape { form: Form::Program, uses_ffi: true, is_unsafe: true, reads_its_name: false };
        };
        let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&token.text.as_str()));
        Shape {
            form: form(&tokens),
            uses_ffi: has(&["extern", "asm", "global_asm", "naked_asm", "no_mangle", "export_name", "link_section"]),
            is_unsafe: has(&["unsafe"]),
            reads_its_name: has(&["args", "args_os", "current_exe"]) && has(&["env"]),
        }
    }
}

fn form(tokens: &[Token]) -> Form {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let top: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].depth == 0).collect();
    if top.iter().any(|&at| matches!(text(at), "fn" | "as") && text(at + 1) == "main") {
        return Form::Program;
    }
    let first = top.iter().copied().find(|&at| !matches!(text(at), "#" | "!" | "[" | "]"));
    let starts_item = |at: usize| Some(at) == first || at > 0 && matches!(text(at - 1), ";" | "}");
    if top.iter().any(|&at| starts_item(at) && matches!(text(at), "|" | "||" | "move")) {
        return Form::Closure;
    }
    // Each function's name, and the tokens up to the end of its body.
    let functions =
        top.iter().filter(|&&at| text(at) == "fn" && tokens.get(at + 1).is_some_and(|name| name.kind == Kind::Ident));
    let mut names: Vec<(bool, &str)> = functions
        .take(64)
        .map(|&at| {
            let end = (at..tokens.len()).find(|&end| tokens[end].depth == 0 && text(end) == "}").unwrap_or(at);
            let called = |other: usize| text(other) == text(at + 1) && matches!(text(other + 1), "(" | ")");
            ((0..at).chain(end..tokens.len()).any(|other| other != at + 1 && called(other)), text(at + 1))
        })
        .collect();
    if names.is_empty() || (0..tokens.len()).any(|at| text(at) == "fn" && text(at + 1) == "main") {
        return Form::Program;
    }
    // A helper is called by another function. Among the rest, the solution usually comes last.
    if names.iter().any(|&(is_helper, _)| !is_helper) {
        names.retain(|&(is_helper, _)| !is_helper);
    }
    names.reverse();
    Form::Named(names.into_iter().take(3).map(|(_, name)| name.to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_comes_from_tokens_and_not_from_text() {
        let named = |names: &[&str]| Form::Named(names.iter().map(|&name| name.to_owned()).collect());
        for (source, form) in [
            ("fn main(){}", Form::Program),
            ("fn f(){}use f as main;", Form::Program),
            ("|s|\"fn main(){}\"", Form::Closure),
            ("use std::*;fn g(){}move|s|1// fn main", Form::Closure),
            ("fn f(s:&str)->u8{g(1)|1}fn g(n:u8)->u8{g(n)}", named(&["f"])),
            ("fn f(){g()}fn g(){f()}", named(&["g", "f"])),
            ("#![allow(unused)]|s|0", Form::Closure),
            ("|s|0};fn x(){", Form::Program),
        ] {
            assert_eq!(Shape::of(source).form, form, "{source}");
        }
    }
}
