//! What a source itself says of its parameters: how many there are, and as much of each type as is written.

use super::read::read;
use super::signature::Signature;
use super::types::{REFERENCE, Type};
use crate::lang::rust::outline::{Outline, closure_start, is_path};
use crate::lang::rust::tokens::{Token, TokenKind};

/// A function with more is refused, since each multiplies the search.
const MOST_PARAMETERS: usize = 16;

/// The signature as far as it is written, for the closure or else the function of this name. A path does not show
/// its parameters, and is given all the `arguments`.
pub(super) fn written(Outline { tokens, .. }: &Outline, function: Option<&str>, arguments: usize) -> Option<Signature> {
    let groups = match function {
        None => match &tokens[closure_start(tokens)?..] {
            path if is_path(path) => vec![vec![Type::Open; arguments]],
            tokens => closure(tokens),
        },
        Some(name) => {
            let is_definition = |pair: &[Token]| {
                let defines = matches!(&*pair[0].text, "fn" | "let" | "mut" | "const" | "static");
                defines && pair[0].depth == 0 && pair[1].text == name
            };
            let rest = &tokens[tokens.windows(2).position(is_definition)?..];
            match &*rest[0].text {
                "fn" => named(rest)?,
                _ => closure(&rest[outside(rest, "=")? + 1..]),
            }
        }
    };
    let is_fair = (1..=MOST_PARAMETERS).contains(&groups.len()) && groups.concat().len() <= MOST_PARAMETERS;
    is_fair.then_some(Signature { groups, result: Type::Open })
}

/// Whether the function takes nothing and reads stdin, so that it is run as a program is.
pub(in crate::lang::rust) fn stands_for_main(outline: &Outline, function: Option<&str>) -> bool {
    outline.mentions(&["stdin"]) && written(outline, function, 1).is_some_and(|signature| signature.groups == [[]])
}

/// The first `wanted` that is in no further bracket, angle brackets included.
fn outside(tokens: &[Token], wanted: &str) -> Option<usize> {
    let (depth, mut angles) = (tokens.first()?.depth, 0);
    tokens.iter().position(|token| {
        if token.kind == TokenKind::Punct && !matches!(&*token.text, "->" | "=>") {
            angles += token.text.matches('<').count() as isize - token.text.matches('>').count() as isize;
        }
        token.depth == depth && angles <= 0 && token.text.trim_start_matches('>').starts_with(wanted)
    })
}

/// What the bracket that starts `tokens` holds, and what follows it.
fn bracketed(tokens: &[Token]) -> (&[Token], &[Token]) {
    let inside = tokens[1..].iter().take_while(|token| token.depth > tokens[0].depth).count();
    (&tokens[1..=inside], &tokens[inside + 2..])
}

fn commas(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let end = outside(tokens, ",").unwrap_or(tokens.len());
        items.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    items
}

fn annotation(tokens: &[Token]) -> Type {
    read(&tokens.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" "))
}

fn parameter(tokens: &[Token]) -> Type {
    if let Some(colon) = tokens.iter().position(|token| token.text == ":" && token.depth == tokens[0].depth) {
        return annotation(&tokens[colon + 1..]);
    }
    let parts = || commas(bracketed(tokens).0).len();
    match tokens.first().map(|token| &*token.text) {
        Some("&") if tokens.len() == 2 => REFERENCE.of(Type::Open),
        _ if tokens.iter().any(|token| token.text == "..") => Type::Open,
        Some("(") if parts() > 1 => Type::Tuple(vec![Type::Open; parts()]),
        Some("[") => Type::Array(Box::new(Type::Open), parts()),
        _ => Type::Open,
    }
}

/// The parameters of a closure, and of each closure that is the whole body of the one before.
fn closure(mut tokens: &[Token]) -> Vec<Vec<Type>> {
    let mut groups = Vec::new();
    // In `|a||b|`, one token ends a list and starts the next.
    let mut is_open = false;
    while groups.len() <= MOST_PARAMETERS {
        if !is_open {
            let is_boxed = tokens.iter().map(|token| &*token.text).take(4).eq(["Box", "::", "new", "("]);
            let body = &tokens[if is_boxed { 4 } else { 0 }..];
            let prefix = body.iter().take_while(|token| matches!(&*token.text, "move" | "{")).count();
            let Some((bar, rest)) = body[prefix..].split_first() else { break };
            tokens = rest;
            if bar.text == "||" {
                groups.push(Vec::new());
                continue;
            } else if bar.text != "|" {
                break;
            }
        }
        let Some(end) = outside(tokens, "|") else { break };
        groups.push(commas(&tokens[..end]).into_iter().map(parameter).collect());
        is_open = tokens[end].text == "||";
        tokens = &tokens[end + 1..];
    }
    groups
}

/// The parameters of a `fn`, and of each function that its result names.
fn named(tokens: &[Token]) -> Option<Vec<Vec<Type>>> {
    let (parameters, rest) = bracketed(&tokens[outside(tokens, "(")?..]);
    let mut groups = vec![commas(parameters).into_iter().map(parameter).collect()];
    let result = rest.iter().take_while(|token| !matches!(&*token.text, "{" | "where")).count();
    for at in (1..result).filter(|&at| rest[at].text == "(").take(MOST_PARAMETERS) {
        if matches!(&*rest[at - 1].text, "fn" | "Fn" | "FnMut" | "FnOnce") {
            groups.push(commas(bracketed(&rest[at..]).0).into_iter().map(annotation).collect());
        }
    }
    Some(groups)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn annotations_and_patterns_are_read() {
        for (source, function, shown) in [
            ("i32::pow", None, "fn(_,_)->_"),
            ("||1", None, "fn()->_"),
            ("|a,mut b:Vec<Vec<_>>|a|b", None, "fn(_,Vec<Vec<_>>)->_"),
            ("use std::*;|(a,b),[c,d,e],&f|0", None, "fn((_,_),[_;3],&_)->_"),
            ("|a||b|move|c:u8|a", None, "fn(_)->impl Fn(_)->impl Fn(u8)->_"),
            ("|a|(|b|b)(a)", None, "fn(_)->_"),
            ("|a|Box::new(move|b|a)", None, "fn(_)->impl Fn(_)->_"),
            ("|m:HashMap<u8,u8>,n|0", None, "fn(_,_)->_"),
            ("fn f<T:Fn(u8)->u8>(a:&[T],(b,c):(u8,u8)){}", Some("f"), "fn(&[_],(u8,u8))->_"),
            ("fn f(a:u8)->impl Fn(&str)->u8{move|_|a}", Some("f"), "fn(u8)->impl Fn(&str)->_"),
            ("let f:fn(u8)->Vec<u8>=|n|vec![n];", Some("f"), "fn(_)->_"),
        ] {
            assert_eq!(written(&Outline::of(source), function, 2).unwrap().to_string(), shown, "{source}");
        }
    }
}
