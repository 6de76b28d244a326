//! Harnesses: the code around an answer that runs it on the cases, with no help from caddie.
//!
//! A row's `harness` is a set of formats. Several harnesses may fit, and the judge keeps the first that works.

mod calls;
mod script;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use itertools::{Itertools, iproduct};
use regex_lite::{Captures, Regex};
use serde::Deserialize;

use super::attempts::with_own_commands;
use super::commands::runnable_source;
use super::template::{self, unnamed_in};
use super::{Language, regex};
use crate::lang::drivers::protocol::Entry;
use crate::lang::rust::{self, Binding};
use crate::lang::settings::{Code, Words};
pub(crate) use calls::{Example, Place};

type Formats = BTreeMap<String, String>;

/// The keys that are empty unless a row gives them.
const OPTIONAL: &str = "options command remote frame rerun unnamed named aside say show trap room";
static DEFAULTS: LazyLock<Formats> = LazyLock::new(|| {
    let given: Formats = toml::from_str(include_str!("defaults.toml")).expect("any post finds a fault in it");
    OPTIONAL.split(' ').map(|key| (key.to_owned(), String::new())).chain(given).collect()
});
static RUST: LazyLock<Language> =
    LazyLock::new(|| toml::from_str(include_str!("rust.toml")).expect("any post finds a fault in it"));
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\w*)\}").expect("it is a fixed pattern"));

/// `caddie help harnesses` says what each key means.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(in crate::lang) struct HarnessFormats {
    ways: Vec<Formats>,
    tries: Vec<Formats>,
    typed: Vec<[String; 2]>,
    #[serde(flatten)]
    formats: Formats,
}

/// The whole program is the header, the code and the footer, each on its own lines.
#[derive(Clone, Default)]
pub(crate) struct Harness {
    pub(crate) header: String,
    pub(crate) code: Vec<u8>,
    pub(crate) footer: String,
    /// For the interpreter or the compiler.
    pub(crate) options: Vec<String>,
    /// Shell scripts that start it once for each case: on any machine, and on Attempt This Online.
    pub(crate) scripts: Option<[String; 2]>,
    /// Its language's name on that site.
    pub(crate) site: Option<String>,
}

/// An answer as it has passed, with the settings that were found for it.
pub(crate) struct Subject<'a> {
    pub(crate) code: &'a Code,
    /// None for a program.
    pub(crate) entry: Option<&'a Entry>,
    /// What a format's `when` looks at, such as `unnamed f(a)->a with tuples => [int]`.
    pub(crate) description: String,
    pub(crate) place: Place,
    pub(crate) examples: &'a [Example],
}

