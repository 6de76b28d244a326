//! Which of a source's functions may be the answer, in every language.
//!
//! A helper is used by something that it does not use in turn. It is never the answer.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

/// A definition, or with an empty name any other statement at the top level of a source.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) uses: Vec<String>,
}

type Edges<'a> = HashMap<&'a str, Vec<&'a str>>;

/// The `functions` that are no helpers, the likeliest first: `f`, and then the one that is defined last.
pub(crate) fn without_helpers<'a>(functions: &[&'a str], definitions: &[Definition]) -> Vec<&'a str> {
    let (uses, mut seen) = (edges(definitions).into_group_map(), HashSet::new());
    let names = definitions.iter().map(|definition| definition.name.as_str()).chain(functions.iter().copied());
    let starts = names.filter(|name| flood(&uses, name, &mut seen)).collect_vec();
    // A start that no later one reaches is reached only by what it reaches in turn.
    let (users, mut chief) = (edges(definitions).map(|(user, used)| (used, user)).into_group_map(), HashSet::new());
    seen.clear();
    for start in starts.into_iter().rev().filter(|start| flood(&uses, start, &mut seen)) {
        flood(&users, start, &mut chief);
    }
    let places: HashMap<&str, usize> = definitions.iter().map(|definition| definition.name.as_str()).zip(0..).collect();
    let found = functions.iter().copied().filter(|name| chief.contains(name)).unique();
    found.sorted_by_key(|name| std::cmp::Reverse((*name == "f", places.get(name)))).collect()
}

/// The definitions that `functions` need. The rest of a source that is no program only tries them out.
pub(crate) fn needed_by(functions: &[&str], definitions: &[Definition]) -> Vec<Definition> {
    let (uses, mut needed) = (edges(definitions).into_group_map(), HashSet::new());
    for function in functions {
        flood(&uses, function, &mut needed);
    }
    definitions.iter().filter(|definition| needed.contains(definition.name.as_str())).cloned().collect()
}

fn edges(definitions: &[Definition]) -> impl Iterator<Item = (&str, &str)> {
    definitions.iter().flat_map(|Definition { name, uses }| uses.iter().map(move |used| (name.as_str(), used.as_str())))
}

/// Adds all that `start` leads to, and says whether it was new.
fn flood<'a>(edges: &Edges<'a>, start: &'a str, seen: &mut HashSet<&'a str>) -> bool {
    let (mut pending, is_new) = (vec![start], !seen.contains(start));
    while let Some(name) = pending.pop() {
        if seen.insert(name) {
            pending.extend(edges.get(name).into_iter().flatten());
        }
    }
    is_new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_is_used_by_what_it_does_not_use_in_turn() {
        // `g:hk` defines `g`, which uses `h` and `k`. Capitals are not functions.
        for (source, answers) in [
            ("g:g h:gh", "h"),
            ("g:h h:g", "hg"),
            ("g:h h:g k:h", "k"),
            ("f: g: h:", "fhg"),
            ("g: T:g h:T", "h"),
            ("g: h: :h", "g"),
            ("g: :g", ""),
        ] {
            let written = source.split(' ').filter_map(|word| word.split_once(':'));
            let define = |(name, uses): (&str, &str)| Definition {
                name: name.to_owned(),
                uses: uses.chars().map(String::from).collect(),
            };
            let functions = written.clone().map(|(name, _)| name).filter(|name| *name >= "a").collect_vec();
            assert_eq!(without_helpers(&functions, &written.map(define).collect_vec()).concat(), answers, "{source}");
        }
    }
}
