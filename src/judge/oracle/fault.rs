//! When one of a hole's own programs fails. That is an error, and never a verdict.

use anyhow::{Context, Error, Result, anyhow, bail};
use bstr::{BStr, ByteSlice};
use itertools::Itertools;

use crate::course::{Case, Solution};
use crate::input::{Expected, Input};
use crate::judge::Ruling;
use crate::lang::Refusal;
use crate::sandbox::{End, Ran};

/// The most that such a program may print, as there is nothing to scale it to.
pub(in crate::judge) const MOST_OUTPUT: usize = 32 << 20;

pub(super) fn fault(role: &str, solution: &Solution, when: &str, ran: &Ran) -> Error {
    let end = if ran.end == End::Exit(0) { "gave no result".to_owned() } else { ran.end.to_string() };
    let (path, said) = (solution.path.display(), ran.stderr.trim_ascii().as_bstr());
    let message = format!("{path}: the {role} {end} {when}; this is the hole's fault, so mend it\n{said}");
    let note = ran.hint.as_ref().map(|hint| format!("\nnote: {hint}")).unwrap_or_default();
    anyhow!("{}{note}", message.trim_end())
}

pub(super) fn fault_on(role: &str, solution: &Solution, input: &Input, ran: &Ran) -> Error {
    anyhow!("{}\nthe input:\n{}", fault(role, solution, "on this input", ran), shown(&input.text))
}

pub(super) fn two_results(reference: &Solution, input: &Input, results: [&Expected; 2]) -> Error {
    let (path, [one, other]) = (reference.path.display(), results.map(Expected::text));
    let advice = "mend it, or if both are right give a `compare` or a `checker`";
    let evidence = format!("the input:\n{}\nthe results:\n{}\n{}", shown(&input.text), shown(&one), shown(&other));
    anyhow!("{path}: the reference gave two results on this input; {advice}\n{evidence}")
}

pub(super) fn unclear(reference: &Solution, case: &Case, given: &Expected) -> Error {
    let (path, place) = (reference.path.display(), case.place());
    let evidence = format!("the case has:\n{}\nit reads as:\n{}", shown(&case.expected.text()), shown(&given.text()));
    anyhow!(
        "{path}: the reference's result on {place} has two meanings; make it give that as the case does\n{evidence}"
    )
}

fn shown(text: &[u8]) -> &BStr {
    text[..text.len().min(400)].trim_ascii_end().as_bstr()
}

/// The reading of one of a hole's own programs. To have none is the hole's fault.
pub(in crate::judge) fn chosen_or_fault<Chosen>(
    role: &str,
    solution: &Solution,
    choice: Result<Result<Chosen, Ruling>>,
) -> Result<Chosen> {
    let name = format!("{}: the {role}", solution.path.display());
    match choice.with_context(|| name.clone())? {
        Ok(chosen) => Ok(chosen),
        Err(Ruling::Withheld(why)) => bail!("{name}: {why}"),
        Err(Ruling::Judged(judgement)) => Err(does_not_build(role, solution, &judgement.refusal.context(name)?)),
    }
}

pub(super) fn does_not_build(role: &str, solution: &Solution, refusal: &Refusal) -> Error {
    let errors = refusal.diagnostics.iter().take(3).map(|error| error.line(&solution.path)).join("\n");
    anyhow!("{}: the {role} does not build; this is the hole's fault, so mend it\n{errors}", solution.path.display())
}
