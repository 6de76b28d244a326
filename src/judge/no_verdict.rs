//! Telling when a solution fails only for want of a library. That is the machine's lack, and no verdict.

use anyhow::{Result, bail};
use bstr::ByteSlice;

use super::judgement::{Judgement, Mishap, Verdict};
use crate::lang::Solution;

pub(super) fn ensure_none_is_missing(solution: &Solution, judgement: &Judgement) -> Result<()> {
    let Some(language) = &solution.language else { return Ok(()) };
    let diagnostics = judgement.refusal.iter().flat_map(|refusal| &refusal.diagnostics);
    let mut complaints = Vec::from_iter(diagnostics.map(|diagnostic| diagnostic.message.as_bytes()));
    if let Some(finding) = judgement.finding.as_ref().filter(|_| judgement.verdict() == Verdict::Crash) {
        complaints.push(&finding.failure.ran.stderr);
        if let Some(Mishap::Error(error)) = &finding.failure.mishap {
            complaints.push(error.as_bytes());
        }
    }
    // The source must name it, as a library that an installed one lacks or a name made at run time proves nothing.
    let is_named =
        |name: &&str| name.split(['.', '/']).next().is_some_and(|top| solution.source.code.contains_str(top));
    let patterns = language.missing_library.iter().filter_map(|pattern| pattern.split_once('*'));
    for (before, after) in patterns {
        if let Some(name) = complaints.iter().filter_map(|complaint| between(complaint, before, after)).find(is_named) {
            bail!(
                "it needs the library `{name}`, which {} does not find here; install it, or mend the name",
                language.name
            );
        }
    }
    Ok(())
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
