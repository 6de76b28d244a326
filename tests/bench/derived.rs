//! Mistakes that nobody planted: small edits, made by rule, to the shipped golf and the right fixtures.
//!
//! An edit counts if it compiles and passes the published examples. It is then exposed, or it is still
//! right and `fixtures/harmless.toml` says why, or it is printed, as a gap in the hunt or as shorter golf.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;

use serde_json::Value;

use crate::row;
use crate::support::*;

/// Most dropped terms and small constants fail an example, so each program gives only so many.
const FEW: usize = 5;
/// A constant from here up is likely to be a bound.
const BOUND: u64 = 64;

struct Program {
    /// From the root of the repository.
    path: String,
    source: String,
}

struct Edit {
    range: Range<usize>,
    new: String,
}

impl Program {
    fn all(hole: &str) -> Vec<Program> {
        let list = |folder: String| {
            let names = fs::read_dir(repository().join(&folder)).unwrap().map(|file| file.unwrap().file_name());
            names.map(move |name| (folder.clone(), name.into_string().unwrap()))
        };
        let hole_of = |name: &str| HOLES.into_iter().filter(|hole| name.starts_with(hole)).max();
        let right = list("tests/fixtures/right".into()).filter(|(_, name)| hole_of(name) == Some(hole));
        let files = list(format!("golf/{hole}")).chain(right).filter(|(_, name)| name.ends_with(".rs"));
        let mut paths: Vec<String> = files.map(|(folder, name)| format!("{folder}/{name}")).collect();
        paths.sort();
        let read = |path: String| Program { source: fs::read_to_string(repository().join(&path)).unwrap(), path };
        paths.into_iter().map(read).collect()
    }

    /// The words and numbers outside comments and quotes.
    fn words(&self) -> Vec<Range<usize>> {
        fn gather(tokens: proc_macro2::TokenStream, words: &mut Vec<Range<usize>>) {
            for token in tokens {
                match token {
                    proc_macro2::TokenTree::Group(group) => gather(group.stream(), words),
                    proc_macro2::TokenTree::Punct(_) => {}
                    word => words.push(word.span().byte_range()),
                }
            }
        }
        let mut words = Vec::new();
        gather(self.source.parse().unwrap(), &mut words);
        words
    }

    fn edits(&self) -> Vec<Edit> {
        let (mut bounds, mut narrowed, mut small, mut dropped) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for range in self.words() {
            let (before, word, after) =
                (self.source[..range.start].trim_end(), &self.source[range.clone()], &self.source[range.end..]);
            let edit = |new: String| Edit { range: range.clone(), new };
            match (word.parse::<u64>(), word) {
                (Ok(bits @ 8..), _) if before.ends_with("<<") || before.ends_with(">>") => {
                    bounds.push(edit((bits - 1).to_string()));
                }
                (Ok(bound @ BOUND..), _) => {
                    let shorter = 10_u64.pow(bound.ilog10()) - 1;
                    bounds.extend([bound / 2, shorter].map(|lower| edit(lower.to_string())));
                }
                (Ok(0), _) if before.ends_with('=') && after.starts_with(';') => narrowed.push(edit("0u8".into())),
                (Ok(number @ 1..), _) => small.push(edit((number - 1).to_string())),
                (_, "usize" | "isize") if before.ends_with(" as") => {
                    narrowed.push(edit(format!("{}8 as {word}", &word[..1])));
                }
                (_, "len") if after.starts_with("()") => {
                    narrowed.push(Edit { range: range.start..range.end + 2, new: "len().min(u8::MAX.into())".into() });
                }
                _ => {}
            }
            let operator = before.len() - before.trim_end_matches(['+', '-', '|', '&', '%']).len();
            if operator == 1 && !after.starts_with(['(', '[', '.', ':', '|']) {
                dropped.push(Edit { range: before.len() - 1..range.end, new: String::new() });
            }
        }
        let few = |edits: Vec<Edit>| {
            let stride = edits.len().div_ceil(FEW).max(1);
            edits.into_iter().step_by(stride)
        };
        bounds.into_iter().chain(few(narrowed)).chain(few(small)).chain(few(dropped)).collect()
    }

    /// The edit's name, with a little of what comes before it, and the edited source.
    fn with(&self, Edit { range, new }: &Edit) -> (String, String) {
        let (before, old) = (&self.source[..range.start], &self.source[range.clone()]);
        let line = before.rsplit('\n').next().unwrap().trim_start();
        let name = format!("{}: {}[{old} => {new}]", self.path, &line[line.len().saturating_sub(12)..]);
        (name, format!("{before}{new}{}", &self.source[range.end..]))
    }
}

/// Judges the sources side by side, and gives back those that pass.
fn passing(hole: &str, line: &str, sources: Vec<(String, String)>) -> Vec<(String, String)> {
    if sources.is_empty() {
        return sources;
    }
    let course = Course::examples(hole);
    for (number, (_, source)) in sources.iter().enumerate() {
        course.write(&format!("edits/{number}.rs"), source);
    }
    let report = course.caddie(&format!("{line} edits --hole {hole} --format json")).json();
    let solutions = report["solutions"].as_array().unwrap();
    assert_eq!(solutions.len(), sources.len(), "{report}");
    let passes = |number: usize| {
        let is_it = |solution: &&Value| solution["path"] == format!("edits/{number}.rs");
        solutions.iter().find(is_it).unwrap()["verdict"] == "pass"
    };
    sources.into_iter().enumerate().filter(|&(number, _)| passes(number)).map(|(_, source)| source).collect()
}

pub(crate) fn mistakes() {
    let harmless: BTreeMap<String, String> = toml::from_str(&fixture("harmless.toml")).unwrap();
    let [mut made, mut hidden, mut still_right, mut past_check, mut past_hunt, mut right, mut accused] = [0; 7];
    for hole in HOLES {
        let programs = Program::all(hole);
        let edits = programs.iter().flat_map(|program| program.edits().into_iter().map(|edit| program.with(&edit)));
        let edits: Vec<_> = edits.collect();
        made += edits.len();
        let edits = passing(hole, "check --no-hunt --time-limit 1", edits);
        let (mut sound, doubtful): (Vec<_>, Vec<_>) =
            edits.into_iter().partition(|(name, _)| harmless.contains_key(name));
        hidden += doubtful.len();
        still_right += sound.len();
        let left = passing(hole, "check", doubtful);
        past_check += left.len();
        for (name, _) in passing(hole, "hunt --seconds 10", left) {
            past_hunt += 1;
            println!("  passes: {name}");
        }
        sound.extend(programs.into_iter().map(|program| (program.path, program.source)));
        right += sound.len();
        let passed = passing(hole, "check", sound.clone());
        for (name, _) in sound.iter().filter(|source| !passed.contains(source)) {
            accused += 1;
            println!("  accused: {name}");
        }
    }
    row("edits that pass the examples", format_args!("{} of {made}", hidden + still_right));
    row("  those not known to be harmless, exposed by check", format_args!("{} of {hidden}", hidden - past_check));
    row("  and by hunt --seconds 10", format_args!("{} of {hidden}", hidden - past_hunt));
    row("right programs and harmless edits accused", format_args!("{accused} of {right}"));
}
