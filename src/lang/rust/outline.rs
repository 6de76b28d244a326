//! A Rust source, and what its tokens say of it: whether it is a program, a closure, or named functions.

use itertools::Itertools;

use super::tokens::{Token, TokenKind, lex};
use crate::lang::drivers::helpers::{Definition, needed_by, without_helpers};

/// The definitions that are looked at. Each costs a scan of the source.
const MOST_ITEMS: usize = 128;
/// The functions that are tried. Each costs a search for its signature.
const MOST_FUNCTIONS: usize = 3;
const FFI: &[&str] = &["extern", "asm", "global_asm", "naked_asm", "no_mangle", "export_name", "link_section"];

#[derive(Default)]
pub(super) struct Outline {
    pub(super) source: String,
    /// None at all if it does not lex. rustc will say what is wrong with it.
    pub(super) tokens: Vec<Token>,
    /// What there is to call, likeliest first. None stands for the closure, and a program has nothing.
    pub(super) functions: Vec<Option<String>>,
}

impl Outline {
    pub(super) fn of(source: &str) -> Outline {
        let tokens = lex(source).unwrap_or_default();
        Outline { source: source.to_owned(), functions: functions(&tokens), tokens }
    }

    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        self.tokens.iter().any(|token| words.contains(&token.text.trim_start_matches("r#")))
    }

    /// It may call libc or the kernel itself, behind the back of the fastest path.
    pub(super) fn uses_ffi(&self) -> bool {
        self.tokens.is_empty() || self.mentions(FFI)
    }

    /// It may have undefined behaviour, so optimising it may change what it prints.
    pub(super) fn is_unsafe(&self) -> bool {
        self.tokens.is_empty() || self.mentions(&["unsafe"])
    }

    /// It would do something else without debug assertions.
    pub(super) fn needs_assertions(&self) -> bool {
        self.is_unsafe() || self.tokens.iter().any(|token| token.text.starts_with("debug_assert"))
    }
}

fn starts_closure(token: &Token) -> bool {
    matches!(token.text.as_str(), "|" | "||" | "move")
}

/// The first token of the closure that stands as a statement of its own, or is assigned to a name declared elsewhere.
pub(super) fn closure_start(tokens: &[Token]) -> Option<usize> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let mut top = (0..tokens.len()).filter(|&at| tokens[at].depth == 0);
    let first = top.clone().find(|&at| !matches!(text(at), "#" | "!" | "[" | "]"));
    let starts_item = |at: usize| Some(at) == first || matches!(text(at.wrapping_sub(1)), ";" | "}");
    let last_item = top.clone().rfind(|&at| starts_item(at));
    top.find(|&at| {
        starts_closure(&tokens[at]) && (starts_item(at) || at > 1 && text(at - 1) == "=" && starts_item(at - 2))
    })
    .or(last_item.filter(|&at| is_path(&tokens[at..])))
}

/// Whether this only names a function, as `u32::count_ones` and `<[u8]>::reverse;` do. It then stands for a closure.
pub(super) fn is_path(tokens: &[Token]) -> bool {
    let tokens = tokens.split_last().filter(|(last, _)| last.text == ";").map_or(tokens, |(_, rest)| rest);
    let is_part =
        |token: &Token| token.kind == TokenKind::Ident || token.text.chars().all(|sign| ":<>[]&,_".contains(sign));
    let is_keyword = |token: &Token| matches!(token.text.as_str(), "use" | "pub");
    tokens.iter().any(|token| token.text == "::") && tokens.iter().all(|token| is_part(token) && !is_keyword(token))
}

/// The last token of what is named after `at`: a `fn`, a macro, or a closure that is given a name.
fn definition_end(tokens: &[Token], at: usize) -> Option<usize> {
    let next = |wanted: &[&str]| {
        (at..tokens.len()).find(|&end| tokens[end].depth <= tokens[at].depth && wanted.contains(&&*tokens[end].text))
    };
    tokens.get(at + 1).filter(|name| name.kind == TokenKind::Ident && !matches!(name.text.as_str(), "mut" | "fn"))?;
    match tokens[at].text.as_str() {
        "fn" => Some(next(&["}", ";"]).unwrap_or(at)),
        "!" if at > 0 && tokens[at - 1].text == "macro_rules" => next(&["}", ")", "]"]),
        "let" | "mut" | "const" | "static" => {
            let value = tokens.get(next(&["=", ">=", ">>=", ";"])? + 1)?;
            starts_closure(value).then(|| next(&[";"]).unwrap_or(tokens.len()))
        }
        _ => None,
    }
}

