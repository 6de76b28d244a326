//! A reading as settings, in words, and as the call that it makes.

use bstr::ByteSlice;
use itertools::Itertools;

use super::Runnable;
use crate::course::Settings;
use crate::input::Input;
use crate::input::value::Value;
use crate::judge::compare::Sides;
use crate::judge::reading::convention::{Ending, Style};
use crate::lang::{Note, Request};
use crate::text::pattern;

/// By its `signature`, for `--explain`.
impl std::fmt::Display for Runnable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (pinned, mut notes) = (self.pinned(), self.notes().iter().map(Note::to_string).collect_vec());
        let signature = pinned.signature.unwrap_or_else(|| "stdin".to_owned());
        notes.retain(|note| *note != signature);
        notes.extend(self.id.zero.map(|zero| format!("zero is `{}`", char::from(zero.mark()))));
        write!(out, "`{signature}`")?;
        if notes.is_empty() { Ok(()) } else { write!(out, " ({})", notes.join(", ")) }
    }
}

impl Runnable {
    /// The name of the function that is called, if the file has several.
    fn function_among_several(&self) -> Option<&str> {
        let (entries, name) = (&self.build.function.as_ref()?.entries, &self.entry()?.name);
        let has_several = self.id.is_other_function || entries.iter().any(|entry| entry.name != *name);
        has_several.then_some(if name.is_empty() { "the last unnamed function" } else { name })
    }

    /// The call, as `signature` pins it.
    pub(in crate::judge) fn signature(&self) -> String {
        let call = self.id.convention.signature(self.entry());
        match self.function_among_several().filter(|_| self.id.is_other_function) {
            Some(name) => call.replacen('f', name, 1),
            None => call,
        }
    }

    /// The settings that would choose it.
    pub(in crate::judge) fn pinned(&self) -> Settings {
        let (detected, convention) = (Settings::detected(self.build.reading.pinned.clone()), &self.id.convention);
        let call = (convention.style != Style::Text).then(|| self.signature());
        Settings { signature: detected.signature.or(call), zero: self.id.zero, ..detected }
    }

    pub(in crate::judge) fn notes(&self) -> Vec<Note> {
        let (mut notes, convention) = (Vec::new(), &self.id.convention);
        match self.build.habits.ends_text {
            true => notes.extend((convention.ending() == Ending::Bare).then(|| "without a final newline".to_owned())),
            false => notes.extend(convention.notes(self.entry())),
        }
        notes.extend(self.function_among_several().map(|name| format!("calls {name}")));
        notes.extend((self.id.offset != 0).then(|| format!("results count from {}", self.id.offset.max(0))));
        match &self.id.sides {
            Sides::Truthy => {}
            Sides::Opposite => notes.push("truthy and falsy swapped".to_owned()),
            sides => notes.push(format!("{} for no", sides.words().join(" for yes and "))),
        }
        self.build.reading.notes.iter().cloned().chain(notes.into_iter().map(Note::Words)).unique().collect()
    }

    /// Whether a `signature` names this reading, as a call or in words.
    pub(in crate::judge) fn is_named(&self, pin: &str) -> bool {
        let (bare, convention) =
            (|text: &str| text.replace(char::is_whitespace, "").to_lowercase(), &self.id.convention);
        [self.signature(), convention.signature(self.entry()), convention.notes(self.entry()).join(",")]
            .iter()
            .any(|name| bare(name) == bare(pin))
    }

    /// The call, or what a program is given. None for a program that reads the input as it stands.
    pub(in crate::judge) fn written(&self, input: &Input) -> Option<String> {
        let convention = Some(&self.id.convention).filter(|convention| convention.style != Style::Text)?;
        let values = self.values(input)?;
        let Some(entry) = self.entry() else {
            let Request { input, arguments, .. } = convention.request(&values)?;
            let words = Value::List(arguments.into_iter().map(Value::Text).collect());
            let stdin = Value::text(input.to_str_lossy());
            return Some(match convention.style {
                Style::CommandLine => format!("arguments {words}"),
                Style::StdinAndCommandLine => format!("stdin {stdin}, arguments {words}"),
                _ => format!("stdin {stdin}"),
            });
        };
        let name = if entry.name.is_empty() { "f" } else { &entry.name };
        let shown = |value: &Value| pattern!(r#"\{"\$":"([-\d/]+)"\}"#).replace_all(&value.to_string(), "$1").into();
        Some(convention.written(name, &Vec::from_iter(values.iter().map(shown))))
    }
}
