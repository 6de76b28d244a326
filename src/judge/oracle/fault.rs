//! When one of a hole's own programs fails. That is an error, and never a verdict.

use anyhow::{Context, Result, anyhow, bail};
use bstr::ByteSlice;

use crate::course::Solution;
use crate::input::Input;
use crate::judge::Ruling;
use crate::lang::Refusal;
use crate::sandbox::{End, Ran};

/// The most that such a program may print, as there is nothing to scale it to.
pub(in crate::judge) const MOST_OUTPUT: usize = 32 << 20;

#[derive(Debug)]
pub(in crate::judge) struct Fault(String);

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl Fault {
    pub(super) fn split_vote() -> Fault {
        Fault("the answers do not agree".to_owned())
    }

    pub(in crate::judge) fn on(self, input: &Input) -> Fault {
        Fault(format!("{self}\nthe input:\n{}", input.text[..input.text.len().min(400)].trim_ascii_end().as_bstr()))
    }
}

pub(in crate::judge) fn fault(role: &str, solution: &Solution, when: &str, ran: &Ran) -> Fault {
    let end = if ran.end == End::Exit(0) { "gave no result".to_owned() } else { ran.end.to_string() };
    let message = format!(
        "{}: the {role} {end} {when}; this is the hole's fault, so mend it\n{}",
        solution.path.display(),
        ran.stderr.trim_ascii().as_bstr()
    );
    Fault(message.trim_end().to_owned() + &ran.hint.as_ref().map(|hint| format!("\nnote: {hint}")).unwrap_or_default())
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

pub(in crate::judge) fn does_not_build(role: &str, solution: &Solution, refusal: &Refusal) -> anyhow::Error {
    let errors: Vec<String> = refusal.diagnostics.iter().take(3).map(|error| error.line(&solution.path)).collect();
    anyhow!(
        "{}: the {role} does not build; this is the hole's fault, so mend it\n{}",
        solution.path.display(),
        errors.join("\n")
    )
}
