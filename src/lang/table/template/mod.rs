//! Functions by template: a small program loads the answer, and runs calls that caddie writes in its own language.

mod literals;
mod load;
mod outline;
mod source;

use std::collections::BTreeMap;

use bstr::ByteSlice;
use itertools::{Itertools, chain, iproduct};
use serde::Deserialize;

use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::lang::Kinds;
use crate::lang::drivers::protocol::Call;
pub(super) use literals::{LiteralFormats, check as check_literal};
pub(super) use load::load;

/// The file of `guess` lines. A compiler that names a line of it has refused those types.
pub(super) const GUESSES: &str = "guesses.txt";
/// Each list of types takes time to compile.
const MOST_TYPE_LISTS: usize = 8;
const MOST_RANKED: usize = 512;
/// Where an endless result is cut, unless the call says.
const MOST_ITEMS: usize = 1_000_000;

/// A further way to call: a `note`, and the literals that differ.
type Way = BTreeMap<String, String>;

/// `caddie help languages` says what each key means.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(in crate::lang) struct Template {
    pub(super) file: String,
    pub(super) build: Vec<String>,
    pub(super) command: Vec<String>,
    comment: String,
    blocks: String,
    unnamed: String,
    bind: Option<String>,
    definition: String,
    setup: String,
    named: String,
    macros: String,
    undefine: String,
    literals: BTreeMap<String, String>,
    ways: Vec<Way>,
    /// The place of each in the row, from 1, by which the template knows it.
    #[serde(skip)]
    way_numbers: Vec<usize>,
    guess: String,
    types: BTreeMap<String, String>,
    #[serde(skip)]
    gives_maps: bool,
}

impl Template {
    pub(super) fn check(&self) -> Result<(), String> {
        self.ways.iter().chain([&self.literals]).flat_map(BTreeMap::keys).try_for_each(|key| literals::check(key))?;
        super::check_patterns([&self.comment, &self.blocks, &self.unnamed, &self.definition, &self.setup, &self.macros])
    }

    /// Without the ways whose `when` is part of no argument's kind or whose `source` is not in the code, as they would
    /// be of no use. Nor are there those that name the result's type, if it has none.
    pub(super) fn for_answer(&self, kinds: &Kinds, code: &[u8]) -> Template {
        let mut offered = chain!(&kinds.arguments, &kinds.regrouped).flatten();
        let named = offered.join(" ") + if kinds.has_dates { " date" } else { "" };
        let result = self.type_of(&kinds.result);
        let fitted = |(key, format): (&String, &String)| match key.as_str() {
            "when" if !named.contains(format) => None,
            "source" if !code.contains_str(format) => None,
            _ if format.contains("{result}") => Some((key.clone(), format.replace("{result}", result.as_ref()?))),
            _ => Some((key.clone(), format.clone())),
        };
        let kept = |(number, way): (usize, &Way)| Some((number, way.iter().map(fitted).collect::<Option<Way>>()?));
        let (way_numbers, ways) = (1..).zip(&self.ways).filter_map(kept).unzip();
        Template { ways, way_numbers, gives_maps: kinds.gives_maps, ..self.clone() }
    }

    /// For each way to call it, the usual one first.
    pub(super) fn notes(&self) -> impl Iterator<Item = &str> {
        [""].into_iter().chain(self.ways.iter().map(|way| way.get("note").map_or("", String::as_str)))
    }

    /// One line of code, which makes the call and replies, or only replies that it cannot be made.
    pub(in crate::lang) fn line(&self, call: &Call<'_>, flags: u8) -> String {
        let way = call.entry.checked_sub(1);
        let formats = LiteralFormats { usual: &self.literals, way: way.map(|way| &self.ways[way]) };
        let numbers = [
            ("{way}", way.map_or(0, |way| self.way_numbers[way])),
            ("{flags}", flags.into()),
            ("{most}", call.most_items.unwrap_or(MOST_ITEMS)),
            ("{map}", self.gives_maps.into()),
        ];
        let line = formats.call(&numbers, call.groups).unwrap_or_else(|kind| {
            let why = format!("the language cannot write one of the arguments ({kind})");
            formats.reply(&serde_json::json!({ "unfit": why }).to_string())
        });
        line + "\n"
    }

    /// For a language that must know types to compile: a line for each way and each likely list of types.
    pub(super) fn guesses(&self, kinds: &Kinds) -> Vec<String> {
        let choices =
            kinds.arguments.iter().map(|kinds| kinds.iter().filter_map(|kind| self.type_of(kind)).collect_vec());
        let given = choices.clone().filter_map(|types| types.into_iter().next()).collect_vec();
        let orders =
            given.iter().cloned().permutations(given.len()).take(MOST_TYPE_LISTS).unique().take(MOST_TYPE_LISTS / 2);
        let ranked = choices.map(|types| types.into_iter().enumerate()).multi_cartesian_product().take(MOST_RANKED);
        let ranked = ranked.sorted_by_key(|list| list.iter().map(|(rank, _)| rank).sum::<usize>());
        let others = ranked.map(|list| list.into_iter().map(|(_, name)| name).collect());
        let lists = orders.chain(others).unique().take(MOST_TYPE_LISTS);
        let regrouped = kinds.regrouped.iter().filter_map(|kinds| kinds.iter().map(|it| self.type_of(it)).collect());
        let with_pairs: Option<Vec<String>> = kinds.arguments.iter().map(|it| self.with_pairs(it.first()?)).collect();
        let result = self.type_of(&kinds.result).or_else(|| self.type_of(&Kind::Int));
        let lists = chain!(lists, regrouped, with_pairs.filter(|_| kinds.lengths.contains(&2)))
            .unique()
            .map(|types| result.iter().chain(&types).join(", "))
            .collect_vec();
        let line = |(types, way): (&String, usize)| self.guess.replace("{way}", &way.to_string()).replace("{}", types);
        iproduct!(&lists, chain!([0], self.way_numbers.clone())).map(line).filter(|line| !line.is_empty()).collect()
    }

    /// What a harness takes over: how to find the function, and its literals in the way with this note.
    pub(super) fn for_harness(&self, note: &str) -> BTreeMap<String, String> {
        let way = self.ways.iter().filter(|way| way.get("note").is_some_and(|own| own == note)).flatten();
        let literals = self.literals.iter().chain(way).map(|(key, format)| (key.clone(), format.clone()));
        literals.chain([("unnamed".to_owned(), self.unnamed.clone())]).collect()
    }

    /// For each place in these rows of arguments, the type that holds them all, if the language names types.
    pub(super) fn types_of(&self, rows: &[Vec<Value>]) -> Vec<String> {
        let kind = |at: usize| Kind::of(&rows.iter().filter_map(|row| row.get(at)).collect_vec());
        (0..rows.first().map_or(0, Vec::len)).filter_map(|at| self.type_of(&kind(at))).collect()
    }

    /// The type in which the innermost lists are pairs.
    fn with_pairs(&self, kind: &Kind) -> Option<String> {
        let Kind::List(item) = kind else { return self.type_of(kind) };
        let holder = if matches!(**item, Kind::List(_)) { "list" } else { "pair" };
        Some(self.types.get(holder)?.replace("{}", &self.with_pairs(item)?))
    }

    fn type_of(&self, kind: &Kind) -> Option<String> {
        match kind {
            Kind::List(item) => Some(self.types.get("list")?.replace("{}", &self.type_of(item)?)),
            _ => self.types.get(&kind.to_string()).cloned(),
        }
    }
}
