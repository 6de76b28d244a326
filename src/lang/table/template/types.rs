//! The types to try, for a language that must know them to compile.

use itertools::{Itertools, chain, iproduct};

use super::Template;
use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::lang::Kinds;

/// The file of `guess` lines. A compiler that names a line of it has refused those types.
pub(in crate::lang::table) const GUESSES: &str = "guesses.txt";
/// Each list of types takes time to compile, in each way.
const MOST_TYPE_LISTS: usize = 8;
const MOST_RANKED: usize = 512;

impl Template {
    /// A line for each likely list of types in each way, and for each seldom one in the usual way.
    pub(super) fn guesses(&self, kinds: &Kinds) -> Vec<String> {
        let likely = iproduct!(self.likely_types(kinds), chain!([0], self.way_numbers.clone()));
        let seldom = self.seldom_types(kinds).into_iter().map(|types| (types, 0));
        let result = self.type_of(&kinds.result).or_else(|| self.type_of(&Kind::Int));
        let line = |(types, way): (Vec<String>, usize)| {
            self.guess.replace("{way}", &way.to_string()).replace("{}", &result.iter().chain(&types).join(", "))
        };
        likely.chain(seldom).unique().map(line).filter(|line| !line.is_empty()).collect()
    }

    /// The arguments in a few orders, and in their likeliest forms.
    fn likely_types(&self, kinds: &Kinds) -> Vec<Vec<String>> {
        let choices =
            kinds.arguments.iter().map(|kinds| kinds.iter().filter_map(|kind| self.type_of(kind)).collect_vec());
        let given = choices.clone().filter_map(|types| types.into_iter().next()).collect_vec();
        let orders =
            given.iter().cloned().permutations(given.len()).take(MOST_TYPE_LISTS).unique().take(MOST_TYPE_LISTS / 2);
        let ranked = choices.map(|types| types.into_iter().enumerate()).multi_cartesian_product().take(MOST_RANKED);
        let ranked = ranked.sorted_by_key(|list| list.iter().map(|(rank, _)| rank).sum::<usize>());
        let others = ranked.map(|list| list.into_iter().map(|(_, name)| name).collect());
        orders.chain(others).unique().take(MOST_TYPE_LISTS).collect()
    }

    /// The arguments joined or cut, and with pairs for their lists of two.
    fn seldom_types(&self, kinds: &Kinds) -> Vec<Vec<String>> {
        let regrouped = kinds.regrouped.iter().filter_map(|kinds| kinds.iter().map(|it| self.type_of(it)).collect());
        let with_pairs: Option<Vec<String>> = kinds.arguments.iter().map(|it| self.with_pairs(it.first()?)).collect();
        regrouped.chain(with_pairs.filter(|_| kinds.lengths.contains(&2))).collect()
    }

    /// For each place in these rows of arguments, the type that holds them all, if the language names types.
    pub(in crate::lang::table) fn types_of(&self, rows: &[Vec<Value>]) -> Vec<String> {
        Kind::of_each_place(rows).iter().filter_map(|kind| self.type_of(kind)).collect()
    }

    /// The type in which the innermost lists are pairs.
    fn with_pairs(&self, kind: &Kind) -> Option<String> {
        let Kind::List(item) = kind else { return self.type_of(kind) };
        let holder = if matches!(**item, Kind::List(_)) { "list" } else { "pair" };
        Some(self.types.get(holder)?.replace("{}", &self.with_pairs(item)?))
    }

    pub(super) fn type_of(&self, kind: &Kind) -> Option<String> {
        match kind {
            Kind::List(item) => Some(self.types.get("list")?.replace("{}", &self.type_of(item)?)),
            _ => self.types.get(&kind.to_string()).cloned(),
        }
    }
}
