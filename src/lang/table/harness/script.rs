//! A program's harness in any language: a shell script that starts it once for each case.

use itertools::Itertools;

use super::{Formats, Harness, Subject, fill};
use crate::lang::build::tools::on_path;
use crate::lang::settings::Words;
use crate::lang::table::Language;

/// One word, which `printf %b` turns back into these bytes.
fn quoted(bytes: &[u8]) -> String {
    let is_plain = |letter: char| letter == '\n' || !letter.is_control() && !"'\\".contains(letter);
    let octal = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\0{byte:03o}")).join("");
    let letter = |it: char| if is_plain(it) { it.to_string() } else { octal(it.to_string().as_bytes()) };
    let mut chunks = bytes.utf8_chunks().map(|it| it.valid().chars().map(letter).join("") + &octal(it.invalid()));
    format!("'{}'", chunks.join(""))
}

/// For any machine, and for Attempt This Online, which has the code and knows how to run it.
pub(super) fn both(row: &Language, formats: &Formats, harness: &Harness, subject: &Subject<'_>) -> [String; 2] {
    let file = row.source_name(row.extension().unwrap_or("txt"));
    let options = Words(harness.options.clone()).to_string();
    let installed =
        |name: &str| row.names_of(name).into_iter().find(|it| on_path(it).is_some()).unwrap_or(name).to_owned();
    let letters = harness.options.iter().map(|flag| flag.trim_start_matches('-')).join("");
    let command = |words: &[String]| {
        let word = |word: &String| match word.strip_prefix("{program:") {
            _ if word == "{flags}" => harness.options.clone(),
            Some(name) => vec![installed(name.trim_end_matches('}'))],
            None => vec![installed(word).replace("{}", &file).replace("{letters}", &letters)],
        };
        Words(words.iter().flat_map(word).collect()).to_string()
    };
    let own = shlex::split(&formats["command"]).filter(|words| !words.is_empty());
    let helpers = row.files.iter().filter_map(|name| row.file(name).ok());
    let helpers = helpers.map(|(name, code)| format!("printf %b {} >{}\n", quoted(&code), Words(vec![name])));
    let variables = row.environment.iter().filter(|(_, value)| !value.contains('{'));
    let variables = variables.map(|(name, value)| format!("export {}\n", Words(vec![format!("{name}={value}")])));
    let setup = helpers.chain(variables).join("") + &command(&row.build);
    let (setup, run) = own.map_or((setup, command(&row.command)), |own| (String::new(), command(&own)));
    let case = |it: &super::Example| {
        let words = Words(it.request.arguments.clone());
        format!("try {} {} {words}", quoted(it.label.as_bytes()), quoted(&it.request.input)).trim_end().to_owned()
    };
    let value = |key: &str| match key {
        "FILE" => Some(file.clone()),
        "CODE" => Some(quoted(&harness.program())),
        "SETUP" => Some(setup.clone()),
        "RUN" => Some(run.clone()),
        "REMOTE" if formats["remote"] == "own" => Some(format!("cp code {file}\n{setup}\nrun() {{ {run} \"$@\"; }}")),
        "REMOTE" => Some(include_str!("site.sh.in").trim_end().to_owned()),
        "OPTIONS" => Some(options.clone()),
        "CASES" => Some(subject.examples.iter().map(case).join("\n")),
        _ => None,
    };
    [include_str!("local.sh.in"), include_str!("remote.sh.in")].map(|script| fill(script, value))
}
