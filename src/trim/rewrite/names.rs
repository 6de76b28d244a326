//! Gives every name that the source declares the shortest spelling that is free.
//!
//! Names go by spelling, not by scope: all that are spelled alike stay alike, so shadowing and
//! field shorthand keep their meaning. A letter is shared only once the letters run out, since
//! distinct names are what lets a later rewrite move code without capturing one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::code::{Span, Tokens};
use super::edit::Edit;
use super::format::{names_in, respell};
use crate::lang::rust::tokens::TokenKind;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The most names that are proposed at a time.
const MOST_NAMES: usize = 256;
const RESERVED: &str = "_ main self super crate std true false bool char str f32 f64 i8 i16 i32 \
    i64 i128 isize u8 u16 u32 u64 u128 usize 'static '_";

/// How a name is declared, which decides where it may be met.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Declared {
    Local,
    Field,
    Method,
    Item,
}

pub(super) fn shorten(code: &Tokens) -> Vec<Edit> {
    let declarations: HashSet<_> = (0..code.len()).filter_map(|at| Some((code.at(at), declared(code, at)?))).collect();
    let has = |name, declared| declarations.contains(&(name, declared));
    let global = |name| [Declared::Field, Declared::Method, Declared::Item].iter().any(|&declared| has(name, declared));
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for at in 0..code.len() {
        let (name, next) = (code.at(at), code.at(at + 1));
        let declared = match code.before(at) {
            "." if matches!(next, "(" | "::") => has(name, Declared::Method),
            "." => has(name, Declared::Field),
            "::" => {
                let owner = code.before(at - 1);
                global(name) && (owner == "Self" || has(owner, Declared::Item))
            }
            _ => global(name) || has(name, Declared::Local) && !matches!(next, "::" | "!"),
        };
        for name in names_in(code, at).into_iter().chain(declared.then_some(name)) {
            places.entry(name).or_default().push(at);
        }
    }
    let reach = |name, places: &[usize]| match global(name) {
        true => 0..code.len(),
        false => places[0]..places[places.len() - 1] + 1,
    };
    let mut taken: HashMap<String, Vec<Span>> = HashMap::new();
    for (&name, places) in &places {
        taken.insert(name.to_owned(), vec![reach(name, places)]);
    }
    let mut places = Vec::from_iter(places);
    places.sort_by_key(|(_, places)| Reverse(places.len()));
    let mut edits = Vec::new();
    for (name, mut places) in places {
        if edits.len() < MOST_NAMES
            && let Some(short) = spell(name, reach(name, &places), &mut taken)
        {
            places.dedup();
            let respelled = |at| Edit::new(at..at + 1, &[&respell(code, at, name, &short)]);
            edits.push(Edit::merge(places.into_iter().map(respelled)));
        }
    }
    edits
}

/// Claims a shorter spelling for `name` that nothing within its reach has.
fn spell(name: &str, reach: Span, taken: &mut HashMap<String, Vec<Span>>) -> Option<String> {
    let quote = if name.starts_with('\'') { "'" } else { "" };
    if name.len() == quote.len() + 1 {
        return None;
    }
    let initial = name.chars().find(char::is_ascii_alphabetic);
    let letters = || initial.into_iter().chain(LETTERS.chars()).map(|letter| format!("{quote}{letter}"));
    // No keyword begins with a capital.
    let pairs = ('A'..='Z').flat_map(|first| ('A'..='Z').map(move |second| format!("{quote}{first}{second}")));
    let apart = |other: &Span| other.end <= reach.start || reach.end <= other.start;
    let free = |short: &String| taken.get(short).is_none_or(|others| others.iter().all(apart));
    let unused = letters().find(|short| !taken.contains_key(short));
    let short = unused.or_else(|| letters().chain(pairs).find(free))?;
    taken.entry(short.clone()).or_default().push(reach);
    Some(short)
}

fn declared(code: &Tokens, at: usize) -> Option<Declared> {
    let (name, next) = (code.at(at), code.at(at + 1));
    let named = code.is_name(at) || code.is(at, TokenKind::Lifetime);
    if !named || RESERVED.split(' ').any(|word| word == name) {
        return None;
    }
    let owner = code.parent(at).map_or("", |open| code.at(open.wrapping_sub(2)));
    let takes_self = || code.words(at + 2..at + 5).any(|word| word == "self");
    match code.before(at) {
        "fn" if takes_self() => Some(Declared::Method),
        "fn" | "const" | "static" | "struct" | "enum" | "type" | "trait" | "mod" => Some(Declared::Item),
        "!" if code.before(at - 1) == "macro_rules" => Some(Declared::Item),
        "mut" if code.before(at - 1) == "static" => Some(Declared::Item),
        "{" | "," if owner == "enum" => Some(Declared::Item),
        _ if owner == "struct" && next == ":" => Some(Declared::Field),
        "." | "::" => None,
        "let" | "mut" if name.len() == 1 || next == "=" => Some(Declared::Local),
        _ if matches!(next, "(" | "::" | "!") => None,
        _ => (name.len() == 1 || !name.starts_with(char::is_uppercase)).then_some(Declared::Local),
    }
}
