//! Reading rustc's JSON messages.

use cargo_metadata::diagnostic::{Diagnostic as Message, DiagnosticLevel};

use crate::lang::Diagnostic;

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
    // With no place to point at, as from the linker, the notes are all there is.
    let notes = found.children.iter().filter(|note| primary.is_none() && !note.message.starts_with(['"', ' ']));
    message.extend(notes.map(|note| format!("\n{}", note.message.trim())));
    Diagnostic { at, code: found.code.map(|code| code.code), message }
}
