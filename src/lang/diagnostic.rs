//! Why a source was not built, read from rustc's JSON messages.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    /// The line and the column, both from 1.
    pub(crate) at: Option<(usize, usize)>,
    /// Such as `E0308`, or the name of a lint.
    pub(crate) code: Option<String>,
    pub(crate) message: String,
}

impl Diagnostic {
    /// As a compiler would put it: `a.rs:1:5: error[E0308]: mismatched types`.
    pub(crate) fn line(&self, file: &std::path::Path) -> String {
        let at = self.at.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        let code = self.code.as_ref().map(|code| format!("[{code}]")).unwrap_or_default();
        format!("{}{at}: error{code}: {}", file.display(), self.message)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Whether no other edition or signature could help.
    pub(crate) is_outright: bool,
}

impl Refusal {
    pub(crate) fn outright(at: Option<(usize, usize)>, message: String) -> Refusal {
        Refusal { diagnostics: vec![Diagnostic { at, code: None, message }], is_outright: true }
    }
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Message>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    column_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

/// The errors in rustc's output, at their places in the file that it compiled.
pub(crate) fn errors(messages: &[u8]) -> Vec<Diagnostic> {
    let parsed = messages.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Message>(line).ok());
    parsed
        .filter(|found| found.level == "error" && !found.message.starts_with("aborting due to"))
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