/// What is no placeholder, or has no value, stays as it is.
fn fill(format: &str, value: impl Fn(&str) -> Option<String>) -> String {
    PLACEHOLDER.replace_all(format, |found: &Captures<'_>| value(&found[1]).unwrap_or(found[0].to_owned())).into_owned()
}

impl HarnessFormats {
    pub(super) fn check(&self) -> Result<(), String> {
        let mut all = self.ways.iter().chain(&self.tries).chain([&self.formats]).flatten();
        self.typed.iter().try_for_each(|[pattern, _]| regex(pattern).map(drop))?;
        all.try_for_each(|(key, format)| match key.as_str() {
            "when" | "source" | "unnamed" | "outside" => regex(format).map(drop),
            _ if DEFAULTS.contains_key(key) => Ok(()),
            _ => template::check_literal(key)
                .map_err(|why| format!("{why}; and a harness has {}", DEFAULTS.keys().join(", "))),
        })
    }
}

impl Harness {
    pub(crate) fn program(&self) -> Vec<u8> {
        let parts = [self.header.as_bytes(), &self.code, self.footer.as_bytes()];
        bstr::join("\n", parts.into_iter().filter(|part| !part.is_empty()))
    }
}

impl Subject<'_> {
    /// The harnesses in the answer's own language, the plainest first. Then what serves if none of them works: for a
    /// program a shell script, and for a function the code alone.
    pub(crate) fn harnesses(&self) -> (Vec<Harness>, Harness) {
        let is_rust = rust::is_rust(self.code);
        let row = if is_rust { RUST.clone() } else { with_own_commands(self.code) };
        let binding = is_rust.then(|| Binding::of(self.code, self.entry.map_or("", |entry| &entry.name)));
        let code = binding.as_ref().map_or(runnable_source(&row, self.code), |it| it.source.as_bytes());
        let text = code.to_str_lossy();
        let holds = |way: &Formats, key, on| way.get(key).is_none_or(|it| regex(it).is_ok_and(|it| it.is_match(on)));
        let fits = |way: &&Formats| holds(way, "when", &self.description) && holds(way, "source", &text);

        let mut formats = DEFAULTS.clone();
        formats.extend(row.template.iter().flat_map(|it| it.for_harness(self.entry.map_or("", |entry| &entry.note))));
        formats.extend(
            [&row.harness.formats].into_iter().chain(row.harness.ways.iter().filter(fits)).flat_map(Formats::clone),
        );
        formats.extend(binding.iter().map(|it| ("bind".to_owned(), it.bind.clone())));
        let flags = self.code.settings.flags.iter().flat_map(|flags| flags.0.clone());
        let options = formats["options"].split_whitespace().map(str::to_owned).chain(flags);
        let site = formats["site"].replace("{}", if row.base.as_os_str().is_empty() { &row.key } else { "" });
        let bare = Harness {
            code: code.to_vec(),
            options: options.chain(binding.iter().flat_map(|it| it.options.clone())).collect(),
            site: Some(site).filter(|site| !site.is_empty()),
            ..Harness::default()
        };
        let (header, footer) = formats["around"].split_once("{}").unwrap_or_default();
        let mut last = Harness { header: header.trim_end().into(), footer: footer.trim_start().into(), ..bare.clone() };
        let has_input = self.examples.iter().any(|it| !it.request.input.is_empty() || !it.request.arguments.is_empty());
        if self.entry.is_none() {
            last.scripts = has_input.then(|| script::both(&row, &formats, &last, self));
            let frame = formats["rerun"].clone();
            formats.extend([("frame".into(), if has_input { frame } else { String::new() })]);
        }

        let types = match (&binding, &row.template) {
            (Some(binding), _) => binding.types.clone(),
            (_, Some(template)) => template.types_of(&self.examples.iter().map(|it| it.groups.concat()).collect_vec()),
            _ => self.entry.map(|entry| entry.types.clone()).unwrap_or_default(),
        };
        // An unnamed function that does not fill its source is named in a copy.
        let copy = match &binding {
            Some(binding) => binding.closure.as_deref().map(|closure| ["", closure, ""]),
            None => unnamed_in(&text, &formats["unnamed"]).filter(|_| self.entry.is_some_and(|it| it.name.is_empty())),
        };
        let is_later = copy.is_some_and(|[before, ..]| !before.is_empty());
        let copies = (!is_later).then_some(None).into_iter().chain(copy.map(Some));
        // Plain rustc is the first choice.
        let options = is_rust.then(Vec::new).into_iter().chain([bare.options.clone()]).dedup().collect_vec();
        let tries = row.harness.tries.iter().filter(|way| fits(way) && self.entry.is_some()).cloned();
        let tries = tries.pad_using(1, |_| Formats::new()).collect_vec();
        let harness = |(copy, attempt, options): (Option<[&str; 3]>, &Formats, &Vec<String>)| {
            let formats = formats.clone().into_iter().chain(attempt.clone()).collect();
            let name = self.entry.map_or("", |entry| &entry.name);
            let name = Some(name).filter(|name| !name.is_empty() && !is_rust);
            let calls = calls::written(self, &formats, &row.harness.typed, &types, name)?;
            let [header, footer] = self.framed(&formats, &calls, (name, copy), (&types, options))?;
            Some(Harness { header, footer, options: options.clone(), ..bare.clone() })
        };
        (iproduct!(copies, &tries, &options).filter_map(harness).collect(), last)
    }

    /// The header and the footer. `copy` is the source in three parts, with its function in the middle.
    fn framed(
        &self,
        formats: &Formats,
        calls: &str,
        (name, copy): (Option<&str>, Option<[&str; 3]>),
        (types, options): (&[String], &[String]),
    ) -> Option<[String; 2]> {
        let groups = &self.examples.first()?.groups;
        let parameters = |group: usize| {
            let all = types.iter().zip(1..).map(|(kind, number)| format!("{kind} arg{number}"));
            Some(all.skip(groups.get(..group)?.concat().len()).take(groups.get(group)?.len()).join(", "))
        };
        let filled = |format: &str| {
            fill(format, |key| match key {
                "cases" => Some(calls.to_owned()),
                "options" => Some(Words(options.to_vec()).to_string()),
                _ => parameters(key.parse::<usize>().ok()?.checked_sub(1)?),
            })
        };
        let halves = |format: &str, middle| format.split_once(middle).map(|(a, b)| [a, b].map(filled));
        let ([head, foot], [open, close]) = (halves(&formats["frame"], "{source}")?, halves(&formats["around"], "{}")?);
        let [before, after] = match name {
            Some(name) => [String::new(), formats["named"].replace("{}", name)],
            None => halves(&formats["bind"], "{}")?,
        };
        let [header, footer] = match (copy, halves(&formats["aside"], "{}")) {
            (None, _) => [[open, head, before].concat(), [after, close, foot].concat()],
            (Some([_, function, _]), None) => [open + &head, format!("{close}\n{before}{function}{after}{foot}")],
            (Some([first, function, last]), Some([start, end])) => {
                let (outside, bound) =
                    (regex(&formats["outside"]).ok()?, format!("{first}{before}{function}{after}{last}"));
                let hoisted = outside.find_iter(&bound).map(|found| found.as_str()).join("");
                [
                    [open, hoisted, head, start].concat(),
                    format!("{end}\n{}{close}{foot}", outside.replace_all(&bound, "")),
                ]
            }
        };
        Some([header.trim_end().to_owned(), footer.trim_start_matches('\n').trim_end().to_owned()])
    }
}
