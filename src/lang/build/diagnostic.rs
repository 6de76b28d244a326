//! Why a source was not built.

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