fn functions(tokens: &[Token]) -> Vec<Option<String>> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let top: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].depth == 0).collect();
    if top.iter().any(|&at| matches!(text(at), "fn" | "as") && text(at + 1) == "main") {
        return Vec::new();
    }
    if closure_start(tokens).is_some() {
        return vec![None];
    }
    // A method counts too, as it may use a function.
    let starts = (0..tokens.len()).filter(|&at| {
        matches!((text(at), tokens[at].depth), ("fn", ..=1) | ("!" | "let" | "mut" | "const" | "static", 0))
    });
    let spans = starts.take(MOST_ITEMS).filter_map(|at| Some(at + 1..definition_end(tokens, at)?));
    let spans = spans.coalesce(|outer, next| if next.start < outer.end { Ok(outer) } else { Err((outer, next)) });
    let spans = spans.collect_vec();
    if spans.is_empty() || (0..tokens.len()).any(|at| text(at) == "fn" && text(at + 1) == "main") {
        return Vec::new();
    }
    let names = Vec::from_iter(spans.iter().map(|span| text(span.start)));
    // The last stands for all that is in no function.
    let mut definitions =
        Vec::from_iter(names.iter().chain(&[""]).map(|&name| Definition { name: name.to_owned(), uses: Vec::new() }));
    let user = |at: &usize| spans.iter().position(|span| span.contains(at)).unwrap_or(spans.len());
    let mentions = (0..tokens.len()).filter(|&at| names.contains(&text(at))).map(|at| ((user(&at), text(at)), at));
    for ((user, name), places) in mentions.into_group_map() {
        // A variable may have a function's name, but it is declared or computed with, and not only handed on.
        let is_called = places.iter().any(|at| matches!(text(at + 1), "(" | ")" | "!"));
        if is_called || places.iter().all(|at| matches!(text(at + 1), "," | ";" | "]" | "as" | "::")) {
            definitions[user].uses.push(name.to_owned());
        }
    }
    let mut answers = without_helpers(&names, &definitions);
    if answers.is_empty() {
        answers = without_helpers(&names, &needed_by(&names, &definitions));
    }
    let free = spans.iter().map(|span| span.start).filter(|&at| tokens[at].depth == 0 && text(at - 1) != "!");
    let is_function = |name: &&str| free.clone().any(|at| text(at) == *name);
    answers.into_iter().filter(is_function).take(MOST_FUNCTIONS).map(|name| Some(name.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_comes_from_tokens_and_not_from_text() {
        let named = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| Some(name.to_owned())));
        let (program, closure) = (Vec::new, || vec![None]);
        for (source, functions) in [
            ("fn main(){}", program()),
            ("fn f(){}use f as main;", program()),
            ("|s|\"fn main(){}\"", closure()),
            ("use std::*;fn g(){}move|s|1// fn main", closure()),
            ("fn f(s:&str)->u8{g(1)|1}fn g(n:u8)->u8{g(n)}", named(&["f"])),
            ("fn f(){g()}fn g(){f()}", named(&["f", "g"])),
            ("macro_rules!m{()=>{g()}}fn g(){m!()}", named(&["g"])),
            ("fn f(g:u8)->u8{g}fn g()->u8{Some(1).map_or_else(f,f,)}", named(&["g"])),
            ("fn f(){}fn g(){let h=f;h()}", named(&["g"])),
            ("fn f(){}macro_rules!m{()=>{f()}}", program()),
            ("fn f(){}trait T{fn g(self);}impl T for u8{fn g(self){f()}}", program()),
            ("trait T{fn g(self);}impl T for u8{fn g(self){f(0)}}fn f(n:u8){n.g()}", named(&["f"])),
            ("fn h(){}fn f(){fn g(){h()}}", named(&["f"])),
            ("use std::*;<[u8]>::reverse;", closure()),
            ("fn f(){}use std::cmp::max;", named(&["f"])),
            ("f=|s|0;", closure()),
            ("let mut f=|s|0;", named(&["f"])),
            ("const N:u8=1;let f:fn(u8)->Vec<u8>=|s|vec![N]", named(&["f"])),
            ("#![allow(unused)]|s|0", closure()),
            ("|s|0};fn x(){", program()),
        ] {
            assert_eq!(Outline::of(source).functions, functions, "{source}");
        }
    }
}
