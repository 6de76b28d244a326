//! Reading what rustc says, and whom it blames.

use bstr::ByteSlice;
use cargo_metadata::diagnostic::{Diagnostic as Message, DiagnosticLevel};

use super::tricks;
use super::wrapped::Wrapped;
use crate::lang::build::Built;
use crate::lang::build::diagnostic::Unbuilt;
use crate::lang::{Diagnostic, Refusal};

const CAPTURES: &str = "caddie cannot call a closure that uses a variable from outside it";

/// The errors in rustc's output, at their places in the file that it compiled.
pub(super) fn errors(messages: &[u8]) -> Vec<Diagnostic> {
    let parsed = messages.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Message>(line).ok());
    parsed
        .filter(|found| found.level == DiagnosticLevel::Error && !found.message.starts_with("aborting due to"))
        .map(diagnostic)
        .collect()
}

fn diagnostic(found: Message) -> Diagnostic {
    let primary = found.spans.iter().find(|span| span.is_primary);
    // An error inside one of std's macros belongs where the macro was called.
    let mut callers = std::iter::successors(primary, |span| span.expansion.as_ref().map(|expansion| &expansion.span));
    let at = callers.find(|span| span.file_name == "main.rs").map(|span| (span.line_start, span.column_start));
    let mut message = found.message.clone();
    message.extend(primary.and_then(|span| span.label.as_ref()).map(|label| format!(": {label}")));
    let captures = |note: &Message| note.message.contains("if they do not capture any variables");
    if found.children.iter().any(captures) {
        message = CAPTURES.to_owned();
    }
    // With no place to point at, as from the linker, the notes are all there is.
    let notes = found.children.iter().filter(|note| primary.is_none() && !note.message.starts_with(['"', ' ']));
    message.extend(notes.map(|note| format!("\n{}", note.message.trim())));
    Diagnostic { at, code: found.code.map(|code| code.code), message }
}

/// Otherwise it is the linker or the disk, which only `extern` code can be blamed for.
pub(super) fn is_the_sources_fault(refusal: &Refusal) -> bool {
    let is_the_systems =
        |error: &Diagnostic| error.at.is_none() && ["link", "os error"].iter().any(|word| error.message.contains(word));
    refusal.is_outright || !refusal.diagnostics.iter().all(is_the_systems)
}

/// A file that a build of this code has made, unless it failed.
pub(super) fn output<'a>(built: &'a Built, name: &str, wrapped: &Wrapped) -> Result<&'a [u8], Unbuilt> {
    built.output(name).filter(|_| built.succeeded).ok_or_else(|| Unbuilt::Refused(refusal(built, wrapped)))
}

pub(super) fn refusal(built: &Built, wrapped: &Wrapped) -> Refusal {
    let diagnostics: Vec<Diagnostic> = errors(&built.messages).into_iter().map(|error| wrapped.map(error)).collect();
    if diagnostics.is_empty() {
        let said = built.messages.to_str_lossy();
        let first =
            said.lines().find(|line| !line.is_empty() && !line.starts_with('{')).unwrap_or("it made no program");
        return Refusal::outright(None, format!("rustc gave up on it: {first}"));
    }
    blame(diagnostics)
}

pub(super) fn is_trick(error: &Diagnostic) -> bool {
    let starts = ["couldn't read `", "environment variable `", "file not found for module"];
    starts.iter().any(|start| error.message.starts_with(start))
}

/// A disguised trick that the sandbox stopped is still named as one.
pub(super) fn blame(diagnostics: Vec<Diagnostic>) -> Refusal {
    let Some(Diagnostic { at, message, .. }) = diagnostics.iter().find(|error| is_trick(error)) else {
        return Refusal { diagnostics, is_outright: false };
    };
    let trick = format!("it reaches outside itself with `include!`, `mod` or `env!` ({message})");
    Refusal::outright(*at, tricks::refusal(&trick))
}

/// What else rustc read, from its dependency file.
pub(super) fn hidden_dependency(listing: &[u8]) -> Option<String> {
    listing.to_str_lossy().lines().find_map(|line| match line.strip_prefix("# env-dep:") {
        Some(variable) => Some(format!("`env!` reads the variable {}", variable.split('=').next().unwrap_or_default())),
        None if line == "main.rs:" => None,
        None => line.strip_suffix(':').map(|file| format!("`include!` or `mod` reads {file}")),
    })
}
