//! When a solution gets no verdict, as what stops it is not its fault.

use bstr::ByteSlice;
use itertools::Itertools;

use super::reading::convention::notation::MOST_UNARY;
use super::run::CaseResults;
use super::{Failure, Judgement, Mishap, Ruling, Verdict};
use crate::course::{Solution, TestsReading};
use crate::lang::{Diagnostic, Languages, Missing};
use crate::sandbox::Ran;
use crate::text::pattern;

/// Of a line of an error, so many characters are quoted.
const MOST_SAID: usize = 120;
const OVERRULE: &str = "give --posted false to have it judged";

#[derive(Clone, Debug)]
pub(crate) enum NoVerdict {
    /// Its interpreter is not, and so it is only listed.
    NotInstalled(Missing),
    /// It passes only this reading of the tests, which one answer may not choose.
    LooserReading(TestsReading),
    Because(String),
}

impl std::fmt::Display for NoVerdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            NoVerdict::NotInstalled(missing) => missing.fmt(out),
            NoVerdict::LooserReading(TestsReading { summary, number, .. }) => {
                let advice = format!("if they mean that, give --reading {number}");
                write!(out, "it passes only if the tests are read as {summary}; {advice}")
            }
            NoVerdict::Because(why) => out.write_str(why),
        }
    }
}

/// Withholds a failure that is the machine's, or that a post leaves in doubt.
pub(super) fn review(languages: &Languages, solution: &Solution, ruling: Ruling) -> Ruling {
    let judgement = match &ruling {
        Ruling::Judged(judgement) if !matches!(judgement.verdict(), Verdict::Pass | Verdict::Suspect) => judgement,
        _ => return ruling,
    };
    let doubt = solution.settings.doubt.as_ref().filter(|_| solution.settings.posted != Some(false));
    let doubt = || doubt.map(|doubt| format!("it fails here, but {doubt}"));
    // An installation that is at fault fails every case, and a trivial source too.
    let trouble = || judgement.passes_no_case().then(|| languages.trouble(&solution.code()).ok())??;
    let missing =
        [missing_library, wanted_library, missing_program].into_iter().find_map(|why| why(solution, judgement));
    let way = || [reads_stdin, untried, other_version, never_ran].into_iter().find_map(|why| why(solution, judgement));
    let advised = |why: String| [Some(why), judgement.advice.clone()].into_iter().flatten().join("; ");
    let why = missing.or_else(doubt).or_else(trouble).or_else(way).map(advised);
    why.map_or(ruling, |why| Ruling::Withheld(NoVerdict::Because(why)))
}

/// It is caddie that does not write long numbers out.
pub(super) fn beyond_unary(results: &CaseResults) -> Option<NoVerdict> {
    let mut failed = results.failed().map(|at| &results.cases[at]);
    let is_beyond = failed.clone().all(|case| results.runnable.is_beyond_unary(&case.input, &case.expected));
    let place = failed.next().filter(|_| is_beyond && results.count(Verdict::Pass) > 0)?.place();
    Some(NoVerdict::Because(format!(
        "it works in unary, which is tried only from 0 to {MOST_UNARY}, and so not on {place}; leave such cases out"
    )))
}

/// A function may read its input, but caddie gives it only arguments.
fn reads_stdin(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let is_starved = judgement.has_only_arguments && (judgement.never_gives_a_result || judgement.is_untried);
    let reads = pattern!(r"input\(|\b(?:gets|prompt|readline)\b|\$<|(?i:stdin)|io\.read|System\.in\b|\bcin\b");
    (is_starved && reads.is_match(&solution.source.code.to_str_lossy())).then(|| {
        "it is a function that reads stdin, and is given only arguments; add the code that calls it".to_owned()
    })
}

/// A function that caddie could not call, or whose results it could not read, has not been shown to be wrong.
fn untried(_: &Solution, judgement: &Judgement) -> Option<String> {
    let diagnostics = judgement.refusal.iter().flat_map(|refusal| &refusal.diagnostics);
    let limits: Option<Vec<&str>> = diagnostics.map(Diagnostic::own_limit).collect();
    let what = match judgement.finding.as_ref().filter(|_| judgement.is_untried).map(|finding| &finding.failure) {
        Some(Failure { mishap: Some(Mishap::Unfit(why)), .. }) => {
            format!("give it any case ({})", brief(why.as_bytes()))
        }
        Some(failure) => format!("read its results, such as `{}`", brief(failure.opaque_result()?.as_bytes())),
        None => limits?.into_iter().next()?.to_owned(),
    };
    Some(format!("caddie cannot {what}; if the function is as you meant it, add the code that calls it"))
}

