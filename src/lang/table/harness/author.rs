//! Putting an answer and its calls into its language's frame.

use bstr::ByteSlice;
use itertools::{Itertools, iproduct};

use super::{DEFAULTS, Formats, Harness, RUST, Subject, calls, fill, script};
use crate::lang::rust::{self, Binding};
use crate::lang::settings::Words;
use crate::lang::table::commands::runnable_source;
use crate::lang::table::{Language, regex, with_own_commands};

pub(super) struct Author<'a> {
    subject: &'a Subject<'a>,
    /// Of the function, if it has one.
    name: &'a str,
    row: Language,
    binding: Option<Binding>,
    formats: Formats,
}

impl<'a> Author<'a> {
    pub(super) fn new(subject: &'a Subject<'a>) -> Author<'a> {
        let (name, note) = subject.entry.map_or(("", ""), |entry| (&entry.name, &entry.note));
        let binding = rust::is_rust(subject.code).then(|| Binding::of(subject.code, name));
        let row = if binding.is_some() { RUST.clone() } else { with_own_commands(subject.code) };
        let mut formats = DEFAULTS.clone();
        formats.extend(row.template.iter().flat_map(|template| template.for_harness(note)));
        formats.extend(row.harness.formats.clone());
        formats.extend(row.harness.ways.iter().filter(|way| fits(way, subject)).flat_map(Formats::clone));
        formats.extend(binding.iter().map(|it| ("bind".to_owned(), it.bind.clone())));
        Author { subject, name, row, binding, formats }
    }

    /// The code with nothing around it.
    fn bare(&self) -> Harness {
        let Author { subject, row, binding, formats, .. } = self;
        let code = binding.as_ref().map_or(runnable_source(row, subject.code), |it| it.source.as_bytes());
        let mut options = formats["options"].split_whitespace().map(str::to_owned).collect_vec();
        options.extend(subject.code.settings.flags.iter().flat_map(|flags| flags.0.clone()));
        options.extend(binding.iter().flat_map(|it| it.options.clone()));
        let site = formats["site"].replace("{}", if row.base.as_os_str().is_empty() { &row.key } else { "" });
        Harness { code: code.to_vec(), options, site: Some(site).filter(|site| !site.is_empty()), ..Harness::default() }
    }

    pub(super) fn last_resort(&self) -> Harness {
        let (header, footer) = self.formats["around"].split_once("{}").unwrap_or_default();
        let harness = Harness { header: header.trim_end().into(), footer: footer.trim_start().into(), ..self.bare() };
        let needs_scripts = self.subject.entry.is_none() && self.subject.has_input();
        let scripts = needs_scripts.then(|| script::both(&self.row, &self.formats, &harness, self.subject));
        Harness { scripts, ..harness }
    }

    pub(super) fn candidates(&self) -> Vec<Harness> {
        let (bare, is_function) = (self.bare(), self.subject.entry.is_some());
        let text = bare.code.to_str_lossy();
        // An unnamed function that does not fill its source is named in a copy.
        let copy = match &self.binding {
            Some(binding) => binding.closure.as_deref().map(|closure| ["", closure, ""]),
            None if is_function && self.name.is_empty() => {
                self.row.template.clone().unwrap_or_default().unnamed_in(&text, &self.formats["unnamed"])
            }
            None => None,
        };
        let in_place = copy.is_none_or(|[before, ..]| before.is_empty()).then_some(None);
        let tries: Vec<Formats> = match is_function {
            true => self.row.harness.tries.iter().filter(|way| fits(way, self.subject)).cloned().collect(),
            false if self.subject.has_input() => vec![[("frame".to_owned(), self.formats["rerun"].clone())].into()],
            false => return Vec::new(),
        };
        let tries = if tries.is_empty() { vec![Formats::new()] } else { tries };
        // Plain rustc is the first choice.
        let options = self.binding.iter().map(|_| Vec::new()).chain([bare.options.clone()]).dedup().collect_vec();
        let harness = |(copy, attempt, options): (_, &Formats, &Vec<String>)| {
            let formats = self.formats.clone().into_iter().chain(attempt.clone()).collect();
            let [header, footer] = self.framed(&formats, copy, options)?;
            Some(Harness { header, footer, options: options.clone(), ..bare.clone() })
        };
        iproduct!(in_place.into_iter().chain(copy.map(Some)), &tries, &options).filter_map(harness).collect()
    }

    /// Of the parameters, if the language has types.
    fn types(&self) -> Vec<String> {
        let Subject { examples, entry, .. } = self.subject;
        match (&self.binding, &self.row.template) {
            (Some(binding), _) => binding.types.clone(),
            (_, Some(template)) => template.types_of(&examples.iter().map(|it| it.groups.concat()).collect_vec()),
            _ => entry.map(|entry| entry.types.clone()).unwrap_or_default(),
        }
    }

    /// The header and the footer. `copy` is the source in three parts, with its function in the middle.
    fn framed(&self, formats: &Formats, copy: Option<[&str; 3]>, options: &[String]) -> Option<[String; 2]> {
        let (types, name) = (self.types(), Some(self.name).filter(|name| !name.is_empty() && self.binding.is_none()));
        let calls = calls::written(self.subject, formats, &self.row.harness.typed, &types, name)?;
        let groups = &self.subject.examples.first()?.groups;
        let parameters = |group: usize| {
            let all = types.iter().zip(1..).map(|(kind, number)| format!("{kind} arg{number}"));
            Some(all.skip(groups.get(..group)?.concat().len()).take(groups.get(group)?.len()).join(", "))
        };
        let filled = |format: &str| {
            fill(format, |key| match key {
                "cases" => Some(calls.clone()),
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
                let outside = regex(&formats["outside"]).ok()?;
                let bound = format!("{first}{before}{function}{after}{last}");
                let hoisted = outside.find_iter(&bound).map(|found| found.as_str()).join("");
                let rest = outside.replace_all(&bound, "");
                [[open, hoisted, head, start].concat(), format!("{end}\n{rest}{close}{foot}")]
            }
        };
        Some([header.trim_end().to_owned(), footer.trim_start_matches('\n').trim_end().to_owned()])
    }
}

/// Whether the conditions of a way or a try hold.
fn fits(way: &Formats, Subject { description, code, .. }: &Subject<'_>) -> bool {
    let holds = |key, on: &str| way.get(key).is_none_or(|pattern| regex(pattern).is_ok_and(|it| it.is_match(on)));
    holds("when", description) && holds("source", &code.source.code.to_str_lossy())
}
