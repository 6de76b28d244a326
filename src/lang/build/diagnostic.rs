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

    /// What caddie cannot do, if that is the error and the source may be right. `caddie help drivers` has the wording.
    pub(crate) fn own_limit(&self) -> Option<&str> {
        self.message.lines().next()?.split(": ").next()?.strip_prefix("caddie cannot ")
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

    /// What its first diagnostic says.
    pub(in crate::lang) fn cause(&self) -> &str {
        self.diagnostics.first().map_or("", |first| &first.message)
    }

    /// The best is an outright one, or else the one with the fewest errors.
    pub(in crate::lang) fn keep_if_better(self, best: &mut Option<Refusal>) {
        let is_better = |best: &Refusal| !best.is_outright && self.diagnostics.len() < best.diagnostics.len();
        if self.is_outright || best.as_ref().is_none_or(is_better) {
            *best = Some(self);
        }
    }
}

/// What cuts a build short. It never leaves this room, where a refusal becomes a value again.
pub(in crate::lang) enum Unbuilt {
    Refused(Refusal),
    /// A row's compiler or driver cannot read it, so it may be in a related language.
    Unreadable(Refusal),
    /// caddie could not do its job.
    Error(anyhow::Error),
}

impl Unbuilt {
    pub(in crate::lang) fn outright(message: impl Into<String>) -> Unbuilt {
        Unbuilt::Refused(Refusal::outright(None, message.into()))
    }

    pub(in crate::lang) fn refusal(self) -> anyhow::Result<Refusal> {
        match self {
            Unbuilt::Refused(refusal) | Unbuilt::Unreadable(refusal) => Ok(refusal),
            Unbuilt::Error(error) => Err(error),
        }
    }
}

impl<Error: Into<anyhow::Error>> From<Error> for Unbuilt {
    fn from(error: Error) -> Unbuilt {
        Unbuilt::Error(error.into())
    }
}

pub(in crate::lang) fn unless_refused<T>(built: Result<T, Unbuilt>) -> anyhow::Result<Option<T>> {
    built.map(Some).or_else(|unbuilt| unbuilt.refusal().map(|_| None))
}
