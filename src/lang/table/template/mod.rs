//! Functions by template: a small program loads the answer, and runs calls that caddie writes in its own language.

mod literals;
mod load;
mod outline;
mod source;
mod types;

use std::collections::BTreeMap;

use bstr::ByteSlice;
use itertools::{Itertools, chain};
use serde::Deserialize;

use crate::lang::Kinds;
use crate::lang::drivers::protocol::Call;
pub(super) use literals::{LiteralFormats, check as check_literal};
pub(super) use load::load;
pub(super) use types::GUESSES;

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
    name: String,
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
        super::check_patterns([
            &self.comment,
            &self.blocks,
            &self.unnamed,
            &self.definition,
            &self.name,
            &self.setup,
            &self.macros,
        ])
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

    /// What a harness takes over: how to find the function, and its literals in the way with this note.
    pub(super) fn for_harness(&self, note: &str) -> BTreeMap<String, String> {
        let way = self.ways.iter().filter(|way| way.get("note").is_some_and(|own| own == note)).flatten();
        let literals = self.literals.iter().chain(way).map(|(key, format)| (key.clone(), format.clone()));
        literals.chain([("unnamed".to_owned(), self.unnamed.clone())]).collect()
    }
}