/// Few posts name a version, and many are older than the one that is installed.
fn other_version(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let language = solution.language.as_ref().filter(|_| solution.is_posted())?;
    let quote = |said: &[u8]| language.version_error(&said.to_str_lossy()).map(|line| brief(line.as_bytes()));
    let said = complaints(judgement).into_iter().find_map(quote)?;
    Some(format!(
        "it fails here with an error that another version of {} would not give ({said}); {OVERRULE}",
        language.name
    ))
}

/// A post has worked for its author. If it stops with an error on every case, in every reading, then more likely than
/// not caddie has not found the way to run it.
fn never_ran(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let finding = judgement.finding.as_ref().filter(|_| solution.is_posted() && judgement.never_gives_a_result)?;
    let Ran { stderr, end, .. } = &finding.failure.ran;
    let names_an_error = |line: &&[u8]| pattern!(r"(?i)error\b[^@]*:").is_match(&line.to_str_lossy());
    let line = stderr.lines().rfind(names_an_error).or(stderr.trim_ascii().lines().next());
    let said = line.map_or_else(|| format!("it {end}"), brief);
    Some(match judgement.advice {
        Some(_) => format!("as it was run, it gives no result ({said})"),
        None => format!("caddie finds no way to run it that gives a result ({said}); {OVERRULE}"),
    })
}

fn brief(line: &[u8]) -> String {
    line.trim_ascii().chars().take(MOST_SAID).collect()
}

/// What its compiler said, or else its crash.
fn complaints(judgement: &Judgement) -> Vec<&[u8]> {
    let diagnostics = judgement.refusal.iter().flat_map(|refusal| &refusal.diagnostics);
    let mut complaints = Vec::from_iter(diagnostics.map(|diagnostic| diagnostic.message.as_bytes()));
    if let Some(finding) = judgement.finding.as_ref().filter(|_| judgement.verdict() == Verdict::Crash) {
        complaints.push(&finding.failure.ran.stderr);
        if let Some(Mishap::Error(error)) = &finding.failure.mishap {
            complaints.push(error.as_bytes());
        }
    }
    complaints
}

fn missing_library(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let (language, complaints) = (solution.language.as_ref()?, complaints(judgement));
    // The source must name it, as a library that an installed one lacks or a name made at run time proves nothing.
    let is_named =
        |name: &&str| name.split(['.', '/']).next().is_some_and(|top| solution.source.code.contains_str(top));
    let mut patterns = language.missing_library.iter().filter_map(|pattern| pattern.split_once('*'));
    let name = patterns.find_map(|(before, after)| {
        complaints.iter().filter_map(|complaint| between(complaint, before, after)).find(is_named)
    })?;
    Some(format!(
        "it needs the library `{name}`, which {} does not find here; install it, or mend the name",
        language.name
    ))
}

/// A function may take a library's values without naming it.
fn wanted_library(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let language = solution.language.as_ref().filter(|_| judgement.never_gives_a_result)?;
    let name = complaints(judgement).into_iter().find_map(|said| language.wanted_library(&said.to_str_lossy()))?;
    Some(format!("it seems to take values of the library `{name}`; if that is not installed, install it"))
}

/// A pipeline ends well though a program in it is missing. Golf may also fail on purpose by a word that is no program,
/// so this explains only an answer that is far off.
fn missing_program(solution: &Solution, judgement: &Judgement) -> Option<String> {
    let said = judgement.finding.as_ref().filter(|_| judgement.is_far_off)?.failure.ran.stderr.to_str_lossy();
    let complaint = pattern!(r"(?m): ([a-z][\w-]+): (?:command )?not found$|command not found: ([a-z][\w-]+)$");
    let words = || solution.source.code.split(|&byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(&byte));
    let mut names = complaint.captures_iter(&said).filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()));
    let name = names.find(|name| words().any(|word| word == name.as_bytes()))?;
    Some(format!("it runs `{name}`, which is not found here; install it, or mend the name"))
}

/// The name that stands between two texts.
fn between<'a>(complaint: &'a [u8], before: &str, after: &str) -> Option<&'a str> {
    let in_name = |found: char| found.is_ascii_alphanumeric() || "._-/@".contains(found);
    complaint.lines().filter_map(|line| line.to_str().ok()).find_map(|line| {
        let rest = line.split_once(before)?.1.trim_start_matches(['\'', '"', ' ']);
        let (name, rest) = rest.split_at(rest.find(|found| !in_name(found)).unwrap_or(rest.len()));
        (name.starts_with(char::is_alphabetic) && rest.trim_start_matches(['\'', '"']).starts_with(after))
            .then_some(name)
    })
}
